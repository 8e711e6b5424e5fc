"""Where stacks are kept, and how they run out. Nothing here sets off a trigger.

A status that has no triggers, and ends with the fight, may have a slot in every body. Any other is an aura in the
fight's list, as relics, Powers, passives and traits are. The two behave alike.
"""

from echospire_sim.core.effects.totals import follow_stacks, refresh_totals
from echospire_sim.core.effects.triggers import weaken_queued
from echospire_sim.core.groups import TICKING_LIFETIMES
from echospire_sim.core.jit import bits, clear, copy_items, inline_kernel, kernel, lowest_bit, noinline_kernel, rarely
from echospire_sim.core.ledger import NO_TALLY, is_logging, log, run_out_of
from echospire_sim.core.limits import FIRST_ENEMY, FIRST_GRAVE, HERO, MAX_AURAS, NONE, PRIMER_BITS, Capacity
from echospire_sim.core.lookups import find_aura
from echospire_sim.core.state import Game
from echospire_sim.core.tables import AuraDefinition, Rules
from echospire_sim.core.vocabulary import EventKind, Lifetime, Origin

# One bit in each primer's part of a mask.
_EACH_PRIMER = sum(1 << bit for bit in range(0, 63, PRIMER_BITS))


@inline_kernel
def primer_bits(owner: int) -> int:
    """A body's bits in a mask of primers. Only the hero and enemies have any."""
    if owner == HERO:
        return _EACH_PRIMER
    return _EACH_PRIMER << 1 + owner - FIRST_ENEMY if FIRST_ENEMY <= owner < FIRST_ENEMY + PRIMER_BITS - 1 else 0


@inline_kernel
def change_stacks(game: Game, rules: Rules, owner: int, definition: int, amount: int, origin: int, tally: int) -> int:
    """Add or take stacks within their range, and give the change. A new aura's effects are put down to the last two."""
    defined = rules.auras[definition]
    if defined.slot == NONE:
        return _change_aura(game, rules, owner, definition, amount, origin, tally)
    before = game.fight.bodies[owner].stacks[defined.slot]
    after = max(defined.least, min(before + amount, defined.most))
    if after != before:
        _log_change(game, rules, owner, defined, before, after)
        _set_slot(game, rules, owner, defined, after)
    return after - before


@kernel
def take_stacks(game: Game, rules: Rules, owner: int, definition: int, held: int, amount: int) -> int:
    """Take up to `amount` of those `held`, and say how many went. Stacks below 0 stay."""
    return -change_stacks(game, rules, owner, definition, -min(amount, max(held, 0)), Origin.MECHANIC, NO_TALLY)


@inline_kernel
def _log_change(game: Game, rules: Rules, owner: int, defined: AuraDefinition, before: int, after: int) -> None:
    if is_logging(game) and not (defined.is_inborn or defined.is_relic or defined.is_hidden) and owner < FIRST_GRAVE:
        log(game, rules, EventKind.STATUS, owner, defined.symbol, after - before, after, 0)


@inline_kernel
def _set_slot(game: Game, rules: Rules, owner: int, defined: AuraDefinition, stacks: int) -> None:
    body, slot = game.fight.bodies[owner], defined.slot
    before, body.stacks[slot] = body.stacks[slot], stacks
    body.held = body.held & ~(1 << slot) | (stacks != 0) << slot
    _follow(game, rules, owner, defined, before, stacks)


@inline_kernel
def _follow(game: Game, rules: Rules, owner: int, defined: AuraDefinition, before: int, after: int) -> None:
    if rarely(defined.primer != NONE):
        board, bit = game.fight.board, primer_bits(owner) & (1 << PRIMER_BITS) - 1
        bit <<= PRIMER_BITS * defined.primer
        board.primed = board.primed | bit if after >= rules.primers[defined.primer].needed else board.primed & ~bit
    follow_stacks(game, rules, owner, defined, before, after)


@inline_kernel
def add_aura(game: Game, rules: Rules, owner: int, definition: int, origin: int) -> None:
    """A relic, or something that is part of its owner."""
    _change_aura(game, rules, owner, definition, 1, origin, NO_TALLY)


