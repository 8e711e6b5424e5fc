"""Intervals and verdicts, most of them as Polars expressions."""

import math
from statistics import NormalDist

import numpy as np
import polars as pl

from echospire_sim.telemetry.wins import Wins as Wins

Z = NormalDist().inv_cdf(0.975)
# A ratio of counts is quoted only if it rests on this many events on each side.
FEWEST_EVENTS = 10
# A rate that is shown with no interval needs this many trials.
FEWEST_TRIALS = 20
# Its two ends, which may differ from row to row.
Band = tuple[float, float] | tuple[pl.Expr, pl.Expr]


def wilson(successes: pl.Expr, trials: pl.Expr, z: pl.Expr | float = Z) -> tuple[pl.Expr, pl.Expr]:
    """The ends of the Wilson interval, by default the 95% one. With no trials it is all of 0 to 1."""
    successes, trials = successes.cast(pl.Float64), trials.cast(pl.Float64)
    centre = (successes + z**2 / 2) / (trials + z**2)
    spread = z * (successes * (trials - successes) / trials.clip(1) + z**2 / 4).sqrt() / (trials + z**2)
    # Exact at the ends, where rounding would leave 1e-17.
    low = pl.when(successes == 0).then(0.0).otherwise(centre - spread)
    return low, pl.when(successes == trials).then(1.0).otherwise(centre + spread)


def log_odds(rate: pl.Expr) -> pl.Expr:
    return (rate / (1 - rate)).log()


def verdict(low: pl.Expr, high: pl.Expr, band: Band) -> pl.Expr:
    """`inside` and `outside` need the whole interval on that side of the band."""
    inside = (low >= band[0]) & (high <= band[1])
    outside = (high < band[0]) | (low > band[1])
    return pl.when(inside).then(pl.lit("inside")).when(outside).then(pl.lit("outside")).otherwise(pl.lit("undecided"))


def trials_to_decide(rate: pl.Expr, band: Band) -> pl.Expr:
    """How many trials at this rate would put the Wilson interval clear of both edges. Null on an edge."""
    needed = pl.max_horizontal(Z**2 * edge * (1 - edge) / (rate - edge) ** 2 for edge in band)
    return needed.ceil().cast(pl.Int64, strict=False)


def paired_difference(
    total: pl.Expr, pairs: pl.Expr, squares: pl.Expr, products: pl.Expr, sizes_squared: pl.Expr
) -> tuple[pl.Expr, pl.Expr, pl.Expr]:
    """The mean of paired differences of -1, 0 or 1, and its 95% interval, with pairs clustered by seed.

    The sums are over seeds: of each one's total difference d and number of pairs n, then of d*d, d*n and n*n.
    Two imagined flips, one each way, keep the interval honest when there are few (Bonett and Price, 2012).
    """
    # A seed that holds several pairs may flip them all at once, so each imagined flip is of a whole seed.
    cluster = (sizes_squared / pairs).fill_nan(1)
    mean = total / (pairs + 2 * cluster)
    imagined = 2 * cluster**2 * (1 + mean**2)
    spread = (squares - 2 * mean * products + mean**2 * sizes_squared + imagined).sqrt() / (pairs + 2 * cluster)
    return (total / pairs).fill_nan(None), (mean - Z * spread).clip(-1, 1), (mean + Z * spread).clip(-1, 1)


def paired_wins(wins: Wins, others: Wins) -> tuple[float, float, float]:
    """`paired_difference`, for runs that each have a seed of their own."""
    total, flips = int(wins.sum()) - int(others.sum()), int((wins != others).sum())
    sums = (pl.lit(float(one)) for one in (total, len(wins), flips, total, len(wins)))
    mean, low, high = paired_difference(*sums)
    return pl.select(mean=mean, low=low, high=high).row(0)


def interaction(wins: Wins) -> tuple[float, float, float]:
    """What two things add together beyond their sum, in log-odds, and its 95% interval.

    `wins` has four rows on the same seeds: with neither, with the first, with the second and with both.
    """
    runs, signs = wins.shape[1], np.array([1, -1, -1, 1])
    rates = (wins.sum(axis=1) + 0.5) / (runs + 1)
    slopes = signs / (rates * (1 - rates))
    # One imagined flip in each arm leaves doubt where the arms ended alike.
    variance = (((wins - wins.mean(axis=1, keepdims=True)) * slopes[:, None]).sum(axis=0) ** 2).sum() + (
        slopes**2
    ).sum()
    size, margin = float((signs * np.log(rates / (1 - rates))).sum()), Z * math.sqrt(variance) / runs
    return size, size - margin, size + margin


def two_sided_p(z: pl.Expr) -> pl.Expr:
    return z.map_batches(
        lambda scores: pl.Series(
            [1.0 if score is None else math.erfc(abs(score) / math.sqrt(2)) for score in scores], dtype=pl.Float64
        ),
        pl.Float64,
    ).fill_nan(1.0)


def interval_p(estimate: str, margin: float = 0) -> pl.Expr:
    """The two-sided p-value of a column whose 95% interval runs from `low` to `high`, against ±`margin`."""
    # Such an interval may be shrunk towards zero, and the test must not be bolder than it is.
    size = pl.min_horizontal(pl.col(estimate).abs(), ((pl.col("low") + pl.col("high")) / 2).abs())
    return two_sided_p((size - margin).clip(0) * 2 * Z / (pl.col("high") - pl.col("low")))


def rare_excess_p(surplus: float, variance: float) -> float:
    """The two-sided chance of so many more events than expected, by a Poisson count of the same variance.

    The normal curve has too thin a tail for a few events: it makes 2 against an expected 0.15 a one in 2,000.
    """
    count = max(0, round(surplus + variance))
    fewer = sum(math.exp(k * math.log(variance) - variance - math.lgamma(k + 1)) for k in range(count))
    return min(1.0, 2 * max(0.0, 1 - fewer))


def false_discovery_q(p: pl.Expr) -> pl.Expr:
    """Benjamini-Hochberg: the least false discovery rate at which each test is a discovery."""
    order = p.arg_sort()
    ranked = p.gather(order) * p.len() / pl.int_range(1, p.len() + 1)
    return ranked.cum_min(reverse=True).gather(order.arg_sort()).clip(0, 1)
