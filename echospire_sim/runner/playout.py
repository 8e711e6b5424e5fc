"""The compiled loop that plays whole runs under a policy, without entering Python."""

from typing import Annotated

from echospire_policies.mind import Mind, Policy
from echospire_sim.core.jit import clear, cold_kernel, copy_items, inline_kernel, kernel, quiet_kernel, u64
from echospire_sim.core.ledger import is_logging
from echospire_sim.core.limits import HERO, MAX_CARD_ROWS, MAX_COMBAT_ROWS, MAX_OFFER_ROWS
from echospire_sim.core.lookahead import copy_game, redeal
from echospire_sim.core.records import I16, I32, I64, U8, U16, U64, Array, Flag, Record, record
from echospire_sim.core.rng import mix, seed_stream, splitmix, stream_key
from echospire_sim.core.rows import CardRow, CombatRow, OfferRow, RunRow
from echospire_sim.core.state import Game
from echospire_sim.core.step import start, step
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import Decision, EventKind, Outcome, Purpose

BATCH_RUNS = 1024
BATCH_COMBATS = 32 * BATCH_RUNS
BATCH_CARDS = 64 * BATCH_RUNS
BATCH_OFFERS = 192 * BATCH_RUNS
# The most that one run may log for the events table.
RUN_EVENTS = 1 << 20
BATCH_EVENTS = RUN_EVENTS + (1 << 18)


@record
class RunIndex(Record):
    """A run's seed, and how many rows of each table are its."""

    seed: U64
    combats: I32
    cards: I32
    offers: I32
    events: I32


@record
class EventRow(Record):
    step: I32
    amount: I32
    detail: I32
    extra: I32
    combat: I16
    turn: I16
    unit_id: U16
    subject_id: U16
    kind: U8
    body: U8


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
    first: I64
    wanted: I64
    totals_only: Flag
    played: I64
    # The policy chose `refused_action` in the run after those played, and the game would not take it.
    refused: Flag
    refused_action: I64
    totals: Totals
    combat_count: I32
    card_count: I32
    offer_count: I32
    # The events of finished runs, and those of the run under way, kept or not.
    event_count: I32
    run_events: I32
    index: Annotated[Array[RunIndex], BATCH_RUNS]
    runs: Annotated[Array[RunRow], BATCH_RUNS]
    combats: Annotated[Array[CombatRow], BATCH_COMBATS]
    cards: Annotated[Array[CardRow], BATCH_CARDS]
    offers: Annotated[Array[OfferRow], BATCH_OFFERS]
    events: Annotated[Array[EventRow], BATCH_EVENTS]


@inline_kernel
def run_seed(seed_key: U64, index: int) -> U64:
    return splitmix(mix(seed_key, u64(index)), 1)


@kernel
def wake(mind: Mind, seed: U64) -> None:
    """Ready a mind for the run with this seed."""
    key = stream_key(seed, Purpose.POLICY, 0, 0)
    if mind.blindfolded:
        # Every other step from the seed to the stream can be undone.
        key ^= splitmix(key, 1)
        clear(mind.memory)
    seed_stream(mind.stream, key)


@quiet_kernel
def play_batch(game: Game, rules: Rules, mind: Mind, choose: Policy, batch: Batch) -> None:
    _play_runs(game, rules, mind, choose, batch)


@kernel
def play_logged_batch(game: Game, rules: Rules, mind: Mind, choose: Policy, batch: Batch) -> None:
    _play_runs(game, rules, mind, choose, batch)


@inline_kernel
def _play_runs(game: Game, rules: Rules, mind: Mind, choose: Policy, batch: Batch) -> None:
    """Play until `wanted` runs are done or a table might not hold another."""
    while batch.played < batch.wanted and has_room(batch):
        seed = run_seed(batch.seed_key, batch.first + batch.played)
        wake(mind, seed)
        start(game, rules, seed)
        while game.decision != Decision.OVER:
            if is_logging(game):
                keep_events(game, batch)
            code = ask(game, rules, mind, choose)
            if not step(game, rules, code):
                batch.refused = True
                batch.refused_action = code
                return
        if is_logging(game):
            keep_events(game, batch)
        keep_run(game, batch)


@inline_kernel
def ask(game: Game, rules: Rules, mind: Mind, choose: Policy) -> int:
    """A built-in policy, whose fairness is tested, is shown the game. Any other gets a copy with nothing to find."""
    if not mind.blindfolded:
        return choose(game, rules, mind)
    imagine(game, rules, mind)
    code = choose(mind.imagined, rules, mind)
    # The policy can write to its mind.
    mind.blindfolded = True
    return code


@cold_kernel
def imagine(game: Game, rules: Rules, mind: Mind) -> None:
    mind.imagined.setup = game.setup
    copy_game(mind.imagined, game)
    redeal(mind.imagined, rules, mind.stream)


@cold_kernel
def keep_events(game: Game, batch: Batch) -> None:
    """Add the last step's events to the run's."""
    fights = game.ledger.combat_count + game.fight.board.active
    # Backwards, since the ledger says only which fight is the last.
    for number in range(game.log.count - 1, -1, -1):
        event = game.log.events[number]
        if batch.run_events + number < RUN_EVENTS:
            row = batch.events[batch.event_count + batch.run_events + number]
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
    index = batch.index[batch.played]
    index.seed = game.run.seed
    index.combats = ledger.combat_count
    # The ledger's first card row is nobody's.
    index.cards = ledger.card_count - 1
    index.offers = ledger.offer_count
    index.events = batch.run_events
    batch.event_count += min(batch.run_events, RUN_EVENTS)
    batch.run_events = 0
    batch.runs[batch.played] = ledger.run
    copy_items(batch.combats, batch.combat_count, ledger.combats, 0, index.combats)
    copy_items(batch.cards, batch.card_count, ledger.cards, 1, index.cards)
    copy_items(batch.offers, batch.offer_count, ledger.offers, 0, index.offers)
    batch.combat_count += index.combats
    batch.card_count += index.cards
    batch.offer_count += index.offers
