"""Dying: the `died` triggers, the revival that they may bring, and leaving the fight."""

from echospire_sim.core.combat.piles import send, take_out
from echospire_sim.core.effects.stacks import drop_auras_of, expire_auras, primer_bits
from echospire_sim.core.effects.statuses import gain_charge
from echospire_sim.core.effects.triggers import blank_frame, fire_about, trigger_number
from echospire_sim.core.jit import bits, cold_kernel, copy_items, inline_kernel, kernel, lowest_bit, rarely
from echospire_sim.core.ledger import end_run, hit_cap, log, run_out_of
from echospire_sim.core.limits import (
    ENEMY_SLOTS,
    FIRST_ENEMY,
    GONE_ENEMY,
    GRAVE_SLOTS,
    HERO,
    MAX_EFFECTS_PER_ACTION,
    NONE,
    VIP,
    Capacity,
)
from echospire_sim.core.lookups import as_target, graves_in_use, occupied, own_body
from echospire_sim.core.state import Frame, Game
from echospire_sim.core.tables import Rules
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
        _await_triggers(game, rules, frame, slot, first)
    else:
        _die(game, rules, slot, as_target(frame), frame.origin)


@cold_kernel
def _may_revive(game: Game, rules: Rules, first: int) -> bool:
    for place in range(first, game.work.queued):
        if _revives(rules, game.work.queue[place]):
            return True
    return False


@kernel
def _revives(rules: Rules, frame: Frame) -> bool:
    for row in range(frame.row, frame.end):
        if rules.effects[row].revives:
            return True
    return False


@cold_kernel
def _await_triggers(game: Game, rules: Rules, frame: Frame, slot: int, first: int) -> None:
    """Bring the triggers from `first` on to the front of the queue, so that nothing meets a body that is half dead."""
    board, work = game.fight.board, game.work
    if work.queued == MAX_EFFECTS_PER_ACTION:
        hit_cap(game, rules, Cap.EFFECTS, frame.cause)
        return
    board.alive &= ~(1 << slot)
    board.dying |= 1 << slot
    blank_frame(work.queue[work.queued], slot, as_target(frame), frame.origin).settles_death = True
    work.queued += 1
    front = work.served
    while work.queue[front].urgent:
        front += 1
    for place in range(first, work.queued):
        work.queue[work.queued] = work.queue[place]
        copy_items(work.queue, front + 1, work.queue, front, place - front)
        work.queue[front] = work.queue[work.queued]
        work.queue[front].urgent = True
        front += 1


@cold_kernel
def skips_revival(game: Game, rules: Rules, frame: Frame) -> bool:
    """One revival is enough. Another is kept for the next death, so it does not count against its limit."""
    if game.fight.bodies[own_body(frame)].hp == 0 or not _revives(rules, frame):
        return False
    for index in range(game.fight.aura_count):
        aura = game.fight.auras[index]
        number = trigger_number(rules, aura, frame)
        if number != NONE:
            aura.uses[number] = max(0, aura.uses[number] - 1)
    return True


@cold_kernel
def settle_death(game: Game, rules: Rules, slot: int, killer: int, origin: int) -> None:
    """A body that has HP after its `died` triggers goes on as if it had never died."""
    board, body = game.fight.board, game.fight.bodies[slot]
    board.dying &= ~(1 << slot)
    board.alive |= 1 << slot
    if body.hp == 0:
        _die(game, rules, slot, killer, origin)
    elif body.summoner == GONE_ENEMY:
        dismiss(game, rules, 1 << slot)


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
        minions = _disown(game, rules, slot)
        if rarely(minions):
            dismiss(game, rules, minions)
        fire_about(game, rules, Trigger.ENEMY_DIED, slot, slot, 0, NONE, origin)
    else:
        card = fight.bodies[slot].card
        if card != NONE:
            take_out(fight, Zone.BOARD, card)
            send(game, rules, card, Zone.EXHAUST if fight.cards[card].keywords & Keyword.EXHAUST else Zone.DISCARD)
        gain_charge(game, Charge.CONSTRUCTS_DEPLOYED_OR_LOST, 1, origin)
        fire_about(game, rules, Trigger.CONSTRUCT_LOST, slot, killer, 0, card, origin)
        # Otherwise the next Construct in this slot would draw their attacks, and inherit its summons.
        for other in bits(occupied(game) & ENEMY_SLOTS):
            body = fight.bodies[other]
            body.target = HERO if body.target == slot else body.target
            body.summoner = HERO if body.summoner == slot else body.summoner


@inline_kernel
def _disown(game: Game, rules: Rules, slot: int) -> int:
    """Give the living minions of an enemy that has gone. One that is dying leaves if it revives."""
    minions = 0
    for other in bits(occupied(game) & ENEMY_SLOTS):
        body = game.fight.bodies[other]
        if body.summoner == slot:
            is_minion = rules.units[body.unit].minion
            body.summoner = GONE_ENEMY if is_minion else HERO
            minions |= is_minion << other
    return minions & game.fight.board.alive


@kernel
def dismiss(game: Game, rules: Rules, minions: int) -> None:
    """Enemies leave, and so do their minions. Nothing hears of it."""
    while minions:
        slot = lowest_bit(minions)
        log(game, rules, EventKind.DEATH, slot, 0, 1, 0, 0)
        _remove(game, rules, slot)
        minions = minions & minions - 1 | _disown(game, rules, slot)


@kernel
def _remove(game: Game, rules: Rules, slot: int) -> None:
    board, work = game.fight.board, game.work
    body = game.fight.bodies[slot]
    body.hp = 0
    others = ~(1 << slot)
    board.alive &= others
    board.waiting &= others
    board.guards &= others
    unprimed = ~primer_bits(slot)
    board.primed &= unprimed
    # The dead finish no move, though their last triggers still resolve.
    has_triggers = False
    for depth in range(work.depth):
        frame = work.frames[depth]
        frame.primed &= unprimed
        if own_body(frame) == slot:
            # A Construct that a trigger has activated is still only firing.
            firing = rules.units[body.unit].effects
            is_trigger = frame.triggered and not firing.first < frame.end <= firing.end
            has_triggers |= is_trigger
            if not is_trigger:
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
    empty = GRAVE_SLOTS & ~graves_in_use(game)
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
