"""Asks the player what to do when the server does not answer."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from echospire_sim.api.errors import UnreachableError
from echospire_sim.client.scene import Choice, Scene, numbered
from echospire_sim.client.text import STRONG, paragraphs, text
from echospire_sim.client.widgets.scene_screen import SceneScreen

Result = TypeVar("Result")


class GoOfflineError(Exception):
    """The player has stopped waiting for the server, and wants an offline run."""


async def with_retries(screen: SceneScreen, call: Callable[[], Awaitable[Result]]) -> Result:
    """For a call that is safe to repeat. If the player gives up, it raises."""
    while True:
        try:
            return await call()
        except UnreachableError as error:
            picture = paragraphs(
                ("The server did not answer", STRONG),
                str(error),
                "Your run is safe on the server, and trying again cannot take an action twice. "
                "It cannot go on offline, since only the server knows its seed.",
            )
            ways = {"Try again": "again", "Start another run, offline": "offline", "Back to the title": "leave"}
            choices = numbered([Choice(text(label), way) for label, way in ways.items()])
            way = await screen.ask(Scene(text("What now?"), choices, picture))
            if way == "offline":
                raise GoOfflineError from None
            if way != "again":
                raise
