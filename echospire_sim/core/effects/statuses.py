"""The statuses that the rules implement: applying, removing and ticking them."""

from echospire_sim.core.effects.triggers import fire_about
from echospire_sim.core.jit import bits, inline_kernel, kernel, rarely
from echospire_sim.core.ledger import count_mechanic, log
from echospire_sim.core.limits import FIRST_CONSTRUCT, FIRST_ENEMY, HERO, NONE
from echospire_sim.core.state import Game
from echospire_sim.core.tables import FIRST_STATUS_SYMBOL, Rules
from echospire_sim.core.vocabulary import Charge, EventKind, Mechanic, Origin, Status, Trigger

TICKING = 1 << Status.BREACH | 1 << Status.DRAG | 1 << Status.STASIS_IMMUNITY
ENDING_WITH_ROUND = 1 << Status.INTERCEPT | 1 << Status.EVASION | 1 << Status.NO_CARD_BLOCK | 1 << Status.DRAG_FIELD


@inline_kernel
def gain_charge(game: Game, charge: int, amount: int, origin: int) -> None:
    """An ultimate never charges itself."""
    hero_class = game.run.progress.hero_class
    if hero_class.charge == charge and origin != Origin.ULTIMATE:
        game.fight.charge = min(game.fight.charge + amount, hero_class.charge_needed)


@inline_kernel
def _most_stacks(game: Game, rules: Rules, slot: int, status: int) -> int:
    if status == Status.DENSITY:
        return rules.max_density
    if status == Status.ECHO_LOCK:
        return rules.max_echo_lock
    if status == Status.OVERLOAD:
        return rules.max_overload
    if status == Status.STASIS:
        return int(game.fight.bodies[slot].stacks[Status.STASIS_IMMUNITY] == 0)
    return rules.max_stacks


@kernel
def change_stacks(game: Game, rules: Rules, slot: int, status: int, amount: int) -> int:
    """Add or take stacks within the status's range, setting nothing off, and give the change."""
    board = game.fight.board
    body = game.fight.bodies[slot]
    before = body.stacks[status]
    least = -rules.max_stacks if status == Status.STRENGTH else 0
    after = max(least, min(before + amount, _most_stacks(game, rules, slot, status)))
    if after == before:
        return 0
    body.stacks[status] = after
    bit = 1 << slot
    board.timed |= ((TICKING | ENDING_WITH_ROUND) >> status & 1) << slot
    if status == Status.ECHO_LOCK:
        board.locked = board.locked | bit if after == rules.max_echo_lock else board.locked & ~bit
    elif status == Status.INTERCEPT and slot < FIRST_ENEMY:
        guards = after > 0 or (slot >= FIRST_CONSTRUCT and rules.units[body.unit].guard)
        board.intercepting = board.intercepting | bit if guards else board.intercepting & ~bit
    log(game, rules, EventKind.STATUS, slot, FIRST_STATUS_SYMBOL + status, after - before, after, 0)
    return after - before


@kernel
def apply_status(game: Game, rules: Rules, source: int, slot: int, status: int, amount: int, origin: int) -> int:
    added = change_stacks(game, rules, slot, status, amount)
    if added == 0:
        return 0
    if source < FIRST_ENEMY:
        game.ledger.combat.statuses_applied += 1
    elif status == Status.BREACH or status == Status.DRAG:
        game.fight.bodies[slot].fresh |= 1 << status
    if slot == HERO and added > 0:
        if status == Status.DENSITY:
            count_mechanic(game, Mechanic.DENSITY)
        elif status == Status.OVERLOAD:
            count_mechanic(game, Mechanic.OVERLOAD)
            gain_charge(game, Charge.OVERLOAD_GAINED, added, origin)
            fire_about(game, rules, Trigger.OVERLOADED, HERO, HERO, added, NONE, origin)
    return added


@kernel
def remove_status(game: Game, rules: Rules, slot: int, status: int, amount: int, origin: int) -> int:
    held = max(0, game.fight.bodies[slot].stacks[status])
    removed = -change_stacks(game, rules, slot, status, -min(amount, held))
    if status == Status.DENSITY and removed > 0:
        fire_about(game, rules, Trigger.VENTED, slot, slot, removed, NONE, origin)
    return removed


@inline_kernel
def loses_action(game: Game, rules: Rules, slot: int) -> bool:
    """Spend Stasis on the action that a body was about to take, if it has any."""
    if not rarely(game.fight.bodies[slot].stacks[Status.STASIS]):
        return False
    log(game, rules, EventKind.SKIPPED, slot, 0, 0, 0, 0)
    change_stacks(game, rules, slot, Status.STASIS, -1)
    # One more, because this round's end ticks it.
    change_stacks(game, rules, slot, Status.STASIS_IMMUNITY, rules.stasis_immunity_turns + 1)
    return True


@kernel
def tick_statuses(game: Game, rules: Rules) -> None:
    board = game.fight.board
    still_timed = 0
    for slot in bits(board.timed & board.alive):
        body = game.fight.bodies[slot]
        for status in bits(TICKING):
            if body.stacks[status] > 0 and not body.fresh >> status & 1:
                body.stacks[status] -= 1
            still_timed |= (body.stacks[status] > 0) << slot
        body.fresh = 0
        for status in bits(ENDING_WITH_ROUND):
            if body.stacks[status] > 0:
                change_stacks(game, rules, slot, status, -body.stacks[status])
    board.timed = still_timed
