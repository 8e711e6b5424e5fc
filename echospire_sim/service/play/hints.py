"""A policy's advice to a person, for the server and for a client that plays alone."""

from echospire_policies.registry import PolicySpec, find_policy
from echospire_sim.api.models.runs import Hint, NamedAction
from echospire_sim.game.game import Game
from echospire_sim.runner.selection import DEFAULT_POLICY
from echospire_sim.runner.stepwise import decider, illegal_choice, policy_failure


def hint_for(game: Game, policy: PolicySpec | None = None) -> Hint:
    """The policy is shown a copy with all that is hidden dealt again. The same moment gets the same hint."""
    policy, step = policy or find_policy(DEFAULT_POLICY), len(game.codes)
    twin = game.redealt(step)
    try:
        chosen = decider(twin, policy, policy.mind(twin.content, twin.record.setup))()
    except (Exception, SystemExit) as error:
        raise policy_failure(policy, game.record, error) from None
    for action in game.actions():
        if chosen in (action, action.code):
            return Hint(step=step, policy=policy.id, action=NamedAction.of(action))
    raise illegal_choice(policy, game.record, str(chosen))
