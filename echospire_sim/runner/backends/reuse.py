"""One set of workers for all the stages of a command, whatever content each plays, since Ray takes seconds to start."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from echospire_sim.ruleset.content import Content
from echospire_sim.runner.backends.interface import Backend, Result, Task, Work
from echospire_sim.runner.player import WorkerInputs


@dataclass(frozen=True)
class ReusedWorkers:
    """Workers that are open already. They keep the policies that they were opened with."""

    backend: Backend
    # They go with each task, and a worker compiles each only once.
    contents: dict[str, Content]
    trainings: dict[str, tuple[Content, ...]] = field(default_factory=dict)

    @property
    def workers(self) -> int:
        return self.backend.workers

    def map(self, work: Work[Task, Result], tasks: Iterable[Task]) -> Iterator[Result]:
        return self.backend.map(partial(_work_on, self.contents, self.trainings, work), tasks)


def _work_on(
    contents: dict[str, Content],
    trainings: dict[str, tuple[Content, ...]],
    work: Work[Task, Result],
    inputs: WorkerInputs,
    task: Task,
    stop: threading.Event,
) -> Result:
    return work(replace(inputs, contents=contents, trainings=trainings), task, stop)
