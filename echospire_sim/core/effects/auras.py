"""Auras: the relics, Powers, passives, traits and content-defined statuses that bodies carry."""

from echospire_sim.core.effects.formulas import value_of
from echospire_sim.core.effects.triggers import scratch_frame, weaken_queued
from echospire_sim.core.groups import SUMMED_MODIFIERS, TICKING_LIFETIMES
from echospire_sim.core.jit import bits, clear, cold_kernel, copy_items, inline_kernel, kernel, lowest_bit
from echospire_sim.core.ledger import hit_cap, is_logging, log, run_out_of
from echospire_sim.core.limits import FIRST_ENEMY, FIRST_GRAVE, MAX_AURAS, MAX_VALUE, NONE, Capacity
from echospire_sim.core.lookups import find_aura
from echospire_sim.core.state import Body, Game, Ratio
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Cap, EventKind, Lifetime, Modifier

# Leaves room in 64 bits for the amount, Breach and Drag.
MAX_RATIO = 1 << 26
# A fraction is rounded only while its divisor keeps this much, which is five digits.
_LEAST_ROUNDED = 1 << 16


@kernel
def add_aura(game: Game, rules: Rules, owner: int, definition: int, stacks: int, origin: int, tally: int) -> int:
    """Give a body stacks of an aura, and say how many it took."""
    fight = game.fight
    defined = rules.auras[definition]
    index = find_aura(game, owner, definition)
    if index == NONE:
        if fight.aura_count == MAX_AURAS:
            run_out_of(game, rules, Capacity.STATUSES, defined.symbol)
            return 0
        # The living are sorted by owner, and for each owner by age.
        index = fight.aura_count
        while index > 0 and fight.auras[index - 1].owner > owner:
            fight.auras[index] = fight.auras[index - 1]
            index -= 1
        fight.aura_count += 1
        aura = fight.auras[index]
        clear(aura)
        aura.definition = definition
        aura.owner = owner
        aura.origin = origin
        aura.tally = tally
        aura.hooks = defined.hooks
        fight.listening |= defined.hooks
        fight.auras_expire |= defined.lifetime in TICKING_LIFETIMES
    aura = fight.auras[index]
    added = min(stacks, rules.max_stacks - aura.stacks)
    aura.stacks += added
    aura.fresh = fight.board.hand_discarded
    if is_logging(game) and not defined.is_inborn and not defined.is_relic:
        log(game, rules, EventKind.STATUS, owner, defined.symbol, added, aura.stacks, 0)
    if defined.modifiers.end > defined.modifiers.first:
        refresh_modifiers(game, rules, owner)
    return added


@kernel
def remove_aura(game: Game, rules: Rules, owner: int, definition: int, stacks: int) -> int:
    """Take stacks of an aura from a body, and say how many went."""
    index = find_aura(game, owner, definition)
    if index == NONE:
        return 0
    fight = game.fight
    aura = fight.auras[index]
    removed = min(stacks, aura.stacks)
    aura.stacks -= removed
    if owner < FIRST_GRAVE:
        log(game, rules, EventKind.STATUS, owner, rules.auras[definition].symbol, -removed, aura.stacks, 0)
    weaken_queued(game, rules, aura)
    if aura.stacks == 0:
        fight.aura_count -= 1
        copy_items(fight.auras, index, fight.auras, index + 1, fight.aura_count - index)
    refresh_modifiers(game, rules, owner)
    return removed


@kernel
def expire_auras(game: Game, rules: Rules, ended: int, owners: int) -> None:
    """Drop the auras of the bodies in the mask `owners`, and all that last no longer than `ended`.

    The end of a round also takes a stack from those that count turns.
    """
    fight = game.fight
    kept = 0
    changed = 0
    fight.listening = 0
    fight.auras_expire = False
    for index in range(fight.aura_count):
        aura = fight.auras[index]
        defined = rules.auras[aura.definition]
        stacks = aura.stacks
        if ended == Lifetime.ROUND and aura.fresh:
            aura.fresh = False
        elif _ends_with(defined.lifetime, ended) or owners >> aura.owner & 1:
            aura.stacks = 0
        elif defined.lifetime == Lifetime.TURNS and ended == Lifetime.ROUND:
            aura.stacks -= 1
        if aura.stacks != stacks and defined.modifiers.end > defined.modifiers.first:
            changed |= 1 << aura.owner
        if aura.stacks > 0:
            fight.listening |= aura.hooks
            fight.auras_expire |= defined.lifetime in TICKING_LIFETIMES
            fight.auras[kept] = aura
            kept += 1
    fight.aura_count = kept
    for owner in bits(changed & ~owners):
        refresh_modifiers(game, rules, owner)


