"""The entries of a content pack, kind by kind."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

from echospire_sim.core import limits
from echospire_sim.core.vocabulary import Charge, Lifetime, Mechanic, NodeKind, Period, Rarity
from echospire_sim.ruleset.effect_schema import Effects, Modifiers, Move, Options, TargetingWord, Triggers
from echospire_sim.ruleset.fields import (
    Deck,
    Formula,
    Hp,
    Id,
    Model,
    Name,
    Number,
    Percent,
    Prose,
    Small,
    Values,
    Weight,
    Whole,
    between,
    word,
)
from echospire_sim.ruleset.rules_schema import GameRules

FORMAT = 1

Keywords = list[Annotated[str, word("keyword", ["exhaust", "retain", "overload", "unplayable", "fleeting", "unique"])]]
RarityWord = Annotated[str, word("rarity", Rarity.words())]
Level = Annotated[Whole, between(1, 99)]
Cooldown = Annotated[Whole, between(1, 99)]


class Named(Model):
    name: Name
    flavor: Prose | None = None


class Entry(Named):
    # The paths of the numbers that the design fixes, which tuning leaves alone.
    locked: list[str] = Field(default=[])


class Valued(Model):
    values: Values = Field(default={})


class Lasting(Valued):
    triggers: Triggers = Field(default=[])
    modifiers: Modifiers = Field(default={})


class Active(Valued):
    requires: Formula | None = None
    effects: Effects = Field(default=[])


class Pooled(Model):
    """Offered to every pair, or only to those with this class, this faction or both."""

    rarity: RarityWord
    class_id: Id | None = Field(None, alias="class")
    faction: Id | None = None


class NewValues(Model):
    """Any key that is not a field gives a new number for one of `values`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Number]


class CardUpgrade(NewValues):
    cost: Small | None = None
    keywords: Keywords | None = None


class Anomaly(Model):
    weight: Weight = 1
    legendary: bool = False


class Card(Lasting, Active, Pooled, Entry):
    type: Annotated[str, word("card type", ["attack", "skill", "power", "scar"])]
    cost: Small
    keywords: Keywords = Field(default=[])
    upgrade: CardUpgrade | None = None
    anomaly: Anomaly | None = None


class Relic(Lasting, Pooled, Entry):
    # Happen when it is picked up.
    effects: Effects = Field(default=[])


class Consumable(Active, Pooled, Entry):
    pass


class CustomStatus(Lasting, Entry):
    lasts: Annotated[str, word("lifetime", Lifetime.words())] = "combat"
    debuff: bool = False


class ConstructUpgrade(NewValues):
    hp: Hp | None = None


class Construct(Lasting, Entry):
    hp: Hp
    slots: Annotated[Whole, between(1, limits.MAX_CONSTRUCTS)] = 1
    fires: Annotated[str, word("phase", ["initialization", "purge"])] = "initialization"
    guard: bool = False
    tags: list[Id] = Field(default=[])
    effects: Effects = Field(default=[])
    # What an upgraded card deploys.
    upgrade: ConstructUpgrade | None = None


class Enemy(Lasting, Entry):
    hp: Hp
    targeting: TargetingWord = "hero"
    # Leaves when its summoner dies.
    minion: bool = False
    tags: list[Id] = Field(default=[])
    moves: Annotated[list[Move], Field(max_length=24)] = Field(default=[])


class Vip(Model):
    name: Name
    hp: Hp


class Drawn(Model):
    """Dealt to maps by weight, in realms of these levels or of all."""

    levels: list[Level] | None = None
    weight: Weight = 1


class Encounter(Valued, Drawn, Entry):
    tier: Annotated[str, word("tier", NodeKind.words()[: NodeKind.BOSS + 1])]
    enemies: Annotated[list[Id], Field(min_length=1, max_length=limits.MAX_ENEMIES)]
    vip: Vip | None = None
    # Outlasting this many turns wins.
    turns: Annotated[Whole, between(1, limits.MAX_TURNS)] | None = None
    penalty: Effects = Field(default=[])


class Event(Valued, Drawn, Entry):
    story: Prose | None = None
    transit: bool = False
    effects: Effects = Field(default=[])
    options: Options | None = None


class Service(Active, Entry):
    points: Cooldown
    faction: Id | None = None
    limit: Cooldown | None = None


class Innate(Active, Named):
    cooldown: Cooldown


