"""`sweep`: play many runs and open what they recorded."""

from collections.abc import Callable, Container
from pathlib import Path
from typing import Unpack

from echospire_sim.files.locations import Location, location
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.experiments import ExperimentDocument, read_experiment
from echospire_sim.runner.plan import DEFAULT_RUNS, MAX_RUNS
from echospire_sim.runner.request import RunOptions, RunRequest
from echospire_sim.runner.storing.sweep_folder import check_folder, new_folder, play_experiment
from echospire_sim.studies.adapt.requests import adapted, will_adapt
from echospire_sim.studies.value.for_reports import fork_for_report
from echospire_sim.telemetry.manifest import Cell, Manifest

AfterPolicy = Callable[[Results, str], None]


def sweep(
    experiment: str | Path | None = None,
    *,
    out: str | Location | None = None,
    precision: float | None = None,
    events: bool = False,
    report: bool = True,
    check: Callable[[Content, list[Cell]], None] | None = None,
    after_policy: AfterPolicy | None = None,
    **options: Unpack[RunOptions],
) -> Results:
    """Play runs in each cell: by default 2,000 for every legal pair, at each level, on the pack's defaults.

    Select with `classes`, `factions`, `policies`, `difficulties`, `quest`, `tiers`, `unlocks`, `runs` and `seed`;
    choose content with `content`, `patch` and `changes`; and place the work with `workers`, `backend` and
    `address`. These override an `experiment` file. With `precision`, a cell plays until its interval is that wide.
    The learned players first adapt to content that is new to them, unless `adapt` is false.

    Results go to `out`, a path or an `s3://` URL, or to a new folder under `results`. If `out` holds part of the
    same sweep, only the rest is played; if it holds anything else, it is refused. `check` is given the content and
    the cells before any is played, and may raise to refuse them. `after_policy` is given the results so far
    and a policy's id, as that policy ends.
    """
    file = ExperimentDocument() if experiment is None else read_experiment(Path(experiment))
    precision = file.precision(precision)
    request = file.request(options, MAX_RUNS if precision else DEFAULT_RUNS)
    if check:
        check(request.content, request.cells)
    results = play_sweep(request, out, file.written.question, precision, events, after_policy)
    if report:
        fork_for_report(request, results)
        results.write_report()
    return results


def play_sweep(
    request: RunRequest,
    out: str | Location | None,
    question: str = "",
    precision: float | None = None,
    events: bool = False,
    after_policy: AfterPolicy | None = None,
    unsettled: Callable[[Results], Container[Cell]] | None = None,
) -> Results:
    # All that can be refused is, before a folder is made.
    _, named = request.cells, None if out is None else location(out)
    request.inputs.warm_up()
    if named and will_adapt(request):
        check_folder(request, named, precision, events)
    request = adapted(request)
    folder, loaded = named or new_folder(), [request.content, *request.inputs.contents.values()]

    def tell(manifest: Manifest, policy: str) -> None:
        if after_policy:
            after_policy(Results(folder, manifest, loaded), policy)

    def look(manifest: Manifest) -> Container[Cell]:
        return unsettled(Results(folder, manifest, loaded)) if unsettled else ()

    hooks = after_policy and tell, unsettled and look
    return Results(folder, play_experiment(request, folder, question, precision, events, *hooks), loaded)
