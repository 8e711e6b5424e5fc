"""Plays a task with the study that its kind names, writes the job's files, and gives its results as JSON."""

import tempfile
from base64 import b64decode
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, assert_never

from echospire_sim.api.models import jobs
from echospire_sim.api.models.records import path_title
from echospire_sim.api.models.runs import EndedRun
from echospire_sim.errors import JobError
from echospire_sim.files.locations import Location, location
from echospire_sim.game.game import Game
from echospire_sim.report import json_results
from echospire_sim.ruleset.content import Content, from_snapshot
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER, folder_players, player_path
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.request import RunRequest, parse_options
from echospire_sim.service.jobs.requests import run_request
from echospire_sim.service.providers.telemetry import write_page, write_reports, write_weights
from echospire_sim.studies.builds import find_builds
from echospire_sim.studies.collect.command import add_runs
from echospire_sim.studies.collect.sources import RunSource
from echospire_sim.studies.compare import play_comparison
from echospire_sim.studies.patch_notes import write_patch_notes
from echospire_sim.studies.review.command import review_run
from echospire_sim.studies.seeds import find_seeds, wanted_seeds
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.studies.synergies.command import find_synergies, named_gifts
from echospire_sim.studies.train.command import train_and_keep
from echospire_sim.studies.tune.command import search_and_confirm
from echospire_sim.studies.tune.request import tune_request
from echospire_sim.studies.value.for_reports import fork_for_report
from echospire_sim.telemetry.manifest import CHANGED, PATCH_NOTES


def run_job(task: dict[str, Any]) -> dict[str, Any]:
    asked, content, folder = jobs.read_request(task["request"]), _content(task, "content"), location(task["folder"])
    if isinstance(asked, jobs.CollectJob):
        return _collected(task, content)
    first = _content(task, "against") if isinstance(asked, jobs.CompareJob) else content
    request = run_request(asked, content=first, workers=task["workers"], address=task["address"])
    match asked:
        case jobs.SweepJob():
            fork_for_report(request, results := play_sweep(request, folder))
            write_reports(results)
            return json_results.sweep_document(results, json_results.REPORT_FIGURES)
        case jobs.CompareJob():
            return _compared(asked, request.beside({CHANGED: content}), folder)
        case jobs.TuneJob():
            found = search_and_confirm(tune_request(request, **asked.options()))
            titles = {edit.path: path_title(edit.path, content.index.name) for edit in found.edits}
            return found.document() | {"patch": found.patch_text(), "titles": titles}
        case jobs.BuildsJob():
            return json_results.study_document(find_builds(request))
        case jobs.SynergiesJob():
            return json_results.study_document(find_synergies(request, named_gifts(request, asked.cards, asked.relics)))
        case jobs.SeedsJob():
            return json_results.study_document(find_seeds(request, *wanted_seeds(request, **asked.options())))
        case jobs.TrainJob():
            return train_and_keep(request, asked.from_scratch, partial(write_weights, folder)).document()
        case jobs.ReviewJob():
            (run,) = map(EndedRun.model_validate, task["runs"])
            review = review_run(request, Game.replayed(content, run.save))
            write_page(folder, review.page())
            return review.document()
    assert_never(asked)


def _content(task: dict[str, Any], side: str) -> Content:
    """Its weights go to the scratch folder, since a tune sends its content with each of a cluster's tasks."""
    pack = Path(tempfile.mkdtemp())
    (pack / PLAYERS_FOLDER).mkdir()
    for hero, text in task["players"][side].items():
        (pack / player_path(hero)).write_bytes(b64decode(text))
    return from_snapshot(task[side]).with_players(folder_players(pack))


def _compared(asked: jobs.CompareJob, request: RunRequest, folder: Location) -> dict[str, Any]:
    results, found = play_comparison(request, folder, stops_early=bool(asked.stops_early))
    write_reports(results)
    if asked.notes:
        notes = write_patch_notes(request, results, found, not asked.policies)
        # Where the server keeps its files is no business of a client's.
        found = replace(found, patch_notes=notes | {"page": PATCH_NOTES})
    sides = {"flags": json_results.json_rows(results.flags()), "win_rates": json_results.json_rows(results.win_rates())}
    return json_results.comparison_document(found) | sides | {"target": json_results.target_document(results)}


def _collected(task: dict[str, Any], content: Content) -> dict[str, Any]:
    source = RunSource()
    for run in map(EndedRun.model_validate, task["runs"]):
        source.add(run.player, content, run.save)
    options: Any = {name: task[name] for name in ("workers", "address")} | {"content": content, "policies": LEVELS}
    if (results := add_runs(parse_options(options), source, location(task["folder"])).results) is None:
        raise JobError("Nobody has finished a run of this version yet.")
    write_reports(results)
    return json_results.sweep_document(results, json_results.REPORT_FIGURES)
