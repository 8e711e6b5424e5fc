"""Published content, whole or in part, and the effect registry."""

from typing import Annotated

from pydantic import Field

from echospire_sim.api.models.common import Hash, Reply
from echospire_sim.api.models.records import Data

Texts = Annotated[dict[str, dict[str, list[str]]], Field(description="Generated rules text, by kind and id.")]


class WholeSnapshot(Reply):
    hash: Hash
    content: Annotated[Data, Field(description="The pack, by kind and id.")]
    text: Texts


class SnapshotChanges(Reply):
    since: str
    hash: Hash
    changed: Annotated[dict[str, dict[str, Data]], Field(description="New and changed records, whole.")]
    removed: dict[str, list[str]]
    text: Texts


class OneKind(Reply):
    hash: str
    records: dict[str, Data]
    text: dict[str, list[str]]


class RegisteredEffect(Reply):
    id: str
    description: str
    category: Annotated[str, Field(description="What it acts on: bodies, cards, fight or run.")]
    fight_only: bool
    defaults: Data
    parameters: Annotated[Data, Field(description="A JSON Schema.")]
