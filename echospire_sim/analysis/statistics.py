"""Intervals and verdicts, as Polars expressions."""

from statistics import NormalDist

import polars as pl

Z = NormalDist().inv_cdf(0.975)


def wilson(successes: pl.Expr, trials: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    """The ends of the 95% Wilson interval. With no trials it is all of 0 to 1."""
    successes, trials = successes.cast(pl.Float64), trials.cast(pl.Float64)
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    spread = Z * (successes * (trials - successes) / trials.clip(1) + Z**2 / 4).sqrt() / (trials + Z**2)
    # Exact at the ends, where rounding would leave 1e-17.
    low = pl.when(successes == 0).then(0.0).otherwise(centre - spread)
    return low, pl.when(successes == trials).then(1.0).otherwise(centre + spread)


def verdict(low: pl.Expr, high: pl.Expr, band: tuple[float, float]) -> pl.Expr:
    """`inside` and `outside` need the whole interval on that side of the band."""
    inside = (low >= band[0]) & (high <= band[1])
    outside = (high < band[0]) | (low > band[1])
    return pl.when(inside).then(pl.lit("inside")).when(outside).then(pl.lit("outside")).otherwise(pl.lit("undecided"))


def trials_to_decide(rate: pl.Expr, band: tuple[float, float]) -> pl.Expr:
    """How many trials at this rate would put the Wilson interval clear of both edges. Null on an edge."""
    needed = pl.max_horizontal(Z**2 * edge * (1 - edge) / (rate - edge) ** 2 for edge in band)
    return needed.ceil().cast(pl.Int64, strict=False)
