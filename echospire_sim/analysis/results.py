"""`Results`: a sweep's folder, opened for analysis. The command line, the report and notebooks all read this."""

from functools import cached_property
from pathlib import Path

import polars as pl

from echospire_sim.analysis import encounters, outcomes, usage
from echospire_sim.analysis.comparison import DEFAULT_MARGIN, Comparison, compare_variants
from echospire_sim.analysis.dataset import Dataset
from echospire_sim.analysis.display.charts import Charts
from echospire_sim.analysis.display.sheets import Sheets
from echospire_sim.analysis.flags import flags
from echospire_sim.analysis.items import item_figures, tier_list
from echospire_sim.ruleset.errors import InputError
from echospire_sim.telemetry.manifest import BASE_VARIANT, read_manifest
from echospire_sim.telemetry.store import damaged_files


class Results(Dataset):
    """Every frame but `win_rates` and `mechanics` pools the pairs, and has rows for each setting apart."""

    def __repr__(self) -> str:
        manifest = self.manifest
        unfinished = "" if self.finished else f" of {manifest.planned_runs:,}, unfinished"
        return f"<Results {self.folder}: {manifest.runs:,} runs{unfinished}, {len(manifest.experiment.cells)} cells>"

    def _repr_html_(self) -> str:
        from echospire_sim.analysis.display.notebook import results_html

        return results_html(Sheets(self))

    @cached_property
    def charts(self) -> Charts:
        """The report's charts as Plotly figures, such as `results.charts.heat_map()`."""
        return Charts(Sheets(self))

    @property
    def runs(self) -> pl.LazyFrame:
        return self.table("runs")

    @property
    def combats(self) -> pl.LazyFrame:
        return self.table("combats")

    @property
    def offers(self) -> pl.LazyFrame:
        return self.table("offers")

    def sql(self, query: str) -> pl.DataFrame:
        """DuckDB's SQL over the tables `runs`, `combats`, `cards`, `offers` and, if it was written, `events`."""
        return self.database.sql(query)

    def win_rates(self) -> pl.DataFrame:
        """One row for each cell, with a 95% Wilson interval and its verdict against the target band."""
        return outcomes.win_rates(self)

    def overall(self) -> pl.DataFrame:
        """One row for each setting, with each pair counting equally. Over policies, this is the ladder."""
        return outcomes.overall(self)

    def swept(self) -> pl.DataFrame:
        """The overall win rate at each value of each path in the experiment's grid."""
        return outcomes.swept(self)

    def endings(self) -> pl.DataFrame:
        """How many runs ended in each way, by cause and by the nodes cleared."""
        return outcomes.endings(self)

    @cached_property
    def _items(self) -> pl.DataFrame:
        return item_figures(self)

    def cards(self) -> pl.DataFrame:
        """`effect` is the change in win rate from being offered a card. The two `win_rate_` columns are not causal."""
        return tier_list(self, self._items, "card")

    def relics(self) -> pl.DataFrame:
        """As `cards`, for the relics that drop."""
        return tier_list(self, self._items, "relic")

    def enemies(self) -> pl.DataFrame:
        """One row for each encounter and realm: the runs that it ends, and the HP and turns that it takes."""
        return encounters.enemies(self)

    def mechanics(self) -> pl.DataFrame:
        """One row for each cell: turns, and uses of mechanics and abilities, in an average fight."""
        return usage.mechanics(self)

    def economy(self) -> pl.DataFrame:
        """One row for each source and kind of item: how much is offered, taken and paid."""
        return usage.economy(self)

    def options(self) -> pl.DataFrame:
        """How often each option of an event and each service of a Sanctuary is taken."""
        return usage.options(self)

    def minigames(self) -> pl.DataFrame:
        return usage.minigames(self)

    def caps(self) -> pl.DataFrame:
        """The guards that were hit, by cause, with a run to replay."""
        return usage.caps(self)

    @cached_property
    def _flags(self) -> pl.DataFrame:
        return flags(self, self._items)

    def flags(self) -> pl.DataFrame:
        """The findings, largest first, each with its evidence, a run to replay and a change to try."""
        return self._flags

    def compare(self, variant: str, against: str = BASE_VARIANT, margin: float = DEFAULT_MARGIN) -> Comparison:
        """One of the experiment's variants against another, on their shared seeds."""
        return compare_variants(self, variant, against, margin)

    def write_report(self) -> Path:
        """Write `report.html` in the folder, and give its path."""
        from echospire_sim.analysis.report import write_report

        return write_report(self)


def open_results(folder: str | Path) -> Results:
    """Open a sweep's folder, after checking every file against the manifest."""
    path = Path(folder)
    manifest = read_manifest(path)
    repair = "Run the same sweep on this folder to play what is missing."
    if not manifest.shards:
        raise InputError(f"{path}: this sweep has finished no runs. {repair}")
    if damaged := [file for shard in manifest.shards for file in damaged_files(path, shard)]:
        raise InputError(*(f"{file}: is missing or damaged. {repair}" for file in damaged))
    return Results(path, manifest)
