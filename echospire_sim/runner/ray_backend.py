"""Starts a private Ray on this machine, or joins a user's cluster."""

import logging
import os
import secrets
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil

from echospire_sim.core.native.cache import cache_folder
from echospire_sim.ruleset.errors import InputError
from echospire_sim.runner.actors import Actors
from echospire_sim.runner.backends import Backend, usable_cores
from echospire_sim.runner.player import Playbook

_ANSWER_SECONDS = 5
_AWS_FILES = {"AWS_SHARED_CREDENTIALS_FILE": "credentials", "AWS_CONFIG_FILE": "config"}

# Without these Ray listens on every interface, routes toward public DNS and reports usage.
_LOOPBACK_ONLY = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # Ray keeps the first token that it reads for the life of the process.
    "RAY_AUTH_TOKEN": secrets.token_hex(32),
}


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
    # Workers keep the private HOME, so they are told where the compiled kernels and the keys to object storage are.
    places = {name: os.environ.get(name, str(Path.home() / ".aws" / file)) for name, file in _AWS_FILES.items()}
    stack.enter_context(_environment(_LOOPBACK_ONLY | places | {"ECHOSPIRE_CACHE": str(cache_folder())}))
    import ray

    home = stack.enter_context(tempfile.TemporaryDirectory(prefix="echospire-ray-"))
    # The presence of this file is what stops Ray from asking cloud metadata addresses where it runs.
    Path(home, "ray_bootstrap_config.yaml").write_text("{}")
    stack.callback(_stop_local, ray, psutil.Process().children())
    with _environment({"HOME": home}):
        _connect(ray, address="local", num_cpus=cpus, include_dashboard=False)


def _stop_local(ray: Any, older_children: list[psutil.Process]) -> None:
    """Left to itself, Ray waits a second for its monitor, and leaves its agents behind if it was still starting."""
    family = []
    for child in set(psutil.Process().children()).difference(older_children):
        with suppress(psutil.Error):
            if scripts := [word for word in child.cmdline()[:3] if Path(word).is_relative_to(ray.__path__[0])]:
                family += [child, *child.children(recursive=True)]
                if scripts[0].endswith("monitor.py"):
                    child.kill()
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
    import ray

    stack.callback(ray.shutdown)
    try:
        if address != "auto":
            # Ray would keep trying for minutes.
            head = urlsplit(f"//{address}")
            socket.create_connection((head.hostname, head.port or 0), _ANSWER_SECONDS).close()
        _connect(ray, address=address)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"--address: cannot join a Ray cluster at {address}: {error}") from None


@contextmanager
def ray_workers(playbook: Playbook, workers: int | None, address: str | None) -> Iterator[Backend]:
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
        actors = Actors(sys.modules["ray"], playbook, workers)
        stack.callback(actors.close)
        # A cluster's CPUs may be busy, or on nodes that have yet to compile.
        actors.start(enough=actors.workers if is_private else 1, quietly=is_private)
        yield actors
