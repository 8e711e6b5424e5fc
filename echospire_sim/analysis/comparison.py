"""Two variants or two policies of a sweep, compared on their shared seeds."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl

from echospire_sim.analysis.doubt.learning_noise import learning_margins
from echospire_sim.analysis.doubt.stopping import is_known, look_z, widened
from echospire_sim.analysis.edits.coverage import CheckedEdit, EditCoverage
from echospire_sim.analysis.edits.paired_runs import PairedRuns, union
from echospire_sim.analysis.outcomes import win_rates
from echospire_sim.analysis.statistics import FEWEST_EVENTS, Z, false_discovery_q, interval_p, paired_difference
from echospire_sim.analysis.stored_sweep import CELL_NAMES, StoredSweep
from echospire_sim.errors import InputError, quoted, unknown
from echospire_sim.files.locations import Location
from echospire_sim.telemetry.manifest import BASE_VARIANT, INDEX_BITS, training_of

DEFAULT_MARGIN = 0.01
_FALSE_DISCOVERIES = 0.05
_CELL = ["class", "faction", "policy", "difficulty", "quest", "spire_tier"]
_PAIR = ["seed", *_CELL, "before_run_id", "run_id", "before", "after"]


@dataclass(frozen=True)
class ComparisonFigures:
    # The change in win rate over all cells.
    difference: float
    # The low end of its 95% interval.
    low: float
    # The high end of that interval.
    high: float
    # `better`, `worse`, `equivalent`, `undecided`, or `untested` if no run met the edit.
    verdict: str
    # The size below which a difference counts as none.
    margin: float
    # How many seeds were played on both sides.
    pairs: int
    # The win rate without the change.
    before: float
    # The win rate with it.
    after: float
    # How many pairs of runs were won on one side and lost on the other.
    flipped: int
    # How many pairs of runs met any edit.
    met: int
    # How many pairs of runs differ in any result.
    differed: int
    # Each edit, and whether runs met it.
    edits: list[CheckedEdit]
    # The classes that a learned policy played with other weights on each side.
    retrained: list[str]
    # How many times more runs two sweeps on different seeds would need for an interval as narrow. None on few flips.
    saving: float | None
    # Where the runs are stored.
    folder: Location
    # False if the sweep has yet to play some of its runs.
    finished: bool
    # The same figures for each cell. Their verdicts allow for how many cells there are.
    cells: pl.DataFrame
    # The same figures for each class, with its factions together.
    classes: pl.DataFrame
    # The runs whose result changed, with the id of each side.
    flips: pl.DataFrame
    # The win rates of the cells that only one side has, which no figure here includes.
    unpaired: pl.DataFrame
    # The classes whose answer more runs could still change or sharpen.
    unsettled: list[str]
    # The `runs` and `seconds` that the learned players took to adapt, or None if they did not.
    adapted: dict[str, Any] | None
    # The same comparison on the day of the patch, if the players then adapted to it.
    unadapted: "ComparisonFigures | None" = None
    # If they were written: their `page`, each of the `changes`, and the `classes` at each level.
    patch_notes: dict[str, Any] | None = None


def check_margin(margin: float) -> None:
    if not 0 <= margin < 1:
        raise InputError(f"--margin: {quoted(margin)} is out of range. Write a fraction of the win rate, such as 0.01.")


def compare_variants(data: StoredSweep, after: str, before: str, margin: float) -> ComparisonFigures:
    check_margin(margin)
    variants = data.manifest.experiment.variants
    if missing := [name for name in (after, before) if name not in variants]:
        raise InputError(*(f"{data.folder}: {unknown('variant', name, variants)}" for name in missing))
    return _compared(data, _pairs(data, after, before, by_policy=False), after, before, margin)


def compare_policies(data: StoredSweep, after: str, before: str, margin: float) -> ComparisonFigures:
    """In a sweep with no variants."""
    return _compared(data, _pairs(data, after, before, by_policy=True), BASE_VARIANT, BASE_VARIANT, margin)


def _pairs(data: StoredSweep, after: str, before: str, by_policy: bool) -> pl.DataFrame:
    pairs = data.database.named("pairs_of_runs", before=before, after=after, by_policy=by_policy).rename(CELL_NAMES)
    if pairs.is_empty():
        raise InputError(f"{data.folder}: {before} and {after} have no finished run in common.")
    return pairs


def _compared(data: StoredSweep, pairs: pl.DataFrame, after: str, before: str, margin: float) -> ComparisonFigures:
    was, now = (data.manifest.experiment.variants[name] for name in (before, after))
    adapted = sorted({hero for other in now.trainings for hero in other if other[hero] != now.players[hero]})
    differing = {hero for hero in was.players.keys() & now.players.keys() if was.players[hero] != now.players[hero]}
    retrained, seen = sorted(differing - {*adapted}), PairedRuns(data, pairs)
    learned = data.manifest.learned_policies
    by_class = union(seen.labelled("class", hero) for hero in adapted)
    by_policy = union(seen.labelled("policy", policy) for policy in learned)
    coverage = EditCoverage(data, before, after, seen, by_class & by_policy)
    edits = coverage.edits()
    index = (pl.col("run_id") % (1 << INDEX_BITS)).cast(pl.Int64)
    has_adapted = pl.col("class").is_in(adapted) & pl.col("policy").is_in(learned)
    training = pl.when(has_adapted).then(training_of(index, 1 + len(now.trainings)))
    pairs = pairs.select(
        *_PAIR, was=_won("before"), now=_won("after"), met=seen.as_column(coverage.runs), training=training
    )
    # Weights that a pack brings are met by every run that they play.
    is_untested = pl.col("met") == 0 if edits else pl.lit(False)
    experiment = data.manifest.experiment
    judged = partial(_judged, margin=margin, last_look=experiment.runs if experiment.stops_early else None)
    cells, classes = (
        allowing_for_luck(judged(pairs, keys, is_untested & ~pl.col("class").is_in(retrained)).sort(keys))
        for keys in (_CELL, [name for name in _CELL if name != "faction"])
    )
    overall = judged(pairs.with_columns(everything=0), ["everything"], is_untested & (not retrained))
    whole: dict[str, Any] = overall.drop("everything", "z").row(0, named=True)
    in_doubt = ~is_known(pl.col("low"), pl.col("high"), margin)
    adds_doubt = overall.select(in_doubt).item() & (pl.col("flipped") > 0)
    unsettled = {*classes.filter(in_doubt | adds_doubt)["class"]}
    unsettled |= {*pairs.filter(seen.as_column(coverage.may_yet_meet()) == 1)["class"]}
    flips = pairs.filter(pl.col("was") != pl.col("now")).select(_PAIR).sort("run_id")
    played = win_rates(data).filter(pl.col("variant").is_in([before, after]))
    return ComparisonFigures(
        **whole,
        margin=margin,
        differed=seen.differed.bit_count(),
        edits=edits,
        retrained=retrained,
        saving=_saving(cells, whole, overall["z"].item()),
        folder=data.folder,
        finished=data.finished,
        cells=cells.drop("z"),
        classes=classes.drop("z"),
        unsettled=sorted(unsettled),
        flips=flips,
        unpaired=played.filter(pl.col("variant").n_unique().over(_CELL) < len({before, after})),
        adapted=data.adapted,
    )


def allowing_for_luck(rows: pl.DataFrame) -> pl.DataFrame:
    """One interval in twenty misses zero by luck. So among many rows, only a discovery is `better` or `worse`."""
    verdict = pl.col("verdict")
    q = false_discovery_q(interval_p("difference")).over(verdict == "untested")
    may_be_luck = verdict.is_in(["better", "worse"]) & (q > _FALSE_DISCOVERIES)
    return rows.with_columns(verdict=pl.when(may_be_luck).then(pl.lit("undecided")).otherwise(verdict))


def _won(side: str) -> pl.Expr:
    return (pl.col(side) == "win").cast(pl.Int64)


def _saving(cells: pl.DataFrame, whole: dict[str, Any], z: float) -> float | None:
    if whole["flipped"] < FEWEST_EVENTS:
        return None
    spread = sum(pl.col(arm) * (1 - pl.col(arm)) for arm in ("before", "after"))
    apart: float = cells.select((spread / pl.col("pairs")).sum()).item() / cells.height**2
    return apart / float((whole["high"] - whole["low"]) / (2 * z)) ** 2 or None


def _judged(
    pairs: pl.DataFrame, keys: list[str], is_untested: pl.Expr, margin: float, last_look: int | None
) -> pl.DataFrame:
    """Cells that share seeds are correlated, so runs are first summed by seed. `z` is in standard errors."""
    d, n = pl.col("now") - pl.col("was"), pl.col("n")
    # Under a precision, cells have unequal runs. Each counts equally, as it does in the overall win rate.
    sized = pairs.with_columns(size=pl.len().over(_CELL), cells=pl.struct(_CELL).n_unique().over(keys))
    weight = pl.len().over(keys) / (pl.col("size") * pl.col("cells"))
    weighted = sized.with_columns(pl.col("was", "now") * weight, n=weight, flipped=d.abs(), pairs=pl.lit(1, pl.Int64))
    counts = pl.col("was", "now", "n", "flipped", "pairs", "met").sum()
    weighted = weighted.sort("run_id")
    seeds = weighted.group_by(*keys, "seed", maintain_order=True).agg(counts)
    sums = seeds.group_by(keys).agg(counts, dd=(d * d).sum(), dn=(d * n).sum(), nn=(n * n).sum())
    difference, low, high = paired_difference(d, n, pl.col("dd"), pl.col("dn"), pl.col("nn"))
    # As columns, so that each is worked out once.
    sums = sums.with_columns(difference=difference, low=low, high=high, z=Z)
    low, high = pl.col("low"), pl.col("high")
    if pairs["training"].count():
        sums = sums.join(learning_margins(weighted.with_columns(d=d), keys), on=keys, how="left")
        middle, half = (low + high) / 2, (((high - low) / 2) ** 2 + pl.col("learning").fill_null(0) ** 2).sqrt()
        sums = sums.with_columns(low=(middle - half).clip(-1, 1), high=(middle + half).clip(-1, 1))
    if last_look:
        is_last = pl.col("size") == last_look
        sums = sums.join(sized.group_by(keys).agg(pl.col("size").min()), on=keys)
        wide_low, wide_high = widened(low, high, is_last)
        sums = sums.with_columns(low=wide_low, high=wide_high, z=look_z(is_last))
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
        z="z",
    )
