"""Where work runs: on this machine's threads, or on Ray."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Protocol, TypeVar

from echospire_sim.ruleset.errors import InputError, checked_count, typed_id, unknown
from echospire_sim.runner.player import Playbook

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 4096
BACKENDS = ("local", "ray")


class Backend(Protocol):
    workers: int

    def map(self, work: Callable[[Playbook, Task, threading.Event], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """`work(playbook, task, stop)` for each task, in the order that they finish."""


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
        return cls(name, None if workers is None else checked_count(workers, "--workers", MAX_WORKERS), address)

    def open(self, playbook: Playbook) -> AbstractContextManager[Backend]:
        """Workers that hold the playbook and are ready to play from it."""
        playbook.warm_up()
        if self.backend == "local":
            return _threads(playbook, self.workers or usable_cores())
        from echospire_sim.runner.ray_backend import ray_workers

        return ray_workers(playbook, self.workers or (None if self.address else usable_cores()), self.address)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Threads:
    def __init__(self, playbook: Playbook, workers: int) -> None:
        self.playbook, self.workers = playbook, workers
        self.pool, self.stop = ThreadPoolExecutor(workers), threading.Event()

    def map(self, work: Callable[[Playbook, Task, threading.Event], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        submitted = (self.pool.submit(work, self.playbook, task, self.stop) for task in tasks)
        # A few tasks ahead keep the threads busy, and no more results than that wait in memory.
        running = set(islice(submitted, 2 * self.workers))
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running |= set(islice(submitted, len(done)))
            yield from (future.result() for future in sorted(done, key=lambda future: bool(future.exception())))


@contextmanager
def _threads(playbook: Playbook, workers: int) -> Iterator[Backend]:
    threads = _Threads(playbook, workers)
    try:
        yield threads
    finally:
        threads.stop.set()
        threads.pool.shutdown(cancel_futures=True)
