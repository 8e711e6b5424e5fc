"""Keeps a training's progress in the cache folder, under a hash of all that it depends on, so it outlives a kill."""

import io
import json
import time
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from echospire_policies.learned.loading import learner_version
from echospire_sim.core.compiler.cache import cache_folder
from echospire_sim.errors import InputError
from echospire_sim.files.writing import write_whole
from echospire_sim.runner.player import engine_version, files_hash
from echospire_sim.studies.train.rounds import ClassTraining, TrainingState

_SECONDS_APART = 5
_KEPT_SECONDS = 30 * 86_400


def _training_folder() -> Path:
    folder = cache_folder() / "training"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def sole_trainer(pack: Path, classes: Iterable[str]) -> Iterator[None]:
    """A second training would replace weights that it had never been tested against. Other classes may go ahead."""
    with ExitStack() as locks:
        for class_id in classes:
            name = files_hash([], repr(pack.resolve()), class_id)
            try:
                locks.enter_context(FileLock(_training_folder() / f"{name}.lock", timeout=0))
            except Timeout:
                raise InputError(f"{pack}: another command is training {class_id} here. Wait for it.") from None
        yield


class Checkpoint:
    def __init__(self, classes: list[ClassTraining], runs: int) -> None:
        starts = [
            (one.content.hash, one.specs, one.varies, one.fresh, one.key(), sha256(one.state.tables.data).digest())
            for one in classes
        ]
        code = sorted(Path(__file__).parent.glob("*.py"))
        name = files_hash(code, engine_version(), learner_version(), repr((runs, starts)))
        for abandoned in _training_folder().glob("*.npz"):
            with suppress(OSError):
                if time.time() - abandoned.stat().st_mtime > _KEPT_SECONDS:
                    abandoned.unlink()
        self.file = _training_folder() / f"{name}.npz"
        self._classes, self._saved_at = classes, time.monotonic()

    def restore(self) -> int:
        """Give the rounds that were finished. A damaged file counts as none, since they can be played again."""
        try:
            with np.load(io.BytesIO(self.file.read_bytes())) as stored:
                rounds, notes = json.loads(str(stored["notes"]))
                parts = list(zip(stored["tables"], stored["means"], notes, strict=True))
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            return 0
        for training, (tables, mean, (tallies, curve)) in zip(self._classes, parts, strict=True):
            training.state = TrainingState(tables, mean, tallies, curve)
        return int(rounds)

    def save(self, rounds: int) -> None:
        if time.monotonic() - self._saved_at < _SECONDS_APART:
            return
        states, data = [training.state for training in self._classes], io.BytesIO()
        notes = json.dumps([rounds, [(state.tallies, state.curve) for state in states]])
        np.savez(data, notes=notes, tables=[state.tables for state in states], means=[state.mean for state in states])
        write_whole(self.file, data.getvalue())
        self._saved_at = time.monotonic()
