"""One worker's share of a round of training. What it gives depends on the task alone, wherever it is played."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from echospire_policies.learned.loading import load_nets, nets_of, rows_of
from echospire_policies.learned.records import HIDDEN, Learned
from echospire_policies.learned.training.self_play import BATCH, Exercise, Gift, SelfPlay, play_runs
from echospire_policies.learned.training.updates import Steps
from echospire_policies.learned.weights import NETS, Table
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.runtime.records import allocate, first
from echospire_sim.core.state import Game
from echospire_sim.errors import InputError
from echospire_sim.game.setup import RunSpec, fill, run_setup
from echospire_sim.runner.player import WorkerInputs, check_wanted
from echospire_sim.telemetry.manifest import BASE_VARIANT

# For each net: Adagrad's rate, the sum of squares that a new row starts from, and the outputs' share of that rate.
RATES = {"action": (1.0, 0.1, 0), "fight": (0.08, 4, 1), "run": (0.16, 4, 1), "chance": (0.025, 4, 1)}


class GiftChance(NamedTuple):
    kind: int
    item: int
    chance: float


@dataclass(frozen=True)
class TrainingTask:
    class_id: str
    exercise: Exercise
    # Fixes the seeds, and which of the specs each run plays.
    key: int
    runs: range
    tables: Table
    specs: list[RunSpec]
    gifts: tuple[GiftChance, ...] = ()
    # To the pack's numbers, for this task alone.
    changes: dict[str, int] | None = None
    # By net, what its rate is multiplied by.
    paces: dict[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"runs {self.runs.start:,} to {self.runs.stop:,} of training {self.class_id}"


class TaskResult(NamedTuple):
    number: int
    # None after a test, which changes nothing.
    tables: Table | None
    # For each run: which spec it played, and whether it was won.
    played: npt.NDArray[np.uint8]
    won: npt.NDArray[np.bool_]


def play_task(inputs: WorkerInputs, numbered: tuple[int, TrainingTask], stop: threading.Event) -> TaskResult:
    number, task = numbered
    content, size = inputs.contents[BASE_VARIANT], task.tables.shape[1]
    # A number may have moved past what its field allows.
    with suppress(InputError):
        content = content.changed(changes=task.changes) if task.changes else content
    game, learned, trainer = allocate(Game), allocate(Learned), allocate(SelfPlay)
    load_nets(learned, content, task.tables)
    trainer.setup_count = fill(trainer.setups, [run_setup(content, spec) for spec in task.specs])
    trainer.gift_count = fill(trainer.gifts, [Gift(**gift._asdict()) for gift in task.gifts])
    steps: list[Steps] = [getattr(trainer, f"{name}_steps") for name in NETS]
    for name, own, table in zip(NETS, steps, task.tables, strict=True):
        own.rate, own.prior, own.head_rate = RATES[name]
        own.rate *= task.paces.get(name, 1)
        _squares(own, size)[:] = table[:, HIDDEN]
    played, won = [], []
    for start in task.runs[::BATCH]:
        check_wanted(stop)
        count = min(BATCH, task.runs.stop - start)
        compiled(play_runs)(game, content.rules, learned, trainer, int(task.exercise), task.key, start, count)
        played += first(trainer.played, count)
        won += first(trainer.won, count)
    tables = None
    if task.exercise != Exercise.TEST:
        nets = zip(nets_of(learned), steps, strict=True)
        tables = np.stack([np.column_stack([rows_of(net, size), _squares(own, size)]) for net, own in nets])
    return TaskResult(number, tables, np.array(played, np.uint8), np.array(won, np.bool_))


def _squares(steps: Steps, size: int) -> Table:
    sizes: Any = steps.of
    squares: Table = np.ctypeslib.as_array(sizes)["squares"][:size]
    return squares
