"""One set of workers for all of a tune's stages, since Ray takes seconds to start."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from echospire_sim.ruleset.content import Content, from_snapshot
from echospire_sim.runner.backends.interface import Backend, Result, Task, Work
from echospire_sim.runner.backends.placement import Placement
from echospire_sim.runner.player import WorkerInputs

# A confirmation has two sides.
_compiled = lru_cache(maxsize=2)(from_snapshot)


@contextmanager
def kept_workers(where: Placement, inputs: WorkerInputs) -> Iterator[Placement]:
    """A placement that always opens the same workers, for the inputs's policies and any content."""
    with where.open(inputs) as backend:
        yield _Kept(where.backend, where.workers, where.address, backend)


@dataclass(frozen=True)
class _Kept(Placement):
    kept: Backend

    def open(self, inputs: WorkerInputs) -> AbstractContextManager[Backend]:
        return nullcontext(_Stage(self.kept, _Contents(inputs.contents)))


class _Contents(dict[str, Content]):
    def __reduce__(self) -> tuple[Any, ...]:
        """They go with each task, and a worker compiles each only once."""
        return _received, ({name: content.snapshot_json for name, content in self.items()},)


def _received(snapshots: dict[str, str]) -> dict[str, Content]:
    return {name: _compiled(snapshot) for name, snapshot in snapshots.items()}


@dataclass(frozen=True)
class _Stage:
    backend: Backend
    contents: _Contents

    @property
    def workers(self) -> int:
        return self.backend.workers

    def map(self, work: Work[Task, Result], tasks: Iterable[Task]) -> Iterator[Result]:
        return self.backend.map(partial(_work_on, self.contents, work), tasks)


def _work_on(
    contents: dict[str, Content], work: Work[Task, Result], inputs: WorkerInputs, task: Task, stop: threading.Event
) -> Result:
    return work(replace(inputs, contents=contents), task, stop)
