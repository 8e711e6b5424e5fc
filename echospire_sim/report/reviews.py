"""`Review`: one run's chance of winning and its costliest decisions, as data, as a chart of text and as a page."""

from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from echospire_sim import formatting
from echospire_sim.formatting import Row
from echospire_sim.report import drawing
from echospire_sim.report.drawing import Chart, plain
from echospire_sim.report.templates import render

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_BLOCKS = " ▁▂▃▄▅▆▇█"
_MARGIN = len("100% ")
NOTHING_FOUND = "No decision was shown to cost anything."


@dataclass
class CostlyDecision:
    # The actions that had been taken before it.
    step: int
    # As `Game.actions()` prints them.
    chosen: str
    best: str
    # In win rate, with its 95% interval, from this many rollouts of each of the two.
    loss: float
    low: float
    high: float
    rollouts: int
    where: str
    summary: str

    @property
    def cost(self) -> str:
        return formatting.points(vars(self), "loss").replace("+", "")


@dataclass
class Review:
    # A line that names the pair, the difficulty, the seed and the outcome.
    title: str
    # The level whose chance of winning it is.
    level: str
    # How the run ended, or None if it is not over.
    outcome: str | None
    # The chance of winning before each decision, and after the last.
    win_chance: list[float]
    # Where the hero was at each of those times.
    places: list[str]
    # The costliest decisions first. Each has its `step`, the action `chosen`, the `best` one, and the `loss` in win
    # rate with `low` and `high`.
    decisions: list[CostlyDecision]
    # The `runs` and `seconds` that the learned players took to adapt, or None if they did not.
    adapted: dict[str, Any] | None

    def __repr__(self) -> str:
        return "\n".join([self.title, *self.chart_lines(), *(self.decision_lines() or [NOTHING_FOUND])])

    def document(self) -> Row:
        return asdict(self)

    def decision_lines(self) -> list[str]:
        return [f"{rank}. {one.where}: {one.summary} It cost {one.cost}." for rank, one in enumerate(self.decisions, 1)]

    def chart_lines(self, width: int = 78, height: int = 8) -> list[str]:
        """A column shows the lowest chance among its steps. Each costly decision's rank stands under its own."""
        steps = len(self.win_chance)
        columns = max(1, min(steps, width - _MARGIN))
        starts = [-(-column * steps // columns) for column in range(columns + 1)]
        eighths = [round(8 * height * min(self.win_chance[a:b])) for a, b in pairwise(starts)]
        labels = {height - 1: "100%", 0: "0%"}
        lines = [
            f"{labels.get(row, ''):>4} " + "".join(_BLOCKS[min(8, max(0, tall - 8 * row))] for tall in eighths)
            for row in reversed(range(height))
        ]
        marks = {one.step * columns // steps: str(rank) for rank, one in reversed([*enumerate(self.decisions, 1)])}
        return [*lines, (" " * _MARGIN + "".join(marks.get(column, " ") for column in range(columns))).rstrip()]

    def chart(self) -> "Figure":
        """The chance of winning along the run, as a Plotly figure."""
        from plotly.graph_objects import Figure

        chart = chance_chart(self)
        return Figure(chart["data"], chart["layout"] | {"template": "none"})

    def page(self) -> str:
        """The review as a page of HTML that needs no network."""
        return render("review.html", review=self, chart=chance_chart(self), nothing_found=NOTHING_FOUND)


def read_review(document: Row) -> Review:
    decisions: Row = {"decisions": [CostlyDecision(**one) for one in document["decisions"]]}
    return Review(**document | decisions)


def chance_chart(review: Review) -> Chart:
    hover = [
        plain(place, f"{formatting.percent(chance)} to win")
        for place, chance in zip(review.places, review.win_chance, strict=True)
    ]
    line = drawing.curve("Chance of winning", 0, range(len(hover)), (round(one, 4) for one in review.win_chance))
    line |= {"mode": "lines", "fill": "tozeroy", "fillcolor": "rgba(56,114,173,0.14)"}
    marks = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [one.step for one in review.decisions],
        "y": [round(review.win_chance[one.step], 4) for one in review.decisions],
        "text": [str(rank) for rank in range(1, len(review.decisions) + 1)],
        "textfont": {"color": "white", "size": 12},
        "marker": {"color": drawing.COLOURS[1], "size": 20},
        "cliponaxis": False,
        "hoverinfo": "text",
        "hovertext": [f"{plain(one.where)}<br>{drawing.wrapped(one.summary)}" for one in review.decisions],
    }
    return drawing.chart(
        [line | {"hoverinfo": "text", "hovertext": hover}, marks],
        340,
        xaxis=drawing.axis("Decisions taken", showgrid=False),
        yaxis=drawing.rate_axis(f"Chance that {review.level} wins", range=[0, 1.02]),
    )
