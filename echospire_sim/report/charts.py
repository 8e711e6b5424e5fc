"""`results.charts`: the report's charts as Plotly figures."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from echospire_sim.errors import InputError, checked_count, unknown
from echospire_sim.formatting import Row
from echospire_sim.report import drawing, run_charts, win_charts
from echospire_sim.report.data import ReportData
from echospire_sim.report.drawing import Chart
from echospire_sim.report.run_charts import MOST_LINES

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_TITLE_HEIGHT = 44
_checked = partial(checked_count, place="most", most=10_000)


class Charts:
    """Each chart shows one setting, which its title names.

    Choose it with `policy`, `difficulty`, `quest`, `variant` and `spire_tier`. The default is the one that the
    report opens on.
    """

    def __init__(self, data: ReportData) -> None:
        self._data = data

    def __repr__(self) -> str:
        return f"<Charts: {', '.join(name for name in vars(Charts) if not name.startswith('_'))}>"

    def heat_map(self, **setting: str | int) -> "Figure":
        """Each class and faction's win rate, with its interval and verdict."""
        return self._figure(win_charts.heat_map, "Win rates", setting)

    def swept(self, path: str | None = None, **setting: str | int) -> "Figure":
        """The win rate along one path of the experiment's grid: by default, the first."""
        paths, folder = self._data.swept_paths, self._data.results.folder
        if not paths:
            raise InputError(f"{folder}: sweeps no number. Give its experiment a 'grid'.")
        if path is not None and path not in paths:
            raise InputError(f"{folder}: {unknown('swept path', path, paths)}")
        return self._figure(partial(win_charts.swept, path=path or paths[0]), "Win rate", setting, "variant")

    def variants(self, **setting: str | int) -> "Figure":
        """Each variant's overall win rate."""
        return self._figure(win_charts.variants, "Variants", setting, "variant")

    def ladder(self, **setting: str | int) -> "Figure":
        """Each policy's overall win rate, strongest first."""
        return self._figure(win_charts.ladder, "Policy ladder", setting, "policy")

    def endings(self, **setting: str | int) -> "Figure":
        """The runs that were not won, by the nodes that they cleared."""
        return self._figure(run_charts.endings, "Where runs end", setting)

    def cards(self, most: int = MOST_LINES, **setting: str | int) -> "Figure":
        """The causal effects of the strongest and the weakest cards, `most` in all."""
        return self._figure(partial(run_charts.items, kind="cards", most=_checked(most)), "Cards", setting)

    def relics(self, most: int = MOST_LINES, **setting: str | int) -> "Figure":
        """As `cards`, for relics."""
        return self._figure(partial(run_charts.items, kind="relics", most=_checked(most)), "Relics", setting)

    def enemies(self, most: int = MOST_LINES, **setting: str | int) -> "Figure":
        """The most lethal encounters, beside their peers."""
        return self._figure(partial(run_charts.enemies, most=_checked(most)), "Lethality", setting)

    def minigames(self, **setting: str | int) -> "Figure":
        """How often each mini-game is won."""
        return self._figure(run_charts.minigames, "Mini-games", setting)

    def _figure(self, draw: Callable[..., Chart], what: str, wanted: Row, across: str | None = None) -> "Figure":
        """Out of the report, a chart must say for itself what it shows."""
        from plotly.graph_objects import Figure

        setting = self._data.choose(wanted)
        chart = draw(self._data, setting)
        unfinished = "" if self._data.results.finished else " (unfinished sweep)"
        text = drawing.plain(f"{what}: {self._data.title(setting, across)}{unfinished}")
        layout = chart["layout"]
        layout["title"] = {"text": text, "x": 0.01, "y": 1, "yanchor": "top", "pad": {"t": 14}, "font": {"size": 15}}
        layout["height"] += _TITLE_HEIGHT
        layout["margin"]["t"] += _TITLE_HEIGHT
        return Figure(chart["data"], layout | {"template": "none"})
