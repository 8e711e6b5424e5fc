"""How large a hit is."""

from echospire_sim.core.effects.modifiers import add_in, begin, commit, finish, include, result, scale_in, scaled_by
from echospire_sim.core.effects.totals import MAX_PRODUCT, reduced
from echospire_sim.core.groups import DEALT, TAKEN
from echospire_sim.core.jit import inline_kernel, noinline_kernel, rarely
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_VALUE, NONE
from echospire_sim.core.lookups import as_target, own_body
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Factor, Quantity

_DEALT, _TAKEN = DEALT.mask, TAKEN.mask
_BASES = 1 << Quantity.BASE_DAMAGE | 1 << Quantity.BASE_DAMAGE_TAKEN


@inline_kernel
def _is_own_side(frame: Frame, victim: int) -> bool:
    return (frame.source >= FIRST_ENEMY) == (victim >= FIRST_ENEMY)


@inline_kernel
def is_plain_hit(game: Game, frame: Frame, victim: int) -> bool:
    """Whether the totals of the bodies that have a part in it tell all."""
    bodies = game.fight.bodies
    is_friend = (frame.source != HERO) & (frame.source < FIRST_ENEMY)
    dealt = bodies[own_body(frame)].special | is_friend * bodies[HERO].special
    return not rarely(dealt & _DEALT | bodies[victim].special & _TAKEN | frame.primed)


@inline_kernel
def hit_amount(game: Game, rules: Rules, frame: Frame, victim: int, base: int, attack: bool) -> int:
    """For a plain hit, what `modified_hit` gives. One that is too large to work out is above `MAX_VALUE`."""
    if rarely(_is_own_side(frame, victim)):
        return max(0, base)
    body, attacker = game.fight.bodies[victim], game.fight.bodies[own_body(frame)]
    base += frame.extra_damage
    if attack:
        if rarely((frame.source != HERO) & (frame.source < FIRST_ENEMY)):
            return modified_hit(game, rules, frame, victim, base - frame.extra_damage, attack, False)
        scale, taken = attacker.attack_scale, body.attack_taken_scale
        base += attacker.bonus[Quantity.ATTACK_DAMAGE]
    else:
        scale = attacker.damage_scale if frame.source >= FIRST_ENEMY else game.fight.bodies[HERO].damage_scale
        taken = body.taken_scale
    top, bottom = reduced(scale.top * taken.top, scale.bottom * taken.bottom, MAX_PRODUCT)
    return scaled_by(max(0, base), top, bottom)


@noinline_kernel
def modified_hit(game: Game, rules: Rules, frame: Frame, victim: int, base: int, attack: bool, is_real: bool) -> int:
    """The splice and the modifiers of the base go first, and then all others as one. The caller commits those.

    None applies to damage that a side does to itself. The hero's of all damage cover the whole side.
    """
    attacker, primed = own_body(frame), frame.primed * attack
    begin(game, base, frame.card, frame.origin, int(attack), is_real)
    if _is_own_side(frame, victim):
        return max(0, base)
    add_in(game, rules, Factor.SPLICE, 0, frame.extra_damage)
    base += frame.extra_damage
    if attack and (primed or (game.fight.bodies[attacker].special | game.fight.bodies[victim].special) & _BASES):
        game.scratch.working.add, game.scratch.working.factor = 0, Factor.BASE_MODIFIER
        include(game, rules, attacker, victim, 1 << Quantity.BASE_DAMAGE, primed)
        include(game, rules, victim, as_target(frame), 1 << Quantity.BASE_DAMAGE_TAKEN, primed)
        base = result(game, rules, base, True)
        if is_real:
            commit(game, rules)
    begin(game, base, frame.card, frame.origin, int(attack), is_real)
    leader = attacker if frame.source >= FIRST_ENEMY else HERO
    own = (attacker == leader) << Quantity.DAMAGE | attack << Quantity.ATTACK_DAMAGE
    include(game, rules, attacker, victim, own, primed)
    if attacker != leader:
        include(game, rules, HERO, victim, 1 << Quantity.DAMAGE, 0)
    if attack and frame.source >= FIRST_ENEMY:
        scale_in(game, rules, Factor.BONUSES, 0, game.fight.board.enemy_damage_percent)
    taken = 1 << Quantity.DAMAGE_TAKEN | attack << Quantity.ATTACK_DAMAGE_TAKEN
    include(game, rules, victim, as_target(frame), taken, primed)
    return result(game, rules, base, True)


@noinline_kernel
def stopping_block(game: Game, rules: Rules, frame: Frame, victim: int, attack: bool, commits: bool) -> int:
    """The most of a hit that the victim's Block may stop, or NONE if it passes any Block."""
    primed = frame.primed * attack
    if not (primed or game.fight.bodies[victim].special >> Quantity.DAMAGE_BLOCKED & 1):
        return MAX_VALUE
    block = game.fight.bodies[victim].block
    begin(game, block, frame.card, frame.origin, int(attack), commits)
    include(game, rules, victim, as_target(frame), 1 << Quantity.DAMAGE_BLOCKED, primed)
    pierces = game.scratch.working.cap <= 0
    stopped = finish(game, rules, block, commits)
    return NONE if pierces or game.scratch.working.cancelled else max(0, stopped)
