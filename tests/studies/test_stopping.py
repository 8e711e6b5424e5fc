"""`compare` and `value` stop once their answer is known, and keep their error rates."""

import numpy as np
import polars as pl
import pytest
from scipy.stats import multivariate_normal

import echospire_sim as es
from echospire_sim.analysis.doubt.stopping import EARLY_Z, LAST_Z, is_known, widened
from echospire_sim.analysis.statistics import Z, paired_difference
from echospire_sim.runner.plan import DEFAULT_RUNS, LOOKS, look_sizes
from kits.planted import PAIR, short_pack
from kits.small_game import FIXED, with_event

STRIKE = "cards.rift_strike.values.damage"


def test_the_intervals_of_all_looks_hold_together_95_times_in_100():
    looks, ends = np.array(LOOKS), np.array([EARLY_Z] * (len(LOOKS) - 1) + [LAST_Z])
    alike = np.sqrt(np.minimum.outer(looks, looks) / np.maximum.outer(looks, looks))
    assert multivariate_normal(cov=alike, seed=1).cdf(ends, lower_limit=-ends) == pytest.approx(0.95, abs=0.001)


@pytest.mark.parametrize("flips", [0.02, 0.3])
@pytest.mark.parametrize("effect", [0, 0.005, 0.01, 0.02])
def test_the_interval_at_which_it_stops_holds_the_truth(flips, effect):
    """With no effect, a miss is also a false `better` or `worse`."""
    trials, sizes = 10_000, 5 * np.array(look_sizes(DEFAULT_RUNS))
    chances = [(flips + effect) / 2, (flips - effect) / 2, 1 - flips]
    counts = np.random.default_rng(3).multinomial(np.diff([0, *sizes]), chances, (trials, len(sizes))).cumsum(axis=1)
    gains, losses = counts[..., 0].ravel(), counts[..., 1].ravel()
    looks = pl.DataFrame({"d": gains - losses, "dd": gains + losses, "n": np.tile(sizes, trials)}).with_row_index()
    d, n = pl.col("d"), pl.col("n")
    low, high = widened(*paired_difference(d, n, pl.col("dd"), d, n)[1:], n == sizes[-1])
    stops = looks.filter(is_known(low, high, 0.01) | (n == sizes[-1]))
    first = stops.filter((pl.col("index") // len(sizes)).is_first_distinct())
    assert first.height == trials
    assert first.select(((low <= effect) & (effect <= high)).mean()).item() >= 0.945


def compared(out, damage, **chosen):
    return es.compare({STRIKE: damage}, out=out, **{"content": short_pack(), **PAIR} | chosen)


def test_a_large_effect_stops_early_with_a_wider_interval_which_the_folder_keeps(tmp_path):
    found = compared(tmp_path / "early", 30)
    assert (found.verdict, found.pairs, found.finished, found.unsettled) == ("better", 200, True, [])
    fixed = compared(tmp_path / "fixed", 30, runs=200)
    assert (found.difference, found.saving) == (fixed.difference, pytest.approx(fixed.saving))
    assert (found.high - found.low) / (fixed.high - fixed.low) == pytest.approx(EARLY_Z / Z)
    assert es.open_results(found.folder).compare("changed").high == found.high


def test_an_answer_that_stays_in_doubt_plays_every_run_and_more_runs_extend_it(tmp_path):
    found = compared(tmp_path, 6, margin=0)
    assert (found.pairs, found.unsettled) == (DEFAULT_RUNS, [*found.classes["class"]])
    assert compared(tmp_path, 6, margin=0).high == found.high
    longer = compared(tmp_path, 6, margin=0, runs=DEFAULT_RUNS + 50)
    assert longer.pairs == DEFAULT_RUNS + 50
    assert not es.open_results(tmp_path).manifest.experiment.stops_early


def test_a_class_that_cannot_meet_the_edit_stops_before_one_that_does(tmp_path):
    chosen = {"classes": ["anchor", "drifter"], "factions": "salvari", "policies": "heuristic", "margin": 0.02}
    found = es.compare({"classes.drifter.hp": 50}, out=tmp_path, **chosen)
    pairs = dict(found.classes.select("class", "pairs").rows())
    assert pairs["anchor"] == 200 < pairs["drifter"]


def test_an_edit_that_no_run_has_met_yet_keeps_its_class_playing(tmp_path):
    unplayable = {
        "name": "Dud",
        "type": "attack",
        "rarity": "common",
        "cost": 99,
        "effects": [{"do": "damage", "amount": 1}],
    }
    content = short_pack().changed([{"cards": {"dud": unplayable}}])
    found = es.compare({"cards.dud.effects.0.amount": 2}, out=tmp_path, **{"content": content, **PAIR}, margin=0.05)
    assert (found.verdict, found.pairs) == ("untested", DEFAULT_RUNS)


def test_value_forks_each_thing_only_until_its_worth_is_known():
    gain, coin = {"do": "max_hp", "amount": 60}, {"do": "gold", "amount": 1}
    content = with_event(("gift", gain), ("coin", coin))
    early, fixed = (
        es.value(content=content, event_options="shrine.gift", runs=runs, **FIXED).row(0, named=True)
        for runs in (None, 500)
    )
    assert (early["forks"], early["effect"]) == (500, fixed["effect"])
    assert (early["high"] - early["low"]) / (fixed["high"] - fixed["low"]) == pytest.approx(EARLY_Z / Z)
