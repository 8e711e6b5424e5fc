"""The win rate across snapshots, from the sweeps that played the same cells."""

from collections.abc import Callable

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.outcomes import pair_name
from echospire_sim.admin.desk import Desk
from echospire_sim.analysis.display import drawing, wording
from echospire_sim.service.content.records import Data
from echospire_sim.service.jobs.job_shapes import Measurement

_MOST_SNAPSHOTS = 20
_ALL = "All pairs"

Narrow = Callable[[list[Data]], list[Data]]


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
        # Oldest first, and of one snapshot's sweeps the largest.
        points: dict[str, Data] = {}
        for sweep in reversed(sweeps):
            if (row := figure(sweep, pair)) and row["runs"] >= points.get(sweep.content, {}).get("runs", 1):
                points[sweep.content] = row
        names = [desk.snapshot_name(hash).capitalize() for hash in points][-_MOST_SNAPSHOTS:]
        with body.clear():
            widgets.chart(_chart(names, [*points.values()][-_MOST_SNAPSHOTS:]))

    pairs = cells(chosen)
    with widgets.line():
        options = dict(enumerate([_ALL, *(pair_name(desk, cell) for cell in pairs.values())]))
        widgets.select("Win rate of", options, 0, on_change=lambda event: show(event.value)).classes("wide")
        widgets.note("With 95% intervals. A snapshot appears here once it has been swept.")
    body = widgets.stack()
    show(0)


def _chart(names: list[str], rows: list[Data]) -> drawing.Chart:
    hover = [
        drawing.plain(name, wording.rate(row), f"{row['runs']:,} runs") for name, row in zip(names, rows, strict=True)
    ]
    trace = drawing.rate_curve("", 0, range(len(rows)), rows, hover)
    xaxis = drawing.label_axis(names, range=[-0.5, len(rows) - 0.5])
    return drawing.chart([trace], 220, xaxis=xaxis, yaxis=drawing.rate_axis("Win rate"))
