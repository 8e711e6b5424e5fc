"""The parts that entries are made of: effects, options, triggers and moves."""

from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag

from echospire_sim.core.limits import MAX_AURA_TRIGGERS, MAX_OPTIONS
from echospire_sim.core.vocabulary import CardPlace, Period, Quantity, Selection, Targeting, Trigger, Who
from echospire_sim.ruleset.schema.fields import (
    UNION_TAGS,
    CardId,
    ConstructId,
    ConsumableId,
    EncounterId,
    EnemyId,
    Formula,
    Id,
    Model,
    Name,
    Prose,
    RelicId,
    StatusId,
    Whole,
    between,
    word,
)
from echospire_sim.ruleset.schema.modifiers import SHORT_FORMS
from echospire_sim.ruleset.schema.triggers import PRESETS
from echospire_sim.ruleset.schema.verbs import VERBS

MAX_LIST = 32

DRAFTED = ("common", "uncommon", "rare")
TargetingWord = Annotated[str, word("targeting", Targeting.words())]
CARD_TARGETS = ("card", "this_card")
Spends = Annotated[str, word("amount to spend", ["one", "all"])]
_SOURCES = ["draw", "hand", "discard", "exhaust", "archive", "deck"]


class Effect(Model):
    do: Annotated[str, word("verb", VERBS)]
    to: Annotated[str, word("target", [*Who.words(), "construct", *CARD_TARGETS])] | None = None
    tag: Id | None = None
    amount: Formula | None = None
    times: Formula | None = None
    condition: Formula | None = Field(None, alias="if")
    save: Id | None = None
    attack: bool | None = None
    status: StatusId | None = None
    card: CardId | None = None
    construct_id: ConstructId | None = Field(None, alias="construct")
    enemy: EnemyId | None = None
    relic: RelicId | None = None
    consumable: ConsumableId | None = None
    encounter: EncounterId | None = None
    rarity: Annotated[str, word("rarity", [*DRAFTED, "any"])] | None = None
    move: Id | None = None
    hp: Formula | None = None
    stacks: Formula | None = None
    again: bool | None = None
    cards: Annotated[str, word("way to select cards", Selection.words())] | None = None
    source: Annotated[str, word("pile", _SOURCES)] | None = Field(None, alias="from")
    into: Annotated[str, word("pile", [*_SOURCES, "draw_top", "draw_bottom"])] | None = None
    look: Formula | None = None
    only: Formula | None = None
    optional: bool | None = None
    legendary: bool | None = None
    grant: list[Annotated[str, word("keyword", ["exhaust", "retain", "fleeting", "free", "lasting"])]] | None = None
    cost: Annotated[Whole, between(-99, 99)] | None = None
    options: "Options | None" = None

    def written(self) -> dict[str, Any]:
        """The fields that have a value, under their names in YAML."""
        return {_ALIASES.get(name, name): value for name, value in vars(self).items() if value is not None}


_ALIASES = {name: field.alias for name, field in Effect.model_fields.items() if field.alias}
Effects = Annotated[list[Effect], Field(max_length=MAX_LIST)]


class Option(Model):
    id: Id
    name: Name
    story: Prose | None = None
    requires: Formula | None = None
    effects: Effects = Field(default=[])
    options: "Options | None" = None


Options = Annotated[list[Option], Field(min_length=1, max_length=MAX_OPTIONS)]


class TriggerRule(Model):
    when: Annotated[str, word("trigger", [*Trigger.words(), *PRESETS])]
    status: StatusId | None = None
    place: Annotated[str, word("place", CardPlace.words())] | None = Field(None, alias="in")
    condition: Formula | None = Field(None, alias="if")
    limit: Annotated[Whole, between(1, 99)] | None = None
    per: Annotated[str, word("period", Period.words())] | None = None
    effects: Effects = Field(default=[])
    spends: Spends | None = None


Triggers = Annotated[list[TriggerRule], Field(max_length=MAX_AURA_TRIGGERS)]


class ModifierRule(Model):
    of: Annotated[str, word("quantity", Quantity.words())]
    status: StatusId | None = None
    condition: Formula | None = Field(None, alias="if")
    add: Formula | None = None
    percent: Formula | None = None
    times: Formula | None = None
    cap: Formula | None = None
    set: Formula | None = None
    cancel: bool | None = None
    spends: Spends | None = None
    effects: Effects | None = None


Modifiers = Annotated[
    Annotated[dict[Annotated[str, word("modifier", SHORT_FORMS)], Formula], Tag(UNION_TAGS[0])]
    | Annotated[list[ModifierRule], Field(max_length=MAX_LIST), Tag(UNION_TAGS[1])],
    Discriminator(lambda written: UNION_TAGS[isinstance(written, list)]),
]


class CycleStep(Model):
    """One move of a cycle."""

    id: Id | None = None
    name: Name | None = None
    targeting: TargetingWord | None = None
    effects: Effects = Field(default=[])


class EnemyMove(CycleStep):
    condition: Formula | None = Field(None, alias="if")
    weight: Annotated[Whole, between(1, 1000)] | None = None
    cycle: Annotated[list[CycleStep], Field(min_length=1, max_length=12)] | None = None
