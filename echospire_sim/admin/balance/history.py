"""The win rate of each publication in turn, from the sweeps that played the same cells."""

from collections.abc import Callable
from typing import NamedTuple

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.balance.job_results import pair_name
from echospire_sim.admin.page import PageContext, draft_name
from echospire_sim.api.models.jobs import Measurement
from echospire_sim.api.models.records import Data
from echospire_sim.report import drawing

_MOST_SNAPSHOTS = 20
_ALL = "All pairs"

Narrow = Callable[[list[Data]], list[Data]]


class _Tick(NamedTuple):
    """A place on the chart's axis."""

    hash: str
    name: str
    short_name: str


def draw(page: PageContext, sweeps: list[Measurement], chosen: Measurement, narrow: Narrow) -> None:
    """`narrow` keeps the rows of one setting."""

    def cells(sweep: Measurement) -> dict[tuple[str, ...], Data]:
        return {(cell["class"], cell["faction"], cell["unlocks"]): cell for cell in narrow(sweep.cells)}

    def figure(sweep: Measurement, pair: tuple[str, ...] | None) -> Data | None:
        if pair:
            return cells(sweep).get(pair)
        # A mean over other pairs is another figure.
        return narrow(sweep.overall)[0] if cells(sweep).keys() == pairs.keys() else None

    def show(number: int) -> None:
        pair = [None, *pairs][number]
        # Of one snapshot's sweeps the largest, except that the one on show must agree with the figures above.
        points: dict[str, Data] = {}
        for sweep in [*reversed(sweeps), chosen]:
            row = figure(sweep, pair)
            if row and (sweep is chosen or row["runs"] >= points.get(sweep.content, {}).get("runs", 1)):
                points[sweep.content] = row
        ticks = [tick for tick in _ticks(page, chosen) if tick.hash in points][-_MOST_SNAPSHOTS:]
        with body.clear():
            widgets.chart(_chart(ticks, [points[tick.hash] for tick in ticks]))

    pairs = cells(chosen)
    with widgets.row():
        options = dict(enumerate([_ALL, *(pair_name(page, cell) for cell in pairs.values())]))
        widgets.select("Win rate of", options, 0, on_change=lambda event: show(event.value)).classes("wide")
        widgets.note("In order of publication, with 95% intervals. A snapshot appears here once it has been swept.")
    body = widgets.stack()
    show(0)


def _ticks(page: PageContext, chosen: Measurement) -> list[_Tick]:
    """A rollback is a publication like any other. After them all come the draft on show and the present one."""
    ticks = []
    for each in reversed(page.publications):
        name, short_name = f"Publication {each.number}", str(each.number)
        if each.restores:
            name, short_name = f"{name} (rollback to {each.restores})", f"{short_name} (as {each.restores})"
        ticks.append(_Tick(each.hash, name, short_name))
    drafts = [hash for hash in dict.fromkeys([chosen.content, page.draft.hash]) if all(hash != s.hash for s in ticks)]
    return ticks + [_Tick(hash, draft_name(hash).capitalize(), "Draft") for hash in drafts]


def _chart(ticks: list[_Tick], rows: list[Data]) -> drawing.Chart:
    hover = [
        drawing.plain(tick.name, formatting.rate(row), formatting.counted(row["runs"], "run"))
        for tick, row in zip(ticks, rows, strict=True)
    ]
    trace, span = drawing.rate_curve("", 0, range(len(rows)), rows, hover), [-0.5, len(rows) - 0.5]
    xaxis = drawing.label_axis([tick.name for tick in ticks], range=span)
    wide = drawing.chart([trace], 220, xaxis=xaxis, yaxis=drawing.rate_axis("Win rate"))
    short = drawing.label_axis([tick.short_name for tick in ticks], range=span, title="Publication")
    return drawing.with_narrow(wide, xaxis=short)
