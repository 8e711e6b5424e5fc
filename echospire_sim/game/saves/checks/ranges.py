"""The least and the most that each field of the state may hold.

A range covers a whole array. Its unused rows hold zero or what was once in use, and the core may still read them.
"""

from typing import Any

from echospire_sim.core import limits
from echospire_sim.core.effects.totals import MAX_RATIO
from echospire_sim.core.groups import FIGHT_NODES, PILE_ZONES, SUMMED
from echospire_sim.core.limits import FIRST_ENEMY, FIRST_GRAVE, GONE_ENEMY, MAX_VALUE, NONE
from echospire_sim.core.lookups import IN_DECK
from echospire_sim.core.run.start import pair_index
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import first
from echospire_sim.core.state import Game, Setup
from echospire_sim.core.tables import Rules
from echospire_sim.core.vocabulary import (
    Cap,
    Counter,
    Decision,
    ItemKind,
    Keyword,
    NodeKind,
    OfferSource,
    Origin,
    Outcome,
    Splice,
    Stage,
    Trigger,
    Zone,
)
from echospire_sim.game.saves.named_state import fields
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.verbs import EVERYTHING

# Either bound may be a list, with one number for each item of the field's last dimension.
Range = tuple[Any, Any] | None
Ranges = dict[str, Range]

# For a flag, a random word, or a number that is never an index, a divisor or the length of a loop.
# 0.1.0 let some totals wrap, so these may even be negative.
ANY: Range = None
# For a mask or an index that cannot leave its array, and that another module here compares with other fields.
RELATED: Range = None

_MOST_I32 = 2**31 - 1
_LAST_BODY = FIRST_GRAVE + limits.MAX_GRAVES - 1
_LAST_CARD = limits.MAX_FIGHT_CARDS - 1
_DEPTH = (0, limits.MAX_REALMS * limits.MAX_LAYERS)
_TRIGGER_MASK = (0, (1 << len(Trigger)) - 1)


def ranges(content: Content, setup: Setup) -> Ranges:
    """By the name of the field. One that is missing here stops every load, so that none can be forgotten."""
    return {
        "decision": _code(Decision),
        "stage": _code(Stage),
        "logging": (True, True),
        "is_forecast": (False, False),
        **_under("fight", _fight(content, content.rules.classes[setup.hero_class].charge_needed)),
        **_under("run", _run(content)),
        **_under("work", _work(content)),
        **_under("ledger", _ledger(content)),
        **_fixed_by_setup(content.rules, setup),
    }


def _under(prefix: str, inner: Ranges) -> Ranges:
    return {f"{prefix}.{name}": bounds for name, bounds in inner.items()}


def _each(names: str, bounds: Range) -> Ranges:
    return dict.fromkeys(names.split(), bounds)


def _code(code: type[Code]) -> Range:
    return 0, len(code) - 1


def _row(content: Content, *tables: str, least: int = 0) -> Range:
    return least, max(1, *(content.writer.used[table] for table in tables)) - 1


def _symbol(content: Content) -> Range:
    return 0, len(content.symbols) - 1


def _fixed_by_setup(rules: Rules, setup: Setup) -> Ranges:
    """What the start of a run settles for good."""
    start, hero_class = Game(setup=setup), rules.classes[setup.hero_class]
    passive = rules.factions[setup.faction].ability if rules.quests[setup.quest].lends_passive else NONE
    abilities, pair = [hero_class.innate, hero_class.ultimate, passive], pair_index(setup.hero_class, setup.faction)
    start.run.progress.hero_class = hero_class
    copied = [field for field in fields().values() if field.name.startswith(("setup.", "run.progress.hero_class."))]
    fixed: Ranges = {field.name: (field.within(start), field.within(start)) for field in copied}
    return fixed | {"run.progress.abilities": (abilities, abilities), "run.progress.pair": (pair, pair)}


def _card(content: Content) -> Ranges:
    return {
        "definition": _row(content, "cards"),
        "keywords": (0, sum(Keyword)),
        "cost": (0, MAX_VALUE + 255),
        "surcharge": (-MAX_VALUE, MAX_VALUE),
        "stacks": ANY,
        "kinds": (0, sum(status.owner == "card" for status in content.pack.statuses.values())),
        "extra_damage": (0, content.rules.splice_damage),
        "tally": RELATED,
    }


