"""Dying: the `died` triggers, the revival that they may bring, and leaving the fight."""

from echospire_sim.core.auras import drop_auras_of, expire_auras
from echospire_sim.core.jit import bits, cold_kernel, inline_kernel, kernel, lowest_bit, rarely
from echospire_sim.core.ledger import end_run, hit_cap, log, run_out_of
from echospire_sim.core.limits import (
    ENEMY_SLOTS,
    FIRST_ENEMY,
    GRAVE_SLOTS,
    HERO,
    MAX_EFFECTS_PER_ACTION,
    NONE,
    VIP,
    Capacity,
)
from echospire_sim.core.lookups import as_target, occupied, own_body
from echospire_sim.core.piles import send, take_out
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.statuses import gain_charge
from echospire_sim.core.tables import Rules
from echospire_sim.core.triggers import blank_frame, fire_about
from echospire_sim.core.vocabulary import Cap, Charge, EventKind, Keyword, Outcome, Trigger, Zone


@kernel
def kill(game: Game, rules: Rules, frame: Frame, slot: int) -> None:
    """The death is final at once, unless one of the body's own triggers may yet undo it."""
    game.fight.bodies[slot].hp = 0
    if rarely(game.fight.board.dying >> slot & 1):
        return
    log(game, rules, EventKind.DEATH, slot, 0, 0, 0, 0)
    first = game.work.queued
    fire_about(game, rules, Trigger.DIED, slot, as_target(frame), 0, NONE, frame.origin)
    # The hero's death ends the run, so even triggers that cannot undo it must come first.
    if rarely(game.work.queued > first) and (slot == HERO or _may_revive(game, rules, first)):
        _await_triggers(game, rules, frame, slot)
    else:
        _die(game, rules, slot, as_target(frame), frame.origin)


@cold_kernel
def _may_revive(game: Game, rules: Rules, first: int) -> bool:
    for place in range(first, game.work.queued):
        for row in range(game.work.queue[place].row, game.work.queue[place].end):
            if rules.effects[row].revives:
                return True
    return False


@cold_kernel
def _await_triggers(game: Game, rules: Rules, frame: Frame, slot: int) -> None:
    board, work = game.fight.board, game.work
    if work.queued == MAX_EFFECTS_PER_ACTION:
        hit_cap(game, rules, Cap.EFFECTS, frame.cause)
        return
    board.alive &= ~(1 << slot)
    board.dying |= 1 << slot
    blank_frame(work.queue[work.queued], slot, as_target(frame), frame.origin).settles_death = True
    work.queued += 1


@cold_kernel
def settle_death(game: Game, rules: Rules, slot: int, killer: int, origin: int) -> None:
    """A body that has HP after its `died` triggers goes on as if it had never died."""
    board = game.fight.board
    board.dying &= ~(1 << slot)
    board.alive |= 1 << slot
    if game.fight.bodies[slot].hp == 0:
        _die(game, rules, slot, killer, origin)


@kernel
def _die(game: Game, rules: Rules, slot: int, killer: int, origin: int) -> None:
    fight = game.fight
    if slot == HERO:
        end_run(game, Outcome.DEATH)
        return
    _remove(game, rules, slot)
    if slot == VIP:
        fight.board.vip_lost = True
    elif slot >= FIRST_ENEMY:
        for other in bits(fight.board.alive & ENEMY_SLOTS):
            if fight.bodies[other].summoner == slot and rules.units[fight.bodies[other].unit].minion:
                log(game, rules, EventKind.DEATH, other, 0, 1, 0, 0)
                _remove(game, rules, other)
                _forget(game, other)
        fire_about(game, rules, Trigger.ENEMY_DIED, slot, slot, 0, NONE, origin)
    else:
        card = fight.bodies[slot].card
        if card != NONE:
            take_out(fight, Zone.BOARD, card)
            send(game, rules, card, Zone.EXHAUST if fight.cards[card].keywords & Keyword.EXHAUST else Zone.DISCARD)
        gain_charge(game, Charge.CONSTRUCTS_DEPLOYED_OR_LOST, 1, origin)
        fire_about(game, rules, Trigger.CONSTRUCT_LOST, slot, killer, 0, card, origin)
    if slot != VIP:
        _forget(game, slot)


@inline_kernel
def _forget(game: Game, slot: int) -> None:
    """Otherwise the next body in this slot would inherit its minions, and the attacks that were meant for it."""
    for other in bits(occupied(game) & ENEMY_SLOTS):
        body = game.fight.bodies[other]
        if body.summoner == slot:
            body.summoner = HERO
        if body.target == slot:
            body.target = HERO


@kernel
def _remove(game: Game, rules: Rules, slot: int) -> None:
    board, work = game.fight.board, game.work
    body = game.fight.bodies[slot]
    body.hp = 0
    others = ~(1 << slot)
    board.alive &= others
    board.waiting &= others
    board.intercepting &= others
    board.locked &= others
    # The dead finish no move, though their last triggers still resolve.
    has_triggers = False
    for depth in range(work.depth):
        frame = work.frames[depth]
        frame.locked &= others
        if own_body(frame) == slot:
            has_triggers |= frame.triggered
            if not frame.triggered:
                frame.row = frame.end
                frame.repeats = 0
    for place in range(work.served, work.queued):
        has_triggers |= own_body(work.queue[place]) == slot
    if rarely(has_triggers):
        _bury(game, rules, slot)
    body.block = 0
    drop_auras_of(game, rules, 1 << slot)


@cold_kernel
def _bury(game: Game, rules: Rules, slot: int) -> None:
    """Keep the body and its statuses where its last triggers can read them, whoever takes the slot."""
    fight, work = game.fight, game.work
    empty = GRAVE_SLOTS
    for depth in range(work.depth):
        empty &= ~(1 << work.frames[depth].grave)
    for place in range(work.served, work.queued):
        empty &= ~(1 << work.queue[place].grave)
    if empty == 0:
        run_out_of(game, rules, Capacity.DEATHS, rules.units[fight.bodies[slot].unit].symbol)
        return
    grave = lowest_bit(empty)
    for index in range(fight.aura_count):
        if fight.auras[index].owner == slot:
            fight.auras[index].hooks = 0
    expire_auras(game, rules, NONE, empty)
    fight.bodies[grave] = fight.bodies[slot]
    for index in range(fight.aura_count):
        if fight.auras[index].owner == slot:
            fight.auras[index].owner = grave
    for depth in range(work.depth):
        _follow(work.frames[depth], slot, grave)
    for place in range(work.served, work.queued):
        _follow(work.queue[place], slot, grave)


@inline_kernel
def _follow(frame: Frame, slot: int, grave: int) -> None:
    if own_body(frame) == slot:
        frame.grave = grave
