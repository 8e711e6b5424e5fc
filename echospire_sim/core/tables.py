"""Compiled content: the `Rules` record, which kernels only read.

A *symbol* is the number of an id, for telemetry and the log. Symbol 0 is no id.
"""

from typing import Annotated

from echospire_sim.core.groups import DRAFTED_RARITIES, FIGHT_NODES
from echospire_sim.core.limits import (
    MAX_CARD_STATUS_KINDS,
    MAX_CARDS,
    MAX_CLASSES,
    MAX_ENEMIES,
    MAX_ENTRIES,
    MAX_FACTIONS,
    MAX_MINIGAME_SLOTS,
    MAX_MINIGAMES,
    MAX_PATTERNS,
    MAX_POOL_ENTRIES,
    MAX_PRIMERS,
    MAX_ROWS,
    MAX_SYMBOLS,
    SAMPLE_ROWS,
    STATUS_SLOTS,
)
from echospire_sim.core.runtime.records import I8, I16, I32, I64, U8, U16, Array, Flag, Record, record
from echospire_sim.core.runtime.watching import watched
from echospire_sim.core.vocabulary import Gain, NodeKind, Rarity, Splice

# The ids that the rules themselves use take the first symbols.
FIRST_SPLICE_SYMBOL = 1


@record
class Span(Record):
    """The rows from `first` up to `end` of some table."""

    first: I32
    end: I32


@record
class Amount(Record):
    """A constant, unless `formula` gives the first term of a formula."""

    constant: I32
    formula: I32


@record
class Term(Record):
    """Joins `read * scale + offset` to a formula's running value."""

    operator: U8
    read: U8
    who: U8
    last: Flag
    # If set, the running value then becomes whether it lies from `least` to `most`; or, if negated, does not.
    tested: Flag
    negated: Flag
    # The further terms of the test that `AND_THEN` or `OR_ELSE` starts.
    skips: U8
    index: I32
    scale: I32
    offset: I64
    least: I64
    most: I64


@record
class EffectRow(Record):
    verb: U8
    to: U8
    attack: Flag
    # Has a condition or repeats, so that a plain row costs one test.
    guarded: Flag
    # The register that takes the result; register 0 is never read.
    save: U8
    selection: U8
    zone: U8
    into: U8
    amount: Amount
    # The status, card, unit, move, encounter or first option that the verb is about.
    subject: I32
    tag: I32
    condition: I32
    times: Amount
    look: Amount
    # The HP of a summons, or the stacks that `modify` gives each card.
    size: Amount
    only: I32
    grant: U16
    surcharge: I8
    optional: Flag
    rarity: U8
    legendary: Flag
    # Damage or a debuff, which a stolen card turns on the hero.
    hostile: Flag
    options: U8
    # `it` is looked for in every pile, since none was named.
    anywhere: Flag
    # Part of a `died` trigger, and one that may give the dying body HP.
    on_death: Flag
    revives: Flag
    # Part of a modifier, whose statuses telemetry does not count as applied.
    in_modifier: Flag
    again: Flag


@record
class Summary(Record):
    """What a play did on sample boards, once a policy has asked. `now` and `each_turn` are in tenths."""

    damages: Flag
    # The count of its hits, if that and their size are constants.
    hits: I16
    # Its damage, Block, draw or Energy is not one constant.
    varies: Flag
    # Its debuffs reach every enemy.
    spreads: Flag
    # Masks of gains: those that it changes at all, those that it yields, and those that it grows with or is set off by.
    touches: I64
    gives: I64
    wants: I64
    now: Annotated[Array[I16], len(Gain)]
    each_turn: Annotated[Array[I16], len(Gain)]


