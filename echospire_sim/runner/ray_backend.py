"""Ray actors as workers, on a private local Ray or on a user's cluster."""

import logging
import os
import secrets
import sys
import tempfile
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from echospire_sim.core.native.cache import cache_folder
from echospire_sim.ruleset.errors import InputError, JobError
from echospire_sim.runner.backends import Backend, Result, Task
from echospire_sim.runner.player import Playbook, engine_version

MAX_ATTEMPTS = 3

# Without these Ray listens on every interface, routes toward public DNS and reports usage.
_LOOPBACK_ONLY = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # Ray keeps the first token that it reads for the life of the process.
    "RAY_AUTH_TOKEN": secrets.token_hex(32),
}


class Worker:
    def __init__(self, playbook: Playbook) -> None:
        self.playbook = playbook

    def prepare(self) -> str:
        self.playbook.warm_up()
        return engine_version()

    def run(self, work: Callable[[Playbook, Task, threading.Event], Result], task: Task) -> Result:
        # Never set: a Ray worker is stopped by killing it.
        return work(self.playbook, task, threading.Event())


@contextmanager
def _environment(changes: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in changes}
    os.environ.update(changes)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


def _start_local(stack: ExitStack, cpus: int) -> None:
    constants = sys.modules.get("ray._private.ray_constants")
    if constants and constants.ENABLE_RAY_CLUSTER:
        raise InputError(
            "Ray was imported with its own network settings, so a private one cannot be kept to this machine. "
            "Call ray.init() yourself first, or do not import Ray."
        )
    # Workers keep the private HOME, so they are told where the compiled kernels are.
    stack.enter_context(_environment(_LOOPBACK_ONLY | {"ECHOSPIRE_CACHE": str(cache_folder())}))
    import ray

    home = stack.enter_context(tempfile.TemporaryDirectory(prefix="echospire-ray-"))
    # The presence of this file is what stops Ray from asking cloud metadata addresses where it runs.
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    stack.callback(ray.shutdown)
    with _environment({"HOME": home}):
        ray.init(
            address="local",
            num_cpus=cpus,
            include_dashboard=False,
            logging_level=logging.ERROR,
            log_to_driver=False,
        )


def _join(stack: ExitStack, address: str) -> None:
    import ray

    stack.callback(ray.shutdown)
    try:
        ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise InputError(f"--address: no Ray cluster answers at {address!r}: {error}") from None


@contextmanager
def ray_workers(playbook: Playbook, workers: int | None, address: str | None) -> Iterator[Backend]:
    """A Ray that the caller has already started is used as it is, and left running."""
    with ExitStack() as stack:
        if "ray" not in sys.modules or not sys.modules["ray"].is_initialized():
            if address:
                _join(stack, address)
            else:
                _start_local(stack, workers or 1)
        actors = _Actors(playbook, workers)
        stack.callback(actors.close)
        actors.wait_until_ready()
        yield actors


class _Actors:
    """Keeps one task in flight on each actor, and plays a dead actor's task again on another."""

    def __init__(self, playbook: Playbook, workers: int | None) -> None:
        import ray

        self.ray, self.playbook = ray, ray.put(playbook)
        cpus = max(1, int(ray.cluster_resources().get("CPU", 1)))
        self.workers = min(workers or cpus, cpus)
        self.actors = [self._new_actor() for _ in range(self.workers)]

    def _new_actor(self) -> Any:
        return self.ray.remote(num_cpus=1)(Worker).remote(self.playbook)

    def wait_until_ready(self) -> None:
        versions = self.ray.get([actor.prepare.remote() for actor in self.actors])
        if others := set(versions) - {engine_version()}:
            raise JobError(
                f"a worker has engine {others.pop()}, and this is {engine_version()}. Install the same release."
            )

    def close(self) -> None:
        for actor in self.actors:
            self.ray.kill(actor)

    def map(self, work: Callable[[Playbook, Task, threading.Event], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        errors = self.ray.exceptions
        waiting, attempts = deque(enumerate(tasks)), Counter[int]()
        running: dict[Any, tuple[int, int, Task]] = {}

        def feed(place: int) -> None:
            if waiting:
                number, task = waiting.popleft()
                running[self.actors[place].run.remote(work, task)] = place, number, task

        for place in range(self.workers):
            feed(place)
        while running:
            done = self.ray.wait(list(running), num_returns=1)[0][0]
            place, number, task = running.pop(done)
            try:
                result = self.ray.get(done)
            except errors.RayTaskError as failure:
                raise failure.cause from None
            except (errors.ActorDiedError, errors.ActorUnavailableError):
                attempts[number] += 1
                if attempts[number] == MAX_ATTEMPTS:
                    raise JobError(f"{MAX_ATTEMPTS} workers died playing {task}.") from None
                self.ray.kill(self.actors[place])
                self.actors[place] = self._new_actor()
                waiting.appendleft((number, task))
                feed(place)
            else:
                feed(place)
                yield result
