"""A game in progress: one record, with no pointers in it.

What is hidden from the player is the seed, the two streams, the nodes that are not `known` and a
mini-game's answer. The unseen part of the draw pile has no order until a card is taken from it.
"""

from typing import Annotated

from echospire_sim.core.groups import PILE_ZONES, SUMMED
from echospire_sim.core.limits import (
    FIRST_GRAVE,
    MAX_ACTIONS,
    MAX_ACTIVE_MODIFIERS,
    MAX_AURA_TRIGGERS,
    MAX_AURAS,
    MAX_CARD_STATUSES,
    MAX_CONSUMABLES,
    MAX_COUNTS,
    MAX_DECK,
    MAX_EFFECTS_PER_ACTION,
    MAX_ENEMIES,
    MAX_FIGHT_CARDS,
    MAX_FORMULA_DEPTH,
    MAX_FRAMES,
    MAX_GRAVES,
    MAX_HINTS,
    MAX_LANES,
    MAX_LAYERS,
    MAX_MINIGAME_SLOTS,
    MAX_PRIMERS,
    MAX_REALMS,
    MAX_SAVED,
    MAX_STOCK,
    MAX_WAITING_PLAYS,
    STATUS_SLOTS,
)
from echospire_sim.core.rows import Ledger, Log
from echospire_sim.core.runtime.records import I16, I32, I64, U8, U16, U64, Array, Flag, Record, Spare, record
from echospire_sim.core.tables import ClassRow
from echospire_sim.core.vocabulary import Ability, Counter, Feat


@record
class Stream(Record):
    """The state of xoshiro256**. All zero means not yet seeded."""

    a: U64
    b: U64
    c: U64
    d: U64


@record
class Ratio(Record):
    top: I32
    bottom: I32


@record
class Body(Record):
    """The hero, the VIP, a Construct or an enemy."""

    hp: I32
    max_hp: I32
    block: I32
    # A mask of the quantities for which the totals below do not tell all.
    special: I32
    stacks: Annotated[Array[I16], STATUS_SLOTS]
    # The totals of its modifiers, kept up to date so that a plain hit reads no status.
    bonus: Annotated[Array[I32], SUMMED.room]
    attack_scale: Ratio
    damage_scale: Ratio
    attack_taken_scale: Ratio
    taken_scale: Ratio
    # The symbols of its last moves, the latest lowest.
    history: I64
    move: I32
    # Masks of `stacks`: those that are not 0, and those that this round's decay spares.
    held: U16
    fresh: U16
    # Fixes the next roll in this turn's move, so that its intent is the truth.
    luck: U16
    unit: I16
    # The first turn that it takes part in.
    born: I16
    # The card that deployed it.
    card: I16
    target: U8
    summoner: U8
    tally: U8
    # An effect has chosen its next move, so it does not choose one.
    keeps_move: Flag


@record
class CardInstance(Record):
    definition: U16
    keywords: U16
    cost: I32
    surcharge: I32
    # Its own statuses: the stacks of each, and its kind or 0. They are sorted by kind, the greatest first.
    stacks: Annotated[Array[I16], MAX_CARD_STATUSES]
    kinds: Annotated[Array[U8], MAX_CARD_STATUSES]
    extra_damage: U8
    # Its row in the ledger.
    tally: U8


@record
class WaitingPlay(Record):
    """A card that an effect has played, until its turn comes."""

    x: I32
    card: U8
    target: U8
    # It stays where it is, and only its effects are played.
    again: Flag


@record
class Pile(Record):
    """Indices into the fight's cards. The top is the end."""

    count: U8
    cards: Annotated[Array[U8], MAX_FIGHT_CARDS]


@record
class Aura(Record):
    hooks: I64
    stacks: I32
    definition: U16
    owner: U8
    origin: U8
    tally: U8
    # This round's decay spares it.
    fresh: Flag
    uses: Annotated[Array[U8], MAX_AURA_TRIGGERS]
    # The turn, combat or run that `uses` counts, so that nothing has to reset them.
    periods: Annotated[Array[I32], MAX_AURA_TRIGGERS]


@record
class Counters(Record):
    of: Annotated[Array[I32], len(Counter)]


@record
class Board(Record):
    """What starts from zero in each fight."""

    # Masks with `PRIMER_BITS` for each primer: where it is ready, and where the card under way has used it.
    primed: I64
    primers_used: I64
    turn: I32
    energy: I32
    base_energy: I32
    draws_owed: I32
    # Masks of hand positions, and then of body slots.
    playable: U16
    spawned: U16
    alive: U16
    # Out of HP, but keeping their slots until their `died` triggers have had the chance to revive them.
    dying: U16
    waiting: U16
    guards: U16
    # The hero's slots of statuses that were given after the fight was won, and so wait for the next.
    carried: U16
    # For each primer, its uses on enemies whose slots have since passed to others.
    primers_used_on_gone: Annotated[Array[U8], MAX_PRIMERS]
    has_used_on_gone: Flag
    waiting_plays: U8
    # The card being played, and the same while it has no other place.
    played: I16
    limbo: I16
    played_at: U8
    played_again: Flag
    played_x: I32
    ready_on_turn: Annotated[Array[I16], len(Ability)]
    card_count: U8
    # The first of them are the deck's, in its order.
    dealt_count: U8
    known_top: U8
    known_bottom: U8
    active: Flag
    hand_discarded: Flag
    cards_modified: Flag
    vip_lost: Flag
    encounter: I16
    turn_limit: I16
    mutations: I32
    enemy_hp_percent: I32
    enemy_damage_percent: I32
    this_turn: Counters
    last_turn: Counters


