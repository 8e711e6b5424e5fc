"""What may be asked of a simulation. Nothing here can name a file, a host or code."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Literal, Self
from uuid import UUID

from pydantic import Field, StrictBool, StrictInt, TypeAdapter, model_validator

from echospire_policies.registry import DEFAULT_BUDGETS, POLICIES
from echospire_sim.api.models.common import (
    MAX_NUMBER,
    Changes,
    Hash,
    JsonObject,
    Number,
    Page,
    Reply,
    Request,
    SnapshotRef,
    Word,
)
from echospire_sim.api.models.runs import Seed

# What the launcher and the server's messages call a job's fields.
FIELD_TITLES = {
    "classes": "Classes",
    "factions": "Factions",
    "difficulties": "Difficulties",
    "unlocks": "Unlocks",
    "policies": "Policies",
    "quest": "Quest",
    "runs": "Runs a pair",
    "seed": "Seed",
    "tiers": "Tiers",
    "adapt": "Let the players adapt first",
    "vary": "Numbers to vary",
    "clear": "Findings to clear",
    "band": "Target band",
    "budget": "Most runs in the search",
    "max_edits": "Most edits",
    "notes": "Write patch notes",
    "cards": "Cards",
    "relics": "Relics",
    "count": "How many seeds",
    "from_scratch": "Start from nothing",
    "level": "Judged by",
}
# As `tune` has them, which a test checks. Importing it would bring DuckDB and Polars into every client.
TUNE_RUNS, MOST_VARIED = 10_000, 40
MOST_COLLECTED = 10_000
# Where `runs` counts something other than a pair's runs.
_RUNS_TITLES = {
    "synergies": "Runs a test",
    "seeds": "Plays a seed",
    "train": "Runs a class",
    "review": "Most rollouts",
}

Words = Annotated[list[Word], Field(max_length=64)]
Policy = Annotated[str, Field(pattern=f"^({'|'.join(POLICIES)}|({'|'.join(DEFAULT_BUDGETS)}):[0-9]{{1,7}})$")]
Phrase = Annotated[str, Field(max_length=300)]
DefaultRuns = Annotated[
    Annotated[Number, Field(ge=1)] | None, Field(description="The default is that of the command of the same name.")
]
# Two publications may share a hash, and differ in their weights.
JobContent = SnapshotRef | Annotated[StrictInt, Field(ge=1, le=MAX_NUMBER, description="A publication's number.")]


def field_titles(kind: str) -> dict[str, str]:
    return FIELD_TITLES | {"runs": _RUNS_TITLES.get(kind, FIELD_TITLES["runs"])}


class JobStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    DELETED = "deleted"


UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)


class _Pairs(Request):
    classes: Words | None = None
    factions: Words | None = None
    difficulties: Words | None = None
    quest: Word | Words | None = None
    tiers: Annotated[list[Number], Field(max_length=16)] | None = None
    unlocks: Words | None = None
    runs: DefaultRuns = None
    seed: Seed | StrictInt | None = None

    def selection(self) -> Any:
        return self.model_dump(include={*JobSelection.model_fields}, exclude_none=True)


class JobSelection(_Pairs):
    """As `sweep`'s options of these names."""

    policies: Annotated[list[Policy], Field(max_length=8)] | None = None
    adapt: StrictBool | None = None


class _OnContent(JobSelection):
    content: JobContent = "published"
    patch: JsonObject = Field(default={})
    changes: Changes = Field(default={})


class _Stoppable(_OnContent):
    stops_early: Annotated[
        StrictBool | None, Field(description="Whether `runs` is only the most. It is true if `runs` is left out.")
    ] = None

    @model_validator(mode="after")
    def _as_on_the_command_line(self) -> Self:
        if self.stops_early is None:
            self.stops_early = self.runs is None or "runs" not in self.model_fields_set
        return self


class SweepJob(_OnContent):
    kind: Literal["sweep"]


class CompareJob(_Stoppable):
    kind: Literal["compare"]
    content: JobContent = "draft"
    against: JobContent = "published"
    notes: Annotated[StrictBool, Field(description="Also write patch notes.")] = False


