"""What a run records about itself: the rows of the telemetry tables, and the log's events."""

from typing import Annotated

from echospire_sim.core.limits import MAX_CARD_ROWS, MAX_COMBAT_ROWS, MAX_EVENTS, MAX_OFFER_ROWS
from echospire_sim.core.runtime.records import I16, I32, U8, U16, Array, Flag, Record, Symbol, record


@record
class RunRow(Record):
    total_turns: I32
    decisions: I32
    gold_earned: I32
    gold_spent: I32
    nodes_cleared: I16
    death_cause: Symbol
    outcome: U8
    realms_completed: U8
    minigames_played: U8
    minigames_won: U8
    objectives_met: U8


@record
class CombatRow(Record):
    hp_start: I32
    hp_end: I32
    max_hp: I32
    damage_dealt: I32
    damage_received: I32
    block_gained: I32
    cards_played: I32
    statuses_applied: I32
    mechanic_triggers: I32
    passive_uses: I32
    consumables_used: I16
    innate_uses: I16
    ultimate_uses: I16
    combat: I16
    depth: I16
    turns: I16
    encounter_id: Symbol
    realm_id: Symbol
    cap_cause: Symbol
    # A fight can hit the cap on plays and then another, which takes its place in `cap`.
    turns_at_play_cap: I16
    play_cap_cause: Symbol
    tier: U8
    realm: U8
    outcome: U8
    cap: U8


@record
class CardRow(Record):
    drawn: I32
    played: I32
    exhausted: I32
    damage: I32
    block: I32
    card_id: Symbol
    copies: I16
    # The depth at which it joined the deck; NONE for a card that was only ever made in a fight.
    first_held: I16


@record
class OfferRow(Record):
    price: I32
    offer: I16
    depth: I16
    item_id: Symbol
    source: U8
    item_kind: U8
    position: U8
    node: U8
    taken: Flag


@record
class Ledger(Record):
    run: RunRow
    # The fight under way. It joins `combats` when it ends.
    combat: CombatRow
    combat_count: I32
    card_count: I32
    offer_count: I32
    offers_made: I32
    # The row at which the latest offer starts.
    offer_start: I32
    # Row 0 takes what no card can be credited with, and is not reported.
    cards: Annotated[Array[CardRow], MAX_CARD_ROWS]
    combats: Annotated[Array[CombatRow], MAX_COMBAT_ROWS]
    offers: Annotated[Array[OfferRow], MAX_OFFER_ROWS]


@record
class LogEvent(Record):
    """`game/events.py` says what the numbers mean for each kind."""

    kind: U8
    body: U8
    in_fight: Flag
    turn: I16
    unit: U16
    subject: U16
    amount: I32
    detail: I32
    extra: I32


@record
class Log(Record):
    """The events of the last step."""

    count: I32
    events: Annotated[Array[LogEvent], MAX_EVENTS]


@record
class EventRow(Record):
    """An event as the `events` table has it."""

    step: I32
    amount: I32
    detail: I32
    extra: I32
    combat: I16
    turn: I16
    unit_id: Symbol
    subject_id: Symbol
    kind: U8
    body: U8
