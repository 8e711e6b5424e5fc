"""What runs in a Ray actor."""

import hashlib
import os
import pickle
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from echospire_sim.errors import JobError
from echospire_sim.runner.player import Playbook, engine_version

Versions = dict[str, str]


def worker_class(ray: Any, environment: Mapping[str, str]) -> type:
    """A local class, which Ray sends by value. So a node that cannot import this package can still say which it is."""

    class Worker:
        def node(self) -> Any:
            return ray.get_runtime_context().get_node_id()

        def prepare(self, pickled_playbook: bytes, versions: Versions) -> None:
            os.environ.update(environment)
            from echospire_sim.runner.backends.ray_worker import ready_playbook

            self.playbook = ready_playbook(pickled_playbook, versions)

        def run(self, work: Any, task: Any) -> Any:
            from threading import Event

            # Never set: a Ray worker is stopped by killing it.
            return work(self.playbook, task, Event())

    return Worker


def versions_of(playbook: Playbook) -> Versions:
    """All that a worker takes from its own installation, and that could change a result."""
    return _code_versions() | {f"policy {key}": policy.version for key, policy in playbook.policies.items()}


def ready_playbook(pickled_playbook: bytes, drivers: Versions) -> Playbook:
    # First, since another release may not even read the playbook.
    _check_same(_code_versions(), drivers)
    playbook: Playbook = pickle.loads(pickled_playbook)
    _check_same(versions_of(playbook), drivers)
    playbook.warm_up()
    return playbook


def _check_same(own: Versions, drivers: Versions) -> None:
    for part, version in own.items():
        if version != drivers.get(part):
            raise JobError(f"it has {part} {version}, and this machine has {drivers.get(part)}")


@cache
def _code_versions() -> Versions:
    package = Path(__file__).parents[2]
    files = [
        file
        for part in ("telemetry", "runner", "studies", "devtools")
        for file in sorted((package / part).rglob("*.py"))
    ]
    sources = "\0".join(file.read_text("utf-8") for file in files)
    return {"engine": engine_version(), "runner": hashlib.sha256(sources.encode()).hexdigest()[:16]}