class TuneJob(_Stoppable):
    kind: Literal["tune"]
    runs: DefaultRuns = TUNE_RUNS
    vary: Annotated[list[Phrase], Field(max_length=MOST_VARIED)] | None = None
    clear: Annotated[list[Phrase], Field(max_length=100)] | None = None
    band: Phrase | None = None
    budget: Number | None = None
    max_edits: Number | None = None

    def options(self) -> dict[str, Any]:
        own = {"vary", "clear", "band", "budget", "max_edits", "stops_early"}
        return self.model_dump(include=own, exclude_none=True)


class BuildsJob(_OnContent):
    kind: Literal["builds"]


class SynergiesJob(_OnContent):
    kind: Literal["synergies"]
    cards: Words | None = None
    relics: Words | None = None


class SeedsJob(_OnContent):
    kind: Literal["seeds"]
    count: Number | None = None
    band: Phrase | None = None

    def options(self) -> dict[str, Any]:
        return self.model_dump(include={"count", "band"}, exclude_none=True)


class TrainJob(_Pairs):
    """Trains the learned players on the draft, and gives the draft the weights that are better."""

    kind: Literal["train"]
    content: Literal["draft"] = "draft"
    from_scratch: StrictBool = False


class ReviewJob(Request):
    """One run that a person has ended, on the snapshot that they played."""

    kind: Literal["review"]
    run_id: Annotated[UUID, Field(description="From `simulation/runs/latest`.")]
    level: Literal["novice", "regular", "expert"] = "regular"
    runs: DefaultRuns = None
    seed: Seed | StrictInt | None = None
    adapt: StrictBool | None = None

    def selection(self) -> Any:
        return self.model_dump(include={"runs", "seed", "adapt"}, exclude_none=True) | {"policies": self.level}


class CollectJob(Request):
    """People's latest runs of one snapshot, beside the three levels."""

    kind: Literal["collect"]
    content: Annotated[str, Field(pattern="^(published|[0-9a-f]{16})$")] = "published"
    runs: Annotated[int, Field(ge=1, le=MOST_COLLECTED, description="The most that are taken.")] = MOST_COLLECTED


EditableJob = SweepJob | CompareJob | TuneJob | BuildsJob | SynergiesJob | SeedsJob
BotJob = EditableJob | TrainJob | ReviewJob
NewJob = Annotated[BotJob | CollectJob, Field(discriminator="kind")]
JobKind = Literal["sweep", "compare", "tune", "builds", "synergies", "seeds", "train", "review", "collect"]
read_request = TypeAdapter[BotJob | CollectJob](NewJob).validate_python


class JobFilter(Page):
    content: Annotated[Hash | None, Field(description="Only those that measured this snapshot.")] = None
    status: JobStatus | None = None
    kind: JobKind | None = None


class JobState(Reply):
    id: UUID
    user_id: UUID
    user_name: Annotated[str, Field(description="Of whoever started it.")]
    cancelled_by: UUID | None
    cancelled_by_name: str | None
    kind: str
    request: dict[str, Any]
    content: Annotated[str, Field(description="The hash of what is measured, with any patch and changes.")]
    against: str | None
    status: JobStatus
    stage: str
    done: int
    total: Annotated[int, Field(description="The work in this stage, mostly in runs. It may end sooner.")]
    error: str | None
    size: Annotated[int | None, Field(description="Of its results folder, in bytes, once it has ended.")] = None
    created_at: datetime
    updated_at: datetime


class Storage(Reply):
    jobs: Annotated[int, Field(description="That have ended and have files.")]
    size: Annotated[int, Field(description="Of those files, in bytes.")]


class SettingCharts(Reply):
    labels: Annotated[dict[str, str], Field(description="Its policy, difficulty, quest, variant and tier.")]
    charts: Annotated[dict[str, dict[str, Any]], Field(description="Plotly figures by name.")]


class HistoryFilter(Page):
    standard: Annotated[bool, Field(description="Only standard sweeps.")] = False


class Measurement(Reply):
    job_id: UUID
    user_name: str
    request: dict[str, Any]
    content: str
    created_at: datetime
    overall: list[dict[str, Any]]
    cells: list[dict[str, Any]]
