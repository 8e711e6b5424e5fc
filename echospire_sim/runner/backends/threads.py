"""The default back end: a pool of threads on this machine. Kernels release the GIL."""

import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from echospire_sim.core.compiler.cache import usable_cores
from echospire_sim.runner.backends.interface import Result, Task, Work, as_they_finish
from echospire_sim.runner.player import WorkerInputs


class Threads:
    def __init__(self, inputs: WorkerInputs, workers: int | None) -> None:
        self.inputs, self.workers = inputs, workers or usable_cores()
        self.pool, self.stop = ThreadPoolExecutor(self.workers), threading.Event()

    def map(self, work: Work[Task, Result], tasks: Iterable[Task]) -> Iterator[Result]:
        submitted = (self.pool.submit(work, self.inputs, task, self.stop) for task in tasks)
        return as_they_finish(
            submitted, lambda: self.workers, lambda running: wait(running, None, FIRST_COMPLETED).done
        )

    def close(self) -> None:
        self.stop.set()
        self.pool.shutdown(cancel_futures=True)
