"""A hint with its reason: the chance of winning after the advised action, and after its rivals."""

from typing import NamedTuple

import numpy as np

from echospire_policies.learned.loading import chance_of_winning, setup_file
from echospire_policies.learned.weights import read_weights
from echospire_policies.learned.win_chance import win_chance
from echospire_policies.mind import Mind
from echospire_policies.registry import PolicySpec, find_policy
from echospire_sim.core.compiler.cache import as_argument, compile_missing, compiled
from echospire_sim.core.runtime.records import allocate, first
from echospire_sim.core.vocabulary import Decision
from echospire_sim.game.actions import Action
from echospire_sim.game.game import Game
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.forks.rollouts import Chances, Rollouts, roll_out
from echospire_sim.runner.stepwise import decider, hint_for

# The chances are `regular`'s, as in a review. Those of `expert` are mostly too near 100% to tell actions apart.
_ADVISER, _JUDGE = "expert", "regular"
# It is both in a game that the weights have never met, where the learned players can be little better than random.
_STAND_IN = "heuristic"
# For each action.
PLAYS = 200
# Chances are shown in whole points.
_LEAST_GAP = 0.01


class Rival(NamedTuple):
    action: Action
    win_chance: float
    # The plays cannot tell it from the advised action.
    is_close: bool


class HintReason(NamedTuple):
    win_chance: float
    rivals: list[Rival]
    # Whether the weights were trained on this very content.
    is_trained: bool


class Advice(NamedTuple):
    policy: str
    action: Action
    reason: HintReason | None


def load_hints(adviser: str | None = None) -> None:
    """By default, for any game. The first time, they have to be compiled."""
    policies = map(find_policy, [adviser or _STAND_IN, _JUDGE])
    kernels = [kernel for policy in policies for kernel in policy.built_in_kernels]
    kernels += [roll_out, win_chance]
    compile_missing(kernels)
    for kernel in kernels:
        compiled(kernel)


def advise(game: Game, policy: PolicySpec | None = None) -> Advice:
    """A `policy` that is not a level gives no reason. Like the action, a reason comes from a copy that is redealt."""
    if policy and policy.module not in LEVELS:
        return Advice(policy.id, hint_for(game, policy), None)
    content = game.content
    trained_on = read_weights(*setup_file(content, game.record.setup)).trained_on
    is_known = 2 * len(content.pack.cards.keys() & trained_on.entries.get("cards", {})) >= len(content.pack.cards)
    adviser, judge = map(find_policy, (_ADVISER, _JUDGE) if policy or is_known else (_STAND_IN, _STAND_IN))
    load_hints(adviser.id)
    adviser, copy = policy or adviser, game.redealt(len(game.codes))
    action = hint_for(game, adviser)
    return Advice(adviser.id, action, _reason(copy, action, judge, not trained_on.edits(content)))


def _reason(game: Game, action: Action, judge: PolicySpec, is_trained: bool) -> HintReason:
    mind = judge.mind(game.content, game.record.setup)
    advised, rivals = _chances(game, action, judge, mind, is_trained), []
    for other in _rivals(game, action):
        chances = _chances(game, other, judge, mind, is_trained)
        gaps = advised - chances
        doubt = 1.96 * gaps.std() / np.sqrt(PLAYS)
        rivals.append(Rival(other, float(chances.mean()), bool(abs(gaps.mean()) < max(doubt, _LEAST_GAP))))
    return HintReason(float(advised.mean()), rivals, is_trained)


def _rivals(game: Game, advised: Action) -> list[Action]:
    """The other action that the learned players rate highest, and then doing nothing, where that is allowed."""
    others = {action.code: action for action in game.actions() if action != advised}
    if game.record.decision == Decision.MINIGAME:
        return [*others.values()][:1]
    # A level that does not search leaves a score for each action, and for only one of several that are alike.
    scorer = find_policy(_JUDGE)
    decider(game, scorer, mind := scorer.mind(game.content, game.record.setup))()
    scored = sorted(first(mind.learned.choices, mind.learned.position.end_choice), key=lambda choice: -choice.score)
    best = [others[choice.code] for choice in scored if choice.code in others][:1]
    return best + [action for action in others.values() if action.subject is None and action not in best]


def _chances(game: Game, action: Action, judge: PolicySpec, mind: Mind, is_trained: bool) -> Chances:
    """Of each play that starts with the action. Every action meets the same deals, so that luck cancels.

    A play stops at the end of the node and asks the chance net, which is far less noisy than playing on. But that net
    is true only of the content that it was fitted to, so on any other the run is played to its end.
    """
    rollouts, chances = allocate(Rollouts), np.zeros(PLAYS)
    rollouts.code, rollouts.count, rollouts.redeals, rollouts.branch.is_short = action.code, 1, True, is_trained
    roll, choose = compiled(roll_out), as_argument(judge.function)
    for play in range(PLAYS):
        rollouts.first = play
        roll(game.record, game.content.rules, mind, choose, rollouts)
        ending = rollouts.branch.game
        chances[play] = chance_of_winning(game.content, ending, _JUDGE) if is_trained else rollouts.won[0]
    return chances
