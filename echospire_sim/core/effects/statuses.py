"""Giving and removing statuses, with the modifiers and the triggers that this involves."""

from echospire_sim.core.effects.modifiers import begin, finish, include, is_special, modified
from echospire_sim.core.effects.stacks import change_stacks, empty_slots, take_stacks
from echospire_sim.core.effects.triggers import fire_on_loss, fire_with
from echospire_sim.core.jit import cold_kernel, inline_kernel, kernel, noinline_kernel, rarely
from echospire_sim.core.ledger import count_mechanic_status, log
from echospire_sim.core.limits import FIRST_ENEMY, HERO, NONE
from echospire_sim.core.lookups import as_target, find_aura, own_body, stacks_of
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Charge, EventKind, Origin, Quantity, Spared, Stage, Trigger

_HEARD = 1 << Trigger.STATUS_APPLIED | 1 << Trigger.STATUS_GAINED


@inline_kernel
def gain_charge(game: Game, charge: int, amount: int, origin: int) -> None:
    """An ultimate never charges itself."""
    hero_class = game.run.progress.hero_class
    if hero_class.charge == charge and origin != Origin.ULTIMATE:
        game.fight.charge = min(game.fight.charge + amount, hero_class.charge_needed)


@kernel
def apply_status(game: Game, rules: Rules, frame: Frame, slot: int, status: int, amount: int, is_counted: bool) -> int:
    """Give the change. Only a status that can go below 0 takes a negative amount."""
    defined = rules.auras[status]
    if amount == 0 or (amount < 0 and defined.least == 0):
        return 0
    if is_special(game, slot, Quantity.STACKS_GAINED) or is_special(game, own_body(frame), Quantity.STACKS_GIVEN):
        amount = _modified_stacks(game, rules, frame, slot, status, amount)
    if rarely(game.stage == Stage.FIGHT_OVER) and slot == HERO:
        _carry(game, rules, defined.slot)
    added = change_stacks(game, rules, slot, status, amount, _lasting_origin(frame.origin, slot), frame.tally)
    if added == 0:
        return 0
    game.ledger.combat.statuses_applied += is_counted & (frame.source < FIRST_ENEMY)
    if defined.decay > 0:
        _spare(game, rules, slot, status, added, frame.source >= FIRST_ENEMY)
    if slot == HERO and added > 0:
        if not defined.is_debuff:
            count_mechanic_status(game, status)
        if status == game.run.progress.hero_class.charge_status:
            gain_charge(game, Charge.STATUS_GAINED, added, frame.origin)
    if rarely(game.fight.listening & _HEARD) and added > 0:
        fire_with(game, rules, Trigger.STATUS_GAINED, slot, as_target(frame), added, NONE, frame.origin, status)
        fire_with(game, rules, Trigger.STATUS_APPLIED, slot, slot, added, NONE, frame.origin, status)
    return added


@noinline_kernel
def _modified_stacks(game: Game, rules: Rules, frame: Frame, slot: int, status: int, amount: int) -> int:
    begin(game, amount, frame.card, frame.origin, status, True)
    include(game, rules, own_body(frame), slot, 1 << Quantity.STACKS_GIVEN, 0)
    include(game, rules, slot, as_target(frame), 1 << Quantity.STACKS_GAINED, 0)
    changed = finish(game, rules, amount, True)
    return max(changed, 0) if amount > 0 else min(changed, 0)


@cold_kernel
def _carry(game: Game, rules: Rules, slot: int) -> None:
    """What is given once a fight is won is for the next, and what was left of it from this one is not."""
    board = game.fight.board
    if slot != NONE and game.setup.quest != NONE and not board.carried >> slot & 1:
        empty_slots(game, rules, HERO, 1 << slot)
        board.carried |= 1 << slot


@inline_kernel
def _lasting_origin(origin: int, holder: int) -> int:
    """What a card or a move leaves behind is no longer that card or move.

    A thief's buff stays stolen, so that it cannot draw or give Energy for the hero.
    """
    if origin == Origin.CARD:
        return Origin.POWER
    if origin == Origin.MOVE or (origin == Origin.STOLEN and holder < FIRST_ENEMY):
        return Origin.TRAIT
    return origin


@inline_kernel
def _spare(game: Game, rules: Rules, owner: int, status: int, added: int, is_from_enemy: bool) -> None:
    defined, body = rules.auras[status], game.fight.bodies[owner]
    is_spared = game.fight.board.hand_discarded
    if defined.spared != Spared.LATE:
        if not is_from_enemy or defined.spared == Spared.NEVER:
            return
        if defined.spared == Spared.NEW_FROM_ENEMY and stacks_of(game, rules, owner, status) != added:
            return
        is_spared = True
    if defined.slot != NONE:
        body.fresh = body.fresh & ~(1 << defined.slot) | is_spared << defined.slot
        return
    index = find_aura(game, owner, status)
    if index != NONE:
        game.fight.auras[index].fresh = is_spared


@kernel
def remove_status(game: Game, rules: Rules, slot: int, status: int, amount: int, origin: int) -> int:
    removed = take_stacks(game, rules, slot, status, stacks_of(game, rules, slot, status), amount)
    if removed > 0:
        fire_on_loss(game, rules, Trigger.STATUS_LOST, slot, removed, NONE, origin, status)
    return removed


@inline_kernel
def may_act(game: Game, rules: Rules, slot: int) -> bool:
    return modified(game, rules, slot, Quantity.ACTION, 1, NONE, False) > 0


@inline_kernel
def loses_action(game: Game, rules: Rules, slot: int) -> bool:
    """Whether a modifier cancels the action that a body is about to take, which then has its effects."""
    return is_special(game, slot, Quantity.ACTION) and _cancel_action(game, rules, slot)


@cold_kernel
def _cancel_action(game: Game, rules: Rules, slot: int) -> bool:
    if not may_act(game, rules, slot):
        log(game, rules, EventKind.SKIPPED, slot, _canceller(game, rules), 0, 0, 0)
    return modified(game, rules, slot, Quantity.ACTION, 1, NONE, True) <= 0


@inline_kernel
def _canceller(game: Game, rules: Rules) -> int:
    working, symbol = game.scratch.working, 0
    for place in range(working.count):
        symbol = rules.auras[working.active[place].definition].symbol if working.active[place].applies else symbol
    return symbol
