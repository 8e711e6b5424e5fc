"""The maintainers' commands: `prove`, `fit` and `bench`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from rich import box
from rich.table import Column, Table

from echospire_sim.cli import options
from echospire_sim.cli.output import console, print_json

_PARTS = (
    "detection, late, alike, coverage, swap or compare; or, only if named, levels, adapting, synergies, builds, "
    "choices, review, seeds or people. Repeatable."
)


@options.shared("seed", *options.CONTENT, "workers")
def prove(
    parts: Annotated[
        list[str] | None,
        typer.Option("--part", metavar="NAME", help=_PARTS),
    ] = None,
    repeats: Annotated[int, typer.Option(metavar="N", help="Independent sweeps for each planted answer.")] = 20,
    runs: Annotated[int, typer.Option(metavar="N", help="Runs a pair in each. Other sizes scale with it.")] = 1000,
    intervals: Annotated[int, typer.Option(metavar="N", help="Intervals of each kind, for coverage.")] = 1000,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Plant known answers in the content, and measure how often the statistics find them. Takes minutes."""
    from echospire_sim.devtools.prove.command import prove

    proof = prove(parts, repeats=repeats, runs=runs, intervals=intervals, **shared)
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


@options.shared(*options.CONTENT, *options.PLACEMENT)
def fit(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the weights go.", show_default=False)],
    generations: Annotated[int, typer.Option(min=1, help="Each plays 7,680 runs for each class mechanic.")] = 40,
    as_json: options.Json = False,
    **shared: Any,
) -> None:
    """Fit the heuristic policy's weights to the content."""
    from echospire_sim.devtools.fit import fit_weights, weights_yaml
    from echospire_sim.files.writing import output_file
    from echospire_sim.runner.request import RunOptions, parse_options

    request = parse_options(cast(RunOptions, shared))
    with output_file(out) as write:
        fitted = fit_weights(request, generations)
        write(weights_yaml(fitted))
    if as_json:
        print_json({"out": str(out), "weights": fitted})
    else:
        print(f"Wrote weights for {', '.join(fitted)} to {out}")


def bench(
    peer: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The test program of sts_lightspeed, to alternate with.")
    ] = None,
    peer_driver: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A program that plays the second game's fights on the peer.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="One workload, such as fights or sweeps. Repeatable.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="One sample at a hundredth of the size.")] = False,
    as_json: options.Json = False,
) -> None:
    """Time every interface. It takes about 45 minutes, and wants an idle machine."""
    from echospire_sim.devtools.bench.command import bench

    figures = bench(only or (), peer, peer_driver, quick)
    if as_json:
        print_json({"figures": figures})
        return
    table = Table("Work", Column("Median", justify="right"), "Unit", "Range", "Target", box=box.SIMPLE_HEAD)
    for figure in figures:
        spread = f"{_short(figure['low'])} to {_short(figure['high'])}" if figure["samples"] > 1 else ""
        table.add_row(figure["work"], _short(figure["median"]), figure["unit"], spread, _target(figure))
    console().print(table)


def _short(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.2f}"


def _target(figure: dict[str, Any]) -> str:
    if figure["met"] is None:
        return ""
    limit = f"at least {figure['at_least']:,g}" if figure["at_least"] else f"at most {figure['at_most']:,g}"
    return f"{limit}: {'met' if figure['met'] else 'MISSED'}"
