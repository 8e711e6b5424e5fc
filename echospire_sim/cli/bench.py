"""`bench`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Column, Table

from echospire_sim.cli import options
from echospire_sim.cli.output import console, print_json

app = typer.Typer()


@app.command()
def bench(
    peer: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The test program of sts_lightspeed, to alternate with.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="One workload, such as fights or sweeps. Repeatable.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="One sample at a hundredth of the size.")] = False,
    as_json: options.Json = False,
) -> None:
    """Time every interface. It takes about ten minutes, and wants an idle machine."""
    from echospire_sim.devtools.bench.running import bench

    figures = bench(only or (), peer, quick)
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
