"""Plays edited content on one set of seeds, within a budget, and never the same run twice."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from echospire_sim.analysis.statistics import Wins
from echospire_sim.core.vocabulary import Outcome
from echospire_sim.errors import InputError
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.checkpoints import MAX_SHARED_RUNS
from echospire_sim.runner.plan import CellRuns, in_chunks
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.shards import batch_column
from echospire_sim.runner.sharing import LEAST_SHARED_RUNS, can_share, compile_for_sharing, in_turn
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch, changes_of, patched
from echospire_sim.studies.tune.target_band import CellTargets
from echospire_sim.telemetry.manifest import BASE_VARIANT

# A cell's number, and the edits that it can feel.
Sample = tuple[int, frozenset[tuple[RangedTunable, int]]]
# Gives patched content the players that have adapted to it.
Adapt = Callable[[Content], Content]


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


class Trial(NamedTuple):
    """Brings these cells, or all, up to their share of `runs`."""

    patch: TrialPatch
    runs: int
    numbers: Iterable[int] | None = None


@dataclass(frozen=True)
class _Task(CellRuns):
    number: int
    # The same runs are played on each.
    contents: list[Content]
    changes: list[dict[str, int]]
    shares: bool

    def __str__(self) -> str:
        changes = " or ".join(map(str, self.changes))
        return f"runs {self.runs[0]} to {self.runs[-1]} of {self.cell} with {changes}, from seed {self.seed}"


def _play_task(inputs: WorkerInputs, task: _Task, stop: threading.Event) -> tuple[int, range, list[Wins]]:
    players = [replace(inputs, contents={BASE_VARIANT: one}, trainings={}).player(task.cell) for one in task.contents]
    wins = []
    for player in in_turn(players, task.runs) if task.shares else players:
        batches = player.batches(task.key, task.runs, stop, first_id=0)
        won = [batch_column(batch.runs, "outcome", batch.played) == int(Outcome.WIN) for batch in batches]
        wins.append(np.concatenate(won))
    return task.number, task.runs, wins


class TuneTrials:
    def __init__(self, request: RunRequest, budget: RunBudget, goal: CellTargets, adapt: Adapt | None = None) -> None:
        assert request.opened, "each trial plays other content on the same workers"
        self.request, self.cells, self.budget, self._workers = request, request.cells, budget, request.opened
        self.goal, self._adapt = goal, adapt
        self.samples: dict[Sample, Wins] = {}

    def wins(self, patch: TrialPatch, number: int) -> Wins:
        """Whether each run of a cell was won, in order, as far as they have been played."""
        return self.samples.get(_sample(patch, number), np.zeros(0, np.bool_))

    def adopt(self, results: Results) -> None:
        """Take the runs of a sweep of the same content, cells and seed."""
        runs = results.runs.select("run_id", won=pl.col("outcome") == Outcome.WIN.word).sort("run_id").collect()
        for number, (cell, count) in enumerate(zip(self.cells, results.manifest.targets, strict=True)):
            own = runs.filter(pl.col("run_id") >= cell.first_run_id).head(count)
            self.samples[_sample({}, number)] = own["won"].to_numpy()

    def play(self, trials: Iterable[Trial]) -> bool:
        """Together, so that what they have in common is played once. False if the budget could not pay for each.

        One whose values the content refuses is left out, as is one that the budget cannot pay for.
        """
        wanted: dict[tuple[int, range], list[tuple[TrialPatch, Content]]] = defaultdict(list)
        left, is_paid, planned = self.budget.left, True, dict[Sample, int]()
        for trial in trials:
            missing = self._missing(trial, planned)
            if (cost := sum(map(len, missing.values()))) > left:
                is_paid = False
                continue
            with suppress(InputError):
                content = patched(self.request.content, trial.patch if cost else {})
                content = self._adapt(content) if self._adapt and cost else content
                left -= cost
                size = max(1, min(MAX_SHARED_RUNS, trial.runs // self._workers.workers))
                for number, runs in missing.items():
                    planned[_sample(trial.patch, number)] = max(runs.start, runs.stop)
                    for chunk in in_chunks(runs, size):
                        wanted[number, chunk].append((trial.patch, content))
        self._play(wanted)
        return is_paid

    def _missing(self, trial: Trial, planned: dict[Sample, int]) -> dict[int, range]:
        numbers = range(len(self.cells)) if trial.numbers is None else sorted(trial.numbers)
        had = {
            number: planned.get(_sample(trial.patch, number), len(self.wins(trial.patch, number))) for number in numbers
        }
        return {number: range(had[number], self.goal.scaled(trial.runs, number)) for number in numbers}

    def _play(self, wanted: dict[tuple[int, range], list[tuple[TrialPatch, Content]]]) -> None:
        policies = self.request.policies.values()
        repeats = sum(len(runs) * (len(sides) - 1) for (_, runs), sides in wanted.items())
        if shares := repeats >= LEAST_SHARED_RUNS and all(map(can_share, policies)):
            compile_for_sharing(policies)
        tasks = []
        for (number, runs), sides in wanted.items():
            contents, changes = [content for _, content in sides], [changes_of(patch) for patch, _ in sides]
            tasks.append(_Task(self.cells[number], self.request.seed, runs, number, contents, changes, shares))
        played = []
        for result in self._workers.map(_play_task, tasks):
            played.append(result)
            self.budget.spend(sum(map(len, result[2])))
        for number, runs, wins in sorted(played, key=lambda result: (result[0], result[1].start)):
            for (patch, _), won in zip(wanted[number, runs], wins, strict=True):
                self.samples[_sample(patch, number)] = np.concatenate([self.wins(patch, number), won])


def _sample(patch: TrialPatch, number: int) -> Sample:
    return number, frozenset((tunable, value) for tunable, value in patch.items() if number in tunable.reach)
