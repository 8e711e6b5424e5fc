"""The statistics of builds, synergies and luck, on made-up data with known answers."""

import numpy as np
import polars as pl
import pytest

from echospire_sim.analysis.play import luck
from echospire_sim.analysis.play.mixtures import kinds_of_deck
from echospire_sim.analysis.statistics import interaction


def decks(dice, *kinds):
    """Of 30 cards, with sizes that vary widely. A kind takes its own cards six times as often."""
    rows = []
    for count, favoured in kinds:
        weights = np.linspace(1, 3, 30) * np.where(np.isin(np.arange(30), favoured), 6, 1)
        rows += [dice.multinomial(size, weights / weights.sum()) for size in dice.integers(1, 16, count)]
    return dice.permutation(np.array(rows, float))


@pytest.mark.parametrize("sizes", [[2000], [1400, 600], [1000, 600, 400]])
def test_as_many_kinds_are_found_as_there_are(sizes):
    kinds = [(size, range(4 * number, 4 * number + 4)) for number, size in enumerate(sizes)]
    found = kinds_of_deck(decks(np.random.default_rng(1), *kinds))
    assert sorted(found.shares, reverse=True) == pytest.approx([size / 2000 for size in sizes], abs=0.05)


def test_variety_within_a_build_is_not_another_build():
    dice, kinds = np.random.default_rng(1), [(500, [0, 1, 2, 3]), (500, [4, 5, 6, 7])]
    assert len(kinds_of_deck(decks(dice, *kinds)).shares) == 2
    rival = np.pad(dice.multinomial(8, np.ones(10) / 10, 1000), ((0, 0), (30, 0)))
    both = dice.permutation(np.vstack([np.pad(decks(dice, *kinds), ((0, 0), (0, 10))), rival]))
    assert kinds_of_deck(both).shares == pytest.approx([0.5, 0.5], abs=0.01)


@pytest.mark.parametrize("synergy", [0, 0.4])
def test_an_interaction_is_covered_though_both_parts_near_the_ceiling(synergy):
    dice, covered = np.random.default_rng(2), 0
    log_odds = np.array([[0], [1], [1.2], [2.2 + synergy]])
    for _ in range(400):
        # Half of the seeds give all four arms the same luck.
        rolls = np.where(dice.random(1500) < 0.5, dice.logistic(size=1500), dice.logistic(size=(4, 1500)))
        _, low, high = interaction(rolls < log_odds)
        covered += low < synergy < high
    assert 368 <= covered <= 394


def test_luck_is_split_as_it_was_made():
    dice, seeds, covered = np.random.default_rng(3), 600, []
    true = {"seed": 0.04 / 0.24, "level": 0.01 / 0.24, "rest": 0.19 / 0.24}
    for _ in range(60):
        rows = []
        for hero, base in (("one", 0.4), ("two", 0.6)):
            of_seed = dice.choice([-0.2, 0.2], seeds)
            for policy, skill in (("novice", -0.1), ("expert", 0.1)):
                labels = {"class": hero, "faction": "none", "policy": policy}
                won = dice.random(seeds) < base + of_seed + skill
                rows.append(pl.DataFrame({"index": np.arange(seeds), "won": won, **labels}))
        covered += [low < true[source] < high < low + 0.16 for source, _, low, high in luck._split(pl.concat(rows))]
    assert len(covered) == 180 and sum(covered) >= 162
