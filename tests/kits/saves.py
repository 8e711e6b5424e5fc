"""Saves as someone might edit them, and all that can be asked of a game once it has loaded."""

import hashlib
import json
from functools import cache
from itertools import islice

from echospire_policies.registry import find_policy
from echospire_sim.api.models.view import GameView
from echospire_sim.game.minigame_screen import minigame_screen
from echospire_sim.game.saves.checks.state import check_state
from echospire_sim.game.setup import run_setup
from echospire_sim.ruleset.schema.verbs import VERBS
from echospire_sim.runner.stepwise import hint_for
from kits.random_content import Designer
from kits.runs import random_play

POLICIES = ("random", "greedy_damage", "greedy_survival", "heuristic", "search:8")


class DeadlyDesigner(Designer):
    """Its bodies die often and have last words, which gives the states that are otherwise rarest."""

    def __init__(self, seed):
        super().__init__(seed)
        self.verbs = ["damage", "destroy", "destroy", "summon", "deploy", "deploy", "choose", "heal", "status"]
        self.verbs += self.sample(list(VERBS), 3)

    def _triggerrule(self):
        return self.fields("TriggerRule", **self.choice([{}, {"when": "died"}]))


def designer_for(seed):
    return (DeadlyDesigner if seed % 2 else Designer)(seed)


def signed(save):
    """The text of a save, with its checksum made right."""
    save = {key: value for key, value in save.items() if key != "checksum"}
    return json.dumps(save | {"checksum": hashlib.sha256(json.dumps(save, sort_keys=True).encode()).hexdigest()})


def check(game):
    """What `Game.load` checks of the state, without the time that writing and reading the text take."""
    check_state(game.record, game.content, run_setup(game.content, game.spec))


def decisions(game, seed, most):
    """Yield the game at each decision of random play, and where that stops."""
    for _ in islice(random_play(game, seed), most):
        yield game
    yield game


@cache
def _policies():
    return [*map(find_policy, POLICIES)]


def ask_everything(game, *own_policies):
    GameView.model_validate(game.view())
    minigame_screen(game)
    game.summary()
    assert bool(game.actions()) != game.over
    # A hint that is not legal raises.
    for policy in () if game.over else [*_policies(), *own_policies]:
        hint_for(game, policy)
