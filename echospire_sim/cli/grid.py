"""The class × faction grid of win rates."""

from typing import Any

import polars as pl
from rich import box
from rich.table import Table
from rich.text import Text

from echospire_sim.analysis.results import Results
from echospire_sim.cli.output import console

_STYLES = {"inside": "blue", "outside": "bold dark_orange", "undecided": "dim"}
_GROUP = ["quest", "variant", "policy", "difficulty", "spire_tier"]
_UNENDED = ("stalls", "loops", "overflows")


def print_grids(results: Results) -> None:
    """One grid for each policy and difficulty, since win rates are never pooled over them."""
    low, high = results.target
    out = console()
    for (quest, variant, policy, difficulty, tier), cells in results.win_rates().group_by(_GROUP, maintain_order=True):
        least, most = cells["runs"].min(), cells["runs"].max()
        size = f"{least!r}" if least == most else f"{least!r} to {most!r}"
        named = f", variant {variant}" * (variant != "base") + f", tier {tier}" * (tier != 1)
        out.print(f"\n{policy} on {difficulty}, {quest}{named}: {size} runs a pair", style="bold")
        if not results.finished:
            out.print(f"Unfinished: {results.manifest.runs:,} of {results.manifest.planned_runs:,} runs.")
        out.print(_grid(cells))
        out.print(_totals(cells))
    usual = results.content.pack.rules.default_difficulty
    out.print(f"\n95% Wilson intervals, judged against {low:.0%}-{high:.0%}: the target for heuristic on {usual}.")


def _grid(cells: pl.DataFrame) -> Table:
    factions = sorted(set(cells["faction"]))
    table = Table("", box=box.HORIZONTALS, show_lines=True, padding=(0, 0, 0, 1), pad_edge=False, show_edge=False)
    for faction in factions:
        table.add_column(faction, justify="right", overflow="fold")
    for (hero,), row in cells.group_by("class", maintain_order=True):
        by_faction = {cell["faction"]: cell for cell in row.iter_rows(named=True)}
        table.add_row(hero, *(_cell(by_faction[name]) if name in by_faction else "" for name in factions))
    return table


def _cell(cell: dict[str, Any]) -> Text:
    if cell["runs"] == 0:
        return Text("no runs", style="dim")
    return Text.assemble(
        (f"{cell['win_rate']:.1%}\n", "bold"),
        f"{100 * cell['low']:.1f}-{100 * cell['high']:.1f}\n",
        (cell["verdict"], _STYLES[cell["verdict"]]),
    )


def _totals(cells: pl.DataFrame) -> str:
    totals = cells.select("runs", "wins", "deaths", *_UNENDED).sum().row(0, named=True)
    rest = "".join(f", {totals[name]:,} {name}" for name in _UNENDED if totals[name])
    line = (
        f"{totals['wins']:,} wins ({totals['wins'] / max(1, totals['runs']):.1%}), {totals['deaths']:,} deaths{rest}."
    )
    if (needed := cells["runs_to_decide"].drop_nulls().sort()).len():
        line += f"\nAbout --runs {needed[(needed.len() - 1) // 2]} would decide half of the undecided pairs."
    return line
