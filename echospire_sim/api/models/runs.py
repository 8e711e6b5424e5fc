"""What is asked of a run, and what is shown of it."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Self
from uuid import UUID

from pydantic import BaseModel, Field, StrictInt

from echospire_sim.api.models.common import Hash, Number, Page, Reply, Request, Word
from echospire_sim.api.models.view import GameView
from echospire_sim.game.actions import Action
from echospire_sim.game.saves.format import Playthrough

if TYPE_CHECKING:
    from echospire_sim.runner.forks.hints import Advice

PLAYING = "playing"
ABANDONED = "abandoned"

Seed = Annotated[str, Field(max_length=64, description="A number or a SPIRE- code.")]
Key = Annotated[
    str,
    Field(pattern="^[A-Za-z0-9_.:-]{1,100}$", description="Of your choosing. One key makes one run, however often."),
]
StepNumber = Annotated[Number, Field(description="The run's `step` when you chose.")]
Event = dict[str, Any]


class NewRun(Request):
    hero_id: Annotated[UUID | None, Field(description="For a quest. Quick play takes a class and a faction.")] = None
    class_id: Annotated[Word | None, Field(alias="class")] = None
    faction: Annotated[Word | None, Field(description="Leave it out if the game has no factions.")] = None
    quest: Word | None = None
    difficulty: Word | None = None
    tier: Number = 1
    deck: Annotated[Word | None, Field(description="An elite starter deck that the account has unlocked.")] = None
    seed: Seed | StrictInt | None = None
    key: Key | None = None


class Upload(Request):
    save: Annotated[Playthrough, Field(description="From `Game.save()`. Its other fields are ignored.")]
    hero_id: UUID | None = None


class NamedAction(Request):
    kind: Word
    subject: Annotated[str | None, Field(max_length=200)] = None
    index: Number | None = None
    target: Number | Word | None = None

    @classmethod
    def of(cls, action: Action) -> Self:
        return cls(kind=action.kind, subject=action.subject, index=action.index, target=action.target)


class Move(Request):
    step: StepNumber
    action: Annotated[NamedAction, Field(description="One of the run's `actions`.")]


class Tap(Request):
    step: StepNumber
    slot: Word


class RunFilter(Page):
    status: Word | None = None
    hero_id: UUID | None = None


class RunLine(Reply):
    id: UUID
    hero_id: UUID | None
    content: Annotated[str, Field(description="The hash of the snapshot that it began with, and keeps.")]
    class_id: Annotated[str, Field(alias="class")]
    faction_id: Annotated[str, Field(alias="faction")]
    quest_id: Annotated[str, Field(alias="quest")]
    difficulty: str
    tier: int
    verified: bool
    status: Annotated[str, Field(description="playing, abandoned, or its outcome: win, death, stall, loop, overflow.")]
    step: Annotated[int, Field(description="The actions taken so far.")]
    summary: Annotated[dict[str, Any] | None, Field(description="The end screen, with the seed, once it has ended.")]
    created_at: datetime
    updated_at: datetime


class RunState(RunLine):
    view: GameView
    upgraded: Annotated[dict[str, list[str]], Field(description="Those of each of the view's piles that are upgraded.")]
    actions: list[NamedAction]
    events: Annotated[list[Event], Field(description="What the last action did; or for a repeat, the one repeated.")]


class EndedRunFilter(BaseModel):
    after: Annotated[UUID | None, Field(description="The `id` of the last run of the page before.")] = None
    limit: Annotated[int, Field(ge=1, le=1000)] = 100


class EndedRun(Reply):
    id: UUID
    player: Annotated[str, Field(description="The same for all of one account's runs. It is not the account's id.")]
    content: Hash
    save: Playthrough


class RivalAction(Reply):
    action: NamedAction
    win_chance: float
    is_close: Annotated[bool, Field(description="Whether its chance is too near the advised action's to call.")]


class LatestRunFilter(Page):
    class_id: Word | None = None
    status: Annotated[Word | None, Field(description="abandoned, or an outcome such as win or death.")] = None
    seed: Seed | None = None


class RunDigest(Reply):
    """Enough of an ended run to choose it for a review."""

    id: UUID
    player: Annotated[str, Field(description="As in `simulation/runs`.")]
    content: Hash
    class_id: Annotated[str, Field(alias="class")]
    faction_id: Annotated[str, Field(alias="faction")]
    quest_id: Annotated[str, Field(alias="quest")]
    difficulty: str
    tier: int
    code: Annotated[str, Field(description="Its seed, as a SPIRE- code.")]
    status: str
    nodes_cleared: int
    created_at: datetime


class Hint(Reply):
    step: int
    policy: str
    action: NamedAction
    win_chance: Annotated[float | None, Field(description="Of winning the run after this action.")] = None
    rivals: list[RivalAction] = Field(default=[], description="The next best action, and then doing nothing.")
    is_trained: Annotated[bool | None, Field(description="Whether the players have trained on this content.")] = None

    @classmethod
    def of(cls, step: int, advice: "Advice") -> Self:
        hint = cls(step=step, policy=advice.policy, action=NamedAction.of(advice.action))
        if advice.reason:
            hint.win_chance, rivals, hint.is_trained = advice.reason
            hint.rivals = [
                RivalAction(action=NamedAction.of(action), win_chance=chance, is_close=is_close)
                for action, chance, is_close in rivals
            ]
        return hint


class Transcript(Reply):
    events: list[Event]
    text: str
