"""What a notebook shows for `Results` and `Comparison`."""

from typing import TYPE_CHECKING

import polars as pl

from echospire_sim.report.findings import grouped
from echospire_sim.report.sheets import Setting, Sheets
from echospire_sim.report.templates import render

if TYPE_CHECKING:
    from echospire_sim.analysis.comparison import Comparison

_MOST_ROWS = 10


def results_html(sheets: Sheets) -> str:
    setting = sheets.choose({})
    cells = {(row["class"], row["faction"]): row for row in sheets.rows("win_rates", setting)}
    overall = sheets.frame("overall").head(_MOST_ROWS).to_dicts()
    return render(
        "results.html",
        results=sheets.results,
        title=sheets.title(setting),
        overall=[(sheets.title(Setting.of(row)), row) for row in overall],
        settings=len(sheets.settings),
        cells=cells,
        classes=sorted({hero for hero, _ in cells}),
        factions=sorted({faction for _, faction in cells}),
        groups=grouped(sheets, sheets.rows("flags", setting, "policy")),
    )


def comparison_html(comparison: "Comparison") -> str:
    cells = comparison.cells
    varying = [name for name in Setting._fields if name in cells.columns and cells[name].n_unique() > 1]
    moved = cells.sort(pl.col("difference").abs(), descending=True, maintain_order=True).head(_MOST_ROWS)
    return render("comparison.html", whole=comparison, labels=["class", "faction", *varying], moved=moved)
