"""Forks runs at their start: each *arm* plays the same seeds, with gifts or a policy of its own."""

import threading
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from echospire_policies.registry import PolicySpec
from echospire_sim.core.limits import MAX_DECK
from echospire_sim.core.runtime.records import first
from echospire_sim.core.vocabulary import Outcome
from echospire_sim.game.setup import add_relics, fill, run_setup
from echospire_sim.runner.plan import CellRuns, in_chunks
from echospire_sim.runner.player import Player, WorkerInputs
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.selection import cell_spec
from echospire_sim.runner.shards import batch_column
from echospire_sim.telemetry.manifest import Cell
from echospire_sim.telemetry.wins import Wins

_RUNS_PER_TASK = 250


class Arm(NamedTuple):
    cell: Cell
    # Each is `cards` or `relics`, and an id.
    gifts: tuple[tuple[str, str], ...] = ()
    # In place of the cell's.
    policy: PolicySpec | None = None


@dataclass(frozen=True)
class _Task(CellRuns):
    arm: Arm


def play_arms(request: RunRequest, runs: Mapping[Arm, int], seed: int, what: str) -> dict[Arm, Wins]:
    """Whether each of an arm's runs was won, in the order of their seeds."""
    tasks = [_Task(arm.cell, seed, some, arm) for arm in runs for some in in_chunks(range(runs[arm]), _RUNS_PER_TASK)]
    parts: dict[Arm, dict[int, Wins]] = defaultdict(dict)
    with request.open_workers() as backend, progress_bar(what, sum(runs.values()), 0, request.progress) as advance:
        for task, wins in backend.map(_play_task, tasks):
            parts[task.arm][task.runs.start] = wins
            advance(len(task.runs))
    return {arm: np.concatenate([parts[arm][start] for start in sorted(parts[arm])]) for arm in runs}


def _play_task(inputs: WorkerInputs, task: _Task, stop: threading.Event) -> tuple[_Task, Wins]:
    cell, gifts, policy = task.arm
    content = inputs.contents[cell.variant]
    setup = run_setup(content, cell_spec(cell))
    cards, relics = ([content.rows[kind][key] for of, key in gifts if of == kind] for kind in ("cards", "relics"))
    setup.deck_size = fill(setup.deck, [*first(setup.deck, setup.deck_size), *cards][:MAX_DECK])
    add_relics(setup, relics)
    player = Player.ready(content, setup, policy or inputs.policies[cell.policy_id])
    batches = player.batches(task.key, task.runs, stop, cell.first_run_id)
    return task, np.concatenate([batch_column(one.runs, "outcome", one.played) == int(Outcome.WIN) for one in batches])
