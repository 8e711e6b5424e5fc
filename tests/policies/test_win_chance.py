import random
from itertools import islice

import numpy as np
import pytest

from echospire_policies.registry import find_policy
from echospire_sim import Game, InputError, load_content
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.runner.playout import reset_mind
from kits.fights import given, hitter
from kits.policies import choices
from kits.servers.processes import only_in_ci

LEVELS = ("novice", "regular", "expert")


def test_it_rises_with_skill_and_falls_with_difficulty():
    games = [Game.new("drifter", "syntacta", seed=1, difficulty=name) for name in ("hard", "standard", "easy")]
    chances = np.array([[game.win_chance(level) for level in LEVELS] for game in games])
    assert (np.diff(chances, axis=0) > 0).all() and (np.diff(chances, axis=1) > 0).all()
    assert chances.min() > 0 and chances.max() < 1
    assert games[1].win_chance() == chances[1, 1]


def test_it_rests_on_nothing_hidden_changes_nothing_and_ends_certain():
    game, elsewhere = Game.new("catalyst", "salvari", seed=3), Game.new("catalyst", "unaligned", seed=3)
    while not elsewhere.view()["enemies"]:
        elsewhere.step(elsewhere.actions()[0])
    for number, _ in enumerate(islice(choices(game, "expert:1"), 0, None, 7)):
        before = bytes(game.state_bytes())
        chance = game.win_chance("expert")
        # So that the twin is given none of the sums that were kept from the game.
        elsewhere.win_chance()
        assert chance == game.redealt(number).win_chance("expert")
        assert bytes(game.state_bytes()) == before
    assert number > 20
    assert game.win_chance() == (game.outcome == "win")


def test_a_single_fight_is_judged_by_its_danger():
    safe, doomed = (given(["rift_strike"] * 5, [hitter(20, hp=hp)], hp=own).game for hp, own in [(6, 50), (200, 3)])
    assert doomed.win_chance("expert") < 0.1 and safe.win_chance("expert") > 0.8


def test_an_unknown_level_is_refused():
    with pytest.raises(InputError, match=r"unknown level 'exprt'.*expert"):
        Game.new("anchor", "valerii", seed=1).win_chance("exprt")


@only_in_ci
@pytest.mark.parametrize("level", LEVELS)
def test_it_comes_true(level):
    """By thirds, since a run's states share one outcome, and tenths would need tens of thousands of runs."""
    content, policy, dice, minds, states = load_content(), find_policy(level), random.Random(0), {}, []
    for seed in range(3600):
        hero, faction = dice.choice(content.pairs())
        game = Game.new(hero, faction, seed=seed, difficulty=dice.choice(list(content.pack.difficulties)))
        mind = minds[hero] = minds.get(hero) or policy.mind(content, game.record.setup)
        reset_mind(mind, seed)
        chances = []
        while not game.over:
            chances += [game.win_chance(level)] if dice.random() < 0.05 else []
            game.step(compiled(policy.function)(game.record, content.rules, mind))
        states += [(chance, game.outcome == "win") for chance in chances]
    chances, won = np.array(states).T
    for third in np.array_split(np.argsort(chances), 3):
        assert chances[third].mean() == pytest.approx(won[third].mean(), abs=0.04)
