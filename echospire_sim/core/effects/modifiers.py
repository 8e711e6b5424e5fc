"""Applies modifiers to a quantity, where a body's totals do not tell all.

`begin` starts one, `include` takes in a body's modifiers, `result` works it out, and `commit` spends the stacks and
queues the effects of those that applied. Without the last step, the game is left as it was.
"""

from echospire_sim.core.effects.formulas import holds
from echospire_sim.core.effects.stacks import primer_bits, take_stacks
from echospire_sim.core.effects.totals import MAX_PRODUCT, is_in_range, modifier_amount, reduced
from echospire_sim.core.effects.triggers import blank_frame, fire_on_loss, keep_queued
from echospire_sim.core.groups import SUMMED
from echospire_sim.core.jit import bits, cold_kernel, inline_kernel, kernel, noinline_kernel, quotient, rarely
from echospire_sim.core.ledger import NO_TALLY, checked, count_mechanic_status, hit_cap, log, run_out_of
from echospire_sim.core.limits import (
    FIRST_GRAVE,
    GONE_ENEMY,
    HERO,
    MAX_ACTIVE_MODIFIERS,
    MAX_EFFECTS_PER_ACTION,
    MAX_VALUE,
    NONE,
    PRIMER_BITS,
    Capacity,
)
from echospire_sim.core.lookups import stacks_of
from echospire_sim.core.state import ActiveModifier, Frame, Game
from echospire_sim.core.tables import ModifierRow, Rules
from echospire_sim.core.vocabulary import Cap, Change, EventKind, Factor, Origin, Quantity, Trigger

# The bits of an amount that any product of percentages leaves room for.
_LIMB = 20
# One percentage multiplies by less than this, so that a product can take it in.
_MOST_FACTOR = 1 << 22
_OF_STACKS = 1 << Quantity.STACKS_GAINED | 1 << Quantity.STACKS_GIVEN


@inline_kernel
def is_special(game: Game, owner: int, quantity: int) -> bool:
    return rarely(game.fight.bodies[owner].special >> quantity & 1)


@inline_kernel
def modified(game: Game, rules: Rules, owner: int, quantity: int, value: int, card: int, commits: bool) -> int:
    """A quantity that concerns one body, and perhaps a card."""
    if is_special(game, owner, quantity):
        return _modified_in_full(game, rules, owner, quantity, value, card, commits)
    return value + game.fight.bodies[owner].bonus[quantity] if quantity in SUMMED else value


@noinline_kernel
def _modified_in_full(game: Game, rules: Rules, owner: int, quantity: int, value: int, card: int, commits: bool) -> int:
    begin(game, value, card, Origin.MECHANIC, 0, commits)
    include(game, rules, owner, GONE_ENEMY, 1 << quantity, 0)
    return finish(game, rules, value, commits)


@inline_kernel
def finish(game: Game, rules: Rules, value: int, commits: bool) -> int:
    """`result`, for a number that must fit, and then `commit` if asked."""
    value = result(game, rules, value, False)
    if not commits:
        return max(-MAX_VALUE, min(value, MAX_VALUE))
    value = checked(game, rules, value, game.scratch.working.frame.cause)
    commit(game, rules)
    return value


@kernel
def begin(game: Game, value: int, card: int, origin: int, subject: int, is_real: bool) -> None:
    """Only a real one may end the run, if a formula's number is too large."""
    working = game.scratch.working
    frame = blank_frame(working.frame, HERO, HERO, Origin.MECHANIC)
    frame.event_amount, frame.card = max(-MAX_VALUE, min(value, MAX_VALUE)), card
    frame.event_origin, frame.event_subject, frame.triggered = origin, subject, is_real
    working.add = working.count = 0
    working.top = working.bottom = 1
    working.cap = MAX_VALUE + 1
    working.cancelled, working.factor = False, Factor.MODIFIER


