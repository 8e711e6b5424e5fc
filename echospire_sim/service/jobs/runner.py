"""Takes jobs from the queue, one at a time, and minds the process that plays each."""

import io
import json
import logging
import os
import subprocess
import sys
import threading
from base64 import b64encode
from contextlib import suppress
from typing import Any

import psutil

from echospire_sim.ruleset.loading.players import PlayerFile, Players, player_path
from echospire_sim.service.jobs.job_files import JobFiles
from echospire_sim.service.jobs.queue import JobQueue, Lease
from echospire_sim.service.settings import Settings

_POLL_SECONDS = 2.0
_RENEW_SECONDS = 0.3
# With -P, nothing in the server's working folder can stand in for a module.
_COMMAND = [sys.executable, "-P", "-m", "echospire_sim.service.jobs.job_process"]
_LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
log = logging.getLogger("echospire.service")


def _as_text(players: Players) -> dict[str, str]:
    return {hero: b64encode(file.data).decode() for hero, file in players.items()}


class JobRunner:
    def __init__(self, queue: JobQueue, files: JobFiles, settings: Settings) -> None:
        self._queue, self._files, self._settings = queue, files, settings
        self._woken, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._serve, name="jobs", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join()

    def _serve(self) -> None:
        while not self._stopping:
            try:
                if lease := self._queue.take():
                    self._supervise(lease)
                    continue
            except Exception:
                # The lease lapses, and the job is taken again.
                log.exception("The job runner met an error.")
            self._pause(_POLL_SECONDS)

    def _pause(self, seconds: float) -> None:
        self._woken.wait(seconds)
        self._woken.clear()

    def _supervise(self, lease: Lease) -> None:
        log.info("Job %s begins, attempt %d.", lease.job_id, lease.attempt)
        messages = self._run_process(lease)
        if "result" in messages:
            self._queue.renew(lease, messages["progress"])
            self._queue.finish(lease, messages["result"], self._trained(lease, messages["result"]))
        elif "error" in messages:
            self._queue.fail(lease, messages["error"])
        elif self._stopping:
            self._queue.give_back(lease)
        try:
            self._files.settle(lease.job_id)
        finally:
            self._queue.release(lease)
        log.info("Job %s ends%s.", lease.job_id, "" if "result" in messages else " with no result")

    def _trained(self, lease: Lease, result: dict[str, Any]) -> Players:
        """The better weights that a training has left in its folder, unless the job has been deleted since."""
        heroes = [test["class"] for test in result["classes"] if test["kept"]] if lease.kind == "train" else []
        files = {hero: self._files.telemetry.weights(lease.job_id, hero) for hero in heroes}
        return {hero: PlayerFile(data, player_path(hero).as_posix()) for hero, data in files.items() if data}

    def _run_process(self, lease: Lease) -> dict[str, Any]:
        """The last message of each kind from its process."""
        task = {name: getattr(lease, name) for name in ("request", "content", "against")} | {
            "players": {"content": _as_text(lease.players), "against": _as_text(lease.against_players)},
            "runs": self._queue.runs_for(lease),
            "folder": str(self._files.telemetry.folder(lease.job_id)),
            "workers": self._settings.job_workers,
            "address": self._settings.ray_address,
        }
        messages: dict[str, Any] = {"progress": {}}
        with subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env={"OPENBLAS_NUM_THREADS": "1"} | os.environ,
            # Ctrl-C is for the server. In a session of its own, Linux would ignore its low priority.
            process_group=0,
        ) as process:
            assert process.stdin and process.stdout
            reader = threading.Thread(target=self._exchange, args=[process, task, messages], daemon=True)
            reader.start()
            try:
                while reader.is_alive() and not self._stopping and self._queue.renew(lease, messages["progress"]):
                    self._pause(_RENEW_SECONDS)
            finally:
                process.stdin.close()
                reader.join()
        return messages

    def _exchange(self, process: Any, task: dict[str, Any], messages: dict[str, Any]) -> None:
        with suppress(OSError, ValueError, psutil.Error):
            # Players come first.
            psutil.Process(process.pid).nice(_LOWEST_PRIORITY)
            unsent = memoryview(f"{json.dumps(task)}\n".encode())
            while unsent:
                unsent = unsent[process.stdin.write(unsent) :]
            for line in io.BufferedReader(process.stdout):
                messages |= json.loads(line)
        self.wake()
