"""Publications, rollbacks, the versions of a record, and the audit log."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Field

from echospire_sim.api.models.common import Note, Number, Page, Reply, Request
from echospire_sim.api.models.records import Data
from echospire_sim.authoring.differences import Difference

Reason = Literal["edited", "needed"]


def changed_classes(old: dict[str, str], new: dict[str, str]) -> list[str]:
    """Between two sets of weights, each given as hashes by class."""
    return sorted(hero for hero in old.keys() | new.keys() if old.get(hero) != new.get(hero))


class AuditFilter(Page):
    kind: Note | None = None
    record: Note | None = None
    user_id: UUID | None = None
    person: Annotated[
        Note | None, Field(description="Part of a name. It finds what they did, and what was done to their account.")
    ] = None


class Authored(Reply):
    # The server's own first snapshot has no author, nor has what its operator does from the command line.
    user_id: UUID | None
    user_name: str | None = None
    created_at: datetime


class AuditEntry(Authored):
    id: int
    action: str
    kind: str
    record: str
    account_name: Annotated[str | None, Field(description="If the record is an account.")] = None
    field: str
    old: Any
    new: Any


class RecordVersion(Authored):
    version: int
    revision: int
    data: Data | None


class KeptField(Reply):
    """Something that the rollback changes in the live game, and not in the draft. Null is an absent field or record."""

    kind: str
    id: str
    name: str
    path: Annotated[str, Field(description="Within the record. It is empty for the record as a whole.")]
    draft: Any
    restored: Any
    reason: Annotated[
        Reason, Field(description="The draft has its own edit there, or would not load if this followed.")
    ]


class Publish(Request):
    revision: Annotated[Number, Field(description="Of the draft that you reviewed.")]
    note: Note = ""


class Rollback(Request):
    current: Annotated[Number, Field(description="The number of the publication that you mean to replace.")]
    note: Note = ""


class Published(Authored):
    number: int
    hash: str
    players: dict[str, str] = Field(default={}, description="The hash of each class's weights.")
    note: str
    restores: Annotated[int | None, Field(description="For a rollback, the publication that it went back to.")]


class RollbackPlan(Reply):
    differences: Annotated[list[Difference], Field(description="From what is live to that publication.")]
    retrained: list[str] = Field(default=[], description="The classes whose weights would change.")
    kept: Annotated[list[KeptField], Field(description="What in the draft would not follow.")]


class RolledBack(Published):
    kept: Annotated[list[KeptField], Field(description="What in the draft has not followed.")]


class DraftState(Reply):
    revision: int
    hash: str
    published: str
    differences: Annotated[list[Difference], Field(description="From what is published to the draft.")]
    players: dict[str, str] = Field(default={}, description="The hash of each class's weights.")
    retrained: list[str] = Field(default=[], description="The classes whose weights are not the published ones.")
