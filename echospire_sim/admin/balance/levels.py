"""The dashboard's panel that sets the levels of skill side by side."""

from nicegui import ui

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.records import Data
from echospire_sim.ruleset.schema.entries import NO_FACTION
from echospire_sim.telemetry.manifest import level_of, policy_order


def draw(page: PageContext, results: Data, labels: dict[str, str]) -> None:
    """In the game that `labels` names, whichever policy it names. It draws nothing for fewer than two levels."""

    def of_game(rows: list[Data]) -> list[Data]:
        return [row for row in rows if all(str(row[name]) == labels[name] for name in labels if name != "policy")]

    levels = [row for row in of_game(results["overall"]) if level_of(row["policy"])]
    if len(levels) < 2:
        return
    cells = of_game(results["cells"])
    with widgets.panel("Levels of skill"):
        with ui.element().classes("levels"):
            for level in sorted(levels, key=lambda row: policy_order(row["policy"])):
                own = [cell for cell in cells if cell["policy"] == level["policy"]]
                _level(page, level, own, _own_target(results["target"], level))
        widgets.note(
            "These are win rates in percent. Point at one to see its 95% interval. "
            "To see the rest of this page for another level, choose it under Setting."
        )


def _own_target(target: Data, level: Data) -> tuple[float, float] | None:
    if level["quest"] != target["setting"]["quest"]:
        return None
    own = (one for one in target["all"] if all(one[key] == level[key] for key in ("policy", "difficulty")))
    return next((tuple(one["band"]) for one in own), None)


def _level(page: PageContext, level: Data, cells: list[Data], target: tuple[float, float] | None) -> None:
    pairs = {(cell["class"], cell["faction"]): cell for cell in cells}
    classes, factions = (sorted({pair[side] for pair in pairs}) for side in (0, 1))
    with widgets.stack().classes("tight"):
        widgets.heading(f"{level['policy']} wins {formatting.rate(level)}", 3)
        widgets.note(f"Its target is {formatting.band(target)}." if target else "It has no target here.")
        box = ui.element().classes("sideways").props("tabindex=0 role=group")
        box.props["aria-label"] = f"Win rates for {level['policy']}"
        with box, ui.element("table"):
            with ui.element("tr"):
                ui.element("td")
                for hero in classes:
                    _header(page.name("classes", hero), "col")
            for faction in factions:
                with ui.element("tr"):
                    _header("Win rate" if faction == NO_FACTION else page.name("factions", faction), "row")
                    for hero in classes:
                        _cell(pairs.get((hero, faction)), target)


def _header(name: str, scope: str) -> None:
    widgets.text(name.removeprefix("The "), tag="th").props(f"scope={scope}")


def _cell(cell: Data | None, target: tuple[float, float] | None) -> None:
    if cell is None:
        ui.element("td")
        return
    mark = f" {formatting.MARKS[formatting.side(cell, target)]}" if target else ""
    made = widgets.text(formatting.percent(cell["win_rate"], "") + mark, "rate", "td")
    made.style(f"--rate: {cell['win_rate']:.2f}").props["title"] = formatting.rate(cell)
