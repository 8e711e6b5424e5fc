"""Where work runs: on this machine's threads, or on Ray."""

import os
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice
from typing import Protocol, TypeVar

from echospire_sim.errors import InputError, checked_count, typed_id, unknown
from echospire_sim.runner.player import Playbook
from echospire_sim.shell_commands import command_line

Task = TypeVar("Task")
Result = TypeVar("Result")
Work = Callable[[Playbook, Task, threading.Event], Result]

MAX_WORKERS = 4096
BACKENDS = ("local", "ray")
# The release that pyproject.toml asks for, whose start-up has been traced.
RAY_RELEASE = "2.61"


class Backend(Protocol):
    @property
    def workers(self) -> int:
        """How many tasks can run at once. On a cluster, it changes as nodes come and go."""

    def map(self, work: Work[Task, Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """`work(playbook, task, stop)` for each task, in the order that they finish.

        It may be called many times, and left before its end. On Ray a task may be played more than once, though it
        gives one result; and one that keeps killing its worker is named by `str(task)`.
        """


def as_they_finish(
    submitted: Iterator[Future[Result]],
    workers: Callable[[], int],
    some_done: Callable[[set[Future[Result]]], set[Future[Result]]],
) -> Iterator[Result]:
    """A few tasks ahead keep the workers busy, and no more results than that wait in memory."""
    running = set(islice(submitted, 2 * workers()))
    try:
        while running:
            done = some_done(running)
            running -= done
            running |= set(islice(submitted, max(0, 2 * workers() - len(running))))
            yield from (future.result() for future in sorted(done, key=lambda future: bool(future.exception())))
    finally:
        for future in running:
            future.cancel()


@dataclass(frozen=True)
class Placement:
    """A user's choice of where to run."""

    backend: str
    workers: int | None
    address: str | None

    @classmethod
    def checked(cls, backend: str | None, workers: int | None, address: str | None) -> "Placement":
        name = typed_id(backend or ("ray" if address else "local"))
        if name not in BACKENDS:
            raise InputError(f"--backend: {unknown('back end', backend, BACKENDS)}")
        if address and name != "ray":
            raise InputError("--address names a Ray cluster. Write --backend ray, or leave --backend out.")
        # Ray would take `local` as an order to start a cluster on every interface.
        if address and address != "auto" and not re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}", address):
            raise InputError("--address: write auto on a node of the cluster, or its head's HOST:PORT.")
        if name == "ray" and not has_ray():
            raise InputError(
                f"{'--address' if address else '--backend ray'}: needs Ray {RAY_RELEASE}, which is not installed. "
                "Ray is built for Linux on x86-64 or Arm, macOS on Apple silicon, and Windows on x86-64. "
                f"There, run: {ray_installation()}\nElsewhere, leave the option out to play on this machine's threads."
            )
        return cls(name, None if workers is None else checked_count(workers, "--workers", MAX_WORKERS), address)

    def open(self, playbook: Playbook) -> AbstractContextManager[Backend]:
        """Workers that hold the playbook and are ready to play from it."""
        playbook.warm_up()
        if self.backend == "local":
            return _threads(playbook, self.workers or usable_cores())
        from echospire_sim.runner.backends.ray_start import ray_workers

        return ray_workers(playbook, self.workers, self.address)


def has_ray() -> bool:
    return bool(sys.modules.get("ray") or find_spec("ray"))


def ray_installation() -> str:
    return command_line("pip", "install", f"ray=={RAY_RELEASE}.*")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Threads:
    def __init__(self, playbook: Playbook, workers: int) -> None:
        self.playbook, self.workers = playbook, workers
        self.pool, self.stop = ThreadPoolExecutor(workers), threading.Event()

    def map(self, work: Work[Task, Result], tasks: Iterable[Task]) -> Iterator[Result]:
        submitted = (self.pool.submit(work, self.playbook, task, self.stop) for task in tasks)
        return as_they_finish(
            submitted, lambda: self.workers, lambda running: wait(running, None, FIRST_COMPLETED).done
        )


@contextmanager
def _threads(playbook: Playbook, workers: int) -> Iterator[Backend]:
    threads = _Threads(playbook, workers)
    try:
        yield threads
    finally:
        threads.stop.set()
        threads.pool.shutdown(cancel_futures=True)
