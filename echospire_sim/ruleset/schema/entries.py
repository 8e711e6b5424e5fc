"""The entries of a content pack, kind by kind. `field_meanings.py` says what their fields mean."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import ConfigDict, Field

from echospire_sim.core import limits
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.vocabulary import Charge, Lifetime, Mechanic, Period, Rarity
from echospire_sim.ruleset.schema.common import Active, Entry, MapWeighted, Named, Valued, WithTriggers
from echospire_sim.ruleset.schema.effects import Effects, EnemyMove, Options, TargetingWord
from echospire_sim.ruleset.schema.fields import (
    CardId,
    ClassId,
    Deck,
    EnemyId,
    FactionId,
    Formula,
    Hp,
    Id,
    Model,
    Name,
    Number,
    Prose,
    Small,
    Weight,
    Whole,
    between,
    word,
)
from echospire_sim.ruleset.schema.quests import (
    Difficulty,
    Environment,
    Minigame,
    ModeWord,
    Quest,
    Realm,
    RealmMap,
    Unlock,
)
from echospire_sim.ruleset.schema.rules import GameRules

FORMAT = 1

Keywords = list[Annotated[str, word("keyword", ["exhaust", "retain", "overload", "unplayable", "fleeting", "unique"])]]
RarityWord = Annotated[str, word("rarity", Rarity.words())]
Cooldown = Annotated[Whole, between(1, 99)]


class Pooled(Model):
    """Offered to every pair, or only to those with this class, this faction or both."""

    rarity: RarityWord
    class_id: ClassId | None = Field(None, alias="class")
    faction: FactionId | None = None

    def is_in_pool(self, class_id: str | None, faction_id: str | None) -> bool:
        return self.class_id in (None, class_id) and self.faction in (None, faction_id)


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


class Card(WithTriggers, Active, Pooled, Entry):
    type: Annotated[str, word("card type", ["attack", "skill", "power", "scar"])]
    cost: Small
    keywords: Keywords = Field(default=[])
    upgrade: CardUpgrade | None = None
    anomaly: Anomaly | None = None
    from_realm: Annotated[Whole, between(1, limits.MAX_REALMS)] | None = None


class Relic(WithTriggers, Pooled, Entry):
    effects: Effects = Field(default=[])


class Consumable(Active, Pooled, Entry):
    pass


class CustomStatus(WithTriggers, Entry):
    lasts: Annotated[str, word("lifetime", Lifetime.words())] = "combat"
    debuff: bool = False


class ConstructUpgrade(NewValues):
    hp: Hp | None = None


class Construct(WithTriggers, Entry):
    hp: Hp
    slots: Annotated[Whole, between(1, limits.MAX_CONSTRUCTS)] = 1
    fires: Annotated[str, word("phase", ["initialization", "purge"])] = "initialization"
    guard: bool = False
    tags: list[Id] = Field(default=[])
    effects: Effects = Field(default=[])
    upgrade: ConstructUpgrade | None = None


class Enemy(WithTriggers, Entry):
    hp: Hp
    hp_scaling: Formula | None = None
    targeting: TargetingWord = "hero"
    minion: bool = False
    tags: list[Id] = Field(default=[])
    moves: Annotated[list[EnemyMove], Field(max_length=24)] = Field(default=[])


class Vip(Model):
    name: Name
    hp: Hp


class Encounter(Valued, MapWeighted, Entry):
    tier: Annotated[str, word("tier", FIGHT_NODES.words())]
    enemies: Annotated[list[EnemyId], Field(min_length=1, max_length=limits.MAX_ENEMIES)]
    vip: Vip | None = None
    turns: Annotated[Whole, between(1, limits.MAX_TURNS)] | None = None
    penalty: Effects = Field(default=[])


class Event(Valued, MapWeighted, Entry):
    story: Prose | None = None
    transit: bool = False
    effects: Effects = Field(default=[])
    options: Options | None = None


class Service(Active, Entry):
    points: Cooldown
    faction: FactionId | None = None
    limit: Cooldown | None = None


class Innate(Active, Named):
    cooldown: Cooldown


class ChargeRule(Model):
    by: Annotated[str, word("way to charge", [way.word for way in Charge if way != Charge.NOTHING])]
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


class Passive(WithTriggers, Active, Named):
    """Its `effects`, if it has any, are a free action."""

    cooldown: Cooldown = 1


class Faction(Entry):
    leader: Name | None = None
    bans: list[ClassId] = Field(default=[])
    modes: list[ModeWord] | None = None
    passive: Passive | None = None
    deck: Deck = Field(default={})
    signatures: dict[ClassId, CardId] = Field(default={})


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
    minigames: dict[str, Minigame] = field(default_factory=dict)
    environments: dict[str, Environment] = field(default_factory=dict)
    realms: dict[str, Realm] = field(default_factory=dict)
    unlocks: dict[str, Unlock] = field(default_factory=dict)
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
    "minigames": Kind(Minigame, "mini-game", limits.MAX_MINIGAMES),
    "environments": Kind(Environment, "environment"),
    "realms": Kind(Realm, "realm", 64),
    "unlocks": Kind(Unlock, "unlock"),
    "maps": Kind(RealmMap, "map"),
    "quests": Kind(Quest, "quest", 256),
    "difficulties": Kind(Difficulty, "difficulty"),
}
