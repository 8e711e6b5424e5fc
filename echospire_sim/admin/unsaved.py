"""Edits that are not in the draft yet. They are on disk from each keystroke, so that they outlast any page or login."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from echospire_sim.api.models.records import Data, RecordKey
from echospire_sim.files.writing import write_whole


class UnsavedEdit(BaseModel):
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


class _Dismissed(BaseModel):
    format: Literal[1] = 1
    revision: int


class UnsavedEdits:
    """One user's. A key must have been checked, since it names a file."""

    def __init__(self, folder: Path, user_id: UUID) -> None:
        self._folder = folder / str(user_id)
        self.on_change: Callable[[], None] = lambda: None

    def all(self) -> dict[RecordKey, UnsavedEdit]:
        edits = (UnsavedEdit.model_validate_json(file.read_bytes()) for file in sorted(self._folder.glob("*.json")))
        return {edit.key: edit for edit in edits}

    def get(self, key: RecordKey) -> UnsavedEdit | None:
        file = self._file(key)
        return UnsavedEdit.model_validate_json(file.read_bytes()) if file.exists() else None

    def keep(self, edit: UnsavedEdit) -> None:
        if not edit.is_unsaved:
            return self.drop(edit.key)
        self._write(self._file(edit.key), edit)
        return self.on_change()

    def drop(self, key: RecordKey) -> None:
        self._file(key).unlink(missing_ok=True)
        self.on_change()

    @property
    def dismissed_until(self) -> int:
        """The draft's revision up to which the user has dismissed the news of their overwritten values."""
        file = self._folder / "told"
        return _Dismissed.model_validate_json(file.read_bytes()).revision if file.exists() else 0

    @dismissed_until.setter
    def dismissed_until(self, revision: int) -> None:
        self._write(self._folder / "told", _Dismissed(revision=revision))

    def _write(self, file: Path, kept: BaseModel) -> None:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        write_whole(file, kept.model_dump_json().encode(), durable=True)

    def _file(self, key: RecordKey) -> Path:
        return self._folder / f"{key[0]}.{key[1]}.json"
