"""Where the compiled loop puts finished runs: as columns with their digest, or as totals."""

from typing import Annotated

from echospire_sim.core.jit import FOLD, cold_kernel, fold_row, inline_kernel, kernel, put_row, u64
from echospire_sim.core.limits import HERO, MAX_CARD_ROWS, MAX_COMBAT_ROWS, MAX_OFFER_ROWS, MAX_SYMBOLS
from echospire_sim.core.rng import mix, splitmix
from echospire_sim.core.rows import CardRow, CombatRow, EventRow, OfferRow, RunRow
from echospire_sim.core.runtime.records import I32, I64, U64, Array, Columns, Flag, Record, record
from echospire_sim.core.state import Game
from echospire_sim.core.vocabulary import EventKind, Outcome

BATCH_RUNS = 5000
BATCH_COMBATS = 32 * BATCH_RUNS
BATCH_CARDS = 64 * BATCH_RUNS
BATCH_OFFERS = 192 * BATCH_RUNS
# The most that one run may log for the events table.
RUN_EVENTS = 1 << 20
BATCH_EVENTS = RUN_EVENTS + 300_000


@record
class RunIndex(Record):
    """A run's seed, and how many rows of each table are its."""

    seed: U64
    combats: I32
    cards: I32
    offers: I32
    events: I32


@record
class Totals(Record):
    wins: I64
    deaths: I64
    vips_lost: I64
    hp_lost: I64
    turns: I64
    decisions: I64
    nodes_cleared: I64


@record
class Batch(Record):
    """Asks for the runs from `first` on, and takes their rows or only their totals."""

    seed_key: U64
    # The id of the cell's run 0.
    first_id: U64
    first: I64
    wanted: I64
    totals_only: Flag
    played: I64
    # The policy chose `refused_action` in the run after those played, and the game would not take it.
    refused: Flag
    refused_action: I64
    totals: Totals
    digest: U64
    combat_count: I32
    card_count: I32
    offer_count: I32
    # The events of finished runs, and those of the run under way, kept or not.
    event_count: I32
    run_events: I32
    event: EventRow
    symbol_hashes: Annotated[Array[U64], MAX_SYMBOLS + 1]
    index: Annotated[Array[RunIndex], BATCH_RUNS]
    runs: Annotated[Columns[RunRow], BATCH_RUNS]
    combats: Annotated[Columns[CombatRow], BATCH_COMBATS]
    cards: Annotated[Columns[CardRow], BATCH_CARDS]
    offers: Annotated[Columns[OfferRow], BATCH_OFFERS]
    events: Annotated[Columns[EventRow], BATCH_EVENTS]


@cold_kernel
def keep_events(game: Game, batch: Batch) -> None:
    """Add the last step's events to the run's."""
    fights = game.ledger.combat_count + game.fight.board.active
    # Backwards, since the ledger says only which fight is the last.
    for number in range(game.log.count - 1, -1, -1):
        event = game.log.events[number]
        if batch.run_events + number < RUN_EVENTS:
            row = batch.event
            row.step = game.ledger.run.decisions
            row.combat = fights if event.in_fight else 0
            row.turn = event.turn
            row.kind = event.kind
            row.body = event.body
            row.unit_id = event.unit
            row.subject_id = event.subject
            row.amount = event.amount
            row.detail = event.detail
            row.extra = event.extra
            put_row(batch.events, batch.event_count + batch.run_events + number, row)
        fights -= event.kind == EventKind.FIGHT
    batch.run_events += game.log.count


@kernel
def keep_run(game: Game, batch: Batch) -> None:
    if batch.totals_only:
        _add_totals(game, batch.totals)
    else:
        _keep_rows(game, batch)
    batch.played += 1


@inline_kernel
def has_room(batch: Batch) -> bool:
    return batch.totals_only or (
        batch.played < BATCH_RUNS
        and batch.combat_count + MAX_COMBAT_ROWS <= BATCH_COMBATS
        and batch.card_count + MAX_CARD_ROWS <= BATCH_CARDS
        and batch.offer_count + MAX_OFFER_ROWS <= BATCH_OFFERS
        and batch.event_count + RUN_EVENTS <= BATCH_EVENTS
    )


@inline_kernel
def _add_totals(game: Game, totals: Totals) -> None:
    run = game.ledger.run
    totals.wins += run.outcome == Outcome.WIN
    totals.deaths += run.outcome == Outcome.DEATH
    totals.vips_lost += run.outcome == Outcome.VIP_LOST
    totals.hp_lost += game.setup.hp - game.fight.bodies[HERO].hp
    totals.turns += run.total_turns
    totals.decisions += run.decisions
    totals.nodes_cleared += run.nodes_cleared


@inline_kernel
def _keep_rows(game: Game, batch: Batch) -> None:
    ledger = game.ledger
    hashes = batch.symbol_hashes
    index = batch.index[batch.played]
    index.seed = game.run.seed
    index.combats = ledger.combat_count
    # The ledger's first card row is nobody's.
    index.cards = ledger.card_count - 1
    index.offers = ledger.offer_count
    index.events = batch.run_events
    put_row(batch.runs, batch.played, ledger.run)
    rows = _scrambled(fold_row(ledger.run, hashes))
    for number in range(index.combats):
        put_row(batch.combats, batch.combat_count + number, ledger.combats[number])
        rows = u64(rows + _scrambled(fold_row(ledger.combats[number], hashes)))
    for number in range(index.cards):
        put_row(batch.cards, batch.card_count + number, ledger.cards[number + 1])
        rows = u64(rows + _scrambled(fold_row(ledger.cards[number + 1], hashes)))
    for number in range(index.offers):
        put_row(batch.offers, batch.offer_count + number, ledger.offers[number])
        rows = u64(rows + _scrambled(fold_row(ledger.offers[number], hashes)))
    run_id = u64(batch.first_id + u64(batch.first + batch.played))
    batch.digest = u64(batch.digest + splitmix(mix(mix(run_id, index.seed), rows), 1))
    batch.combat_count += index.combats
    batch.card_count += index.cards
    batch.offer_count += index.offers
    batch.event_count += min(batch.run_events, RUN_EVENTS)
    batch.run_events = 0


@inline_kernel
def _scrambled(word: U64) -> U64:
    """Without this, a number moved from one row to another would leave their sum as it was."""
    return u64((word ^ word >> 32) * u64(FOLD))
