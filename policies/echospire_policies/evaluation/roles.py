"""Reads the status that plays a role, in a pack that may have none."""

from echospire_policies.mind import Mind
from echospire_sim.core.jit import inline_kernel
from echospire_sim.core.limits import NONE
from echospire_sim.core.lookups import stacks_of
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules


@inline_kernel
def stacks_in_role(game: Game, rules: Rules, mind: Mind, owner: int, role: int) -> int:
    status = mind.roles.statuses[role]
    return 0 if status == NONE else stacks_of(game, rules, owner, status)


@inline_kernel
def most_in_role(rules: Rules, mind: Mind, role: int) -> int:
    status = mind.roles.statuses[role]
    return 0 if status == NONE else rules.auras[status].most
