"""Lets a policy play a `Game` that a test has set up."""

import textwrap

from echospire_policies.registry import PolicySpec, find_policy
from echospire_sim.runner.stepwise import decider

CHOOSE = "def choose(view, actions):\n    return actions[{}]\n"
# A policy that brings a module, which loads a file.
MODULAR = 'POLICY_FILES = ["network.py", "models/*.txt"]\nimport network\n' + CHOOSE.format("network.PLACE")
NETWORK = 'from pathlib import Path\nPLACE = int((Path(__file__).parent / "models/a.txt").read_text())\n'


def script(text):
    return PolicySpec("test.yaml", "scripted", textwrap.dedent(text).lstrip("\n"), "test.yaml")


def choices(game, policy="heuristic"):
    """Yield each action that the policy chooses, just before it is taken."""
    spec = find_policy(policy) if isinstance(policy, str) else policy
    decide = decider(game, spec, spec.mind(game.content, game.record.setup))
    while not game.over:
        code = decide()
        yield next(action for action in game.actions() if action.code == code)
        game.step(code)


def choice(fight, policy="heuristic"):
    return str(next(choices(fight.game, policy)))


def turn(fight, policy="heuristic"):
    """Play up to the end of the turn, or of the fight, and give the ids of what was played."""
    played = []
    for action in choices(fight.game, policy):
        if action.kind == "end_turn":
            break
        played.append(action.subject)
    return played


def pick_rates(results):
    """By card, over fights' rewards."""
    query = "SELECT item_id, avg(taken::INT) FROM offers WHERE source = 'reward' AND item_kind = 'card' GROUP BY ALL"
    return dict(results.sql(query).rows())
