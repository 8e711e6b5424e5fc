"""What a notebook shows for `Results` and `Comparison`."""

import polars as pl

from echospire_sim.analysis.comparison import ComparisonFigures
from echospire_sim.report.data import ReportData, Setting
from echospire_sim.report.findings import grouped
from echospire_sim.report.templates import render

_MOST_ROWS = 10


def results_html(data: ReportData) -> str:
    setting = data.choose({})
    cells = {(row["class"], row["faction"]): row for row in data.rows("win_rates", setting)}
    overall = data.frame("overall").head(_MOST_ROWS).to_dicts()
    return render(
        "results.html",
        results=data.results,
        title=data.title(setting),
        target=data.target(setting),
        overall=[(data.title(Setting.of(row)), row) for row in overall],
        settings=len(data.settings),
        cells=cells,
        classes=sorted({hero for hero, _ in cells}),
        factions=sorted({faction for _, faction in cells}),
        groups=grouped(data, data.rows("flags", setting, "policy")),
    )


def comparison_html(comparison: ComparisonFigures) -> str:
    cells = comparison.cells
    varying = [name for name in Setting._fields if name in cells.columns and cells[name].n_unique() > 1]
    moved = cells.sort(pl.col("difference").abs(), descending=True, maintain_order=True).head(_MOST_ROWS)
    return render("comparison.html", whole=comparison, labels=["class", "faction", *varying], moved=moved)