@record
class Fight(Record):
    """All that a fight changes, apart from the rare effect on the run. The hero and the auras outlive it."""

    board: Board
    shuffles: Stream
    rolls: Stream
    # What look-ahead copies in bulk comes first, so that it starts on 16-byte boundaries.
    piles: Annotated[Array[Pile], PILE_ZONES.room]
    bodies: Annotated[Array[Body], FIRST_GRAVE + MAX_GRAVES]
    # In the order that their triggers fire.
    auras: Annotated[Array[Aura], MAX_AURAS]
    cards: Annotated[Array[CardInstance], MAX_FIGHT_CARDS]
    # Masks of triggers: all that anything hears, and those that some card of this run does.
    listening: I64
    card_hooks: I64
    charge: I32
    aura_count: I32
    # Some aura ends or ticks with the round.
    auras_expire: Flag
    # In this run, some card has been Innate; and some cost has been other than printed.
    has_innate: Flag
    reprices: Flag
    plays: Annotated[Array[WaitingPlay], MAX_WAITING_PLAYS]


@record
class Frame(Record):
    """A list of effects on its way through, with who does it, to whom and why."""

    # `Board.primed` as it was when this Attack began.
    primed: I64
    row: I32
    end: I32
    repeats: I32
    stacks: I32
    event_amount: I32
    saved: Annotated[Array[I32], MAX_SAVED + 1]
    # The card that the effects last dealt with: at first, the one played or named by the trigger.
    card: I16
    # The card that they are written on.
    own_card: I16
    cause: U16
    # What else the event says: a status, a kind of node, a rarity or a flag.
    event_subject: U16
    source: U8
    # Where the source is kept if it has died, or 0. Its slot may hold another by now.
    grave: U8
    target: U8
    origin: U8
    event_origin: U8
    tally: U8
    extra_damage: U8
    triggered: Flag
    # Part of a death that may yet be undone, which comes before any other effect.
    urgent: Flag
    # In the queue, this stands behind the source's `died` triggers, and has no effects of its own.
    settles_death: Flag


@record
class Pick(Record):
    """The cards or options that the effect in `row` is choosing among."""

    row: I32
    count: I32
    left: I32
    first_offer_row: I32
    candidates: Annotated[Array[U8], MAX_FIGHT_CARDS]


@record
class PendingEffects(Record):
    """Effects that are still to happen: a stack, and the triggers queued behind its top."""

    depth: I32
    queued: I32
    served: I32
    budget: I32
    pick: Pick
    frames: Annotated[Array[Frame], MAX_FRAMES]
    queue: Annotated[Array[Frame], MAX_EFFECTS_PER_ACTION + 1]


@record
class Node(Record):
    kind: U8
    known: Flag
    # A mask of the next layer's lanes.
    links: U8
    content: I16


@record
class Layer(Record):
    width: U8
    nodes: Annotated[Array[Node], MAX_LANES]


@record
class Ware(Record):
    """One thing on offer as a reward, in a shop or in a sanctuary."""

    item: I32
    price: I32
    row: I32
    kind: U8
    taken: U8


@record
class MinigameBoard(Record):
    """The mini-game under way. All but `right` and the unreached part of `answer` is what the player has seen."""

    minigame: I16
    turn: U8
    # Masks of slots.
    confirmed: U8
    locked: U8
    # In a sequence: the step to tap next, the furthest step ever reached, and the slots seen to be wrong there.
    position: U8
    reached: U8
    ruled_out: U8
    pattern: U8
    # A set's slots as a mask, or a sequence's in order.
    right: U8
    answer: Annotated[Array[U8], MAX_MINIGAME_SLOTS]


@record
class Progress(Record):
    """What starts from zero in each run."""

    gold: I32
    pair: I32
    hero_class: ClassRow
    abilities: Annotated[Array[I16], len(Ability)]
    realm: I16
    plan: I16
    layer: I16
    lane: I16
    # Nodes entered so far, over all realms.
    depth: I16
    # Keys the random streams: a node, or the edge of a transit.
    place: I32
    place_symbol: U16
    # What the hero is at, or the tier of the fight that they have just won.
    node_kind: U8
    # A relic to leave lying the next time that it drops, plus 1. Only `value` sets it.
    skipped_relic: I32
    in_transit: Flag
    ambush: I16
    layers_dealt: I16
    anchor_dealt: Flag
    revealed: Flag
    deck_size: I16
    consumable_count: I16
    ware_count: I16
    # Stability Points in a sanctuary, sales in a shop, cards still to be dealt as a reward.
    allowance: I16
    splice_row: I32
    consumables: Annotated[Array[I16], MAX_CONSUMABLES]
    bosses: Annotated[Array[I16], MAX_REALMS]
    realms_seen: Annotated[Array[U16], MAX_REALMS]
    feats: Annotated[Array[I16], len(Feat)]
    # Masks of the quest's objectives, and of the mini-games that have paid.
    objectives_met: U8
    minigames_paid: I32
    puzzle: MinigameBoard


