"""A server of the benchmark's own, on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PATIENCE_SECONDS = 180


def until(condition: Callable[[], object]) -> None:
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < give_up:
        with suppress(ConnectionError):
            if condition():
                return
        time.sleep(0.1)
    raise TimeoutError("the server did not get there")


@contextmanager
def serving(data: Path) -> Iterator[int]:
    """Gives its port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # A real server's settings may be in the environment, and this makes accounts.
    names = ("DATABASE_URL", "REDIS_URL", "RESULTS", "RAY_ADDRESS", "PLAYS_JOBS", "MAX_JOB_RUNS")
    settings = {f"ECHOSPIRE_{name}": os.environ.get(f"BENCH_{name}", "") for name in names}
    command = [sys.executable, "-m", "echospire_sim", "serve", "--port", str(port), "--data", str(data)]
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL) as server:
        try:
            until(lambda: socket.create_connection(("127.0.0.1", port)))
            yield port
        finally:
            server.terminate()
