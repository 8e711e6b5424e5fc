"""A scene: all that one screen shows and offers, as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from textual.geometry import Size
from textual.style import Style

from echospire_sim.client.text import BLANK, Part, Text, text

DIGITS = "1234567890"


@dataclass(frozen=True)
class Choice:
    label: Text
    value: Any = None
    key: str = ""
    detail: Text = BLANK
    # Why it cannot be chosen now.
    refusal: str = ""


BACK = Choice(Text("back"), None, "escape")


@dataclass(frozen=True)
class Scene:
    prompt: Text = BLANK
    choices: Sequence[Choice] = ()
    # A function is given the room that there is.
    picture: Text | Callable[[Size], Text] = BLANK
    # By default, that of the scene before.
    heading: Text = BLANK
    # These are in the bar at the bottom, and not in the menu.
    commands: Sequence[Choice] = (BACK,)
    spots: Sequence[Text] = ()
    log: Sequence[Text] = ()
    cursor: int | None = None
    # The first rows, which are shown in full even if that leaves no room for the details and the log.
    vital_rows: int = 0
    # The details stand beside the menu and not under it.
    details_beside: bool = False
    opens_at_end: bool = False


def numbered(choices: Sequence[Choice]) -> list[Choice]:
    """The first ten that have no key get the digits."""
    digits = iter(DIGITS)
    return [choice if choice.key else replace(choice, key=next(digits, "")) for choice in choices]


def pressing(key: str, part: Part) -> Text:
    """A click on it presses the key."""
    return text(part).stylize(Style.from_meta({"key": key}))


def spot(number: int, part: Part) -> Text:
    """Pointing at it shows one of the scene's `spots`."""
    return text(part).stylize(Style.from_meta({"spot": number}))
