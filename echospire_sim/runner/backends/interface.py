"""`Backend`: what threads and Ray both offer to a command that plays."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import islice
from typing import Protocol, TypeVar

from echospire_sim.runner.player import WorkerInputs

Task = TypeVar("Task")
Result = TypeVar("Result")
Work = Callable[[WorkerInputs, Task, threading.Event], Result]


class Backend(Protocol):
    @property
    def workers(self) -> int:
        """How many tasks can run at once. On a cluster, it changes as nodes come and go."""

    def map(self, work: Work[Task, Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """`work(inputs, task, stop)` for each task, in the order that they finish.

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
