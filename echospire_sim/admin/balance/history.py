"""The win rate of each publication in turn, from the sweeps that played the same cells."""

from collections.abc import Callable
from typing import NamedTuple

from echospire_sim import formatting
from echospire_sim.admin import widgets
from echospire_sim.admin.balance.outcomes import pair_name
from echospire_sim.admin.desk import Desk, draft_name
from echospire_sim.api.models.jobs import Measurement
from echospire_sim.api.models.records import Data
from echospire_sim.report import drawing

_MOST_SNAPSHOTS = 20
_ALL = "All pairs"

Narrow = Callable[[list[Data]], list[Data]]


class _Stop(NamedTuple):
    """A place on the chart's axis."""

    hash: str
    name: str
    short_name: str


def draw(desk: Desk, sweeps: list[Measurement], chosen: Measurement, narrow: Narrow) -> None:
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
        stops = [stop for stop in _stops(desk, chosen) if stop.hash in points][-_MOST_SNAPSHOTS:]
        with body.clear():
            widgets.chart(_chart(stops, [points[stop.hash] for stop in stops]))

    pairs = cells(chosen)
    with widgets.line():
        options = dict(enumerate([_ALL, *(pair_name(desk, cell) for cell in pairs.values())]))
        widgets.select("Win rate of", options, 0, on_change=lambda event: show(event.value)).classes("wide")
        widgets.note("In order of publication, with 95% intervals. A snapshot appears here once it has been swept.")
    body = widgets.stack()
    show(0)


def _stops(desk: Desk, chosen: Measurement) -> list[_Stop]:
    """A rollback is a publication like any other. After them all come the draft on show and the present one."""
    stops = []
    for each in reversed(desk.publications):
        name, short_name = f"Publication {each.number}", str(each.number)
        if each.restores:
            name, short_name = f"{name} (rollback to {each.restores})", f"{short_name} (as {each.restores})"
        stops.append(_Stop(each.hash, name, short_name))
    drafts = [hash for hash in dict.fromkeys([chosen.content, desk.draft.hash]) if all(hash != s.hash for s in stops)]
    return stops + [_Stop(hash, draft_name(hash).capitalize(), "Draft") for hash in drafts]


def _chart(stops: list[_Stop], rows: list[Data]) -> drawing.Chart:
    hover = [
        drawing.plain(stop.name, formatting.rate(row), formatting.counted(row["runs"], "run"))
        for stop, row in zip(stops, rows, strict=True)
    ]
    trace, span = drawing.rate_curve("", 0, range(len(rows)), rows, hover), [-0.5, len(rows) - 0.5]
    xaxis = drawing.label_axis([stop.name for stop in stops], range=span)
    wide = drawing.chart([trace], 220, xaxis=xaxis, yaxis=drawing.rate_axis("Win rate"))
    short = drawing.label_axis([stop.short_name for stop in stops], range=span, title="Publication")
    return drawing.with_narrow(wide, xaxis=short)
