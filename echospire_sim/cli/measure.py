"""The commands that measure: `sweep`, `report`, `query`, `compare` and `value`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import (
    in_points,
    plain,
    print_adapted,
    print_frame,
    print_json,
    print_shortfall,
    print_text,
    without_constant,
)
from echospire_sim.errors import InputError, JobError
from echospire_sim.shell_commands import command_line

if TYPE_CHECKING:
    from echospire_sim.cli.sweep_output import Grids
    from echospire_sim.files.locations import Location
    from echospire_sim.report.results import Comparison, Results

_LABELS = ("policy", "difficulty", "quest", "spire_tier")
_LEAST_SAVING = 1.5

Alarm = Annotated[bool, typer.Option("--alarm", help="Exit with 1 if a pair's win rate is outside the alarm band.")]


@options.shared()
def sweep(
    experiment: Annotated[
        Path | None, typer.Argument(metavar="[EXPERIMENT.yaml]", help="Options override it.", show_default=False)
    ] = None,
    out: options.Out = None,
    precision: Annotated[
        float | None,
        typer.Option(metavar="WIDTH", help="Play each cell until its interval is this wide, such as 0.01."),
    ] = None,
    events: Annotated[bool, typer.Option("--events", help="Also write every event. The table is large.")] = False,
    report: Annotated[bool, typer.Option(help="Write report.html and show the findings.")] = True,
    alarm: Alarm = False,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Play whole runs (2000 a cell, at each level of skill), store their telemetry, and show win rates and findings."""
    from echospire_sim.analysis.findings.pairs import check_alarm_applies
    from echospire_sim.cli.sweep_output import Grids
    from echospire_sim.studies.sweep import sweep
    from echospire_sim.telemetry.manifest import REPORT

    grids = Grids()
    shared |= {"check": check_alarm_applies if alarm else None, "after_policy": None if as_json else grids.print_policy}
    results = sweep(experiment, out=out, precision=precision, events=events, report=report, **shared)
    _show(results, as_json, ["flags"] * report, results.folder / REPORT if report else None, grids)
    if alarm:
        _sound_alarms(results)


def report(folder: options.Folder, alarm: Alarm = False, as_json: options.Json = False) -> None:
    """Analyse a sweep again, and rewrite its report.html if the folder can be written."""
    from echospire_sim.report.html import UnwritableReportError
    from echospire_sim.report.json_results import REPORT_FIGURES
    from echospire_sim.report.results import open_results

    results = open_results(folder)
    try:
        page = results.write_report()
    except UnwritableReportError as error:
        page = None
        print(plain(f"{error} The figures follow. For the page, run this on a copy of the folder."), file=sys.stderr)
    _show(results, as_json, [*REPORT_FIGURES], page)
    if alarm:
        _sound_alarms(results)


def query(
    folder: options.Folder,
    sql: Annotated[str, typer.Argument(metavar="SQL", help="Over runs, combats, cards, offers and events.")],
    as_json: options.Json = False,
) -> None:
    """Run SQL over a sweep's tables."""
    from echospire_sim.report.json_results import json_rows
    from echospire_sim.report.results import open_results

    results = open_results(folder)
    frame = results.sql(sql)
    if as_json:
        print_json(json_rows(frame))
    else:
        print_frame(frame)
        print_shortfall(results)


def _sound_alarms(results: "Results") -> None:
    from echospire_sim.analysis.findings.pairs import alarms

    if lines := alarms(results):
        raise JobError("\n".join(lines))


def _show(
    results: "Results", as_json: bool, figures: list[str], page: "Location | None", grids: "Grids | None" = None
) -> None:
    from echospire_sim.cli.sweep_output import Grids, print_findings
    from echospire_sim.report.json_results import sweep_document

    manifest = results.manifest
    if as_json:
        print_json({"out": str(results.folder), **sweep_document(results, figures)})
        return
    (grids or Grids()).print_rest(results)
    if figures:
        print_findings(results)
    print_adapted(results.adapted)
    print(f"{manifest.runs:,} runs and {manifest.decisions:,} decisions in {manifest.seconds:.1f} s.")
    print_shortfall(results)
    print(f"Results are in {results.folder}, with the digest {manifest.digest}.")
    if page:
        print(f"The report is {page}")


