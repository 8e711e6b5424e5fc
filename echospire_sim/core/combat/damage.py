"""Hits, HP and Block."""

from echospire_sim.core.combat.deaths import kill
from echospire_sim.core.effects.auras import reduced
from echospire_sim.core.effects.forecast_notes import is_forecast, note_block, note_harm
from echospire_sim.core.effects.statuses import apply_status, change_stacks
from echospire_sim.core.effects.triggers import fire_about
from echospire_sim.core.groups import ENEMY_ORIGINS
from echospire_sim.core.jit import bits, cold_kernel, inline_kernel, kernel, quotient, rarely
from echospire_sim.core.ledger import SAFE_BITS, check_totals, checked, is_logging, log
from echospire_sim.core.limits import FIRST_ENEMY, HERO, MAX_VALUE, NONE
from echospire_sim.core.lookups import as_target, own_body
from echospire_sim.core.state import Fight, Frame, Game
from echospire_sim.core.tables import EffectRow, Rules
from echospire_sim.core.vocabulary import Counter, EventKind, Factor, Mechanic, Modifier, Origin, Status, Trigger

# The bits of a base that any product of percentages leaves room for.
_LIMB = 20


@inline_kernel
def hit_amount(game: Game, rules: Rules, frame: Frame, victim: int, base: int, attack: bool, explain: bool) -> int:
    """Add the splice, multiply for Echo-Lock, add Strength, multiply every percentage, and round down once.

    A hit that is too large to work out gives a number above `MAX_VALUE`.
    """
    source = frame.source
    if rarely((source >= FIRST_ENEMY) == (victim >= FIRST_ENEMY)):
        # No bonus applies to damage that a side does to itself.
        return max(0, base)
    attacker = game.fight.bodies[own_body(frame)]
    body = game.fight.bodies[victim]
    base += _added(game, rules, explain, Factor.SPLICE, frame.extra_damage)
    if rarely(is_locked_on(frame, victim, attack)):
        base *= _scaled(game, rules, explain, Factor.ECHO_LOCK, rules.echo_lock_multiplier, 1)
    # The hero's bonuses to all damage cover the whole side.
    leader = attacker if source >= FIRST_ENEMY else game.fight.bodies[HERO]
    scale = leader.attack_scale if attack and (source >= FIRST_ENEMY or source == HERO) else leader.damage_scale
    top, bottom = _scaled(game, rules, explain, Factor.BONUSES, scale.top, scale.bottom), scale.bottom
    taken = body.taken_scale
    if rarely(taken.top != taken.bottom):
        top *= _scaled(game, rules, explain, Factor.DEFENCES, taken.top, taken.bottom)
        top, bottom = reduced(top, bottom * taken.bottom)
    if attack:
        base += _added(game, rules, explain, Factor.STRENGTH, attacker.stacks[Status.STRENGTH])
        if body.stacks[Status.BREACH] > 0:
            top *= _scaled(game, rules, explain, Factor.BREACH, 100 + rules.breach_percent, 100)
            bottom *= 100
        if rarely(attacker.stacks[Status.DRAG] | body.stacks[Status.DRAG_FIELD]):
            top *= _scaled(game, rules, explain, Factor.DRAG, 100 - rules.drag_percent, 100)
            bottom *= 100
    base = max(0, base)
    if rarely(base >> _LIMB or bottom == 0):
        return _large_hit(base, top, bottom)
    return quotient(base * top, bottom)


