"""What is asked of a hero, and what is shown of them and of their quests."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from echospire_sim.service.shapes import Answer, Request, Title, Word


class HeroName(Request):
    name: Title


class NewHero(HeroName):
    class_id: Annotated[Word, Field(alias="class")]
    faction: Word


class HeroSheet(Answer):
    id: UUID
    name: str
    class_id: Annotated[str, Field(alias="class")]
    faction_id: Annotated[str, Field(alias="faction")]
    xp: int
    won: Annotated[dict[str, int], Field(description="The highest tier won, by quest.")]
    unlocks: list[str]
    legend: bool = False
    created_at: datetime
    updated_at: datetime


class Posting(Answer):
    id: str
    name: str
    mode: str
    campaign: str | None
    story: str | None
    after: list[str]
    status: Literal["locked", "open", "won"]
    highest_tier: Annotated[int, Field(description="That is open to the hero. 0 while it is locked.")]
