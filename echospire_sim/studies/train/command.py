"""`train` from end to end: learn, calibrate, test the new weights against the old, and write those that are better."""

import logging
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import islice
from math import sqrt
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import polars as pl

from echospire_policies.learned.loading import check_weights, class_file, keyed, numbered
from echospire_policies.learned.self_play import play_runs
from echospire_policies.learned.weights import LearnedWeights, read_weights, weights_file
from echospire_sim.analysis.statistics import Z, wilson
from echospire_sim.core.compiler.cache import source_hash
from echospire_sim.errors import InputError
from echospire_sim.files.locks import sole_writer
from echospire_sim.files.writing import save_all
from echospire_sim.ruleset.content import id_hash
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER, player_path
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.player import engine_version, files_hash
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunOptions, RunRequest, parse_options
from echospire_sim.studies.train.checkpoints import Checkpoint
from echospire_sim.studies.train.curriculum import selected_specs
from echospire_sim.studies.train.rounds import TASKS, ClassTraining, Round, plan_rounds
from echospire_sim.studies.train.tasks import TaskResult, TrainingTask, play_task

# For each class.
RUNS_FROM_SCRATCH = 1_100_000
RUNS_FROM_WEIGHTS = 100_000
MOST_RUNS = 10**9
# New weights are kept if they are ahead by this many standard errors, which chance gives one time in ten.
KEPT_AHEAD_BY = 1.28


@dataclass(frozen=True)
class ClassResult:
    class_id: str
    kept: bool
    # The paired test: its runs, the win rates of the old and the new weights, and the gain's 95% interval.
    test_runs: int
    before: float
    after: float
    low: float
    high: float


@dataclass(frozen=True)
class Training:
    # Learnt from, over all classes.
    runs: int
    seconds: float
    classes: list[ClassResult]
    # By class: the runs learnt from so far, and the win rate then, as `expert` with no search.
    curve: pl.DataFrame
    files: list[str]

    def document(self) -> dict[str, Any]:
        classes = [{"class": (row := asdict(result)).pop("class_id"), **row} for result in self.classes]
        return vars(self) | {"classes": classes, "curve": self.curve.to_dicts()}


def train(*, from_scratch: bool = False, **options: Unpack[RunOptions]) -> Training:
    """Train the learned players on the pack in the folder `content`, and write their weights to its `players/`.

    `runs` is for each class. Every faction, difficulty and quest is played, unless some are named. Weights are replaced
    only by ones that beat them. After an interruption, the same call goes on where it stopped.
    """
    folder = options.get("content")
    if not isinstance(folder, str | Path) or not Path(folder).is_dir():
        raise InputError(
            "--content: name the folder of a pack, to hold the weights. 'echospire content init DIR' makes one."
        )
    if options.get("policies") is not None:
        raise InputError("--policy: train has none. Its weights serve novice, regular and expert alike.")
    request = parse_options(options, RUNS_FROM_SCRATCH if from_scratch else RUNS_FROM_WEIGHTS, MOST_RUNS)
    content, selection = request.content, request.selection
    check_weights(content)
    specs = selected_specs(content, selection)
    old = {hero: read_weights(*class_file(content, hero)) for hero in specs}
    varies = not (selection.tiers or selection.unlocks)
    classes = [
        ClassTraining(content, specs[hero], None if from_scratch else old[hero], request.seed, varies) for hero in specs
    ]
    try:
        Path(folder, PLAYERS_FOLDER).mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"{Path(folder, PLAYERS_FOLDER)}: cannot be made: {error.strerror}.") from None
    with sole_writer(Path(folder, PLAYERS_FOLDER)):
        return _train_and_keep(request, classes, old, Path(folder))


def _train_and_keep(
    request: RunRequest, classes: list[ClassTraining], old: dict[str, LearnedWeights], folder: Path
) -> Training:
    content, checkpoint = request.content, Checkpoint(_checkpoint_name(request, classes), classes)
    with request.open_workers() as backend:
        began = time.perf_counter()
        try:
            _play_rounds(backend, classes, plan_rounds(request.runs), checkpoint, request.progress)
        except KeyboardInterrupt:
            logging.getLogger("echospire").warning("Stopped. Run the same command to go on.")
            raise
        files, results = dict[Path, bytes](), []
        for training in classes:
            earlier = training.start.trained_on.runs if training.start else 0
            file = weights_file(keyed(content, training.state.mean, earlier + request.runs, training.start))
            results.append(
                _paired_test(backend, training, old[training.class_id], read_weights(file, ""), request.runs)
            )
            files |= {folder / player_path(training.class_id): file} if results[-1].kept else {}
    save_all(files)
    checkpoint.file.unlink(missing_ok=True)
    return Training(
        request.runs * len(classes), time.perf_counter() - began, results, _curve(classes), [*map(str, files)]
    )


def _checkpoint_name(request: RunRequest, classes: list[ClassTraining]) -> str:
    starts = [(one.specs, one.varies, id_hash(one.state.tables.tobytes().hex()), one.key()) for one in classes]
    asked = repr((request.content.hash, request.runs, starts))
    return files_hash(sorted(Path(__file__).parent.glob("*.py")), engine_version(), source_hash(play_runs), asked)


def _played(backend: Backend, tasks: Iterable[TrainingTask]) -> list[tuple[TrainingTask, TaskResult]]:
    """In the order given."""
    listed = list(tasks)
    results = sorted(backend.map(play_task, enumerate(listed)), key=lambda result: result.number)
    return list(zip(listed, results, strict=True))


def _play_rounds(
    backend: Backend, classes: list[ClassTraining], rounds: list[Round], checkpoint: Checkpoint, shown: bool
) -> None:
    finished = checkpoint.restore()
    sizes = [len(each.runs) * len(classes) for each in rounds]
    with progress_bar("Training", sum(sizes), sum(sizes[:finished]), shown) as advance:
        for number, each in islice(enumerate(rounds), finished, None):
            done = iter(_played(backend, (task for training in classes for task in training.tasks(each))))
            for training in classes:
                training.add(each, list(islice(done, TASKS)))
            if each.test_runs:
                tests = _played(backend, (training.curve_task(each.test_runs) for training in classes))
                for training, (_, result) in zip(classes, tests, strict=True):
                    training.state.curve.append((each.runs.stop, int(result.won.sum()), each.test_runs))
            checkpoint.save(number + 1)
            advance(sizes[number])


def _paired_test(
    backend: Backend, training: ClassTraining, old: LearnedWeights, new: LearnedWeights, runs: int
) -> ClassResult:
    count = max(200, min(runs // 25, 10_000))
    tasks = [training.test_task(numbered(training.content, weights), range(count)) for weights in (old, new)]
    before, after = (result.won for _, result in _played(backend, tasks))
    gained, lost = int(np.sum(after & ~before)), int(np.sum(before & ~after))
    # One imagined flip each way, as in `compare`.
    gain, error = (gained - lost) / count, sqrt(gained + lost + 2 - (gained - lost) ** 2 / count) / count
    rates = int(before.sum()) / count, int(after.sum()) / count
    return ClassResult(
        training.class_id, gain >= KEPT_AHEAD_BY * error, count, *rates, gain - Z * error, gain + Z * error
    )


def _curve(classes: list[ClassTraining]) -> pl.DataFrame:
    rows = [(training.class_id, *point) for training in classes for point in training.state.curve]
    points = pl.DataFrame(rows, ["class", "runs", "wins", "test_runs"], orient="row")
    low, high = wilson(wins := pl.col("wins"), runs := pl.col("test_runs"))
    return points.select("class", "runs", win_rate=wins / runs, low=low, high=high)
