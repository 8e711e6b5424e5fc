"""Save files: one for each run, so that no run can take another's place.

A file has two lines: a label, which is all that a list of runs reads, and the text of `Game.save()`.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal
from uuid import UUID, uuid4

from filelock import FileLock, Timeout
from pydantic import BaseModel

from echospire_sim.client.storage.run import RunPlan
from echospire_sim.errors import InputError
from echospire_sim.files.writing import write_whole


class SaveLabel(BaseModel):
    format: Literal[1] = 1
    title: str
    plan: RunPlan
    content: str
    saved_at: datetime
    depth: int = 0
    outcome: str | None = None
    seconds: float = 0
    # For a run that was played offline: whose it is, and what the server made of it.
    account: str | None = None
    hero_id: UUID | None = None
    # The server's hash of its content, which another release may not compute alike.
    snapshot: str | None = None
    synced_as: UUID | None = None
    refusal: str | None = None
    sync_note: str = ""


class InUseError(InputError):
    pass


@dataclass(frozen=True)
class SaveFile:
    path: Path

    def label(self) -> SaveLabel:
        with self.path.open("rb") as stream:
            line = stream.readline()
        try:
            written = json.loads(line)
            if not isinstance(written, dict) or written.get("format") in (None, 1):
                return SaveLabel.model_validate(written)
        except (ValueError, RecursionError):
            raise InputError(f"{self.path}: is damaged.") from None
        raise InputError(f"{self.path}: was saved by a later release. Upgrade.")

    def game_text(self) -> bytes:
        return self.path.read_bytes().partition(b"\n")[2]

    def write(self, label: SaveLabel, game_text: bytes) -> None:
        write_whole(self.path, b"\n".join([label.model_dump_json().encode(), game_text]), durable=True)

    def delete(self) -> None:
        with self.held():
            self.path.unlink(missing_ok=True)
        with suppress(OSError):
            self._lock_path.unlink()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Whoever writes the file holds it from before reading it. The hold ends with the process, at the latest."""
        try:
            lock = FileLock(self._lock_path).acquire(timeout=0)
        except Timeout:
            raise InUseError("This run is open in another window. Leave it there first.") from None
        with lock:
            yield

    @property
    def _lock_path(self) -> Path:
        return self.path.with_suffix(".lock")


class SaveFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def new_file(self) -> SaveFile:
        self.folder.mkdir(parents=True, exist_ok=True)
        return SaveFile(self.folder / f"{uuid4().hex}.save")

    def labels(self) -> tuple[dict[SaveFile, SaveLabel], dict[SaveFile, str]]:
        """Those that can be read, newest first, and what is wrong with each of the others."""
        labels, problems = {}, {}
        for file in map(SaveFile, self.folder.glob("*.save")):
            try:
                labels[file] = file.label()
            except (InputError, OSError) as error:
                problems[file] = str(error)
        return dict(sorted(labels.items(), key=lambda pair: pair[1].saved_at.timestamp(), reverse=True)), problems
