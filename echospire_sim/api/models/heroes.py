"""What is asked of a hero, and what is shown of them and of their quests."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from echospire_sim.api.models.common import Reply, Request, Title, Word
from echospire_sim.ruleset.schema.entries import NO_FACTION

NextLevel = Annotated[int | None, Field(description="The total XP at which the next level begins. Null at the last.")]


class HeroName(Request):
    name: Title


class NewHero(HeroName):
    class_id: Annotated[Word, Field(alias="class")]
    faction: Annotated[Word, Field(description="Leave it out if the game has no factions.")] = NO_FACTION


class Orders(Reply):
    """To take them, start a run with this quest and no seed."""

    number: Annotated[int, Field(description="From 1. A win or a loss brings the next.")]
    quest: str
    tier: int
    issued_by: str
    attempts: Annotated[int, Field(description="The runs begun on them. Only the first is ranked with unseen seeds.")]


class HeroSheet(Reply):
    id: UUID
    name: str
    class_id: Annotated[str, Field(alias="class")]
    faction_id: Annotated[str, Field(alias="faction")]
    xp: int
    level: int = 1
    next_level_xp: NextLevel = None
    level_unlocks: list[str] = Field(default=[], description="What their level has given them.")
    won: Annotated[dict[str, int], Field(description="The highest tier won, by quest.")]
    unlocks: list[str]
    legend: bool = False
    orders: Orders | None = None
    created_at: datetime
    updated_at: datetime


class BoardQuest(Reply):
    id: str
    name: str
    mode: str
    campaign: str | None
    story: str | None
    after: list[str]
    xp_level: Annotated[int | None, Field(description="The level that the hero needs.")] = None
    status: Literal["locked", "open", "won"]
    highest_tier: Annotated[int, Field(description="That is open to the hero. 0 while it is locked.")]
