"""Which of a pack's statuses plays each role that the hand-written policies know, and how strongly."""

from functools import lru_cache

from echospire_policies.mind import Mind, Roles
from echospire_sim.core.jit import inline_kernel
from echospire_sim.core.limits import NONE
from echospire_sim.core.lookups import stacks_of
from echospire_sim.core.state import Game
from echospire_sim.core.tables import ModifierRow, Rules
from echospire_sim.core.vocabulary import Gain, Quantity
from echospire_sim.ruleset.content import Content


@inline_kernel
def stacks_in_role(game: Game, rules: Rules, mind: Mind, owner: int, role: int) -> int:
    status = mind.roles.statuses[role]
    return 0 if status == NONE else stacks_of(game, rules, owner, status)


@inline_kernel
def most_in_role(rules: Rules, mind: Mind, role: int) -> int:
    status = mind.roles.statuses[role]
    return 0 if status == NONE else rules.auras[status].most


@lru_cache(maxsize=8)
def find_roles(content: Content) -> Roles:
    rules, roles = content.rules, Roles(immunity=NONE)
    found = {role: content.rows["statuses"][key] for key, role in reversed(content.writer.summariser.roles.items())}
    for role in Gain:
        roles.statuses[role] = found.get(role, NONE)

    def modifiers(status: int) -> list[ModifierRow]:
        span = rules.auras[status].modifiers
        return [rules.modifiers[row] for row in range(span.first, span.end)]

    percents = {
        role: abs(modifiers(found[role])[0].amount.constant) for role in found.keys() & {Gain.EXPOSURE, Gain.WEAKNESS}
    }
    roles.exposure_percent, roles.weakness_percent = percents.get(Gain.EXPOSURE, 0), percents.get(Gain.WEAKNESS, 0)
    roles.debt_harm = content.pack.rules.burnout_damage or 0
    for status in content.rows["statuses"].values():
        if any(
            row.quantity == Quantity.STACKS_GAINED and row.status == found.get(Gain.STUN) for row in modifiers(status)
        ):
            roles.immunity = status
    return roles
