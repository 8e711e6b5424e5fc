"""The restriction matrix: which classes each faction takes."""

from functools import partial

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.evidence import evidence_panel
from echospire_sim.admin.desk import Desk
from echospire_sim.service.content.draft import Record


async def draw(desk: Desk) -> None:
    async def show() -> None:
        factions = await desk.api.records("factions")
        with grid.clear().style(f"grid-template-columns: auto repeat({len(factions)}, minmax(70px, 1fr))"):
            ui.element()
            for faction in factions:
                ui.link(str(faction.data["name"]), widgets.record_path(("factions", faction.id)))
            for hero, name in desk.names["classes"].items():
                ui.link(name, widgets.record_path(("classes", hero))).classes("start")
                for faction in factions:
                    box = ui.checkbox(value=hero not in faction.data["bans"], on_change=partial(toggle, faction, hero))
                    box.props["aria-label"], box.enabled = f"{name} in {faction.data['name']}", desk.may_edit

    async def toggle(faction: Record, hero: str) -> None:
        bans = [*faction.data["bans"]]
        bans = [other for other in bans if other != hero] if hero in bans else [*bans, hero]
        with grid:
            try:
                await desk.api.replace(("factions", faction.id), faction.version, faction.data | {"bans": bans})
                await desk.look()
            except Exception as error:
                await show()
                grid.client.handle_exception(error)

    with ui.element().classes("editor"):
        with widgets.panel("Who may join whom"):
            widgets.note("A tick lets the class join the faction. Each change goes into the draft at once.")
            grid = ui.element().classes("matrix")
        with ui.element("aside").classes("stack"):
            evidence_panel(desk)
    desk.watch(grid, show)
    await show()
