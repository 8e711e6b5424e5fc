"""The entries of a content pack, kind by kind. `field_meanings.py` says what their fields mean."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import ConfigDict, Field

from echospire_sim.core import limits
from echospire_sim.core.groups import FIGHT_NODES
from echospire_sim.core.vocabulary import Holder, Lifetime, Period, Rarity, Spared
from echospire_sim.ruleset.schema.common import Active, Entry, MapWeighted, Named, Valued, WithTriggers
from echospire_sim.ruleset.schema.effects import Effects, EnemyMove, Options, Spends, TargetingWord, Triggers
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
    QuestId,
    RelicId,
    Small,
    StatusId,
    Weight,
    Whole,
    between,
    refers_to,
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

FORMAT = 2

BUILT_IN_KEYWORDS = ("exhaust", "retain", "unplayable", "fleeting", "unique", "innate")
BUILT_IN_MECHANICS = ("none", "constructs", "mutation")
Keywords = list[Annotated[Id, refers_to("keywords", BUILT_IN_KEYWORDS)]]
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
    type: Annotated[str, word("card type", ["attack", "skill", "power", "scar", "junk"])]
    cost: Small
    x_cost: bool | None = None
    discount: Formula | None = None
    tags: list[Id] | None = None
    keywords: Keywords = Field(default=[])
    upgrade: CardUpgrade | None = None
    upgrade_counter: StatusId | None = None
    anomaly: Anomaly | None = None
    from_realm: Annotated[Whole, between(1, limits.MAX_REALMS)] | None = None


class Relic(WithTriggers, Pooled, Entry):
    effects: Effects = Field(default=[])


class Consumable(Active, Pooled, Entry):
    pass


class Decay(Model):
    when: Annotated[str, word("time to decay", ["round_end", "turn_start", "turn_end"])] = "round_end"
    amount: Formula = 1


class Primes(Model):
    at: Formula = 1
    spends: Spends = "all"


class Status(WithTriggers, Entry):
    lasts: Annotated[str, word("lifetime", Lifetime.words())] = "combat"
    debuff: bool = False
    owner: Annotated[str, word("owner", Holder.words())] | None = None
    min: Formula | None = None
    max: Formula | None = None
    decay: Decay | None = None
    spared: Annotated[str, word("stacks to spare", Spared.words())] | None = None
    hidden: bool | None = None
    reminder: bool | None = None
    primes: Primes | None = None
    class_triggers: Triggers | None = None

    @property
    def lifetime(self) -> Lifetime:
        return Lifetime.RUN if self.owner == "run" and self.lasts == "combat" else Lifetime[self.lasts.upper()]

    @property
    def decays_by_trigger(self) -> bool:
        """At any time but a round's end, or by an amount that reads the game."""
        if self.decay is None:
            return False
        names = set(re.findall(r"[a-z][\w.]*", str(self.decay.amount).lower())) - {"min", "max", *self.values}
        return self.decay.when != "round_end" or not all(name.startswith("rules.") for name in names)

    @property
    def is_harmless(self) -> bool:
        """Whether no change in its stacks can change a hit or a gain of Block that is under way, or an enemy's."""
        if self.triggers or self.decays_by_trigger or isinstance(self.modifiers, dict):
            return False
        return bool(self.primes) or all(rule.of in ("energy", "draw", "block_kept") for rule in self.modifiers)

    @property
    def fits_a_slot(self) -> bool:
        """A slot remembers neither who gave its stacks nor when, and is emptied by the end of a fight."""
        is_brief = self.lifetime not in (Lifetime.REALM, Lifetime.RUN)
        return is_brief and self.owner in (None, "body") and not self.triggers and not self.decays_by_trigger


class CardKeyword(Valued, Entry):
    """Its effects follow a card's own, and its triggers work from a pile."""

    credit: StatusId | None = None
    effects: Effects = Field(default=[])
    triggers: Triggers = Field(default=[])


class RunRule(WithTriggers, Entry):
    quests: list[QuestId] | None = None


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
    opening: Effects | None = None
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
    by: Id
    per: Annotated[str, word("period", Period.words())]
    needed: Annotated[Whole, between(0, 9999)]


class Ultimate(Active, Named):
    charge: ChargeRule


class HeroClass(Entry):
    hp: Hp
    energy: Small
    hand_size: Small
    mechanic: Annotated[Id, refers_to("statuses", BUILT_IN_MECHANICS)] = "none"
    innate: Innate | None = None
    ultimate: Ultimate | None = None
    relics: Annotated[list[RelicId], Field(max_length=16)] | None = None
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
    statuses: dict[str, Status] = field(default_factory=dict)
    keywords: dict[str, CardKeyword] = field(default_factory=dict)
    run_rules: dict[str, RunRule] = field(default_factory=dict)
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
    # The kinds of which none is written, and which hold only their stand-in.
    left_out: tuple[str, ...] = ()


# Every run has a faction and a difficulty, so a pack with none is given one that changes nothing.
NO_FACTION = "none"
STAND_INS: dict[str, tuple[str, Entry]] = {
    "factions": (NO_FACTION, Faction(name="No faction")),
    "difficulties": ("standard", Difficulty(name="Standard")),
}


@dataclass(frozen=True)
class Kind:
    model: type[Entry]
    singular: str
    most: int = 1024


KINDS = {
    "cards": Kind(Card, "card", limits.MAX_CARDS),
    "relics": Kind(Relic, "relic"),
    "consumables": Kind(Consumable, "consumable"),
    "statuses": Kind(Status, "status"),
    "keywords": Kind(CardKeyword, "keyword", 32),
    "run_rules": Kind(RunRule, "run rule", 32),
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
