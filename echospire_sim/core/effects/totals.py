"""A body's totals: what its modifiers come to wherever they depend on nothing but their stacks."""

from echospire_sim.core.effects.formulas import value_of
from echospire_sim.core.effects.triggers import scratch_frame
from echospire_sim.core.jit import bits, clear, cold_kernel, inline_kernel, kernel, rarely
from echospire_sim.core.ledger import hit_cap
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, MAX_VALUE, NONE
from echospire_sim.core.state import Body, Frame, Game, Ratio
from echospire_sim.core.tables import AuraDefinition, ModifierRow, Rules
from echospire_sim.core.vocabulary import Cap, Change, Origin, Quantity

# Each total fits in this, and the product of a hit's in the second, which leaves room in 64 bits for its amount.
MAX_RATIO = 1 << 26
MAX_PRODUCT = 1 << 40
# A fraction is rounded only while its divisor keeps this much, which is five digits.
_LEAST_ROUNDED = 1 << 16


@inline_kernel
def is_in_range(row: ModifierRow, stacks: int) -> bool:
    return (stacks != 0) & (row.least <= stacks) & (stacks <= row.most)


@inline_kernel
def modifier_amount(game: Game, rules: Rules, frame: Frame, defined: AuraDefinition, row: ModifierRow) -> int:
    """For `frame.stacks`. Each copy of a Power adds its own."""
    amount = value_of(game, rules, frame, row.amount) + row.each * frame.stacks
    is_summed = row.change == Change.ADD or row.change == Change.PERCENT
    return amount * frame.stacks if defined.per_stack and is_summed else amount


@inline_kernel
def follow_stacks(game: Game, rules: Rules, owner: int, defined: AuraDefinition, before: int, after: int) -> None:
    """Bring the totals up to date with one status, without going through the rest if that can be done."""
    body, is_stale = game.fight.bodies[owner], False
    for number in range(defined.modifiers.first, defined.modifiers.end if defined.primer == NONE else 0):
        row = rules.modifiers[number]
        was, now = is_in_range(row, before), is_in_range(row, after)
        if row.is_small_sum:
            constant = row.amount.constant
            body.bonus[row.quantity] += now * (constant + row.each * after) - was * (constant + row.each * before)
        else:
            is_stale |= (was != now) | (row.is_totalled & (row.amount.formula | row.each | defined.per_stack != 0))
    if is_stale:
        refresh_totals(game, rules, owner)


@inline_kernel
def reset_totals(game: Game, rules: Rules, owner: int) -> None:
    body = game.fight.bodies[owner]
    clear(body.bonus)
    body.special = 0
    body.bonus[Quantity.MAX_BLOCK] = rules.max_block
    body.damage_scale.top = body.damage_scale.bottom = 1
    body.taken_scale.top = body.taken_scale.bottom = 1
    body.attack_taken_scale.top = body.attack_taken_scale.bottom = 1
    body.attack_scale.top = game.fight.board.enemy_damage_percent if owner >= FIRST_ENEMY else 100
    body.attack_scale.bottom = 100


@kernel
def refresh_totals(game: Game, rules: Rules, owner: int) -> None:
    fight = game.fight
    body = fight.bodies[owner]
    reset_totals(game, rules, owner)
    for slot in bits(body.held):
        _add_to_totals(game, rules, owner, rules.auras[rules.slots[slot]], body.stacks[slot])
    for index in range(fight.aura_count):
        aura = fight.auras[index]
        if aura.owner == owner:
            _add_to_totals(game, rules, owner, rules.auras[aura.definition], aura.stacks)
    body.block = min(body.block, body.bonus[Quantity.MAX_BLOCK])
    if owner < FIRST_ENEMY:
        guards = body.bonus[Quantity.TAUNT] > 0 or (owner >= FIRST_CONSTRUCT and rules.units[body.unit].guard)
        fight.board.guards = fight.board.guards & ~(1 << owner) | guards << owner
        fight.reprices |= body.special >> Quantity.COST & 1 != 0


@inline_kernel
def _add_to_totals(game: Game, rules: Rules, owner: int, defined: AuraDefinition, stacks: int) -> None:
    body = game.fight.bodies[owner]
    for number in range(defined.modifiers.first, defined.modifiers.end):
        row = rules.modifiers[number]
        if not is_in_range(row, stacks) or rarely(defined.primer != NONE):
            continue
        body.special |= (not row.is_plain) << row.quantity
        if row.is_totalled:
            amount = row.amount.constant + row.each * stacks
            if rarely(row.amount.formula != 0 or defined.per_stack):
                amount = _formula_amount(game, rules, owner, defined, row, stacks)
            if rarely(not _add_row(body, row, amount)):
                hit_cap(game, rules, Cap.CAPACITY, defined.symbol)


@cold_kernel
def _formula_amount(
    game: Game, rules: Rules, owner: int, defined: AuraDefinition, row: ModifierRow, stacks: int
) -> int:
    frame = scratch_frame(game, owner, owner, Origin.MECHANIC, defined.symbol)
    frame.stacks = stacks
    return modifier_amount(game, rules, frame, defined, row)


@inline_kernel
def _add_row(body: Body, row: ModifierRow, amount: int) -> bool:
    """Say whether the total fits."""
    quantity = row.quantity
    if row.change == Change.CAP:
        body.bonus[quantity] = max(0, min(body.bonus[quantity], amount))
        return True
    if row.change == Change.ADD:
        amount += body.bonus[quantity]
    if abs(amount) > MAX_VALUE:
        return False
    if row.change == Change.ADD:
        body.bonus[quantity] = amount
        return True
    if quantity == Quantity.DAMAGE_TAKEN or quantity == Quantity.ATTACK_DAMAGE_TAKEN:
        fits = quantity != Quantity.DAMAGE_TAKEN or _scale_by(body.taken_scale, amount)
        return fits and _scale_by(body.attack_taken_scale, amount)
    return (quantity != Quantity.DAMAGE or _scale_by(body.damage_scale, amount)) and _scale_by(
        body.attack_scale, amount
    )


@kernel
def _scale_by(ratio: Ratio, percent: int) -> bool:
    top, bottom = reduced(ratio.top * max(0, 100 + percent), ratio.bottom * 100, MAX_RATIO)
    if bottom > 0:
        ratio.top, ratio.bottom = top, bottom
    return bottom > 0


@inline_kernel
def reduced(top: int, bottom: int, most: int) -> tuple[int, int]:
    """The same fraction in terms up to `most`. One that needs more digits is rounded, or has a `bottom` of 0."""
    return _shrunk(top, bottom, most) if rarely(max(top, bottom) > most) else (top, bottom)


@cold_kernel
def _shrunk(top: int, bottom: int, most: int) -> tuple[int, int]:
    divisor, rest = top, bottom
    while rest != 0:
        divisor, rest = rest, divisor % rest
    top, bottom = top // divisor, bottom // divisor
    while max(top, bottom) > most:
        top, bottom = top >> 1, bottom >> 1
        if bottom < _LEAST_ROUNDED:
            return 0, 0
    return top, bottom