@record
class Run(Record):
    seed: U64
    # The seed, mixed with the realm and the place.
    place_key: U64
    deck: Annotated[Array[CardInstance], MAX_DECK]
    layers: Annotated[Array[Layer], MAX_LAYERS]
    wares: Annotated[Array[Ware], MAX_STOCK]
    progress: Progress


@record
class Opponent(Record):
    unit: I16
    # 0 for the unit's own.
    hp: I32


@record
class StartingStatus(Record):
    """Stacks that a body starts a lone fight with."""

    body: U8
    # Block, or a status.
    verb: U8
    subject: I32
    amount: I32


@record
class Setup(Record):
    """All that fixes a run besides its seed and the content. Any index may be NONE."""

    hero_class: I16
    faction: I16
    # With no quest the game is one fight, against `encounter` or `opponents`.
    quest: I16
    difficulty: I16
    # Tiers above the first.
    tier: I16
    max_hp: I32
    hp: I32
    extra_gold: I32
    deck_size: I16
    relic_count: I16
    consumable_count: I16
    encounter: I16
    opponent_count: I16
    mark_count: I16
    charge: I16
    ordered_draw: Flag
    deck: Annotated[Array[U16], MAX_DECK]
    relics: Annotated[Array[U16], MAX_AURAS]
    consumables: Annotated[Array[I16], MAX_CONSUMABLES]
    opponents: Annotated[Array[Opponent], MAX_ENEMIES]
    marks: Annotated[Array[StartingStatus], MAX_AURAS]
    # For each card of `deck`: its splice plus 1, or 0.
    splices: Annotated[Array[U8], MAX_DECK]


@record
class Forecast(Record):
    """What a play would do to one enemy and for the hero, or what an enemy's move would do."""

    # The hits that land, before Block. An enemy's hit on a whole side counts once.
    damage: I64
    # Parts of that: from hits on a whole side and, for a move, on the hero and on the VIP.
    area_damage: I64
    hero_damage: I64
    vip_damage: I64
    # Apart from that: what `lose_hp` takes. Each loss counts among `hits`.
    hp_loss: I64
    energy: I64
    hits: I32
    block: I32
    draw: I32
    pierces: Flag
    # For a move: whether it hits the whole side, and who is harmed first.
    area: Flag
    victim: U8


@record
class FiredEvent(Record):
    """What listeners are being told of."""

    amount: I32
    card: I16
    subject: U16
    trigger: U8
    body: U8
    other: U8
    origin: U8


@record
class ActiveModifier(Record):
    row: I32
    stacks: I32
    definition: U16
    owner: U8
    other: U8
    origin: U8
    tally: U8
    applies: Flag


@record
class Working(Record):
    """A quantity that modifiers are being applied to."""

    # What their formulas read.
    frame: Frame
    add: I64
    top: I64
    bottom: I64
    cap: I64
    # What it had come to when it was replaced or cancelled, or else its result.
    reached: I64
    count: I32
    cancelled: Flag
    # Whether each step is logged, and as which factor.
    explains: Flag
    factor: U8
    # Set, and never cleared here, once an answer may not hold for the next hit or after an earlier effect.
    is_unsteady: Flag
    active: Annotated[Array[ActiveModifier], MAX_ACTIVE_MODIFIERS]


@record
class Scratch(Record):
    """Working space that means nothing between calls."""

    # The spare game takes notes on this enemy or, if it is the hero, on every move.
    watched: U8
    # Whether the notes on a play take in what the triggers that it sets off do.
    with_triggers: Flag
    # Where its rolls fall, from 0 for the lowest to 2 for the highest, and whether it has made any.
    luck: U8
    has_rolled: Flag
    # A mask of the enemies whose moves have come up.
    moved: U16
    frame: Frame
    forecast: Forecast
    intents: Annotated[Array[Forecast], MAX_ENEMIES]
    stream: Stream
    event: FiredEvent
    # The last aura to lose all its stacks.
    departed: Aura
    working: Working
    counts: Annotated[Array[I32], MAX_COUNTS]
    operands: Annotated[Array[I64], MAX_FORMULA_DEPTH]
    hints: Annotated[Array[I32], MAX_HINTS]
    actions: Annotated[Array[I32], MAX_ACTIONS]


@record
class Game(Record):
    fight: Fight
    decision: U8
    stage: U8
    logging: Flag
    # Set only in the spare game.
    is_forecast: Flag
    run: Run
    setup: Setup
    work: PendingEffects
    ledger: Ledger
    scratch: Scratch
    log: Log
    # Forecasts are played out here.
    spare: Spare