def _body(content: Content) -> Ranges:
    rules = content.rules
    statuses = [rules.auras[row] for row in first(rules.slots, rules.slot_count)]
    stacks = [(status.least, status.most) for status in statuses] + [(0, 0)] * (limits.STATUS_SLOTS - len(statuses))
    sums = [quantity in SUMMED for quantity in range(SUMMED.room)]
    return {
        **_each("hp max_hp", (0, MAX_VALUE)),
        "block": (0, rules.max_block),
        "stacks": ([least for least, _ in stacks], [most for _, most in stacks]),
        "bonus": (
            [-MAX_VALUE if summed else 0 for summed in sums],
            [MAX_VALUE if summed else rules.max_block for summed in sums],
        ),
        **_each("attack_scale.top damage_scale.top attack_taken_scale.top taken_scale.top", (0, MAX_RATIO)),
        **_each("attack_scale.bottom damage_scale.bottom attack_taken_scale.bottom taken_scale.bottom", (0, MAX_RATIO)),
        "move": _row(content, "moves", least=NONE),
        "unit": _row(content, "units"),
        "card": (NONE, _LAST_CARD),
        "target": (0, FIRST_ENEMY - 1),
        "summoner": (0, GONE_ENEMY),
        **_each("tally held", RELATED),
        **_each("luck born fresh special history keeps_move", ANY),
    }


def _board(content: Content) -> Ranges:
    rules = content.rules
    # These two are what ends a turn of endless plays.
    plays = [counter in (Counter.CARDS, Counter.CONSUMABLES) for counter in Counter]
    least = [0 if is_play else -_MOST_I32 - 1 for is_play in plays]
    most = [rules.plays_per_turn if is_play else _MOST_I32 for is_play in plays]
    return {
        **_each("this_turn.of last_turn.of", (least, most)),
        "turn": (0, rules.turns_per_fight),
        "turn_limit": (0, limits.MAX_TURNS),
        "energy": (0, _MOST_I32),
        **_each("base_energy draws_owed enemy_hp_percent", (0, MAX_VALUE)),
        "enemy_damage_percent": (0, MAX_RATIO),
        "played": (0, _LAST_CARD),
        "limbo": (NONE, _LAST_CARD),
        "played_at": (0, GONE_ENEMY),
        "encounter": _row(content, "encounters", least=NONE),
        **_each("playable spawned alive dying waiting guards", RELATED),
        **_each("card_count known_top known_bottom active vip_lost", RELATED),
        **_each("dealt_count carried played_again played_x has_used_on_gone primers_used_on_gone", ANY),
        **_each("primed primers_used", (0, (1 << limits.PRIMER_BITS * content.writer.used["primers"]) - 1)),
        "waiting_plays": (0, limits.MAX_WAITING_PLAYS),
        **_each("ready_on_turn hand_discarded cards_modified mutations", ANY),
    }


def _fight(content: Content, most_charge: int) -> Ranges:
    rules = content.rules
    aura = {
        "hooks": _TRIGGER_MASK,
        "stacks": RELATED,
        "definition": _row(content, "auras"),
        "owner": (0, _LAST_BODY),
        "origin": _code(Origin),
        "tally": RELATED,
        **_each("fresh uses periods", ANY),
    }
    piles = [rules.hand_limit if zone == Zone.HAND else limits.MAX_FIGHT_CARDS for zone in range(PILE_ZONES.room)]
    return {
        **_under("board", _board(content)),
        **_under("shuffles", _each("a b c d", ANY)),
        **_under("rolls", _each("a b c d", ANY)),
        "charge": (0, most_charge),
        **_each("listening card_hooks", _TRIGGER_MASK),
        **_each("has_innate reprices plays.again plays.x", ANY),
        "plays.card": (0, _LAST_CARD),
        "plays.target": (0, GONE_ENEMY),
        "aura_count": (0, limits.MAX_AURAS),
        "auras_expire": RELATED,
        **_under("bodies", _body(content)),
        "piles.count": (0, piles),
        "piles.cards": (0, _LAST_CARD),
        **_under("cards", _card(content)),
        **_under("auras", aura),
    }


def _work(content: Content) -> Ranges:
    frame = {
        **_each("row end", (0, content.writer.used["effects"])),
        "repeats": (0, MAX_VALUE),
        "stacks": (-EVERYTHING, EVERYTHING),
        "primed": (0, (1 << limits.PRIMER_BITS * content.writer.used["primers"]) - 1),
        "event_subject": (0, max(len(NodeKind), content.writer.used["auras"])),
        "cause": _symbol(content),
        **_each("card own_card", (NONE, IN_DECK + limits.MAX_DECK - 1)),
        "source": (0, limits.MAX_BODIES - 1),
        "grave": (0, _LAST_BODY),
        "target": (0, GONE_ENEMY),
        **_each("origin event_origin", _code(Origin)),
        **_each("tally triggered urgent settles_death", RELATED),
        **_each("event_amount saved extra_damage", ANY),
    }
    return {
        "depth": (0, limits.MAX_FRAMES),
        **_each("queued served", (0, limits.MAX_EFFECTS_PER_ACTION)),
        "budget": (-1, content.rules.effects_per_action),
        "pick.row": _row(content, "effects"),
        "pick.count": (0, limits.MAX_FIGHT_CARDS),
        "pick.left": RELATED,
        "pick.first_offer_row": (NONE, limits.MAX_OFFER_ROWS - 1),
        "pick.candidates": (0, _LAST_CARD),
        **_under("frames", frame),
        **_under("queue", frame),
    }