@record
class FixedAmounts(Record):
    """The constants of a play or a move. While no trigger cuts in, they give its forecast without running it."""

    # Otherwise it must be run.
    known: Flag
    # It may change what the moves after it do.
    disturbs: Flag
    hits: I16
    # The effect that hits.
    row: I32
    block: I32
    draw: I32
    energy: I32
    # HP that the hero pays, and must survive.
    hp_cost: I32
    # Masks of the triggers that it can set off before the last of these amounts, and at all.
    cut_in_by: I64
    sets_off: I64


@record
class Play(Record):
    """Something that a player can choose: a card, an ability, a consumable or an option."""

    effects: Span
    requires: I32
    symbol: U16
    aim: U8
    # Energy for a card, Stability Points for a sanctuary's option.
    cost: U8
    cooldown: U8
    # Uses in one visit; 0 for any number.
    limit: U8
    # These three are a card's, and rarity a consumable's too.
    type: U8
    rarity: U8
    # The realm, counted from 0, from which a card is dealt.
    first_realm: U8
    keywords: U16
    upgrade: I16
    # For a card that is its own upgrade, the status that counts how often.
    upgrade_status: I16
    # Whether it hits an enemy.
    damages: Flag
    # A formula that is taken off its cost, or 0.
    discount: I32
    tags: I64
    # Those that it has while it lies in a pile.
    triggers: Span
    hooks: I64
    fixed: FixedAmounts
    summary: Summary


@record
class HitSideEffects(Record):
    """What a list of effects can do to the hits that come after it, if it kills nobody."""

    changes_hits: Flag
    # A mask of triggers.
    sets_off: I64


@record
class TriggerRow(Record):
    effects: Span
    condition: I32
    # The only status that it hears of, or NONE.
    status: I16
    when: U8
    place: U8
    limit: U8
    period: U8
    disturbance: HitSideEffects


@record
class ModifierRow(Record):
    # Its amount is this, and `each` for each stack.
    amount: Amount
    each: I32
    condition: I32
    effects: Span
    # It applies only while the stacks are within these.
    least: I16
    most: I16
    spends: I16
    # The only status whose stacks it changes, or NONE.
    status: I16
    quantity: U8
    change: U8
    # Whether it is part of its holder's totals; whether those tell all; and whether they can follow it by a small sum.
    is_totalled: Flag
    is_plain: Flag
    is_small_sum: Flag
    # Its answer holds until a status that changes hits does.
    is_steady: Flag


@record
class AuraDefinition(Record):
    """A relic, Power, passive, trait or status."""

    triggers: Span
    modifiers: Span
    hooks: I64
    # A mask of those that it modifies.
    quantities: I32
    symbol: U16
    # The range of its stacks, and how many the end of a round takes.
    least: I16
    most: I16
    decay: I16
    # Its place in a body's `stacks` or, for a card's status, its kind. NONE for any other.
    slot: I16
    # For a status whose modifiers wait for an Attack: its row of `primers`, or NONE.
    primer: I8
    holder: U8
    spared: U8
    is_debuff: Flag
    is_hidden: Flag
    lifetime: U8
    # Each stack acts as another copy, as a second Power does.
    per_stack: Flag
    is_relic: Flag
    # A passive or a trait: part of its owner, and not shown as a status.
    is_inborn: Flag
    rarity: U8
    on_pickup: Span
    summary: Summary


@record
class PrimerRow(Record):
    status: I16
    # The stacks that make it ready, and those that an Attack then spends.
    needed: I16
    spends: I16


@record
class MoveRow(Record):
    effects: Span
    condition: I32
    symbol: U16
    weight: U16
    # This row and those after it form a cycle of this length, or 0.
    cycle: U8
    targeting: U8
    attacks: Flag
    fixed: FixedAmounts


@record
class Unit(Record):
    """An enemy, a Construct or a VIP."""

    hp: I32
    # A formula, or 0.
    hp_scaling: I32
    moves: Span
    effects: Span
    trait: I32
    tags: I32
    symbol: U16
    # Some move has a weight or a roll.
    rolls: Flag
    minion: Flag
    guard: Flag
    fires_last: Flag
    slots: U8
    disturbance: HitSideEffects


