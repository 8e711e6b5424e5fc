"""Two variants of a sweep, compared on their shared seeds."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from echospire_sim.analysis.dataset import CELL_NAMES, Dataset
from echospire_sim.analysis.display.wording import change
from echospire_sim.analysis.statistics import Z, paired_difference
from echospire_sim.ruleset.errors import InputError, quoted, unknown
from echospire_sim.ruleset.locations import Location

DEFAULT_MARGIN = 0.01
_CELL = ["class", "faction", "policy", "difficulty", "quest", "spire_tier"]


@dataclass(frozen=True)
class Comparison:
    """`difference` is the change in win rate over all cells, and `low` and `high` are its 95% interval."""

    difference: float
    low: float
    high: float
    verdict: str
    margin: float
    pairs: int
    before: float
    after: float
    flipped: int
    # How many times more runs two sweeps on different seeds would need for an interval as narrow.
    saving: float | None
    folder: Location
    # False if the sweep has yet to play some of its runs.
    finished: bool
    cells: pl.DataFrame
    # The runs whose result changed, with the id of each side.
    flips: pl.DataFrame

    def __repr__(self) -> str:
        return (
            f"{self.verdict}: {change(self.difference, self.low, self.high, digits=2)}, "
            f"from {self.before:.1%} to {self.after:.1%}. {self.flipped:,} of {self.pairs:,} runs flipped."
            f"{'' if self.finished else ' The sweep is unfinished.'}"
        )

    def _repr_html_(self) -> str:
        from echospire_sim.analysis.display.notebook import comparison_html

        return comparison_html(self)


def check_margin(margin: float) -> None:
    if not 0 <= margin < 1:
        raise InputError(f"--margin: {quoted(margin)} is out of range. Write a fraction of the win rate, such as 0.01.")


def compare_variants(data: Dataset, after: str, before: str, margin: float) -> Comparison:
    check_margin(margin)
    variants = data.manifest.experiment.variants
    if strangers := [name for name in (after, before) if name not in variants]:
        raise InputError(*(f"{data.folder}: {unknown('variant', name, variants)}" for name in strangers))
    pairs = data.database.named("pairs_of_runs", before=before, after=after).rename(CELL_NAMES)
    if pairs.is_empty():
        raise InputError(f"{data.folder}: {before} and {after} have no finished run in common.")
    pairs = pairs.with_columns(
        was=(pl.col("before") == "win").cast(pl.Int64), now=(pl.col("after") == "win").cast(pl.Int64)
    )
    cells = _judged(pairs, _CELL, margin).sort(_CELL)
    whole: dict[str, Any] = (
        _judged(pairs.with_columns(everything=0), ["everything"], margin).drop("everything").row(0, named=True)
    )
    spread = sum(pl.col(arm) * (1 - pl.col(arm)) for arm in ("before", "after"))
    apart = cells.select((spread / pl.col("pairs")).sum()).item() / cells.height**2
    saving = apart / ((whole["high"] - whole["low"]) / (2 * Z)) ** 2
    flips = pairs.filter(pl.col("was") != pl.col("now")).drop("was", "now").sort("run_id")
    return Comparison(
        **whole,
        margin=margin,
        saving=saving or None,
        folder=data.folder,
        finished=data.finished,
        cells=cells,
        flips=flips,
    )


def _judged(pairs: pl.DataFrame, keys: list[str], margin: float) -> pl.DataFrame:
    """Cells that share seeds are correlated, so runs are first summed by seed."""
    d, n = pl.col("now") - pl.col("was"), pl.col("n")
    # Under a precision, cells have unequal runs. Each counts equally, as it does in the overall win rate.
    sized = pairs.with_columns(size=pl.len().over(_CELL), cells=pl.struct(_CELL).n_unique().over(keys))
    weight = pl.len().over(keys) / (pl.col("size") * pl.col("cells"))
    weighted = sized.with_columns(pl.col("was", "now") * weight, n=weight, flipped=d.abs(), pairs=pl.lit(1, pl.Int64))
    counts = pl.col("was", "now", "n", "flipped", "pairs").sum()
    seeds = weighted.sort("run_id").group_by(*keys, "seed", maintain_order=True).agg(counts)
    sums = seeds.group_by(keys).agg(counts, dd=(d * d).sum(), dn=(d * n).sum(), nn=(n * n).sum())
    difference, low, high = paired_difference(d, n, pl.col("dd"), pl.col("dn"), pl.col("nn"))
    verdict = (
        pl.when((low >= -margin) & (high <= margin)).then(pl.lit("equivalent"))
        .when(low > 0).then(pl.lit("better"))
        .when(high < 0).then(pl.lit("worse"))
        .otherwise(pl.lit("undecided"))
    )  # fmt: skip
    return sums.select(
        *keys,
        pairs="pairs",
        before=pl.col("was") / n,
        after=pl.col("now") / n,
        difference=difference,
        low=low,
        high=high,
        flipped="flipped",
        verdict=verdict,
    )
