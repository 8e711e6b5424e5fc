"""Edits that are not in the draft yet. They are on disk from each keystroke, so that they outlast any page or login."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel

from echospire_sim.ruleset.files import write_whole
from echospire_sim.service.content.records import Data, RecordKey


class Edit(BaseModel):
    format: Literal[1] = 1
    kind: str
    id: str
    # The record's version and data when the edit began. A new record has neither.
    version: int | None = None
    base: Data | None = None
    data: Data

    @property
    def key(self) -> RecordKey:
        return self.kind, self.id

    @property
    def is_unsaved(self) -> bool:
        return self.data != self.base


class UnsavedEdits:
    """One user's. A key must have been checked, since it names a file."""

    def __init__(self, folder: Path, user_id: UUID) -> None:
        self._folder = folder / str(user_id)
        self.on_change: Callable[[], None] = lambda: None

    def all(self) -> dict[RecordKey, Edit]:
        edits = (Edit.model_validate_json(file.read_bytes()) for file in sorted(self._folder.glob("*.json")))
        return {edit.key: edit for edit in edits}

    def get(self, key: RecordKey) -> Edit | None:
        file = self._file(key)
        return Edit.model_validate_json(file.read_bytes()) if file.exists() else None

    def keep(self, edit: Edit) -> None:
        if not edit.is_unsaved:
            return self.drop(edit.key)
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        write_whole(self._file(edit.key), edit.model_dump_json().encode(), durable=True)
        return self.on_change()

    def drop(self, key: RecordKey) -> None:
        self._file(key).unlink(missing_ok=True)
        self.on_change()

    def _file(self, key: RecordKey) -> Path:
        return self._folder / f"{key[0]}.{key[1]}.json"


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Both sides' changes since `base`. Where both changed one thing, mine stands. None is an absent field."""
    if mine == base or theirs == base:
        return theirs if mine == base else mine
    if all(isinstance(side, dict) for side in (base, mine, theirs)):
        fields = {key: merged(base.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
        return {key: value for key, value in fields.items() if value is not None}
    # Items have no identity, so two lists are merged only if they added, removed and moved none.
    if all(isinstance(side, list) for side in (base, mine, theirs)) and len(base) == len(mine) == len(theirs):
        sides = list(zip(base, mine, theirs, strict=True))
        if not any(item != old and item in base for old, *items in sides for item in items):
            return [merged(*items) for items in sides]
    return mine
