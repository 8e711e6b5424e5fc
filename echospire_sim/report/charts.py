"""`results.charts`: the report's charts as Plotly figures."""

from typing import TYPE_CHECKING

from echospire_sim.errors import InputError, checked_count, unknown
from echospire_sim.report import drawing, run_charts, win_charts
from echospire_sim.report.drawing import Chart
from echospire_sim.report.run_charts import MOST_LINES
from echospire_sim.report.sheets import Setting, Sheets

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_TITLE_HEIGHT = 44
_MOST_ASKED = 10_000


class Charts:
    """Each chart shows one setting, which its title names.

    Choose it with `policy`, `difficulty`, `quest`, `variant` and `spire_tier`. The default is the one that the
    report opens on.
    """

    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets

    def __repr__(self) -> str:
        return f"<Charts: {', '.join(name for name in vars(Charts) if not name.startswith('_'))}>"

    def heat_map(self, **setting: str | int) -> "Figure":
        """Each class and faction's win rate, with its interval and verdict."""
        chosen = self._sheets.choose(setting)
        return self._figure(win_charts.heat_map(self._sheets, chosen), "Win rates", chosen)

    def swept(self, path: str | None = None, **setting: str | int) -> "Figure":
        """The win rate along one path of the experiment's grid: by default, the first."""
        paths, chosen = self._sheets.swept_paths, self._sheets.choose(setting)
        if not paths:
            raise InputError(f"{self._sheets.results.folder}: sweeps no number. Give its experiment a 'grid'.")
        if path is not None and path not in paths:
            raise InputError(f"{self._sheets.results.folder}: {unknown('swept path', path, paths)}")
        return self._figure(win_charts.swept(self._sheets, chosen, path or paths[0]), "Win rate", chosen, "variant")

    def variants(self, **setting: str | int) -> "Figure":
        """Each variant's overall win rate."""
        chosen = self._sheets.choose(setting)
        return self._figure(win_charts.variants(self._sheets, chosen), "Variants", chosen, "variant")

    def ladder(self, **setting: str | int) -> "Figure":
        """Each policy's overall win rate, strongest first."""
        chosen = self._sheets.choose(setting)
        return self._figure(win_charts.ladder(self._sheets, chosen), "Policy ladder", chosen, "policy")

    def endings(self, **setting: str | int) -> "Figure":
        """The runs that were not won, by the nodes that they cleared."""
        chosen = self._sheets.choose(setting)
        return self._figure(run_charts.endings(self._sheets, chosen), "Where runs end", chosen)

    def cards(self, most: int = MOST_LINES, **setting: str | int) -> "Figure":
        """The causal effects of the strongest and the weakest cards, `most` in all."""
        chosen, most = self._sheets.choose(setting), checked_count(most, "most", _MOST_ASKED)
        return self._figure(run_charts.items(self._sheets, chosen, "cards", most), "Cards", chosen)

    def relics(self, most: int = MOST_LINES, **setting: str | int) -> "Figure":
        """As `cards`, for relics."""
        chosen, most = self._sheets.choose(setting), checked_count(most, "most", _MOST_ASKED)
        return self._figure(run_charts.items(self._sheets, chosen, "relics", most), "Relics", chosen)

    def enemies(self, most: int = MOST_LINES, **setting: str | int) -> "Figure":
        """The most lethal encounters, beside their peers."""
        chosen, most = self._sheets.choose(setting), checked_count(most, "most", _MOST_ASKED)
        return self._figure(run_charts.enemies(self._sheets, chosen, most), "Lethality", chosen)

    def minigames(self, **setting: str | int) -> "Figure":
        """How often each mini-game is won."""
        chosen = self._sheets.choose(setting)
        return self._figure(run_charts.minigames(self._sheets, chosen), "Mini-games", chosen)

    def _figure(self, chart: Chart, what: str, setting: Setting, across: str | None = None) -> "Figure":
        """Out of the report, a chart must say for itself what it shows."""
        from plotly.graph_objects import Figure

        unfinished = "" if self._sheets.results.finished else " (unfinished sweep)"
        text = drawing.plain(f"{what}: {self._sheets.title(setting, across)}{unfinished}")
        layout = chart["layout"]
        layout["title"] = {"text": text, "x": 0.01, "y": 1, "yanchor": "top", "pad": {"t": 14}, "font": {"size": 15}}
        layout["height"] += _TITLE_HEIGHT
        layout["margin"]["t"] += _TITLE_HEIGHT
        return Figure(chart["data"], layout | {"template": "none"})