@noinline_kernel
def include(game: Game, rules: Rules, owner: int, other: int, quantities: int, primed: int) -> None:
    """A body's modifiers of a mask of quantities, in which `other` is the target. `primed` is the Attack's."""
    fight, body, frame = game.fight, game.fight.bodies[owner], game.scratch.working.frame
    frame.source, frame.grave = (HERO, owner) if owner >= FIRST_GRAVE else (owner, 0)
    frame.target, frame.origin, frame.tally = other, Origin.MECHANIC, NO_TALLY
    for slot in bits(body.held):
        defined = rules.auras[rules.slots[slot]]
        if defined.quantities & quantities and defined.primer == NONE:
            _include_rows(game, rules, owner, rules.slots[slot], body.stacks[slot], quantities)
    for bit in bits(primed & primer_bits(owner)):
        status = rules.primers[quotient(bit, PRIMER_BITS)].status
        _include_rows(game, rules, owner, status, max(1, stacks_of(game, rules, owner, status)), quantities)
    for index in range(fight.aura_count):
        aura = fight.auras[index]
        defined = rules.auras[aura.definition]
        if defined.quantities & quantities and aura.owner == owner and defined.primer == NONE:
            frame.origin, frame.tally = aura.origin, aura.tally
            _include_rows(game, rules, owner, aura.definition, aura.stacks, quantities)


@noinline_kernel
def _include_rows(game: Game, rules: Rules, owner: int, definition: int, stacks: int, quantities: int) -> None:
    working, defined = game.scratch.working, rules.auras[definition]
    frame = working.frame
    for number in range(defined.modifiers.first, defined.modifiers.end):
        row = rules.modifiers[number]
        if not (quantities >> row.quantity & 1 and is_in_range(row, stacks)):
            continue
        if quantities & _OF_STACKS and row.status != NONE and row.status != frame.event_subject:
            continue
        working.is_unsteady |= not row.is_steady
        frame.stacks, frame.cause = stacks, defined.symbol * frame.triggered
        is_last = row.change == Change.SET or row.change == Change.CANCEL
        if is_last or holds(game, rules, frame, row.condition):
            if not is_last:
                _take_in(game, rules, row, modifier_amount(game, rules, frame, defined, row), defined.symbol)
            if is_last or row.spends > 0 or row.effects.end > row.effects.first:
                _note_active(game, rules, owner, definition, number, not is_last)


@inline_kernel
def _take_in(game: Game, rules: Rules, row: ModifierRow, amount: int, symbol: int) -> None:
    working = game.scratch.working
    if row.change == Change.CAP:
        working.cap = min(working.cap, amount)
    elif row.change == Change.ADD:
        add_in(game, rules, working.factor, symbol, amount)
    else:
        scale_in(game, rules, working.factor, symbol, 100 + amount)


@inline_kernel
def add_in(game: Game, rules: Rules, factor: int, symbol: int, amount: int) -> None:
    game.scratch.working.add += amount
    if game.scratch.working.explains and amount != 0:
        log(game, rules, EventKind.FACTOR, HERO, symbol, factor, max(-MAX_VALUE, min(amount, MAX_VALUE)), 0)


@kernel
def scale_in(game: Game, rules: Rules, factor: int, symbol: int, percent: int) -> None:
    working, percent = game.scratch.working, max(0, percent)
    if percent >= _MOST_FACTOR:
        working.top = working.bottom = 0
    elif percent != 100 and working.bottom != 0:
        working.top, working.bottom = reduced(working.top * percent, working.bottom * 100, MAX_PRODUCT)
        if working.explains:
            log(game, rules, EventKind.FACTOR, HERO, symbol, factor, percent, 100)


@kernel
def _note_active(game: Game, rules: Rules, owner: int, definition: int, row: int, applies: bool) -> None:
    working = game.scratch.working
    frame = working.frame
    if working.count == MAX_ACTIVE_MODIFIERS:
        if frame.triggered:
            run_out_of(game, rules, Capacity.MODIFIERS, frame.cause)
        return
    active = working.active[working.count]
    working.count += 1
    active.row, active.stacks, active.definition, active.applies = row, frame.stacks, definition, applies
    active.owner, active.other, active.origin, active.tally = owner, frame.target, frame.origin, frame.tally


