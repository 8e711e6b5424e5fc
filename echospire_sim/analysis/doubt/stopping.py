"""The rule by which `compare`, `value` and `tune` stop early, and the wider intervals that keep their error rates.

They look at fixed numbers of runs. The intervals of all the looks together hold the truth 95 times in 100, so the one
at which they stop does too, whatever made them stop (Jennison and Turnbull's repeated confidence intervals).
"""

import polars as pl

from echospire_sim.analysis.statistics import Z

# The standard errors on each side of an interval: before the last of `LOOKS` in `runner/plan.py`, and at it.
EARLY_Z, LAST_Z = 2.7, 2.09
# An effect beyond the margin is known once its interval reaches no further to each side than this share of it.
_SHARE_OF_EFFECT = 1 / 3


def widened(low: pl.Expr, high: pl.Expr, is_last_look: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    """The ends of a plain 95% interval, as they must be at a look."""
    middle, half = (low + high) / 2, (high - low) / 2 * look_z(is_last_look) / Z
    return (middle - half).clip(-1, 1), (middle + half).clip(-1, 1)


def look_z(is_last_look: pl.Expr) -> pl.Expr:
    return pl.when(is_last_look).then(LAST_Z).otherwise(EARLY_Z)


def is_known(low: pl.Expr, high: pl.Expr, margin: float) -> pl.Expr:
    """Whether an interval lies within the margin, or shows both the sign and roughly the size of an effect."""
    half, size = (high - low) / 2, ((high + low) / 2).abs()
    has_sign = (low > 0) | (high < 0)
    return (low >= -margin) & (high <= margin) | has_sign & ((half <= margin) | (half <= size * _SHARE_OF_EFFECT))
