"""Plays one run through `Game`, with its events kept, exactly as the compiled loop would have played it."""

import inspect
import random
from collections.abc import Callable

from echospire_policies.delegation import decision_kind
from echospire_policies.mind import Mind
from echospire_policies.registry import PolicySpec
from echospire_sim.core import state
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.rng import seed_stream
from echospire_sim.errors import quoted
from echospire_sim.game.actions import Action, listed
from echospire_sim.game.game import Game, IllegalActionError
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.arrays.batch_policy import batch_decider
from echospire_sim.runner.playout import copy_for_policy, policy_key, reset_mind
from echospire_sim.runner.policy_errors import illegal_choice, policy_failure

Decide = Callable[[], Action | int]


def play_stepwise(
    content: Content,
    setup: state.Setup,
    policy: PolicySpec,
    mind: Mind,
    seed: int,
    watch: Callable[[state.Game], None] | None = None,
) -> Game:
    """`watch` is shown the record at the start and after each step."""
    game = Game(content, setup, seed)
    decide = decider(game, policy, mind)
    while True:
        if watch:
            watch(game.record)
        if game.over:
            return game
        try:
            chosen = decide()
        except (Exception, SystemExit) as error:
            raise policy_failure(policy, game.record, error) from None
        try:
            game.step(chosen)
        except IllegalActionError:
            shown = f"{chosen}. The legal actions are: {listed(game.actions())}."
            raise illegal_choice(policy, game.record, f"{chosen:#x}" if isinstance(chosen, int) else shown) from None


def decider(game: Game, policy: PolicySpec, mind: Mind) -> Decide:
    """What the policy would do in `game`, whenever it is asked. The game must not yet have been stepped."""
    if policy.is_compiled:
        return _from_record(game, policy, mind)
    own = batch_decider(policy, game.content, game.record) if policy.is_batched else _from_view(game, policy)
    if not policy.delegate:
        return own
    delegated, kinds = _from_record(game, policy.delegate, mind), policy.own.delegation.kinds
    return lambda: delegated() if decision_kind(game.record) in kinds else own()


def _from_view(game: Game, policy: PolicySpec) -> Decide:
    choose, stream = policy.function, state.Stream()
    # A stream that tells nothing about the game's.
    seed_stream(stream, policy_key(game.seed, True))
    extras = [random.Random(stream.a)] * (len(inspect.signature(choose).parameters) - 2)

    def from_view() -> Action | int:
        chosen = choose(game.view(), game.actions(), *extras)
        # A bare number could be meant as an index or as a code.
        return chosen if isinstance(chosen, Action) else Action(quoted(chosen), None, None, None, -1)

    return from_view


def _from_record(game: Game, policy: PolicySpec, mind: Mind) -> Decide:
    reset_mind(mind, game.seed)
    kernel, rules, sees_copy = compiled(policy.function), game.content.rules, mind.sees_copy

    def from_record() -> Action | int:
        if not sees_copy:
            return int(kernel(game.record, rules, mind))
        compiled(copy_for_policy)(game.record, rules, mind)
        return int(kernel(mind.game_copy, rules, mind))

    return from_record


def hint_for(game: Game, policy: PolicySpec) -> Action:
    """What the policy would do, on a copy with all that is hidden dealt again. A moment has one hint."""
    copy = game.redealt(len(game.codes))
    try:
        chosen = decider(copy, policy, policy.mind(copy.content, copy.record.setup))()
    except (Exception, SystemExit) as error:
        raise policy_failure(policy, game.record, error) from None
    for action in game.actions():
        if chosen in (action, action.code):
            return action
    raise illegal_choice(policy, game.record, str(chosen))
