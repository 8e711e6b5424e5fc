"""The draft's records: edits to them, what uses them, and values that were overwritten."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from echospire_sim.api.models.common import Changes, JsonObject, Number, Reply, Request, Word
from echospire_sim.api.models.records import Data
from echospire_sim.authoring.differences import Difference
from echospire_sim.errors import KeyPath

SeenVersion = Annotated[Number, Field(description="The record's `version` as you last saw it.")]


class Record(Reply):
    kind: str
    id: str
    uuid: UUID
    version: int
    revision: Annotated[int, Field(description="Of the draft, when this last changed.")]
    created_at: datetime
    updated_at: datetime
    data: Data
    text: Annotated[list[str], Field(description="Its generated rules text.")]
    brief: Annotated[str, Field(description="The same on one line, without its upgrade's.")] = ""


class Amendment(Request):
    revision: Annotated[Number, Field(description="Of the draft as you last saw it.")]
    patch: JsonObject = Field(default={})
    changes: Changes = Field(default={})


class Edited(Reply):
    revision: int
    hash: str
    differences: list[Difference]
    notes: list[str] = Field(default=[])


class NewRecord(Request):
    id: Word
    data: JsonObject


class Replacement(Request):
    version: SeenVersion
    data: JsonObject


class RecordRollback(Request):
    version: SeenVersion
    to_version: Number


class Use(Reply):
    kind: str
    id: str
    paths: Annotated[list[KeyPath], Field(description="Within that record, of each field that names this one.")]


class Meeting(Reply):
    encounter: str
    tier: str
    realms: Annotated[dict[str, list[int]], Field(description="By quest, the realms that can deal it, from 1.")]


class Uses(Reply):
    used_by: Annotated[list[Use], Field(description="It cannot be deleted while there are any.")]
    met_in: Annotated[list[Meeting], Field(description="For an enemy or an encounter.")]


class Overwrite(Reply):
    kind: str
    id: str
    name: str
    revision: int
    user_name: Annotated[str | None, Field(description="Who replaced it.")]
    path: Annotated[KeyPath, Field(description="Within the record. It is empty if the record was deleted.")]
    yours: Any
    now: Any
    is_order: Annotated[bool, Field(description="Whether it is the order of a list that was replaced.")]
