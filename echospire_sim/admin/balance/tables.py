"""The report's tables of cards, relics and encounters, with a way to each one's editor."""

from collections.abc import Callable

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.job_results import pair_name
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.widgets import SortableCell
from echospire_sim.api.models.records import Data
from echospire_sim.formatting import humanize, percent, points, rate, rounded, signed
from echospire_sim.report.tables import TABLES, ReportColumn, unsupported

_KINDS = {"cards": "cards", "relics": "relics", "enemies": "encounters"}
_PAGE = 10
_FORMATS: dict[str, Callable[[Data, str], str]] = {
    "count": lambda row, key: f"{row[key]:,}",
    "tenths": lambda row, key: str(rounded(row[key])),
    "percent": lambda row, key: percent(row[key]),
    "points": lambda row, key: signed(row[key]),
    "effect": lambda row, key: points(row, key, unit=""),
    "rate": rate,
}


def draw(page: PageContext, results: Data) -> None:
    def show() -> None:
        table, kind = TABLES[which.value], _KINDS[which.value]
        figures = [column for column in table.columns if column.format in _FORMATS]
        pools = page.names["classes"] | page.names["factions"]
        rows = [
            {"name": page.name(kind, row["id"]), "link": widgets.record_path((kind, row["id"]))}
            | {facet: pools.get(row[facet], row[facet]) for facet in table.facets}
            | {column.key: _figure(column, row | unsupported(table, row)) for column in figures}
            for row in sorted(
                results[which.value], key=lambda row: (row[table.order] is None, -(row[table.order] or 0))
            )
        ]
        # On a phone, only the first figure is in sight beside the name.
        titles = {figures[0].key: figures[0].title} | {facet: humanize(facet) for facet in table.facets}
        titles |= {column.key: column.title for column in figures}
        with body.clear():
            made = widgets.table({"name": table.columns[0].title} | titles, rows, _PAGE).classes("figures")
            search.bind_value_to(made, "filter")
            widgets.note(" ".join(f"{column.title}: {column.hint}" for column in figures if column.hint))

    with widgets.panel("Every figure"):
        with widgets.row():
            which = widgets.toggle({name: humanize(kind) for name, kind in _KINDS.items()}, "cards", show)
            search = widgets.text_input("Search").classes("wide")
        body = widgets.stack()
    show()


def pairs(page: PageContext, cells: list[Data]) -> None:
    rows = [
        {"pair": pair_name(page, cell), "rate": SortableCell(cell["win_rate"], rate(cell)), "verdict": cell["verdict"]}
        for cell in cells
    ]
    widgets.table({"pair": "Pair", "rate": "Win rate", "verdict": "Against the target"}, rows, _PAGE).classes("figures")


def _figure(column: ReportColumn, row: Data) -> SortableCell:
    value = row[column.key]
    is_known = value is not None and (column.format not in ("effect", "rate") or row["low"] is not None)
    return SortableCell(value, _FORMATS[column.format](row, column.key) if is_known else "")
