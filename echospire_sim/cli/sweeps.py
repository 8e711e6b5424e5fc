"""`sweep`, `report` and `query`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import json_rows, print_frame, print_json

if TYPE_CHECKING:
    from echospire_sim.analysis.results import Results

app = typer.Typer()


@app.command()
def sweep(
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where results go. The default is a new folder in results/."),
    ] = None,
    runs: Annotated[int | None, typer.Option(metavar="N", help="Runs in each cell. The default is 2000.")] = None,
    classes: options.Classes = None,
    factions: options.Factions = None,
    policies: options.Policies = None,
    difficulties: options.Difficulties = None,
    quest: options.Quests = None,
    tiers: options.Tiers = None,
    unlocks: options.Unlocks = None,
    seed: options.Seed = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    workers: options.Workers = None,
    backend: options.Backend = None,
    address: options.Address = None,
    as_json: options.Json = False,
) -> None:
    """Play whole runs, store their telemetry, and show each pair's win rate."""
    from echospire_sim.runner.sweeping import InterruptedSweep
    from echospire_sim.studies.sweep import sweep

    selection = options.given(classes=classes, factions=factions, policies=policies, difficulties=difficulties)
    selection |= options.given(quest=quest, tiers=tiers, unlocks=unlocks, runs=runs, seed=seed)
    selection |= options.given(content=content, patch=patch, changes=changes)
    try:
        results = sweep(**selection, out=out, workers=workers, backend=backend, address=address)
    except InterruptedSweep as stopped:
        print(stopped, file=sys.stderr)
        raise typer.Exit(130) from None
    _show(results, as_json)


@app.command()
def report(folder: options.Folder, as_json: options.Json = False) -> None:
    """Show the figures of a sweep again."""
    from echospire_sim.analysis.results import open_results

    _show(open_results(folder), as_json)


@app.command()
def query(
    folder: options.Folder,
    sql: Annotated[str, typer.Argument(metavar="SQL", help="Over runs, combats, cards and offers.")],
    as_json: options.Json = False,
) -> None:
    """Run SQL over a sweep's tables."""
    from echospire_sim.analysis.results import open_results

    results = open_results(folder)
    if not results.finished:
        print(
            f"Unfinished: {results.manifest.runs:,} of {results.manifest.planned_runs:,} runs.",
            file=sys.stderr,
        )
    frame = results.sql(sql)
    if as_json:
        print_json(json_rows(frame))
    else:
        print_frame(frame)


def _show(results: "Results", as_json: bool) -> None:
    from echospire_sim.cli.grid import print_grids

    manifest = results.manifest
    if as_json:
        totals = {name: getattr(manifest, name) for name in ("runs", "decisions", "seconds", "digest")}
        cells = json_rows(results.win_rates())
        print_json({"out": str(results.folder), "finished": results.finished, **totals, "cells": cells})
        return
    print_grids(results)
    print(f"{manifest.runs:,} runs and {manifest.decisions:,} decisions in {manifest.seconds:.1f} s.")
    print(f"Results are in {results.folder}, with the digest {manifest.digest}.")
