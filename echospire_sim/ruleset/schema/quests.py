"""The entries that shape a run: mini-games, realms, maps, quests, unlocks and difficulties."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from echospire_sim.core import limits
from echospire_sim.core.vocabulary import NodeKind, Riddle
from echospire_sim.ruleset.schema.common import Entry, Level, MapWeighted, Valued, WithTriggers
from echospire_sim.ruleset.schema.effects import Effects
from echospire_sim.ruleset.schema.fields import (
    CardId,
    Count,
    Deck,
    EncounterId,
    EnvironmentId,
    EventId,
    FactionId,
    Formula,
    Id,
    MapId,
    MinigameId,
    Model,
    Name,
    Percent,
    Prose,
    QuestId,
    RealmId,
    RelicId,
    UnlockId,
    Weight,
    Whole,
    between,
    word,
)
from echospire_sim.ruleset.schema.rules import MAX_XP_LEVELS

MAX_MINIGAME_TURNS = 30
MAX_PROMPTS = 32

ModeWord = Annotated[str, word("mode", ["tutorial", "campaign", "infinite", "rift_run"])]
XpLevel = Annotated[Whole, between(1, MAX_XP_LEVELS)]
Turn = Annotated[Whole, between(1, MAX_MINIGAME_TURNS)]
SlotCount = Annotated[Whole, between(0, limits.MAX_MINIGAME_SLOTS)]


def _as_range(value: Any) -> Any:
    return value if isinstance(value, list) else [value, value]


Width = Annotated[
    list[Annotated[Whole, between(1, limits.MAX_LANES)]], Field(min_length=2, max_length=2), BeforeValidator(_as_range)
]
LayerRange = Annotated[
    list[Annotated[Whole, between(1, limits.MAX_LAYERS)]], Field(min_length=2, max_length=2), BeforeValidator(_as_range)
]


class Minigame(Valued, MapWeighted, Entry):
    type: Name
    story: Prose | None = None
    hint: Prose | None = None
    riddle: Annotated[str, word("riddle", Riddle.words())]
    slots: Annotated[list[Id], Field(min_length=2, max_length=limits.MAX_MINIGAME_SLOTS)]
    turns: Turn
    mistakes: Turn | None = None
    needed: SlotCount = 0
    given: list[Id] = Field(default=[])
    drift_turns: list[Turn] = Field(default=[])
    patterns: Annotated[dict[Id, list[SlotCount]], Field(max_length=limits.MAX_PATTERNS)] = Field(default={})
    shown: SlotCount = 0
    once: bool = False
    success: Effects = Field(default=[])
    failure: Effects = Field(default=[])

    @property
    def wrong_slots(self) -> int:
        return len(set(self.slots) - set(self.given)) - self.needed

    @property
    def can_be_lost(self) -> bool:
        """A wrong step of a sequence can be tapped again and again, but a wrong slot of a set only once."""
        if self.riddle != "set":
            return len(self.slots) - self.shown > 1
        return self.wrong_slots >= min(
            self.turns, self.mistakes or self.turns, *(turn - 1 for turn in self.drift_turns if turn > 1)
        )


class Environment(WithTriggers, Entry):
    """Carried by the hero through one realm."""


class Realm(Entry):
    story: Prose | None = None
    faction: FactionId | None = None
    environments: list[EnvironmentId] = Field(default=[])
    weight: Weight = 1


class Prompt(Model):
    """Shown throughout one turn of its layer's fight."""

    turn: Annotated[Whole, between(1, limits.MAX_TURNS)]
    lesson: Annotated[Prose, Field(min_length=1)]


class MapLayer(Model):
    """Random `nodes`, or an authored node: one that names its encounter, event or mini-game."""

    name: Name | None = None
    story: Prose | None = None
    lesson: Prose | None = None
    prompts: Annotated[list[Prompt], Field(max_length=MAX_PROMPTS)] | None = None
    width: Width = Field(default=[1, 1])
    nodes: dict[Annotated[str, word("kind of node", NodeKind.words())], Weight] = Field(default={})
    encounter: EncounterId | None = None
    event: EventId | None = None
    minigame: MinigameId | None = None
    relic: RelicId | None = None
    stock: Annotated[list[CardId], Field(max_length=16)] = Field(default=[])


class RealmMap(Entry):
    layers: Annotated[list[MapLayer], Field(min_length=1, max_length=limits.MAX_LAYERS)]
    anchor_layers: LayerRange | None = None
    transit: bool = True


class Leg(Model):
    """One realm of a quest."""

    map: MapId
    realms: list[RealmId] | None = None
    bosses: list[EncounterId] | None = None
    level: Level | None = None
    hp_percent: Percent = 100
    damage_percent: Percent = 100


class Objective(Model):
    id: Id
    name: Name
    goal: Formula
    missed: Effects = Field(default=[])
    xp: Count = 0
    currency: Count = 0


class Rewards(Model):
    """Those for each node are kept whatever the outcome; the rest need a win."""

    xp_per_node: Count = 0
    currency_per_node: Count = 0
    xp: Count = 0
    currency: Count = 0
    unlocks: list[UnlockId] = Field(default=[])


class Quest(Valued, Entry):
    mode: ModeWord = "rift_run"
    faction: FactionId | None = None
    campaign: Name | None = None
    after: list[QuestId] = Field(default=[])
    xp_level: XpLevel | None = None
    orders_weight: Weight | None = None
    story: Prose | None = None
    ending: Prose | None = None
    passive: bool = True
    realms: Annotated[list[Leg], Field(min_length=1, max_length=limits.MAX_REALMS)]
    objectives: Annotated[list[Objective], Field(max_length=limits.MAX_OBJECTIVES)] = Field(default=[])
    rewards: Rewards = Field(default_factory=Rewards)
    hp_percent_per_tier: Annotated[Whole, between(0, 1000)] = 0
    damage_percent_per_tier: Annotated[Whole, between(0, 1000)] = 0
    reward_percent_per_tier: Annotated[Whole, between(0, 1000)] = 0
    tiers_per_environment: Annotated[Whole, between(0, 1000)] = 0

    @property
    def is_quick_play(self) -> bool:
        """It is played with no hero, and opens nothing."""
        return self.mode == "rift_run"

    @property
    def is_template(self) -> bool:
        """A hero goes on it only when it is issued as orders."""
        return self.orders_weight is not None

    @property
    def has_tiers(self) -> bool:
        return self.hp_percent_per_tier + self.damage_percent_per_tier + self.tiers_per_environment > 0


class Unlock(Entry):
    """Won from a quest, bought, or given at a level. One with a `faction` bears only on that faction's runs."""

    type: Annotated[str, word("type of unlock", ["passive", "starter", "upgrade", "border", "legend"])]
    faction: FactionId | None = None
    price: Count | None = None
    xp_level: XpLevel | None = None
    deck: Deck = Field(default={})
    max_hp: Annotated[Whole, between(0, 999)] = 0
    gold: Annotated[Whole, between(0, 999)] = 0
    relic: RelicId | None = None

    @property
    def comes_with_level(self) -> bool:
        return self.xp_level is not None and self.price is None


class Difficulty(Entry):
    hp_percent: Percent = 100
    damage_percent: Percent = 100
    gold_percent: Percent = 100
    rare_percent: Percent = 100
    transit_percent: Percent = 100
    environments: Annotated[Whole, between(0, 8)] = 0
