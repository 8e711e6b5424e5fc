"""Whatever content loads can be played by any policy, shown and saved, with every index checked."""

import threading
from functools import partial
from itertools import islice

import numpy as np

from echospire_policies.learned.training.self_play import Exercise
from echospire_policies.registry import find_policy
from echospire_sim import Game
from echospire_sim.game.scenarios.loading import load_scenario
from echospire_sim.runner.player import Player, WorkerInputs
from echospire_sim.runner.selection import CellSelection
from echospire_sim.runner.stepwise import decider
from echospire_sim.studies.train.curriculum import selected_specs
from echospire_sim.studies.train.rounds import ClassTraining, Round
from echospire_sim.studies.train.tasks import play_task
from kits.random_content import SCRIPT, Designer, accepted, new_run
from kits.runs import random_play

POLICIES = ("random", "greedy_damage", "greedy_survival", "heuristic", "novice", "expert:20")


def new_fight(designer, content):
    scenario = accepted(designer.scenario(), partial(load_scenario, content=content))
    return Game(content, scenario.setup, designer.getrandbits(64))


def check_view(game):
    view, rules = game.view(), game.content.pack.rules
    hero = view["hero"]
    # A hero's `died` trigger may ask for a choice.
    assert game.over or hero["hp"] > 0 or (game.record.fight.board.dying & 1 and view["offer"])
    assert hero["energy"] >= 0 and hero["gold"] >= 0 and hero["charge"] >= 0
    assert len(hero["hand"]) <= rules.hand_limit
    for body in filter(None, [hero, view["vip"], *view["enemies"], *view["constructs"]]):
        assert 0 <= body["hp"] <= body["max_hp"] and 0 <= body["block"] <= rules.max_block
        assert all(stacks > 0 for status, stacks in body["statuses"].items() if status != "strength")
        assert not body.get("intent") or min(body["intent"][key] for key in ("damage", "hits", "block")) >= 0


def play_by_hand(game, seed, steps):
    for _ in islice(random_play(game, seed), steps):
        check_view(game)
    check_view(game)
    assert game.redealt(seed).view() == game.view()
    assert 0 <= game.win_chance() <= 1


def check_save(game, seed):
    twin = Game.load(game.save())
    for either in (game, twin):
        list(islice(random_play(either, seed), 30))
    assert (twin.transcript(), twin.summary()["outcome"]) == (game.transcript(), game.outcome)


def play_by_policy(game, policy, seed):
    """The loop that sweeps use gives the same rows with events as without."""
    player = Player.ready(game.content, game.record.setup, policy)
    digests = []
    for player.keeps_events in (False, True):
        digests.append([batch.digest for batch in player.batches(seed, range(1), threading.Event(), first_id=0)])
    assert digests[0] == digests[1]


def play_by_search(game):
    """A few decisions only, since each plays the rest of the fight many times."""
    policy = find_policy("search:8")
    decide = decider(game, policy, policy.mind(game.content, game.record.setup))
    for _ in range(5):
        if not game.over:
            game.step(decide())


def train_briefly(content, seed):
    """Whatever the numbers, the weights stay finite."""
    classes = selected_specs(content, CellSelection())
    training = ClassTraining(content, classes[sorted(classes)[seed % len(classes)]], None, seed, True)
    for task in training.tasks(Round(Exercise.LEARN, range(6))):
        assert np.isfinite(play_task(WorkerInputs.single(content), (0, task), threading.Event()).tables).all()


def play_pack(policies, seed):
    designer = Designer(seed)
    content = designer.content()
    for new_game in (new_run, new_fight) * 3:
        game = new_game(designer, content)
        for policy in policies:
            play_by_policy(game, policy, designer.getrandbits(64))
        play_by_search(game)
        play_by_hand(game, seed, designer.choice([20, 150]))
        game.transcript()
    game = new_run(designer, content)
    play_by_hand(game, seed, designer.randrange(30))
    check_save(game, seed)
    train_briefly(content, seed)


def test_content_that_loads_can_be_played_shown_and_saved(fuzz, tmp_path):
    (tmp_path / "script.yaml").write_text(SCRIPT)
    fuzz(partial(play_pack, [*map(find_policy, [*POLICIES, tmp_path / "script.yaml"])]), quick=10)
