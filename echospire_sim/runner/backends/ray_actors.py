"""A pool of Ray actors with one task in flight on each. Ray places them; this replaces those that die."""

import logging
import math
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from echospire_sim.errors import JobError
from echospire_sim.runner.backends.interface import Result, Task, Work, as_they_finish
from echospire_sim.runner.backends.ray_nodes import NodeChecks, node_named_by
from echospire_sim.runner.backends.ray_worker import pack_inputs, versions_of, worker_class
from echospire_sim.runner.player import WorkerInputs

MAX_DEATHS = 3
# Far more than chance explains. A task that brings down whole nodes must not go on for ever.
MAX_LOST_NODES = 25
# Actors that wait for a CPU are what the autoscaler sees, and what a new node takes up at once.
_FEWEST_SPARE_ACTORS = 64
_POLL_SECONDS = 0.2
_QUIET_SECONDS = 5
_REMINDER_SECONDS = 60

log = logging.getLogger("echospire")


@dataclass(eq=False)
class _Job:
    work: Work[Any, Any]
    task: Any
    outcome: Future[Any] = field(default_factory=Future)
    # The node of each worker that died playing it, less those nodes that are known to have been lost.
    deaths: list[str] = field(default_factory=list)
    lost_nodes: int = 0


@dataclass(eq=False)
class _Worker:
    actor: Any
    # Ray's reference to the id of its node.
    node: Any
    is_ready: bool = False
    job: _Job | None = None


