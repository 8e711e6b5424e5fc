"""`Results` and `Comparison`: the figures as users are given them, with their charts, report and summaries."""

import logging
from dataclasses import asdict
from functools import cached_property

import polars as pl

from echospire_sim.analysis.comparison import DEFAULT_MARGIN, ComparisonFigures, compare_variants
from echospire_sim.analysis.figures import SweepFigures
from echospire_sim.analysis.stored_sweep import REPAIR
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location, location
from echospire_sim.formatting import change, edit_notes, first_day, listed, percent, runs_met
from echospire_sim.report.charts import Charts
from echospire_sim.report.data import ReportData
from echospire_sim.telemetry.manifest import BASE_VARIANT, read_manifest


class Comparison(ComparisonFigures):
    """What a change did to the win rate. Rates are fractions, so 0.01 is one point."""

    def __repr__(self) -> str:
        return "\n".join(filter(None, [f"{self.verdict}: {self.summary()}", self.first_day(), *self.notes()]))

    def first_day(self) -> str:
        """A sentence on the change for players who have not adapted to it. It is empty if none had to."""
        return first_day(vars(self.unadapted)) if self.unadapted else ""

    def summary(self, digits: int = 2) -> str:
        """The result in words. An untested edit gets no figure, since one of zero would read as a result."""
        met, unfinished = runs_met(vars(self)), "" if self.finished else " The sweep is unfinished."
        if self.verdict == "untested":
            return met + unfinished
        return (
            f"{change(self.difference, self.low, self.high, digits=digits)}, "
            f"from {percent(self.before)} to {percent(self.after)}. "
            f"{self.flipped:,} of {self.pairs:,} runs flipped. {met}{unfinished}"
        )

    def notes(self) -> list[str]:
        """Sentences on what the verdict does not cover."""
        pairs = self.unpaired.select(pl.format("{} with {} on {}", "class", "faction", "quest")).to_series().unique()
        left_out = f"That leaves out what only one side can play: {listed(sorted(pairs))}."
        weights = f"The sides have different weights for {listed(self.retrained)}, and the figures include that."
        return [
            *edit_notes([*map(asdict, self.edits)]),
            *[left_out] * bool(len(pairs)),
            *[weights] * bool(self.retrained),
        ]

    def _repr_html_(self) -> str:
        from echospire_sim.report.notebook import comparison_html

        return comparison_html(self)


class Results(SweepFigures):
    """The stored runs of a sweep, with their figures as Polars frames.

    A *setting* is a policy, a difficulty, a quest, a variant and a tier. Every frame has rows for each setting apart,
    and all but `win_rates` and `mechanics` pool the pairs of class and faction.
    """

    def __repr__(self) -> str:
        manifest = self.manifest
        unfinished = "" if self.finished else f" of {manifest.planned_runs:,}, unfinished"
        return f"<Results {self.folder}: {manifest.runs:,} runs{unfinished}, {len(manifest.experiment.cells)} cells>"

    def _repr_html_(self) -> str:
        from echospire_sim.report.notebook import results_html

        return results_html(ReportData(self))

    @cached_property
    def charts(self) -> Charts:
        """The report's charts as Plotly figures, such as `results.charts.heat_map()`."""
        return Charts(ReportData(self))

    @property
    def runs(self) -> pl.LazyFrame:
        """The table with a row for each run."""
        return self.table("runs")

    @property
    def combats(self) -> pl.LazyFrame:
        """The table with a row for each fight."""
        return self.table("combats")

    @property
    def offers(self) -> pl.LazyFrame:
        """The table with a row for each option that was offered."""
        return self.table("offers")

    def sql(self, query: str) -> pl.DataFrame:
        """Run DuckDB's SQL over the tables `runs`, `combats`, `cards`, `offers` and, if it was stored, `events`."""
        return self.database.sql(query)

    def compare(self, variant: str, against: str = BASE_VARIANT, margin: float = DEFAULT_MARGIN) -> Comparison:
        """Compare one of the experiment's variants with another, on their shared seeds."""
        return Comparison(**vars(compare_variants(self, variant, against, margin)))

    def write_report(self) -> Location:
        """Write `report.html` in the folder, and give its path."""
        from echospire_sim.report.html import Report

        return Report(self).write()


def open_results(folder: str | Location) -> Results:
    """Open a stored sweep, after checking that each of its files is whole. Returns `Results`.

    - `folder`: a results folder, or its `s3://` URL.
    """
    place = location(folder)
    results = Results(place, read_manifest(place))
    if not results.manifest.shards:
        raise InputError(f"{place}: this sweep has finished no runs. {REPAIR}")
    results.check_contents()
    results.check(*results.manifest.experiment.tables)
    if not results.finished:
        logging.getLogger("echospire").warning("%s: %s %s", place, results.shortfall, REPAIR)
    return results
