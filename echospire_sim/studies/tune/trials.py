"""Plays edited content on one set of seeds, within a budget, and never the same run twice."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from echospire_sim.analysis.statistics import Wins
from echospire_sim.core.vocabulary import Outcome
from echospire_sim.report.results import Results
from echospire_sim.runner.backends.reuse import ReusedWorkers
from echospire_sim.runner.plan import CellRuns, in_chunks
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.shards import batch_column
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch, changes_of, patched
from echospire_sim.studies.tune.target_band import CellTargets
from echospire_sim.telemetry.manifest import BASE_VARIANT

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
class _Task(CellRuns):
    number: int
    changes: dict[str, int]

    def __str__(self) -> str:
        return f"runs {self.runs[0]} to {self.runs[-1]} of {self.cell} with {self.changes}, from seed {self.seed}"


def _play_task(inputs: WorkerInputs, task: _Task, stop: threading.Event) -> tuple[int, int, Wins]:
    batches = inputs.player(task.cell).batches(task.key, task.runs, stop, first_id=0)
    won = [batch_column(batch.runs, "outcome", batch.played) == int(Outcome.WIN) for batch in batches]
    return task.number, task.runs.start, np.concatenate(won)


class TuneTrials:
    def __init__(self, request: RunRequest, budget: RunBudget, goal: CellTargets) -> None:
        assert request.opened, "each trial plays other content on the same workers"
        self.request, self.cells, self.budget, self._workers = request, request.cells, budget, request.opened
        self.goal = goal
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
        """Bring these cells, or all, up to their share of `runs`. False, with none played, if the budget cannot pay."""
        size, changes = max(1, min(_RUNS_PER_TASK, runs // self._workers.workers)), changes_of(patch)
        tasks = [
            _Task(self.cells[number], self.request.seed, chunk, number, changes)
            for number in (range(len(self.cells)) if numbers is None else sorted(numbers))
            for chunk in in_chunks(range(len(self.wins(patch, number)), self.goal.scaled(runs, number)), size)
        ]
        if sum(len(task.runs) for task in tasks) > self.budget.left:
            return False
        played, contents = [], {BASE_VARIANT: patched(self.request.content, patch if tasks else {})}
        for result in ReusedWorkers(self._workers, contents).map(_play_task, tasks):
            played.append(result)
            self.budget.spend(len(result[2]))
        for number, _, won in sorted(played, key=lambda result: result[:2]):
            self.samples[_sample(patch, number)] = np.concatenate([self.wins(patch, number), won])
        return True


def _sample(patch: TrialPatch, number: int) -> Sample:
    return number, frozenset((tunable, value) for tunable, value in patch.items() if number in tunable.reach)
