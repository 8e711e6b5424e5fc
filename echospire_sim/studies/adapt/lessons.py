"""Plays lessons on a request's workers, and keeps their weights in the cache folder."""

import os
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from echospire_policies.learned.weights import read_weights
from echospire_sim.core.compiler.cache import cache_folder
from echospire_sim.errors import InputError
from echospire_sim.files.writing import write_whole
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.players import PlayerFile
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.adapt.training import Adapting, Lesson
from echospire_sim.studies.train.tasks import TaskResult, TrainingTask, play_task

# About 600 kB each. The largest experiment has 2,500.
MOST_KEPT = 3000
_STAGE = "Adapting players"


def learn(request: RunRequest, lessons: list[Lesson]) -> dict[str, PlayerFile]:
    """The weights that each comes to, by its key."""
    files = {lesson.key: file for lesson in lessons if (file := _cached(lesson))}
    if waiting := [*{lesson.key: lesson for lesson in lessons if lesson.key not in files}.values()]:
        with replace(request, variants={}).open_workers() as backend:
            files |= _train(backend, waiting, request.progress)
        _forget_oldest()
    return files


def _train(backend: Backend, waiting: list[Lesson], shown: bool) -> dict[str, PlayerFile]:
    """Only enough are under way to fill the workers, since each holds megabytes."""
    files, under_way, done = dict[str, PlayerFile](), list[Adapting](), 0

    def total() -> int:
        return done + sum(one.least_runs for one in waiting) + sum(one.planned - one.runs for one in under_way)

    # A bar starts again whenever a training is prolonged.
    while waiting or under_way:
        with progress_bar(_STAGE, planned := total(), done, shown) as advance:
            while (waiting or under_way) and total() == planned:
                while waiting and len(under_way) < backend.workers + 1:
                    under_way.append(Adapting(waiting.pop(0)))
                runs = sum(len(one.next_round.runs) for one in under_way)
                _play_round(backend, under_way)
                done += runs
                advance(runs)
                files |= {one.lesson.key: _keep(one) for one in under_way if one.runs == one.planned}
                under_way = [one for one in under_way if one.runs < one.planned]
    return files


def _play_round(backend: Backend, trainings: list[Adapting]) -> None:
    tasks = [(one, task) for one in trainings for task in one.tasks(one.next_round)]
    sent = ((one.content.with_players(None), (number, task)) for number, (one, task) in enumerate(tasks))
    results = {result.number: result for result in backend.map(_play_task, sent)}
    for training in trainings:
        own = [(task, results[number]) for number, (one, task) in enumerate(tasks) if one is training]
        training.add(training.next_round, own)


def _play_task(_: WorkerInputs, sent: tuple[Content, tuple[int, TrainingTask]], stop: threading.Event) -> TaskResult:
    return play_task(WorkerInputs.single(sent[0]), sent[1], stop)


def _path(lesson: Lesson) -> Path:
    return cache_folder() / "adapted" / f"{lesson.key}.json"


def _source(lesson: Lesson) -> str:
    return f"the adapted weights of {lesson.class_id}"


def _cached(lesson: Lesson) -> PlayerFile | None:
    """A damaged file counts as none, since it can be made again."""
    try:
        file = PlayerFile(_path(lesson).read_bytes(), _source(lesson))
        read_weights(*file)
        os.utime(_path(lesson))
    except (OSError, InputError):
        return None
    return file


def _keep(training: Adapting) -> PlayerFile:
    file, path = PlayerFile(training.file(), _source(training.lesson)), _path(training.lesson)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, file.data)
    return file


def _forget_oldest() -> None:
    with suppress(OSError):
        kept = sorted((cache_folder() / "adapted").glob("*.json"), key=lambda file: file.stat().st_mtime)
        for file in kept[:-MOST_KEPT]:
            file.unlink()