@record
class EncounterRow(Record):
    enemies: Annotated[Array[I16], MAX_ENEMIES]
    count: U8
    tier: U8
    symbol: U16
    vip: I16
    turns: I16
    opening: Span
    penalty: Span


@record
class MapEventRow(Record):
    """An event on the map or in transit."""

    effects: Span
    symbol: U16


@record
class Pattern(Record):
    offsets: Annotated[Array[U8], MAX_MINIGAME_SLOTS]
    symbol: U16


@record
class MinigameRow(Record):
    riddle: U8
    slots: U8
    turns: U8
    # For a set: the right slots besides those `given`, and the wrong taps that lose.
    needed: U8
    mistakes: U8
    given: U8
    # For a pattern: the steps shown at the start.
    shown: U8
    pattern_count: U8
    # Its reward is paid once a run.
    once: Flag
    symbol: U16
    # A mask of the turns on which a right slot is lost.
    drift_turns: I32
    success: Span
    failure: Span
    slot_symbols: Annotated[Array[U16], MAX_MINIGAME_SLOTS]
    patterns: Annotated[Array[Pattern], MAX_PATTERNS]


@record
class PoolEntry(Record):
    item: I32
    # The weights of this entry and of those before it.
    cumulative: I32


@record
class Pool(Record):
    first: I32
    count: I32
    total: I32
    # Where the entries are repeated by weight, so that a ticket needs no search; NONE if that would be too long.
    by_ticket: I32


@record
class ClassRow(Record):
    hp: I32
    energy: U8
    hand_size: U8
    mechanic: U8
    charge: U8
    charge_period: U8
    charge_needed: I16
    innate: I16
    ultimate: I16
    # The statuses that its mechanic and its charge count, and the aura of its mechanic.
    mechanic_status: I16
    charge_status: I16
    mechanic_aura: I16


@record
class FactionRow(Record):
    passive: I16
    ability: I16


@record
class Pair(Record):
    """What a class and a faction are offered together."""

    cards: Annotated[Array[Pool], DRAFTED_RARITIES.room]
    relics: Annotated[Array[Pool], DRAFTED_RARITIES.room]
    consumables: Annotated[Array[Pool], DRAFTED_RARITIES.room]
    services: Pool


@record
class LayerPlan(Record):
    kinds: Pool
    min_width: U8
    max_width: U8
    symbol: U16
    # What an authored node holds, and the relic that it drops; otherwise NONE.
    content: I16
    relic: I32
    # The cards of an authored shop.
    stock: Pool


@record
class RealmPlan(Record):
    layers: Span
    # The Anchor Rift stands in one of these layers, on every route.
    anchor: Span
    hp_percent: I32
    damage_percent: I32
    # The encounters, events or mini-games that each kind of node draws from.
    contents: Annotated[Array[Pool], len(NodeKind)]
    transit: Pool
    environments: Pool
    symbol: U16


@record
class ObjectiveRow(Record):
    goal: I32
    # Happen before the last node, if the goal has not been met by then.
    missed: Span
    symbol: U16


@record
class QuestRow(Record):
    # Rows of `legs`, one for each realm to be crossed.
    realms: Span
    objectives: Span
    # The auras of the run rules that hold in it.
    run_rules: Pool
    lends_passive: Flag
    tiers_per_environment: I32
    hp_percent_per_tier: I32
    damage_percent_per_tier: I32


@record
class DifficultyRow(Record):
    hp_percent: I32
    damage_percent: I32
    gold_percent: I32
    rare_percent: I32
    transit_percent: I32
    environments: I32


@record
class OddsRow(Record):
    weights: Annotated[Array[I32], DRAFTED_RARITIES.room]


@record
class LootRow(Record):
    """What winning a fight of one tier gives."""

    min_gold: I32
    max_gold: I32
    relics: I32
    consumable_percent: I32
    heal_percent: I32
    odds: OddsRow


