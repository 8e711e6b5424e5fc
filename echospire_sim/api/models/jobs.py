"""What may be asked of a simulation. Nothing here can name a file, a host or code."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Field, StrictBool, StrictInt, TypeAdapter

from echospire_policies.registry import DEFAULT_BUDGETS, POLICIES
from echospire_sim.api.models.common import Changes, Hash, JsonObject, Number, Page, Reply, Request, SnapshotRef, Word
from echospire_sim.api.models.runs import Seed
from echospire_sim.runner.plan import DEFAULT_RUNS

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
}
# As `tune` has them, which a test checks. Importing it would bring DuckDB and Polars into every client.
TUNE_RUNS, MOST_VARIED = 10_000, 40
MOST_COLLECTED = 10_000

Words = Annotated[list[Word], Field(max_length=64)]
Policy = Annotated[str, Field(pattern=f"^({'|'.join(POLICIES)}|({'|'.join(DEFAULT_BUDGETS)}):[0-9]{{1,7}})$")]
Phrase = Annotated[str, Field(max_length=300)]


class JobStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    DELETED = "deleted"


UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)


class JobSelection(Request):
    """As `sweep`'s options of these names."""

    classes: Words | None = None
    factions: Words | None = None
    policies: Annotated[list[Policy], Field(max_length=8)] | None = None
    difficulties: Words | None = None
    quest: Word | Words | None = None
    tiers: Annotated[list[Number], Field(max_length=16)] | None = None
    unlocks: Words | None = None
    runs: Annotated[Number, Field(ge=1)] = DEFAULT_RUNS
    seed: Seed | StrictInt | None = None
    adapt: StrictBool | None = None

    def selection(self) -> Any:
        return self.model_dump(include={*JobSelection.model_fields}, exclude_none=True)


class _OnContent(JobSelection):
    content: SnapshotRef = "published"
    patch: JsonObject = Field(default={})
    changes: Changes = Field(default={})


class SweepJob(_OnContent):
    kind: Literal["sweep"]


class CompareJob(_OnContent):
    kind: Literal["compare"]
    content: SnapshotRef = "draft"
    against: SnapshotRef = "published"


class TuneJob(_OnContent):
    kind: Literal["tune"]
    runs: Annotated[Number, Field(ge=1)] = TUNE_RUNS
    vary: Annotated[list[Phrase], Field(max_length=MOST_VARIED)] | None = None
    clear: Annotated[list[Phrase], Field(max_length=100)] | None = None
    band: Phrase | None = None
    budget: Number | None = None
    max_edits: Number | None = None

    def options(self) -> dict[str, Any]:
        return self.model_dump(include={"vary", "clear", "band", "budget", "max_edits"}, exclude_none=True)


class CollectJob(Request):
    """People's latest runs of one snapshot, beside the three levels."""

    kind: Literal["collect"]
    content: Annotated[str, Field(pattern="^(published|[0-9a-f]{16})$")] = "published"
    runs: Annotated[int, Field(ge=1, le=MOST_COLLECTED, description="The most that are taken.")] = MOST_COLLECTED


BotJob = SweepJob | CompareJob | TuneJob
NewJob = Annotated[BotJob | CollectJob, Field(discriminator="kind")]
read_request = TypeAdapter[BotJob | CollectJob](NewJob).validate_python


class JobFilter(Page):
    content: Annotated[Hash | None, Field(description="Only those that measured this snapshot.")] = None
    status: JobStatus | None = None
    kind: Literal["sweep", "compare", "tune", "collect"] | None = None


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
    total: Annotated[int, Field(description="Runs in this stage. A search may need fewer.")]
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
