"""Keeps a training's progress in the cache folder, under a hash of all that it depends on, so that it outlives a kill."""

import io
import json
import time
import zipfile
from pathlib import Path

import numpy as np

from echospire_sim.core.compiler.cache import cache_folder
from echospire_sim.files.writing import write_whole
from echospire_sim.studies.train.rounds import ClassTraining, TrainingState

_SECONDS_APART = 5


class Checkpoint:
    def __init__(self, name: str, classes: list[ClassTraining]) -> None:
        self.file: Path = cache_folder() / "training" / f"{name}.npz"
        self._classes, self._saved_at = classes, time.monotonic()

    def restore(self) -> int:
        """Give the rounds that were finished. A damaged file counts as none, since they can be played again."""
        try:
            with np.load(self.file) as stored:
                rounds, notes = json.loads(str(stored["notes"]))
                states = [
                    TrainingState(
                        tables, mean, {key: (*tally,) for key, tally in tallies.items()}, [*map(tuple, curve)]
                    )
                    for tables, mean, (tallies, curve) in zip(stored["tables"], stored["means"], notes, strict=True)
                ]
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            return 0
        for training, state in zip(self._classes, states, strict=True):
            training.state = state
        return int(rounds)

    def save(self, rounds: int) -> None:
        if time.monotonic() - self._saved_at < _SECONDS_APART:
            return
        states, data = [training.state for training in self._classes], io.BytesIO()
        notes = json.dumps([rounds, [(state.tallies, state.curve) for state in states]])
        np.savez(data, notes=notes, tables=[state.tables for state in states], means=[state.mean for state in states])
        self.file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.file, data.getvalue())
        self._saved_at = time.monotonic()