@watched
@record
class Rules(Record):
    """The scalar fields carry the names that `rules` has in content."""

    max_block: I32
    max_stacks: I32
    hand_limit: I32
    plays_per_turn: I32
    turns_per_fight: I32
    effects_per_action: I32
    construct_slots: I32
    max_enemies: I32
    default_energy: I32
    default_hand_size: I32
    starting_gold: I32
    consumable_slots: I32
    min_deck: I32
    reward_cards: I32
    stability_points: I32
    transit_percent: I32
    branch_percent: I32
    shop_cards: I32
    shop_relics: I32
    shop_consumables: I32
    sales_per_visit: I32
    splice_damage: I32
    card_prices: Annotated[Array[I32], DRAFTED_RARITIES.room]
    relic_prices: Annotated[Array[I32], DRAFTED_RARITIES.room]
    consumable_prices: Annotated[Array[I32], DRAFTED_RARITIES.room]
    sale_prices: Annotated[Array[I32], len(Rarity)]
    splice_prices: Annotated[Array[I32], len(Splice)]
    shop_odds: OddsRow
    item_odds: OddsRow
    loot: Annotated[Array[LootRow], FIGHT_NODES.room]
    anomalies: Pool
    legendary_anomalies: Pool
    # The symbols of the capacities follow all others.
    first_capacity_symbol: I32
    has_splices: Flag
    has_fog: Flag
    # The status that pays for cards played on credit, or NONE.
    credit: I32
    # The status in each of a body's slots, with a mask of those that decay; and that of each kind on a card.
    slots: Annotated[Array[I16], STATUS_SLOTS]
    slot_count: I32
    decaying: I32
    card_statuses: Annotated[Array[I16], MAX_CARD_STATUS_KINDS + 1]
    primers: Annotated[Array[PrimerRow], MAX_PRIMERS]

    classes: Annotated[Array[ClassRow], MAX_CLASSES]
    factions: Annotated[Array[FactionRow], MAX_FACTIONS]
    # One more of each, for a hero who has no class or no faction.
    pairs: Annotated[Array[Pair], (MAX_CLASSES + 1) * (MAX_FACTIONS + 1)]
    difficulties: Annotated[Array[DifficultyRow], MAX_ENTRIES]
    quests: Annotated[Array[QuestRow], MAX_ENTRIES]
    # Each is the plans that one leg of a quest draws from.
    legs: Annotated[Array[Pool], MAX_ENTRIES]
    realms: Annotated[Array[RealmPlan], MAX_SYMBOLS]
    objectives: Annotated[Array[ObjectiveRow], MAX_ENTRIES]
    minigames: Annotated[Array[MinigameRow], MAX_MINIGAMES]
    layers: Annotated[Array[LayerPlan], MAX_ROWS]
    encounters: Annotated[Array[EncounterRow], MAX_ENTRIES]
    stories: Annotated[Array[MapEventRow], MAX_ENTRIES]
    units: Annotated[Array[Unit], MAX_ENTRIES]
    moves: Annotated[Array[MoveRow], MAX_ROWS + SAMPLE_ROWS]
    # A card's upgrade is a definition of its own, with the same symbol.
    cards: Annotated[Array[Play], 2 * MAX_CARDS + SAMPLE_ROWS]
    abilities: Annotated[Array[Play], MAX_ENTRIES]
    options: Annotated[Array[Play], MAX_ENTRIES]
    auras: Annotated[Array[AuraDefinition], MAX_SYMBOLS]
    triggers: Annotated[Array[TriggerRow], MAX_ROWS]
    modifiers: Annotated[Array[ModifierRow], MAX_ROWS]
    effects: Annotated[Array[EffectRow], MAX_ROWS + SAMPLE_ROWS]
    terms: Annotated[Array[Term], MAX_ROWS]
    pool_entries: Annotated[Array[PoolEntry], MAX_POOL_ENTRIES]