@noinline_kernel
def result(game: Game, rules: Rules, value: int, is_hit: bool) -> int:
    """One that is too large to work out is above `MAX_VALUE`. A hit stops at 0, and then nothing replaces it."""
    working = game.scratch.working
    value += working.add
    value = scaled_by(max(0, value), working.top, working.bottom) + (0 if is_hit else min(0, value))
    working.reached = value = max(0, min(value, working.cap)) if is_hit else min(value, working.cap)
    for place in range(working.count):
        active = working.active[place]
        if not active.applies and not working.cancelled and (value > 0 or not is_hit):
            value = _replace(game, rules, active, value)
    return value


@inline_kernel
def _replace(game: Game, rules: Rules, active: ActiveModifier, value: int) -> int:
    working, row, defined = game.scratch.working, rules.modifiers[active.row], rules.auras[active.definition]
    frame = _as_holder(working.frame, active)
    frame.cause, frame.event_amount = defined.symbol * frame.triggered, min(value, MAX_VALUE)
    active.applies = holds(game, rules, frame, row.condition)
    if not active.applies:
        return value
    working.cancelled = row.change == Change.CANCEL
    return 0 if working.cancelled else modifier_amount(game, rules, frame, defined, row)


@inline_kernel
def _as_holder(frame: Frame, active: ActiveModifier) -> Frame:
    frame.source, frame.grave = (HERO, active.owner) if active.owner >= FIRST_GRAVE else (active.owner, 0)
    frame.target, frame.stacks, frame.origin, frame.tally = active.other, active.stacks, active.origin, active.tally
    return frame


@inline_kernel
def scaled_by(amount: int, top: int, bottom: int) -> int:
    """`amount * top // bottom`, for an amount that is not negative. With a `bottom` of 0, it is too large."""
    if rarely(amount >> _LIMB or bottom == 0):
        return _scaled_by_parts(amount, top, bottom)
    return quotient(amount * top, bottom)


@cold_kernel
def _scaled_by_parts(amount: int, top: int, bottom: int) -> int:
    """By long division, since the product may not fit in 64 bits."""
    if bottom == 0 or amount >> 2 * _LIMB + 2:
        return MAX_VALUE + 1 if amount > 0 and (top > 0 or bottom == 0) else 0
    high = (amount >> _LIMB) * top
    if high // bottom > MAX_VALUE:
        return MAX_VALUE + 1
    rest = (high % bottom << _LIMB) + (amount & (1 << _LIMB) - 1) * top
    return (high // bottom << _LIMB) + rest // bottom


@noinline_kernel
def commit(game: Game, rules: Rules) -> None:
    working, work = game.scratch.working, game.work
    for place in range(working.count):
        active = working.active[place]
        row, symbol = rules.modifiers[active.row], rules.auras[active.definition].symbol
        if not active.applies or active.owner >= FIRST_GRAVE:
            continue
        if row.effects.end > row.effects.first:
            if work.queued == MAX_EFFECTS_PER_ACTION:
                hit_cap(game, rules, Cap.EFFECTS, symbol)
                return
            work.queue[work.queued] = working.frame
            frame = _as_holder(work.queue[work.queued], active)
            frame.row, frame.end, frame.cause = row.effects.first, row.effects.end, symbol
            frame.event_amount = max(-MAX_VALUE, min(working.reached, MAX_VALUE))
            keep_queued(game, True)
        if row.spends > 0:
            spend(game, rules, active.owner, active.definition, row.spends, NONE)


@kernel
def spend(game: Game, rules: Rules, owner: int, status: int, amount: int, card: int) -> None:
    """The owner may be gone."""
    if owner < GONE_ENEMY:
        amount = take_stacks(game, rules, owner, status, stacks_of(game, rules, owner, status), amount)
    if owner != HERO:
        count_mechanic_status(game, status)
    fire_on_loss(game, rules, Trigger.STATUS_SPENT, owner, amount, card, Origin.CARD, status)
