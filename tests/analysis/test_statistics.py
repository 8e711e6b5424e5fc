import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, false_discovery_control, norm

from echospire_sim.analysis.statistics import (
    false_discovery_q,
    paired_difference,
    trials_to_decide,
    two_sided_p,
    verdict,
    wilson,
)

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


@given(st.lists(st.floats(0, 1) | st.sampled_from([0.01, 0.5]), min_size=1, max_size=40))
def test_false_discovery_rates_are_scipys(p):
    q = pl.DataFrame({"p": p}).select(false_discovery_q(pl.col("p"))).to_series()
    assert q.to_list() == pytest.approx(list(false_discovery_control(p)), abs=1e-12)


def test_p_values_are_scipys_and_a_missing_score_is_no_discovery():
    scores = [0.0, -1.96, 3.5, -9.0, math.inf]
    p = pl.DataFrame({"z": [*scores, math.nan, None]}).select(two_sided_p(pl.col("z"))).to_series()
    assert p.to_list() == pytest.approx([*(2 * norm.sf(np.abs(scores))), 1, 1], rel=1e-9, abs=0)


def paired(gains, losses, seeds, copies=1):
    """Each seed holds `copies` pairs that all end alike."""
    sums = (gains - losses) * copies, seeds * copies, *(n * copies**2 for n in (gains + losses, gains - losses, seeds))
    estimate, low, high = paired_difference(*(pl.lit(float(total)) for total in sums))
    return pl.select(estimate=estimate, low=low, high=high).row(0)


@pytest.mark.parametrize(("gains", "losses", "pairs"), [(0, 0, 100), (30, 5, 200), (0, 7, 50)])
def test_paired_interval_is_bonett_and_prices(gains, losses, pairs):
    up, down = (gains + 1) / (pairs + 2), (losses + 1) / (pairs + 2)
    spread = norm.ppf(0.975) * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    expected = (gains - losses) / pairs, up - down - spread, up - down + spread
    assert paired(gains, losses, pairs) == pytest.approx(expected)


@pytest.mark.parametrize("flips", [(0, 0), (9, 2)])
def test_copies_of_a_seed_add_no_certainty(flips):
    assert paired(*flips, 100, copies=4) == pytest.approx(paired(*flips, 100))


@pytest.mark.parametrize(("up", "down"), [(0.01, 0), (0.05, 0.02), (0.2, 0.2)])
def test_paired_interval_covers(up, down):
    draws = np.random.default_rng(1).multinomial(200, [up, down, 1 - up - down], 400)
    intervals = [paired(gains, losses, 200) for gains, losses, _ in draws]
    assert np.mean([low <= up - down <= high for _, low, high in intervals]) >= 0.93
