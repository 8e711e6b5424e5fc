"""`sweep`, `report` and `query`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import plain, print_frame, print_json, print_shortfall
from echospire_sim.errors import JobError

if TYPE_CHECKING:
    from echospire_sim.files.locations import Location
    from echospire_sim.report.results import Results

app = typer.Typer()

Alarm = Annotated[bool, typer.Option("--alarm", help="Exit with 1 if a pair's win rate is outside the alarm band.")]


@app.command()
@options.with_selection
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
    **chosen: Any,
) -> None:
    """Play whole runs (2000 a cell by default), store their telemetry, and show win rates and findings."""
    from echospire_sim.analysis.findings.pairs import check_alarm_applies
    from echospire_sim.studies.sweep import sweep
    from echospire_sim.telemetry.manifest import REPORT

    check, given = check_alarm_applies if alarm else None, options.given(**chosen)
    results = sweep(experiment, out=out, precision=precision, events=events, report=report, check=check, **given)
    _show(results, as_json, ["flags"] * report, results.folder / REPORT if report else None)
    if alarm:
        _sound_alarms(results)


@app.command()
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


@app.command()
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


def _show(results: "Results", as_json: bool, figures: list[str], page: "Location | None") -> None:
    from echospire_sim.cli.findings import print_findings
    from echospire_sim.cli.grid import print_grids
    from echospire_sim.report.json_results import sweep_document

    manifest = results.manifest
    if as_json:
        print_json({"out": str(results.folder), **sweep_document(results, figures)})
        return
    print_grids(results)
    if figures:
        print_findings(results)
    print(f"{manifest.runs:,} runs and {manifest.decisions:,} decisions in {manifest.seconds:.1f} s.")
    print_shortfall(results)
    print(f"Results are in {results.folder}, with the digest {manifest.digest}.")
    if page:
        print(f"The report is {page}")