@cold_kernel
def _large_hit(base: int, top: int, bottom: int) -> int:
    """`base * top // bottom` by long division, since the product may not fit in 64 bits."""
    if bottom == 0:
        return MAX_VALUE + 1 if base > 0 else 0
    high = (base >> _LIMB) * top
    if high // bottom > MAX_VALUE:
        return MAX_VALUE + 1
    rest = (high % bottom << _LIMB) + (base & (1 << _LIMB) - 1) * top
    return (high // bottom << _LIMB) + rest // bottom


@inline_kernel
def _added(game: Game, rules: Rules, explain: bool, factor: int, amount: int) -> int:
    if explain and amount != 0:
        log(game, rules, EventKind.FACTOR, HERO, 0, factor, amount, 0)
    return amount


@inline_kernel
def _scaled(game: Game, rules: Rules, explain: bool, factor: int, top: int, bottom: int) -> int:
    if explain and top != bottom:
        log(game, rules, EventKind.FACTOR, HERO, 0, factor, top, bottom)
    return top


@cold_kernel
def _explain_hit(game: Game, rules: Rules, frame: Frame, victim: int, base: int, attack: bool) -> None:
    hit_amount(game, rules, frame, victim, base, attack, True)


@inline_kernel
def is_locked_on(frame: Frame, victim: int, attack: bool) -> bool:
    """Whether a hit cashes in Echo-Lock, which multiplies its base and passes Block."""
    return frame.locked >> victim & attack != 0


@inline_kernel
def land_hit(game: Game, rules: Rules, frame: Frame, effect: EffectRow, victim: int, base: int) -> int:
    """Spend evasion, then Block, then HP, and give the HP lost."""
    fight = game.fight
    body = fight.bodies[victim]
    source, attack = frame.source, effect.attack
    amount = hit_amount(game, rules, frame, victim, base, attack, False)
    counted = fight.board.this_turn.of
    total = amount
    if frame.origin == Origin.CARD and victim >= FIRST_ENEMY:
        total += counted[Counter.LAST_CARD_DAMAGE]
        counted[Counter.LAST_CARD_DAMAGE] = total
    if rarely(total >> SAFE_BITS) and checked(game, rules, total, frame.cause) != total:
        return 0
    if rarely(body.stacks[Status.EVASION] > 0) and amount > 0 and (source >= FIRST_ENEMY) != (victim >= FIRST_ENEMY):
        log(game, rules, EventKind.EVADED, victim, frame.cause, amount, 0, 0)
        change_stacks(game, rules, victim, Status.EVASION, -1)
        return 0
    blocked = min(amount, body.block)
    if rarely(is_locked_on(frame, victim, attack)):
        blocked = 0
        fight.board.locks_spent |= 1 << victim
    body.block -= blocked
    if is_forecast(game):
        note_harm(game, frame, effect, victim, amount, is_locked_on(frame, victim, attack))
    if is_logging(game):
        _explain_hit(game, rules, frame, victim, base, attack)
        log(game, rules, EventKind.HIT, victim, frame.cause, amount, blocked, base)
    if attack:
        fire_about(game, rules, Trigger.ATTACKED, victim, as_target(frame), amount, NONE, frame.origin)
    if rarely(fight.listening >> Trigger.BLOCK_BROKEN & 1) and blocked > 0 and body.block == 0:
        fire_about(game, rules, Trigger.BLOCK_BROKEN, victim, as_target(frame), blocked, NONE, frame.origin)
    if amount > blocked:
        return wound(game, rules, frame, victim, amount - blocked)
    gains_density = victim == HERO and game.run.progress.hero_class.mechanic == Mechanic.DENSITY
    if gains_density and amount > 0 and source >= FIRST_ENEMY:
        apply_status(game, rules, HERO, HERO, Status.DENSITY, 1, Origin.MECHANIC)
    return 0


@inline_kernel
def wound(game: Game, rules: Rules, frame: Frame, victim: int, amount: int) -> int:
    """Take HP that nothing can save, and give the amount."""
    body, combat = game.fight.bodies[victim], game.ledger.combat
    lost = min(amount, body.hp)
    body.hp -= lost
    if victim == HERO:
        # No more than the fight's total, and so checked with it.
        game.fight.board.this_turn.of[Counter.HP_LOST] += lost
        combat.damage_received = checked(game, rules, combat.damage_received + lost, frame.cause)
    elif victim >= FIRST_ENEMY and frame.origin not in ENEMY_ORIGINS:
        # By origin, since the source of a debuff's damage is the enemy that holds it.
        card = game.ledger.cards[frame.tally]
        combat.damage_dealt += lost
        card.damage += lost
        check_totals(game, rules, card, combat.damage_dealt, card.damage, frame.cause)
    if rarely(game.fight.listening >> Trigger.HP_LOST & 1) and game.fight.board.active and lost > 0:
        fire_about(game, rules, Trigger.HP_LOST, victim, as_target(frame), lost, NONE, frame.origin)
    if body.hp == 0:
        kill(game, rules, frame, victim)
    return lost


@kernel
def lose_hp(game: Game, rules: Rules, frame: Frame, victim: int, amount: int) -> int:
    """Skip Block, modifiers and evasion. A mini-game never takes the last HP."""
    if frame.origin == Origin.MINIGAME:
        amount = min(amount, game.fight.bodies[victim].hp - 1)
    if amount <= 0:
        return 0
    log(game, rules, EventKind.HP_LOST, victim, frame.cause, min(amount, game.fight.bodies[victim].hp), 0, 0)
    return wound(game, rules, frame, victim, amount)


@kernel
def heal(game: Game, rules: Rules, slot: int, amount: int, cause: int) -> int:
    body = game.fight.bodies[slot]
    healed = max(0, min(amount, body.max_hp - body.hp))
    body.hp += healed
    log(game, rules, EventKind.HEAL, slot, cause, healed, body.hp, 0)
    return healed


@kernel
def set_hp(game: Game, rules: Rules, slot: int, amount: int, cause: int) -> int:
    """Sets nothing off, and so cannot kill."""
    body = game.fight.bodies[slot]
    body.hp = max(1, min(amount, body.max_hp))
    log(game, rules, EventKind.HP_SET, slot, cause, body.hp, 0, 0)
    return body.hp


@kernel
def change_max_hp(game: Game, rules: Rules, slot: int, amount: int, cause: int) -> int:
    """A gain also heals that much."""
    body = game.fight.bodies[slot]
    change = checked(game, rules, max(1, body.max_hp + amount), cause) - body.max_hp
    body.max_hp += change
    body.hp = min(body.hp + max(change, 0), body.max_hp)
    log(game, rules, EventKind.MAX_HP, slot, cause, change, body.max_hp, 0)
    return change


@inline_kernel
def block_amount(fight: Fight, slot: int, amount: int, origin: int) -> int:
    """The Block that a body would really gain."""
    body = fight.bodies[slot]
    if origin == Origin.CARD:
        if body.stacks[Status.NO_CARD_BLOCK] > 0:
            return 0
        amount += body.bonus[Modifier.BLOCK_BONUS]
    return max(0, min(amount, body.bonus[Modifier.BLOCK_CAP] - body.block))


@inline_kernel
def gain_block(game: Game, rules: Rules, frame: Frame, slot: int, amount: int) -> int:
    body = game.fight.bodies[slot]
    gained = block_amount(game.fight, slot, amount, frame.origin)
    if gained > 0:
        body.block += gained
        if is_forecast(game):
            note_block(game, frame, slot, gained)
        if slot < FIRST_ENEMY:
            combat, card = game.ledger.combat, game.ledger.cards[frame.tally]
            combat.block_gained += gained
            card.block += gained
            check_totals(game, rules, card, combat.block_gained, card.block, frame.cause)
        log(game, rules, EventKind.BLOCK, slot, frame.cause, gained, body.block, 0)
        fire_about(game, rules, Trigger.BLOCK_GAINED, slot, as_target(frame), gained, NONE, frame.origin)
    return gained


@kernel
def lose_block(game: Game, rules: Rules, slot: int, amount: int, cause: int) -> int:
    body = game.fight.bodies[slot]
    lost = max(0, min(amount, body.block))
    if lost > 0:
        body.block -= lost
        log(game, rules, EventKind.BLOCK, slot, cause, -lost, body.block, 0)
    return lost


@inline_kernel
def shed_block(fight: Fight, slots: int) -> None:
    """Cut Block to what each body keeps: all of it in Stasis, otherwise one for each stack of Density."""
    for slot in bits(slots):
        body = fight.bodies[slot]
        if body.stacks[Status.STASIS] == 0:
            kept = body.stacks[Status.DENSITY] + body.bonus[Modifier.BLOCK_KEPT]
            body.block = min(body.block, max(0, kept))
