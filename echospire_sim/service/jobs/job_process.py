"""The process that plays one job. It never opens the database: it reads a task, and writes lines of JSON."""

import json
import logging
import os
import shutil
import sys
import tempfile
import threading
import time
from typing import Any, TextIO

from echospire_sim.errors import InputError, JobError
from echospire_sim.files.locks import BusyError
from echospire_sim.runner.progress import watcher
from echospire_sim.service.jobs.playing import run_job
from echospire_sim.studies.train import command as training

_REPORT_SECONDS = 0.2
_BUSY_SECONDS = 1.0


def _when_free(task: dict[str, Any], output: "_Output") -> dict[str, Any]:
    """A server that stalled past its lease may have a process that is still writing the folder."""
    while True:
        try:
            return run_job(task)
        except BusyError:
            output.report("Waiting for its folder", 0, 0)
            time.sleep(_BUSY_SECONDS)


class _Output:
    def __init__(self, stream: TextIO) -> None:
        self._stream, self._next_report = stream, 0.0

    def send(self, **message: Any) -> None:
        print(json.dumps(message, allow_nan=False), file=self._stream, flush=True)

    def report(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() >= self._next_report or done in (0, total):
            self._next_report = time.monotonic() + _REPORT_SECONDS
            self.send(progress={"stage": stage, "done": done, "total": total})


def _die_with_server(scratch: str) -> None:
    """Its input closes when the job is cancelled, and when the server ends in any way. Results bear being cut off."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    # The job is still running, and would complain that its files have gone.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


def main() -> None:
    # A job that is cancelled as it starts is sent no whole task.
    if not (line := sys.stdin.buffer.readline()).endswith(b"\n"):
        return
    task = json.loads(line)
    # Libraries print too.
    output = _Output(os.fdopen(os.dup(1), "w"))
    os.dup2(2, 1)
    watcher.set(output.report)
    # A training's running commentary is for a terminal, and here would fill the server's log.
    logging.getLogger("echospire").addFilter(lambda line: line.pathname != training.__file__)
    with tempfile.TemporaryDirectory(prefix="echospire-job-") as scratch:
        tempfile.tempdir = scratch
        threading.Thread(target=_die_with_server, args=[scratch], daemon=True).start()
        try:
            output.send(result=_when_free(task, output))
        except (InputError, JobError) as error:
            output.send(error=str(error).replace(task["folder"], "its results folder"))
        except Exception:
            output.send(error="It met an error. The server's log has the cause.")
            raise


if __name__ == "__main__":
    main()
