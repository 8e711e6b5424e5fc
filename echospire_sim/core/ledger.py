"""Writes the ledger and the log, and ends a run."""

from echospire_sim.core.jit import clear, cold_kernel, inline_kernel, is_quiet, kernel, rarely
from echospire_sim.core.limits import HERO, MAX_CARD_ROWS, MAX_EVENTS, MAX_OFFER_ROWS, MAX_VALUE, NONE, Capacity
from echospire_sim.core.rows import CardRow
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Cap, Decision, EventKind, Mechanic, Outcome

NO_TALLY = 0
# A number of no more bits than this is below `MAX_VALUE`, which is quicker to test.
SAFE_BITS = MAX_VALUE.bit_length() - 1


@inline_kernel
def is_logging(game: Game) -> bool:
    return not is_quiet() and game.logging


@inline_kernel
def log(game: Game, rules: Rules, kind: int, body: int, subject: int, amount: int, detail: int, extra: int) -> None:
    if is_logging(game):
        _append_event(game, rules, kind, body, subject, amount, detail, extra)


@inline_kernel
def note(game: Game, rules: Rules, kind: int, subject: int, amount: int) -> None:
    """Log an event that concerns the hero and needs one number at most."""
    log(game, rules, kind, HERO, subject, amount, 0, 0)


@cold_kernel
def _append_event(
    game: Game, rules: Rules, kind: int, body: int, subject: int, amount: int, detail: int, extra: int
) -> None:
    # When a runaway step fills the log, the last place keeps the latest event: how it ended.
    game.log.count = min(game.log.count + 1, MAX_EVENTS)
    event = game.log.events[game.log.count - 1]
    event.kind = kind
    event.body = body
    event.in_fight = game.fight.board.active
    event.turn = game.fight.board.turn if game.fight.board.active else 0
    event.unit = 0 if body == HERO else rules.units[game.fight.bodies[body].unit].symbol
    event.subject = subject
    event.amount = amount
    event.detail = detail
    event.extra = extra


@kernel
def end_run(game: Game, outcome: int) -> None:
    """Stop everything. The first reason stands."""
    game.decision = Decision.OVER
    if game.ledger.run.outcome == Outcome.PLAYING:
        game.ledger.run.outcome = outcome


@cold_kernel
def hit_cap(game: Game, rules: Rules, cap: int, cause: int) -> None:
    """Record a guard and what ran into it. All but the cap on plays end the run."""
    if game.ledger.run.outcome != Outcome.PLAYING:
        return
    game.ledger.combat.cap = cap
    game.ledger.combat.cap_cause = cause
    note(game, rules, EventKind.CAP, cause, cap)
    if cap == Cap.PLAYS:
        game.ledger.combat.turns_at_play_cap += 1
        game.ledger.combat.play_cap_cause = cause
    elif cap == Cap.TURNS:
        end_run(game, Outcome.STALL)
    elif cap == Cap.EFFECTS:
        end_run(game, Outcome.LOOP)
    elif cap == Cap.CAPACITY:
        game.ledger.run.death_cause = cause
        end_run(game, Outcome.OVERFLOW)


@cold_kernel
def run_out_of(game: Game, rules: Rules, capacity: int, cause: int) -> None:
    """Whatever came last did not fill it alone, so the run's end is put down to the capacity."""
    if game.ledger.run.outcome == Outcome.PLAYING:
        hit_cap(game, rules, Cap.CAPACITY, cause)
        game.ledger.run.death_cause = rules.first_capacity_symbol + capacity


@inline_kernel
def checked(game: Game, rules: Rules, value: int, cause: int) -> int:
    """A number that is to be stored. One that is too large ends the run."""
    return within(game, rules, value, MAX_VALUE, cause) if rarely(abs(value) >> SAFE_BITS) else value


@inline_kernel
def check_totals(game: Game, rules: Rules, card: CardRow, total: int, other: int, cause: int) -> None:
    """After adding no more than `MAX_VALUE` to a fight's total and to a card's, which still fit in their fields."""
    if rarely((total | other) >> SAFE_BITS):
        if game.is_forecast:
            # The spare game's cards are never reset, or read.
            card.damage = card.block = other = 0
        checked(game, rules, max(total, other), cause)


@kernel
def within(game: Game, rules: Rules, value: int, most: int, cause: int) -> int:
    if rarely(value > most or value < -most):
        hit_cap(game, rules, Cap.CAPACITY, cause)
        return most if value > 0 else -most
    return value


@inline_kernel
def count_mechanic(game: Game, mechanic: int) -> None:
    if mechanic != Mechanic.NONE and game.run.progress.hero_class.mechanic == mechanic:
        game.ledger.combat.mechanic_triggers += 1


@inline_kernel
def count_mechanic_status(game: Game, status: int) -> None:
    game.ledger.combat.mechanic_triggers += game.run.progress.hero_class.mechanic_status == status


@kernel
def tally_for(game: Game, rules: Rules, symbol: int) -> int:
    """The ledger row of a card, which is opened the first time that the run sees it."""
    ledger = game.ledger
    for tally in range(ledger.card_count - 1, NO_TALLY, -1):
        if ledger.cards[tally].card_id == symbol:
            return tally
    if ledger.card_count == MAX_CARD_ROWS:
        run_out_of(game, rules, Capacity.DIFFERENT_CARDS, symbol)
        return NO_TALLY
    row = ledger.cards[ledger.card_count]
    clear(row)
    row.card_id = symbol
    row.first_held = NONE
    ledger.card_count += 1
    return ledger.card_count - 1


@inline_kernel
def open_offer(game: Game) -> None:
    """Give the next number to the options that follow."""
    game.ledger.offers_made += 1
    game.ledger.offer_start = game.ledger.offer_count


@kernel
def record_offer(game: Game, rules: Rules, source: int, kind: int, symbol: int, price: int) -> int:
    """Add one option to the open offer, and give its row."""
    ledger = game.ledger
    if ledger.offer_count == MAX_OFFER_ROWS:
        run_out_of(game, rules, Capacity.OFFERS, symbol)
        return MAX_OFFER_ROWS - 1
    row = ledger.offers[ledger.offer_count]
    clear(row)
    row.offer = ledger.offers_made
    row.depth = game.run.progress.depth
    row.position = ledger.offer_count - ledger.offer_start
    row.node = game.run.progress.node_kind
    row.source = source
    row.item_kind = kind
    row.item_id = symbol
    row.price = price
    log(game, rules, EventKind.OFFER, HERO, symbol, price, kind, source)
    ledger.offer_count += 1
    return ledger.offer_count - 1
