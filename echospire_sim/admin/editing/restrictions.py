"""The restriction matrix: which classes each faction takes."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.draft_comparison import comparison_panel
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import ConflictError

# A faction and a class.
Cell = tuple[str, str]


async def draw(page: PageContext) -> None:
    with ui.element().classes("editor"):
        with widgets.panel("Who may join whom"):
            widgets.note("A tick lets the class join the faction. Each change goes into the draft at once.")
            matrix = Matrix(page)
        with ui.element("aside").classes("stack"):
            comparison_panel(page)
    page.watch(matrix.grid, matrix.show)
    await matrix.show()


class Matrix:
    def __init__(self, page: PageContext) -> None:
        self.page, self.grid = page, ui.element().classes("matrix")
        self._boxes: dict[Cell, ui.checkbox] = {}
        self._headings: list[dict[str, str]] = []
        # Ticks that are on their way to the draft, one at a time.
        self._waiting, self._lock = Counter[Cell](), asyncio.Lock()
        self._is_showing = False

    async def show(self) -> None:
        """The boxes stay where they can, so that no tick in flight and no focus is lost."""
        async with self._lock:
            factions = await self.page.api.records("factions")
            headings = [{faction.id: faction.data["name"] for faction in factions}, self.page.names["classes"]]
            if headings != self._headings:
                self._headings = headings
                self._draw(*headings)
            bans = {(faction.id, hero) for faction in factions for hero in faction.data["bans"]}
            self._is_showing = True
            for cell, box in self._boxes.items():
                if not self._waiting[cell]:
                    box.value = cell not in bans
            self._is_showing = False

    def _draw(self, factions: dict[str, str], classes: dict[str, str]) -> None:
        self._boxes = {}
        with self.grid.clear().style(
            f"grid-template-columns: auto repeat({len(factions)}, minmax(var(--column), 1fr))"
        ):
            ui.element().classes("start")
            for faction, title in factions.items():
                ui.link(title, widgets.record_path(("factions", faction)))
            for hero, name in classes.items():
                ui.link(name, widgets.record_path(("classes", hero))).classes("start")
                for faction, title in factions.items():
                    box = self._boxes[faction, hero] = ui.checkbox(on_change=partial(self._ticked, (faction, hero)))
                    box.props["aria-label"], box.enabled = f"{name} in {title}", self.page.may_edit

    def _ticked(self, cell: Cell, event: ValueChangeEventArguments[bool | None]) -> object:
        if self._is_showing:
            return None
        self._waiting[cell] += 1
        return self._send(cell, bool(event.value))

    async def _send(self, cell: Cell, is_allowed: bool) -> None:
        # The page may be left, or the grid redrawn, before this tick has its turn.
        with self.grid.client.content:
            try:
                async with self._lock:
                    await self._write(cell, is_allowed)
            except Exception as error:
                self.grid.client.handle_exception(error)
            self._waiting[cell] -= 1
            if not self._waiting.total():
                await self.page.refresh()
                if not self.grid.is_deleted:
                    await self.show()

    async def _write(self, cell: Cell, is_allowed: bool) -> None:
        """A tick says nothing of the faction's other fields, so it goes on top of whatever they now are."""
        key, hero = ("factions", cell[0]), cell[1]
        while True:
            faction = await self.page.api.record(key)
            if (hero not in faction.data["bans"]) == is_allowed:
                return
            bans = [other for other in faction.data["bans"] if other != hero] + [hero] * (not is_allowed)
            with suppress(ConflictError):
                await self.page.api.replace(key, faction.version, faction.data | {"bans": bans})
