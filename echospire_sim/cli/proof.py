"""`prove`."""

from dataclasses import asdict
from typing import Annotated

import typer

from echospire_sim.cli import options
from echospire_sim.cli.output import print_json

app = typer.Typer()


@app.command()
def prove(
    parts: Annotated[
        list[str] | None,
        typer.Option("--part", metavar="NAME", help="detection, late, alike, coverage, swap or compare. Repeatable."),
    ] = None,
    repeats: Annotated[int, typer.Option(metavar="N", help="Independent sweeps for each planted answer.")] = 20,
    runs: Annotated[int, typer.Option(metavar="N", help="Runs a pair in each. Other sizes scale with it.")] = 1000,
    intervals: Annotated[int, typer.Option(metavar="N", help="Intervals of each kind, for coverage.")] = 1000,
    seed: options.Seed = None,
    content: options.ContentSource = None,
    patch: options.Patches = None,
    changes: options.Settings = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Plant known answers in the content, and measure how often the statistics find them. Takes minutes."""
    from echospire_sim.devtools.prove.proof import prove

    chosen = options.given(seed=seed, content=content, patch=patch, changes=changes, workers=workers)
    proof = prove(parts, repeats=repeats, runs=runs, intervals=intervals, **chosen)
    if as_json:
        print_json(asdict(proof))
    else:
        # Markdown, so that it can be pasted into the docs.
        print("| Check | Measured | Needed | Passed |\n|---|---|---|---|")
        for check in proof.checks:
            passed = {True: "yes", False: "NO", None: ""}[check.passed]
            print(f"| {check.what} | {check.measured} | {check.needed} | {passed} |")
        print(f"\n{proof.runs:,} runs in sweeps, and forks besides, in {proof.seconds:.0f} s.")
    if not proof.passed:
        raise typer.Exit(1)
