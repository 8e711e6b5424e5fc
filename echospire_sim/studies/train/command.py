"""`train` from end to end: learn, calibrate, test the new weights against the old, and write those that are better."""

import logging
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Unpack

from echospire_policies.learned.loading import class_file, keyed, numbered
from echospire_policies.learned.training.self_play import play_runs
from echospire_policies.learned.weights import LearnedWeights, read_players, read_weights, weights_file
from echospire_sim.errors import InputError, JobError
from echospire_sim.files.writing import save_all
from echospire_sim.formatting import percent
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER, folder_players, player_path
from echospire_sim.ruleset.loading.sources import content_path
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunOptions, RunRequest, parse_options
from echospire_sim.studies.train.checkpoints import Checkpoint, sole_trainer
from echospire_sim.studies.train.curriculum import selected_specs
from echospire_sim.studies.train.results import PairedTest, Training, learning_curve, paired_test
from echospire_sim.studies.train.rounds import TASKS, ClassTraining, Round, in_parts, paired_test_runs, plan_rounds
from echospire_sim.studies.train.tasks import TaskResult, TrainingTask, play_task

# For each class.
RUNS_FROM_SCRATCH = 700_000
RUNS_FROM_WEIGHTS = 80_000
MOST_RUNS = 10**8

log = logging.getLogger("echospire")


def train(*, from_scratch: bool = False, **options: Unpack[RunOptions]) -> Training:
    """Train the learned players on a pack, and write their weights to its `players` folder. Returns a `Training`.

    `content` must be the pack's folder, and `runs` is for each class. Every faction, difficulty and quest is played,
    unless some are named. Weights are replaced only by ones that beat them. After an interruption, the same call
    goes on where it stopped.

    - `from_scratch`: start from nothing, and not from the weights that the pack plays with.

    Other keywords are the shared ones, in `RunOptions`, but for `policies` and `adapt`.
    """
    folder = _pack_folder(options.get("content"))
    if options.get("policies") is not None:
        raise InputError("--policy: train has none. Its weights serve novice, regular and expert alike.")
    if options.get("adapt") is not None:
        raise InputError("adapt: train has no such keyword, since it always trains.")
    request = parse_options(options, default_runs(from_scratch), MOST_RUNS)
    with sole_trainer(folder, selected_specs(request.content, request.selection)):
        return train_and_keep(request, from_scratch, partial(_save, request.content, folder))


def default_runs(from_scratch: bool) -> int:
    return RUNS_FROM_SCRATCH if from_scratch else RUNS_FROM_WEIGHTS


def _pack_folder(content: object) -> Path:
    if not isinstance(content, str | Path) or not (Path(content).is_dir() and content_path(content).is_dir()):
        raise InputError(
            "--content: name the folder of a pack, to hold the weights. 'echospire content init DIR' makes one."
        )
    players = Path(content, PLAYERS_FOLDER)
    # Found out now, and not after the training.
    place = players if players.exists() else players.parent
    if not (place.is_dir() and os.access(place, os.W_OK)):
        raise InputError(f"{players}: must be a folder that you can write to, since the weights go there.")
    return content_path(content)


def train_and_keep(request: RunRequest, from_scratch: bool, keep: Callable[[dict[str, bytes]], list[str]]) -> Training:
    """`keep` is given the files of the classes whose new weights are better, and says where it has put them."""
    content, selection = request.content, request.selection
    read_players(content.players)
    specs, varies = selected_specs(content, selection), not (selection.tiers or selection.unlocks)
    # Whoever starts from nothing does not want the shipped weights, so there are then only the pack's own to beat.
    rivals = [hero for hero in specs if hero in content.own_players or not from_scratch]
    old = {hero: read_weights(*class_file(content, hero)) for hero in rivals}
    classes = [
        ClassTraining(content, specs[hero], None if from_scratch else old[hero], request.seed, varies) for hero in specs
    ]
    checkpoint = Checkpoint(classes, request.runs)
    request.inputs.warm_up([play_runs])
    with request.open_workers() as backend:
        began = time.perf_counter()
        try:
            rounds = plan_rounds(request.runs, shifts=any(training.usual_specs for training in classes))
            _play_rounds(backend, classes, rounds, checkpoint, request.progress)
            files = {training.class_id: _trained_file(training, request.runs) for training in classes}
            tests = [_test(backend, one, old.get(one.class_id), files[one.class_id], request.runs) for one in classes]
        except KeyboardInterrupt:
            log.warning("Stopped. Run the same command to go on.")
            raise
    kept = keep({test.class_id: files[test.class_id] for test in tests if test.kept})
    checkpoint.file.unlink(missing_ok=True)
    curve = learning_curve({training.class_id: training.state.curve for training in classes})
    return Training(request.runs * len(classes), time.perf_counter() - began, tests, curve, kept)


def _save(content: Content, folder: Path, files: dict[str, bytes]) -> list[str]:
    """Each goes where the pack has it, however that is spelt, and never over weights that it was not tested against."""
    now = source.files if (source := folder_players(folder)) else {}
    for hero in files:
        if now.get(hero) != content.own_players.get(hero):
            raise JobError(
                f"{folder / player_path(hero)}: has changed during the training, so no weights were written. "
                "Run the command again."
            )
    placed = {Path(now[hero].source) if hero in now else folder / player_path(hero): files[hero] for hero in files}
    for file in placed:
        file.parent.mkdir(exist_ok=True)
    save_all(placed)
    return [*map(str, placed)]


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
    if finished and shown:
        log.warning(f"Going on from round {finished:,} of {len(rounds):,}.")
    with progress_bar("Training", sum(sizes), sum(sizes[:finished]), shown) as advance:
        for number, each in islice(enumerate(rounds), finished, None):
            done = iter(_played(backend, (task for training in classes for task in training.tasks(each))))
            for training in classes:
                training.add(each, list(islice(done, TASKS)))
            if each.test_runs:
                _add_curve_points(backend, classes, each, shown)
            checkpoint.save(number + 1)
            advance(sizes[number])


def _add_curve_points(backend: Backend, classes: list[ClassTraining], after: Round, shown: bool) -> None:
    # In parts, so that one class keeps two workers busy.
    whole = (training.curve_task(after.test_runs) for training in classes)
    done = iter(_played(backend, (replace(task, runs=part) for task in whole for part in in_parts(task.runs))))
    wins = {one.class_id: sum(int(result.won.sum()) for _, result in islice(done, TASKS)) for one in classes}
    for training in classes:
        training.state.curve.append((after.runs.stop, wins[training.class_id], after.test_runs))
    if shown:
        rates = ", ".join(f"{hero} {percent(won / after.test_runs)}" for hero, won in wins.items())
        log.warning(f"After {after.runs.stop:,} runs: {rates}")


def _trained_file(training: ClassTraining, runs: int) -> bytes:
    return weights_file(keyed(training.content, training.state.mean, training.earlier_runs + runs, training.start))


def _test(backend: Backend, training: ClassTraining, old: LearnedWeights | None, file: bytes, runs: int) -> PairedTest:
    """The new weights are read back from their file, which rounds them."""
    both = [numbered(training.content, weights) for weights in (old, read_weights(file, ""))]
    played = _played(backend, (training.paired_task(tables, paired_test_runs(runs)) for tables in both))
    return paired_test(training.class_id, *(result.won for _, result in played))
