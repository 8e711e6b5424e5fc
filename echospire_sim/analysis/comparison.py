"""Two variants of a sweep, compared on their shared seeds."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from echospire_sim.analysis.edits.coverage import CheckedEdit, EditCoverage
from echospire_sim.analysis.edits.paired_runs import PairedRuns
from echospire_sim.analysis.outcomes import win_rates
from echospire_sim.analysis.statistics import FEWEST_EVENTS, Z, paired_difference
from echospire_sim.analysis.stored_sweep import CELL_NAMES, StoredSweep
from echospire_sim.errors import InputError, quoted, unknown
from echospire_sim.files.locations import Location

DEFAULT_MARGIN = 0.01
_CELL = ["class", "faction", "policy", "difficulty", "quest", "spire_tier"]
_PAIR = ["seed", *_CELL, "before_run_id", "run_id", "before", "after"]


@dataclass(frozen=True)
class ComparisonFigures:
    difference: float
    low: float
    high: float
    verdict: str
    margin: float
    pairs: int
    before: float
    after: float
    flipped: int
    # The pairs of runs that met any edit, and those whose two runs differ in any result.
    met: int
    differed: int
    edits: list[CheckedEdit]
    # The classes that a learned policy played with other weights on each side.
    retrained: list[str]
    # How many times more runs two sweeps on different seeds would need for an interval as narrow. None on few flips.
    saving: float | None
    folder: Location
    # False if the sweep has yet to play some of its runs.
    finished: bool
    cells: pl.DataFrame
    # The runs whose result changed, with the id of each side.
    flips: pl.DataFrame
    # The win rates of the cells that only one side has, which no figure here includes.
    unpaired: pl.DataFrame


def check_margin(margin: float) -> None:
    if not 0 <= margin < 1:
        raise InputError(f"--margin: {quoted(margin)} is out of range. Write a fraction of the win rate, such as 0.01.")


def compare_variants(data: StoredSweep, after: str, before: str, margin: float) -> ComparisonFigures:
    check_margin(margin)
    variants = data.manifest.experiment.variants
    if missing := [name for name in (after, before) if name not in variants]:
        raise InputError(*(f"{data.folder}: {unknown('variant', name, variants)}" for name in missing))
    pairs = data.database.named("pairs_of_runs", before=before, after=after).rename(CELL_NAMES)
    if pairs.is_empty():
        raise InputError(f"{data.folder}: {before} and {after} have no finished run in common.")
    seen = PairedRuns(data, pairs)
    coverage = EditCoverage(data, before, after, seen)
    edits = coverage.edits()
    pairs = pairs.select(*_PAIR, was=_won("before"), now=_won("after"), met=seen.as_column(coverage.runs))
    was, now = variants[before].players, variants[after].players
    retrained = sorted(hero for hero in was.keys() & now.keys() if was[hero] != now[hero])
    # Other weights are met by every run that they play.
    is_untested = pl.col("met") == 0 if edits else pl.lit(False)
    cells = _judged(pairs, _CELL, margin, is_untested & ~pl.col("class").is_in(retrained)).sort(_CELL)
    overall = _judged(pairs.with_columns(everything=0), ["everything"], margin, is_untested & (not retrained))
    whole: dict[str, Any] = overall.drop("everything").row(0, named=True)
    flips = pairs.filter(pl.col("was") != pl.col("now")).select(_PAIR).sort("run_id")
    played = win_rates(data).filter(pl.col("variant").is_in([before, after]))
    return ComparisonFigures(
        **whole,
        margin=margin,
        differed=seen.differed.bit_count(),
        edits=edits,
        retrained=retrained,
        saving=_saving(cells, whole),
        folder=data.folder,
        finished=data.finished,
        cells=cells,
        flips=flips,
        unpaired=played.filter(pl.col("variant").n_unique().over(_CELL) < len({before, after})),
    )


def _won(side: str) -> pl.Expr:
    return (pl.col(side) == "win").cast(pl.Int64)


def _saving(cells: pl.DataFrame, whole: dict[str, Any]) -> float | None:
    if whole["flipped"] < FEWEST_EVENTS:
        return None
    spread = sum(pl.col(arm) * (1 - pl.col(arm)) for arm in ("before", "after"))
    apart: float = cells.select((spread / pl.col("pairs")).sum()).item() / cells.height**2
    return apart / float((whole["high"] - whole["low"]) / (2 * Z)) ** 2 or None


def _judged(pairs: pl.DataFrame, keys: list[str], margin: float, is_untested: pl.Expr) -> pl.DataFrame:
    """Cells that share seeds are correlated, so runs are first summed by seed."""
    d, n = pl.col("now") - pl.col("was"), pl.col("n")
    # Under a precision, cells have unequal runs. Each counts equally, as it does in the overall win rate.
    sized = pairs.with_columns(size=pl.len().over(_CELL), cells=pl.struct(_CELL).n_unique().over(keys))
    weight = pl.len().over(keys) / (pl.col("size") * pl.col("cells"))
    weighted = sized.with_columns(pl.col("was", "now") * weight, n=weight, flipped=d.abs(), pairs=pl.lit(1, pl.Int64))
    counts = pl.col("was", "now", "n", "flipped", "pairs", "met").sum()
    seeds = weighted.sort("run_id").group_by(*keys, "seed", maintain_order=True).agg(counts)
    sums = seeds.group_by(keys).agg(counts, dd=(d * d).sum(), dn=(d * n).sum(), nn=(n * n).sum())
    difference, low, high = paired_difference(d, n, pl.col("dd"), pl.col("dn"), pl.col("nn"))
    # As columns, so that each is worked out once.
    sums = sums.with_columns(difference=difference, low=low, high=high)
    low, high = pl.col("low"), pl.col("high")
    verdict = (
        pl.when(is_untested).then(pl.lit("untested"))
        .when((low >= -margin) & (high <= margin)).then(pl.lit("equivalent"))
        .when(low > 0).then(pl.lit("better"))
        .when(high < 0).then(pl.lit("worse"))
        .otherwise(pl.lit("undecided"))
    )  # fmt: skip
    return sums.select(
        *keys,
        pairs="pairs",
        before=pl.col("was") / n,
        after=pl.col("now") / n,
        difference="difference",
        low=low,
        high=high,
        flipped="flipped",
        met="met",
        verdict=verdict,
    )
