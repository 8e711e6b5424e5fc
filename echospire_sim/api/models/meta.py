"""What is shown of an account's purse, and of the leaderboard."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from echospire_sim.api.models.common import Hash, Page, Reply, Word
from echospire_sim.api.models.heroes import NextLevel
from echospire_sim.api.models.runs import Seed


class UnlockOffer(Reply):
    id: str
    name: str
    type: str
    faction: str | None
    price: Annotated[int | None, Field(description="Null if it has to be won, or comes with a level.")]
    xp_level: Annotated[
        int | None, Field(description="The account's level for buying it; with no price, the hero's for having it.")
    ] = None
    owned: bool
    lasting: Annotated[bool, Field(description="Once it is owned, every quest of a hero starts with it.")]


class Purse(Reply):
    xp: int
    level: int = 1
    next_level_xp: NextLevel = None
    currency: int
    unlocks: list[UnlockOffer]


class LeaderboardFilter(Page):
    quest: Word | None = None
    difficulty: Word | None = None
    content: Annotated[Hash | None, Field(description="Only runs on this snapshot.")] = None
    seed: Annotated[Seed | None, Field(description="Without it, only runs whose seed the server chose.")] = None


class LeaderboardRow(Reply):
    rank: int
    player: str
    class_id: Annotated[str, Field(alias="class")]
    faction_id: Annotated[str, Field(alias="faction")]
    tier: int
    status: str
    nodes_cleared: int
    total_turns: int
    seed: str
    content: str
    updated_at: datetime
