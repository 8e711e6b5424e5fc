"""What in a pack leads to what, and so which selections can reach an entry."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, product
from typing import Any, NamedTuple

from echospire_sim.authoring.changed_fields import PackPart, leaves, why_unread
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.tables import RealmPlan
from echospire_sim.core.vocabulary import NodeKind
from echospire_sim.ruleset.compile.writer import pool_items
from echospire_sim.ruleset.content import Content, once_for_each_game
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.ruleset.schema.rules import SHARED_NUMBERS

# Not a kind of entry: its ids are the kinds of node, and `transit`.
NODES = "nodes"
POOLED = ("cards", "relics", "consumables")
# What a selection names.
SELECTED = ("classes", "factions", "quests", "difficulties", "unlocks")

# The kind of entry that a field of this name refers to, wherever it stands.
_NAMES = {kind.singular.replace("-", ""): name for name, kind in KINDS.items() if name not in SELECTED}
_NAMES |= {"enemies": "enemies", "stock": "cards", "environments": "environments"}
_NAMES |= {"keywords": "keywords", "relics": "relics"}
_FORMULA_FIELDS = {"amount", "times", "if", "look", "only", "requires", "goal", "hp_scaling", "hp", "stacks"}
_FORMULA_FIELDS |= {"discount", "add", "percent", "cap", "set", "min", "max", "at"}
_DEALT_AT: dict[int, str] = {NodeKind.ANOMALY: "events", NodeKind.ANCHOR: "minigames"}

# The rules that only some runs come to, by what brings them into play. Any other may bear on every run.
_SHOP_RULES = "shop_cards shop_relics shop_consumables shop_odds card_prices relic_prices consumable_prices "
_SHOP_RULES += "sales_per_visit sale_prices splice_prices splice_damage"
_RULES_OF_NODES = {"shop": _SHOP_RULES, "sanctuary": "stability_points", "transit": "transit_percent"}


class Prerequisite(NamedTuple):
    """What a run must be played with. An empty field asks for nothing, and `tier` is the least."""

    class_id: str = ""
    faction: str = ""
    quest: str = ""
    difficulty: str = ""
    unlock: str = ""
    tier: int = 1


class ReferenceGraph:
    def __init__(self, content: Content) -> None:
        self.pack, self._data, self._sources = content.pack, content.shared_snapshot(), _sources_in(content)

    def data(self, part: PackPart) -> Any:
        """The entry that holds it, as plain data. None if this pack lacks it."""
        return self._data.get(part.kind, {}).get(part.id)

    def sources(self, part: PackPart) -> set[PackPart]:
        """The parts that bring it into a run."""
        if (part.kind, part.id) == ("rules", "loot"):
            return {PackPart(NODES, part.field)}
        return self._sources.get(part.entry, set())

    def leading_to(self, part: PackPart, through: Container[str]) -> list[PackPart]:
        """A part, its sources, theirs and so on, going on only from these kinds."""
        found, known = [part], {part}
        for reached in found:
            if reached.kind in through:
                found += self.sources(reached) - known
                known |= self.sources(reached)
        return found

    def readers(self, edit: PackPart) -> list[PackPart]:
        """The formulas that read one of an entry's `values`. Any other part stands for itself."""
        if edit.field != "values" or len(edit.path) < 2:
            return [edit]
        name = re.compile(rf"(?<![\w.]){edit.path[1]}(?![\w.])", re.IGNORECASE)
        written = leaves(edit.entry, self.data(edit))
        return [part for part, value in written if _is_formula(part) and name.search(str(value))]

    def needs(self, part: PackPart) -> set[Prerequisite]:
        """A run can reach the part only if it has one of these."""
        through = {*KINDS, NODES, "rules"} - {*SELECTED, "environments"}
        return {need for source in self.leading_to(part, through) for need in self._own_needs(source)}

    def _own_needs(self, part: PackPart) -> Iterable[Prerequisite]:
        entry = self.data(part)
        match part.kind:
            case "classes":
                return [Prerequisite(class_id=part.id)]
            case "factions" if part.field == "passive":
                return [
                    Prerequisite(faction=part.id, quest=key) for key, quest in self.pack.quests.items() if quest.passive
                ]
            case "factions":
                return [Prerequisite("".join(part.path[1:2]) if part.field == "signatures" else "", part.id)]
            case "quests":
                every = entry["tiers_per_environment"] if part.field == "tiers_per_environment" else 0
                return [Prerequisite(quest=part.id, tier=1 + (every or int("tier" in part.field)))]
            case "difficulties":
                return [Prerequisite(difficulty=part.id)]
            case "unlocks":
                return [Prerequisite(faction=entry.get("faction", ""), unlock=part.id)]
            case "run_rules":
                return [Prerequisite(quest=key) for key in entry.get("quests", [""])]
            case "environments":
                return self._environment_needs(part)
            case "services":
                return [
                    need._replace(faction=entry.get("faction", "")) for need in self.needs(PackPart(NODES, "sanctuary"))
                ]
            case "rules" if is_general_rule(part):
                return [Prerequisite()]
            case kind if kind in POOLED and entry["rarity"] in DRAFTED:
                return [Prerequisite(entry.get("class", ""), entry.get("faction", ""))]
        return []

    def _environment_needs(self, part: PackPart) -> Iterator[Prerequisite]:
        """Its realm, and a difficulty or a tier that deals environments."""
        for need in {need for realm in self.sources(part) for need in self.needs(realm)}:
            yield from (
                need._replace(difficulty=key) for key, one in self.pack.difficulties.items() if one.environments
            )
            if every := self.pack.quests[need.quest].tiers_per_environment:
                yield need._replace(tier=every + 1)


