"""What runs in a Ray actor."""

import gc
import os
import pickle
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from echospire_sim.errors import JobError
from echospire_sim.ruleset.loading.players import RECEIVED, SHIPPED_PLAYERS, Players, PlayerSource
from echospire_sim.runner.player import WorkerInputs, engine_version, files_hash

Versions = dict[str, str]


def worker_class(ray: Any, environment: Mapping[str, str]) -> type:
    """A local class, which Ray sends by value. So a node that cannot import this package can still say which it is."""

    class Worker:
        def node(self) -> Any:
            return ray.get_runtime_context().get_node_id()

        def prepare(self, pickled_inputs: bytes, versions: Versions) -> None:
            os.environ.update(environment)
            # As the command line does, so that the libraries load sooner.
            gc.set_threshold(50_000, 10, 100)
            from echospire_sim.runner.backends.ray_worker import load_inputs

            self.inputs = load_inputs(pickled_inputs, versions)

        def run(self, work: Any, task: Any) -> Any:
            from threading import Event

            # Never set: a Ray worker is stopped by killing it.
            return work(self.inputs, task, Event())

    return Worker


def versions_of(inputs: WorkerInputs) -> Versions:
    """All that a worker takes from its own installation, and that could change a result."""
    return _code_versions() | {f"policy {key}": policy.version for key, policy in inputs.policies.items()}


def pack_inputs(inputs: WorkerInputs) -> bytes:
    """Content says only where its weights are. If they are needed they go beside it, the shipped ones included."""
    sources = {SHIPPED_PLAYERS, *(content.player_source for content in inputs.contents.values())}
    are_needed = any(policy.is_learned for policy in inputs.policies.values())
    return pickle.dumps((inputs, {source: source.files for source in sources if source and are_needed}))


def load_inputs(pickled_inputs: bytes, drivers: Versions) -> WorkerInputs:
    # First, since another release may not even read the inputs.
    _check_same(_code_versions(), drivers)
    packed: tuple[WorkerInputs, dict[PlayerSource, Players]] = pickle.loads(pickled_inputs)
    inputs, weights = packed
    RECEIVED.update(weights)
    _check_same(versions_of(inputs), drivers)
    inputs.warm_up()
    return inputs


def _check_same(own: Versions, drivers: Versions) -> None:
    for part, version in own.items():
        if version != drivers.get(part):
            raise JobError(f"it has {part} {version}, and this machine has {drivers.get(part)}")


@cache
def _code_versions() -> Versions:
    package, parts = Path(__file__).parents[2], ("telemetry", "runner", "studies", "devtools")
    files = (file for part in parts for file in sorted((package / part).rglob("*.py")))
    return {"engine": engine_version(), "runner": files_hash(files)}
