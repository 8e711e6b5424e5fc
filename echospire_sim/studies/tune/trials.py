"""Plays edited content on one set of seeds, within a budget, and never the same run twice."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import numpy.typing as npt
import polars as pl

from echospire_sim.analysis.results import Results
from echospire_sim.core.vocabulary import Outcome
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.plan import seed_key
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.shards import batch_column
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch, changes_of
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell

Wins = npt.NDArray[np.bool_]
# A cell's number, and the edits that it can feel.
Sample = tuple[int, frozenset[tuple[RangedTunable, int]]]

_RUNS_PER_TASK = 500


@dataclass
class RunBudget:
    runs: int
    advance: Callable[[int], None]
    spent: int = 0

    @property
    def left(self) -> int:
        return self.runs - self.spent

    def spend(self, runs: int) -> None:
        self.spent += runs
        self.advance(runs)


@dataclass(frozen=True)
class _Task:
    number: int
    cell: Cell
    changes: tuple[tuple[str, int], ...]
    seed: int
    runs: range

    def __str__(self) -> str:
        return f"runs {self.runs[0]} to {self.runs[-1]} of {self.cell} with {dict(self.changes)}, from seed {self.seed}"


@lru_cache(maxsize=2)
def _changed(content: Content, changes: tuple[tuple[str, int], ...]) -> Content:
    return content.changed(changes=dict(changes)) if changes else content


def _play_task(inputs: WorkerInputs, task: _Task, stop: threading.Event) -> tuple[int, int, Wins]:
    cell, content = task.cell, _changed(inputs.contents[BASE_VARIANT], task.changes)
    player = replace(inputs, contents={BASE_VARIANT: content}).player(cell)
    batches = player.batches(seed_key(task.seed, cell.class_id, cell.faction_id), task.runs, stop, first_id=0)
    won = [batch_column(batch.runs, "outcome", batch.played) == int(Outcome.WIN) for batch in batches]
    return task.number, task.runs.start, np.concatenate(won)


class TuneTrials:
    def __init__(self, request: RunRequest, budget: RunBudget) -> None:
        """The request's workers should be open already, since each trial asks for them."""
        self.request, self.cells, self.budget = request, request.cells, budget
        self.samples: dict[Sample, Wins] = {}

    def wins(self, patch: TrialPatch, number: int) -> Wins:
        """Whether each run of a cell was won, in order, as far as they have been played."""
        return self.samples.get(_sample(patch, number), np.zeros(0, np.bool_))

    def adopt(self, results: Results) -> None:
        """Take the runs of a sweep of the same content, cells and seed."""
        runs = results.runs.select("run_id", won=pl.col("outcome") == Outcome.WIN.word).sort("run_id").collect()
        for number, cell in enumerate(self.cells):
            own = runs.filter(pl.col("run_id") >= cell.first_run_id).head(results.manifest.experiment.runs)
            self.samples[_sample({}, number)] = own["won"].to_numpy()

    def play(self, patch: TrialPatch, runs: int, numbers: Iterable[int] | None = None) -> bool:
        """Bring these cells, or all, up to that many runs. False, with none played, if the budget cannot pay."""
        changes, played = tuple(sorted(changes_of(patch).items())), []
        with self.request.open_workers() as backend:
            size = max(1, min(_RUNS_PER_TASK, runs // backend.workers))
            tasks = [
                _Task(number, self.cells[number], changes, self.request.seed, range(first, min(first + size, runs)))
                for number in (range(len(self.cells)) if numbers is None else sorted(numbers))
                for first in range(len(self.wins(patch, number)), runs, size)
            ]
            if sum(len(task.runs) for task in tasks) > self.budget.left:
                return False
            if tasks:
                # Threads would each build it at once.
                _changed(self.request.content, changes)
            for result in backend.map(_play_task, tasks):
                played.append(result)
                self.budget.spend(len(result[2]))
        for number, _, won in sorted(played, key=lambda result: result[:2]):
            self.samples[_sample(patch, number)] = np.concatenate([self.wins(patch, number), won])
        return True


def _sample(patch: TrialPatch, number: int) -> Sample:
    return number, frozenset((tunable, value) for tunable, value in patch.items() if number in tunable.reach)