@once_for_each_game
def _sources_in(content: Content) -> dict[PackPart, set[PackPart]]:
    """Kept, since every variant and every look of a comparison asks about the same base."""
    sources: dict[PackPart, set[PackPart]] = defaultdict(set)
    for source, target in _Links(content):
        sources[target].add(source)
    return sources


class _Links:
    """Each part with one that it brings into a run."""

    def __init__(self, content: Content) -> None:
        self.content, self.pack = content, content.pack
        self._items = partial(pool_items, content.rules)
        self._ids = {kind: {row: key for key, row in rows.items()} for kind, rows in content.rows.items()}

    def __iter__(self) -> Iterator[tuple[PackPart, PackPart]]:
        return chain(self._written(), self._dealt(), self._rules())

    def _written(self) -> Iterator[tuple[PackPart, PackPart]]:
        anomalies = [PackPart("cards", key) for key, card in self.pack.cards.items() if card.anomaly]
        entries = (_words(kind, key, one.json_text) for kind in KINDS for key, one in getattr(self.pack, kind).items())
        for part, value in (leaf for entry in entries for leaf in entry):
            field = part.path[-2] if part.path[-1].isdigit() else part.path[-1]
            if part.field == "deck":
                yield part, PackPart("cards", part.path[1])
            elif part.field == "signatures":
                yield part, PackPart("cards", value)
            elif field in _NAMES:
                yield part, PackPart(_NAMES[field], value)
            elif field in ("mechanic", "credit", "upgrade_counter"):
                yield part, PackPart("statuses", value)
            elif (field, value) == ("do", "mutate"):
                yield from ((part, card) for card in anomalies)
            elif "rules." in value and _is_formula(part):
                yield from ((part, self._rule(key)) for key in re.findall(r"rules\.(\w+)", value))

    def _rule(self, name: str) -> PackPart:
        return PackPart("rules", "values" if name in (self.pack.rules.values or ()) else name)

    def _dealt(self) -> Iterator[tuple[PackPart, PackPart]]:
        """What each leg of a quest can deal, as the engine's own tables have it."""
        rules = self.content.rules
        for key, row in self.content.rows["quests"].items():
            legs = rules.quests[row].realms
            for number, leg in enumerate(range(legs.first, legs.end)):
                dealt = {part for plan in self._items(rules.legs[leg]) for part in self._in_plan(rules.realms[plan])}
                yield from product([PackPart("quests", key, ("realms", str(number)))], dealt)

    def _in_plan(self, plan: RealmPlan) -> Iterator[PackPart]:
        layers = [self.content.rules.layers[row] for row in range(plan.layers.first, plan.layers.end)]
        drawn = {kind for layer in layers if layer.content < 0 for kind in self._items(layer.kinds)}
        kinds = {kind for layer in layers for kind in self._items(layer.kinds)}
        drawn |= {NodeKind.ANCHOR} if plan.anchor.end else set()
        yield from (PackPart(NODES, NodeKind(kind).word) for kind in kinds)
        yield from [PackPart(NODES, "transit")] * bool(plan.transit.count)
        yield from [PackPart("realms", self.content.symbols[plan.symbol])] * bool(plan.symbol)
        pools = [(_DEALT_AT.get(kind, "encounters"), plan.contents[kind]) for kind in drawn]
        for kind, pool in [*pools, ("events", plan.transit)]:
            yield from (PackPart(kind, self._ids[kind][row]) for row in self._items(pool))

    def _rules(self) -> Iterator[tuple[PackPart, PackPart]]:
        for node, keys in _RULES_OF_NODES.items():
            yield from ((PackPart(NODES, node), PackPart("rules", key)) for key in keys.split())
        yield from ((PackPart("constructs", key), PackPart("rules", "construct_slots")) for key in self.pack.constructs)
        yield from ((PackPart(NODES, tier), PackPart("rules", "reward_cards")) for tier in FIGHT_NODES.words())


@lru_cache(maxsize=4096)
def _words(kind: str, key: str, entry_json: str) -> list[tuple[PackPart, Any]]:
    """The parts of an entry that may name another. The sides of a comparison share most entries."""
    found = leaves(PackPart(kind, key), json.loads(entry_json))
    return [(part, value) for part, value in found if part.field == "deck" or isinstance(value, str)]


def is_general_rule(part: PackPart) -> bool:
    special = " ".join([*_RULES_OF_NODES.values(), *SHARED_NUMBERS, "construct_slots reward_cards loot"])
    return part.kind == "rules" and part.id not in special.split() and not why_unread(part)


def _is_formula(part: PackPart) -> bool:
    return part.path[-1] in _FORMULA_FIELDS or part.path[-2:-1] == ("modifiers",)