def _progress(content: Content) -> Ranges:
    rules = content.rules
    puzzle = {
        "minigame": _row(content, "minigames"),
        **_each("position reached", (0, limits.MAX_MINIGAME_SLOTS)),
        "pattern": (0, limits.MAX_PATTERNS - 1),
        "answer": (0, limits.MAX_MINIGAME_SLOTS - 1),
        **_each("turn confirmed locked ruled_out right", RELATED),
    }
    return {
        "gold": (0, MAX_VALUE),
        "realm": (0, limits.MAX_REALMS - 1),
        "plan": _row(content, "realms"),
        "layer": (NONE, limits.MAX_LAYERS - 1),
        "lane": (0, limits.MAX_LANES - 1),
        "depth": _DEPTH,
        "layers_dealt": (0, limits.MAX_LAYERS),
        **_each("place_symbol realms_seen", _symbol(content)),
        "node_kind": _code(NodeKind),
        **_each("ambush bosses", _row(content, "encounters", least=NONE)),
        "deck_size": (0, limits.MAX_DECK),
        "consumable_count": (0, rules.consumable_slots if content.rows["consumables"] else 0),
        "consumables": (0, max(1, len(content.rows["consumables"])) - 1),
        "ware_count": (0, limits.MAX_STOCK),
        "allowance": (0, max(rules.sales_per_visit, rules.stability_points)),
        "splice_row": (0, limits.MAX_OFFER_ROWS - len(Splice)),
        **_each("in_transit objectives_met", RELATED),
        **_each("place skipped_relic anchor_dealt revealed feats minigames_paid", ANY),
        **_under("puzzle", puzzle),
    }


def _run(content: Content) -> Ranges:
    return {
        **_each("seed place_key", ANY),
        **_under("progress", _progress(content)),
        **_under("deck", _card(content)),
        "layers.width": (0, limits.MAX_LANES),
        "layers.nodes.kind": _code(NodeKind),
        "layers.nodes.content": _row(content, "encounters", "events", "minigames", least=NONE),
        **_each("layers.nodes.known layers.nodes.links", RELATED),
        "wares.item": _row(content, "cards", "auras", "abilities", "options"),
        "wares.price": (0, MAX_VALUE),
        "wares.row": (0, limits.MAX_OFFER_ROWS - 1),
        "wares.kind": _code(ItemKind),
        "wares.taken": ANY,
    }


def _ledger(content: Content) -> Ranges:
    combat = {
        **_each("encounter_id realm_id cap_cause play_cap_cause", _symbol(content)),
        "tier": (0, max(FIGHT_NODES)),
        "outcome": _code(Outcome),
        "cap": _code(Cap),
        **_each("hp_start hp_end max_hp damage_dealt damage_received block_gained cards_played statuses_applied", ANY),
        **_each("mechanic_triggers passive_uses consumables_used innate_uses ultimate_uses turns_at_play_cap", ANY),
        **_each("combat depth turns realm", ANY),
    }
    run = {
        "death_cause": _symbol(content),
        "outcome": _code(Outcome),
        **_each("total_turns decisions gold_earned gold_spent nodes_cleared realms_completed", ANY),
        **_each("minigames_played minigames_won objectives_met", ANY),
    }
    offer = {
        "item_id": _symbol(content),
        "source": _code(OfferSource),
        "item_kind": _code(ItemKind),
        "node": _code(NodeKind),
        **_each("price offer depth position taken", ANY),
    }
    card = {"card_id": _symbol(content), **_each("drawn played exhausted damage block copies first_held", ANY)}
    return {
        **_under("run", run),
        **_under("combat", combat),
        "combat_count": (0, limits.MAX_COMBAT_ROWS),
        "card_count": (1, limits.MAX_CARD_ROWS),
        **_each("offer_count offer_start", (0, limits.MAX_OFFER_ROWS)),
        "offers_made": ANY,
        **_under("cards", card),
        **_under("combats", combat),
        **_under("offers", offer),
    }