@inline_kernel
def _ends_with(lifetime: int, ended: int) -> bool:
    return lifetime == ended or (ended == Lifetime.COMBAT and lifetime in TICKING_LIFETIMES)


@inline_kernel
def drop_auras_of(game: Game, rules: Rules, owners: int) -> None:
    """The auras are sorted by owner, so the last one may show that there is nothing to do."""
    count = game.fight.aura_count
    if count > 0 and game.fight.auras[count - 1].owner >= lowest_bit(owners):
        expire_auras(game, rules, NONE, owners)


@inline_kernel
def reset_modifiers(game: Game, rules: Rules, owner: int) -> None:
    body = game.fight.bodies[owner]
    clear(body.bonus)
    body.bonus[Modifier.BLOCK_CAP] = rules.max_block
    body.damage_scale.top = body.damage_scale.bottom = 1
    body.taken_scale.top = body.taken_scale.bottom = 1
    body.attack_scale.top = game.fight.board.enemy_damage_percent if owner >= FIRST_ENEMY else 100
    body.attack_scale.bottom = 100


@kernel
def refresh_modifiers(game: Game, rules: Rules, owner: int) -> None:
    fight = game.fight
    body = fight.bodies[owner]
    reset_modifiers(game, rules, owner)
    for index in range(fight.aura_count):
        aura = fight.auras[index]
        defined = rules.auras[aura.definition]
        if aura.owner != owner:
            continue
        for row in range(defined.modifiers.first, defined.modifiers.end):
            frame = scratch_frame(game, owner, owner, aura.origin, defined.symbol)
            frame.stacks = aura.stacks
            amount = value_of(game, rules, frame, rules.modifiers[row].amount)
            if not _modify(body, rules.modifiers[row].modifier, amount, aura.stacks if defined.per_stack else 1):
                hit_cap(game, rules, Cap.CAPACITY, defined.symbol)
    body.block = min(body.block, body.bonus[Modifier.BLOCK_CAP])


@inline_kernel
def _modify(body: Body, modifier: int, amount: int, copies: int) -> bool:
    """Say whether the total fits."""
    if modifier == Modifier.BLOCK_CAP:
        body.bonus[modifier] = max(0, min(body.bonus[modifier], amount))
        return True
    amount *= copies
    if modifier in SUMMED_MODIFIERS:
        amount += body.bonus[modifier]
    if abs(amount) > MAX_VALUE:
        return False
    if modifier in SUMMED_MODIFIERS:
        body.bonus[modifier] = amount
        return True
    if modifier == Modifier.DAMAGE_TAKEN_PERCENT:
        return _scale_by(body.taken_scale, amount)
    if modifier == Modifier.DAMAGE_PERCENT and not _scale_by(body.damage_scale, amount):
        return False
    return _scale_by(body.attack_scale, amount)


@kernel
def _scale_by(ratio: Ratio, percent: int) -> bool:
    top, bottom = reduced(ratio.top * max(0, 100 + percent), ratio.bottom * 100)
    if bottom > 0:
        ratio.top, ratio.bottom = top, bottom
    return bottom > 0


@inline_kernel
def reduced(top: int, bottom: int) -> tuple[int, int]:
    """The same fraction in terms that fit. One that needs over seven digits is rounded, or has a `bottom` of 0."""
    return _shrunk(top, bottom) if max(top, bottom) > MAX_RATIO else (top, bottom)


@cold_kernel
def _shrunk(top: int, bottom: int) -> tuple[int, int]:
    divisor, rest = top, bottom
    while rest != 0:
        divisor, rest = rest, divisor % rest
    top, bottom = top // divisor, bottom // divisor
    while max(top, bottom) > MAX_RATIO:
        top, bottom = top >> 1, bottom >> 1
        if bottom < _LEAST_ROUNDED:
            return 0, 0
    return top, bottom
