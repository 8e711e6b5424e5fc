import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from echospire_sim.analysis.statistics import trials_to_decide, verdict, wilson

BAND = (0.45, 0.55)


def interval(wins, runs):
    low, high = wilson(pl.lit(wins), pl.lit(runs))
    return pl.select(low=low, high=high).row(0)


def verdict_of(wins, runs):
    return pl.select(verdict(*wilson(pl.lit(wins), pl.lit(runs)), BAND)).item()


@given(st.integers(1, 10**8), st.floats(0, 1))
def test_wilson_interval_is_scipys(runs, rate):
    wins = round(rate * runs)
    assert interval(wins, runs) == pytest.approx(tuple(binomtest(wins, runs).proportion_ci(method="wilson")), abs=1e-12)


def test_no_runs_leave_every_rate_open():
    assert interval(0, 0) == (0, 1)


@pytest.mark.parametrize(
    ("wins", "runs", "expected"),
    [
        (50, 100, "undecided"),
        (500, 1000, "inside"),
        (40, 100, "undecided"),
        (400, 1000, "outside"),
        (600, 1000, "outside"),
    ],
)
def test_verdict_needs_the_whole_interval(wins, runs, expected):
    assert verdict_of(wins, runs) == expected


@pytest.mark.parametrize("rate", [0.42, 0.47, 0.5, 0.54, 0.6])
def test_trials_to_decide_is_the_least_that_decides(rate):
    needed = pl.select(trials_to_decide(pl.lit(rate), BAND)).item()
    assert verdict_of(rate * needed, needed) != "undecided"
    assert verdict_of(rate * (needed - 1), needed - 1) == "undecided"
