"""`Results`: a sweep's folder, opened for analysis. The command line, the report and notebooks all read this."""

import logging
from collections.abc import Callable
from functools import cached_property, wraps

import polars as pl

from echospire_sim.analysis import encounters, outcomes, usage
from echospire_sim.analysis.comparison import DEFAULT_MARGIN, Comparison, compare_variants
from echospire_sim.analysis.dataset import REPAIR, Dataset
from echospire_sim.analysis.flags import flags
from echospire_sim.analysis.items import item_figures, tier_list
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location, location
from echospire_sim.report.charts import Charts
from echospire_sim.report.sheets import Sheets
from echospire_sim.telemetry.manifest import BASE_VARIANT, read_manifest


def _marked(figures: Callable[["Results"], pl.DataFrame]) -> Callable[["Results"], pl.DataFrame]:
    """A frame travels without its `Results`, so each row of an unfinished sweep says that it is."""

    @wraps(figures)
    def marked(results: "Results") -> pl.DataFrame:
        return figures(results) if results.finished else figures(results).with_columns(unfinished=True)

    return marked


class Results(Dataset):
    """Every frame but `win_rates` and `mechanics` pools the pairs, and has rows for each setting apart."""

    def __repr__(self) -> str:
        manifest = self.manifest
        unfinished = "" if self.finished else f" of {manifest.planned_runs:,}, unfinished"
        return f"<Results {self.folder}: {manifest.runs:,} runs{unfinished}, {len(manifest.experiment.cells)} cells>"

    def _repr_html_(self) -> str:
        from echospire_sim.report.notebook import results_html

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

    @_marked
    def win_rates(self) -> pl.DataFrame:
        """One row for each cell, with a 95% Wilson interval and its verdict against the target band."""
        return outcomes.win_rates(self)

    @_marked
    def overall(self) -> pl.DataFrame:
        """One row for each setting, with each pair counting equally. Over policies, this is the ladder."""
        return outcomes.overall(self)

    @_marked
    def swept(self) -> pl.DataFrame:
        """The overall win rate at each value of each path in the experiment's grid."""
        return outcomes.swept(self)

    @_marked
    def endings(self) -> pl.DataFrame:
        """How many runs ended in each way, by cause and by the nodes cleared."""
        return outcomes.endings(self)

    @cached_property
    def _items(self) -> pl.DataFrame:
        return item_figures(self)

    @_marked
    def cards(self) -> pl.DataFrame:
        """`effect` is the change in win rate from being offered a card. The two `win_rate_` columns are not causal."""
        return tier_list(self, self._items, "card")

    @_marked
    def relics(self) -> pl.DataFrame:
        """As `cards`, for the relics that drop."""
        return tier_list(self, self._items, "relic")

    @_marked
    def enemies(self) -> pl.DataFrame:
        """One row for each encounter and realm: the runs that it ends, and the HP and turns that it takes."""
        return encounters.enemies(self)

    @_marked
    def mechanics(self) -> pl.DataFrame:
        """One row for each cell: turns, and uses of mechanics and abilities, in an average fight."""
        return usage.mechanics(self)

    @_marked
    def economy(self) -> pl.DataFrame:
        """One row for each source and kind of item: how much is offered, taken and paid."""
        return usage.economy(self)

    @_marked
    def options(self) -> pl.DataFrame:
        """How often each option of an event and each service of a Sanctuary is taken."""
        return usage.options(self)

    @_marked
    def minigames(self) -> pl.DataFrame:
        """How often the policy wins each mini-game."""
        return usage.minigames(self)

    @_marked
    def caps(self) -> pl.DataFrame:
        """The guards that were hit, by cause, with a run to replay."""
        return usage.caps(self)

    @cached_property
    def _flags(self) -> pl.DataFrame:
        return flags(self, self._items)

    @_marked
    def flags(self) -> pl.DataFrame:
        """The findings, largest first, each with its evidence, a run to replay and a change to try."""
        return self._flags

    def compare(self, variant: str, against: str = BASE_VARIANT, margin: float = DEFAULT_MARGIN) -> Comparison:
        """One of the experiment's variants against another, on their shared seeds."""
        return compare_variants(self, variant, against, margin)

    def write_report(self) -> Location:
        """Write `report.html` in the folder, and give its path."""
        from echospire_sim.report.html import Report

        return Report(self).write()


def open_results(folder: str | Location) -> Results:
    """Open a sweep's folder, a path or an `s3://` URL, after checking every file against the manifest."""
    place = location(folder)
    results = Results(place, read_manifest(place))
    if not results.manifest.shards:
        raise InputError(f"{place}: this sweep has finished no runs. {REPAIR}")
    results.check_contents()
    results.check(*results.manifest.experiment.tables)
    if not results.finished:
        logging.getLogger("echospire").warning("%s: %s %s", place, results.shortfall, REPAIR)
    return results
