"""What a record would be in the game: its text, its defaults, and a sample fight or map."""

from typing import Annotated, Any

from pydantic import Field

from echospire_sim.api.models.common import FieldFault, JsonObject, Number, Reply, Request, Word
from echospire_sim.errors import KeyPath
from echospire_sim.game.setup import MAX_TIER


class Sampling(Request):
    seed: Number = 1
    quest: Annotated[Word | None, Field(description="For an enemy. By default, the rules' own.")] = None
    difficulty: Word | None = None
    tier: Annotated[int, Field(ge=1, le=MAX_TIER)] = 1
    hp_left_percent: Annotated[int, Field(ge=1, le=100, description="Of the enemy, as its fight begins.")] = 100


class UnsavedPreview(Sampling):
    data: JsonObject


class Scaled(Reply):
    difficulty: str
    realm: int
    tier: int
    hp_percent: int
    damage_percent: int
    hp: int


class Turn(Reply):
    turn: int
    move: str | None
    damage: int
    hits: int
    block: int
    statuses: dict[str, int]
    hp_lost: Annotated[int, Field(description="By the hero, to any cause.")]


class EnemySample(Reply):
    quest: str
    difficulty: str
    curve: Annotated[list[Scaled], Field(description="In each realm: by difficulty, or by tier if there are tiers.")]
    timelines: Annotated[list[list[Turn]], Field(description="In each realm, against a hero who does nothing.")]


class MapNode(Reply):
    kind: str
    name: str | None
    is_fixed: Annotated[bool, Field(description="Whether the map names what is here.")]
    links: list[int]


class Default(Reply):
    path: KeyPath
    value: Any


class Preview(Reply):
    text: Annotated[dict[str, str], Field(description="Generated rules text by the path of its part; '' is the whole.")]
    options: Annotated[dict[str, str], Field(description="That of each option, by the ids that lead to it.")]
    before_choice: Annotated[
        dict[str, str], Field(description="The same without the options that follow; '' is the event.")
    ]
    defaults: Annotated[list[Default], Field(description="What stands in for fields, beyond the schema's defaults.")]
    warnings: Annotated[list[FieldFault], Field(description="Its own, and those that your `data` causes elsewhere.")]
    enemy: EnemySample | None = None
    map: Annotated[list[list[MapNode]] | None, Field(description="For the rules, the default quest's first.")] = None