@options.shared()
def compare(
    packs: options.Packs = None,
    out: options.Out = None,
    margin: Annotated[
        float | None, typer.Option(help="A difference known to be within this is equivalent. The default is 0.01.")
    ] = None,
    against_policy: Annotated[
        str | None, typer.Option(metavar="ID", help="Compare --policy with this one, on the same content.")
    ] = None,
    notes: Annotated[
        bool | None, typer.Option("--notes/--no-notes", help="Write patch_notes.html. It is on for two packs.")
    ] = None,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Play two packs, or the content with and without --set and --patch, as regular, and show what changes."""
    from echospire_sim.report.json_results import comparison_document
    from echospire_sim.studies.compare import TWO_PACKS, compare

    if len(packs or []) > 2:
        raise InputError(TWO_PACKS)
    old, new = [None, None, *(packs or [])][-2:]

    def print_first_day(day: "Comparison") -> None:
        line = f"On the day of the patch, {_verdict(day)}\nThe verdict follows when the players have adapted.\n"
        print(plain(line), file=sys.stderr if as_json else sys.stdout, flush=True)

    shared |= options.given(margin=margin, against_policy=against_policy, notes=notes)
    found = compare(old, new, out=out, on_first_day=print_first_day, **shared)
    if as_json:
        print_json(comparison_document(found) | {"out": str(found.folder)})
        return
    print_frame(in_points(without_constant(found.cells, _LABELS), ["before", "after"], ["difference", "low", "high"]))
    sides = f"Before is {against_policy}, and after is {found.cells['policy'][0]}.\n" if against_policy else ""
    print_text(f"\n{sides}Overall{' after adapting' * bool(found.unadapted)}, {_verdict(found)}")
    print_adapted(found.adapted)
    for note in found.notes():
        print_text(note)
    if found.flipped:
        if found.saving and found.saving >= _LEAST_SAVING:
            print(
                f"Two sweeps on different seeds would need about {found.saving:.0f} times as many runs to be as sure."
            )
        flip = found.flips.row(0, named=True)
        folder = command_line(found.folder)
        print_text(f"See a flip: echospire replay {folder} {flip['before_run_id']} --beside {flip['run_id']}")
    if found.patch_notes:
        print_text(f"The patch notes are {found.patch_notes['page']}")


def _verdict(found: "Comparison") -> str:
    return f"{found.verdict}{' for the player' * (found.verdict != 'untested')}: {found.summary()}"


def _ids(name: str, about: str) -> Any:
    return typer.Option(name, metavar="ID", help=about, rich_help_panel="What to price (each is repeatable)")


@options.shared()
def value(
    card: Annotated[list[str] | None, _ids("--card", "Taking it as a reward.")] = None,
    relic: Annotated[list[str] | None, _ids("--relic", "Its dropping.")] = None,
    consumable: Annotated[list[str] | None, _ids("--consumable", "Its dropping.")] = None,
    upgrade: Annotated[list[str] | None, _ids("--upgrade", "Upgrading this card.")] = None,
    remove: Annotated[list[str] | None, _ids("--remove", "Removing this card.")] = None,
    sale: Annotated[list[str] | None, _ids("--sale", "Selling this card in a shop.")] = None,
    purchase: Annotated[
        list[str] | None, _ids("--purchase", "Buying a card, relic or consumable at its price.")
    ] = None,
    splice: Annotated[list[str] | None, _ids("--splice", "Buying exhaust, retain or damage.")] = None,
    service: Annotated[list[str] | None, _ids("--service", "Taking it in a Sanctuary.")] = None,
    option: Annotated[list[str] | None, _ids("--option", "EVENT.OPTION, or all of an EVENT's.")] = None,
    node: Annotated[list[str] | None, _ids("--node", "Going to this kind of node, such as elite.")] = None,
    every: Annotated[list[str] | None, _ids("--every", "All of a kind, such as service.")] = None,
    gold: Annotated[int | None, typer.Option(metavar="N", help="Price this much gold.")] = None,
    hp: Annotated[int | None, typer.Option(metavar="N", help="Price this much HP.")] = None,
    against: Annotated[str, typer.Option(help="skip, or swap: another card in its place in the offer.")] = "skip",
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Price decisions by forking regular's runs where they are taken. With nothing named, all cards and relics."""
    from echospire_sim.report.json_results import json_rows
    from echospire_sim.studies.value.command import valued
    from echospire_sim.telemetry.manifest import adapted_document

    named = options.given(card=card, relic=relic, consumable=consumable, upgrade=upgrade, remove=remove, sale=sale)
    named |= options.given(
        purchase=purchase, splice=splice, service=service, option=option, node=node, gold=gold, hp=hp
    )
    chosen: Any = shared
    items, adapted = valued(named, every, against, chosen)
    if as_json:
        print_json({"against": against, "items": json_rows(items), "adapted": adapted_document(adapted)})
    else:
        print_frame(
            in_points(without_constant(items, _LABELS), ["with_item", "without"], ["effect", "low", "high"]),
            items.height,
        )
        print("\nEffects are in points of win rate, with 95% intervals.")
        print_adapted(adapted_document(adapted))
