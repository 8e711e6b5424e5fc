"""What is asked of proposals, and what is said of each."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated
from uuid import UUID

from pydantic import Field

from echospire_sim.api.models.common import Changes, Hash, Number, Page, Reply, Request
from echospire_sim.api.models.records import Data

_RANKS = {"loop": 0, "overflow": 0, "overpowered": 1, "overtuned": 1, "underpowered": 2, "stall": 2, "win_rate": 3}


class ProposalStatus(StrEnum):
    OPEN = "open"
    DISMISSED = "dismissed"
    ACCEPTED = "accepted"
    PUBLISHED = "published"


class ProposalFilter(Page):
    status: ProposalStatus | None = None
    content: Hash | None = None
    job_id: UUID | None = None


class Acceptance(Request):
    changes: Annotated[Changes | None, Field(description="To make in place of those proposed.", min_length=1)] = None
    revision: Annotated[
        Number | None, Field(description="Of the draft. Needed if what it changes is no longer as it was measured.")
    ] = None


class ProposalState(Reply):
    id: UUID
    job_id: UUID
    content: Annotated[str, Field(description="The hash of the snapshot that was measured.")]
    kind: str
    subject: str
    summary: str
    evidence: str
    changes: Data
    accepted_changes: Data | None
    status: ProposalStatus
    decided_by: UUID | None
    verifying_job_id: UUID | None
    created_at: datetime
    updated_at: datetime
    request: Annotated[Data, Field(description="Of its job.")]
    user_name: Annotated[str, Field(description="Of whoever started its job.")]
    standard: Annotated[bool, Field(description="A standard sweep made it, of the snapshot of `simulation/standard`.")]
    stale: Annotated[bool, Field(description="What was measured is neither live nor the draft.")]
    in_draft: Annotated[Data, Field(description="What the draft now has at each path that it changes.")]
    undone: Annotated[bool, Field(description="It was accepted, and a number of it has been put back in the draft.")]


def causes_first(kind: str) -> int:
    """A pair's win rate is a symptom, so the findings that may cause it come before it, and harmless ones after."""
    return _RANKS.get(kind, len(_RANKS))
