"""The Textual application: one screen, and a lobby that drives it."""

import asyncio
import logging
from collections.abc import Callable

from rich.traceback import Traceback
from textual.app import App

from echospire_sim.client.flows.lobby import Lobby
from echospire_sim.client.widgets.scene_screen import SceneScreen


class _CompileNotices(logging.Handler):
    """The engine logs that it is compiling, from another thread."""

    def __init__(self, scene_screen: SceneScreen) -> None:
        super().__init__(logging.WARNING)
        self._scene_screen, self._loop = scene_screen, asyncio.get_running_loop()

    def emit(self, record: logging.LogRecord) -> None:
        self._loop.call_soon_threadsafe(self._scene_screen.explain_delays, record.getMessage())


class PlayApp(App[None]):
    TITLE = "EchoSpire"
    CSS_PATH = "widgets/style.tcss"
    ENABLE_COMMAND_PALETTE = False
    # A drag would start a selection in place of a click.
    ALLOW_SELECT = False

    def __init__(self, lobby_on: Callable[[SceneScreen], Lobby]) -> None:
        super().__init__()
        self.scene_screen = SceneScreen()
        self.lobby = lobby_on(self.scene_screen)

    def _fatal_error(self) -> None:
        """Textual's own report prints every local, which would put a password or a token in a bug report."""
        self.panic(Traceback(width=None))

    async def on_mount(self) -> None:
        await self.push_screen(self.scene_screen)
        self.run_worker(self._play())

    async def _play(self) -> None:
        log, notices = logging.getLogger("echospire"), _CompileNotices(self.scene_screen)
        log.addHandler(notices)
        self.scene_screen.expect_delay()
        try:
            await self.lobby.run()
        finally:
            log.removeHandler(notices)
        self.exit()
