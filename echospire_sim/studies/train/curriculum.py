"""What a class practises: which settings it plays, and which cards and relics it is handed so that it tries them."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from math import fsum, sqrt

from echospire_policies.learned.inputs.numbering import number_inputs
from echospire_policies.learned.records import HIDDEN, InputRole
from echospire_policies.learned.training.self_play import MAX_GIFTS, MAX_SETUPS
from echospire_policies.learned.weights import NETS, Table
from echospire_sim.authoring.tunables import Tunable, offer_tunables
from echospire_sim.core.groups import DRAFTED_RARITIES
from echospire_sim.core.run.start import pair_index
from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import ItemKind
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.compile.runs import starter_deck
from echospire_sim.ruleset.compile.writer import pool_items
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.selection import CellSelection, cell_spec
from echospire_sim.studies.train.tasks import GiftChance

# The share of runs for the pack's default quest. The modes of the other quests split the rest evenly.
DEFAULT_QUEST_SHARE = 0.8
TIERS = (1, 1, 1, 2, 2, 3, 4, 6, 8, 10)
UNLOCK_SHARE = 0.1
# How many gifts a run gets on average: of cards and of relics, and of all that were edited.
USUAL_GIFTS = {ItemKind.CARD: 0.8, ItemKind.RELIC: 0.2}
EDITED_GIFTS = 1.2
EDITED_CHANCE = 0.3
# The share of the cards whose main number moves in a varied pack, and of those in which any number moves a little.
VARIED_SHARE, NUDGED_SHARE = 0.5, 0.15
# Whether a number gets stronger, and by what share of itself.
VARIATIONS = ((False, 0.5), (False, 0.3), (True, 0.4), (True, 1.0))

# A kind, and a row of its table.
Item = tuple[ItemKind, int]
# Wins and runs of late, by mode and difficulty.
Tallies = dict[str, tuple[float, float]]


def selected_specs(content: Content, selection: CellSelection) -> dict[str, list[RunSpec]]:
    """By class. What is not named is played in full: every quest, faction and difficulty."""
    named = replace(selection, difficulties=selection.difficulties or list(content.pack.difficulties))
    if selection.quest or selection.tiers:
        specs = list(map(cell_spec, named.cells(content, [""])))
    else:
        kinds = ("classes", "factions", "difficulties", "unlocks")
        classes, factions, levels, unlocks = (named.ids(content, kind, kind) for kind in kinds)
        specs = [
            RunSpec(hero, faction, difficulty, quest, 1, _suited(content, unlocks, faction))
            for quest, difficulty in product(content.pack.quests, levels)
            for hero, faction in content.pairs(quest)
            if hero in (classes or [hero]) and faction in (factions or [faction])
        ]
        # A class that is left with no quest gets the selection's own message.
        if not specs or set(classes) - {spec.class_id for spec in specs}:
            named.cells(content, [""])
    return {
        hero: [spec for spec in specs if spec.class_id == hero] for hero in sorted({spec.class_id for spec in specs})
    }


def _suited(content: Content, unlocks: Iterable[str], faction: str) -> tuple[str, ...]:
    return tuple(key for key in unlocks if content.pack.unlocks[key].faction in (None, faction))


def _mode(content: Content, spec: RunSpec) -> str:
    quest_id = spec.quest_id or content.pack.rules.default_quest
    return "" if quest_id == content.pack.rules.default_quest else content.pack.quests[quest_id].mode


def setting_of(content: Content, spec: RunSpec) -> str:
    return f"{_mode(content, spec)}/{spec.difficulty}"


def draw_specs(content: Content, specs: list[RunSpec], tallies: Tallies, key: int, varies: bool) -> list[RunSpec]:
    """A difficulty is played more as its outcome is less sure, since a sure one teaches nothing."""
    settings = Counter(setting_of(content, spec) for spec in specs)
    doubts, by_mode = {}, dict[str, list[float]]()
    for setting in settings:
        wins, runs = tallies.get(setting, (0, 0))
        doubts[setting] = (rate := (wins + 1) / (runs + 2)) * (1 - rate) + 0.02
        by_mode.setdefault(setting.split("/")[0], []).append(doubts[setting])
    others = (1 - DEFAULT_QUEST_SHARE) / max(1, len(by_mode.keys() - {""}))
    shares = {mode: (others if mode else DEFAULT_QUEST_SHARE) / fsum(by_mode[mode]) for mode in by_mode}
    weights = [shares[_mode(content, spec)] * doubts[it := setting_of(content, spec)] / settings[it] for spec in specs]
    dice = random.Random(key)
    drawn = dice.choices(specs, weights, k=MAX_SETUPS)
    return [_varied(content, spec, dice) for spec in drawn] if varies else drawn


def _varied(content: Content, spec: RunSpec, dice: random.Random) -> RunSpec:
    """At some tier, and now and then with an unlock."""
    if content.pack.quests[spec.quest_id or ""].has_tiers:
        spec = spec._replace(tier=dice.choices(TIERS)[0])
    if dice.random() < UNLOCK_SHARE and (unlocks := _suited(content, content.pack.unlocks, spec.faction_id)):
        spec = spec._replace(unlocks=(dice.choices(unlocks)[0],))
    return spec


def offered_items(content: Content, specs: list[RunSpec]) -> dict[Item, int]:
    """The cards and relics that these pairs can be dealt, each with its symbol."""
    rules, rows, items = content.rules, content.rows, dict[Item, int]()
    for hero, faction in {(spec.class_id, spec.faction_id) for spec in specs}:
        pair = rules.pairs[pair_index(rows["classes"][hero], rows["factions"][faction])]
        for kind, pools, table in (ItemKind.CARD, pair.cards, rules.cards), (ItemKind.RELIC, pair.relics, rules.auras):
            for pool in first(pools, DRAFTED_RARITIES.room):
                items |= {(kind, item): table[item].symbol for item in pool_items(rules, pool)}
    return dict(sorted(items.items()))


def with_users(content: Content, edited: set[str]) -> set[str]:
    """These ids, and those of the cards and relics that name a status or a Construct among them."""
    named = edited & {*content.pack.statuses, *content.pack.constructs}
    entries = [*content.pack.cards.items(), *content.pack.relics.items()] if named else []
    return edited | {key for key, entry in entries if named & set(re.findall(r"\w+", entry.model_dump_json()))}


def edited_gifts(content: Content, items: dict[Item, int], edited: set[str]) -> dict[Item, float]:
    """Each is given so often that two of them meet. Choosing at random finds no combination."""
    fresh = [item for item, symbol in items.items() if content.symbols[symbol] in edited]
    return dict.fromkeys(fresh, min(EDITED_CHANCE, EDITED_GIFTS / max(1, len(fresh))))


def rare_gifts(content: Content, items: dict[Item, int], tables: Table) -> dict[Item, float]:
    """Every item has a chance, and most those that the player has held least."""
    rows, squares = number_inputs(content).rows, tables[NETS.index("run"), :, HIDDEN]
    chances: dict[Item, float] = {}
    for kind, usual in USUAL_GIFTS.items():
        role = InputRole.DECK if kind == ItemKind.CARD else InputRole.HERO
        held = {item: float(squares[rows[symbol, role]]) for item, symbol in items.items() if item[0] == kind}
        typical = fsum(held.values()) / max(1, len(held))
        rarity = {item: 1 / sqrt(1 + amount + typical / 8) for item, amount in held.items()}
        share = usual / (fsum(rarity.values()) or 1)
        chances |= {item: min(EDITED_CHANCE, share * rarity[item]) for item in rarity}
    return chances


def as_gifts(*chances: dict[Item, float]) -> tuple[GiftChance, ...]:
    """Each item has the best of its chances."""
    items = sorted({item for some in chances for item in some})[:MAX_GIFTS]
    return tuple(GiftChance(*item, max(some.get(item, 0) for some in chances)) for item in items)


def card_numbers(content: Content, specs: list[RunSpec], symbols: Iterable[int]) -> list[list[Tunable]]:
    """Of each card that these pairs start with or can be dealt."""
    starters = {card for spec in specs for card in starter_deck(content.pack, spec.class_id, spec.faction_id)}
    cards = (starters | {content.symbols[symbol] for symbol in symbols}) & content.pack.cards.keys()
    return [numbers for card in sorted(cards) if (numbers := offer_tunables(content, "cards", card))]


def vary_numbers(cards: list[list[Tunable]], dice: random.Random) -> dict[str, int]:
    """Changes that make a pack like this one.

    In one pack a card's id tells all, so nothing would teach the nets that more damage or more Block is better.
    """
    changes: dict[str, int] = {}
    for numbers in cards:
        luck, (stronger, share) = dice.random(), dice.choices(VARIATIONS)[0]
        number, share = (numbers[0], share) if luck < VARIED_SHARE else (dice.choices(numbers)[0], 0.0)
        if luck < VARIED_SHARE + NUDGED_SHARE and (moved := number.stepped(stronger, share)) is not None:
            changes |= number.changes(moved)
    return changes
