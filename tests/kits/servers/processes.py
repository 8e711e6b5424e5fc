"""Commands that run in the background, each in a session of its own, so that all that it starts can be found."""

import os
import socket
import subprocess
import tempfile
import time
from contextlib import suppress

import psutil
import pytest

from kits.interfaces.cli import Ran

PATIENCE = 240

only_in_ci = pytest.mark.skipif(not os.environ.get("CI"), reason="slow: set CI=1 to run it")


def until(condition):
    """What the condition gives, once that is true."""
    give_up = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up, "waited too long"
        time.sleep(0.02)
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Background:
    def __init__(self, words, environment=None, folder=None):
        self._outputs = [tempfile.TemporaryFile() for _ in range(2)]  # noqa: SIM115
        self.process = subprocess.Popen(
            list(map(str, words)),
            env=os.environ | (environment or {}),
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=self._outputs[0],
            stderr=self._outputs[1],
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def tell(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def _read(self, number):
        return os.pread(self._outputs[number].fileno(), 1 << 24, 0).decode()

    @property
    def out(self):
        return self._read(0)

    @property
    def err(self):
        return self._read(1)

    def running_until(self, condition):
        def holds():
            ended, found = self.process.poll() is not None, condition()
            assert found or not ended, self.out + self.err
            return found

        return until(holds)

    def finish(self):
        return Ran(self.process.wait(PATIENCE), self.out, self.err)

    def processes(self):
        found = []
        for process in psutil.process_iter():
            with suppress(ProcessLookupError, psutil.NoSuchProcess):
                if os.getsid(process.pid) == self.process.pid and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    def kill(self):
        while processes := self.processes():
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.communicate()
