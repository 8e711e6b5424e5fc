"""What a finished job found, in a few lines."""

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import ui

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.balance.labels import path_name
from echospire_sim.admin.differences import difference_list
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.results import builds, patch_notes, review, seeds, synergies, training
from echospire_sim.admin.widgets import SortableCell
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.records import Data
from echospire_sim.authoring.differences import Difference
from echospire_sim.ruleset.schema.entries import NO_FACTION
from echospire_sim.telemetry.manifest import BASE_VARIANT

_VERDICTS = {
    "better": "The player wins more often",
    "worse": "The player wins less often",
    "equivalent": "No change that matters",
    "undecided": "Undecided, so play more runs",
    "untested": "Untested",
}
# The keywords of a selection, each with its word and the kind of entry that it names.
_SELECTED = {"quest": ("the quest", "quests"), "classes": ("the class", "classes"), "tiers": ("tier", "")}
_SELECTED |= {"factions": ("the faction", "factions"), "difficulties": ("the difficulty", "difficulties")}
_SELECTED |= {"unlocks": ("the unlock", "unlocks")}
_SETTING = {"policy": "", "difficulty": "difficulties", "quest": "quests", "spire_tier": ""}
_MOST_FLAGS = 8
# A report looks for these only in its main game, so they would always seem to have gone.
_OF_ONE_SIDE = ("one_build", "false_choice")
_STUDIES: dict[str, Callable[[PageContext, JobState, Data], None]] = {
    "builds": builds.draw,
    "synergies": synergies.draw,
    "seeds": seeds.draw,
    "train": training.draw,
    "review": review.draw,
}


async def outcome(page: PageContext, job: JobState) -> Callable[[], None]:
    """Fetches what a finished job found, and gives the function that draws it."""
    if job.against:
        if (found := page.comparisons.get(job.id)) is None:
            found = await page.api.results(job.id), await page.api.diff(job.against, job.content)
            page.comparisons[job.id] = found
        return partial(_comparison, page, job, *found)
    results = await page.api.results(job.id)
    if job.kind in _STUDIES:
        if job.kind == "train":
            # It has changed the draft.
            await page.refresh()
        return partial(_STUDIES[job.kind], page, job, results)
    if job.kind == "collect":
        return partial(_collection, job, results)
    return partial(_sweep, page, job, results) if job.kind == "sweep" else partial(_tuning, page, results)


def report_link(job_id: object) -> None:
    ui.link("Full report", f"/reports/{job_id}", new_tab=True)


def setting_of(page: PageContext, row: Data, rows: list[Data]) -> str:
    """Only what tells it from the others."""
    varying = [name for name in _SETTING if len({other.get(name) for other in rows}) > 1]
    return ", ".join(
        f"tier {row[name]}" if name == "spire_tier" else page.name(_SETTING[name], row[name]) for name in varying
    )


def pair_name(page: PageContext, cell: Data) -> str:
    hero = page.name("classes", cell["class"])
    return hero if cell["faction"] == NO_FACTION else f"{hero}, {page.name('factions', cell['faction'])}"


def played(page: PageContext, cells: list[Data]) -> str:
    def listed(column: str, kind: str = "") -> str:
        return " and ".join(page.name(kind, member) for member in dict.fromkeys(cell[column] for cell in cells))

    return f"as {listed('policy')} plays {listed('quest', 'quests')} on {listed('difficulty', 'difficulties')}"


def _cell_name(page: PageContext, cell: Data, cells: list[Data]) -> str:
    return ", ".join(filter(None, [pair_name(page, cell), setting_of(page, cell, cells)]))


def _comparison(page: PageContext, job: JobState, results: Data, changes: list[Difference]) -> None:
    cells, verdict = results["cells"], _VERDICTS[results["verdict"]]
    # A job that an earlier release played did not count them.
    met = formatting.runs_met(results) if "met" in results else ""
    if results["verdict"] == "untested":
        widgets.text(f"{verdict}: these runs say nothing about the change", "verdict")
        widgets.note(f"Measured {played(page, cells)}. {met}")
    else:
        widgets.text(f"{verdict}: {formatting.points(results, 'difference')}", "verdict")
        flipped = f"{results['flipped']:,} of {results['pairs']:,} paired runs ended differently"
        before, after = (formatting.percent(results[side]) for side in ("before", "after"))
        widgets.note(f"From {before} to {after}, {played(page, cells)}. {flipped}. {met}")
        if unadapted := results.get("unadapted"):
            widgets.note(formatting.first_day(unadapted))
    _band(page, results, results.get("win_rates", []))
    for note in formatting.edit_notes(results.get("edits", []), partial(_selection, page), partial(path_name, page)):
        widgets.text(note, "banner")
    if unpaired := results.get("unpaired"):
        _unpaired(page, unpaired)
    elif not (met or results["flipped"]):
        widgets.text("These runs may never meet the change. Try other pairs, quests or difficulties.", "banner")
    _flag_changes(results["flags"], changes)
    with widgets.row():
        widgets.small_button("By pair", lambda: _cells(page, results["cells"]))
        widgets.small_button("What it measured", lambda: _measured(changes))
        report_link(job.id)
    if results.get("patch_notes"):
        patch_notes.draw(page, job, results)


def _selection(page: PageContext, select: Data) -> str:
    named = (
        f"{_SELECTED[keyword][0]} {page.name(_SELECTED[keyword][1], str(key))}" for keyword, (key,) in select.items()
    )
    return f"{' and '.join(named)} under Simulations."