class Actors:
    def __init__(self, ray: Any, inputs: WorkerInputs, most: int | None, environment: Mapping[str, str]) -> None:
        """With no `most`, it uses every CPU that the cluster has or gains. Workers set `environment`."""
        self._ray, self._most = ray, most
        self._class = ray.remote(num_cpus=1)(worker_class(ray, environment))
        self._node_checks = NodeChecks(ray, self._class)
        self._preparation = ray.put(pack_inputs(inputs)), versions_of(inputs)
        self._queue = deque[_Job]()
        self._idle: list[_Worker] = []
        # By the call that each has yet to answer.
        self._awaited: dict[Any, _Worker] = {}
        self._refused: set[str] = set()
        self._false_starts = Counter[str]()
        self._remind_at = math.inf
        self._cpus, self._count_cpus_at = 0, 0.0
        self._count_cpus()

    @property
    def workers(self) -> int:
        return max(1, min(self._most or self._cpus, self._cpus))

    def start(self, enough: int, quietly: bool) -> None:
        """Start an actor for each CPU, and return once `enough` are ready."""
        while len(self._idle) < enough:
            self._grow(self.workers)
            self._collect()
            # Only at the start: later, the nodes that were lost may come back.
            if self._refused and not self._usable_nodes():
                raise JobError("No node is left to play on. Install the same code on every node as on this machine.")
            if not quietly:
                self._show_waiting(enough)

    def close(self) -> None:
        self._node_checks.close()
        for worker in self._pool:
            self._ray.kill(worker.actor)

    def map(self, work: Work[Task, Result], tasks: Iterable[Task]) -> Iterator[Result]:
        submitted = (self._submit(_Job(work, task)) for task in tasks)
        return as_they_finish(submitted, lambda: self._limit, self._some_done)

    @property
    def _limit(self) -> int:
        return self._most or self._cpus + max(self._cpus, _FEWEST_SPARE_ACTORS)

    @property
    def _pool(self) -> list[_Worker]:
        return [*self._idle, *self._awaited.values()]

    def _submit(self, job: _Job) -> Future[Any]:
        self._queue.append(job)
        return job.outcome

    def _some_done(self, outcomes: set[Future[Any]]) -> set[Future[Any]]:
        self._dispatch()
        self._grow(min(self._limit, len(outcomes)))
        self._collect()
        # Before the caller takes its time over the results.
        self._dispatch()
        self._show_waiting(min(self._most or 1, len(outcomes)))
        return {outcome for outcome in outcomes if outcome.done()}

    def _grow(self, size: int) -> None:
        for _ in range(size - len(self._idle) - len(self._awaited)):
            elsewhere = {"ray.io/node-id": f"!in({','.join(self._refused)})"} if self._refused else None
            actor = self._class.options(label_selector=elsewhere).remote()
            worker = _Worker(actor, actor.node.remote())
            self._awaited[actor.prepare.remote(*self._preparation)] = worker

    def _dispatch(self) -> None:
        while self._idle and self._queue:
            job = self._queue.popleft()
            if not job.outcome.cancelled():
                worker = self._idle.pop()
                worker.job = job
                self._awaited[worker.actor.run.remote(job.work, job.task)] = worker

    def _collect(self) -> None:
        calls = list(self._awaited)
        if self._ray.wait(calls + self._node_checks.calls, timeout=_POLL_SECONDS)[0] and calls:
            answered = self._ray.wait(calls, num_returns=len(calls), timeout=0)[0]
            survived = [self._take_answer(call, self._awaited.pop(call)) for call in answered]
            # Idle actors may have died too, with their node. A task sent to them would be blamed for it.
            while self._idle and not all(survived):
                worker = self._idle.pop()
                self._awaited[worker.actor.node.remote()] = worker
        self._node_checks.poll()
        self._count_cpus()

    def _take_answer(self, call: Any, worker: _Worker) -> bool:
        """Whether the worker is still alive."""
        errors, job, worker.job = self._ray.exceptions, worker.job, None
        try:
            result = self._ray.get(call)
        except errors.RayTaskError as failure:
            if job is None:
                self._ray.kill(worker.actor)
                self._refuse(node_named_by(self._ray, worker.node), str(failure.cause).strip().rstrip("."))
                return True
            if not job.outcome.cancelled():
                job.outcome.set_exception(failure.cause)
        except errors.RayError as death:
            self._handle_death(worker, job, is_blameless=getattr(death, "preempted", False))
            return False
        else:
            if job and not job.outcome.cancelled():
                job.outcome.set_result(result)
        if not worker.is_ready:
            worker.is_ready = True
            del self._false_starts[node_named_by(self._ray, worker.node)]
        self._idle.append(worker)
        return True

    def _handle_death(self, worker: _Worker, job: _Job | None, is_blameless: bool) -> None:
        node = node_named_by(self._ray, worker.node)
        # One that is only cut off may still be playing.
        self._ray.kill(worker.actor)
        if not worker.is_ready:
            self._false_starts[node] += 1
            if self._false_starts[node] >= MAX_DEATHS and node in self._usable_nodes():
                self._node_checks.ask([node], self._refuse_for_false_starts)
        elif job and not job.outcome.cancelled():
            job.deaths += [node] * (not is_blameless)
            if len(job.deaths) < MAX_DEATHS:
                self._play_again(job, node)
            else:
                # A cloud takes a spot machine back without telling Ray, and that looks like any other death.
                self._node_checks.ask(job.deaths, partial(self._assign_blame, job, node))

    def _assign_blame(self, job: _Job, last_node: str, live_nodes: set[str]) -> None:
        """A task is blamed only for the deaths that their nodes outlived."""
        job.lost_nodes += len(set(job.deaths) - live_nodes)
        job.deaths = [node for node in job.deaths if node in live_nodes]
        if job.outcome.cancelled():
            return
        if len(job.deaths) >= MAX_DEATHS:
            job.outcome.set_exception(JobError(f"{MAX_DEATHS} workers died playing {job.task}."))
        elif job.lost_nodes >= MAX_LOST_NODES:
            job.outcome.set_exception(JobError(f"{job.lost_nodes} nodes were lost while playing {job.task}."))
        else:
            self._play_again(job, last_node)

    def _play_again(self, job: _Job, node: str) -> None:
        log.warning("A worker on %s was lost. Its work is played again.", self._name_of(node))
        self._queue.appendleft(job)

    def _refuse_for_false_starts(self, live_nodes: set[str]) -> None:
        for node in live_nodes:
            self._refuse(node, f"{MAX_DEATHS} workers in a row died there while starting")

    def _refuse(self, node: str, reason: str) -> None:
        if node not in self._refused:
            self._refused.add(node)
            log.warning("The node %s is refused: %s.", self._name_of(node), reason)

    def _name_of(self, node_id: str) -> str:
        for node in self._ray.nodes():
            if node["NodeID"] == node_id:
                return f"{node['NodeName']} ({node['NodeManagerHostname']}, id {node_id[:8]})"
        return "an unknown node"

    def _usable_nodes(self) -> dict[str, int]:
        """The CPUs of each."""
        cpus = {node["NodeID"]: int(node["Resources"].get("CPU", 0)) for node in self._ray.nodes() if node["Alive"]}
        return {node: count for node, count in cpus.items() if count and node not in self._refused}

    def _count_cpus(self) -> None:
        if time.monotonic() >= self._count_cpus_at:
            self._cpus, self._count_cpus_at = sum(self._usable_nodes().values()), time.monotonic() + _QUIET_SECONDS

    def _show_waiting(self, wanted: int) -> None:
        ready, now = sum(worker.is_ready for worker in self._pool), time.monotonic()
        if ready >= wanted:
            self._remind_at = math.inf
        elif self._remind_at == math.inf:
            self._remind_at = now + _QUIET_SECONDS
        elif now >= self._remind_at:
            self._remind_at = now + _REMINDER_SECONDS
            log.warning(
                "Waiting for workers: %d of %d are ready. The cluster has %d usable CPUs, and %d are free. "
                "A new node first compiles for about a minute.",
                ready,
                wanted,
                self._cpus,
                min(self._cpus, self._ray.available_resources().get("CPU", 0)),
            )