@noinline_kernel
def _change_aura(game: Game, rules: Rules, owner: int, definition: int, amount: int, origin: int, tally: int) -> int:
    fight, defined = game.fight, rules.auras[definition]
    index = find_aura(game, owner, definition)
    before = 0 if index == NONE else fight.auras[index].stacks
    after = max(defined.least, min(before + amount, defined.most))
    if after == before:
        return 0
    if index == NONE:
        if fight.aura_count == MAX_AURAS:
            run_out_of(game, rules, Capacity.STATUSES, defined.symbol)
            return 0
        index = _insert_aura(game, owner, defined)
        fight.auras[index].definition, fight.auras[index].origin, fight.auras[index].tally = definition, origin, tally
    fight.auras[index].stacks = after
    _log_change(game, rules, owner, defined, before, after)
    if after < before or after == 0:
        weaken_queued(game, rules, fight.auras[index])
    if after == 0:
        game.scratch.departed = fight.auras[index]
        fight.aura_count -= 1
        copy_items(fight.auras, index, fight.auras, index + 1, fight.aura_count - index)
    _follow(game, rules, owner, defined, before, after)
    return after - before


@inline_kernel
def _insert_aura(game: Game, owner: int, defined: AuraDefinition) -> int:
    """The living are sorted by owner, and for each owner by age."""
    fight = game.fight
    index = fight.aura_count
    while index > 0 and fight.auras[index - 1].owner > owner:
        fight.auras[index] = fight.auras[index - 1]
        index -= 1
    fight.aura_count += 1
    clear(fight.auras[index])
    fight.auras[index].owner, fight.auras[index].hooks = owner, defined.hooks
    fight.listening |= defined.hooks
    fight.auras_expire |= defined.decay > 0
    return index


@inline_kernel
def decayed(stacks: int, decay: int) -> int:
    return max(0, stacks - decay) if stacks > 0 else min(0, stacks + decay)


@inline_kernel
def decay_statuses(game: Game, rules: Rules) -> None:
    """At the end of a round."""
    fight = game.fight
    for owner in bits(fight.board.alive):
        if fight.bodies[owner].held & rules.decaying:
            _decay_slots(game, rules, owner)
    if fight.auras_expire:
        expire_auras(game, rules, Lifetime.ROUND, 0)


@kernel
def _decay_slots(game: Game, rules: Rules, owner: int) -> None:
    body = game.fight.bodies[owner]
    for slot in bits(body.held & rules.decaying & ~body.fresh):
        defined = rules.auras[rules.slots[slot]]
        _set_slot(game, rules, owner, defined, decayed(body.stacks[slot], defined.decay))
    body.fresh = 0


@kernel
def empty_slots(game: Game, rules: Rules, owner: int, slots: int) -> None:
    body = game.fight.bodies[owner]
    for slot in bits(body.held & slots):
        _set_slot(game, rules, owner, rules.auras[rules.slots[slot]], 0)
    body.fresh = 0


@kernel
def expire_auras(game: Game, rules: Rules, ended: int, owners: int) -> None:
    """Drop the auras of the bodies in the mask `owners`, and all that last no longer than `ended`.

    The end of a round is when they decay.
    """
    fight = game.fight
    kept = changed = 0
    fight.listening = fight.card_hooks
    fight.auras_expire = False
    for index in range(fight.aura_count):
        aura = fight.auras[index]
        defined = rules.auras[aura.definition]
        stacks = aura.stacks
        if ended == Lifetime.ROUND:
            aura.stacks, aura.fresh = stacks if aura.fresh else decayed(stacks, defined.decay), False
        elif _ends_with(defined.lifetime, ended) or owners >> aura.owner & 1:
            aura.stacks = 0
        if aura.stacks != stacks and defined.quantities:
            changed |= 1 << aura.owner
            if rarely(defined.primer != NONE):
                _follow(game, rules, aura.owner, defined, stacks, aura.stacks)
        if aura.stacks != 0:
            fight.listening |= aura.hooks
            fight.auras_expire |= defined.decay > 0
            fight.auras[kept] = aura
            kept += 1
    fight.aura_count = kept
    for owner in bits(changed & ~owners):
        refresh_totals(game, rules, owner)


@inline_kernel
def _ends_with(lifetime: int, ended: int) -> bool:
    return lifetime == ended or (ended == Lifetime.COMBAT and lifetime in TICKING_LIFETIMES)


@inline_kernel
def drop_auras_of(game: Game, rules: Rules, owners: int) -> None:
    """The auras are sorted by owner, so the last one may show that there is nothing to do."""
    count = game.fight.aura_count
    if count > 0 and game.fight.auras[count - 1].owner >= lowest_bit(owners):
        expire_auras(game, rules, NONE, owners)