class ChargeRule(Model):
    by: Annotated[str, word("way to charge", Charge.words()[1:])]
    per: Annotated[str, word("period", Period.words())]
    needed: Annotated[Whole, between(0, 9999)]


class Ultimate(Active, Named):
    charge: ChargeRule


class HeroClass(Entry):
    hp: Hp
    energy: Small
    hand_size: Small
    mechanic: Annotated[str, word("mechanic", Mechanic.words())] = "none"
    innate: Innate | None = None
    ultimate: Ultimate | None = None
    deck: Deck


class Passive(Lasting, Active, Named):
    """Its `effects`, if it has any, are a free action."""

    cooldown: Cooldown = 1


class Faction(Entry):
    bans: list[Id] = Field(default=[])
    passive: Passive | None = None
    # Joins the class's deck. `decks` gives some classes other cards instead.
    deck: Deck = Field(default={})
    decks: dict[Id, Deck] = Field(default={})


def _as_range(value: Any) -> Any:
    return value if isinstance(value, list) else [value, value]


Width = Annotated[
    list[Annotated[Whole, between(1, limits.MAX_LANES)]],
    Field(min_length=2, max_length=2),
    BeforeValidator(_as_range),
]
LayerRange = Annotated[
    list[Annotated[Whole, between(1, limits.MAX_LAYERS)]],
    Field(min_length=2, max_length=2),
    BeforeValidator(_as_range),
]


class Layer(Model):
    width: Width = Field(default=[1, 1])
    nodes: dict[Annotated[str, word("kind of node", NodeKind.words())], Weight]


class RealmMap(Entry):
    layers: Annotated[list[Layer], Field(min_length=1, max_length=limits.MAX_LAYERS)]
    # One of these layers, counted from 1, becomes the Anchor Rift.
    anchor_layers: LayerRange | None = None


class QuestRealm(Model):
    map: Id
    # Which encounters and events it draws; by default, its place in the quest.
    level: Level | None = None
    hp_percent: Percent = 100
    damage_percent: Percent = 100


class Quest(Entry):
    realms: Annotated[list[QuestRealm], Field(min_length=1, max_length=limits.MAX_REALMS)]
    hp_percent_per_tier: Annotated[Whole, between(0, 1000)] = 0
    damage_percent_per_tier: Annotated[Whole, between(0, 1000)] = 0


class Difficulty(Entry):
    hp_percent: Percent = 100
    damage_percent: Percent = 100
    gold_percent: Percent = 100
    rare_percent: Percent = 100
    transit_percent: Percent = 100


@dataclass
class Pack:
    """Entries by kind and id, each kind sorted by id so that file order changes no result."""

    rules: GameRules
    cards: dict[str, Card] = field(default_factory=dict)
    relics: dict[str, Relic] = field(default_factory=dict)
    consumables: dict[str, Consumable] = field(default_factory=dict)
    statuses: dict[str, CustomStatus] = field(default_factory=dict)
    constructs: dict[str, Construct] = field(default_factory=dict)
    enemies: dict[str, Enemy] = field(default_factory=dict)
    encounters: dict[str, Encounter] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    services: dict[str, Service] = field(default_factory=dict)
    classes: dict[str, HeroClass] = field(default_factory=dict)
    factions: dict[str, Faction] = field(default_factory=dict)
    maps: dict[str, RealmMap] = field(default_factory=dict)
    quests: dict[str, Quest] = field(default_factory=dict)
    difficulties: dict[str, Difficulty] = field(default_factory=dict)


@dataclass(frozen=True)
class Kind:
    model: type[Entry]
    singular: str
    most: int = 1024


KINDS = {
    "cards": Kind(Card, "card", limits.MAX_CARDS),
    "relics": Kind(Relic, "relic"),
    "consumables": Kind(Consumable, "consumable"),
    "statuses": Kind(CustomStatus, "status"),
    "constructs": Kind(Construct, "construct", 512),
    "enemies": Kind(Enemy, "enemy"),
    "encounters": Kind(Encounter, "encounter"),
    "events": Kind(Event, "event"),
    "services": Kind(Service, "service", limits.MAX_STOCK),
    "classes": Kind(HeroClass, "class", limits.MAX_CLASSES),
    "factions": Kind(Faction, "faction", limits.MAX_FACTIONS),
    "maps": Kind(RealmMap, "map"),
    "quests": Kind(Quest, "quest", 256),
    "difficulties": Kind(Difficulty, "difficulty"),
}
