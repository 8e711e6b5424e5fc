from functools import cache

import numpy as np
import pytest

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.runner.playout import reset_mind
from echospire_sim.runner.stepwise import decider
from echospire_sim.studies import seeds
from kits.interfaces.cli import echospire
from kits.small_game import FIXED, small_game


@cache
def two_bosses():
    """A seed matters much, since it picks a boss that is seldom beaten or one that seldom wins."""
    ogre = small_game().snapshot()["enemies"]["ogre"]
    enemies = {"ogre": {"hp": 34}, "giant": ogre | {"hp": 105}}
    lair = {"name": "Lair", "tier": "boss", "enemies": ["giant"]}
    return small_game().changed([{"enemies": enemies, "encounters": {"lair": lair}}])


def rate_by_hand(seed, plays=60):
    """Through `Game`, with other rolls for the player each time."""
    policy, start, wins = find_policy("regular"), es.Game.new("knight", seed=seed, content=two_bosses()), []
    mind = policy.mind(two_bosses(), start.record.setup)
    for play in range(plays):
        decide = decider(game := start.copy(), policy, mind)
        reset_mind(mind, play)
        while not game.over:
            game.step(decide())
        wins.append(game.outcome == "win")
    return np.mean(wins)


@pytest.mark.parametrize("band", [(5, 25), (75, 95)])
def test_the_seeds_play_as_their_band_says(band):
    found = es.seeds(2, band, content=two_bosses(), runs=200, **FIXED)
    assert found.reached and found.seeds["win_rate"].is_between(*found.band).all()
    for row in found.seeds.to_dicts():
        assert rate_by_hand(row["code"]) == pytest.approx(row["win_rate"], abs=0.18)


def test_workers_change_nothing_and_another_seed_gives_other_seeds():
    def found(**options):
        return es.seeds(3, content=small_game(), runs=60, **FIXED, **options).seeds

    assert found(workers=1).equals(found(workers=3))
    assert not set(found()["seed"]) & set(found(seed=5)["seed"])


def test_a_band_that_no_seed_is_in_fails_with_what_to_do(monkeypatch):
    monkeypatch.setattr(seeds, "_PATIENCE", 5)
    ran = echospire("seeds", "--content", BLANK_PACK, "--set", "classes.knight.hp=1", "--no-adapt", "--runs", 20)
    assert (ran.code, "only 0 of 32 candidates" in ran.err) == (1, True)
