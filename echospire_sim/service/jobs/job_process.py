"""The process that plays one job. It never opens the database: it reads a task, and writes lines of JSON."""

import json
import os
import shutil
import sys
import tempfile
import threading
import time
from base64 import b64decode
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from echospire_sim.api.models.jobs import CollectJob, SweepJob, TuneJob, read_request
from echospire_sim.api.models.records import path_title
from echospire_sim.api.models.runs import EndedRun
from echospire_sim.errors import InputError, JobError
from echospire_sim.files.locations import location
from echospire_sim.files.locks import BusyError
from echospire_sim.report import json_results
from echospire_sim.ruleset.content import Content, from_snapshot
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER, folder_players, player_path
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.progress import watcher
from echospire_sim.runner.request import parse_options
from echospire_sim.service.jobs.requests import run_request
from echospire_sim.service.providers.telemetry import write_reports
from echospire_sim.studies.collect.command import add_runs
from echospire_sim.studies.collect.sources import RunSource
from echospire_sim.studies.compare import play_comparison
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.studies.tune.command import search_and_confirm
from echospire_sim.studies.tune.request import tune_request
from echospire_sim.studies.value.for_reports import fork_for_report
from echospire_sim.telemetry.manifest import CHANGED

_REPORT_SECONDS = 0.2
_BUSY_SECONDS = 1.0


def _content(task: dict[str, Any], side: str) -> Content:
    """Its weights go to the scratch folder, since a tune sends its content with each of a cluster's tasks."""
    pack = Path(tempfile.mkdtemp())
    (pack / PLAYERS_FOLDER).mkdir()
    for hero, text in task["players"][side].items():
        (pack / player_path(hero)).write_bytes(b64decode(text))
    return from_snapshot(task[side]).with_players(folder_players(pack))


def run_job(task: dict[str, Any]) -> dict[str, Any]:
    asked, content = read_request(task["request"]), _content(task, "content")
    if isinstance(asked, CollectJob):
        return _collected(task, content)
    request_on = partial(run_request, asked, workers=task["workers"], address=task["address"])
    if isinstance(asked, SweepJob):
        fork_for_report(request := request_on(content=content), results := play_sweep(request, task["folder"]))
        write_reports(results)
        return json_results.sweep_document(results, json_results.REPORT_FIGURES)
    if isinstance(asked, TuneJob):
        found = search_and_confirm(tune_request(request_on(content=content), **asked.options()))
        titles = {edit.path: path_title(edit.path, content.index.name) for edit in found.edits}
        return found.document() | {"patch": found.patch_text(), "titles": titles}
    request = request_on(content=_content(task, "against")).beside({CHANGED: content})
    results, compared = play_comparison(request, task["folder"])
    write_reports(results)
    sides = {"flags": json_results.json_rows(results.flags()), "win_rates": json_results.json_rows(results.win_rates())}
    return json_results.comparison_document(compared) | sides | {"target": json_results.target_document(results)}


def _collected(task: dict[str, Any], content: Content) -> dict[str, Any]:
    source = RunSource()
    for run in map(EndedRun.model_validate, task["runs"]):
        source.add(run.player, content, run.save)
    options: Any = {name: task[name] for name in ("workers", "address")} | {"content": content, "policies": LEVELS}
    if (results := add_runs(parse_options(options), source, location(task["folder"])).results) is None:
        raise JobError("Nobody has finished a run of this version yet.")
    write_reports(results)
    return json_results.sweep_document(results, json_results.REPORT_FIGURES)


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