def _band(page: PageContext, results: Data, cells: list[Data]) -> None:
    """Names every pair that is out of the target band: for a comparison, after the change."""
    is_compared = "verdict" in results
    if "target" not in results:
        # An earlier release kept only the findings.
        for flag in results["flags"]:
            if is_compared and flag["kind"] == "win_rate" and flag["variant"] != BASE_VARIANT:
                widgets.text(f"After the change, {flag['summary']} {flag['evidence']}", "banner")
        return
    target, setting = tuple(results["target"]["band"]), results["target"]["setting"]
    judged = [cell for cell in cells if cell["runs"] and setting.items() <= cell.items()]
    after = [cell for cell in judged if (cell["variant"] != BASE_VARIANT) == is_compared]
    band, when = f"the target of {formatting.band(target)}", " after the change" * is_compared
    strays = [cell for cell in after if not target[0] <= cell["win_rate"] <= target[1]]
    strays.sort(key=lambda cell: -abs(cell["win_rate"] - sum(target) / 2))
    if outside := [cell for cell in strays if cell["verdict"] == "outside"]:
        with widgets.stack().classes("tight banner outside"):
            widgets.text(f"{len(outside)} of {formatting.counted(len(after), 'pair')} outside {band}{when}:", "verdict")
            with ui.element("ul"):
                for cell in outside:
                    widgets.text(f"{_cell_name(page, cell, after)}: {formatting.rate(cell)}", tag="li")
    elif after:
        widgets.note(f"Of {formatting.counted(len(after), 'pair')} played, none is shown to be outside {band}{when}.")
    if is_compared and (unsure := [cell for cell in strays if cell["verdict"] != "outside"]):
        named = "; ".join(
            f"{_cell_name(page, cell, after)} ({formatting.percent(cell['win_rate'])})" for cell in unsure
        )
        widgets.note(f"These may be outside it, and more runs would tell: {named}.")


def _unpaired(page: PageContext, cells: list[Data]) -> None:
    with widgets.stack().classes("tight banner"):
        widgets.text("That leaves out the pairs that only one side has:")
        for cell in cells:
            side = "before" if cell["variant"] == BASE_VARIANT else "after"
            widgets.text(f"{_cell_name(page, cell, cells)}: {formatting.rate(cell)} {side} the change")


def _flag_changes(flags: list[Data], changes: list[Difference]) -> None:
    """Only of what was changed. Other flags come and go by chance, near their thresholds."""
    flags = [flag for flag in flags if flag["kind"] not in _OF_ONE_SIDE]
    flagged = {flag["id"] for flag in flags}
    names = {change.id: change.name for change in changes if change.id in flagged}
    for member in [*names][:_MOST_FLAGS]:
        before, after = (
            _kinds(flag for flag in flags if flag["id"] == member and (flag["variant"] == BASE_VARIANT) == side)
            for side in (True, False)
        )
        how = f"is still {after}" if before == after else f"was {before}, and is now {after}"
        widgets.note(f"{names[member]} {how}.")


def _kinds(flags: Iterable[Data]) -> str:
    kinds = ", ".join(dict.fromkeys(flag["kind"].replace("_", " ") for flag in flags))
    return f"flagged ({kinds})" if kinds else "not flagged"


def _cells(page: PageContext, cells: list[Data]) -> None:
    rows = [
        {name: SortableCell(cell[name], formatting.percent(cell[name])) for name in ("before", "after")}
        | {"pair": _cell_name(page, cell, cells), "verdict": cell["verdict"]}
        | {"change": SortableCell(cell["difference"], _change(cell))}
        for cell in sorted(cells, key=lambda cell: -abs(cell["difference"]))
    ]
    columns = {"pair": "Pair", "before": "Before", "after": "After", "change": "Change, in points"}
    with widgets.dialog("Win rates by pair") as box:
        widgets.note("Each change has its 95% interval. A pair that is untested never met an edit.")
        widgets.table(columns | {"verdict": "Verdict"}, rows).classes("scrolling by-pair")
        widgets.button("Close", box.close)
    box.open()


def _change(cell: Data) -> str:
    """Untested runs have no figure, since one of zero would read as a result."""
    return "" if cell["verdict"] == "untested" else formatting.points(cell, "difference", unit="")


def _measured(found: list[Difference]) -> None:
    with widgets.dialog("The changes that it measured") as box:
        with widgets.stack().classes("scrolling"):
            difference_list(found, linked=False)
        widgets.button("Close", box.close)
    box.open()


def _sweep(page: PageContext, job: JobState, results: Data) -> None:
    for overall in results["overall"]:
        setting = setting_of(page, overall, results["overall"])
        widgets.text(f"Wins {formatting.rate(overall)}" + f": {setting}" * bool(setting), "verdict")
    _band(page, results, results["cells"])
    with widgets.row():
        widgets.note(f"{results['runs']:,} runs, {formatting.counted(len(results['flags']), 'finding')}.")
        ui.link("Open in the dashboard", f"/?sweep={job.id}")
        report_link(job.id)


def _collection(job: JobState, results: Data) -> None:
    with widgets.row():
        widgets.note(f"{formatting.counted(results['runs'], 'run')}.")
        report_link(job.id)


def _tuning(page: PageContext, results: Data) -> None:
    widgets.text(results["verdict"], "verdict")
    for edit in results["edits"]:
        why = f"{edit['reason']} {edit['measured']}"
        widgets.note(f"{path_name(page, edit['path'])}: {edit['before']} → {edit['after']}. {why}")
    if results["edits"]:
        ui.link("Review it as a proposal", "/proposals")
