"""Starts a private Ray on this machine, or joins a user's cluster."""

import logging
import os
import secrets
import signal
import site
import socket
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import psutil

from echospire_sim.core.compiler.cache import cache_folder, usable_cores
from echospire_sim.errors import InputError
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.backends.ray_actors import Actors
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.shell_commands import command_line

# The release that pyproject.toml asks for, whose start-up has been traced.
RAY_RELEASE = "2.61"
_ANSWER_SECONDS = 5
# Windows finds the home folder by the second.
_HOME_VARIABLES = ("HOME", "USERPROFILE")
# Ray asks cloud metadata addresses where it runs, unless it finds this file.
_METADATA_GUARD = "~/ray_bootstrap_config.yaml"
# The autoscaler, the reporter of usage and the forwarder of logs. `ray.init` has no option that spares their start.
_UNUSED_SERVICES = ("start_monitor", "start_api_server", "start_log_monitor")

# Without these Ray listens on every interface, routes toward public DNS and reports usage.
_LOOPBACK_ONLY = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # Ray keeps the first token that it reads for the life of the process.
    "RAY_AUTH_TOKEN": secrets.token_hex(32),
}


def has_ray() -> bool:
    return bool(sys.modules.get("ray") or find_spec("ray"))


def ray_installation() -> str:
    return command_line("pip", "install", f"ray=={RAY_RELEASE}.*")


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
    # Ray's processes start with a private home, and must still find what `pip install --user` put in the real one.
    places = {"PYTHONUSERBASE": site.getuserbase(), "ECHOSPIRE_CACHE": str(cache_folder())}
    stack.enter_context(_environment(_LOOPBACK_ONLY | places))
    import ray

    if not ray.__version__.startswith(f"{RAY_RELEASE}."):
        raise InputError(
            f"--backend ray: only Ray {RAY_RELEASE} is known to keep to this machine, and {ray.__version__} is "
            f"installed. Run: {ray_installation()}"
        )
    home = stack.enter_context(tempfile.TemporaryDirectory(prefix="echospire-ray-", ignore_cleanup_errors=True))
    with _environment(dict.fromkeys(_HOME_VARIABLES, home)):
        _guard_metadata(Path(home))
        stack.callback(_stop_local, ray, psutil.Process().children())
        for start in _UNUSED_SERVICES:
            stack.enter_context(patch.object(ray._private.node.Node, start))
        # A Ray that found a TPU would ask the metadata service about that too.
        _connect(ray, address="local", num_cpus=cpus, resources={"TPU": 0}, include_dashboard=False)


def _guard_metadata(home: Path) -> None:
    guard = Path(os.path.expanduser(_METADATA_GUARD))  # noqa: PTH111 (the very call that Ray makes)
    if guard.parent != home:
        raise InputError(
            "--backend ray: on this system, a private Ray cannot be kept from querying cloud metadata addresses. "
            "Leave the option out to play on threads, or join a cluster with --address."
        )
    guard.write_text("{}")


def _stop_local(ray: Any, older_children: list[psutil.Process]) -> None:
    """Left to itself, Ray leaves its agents behind if it was still starting."""
    family = []
    for child in set(psutil.Process().children()).difference(older_children):
        with suppress(psutil.Error):
            if any(Path(word).is_relative_to(ray.__path__[0]) for word in child.cmdline()[:3]):
                family += [child, *child.children(recursive=True)]
    ray.shutdown()
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def _connect(ray: Any, **options: object) -> None:
    """Ray crashes if Ctrl-C comes in the moment between finding its node and joining it, so a first one is held."""
    held: list[int] = []

    def hold(number: int, _: object) -> None:
        signal.signal(number, usual)
        if ray._private.worker._global_node is None:
            signal.raise_signal(number)
        else:
            held.append(number)

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            usual = signal.signal(signal.SIGINT, hold)
            stack.callback(signal.signal, signal.SIGINT, usual)
        ray.init(**options, logging_level=logging.ERROR, log_to_driver=False)
    for number in held:
        signal.raise_signal(number)


def _join(stack: ExitStack, address: str) -> None:
    try:
        if address != "auto":
            # Ray would keep trying for minutes.
            head = urlsplit(f"//{address}")
            socket.create_connection((head.hostname, head.port or 0), _ANSWER_SECONDS).close()
        import ray

        stack.callback(ray.shutdown)
        _connect(ray, address=address)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"--address: cannot join a Ray cluster at {address}: {error}") from None


@contextmanager
def ray_workers(inputs: WorkerInputs, workers: int | None, address: str | None) -> Iterator[Backend]:
    """A Ray that the caller has already started is used as it is, and left running."""
    is_running = "ray" in sys.modules and sys.modules["ray"].is_initialized()
    is_private = not is_running and not address
    with ExitStack() as stack:
        # Ray prints its news of workers and nodes to standard output, which is for results.
        stack.enter_context(redirect_stdout(sys.stderr))
        if is_private:
            workers = workers or usable_cores()
            _start_local(stack, workers)
        elif address and not is_running:
            _join(stack, address)
        # Workers get the real home back, for the keys to object storage and whatever a policy reads there.
        environment = dict.fromkeys(_HOME_VARIABLES, str(Path.home())) if is_private else {}
        actors = Actors(sys.modules["ray"], inputs, workers, environment)
        stack.callback(actors.close)
        # A cluster's CPUs may be busy, or on nodes that have yet to compile.
        actors.start(enough=actors.workers if is_private else 1, quietly=is_private)
        yield actors
