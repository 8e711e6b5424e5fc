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
    """Play many runs, store what happened in them, and return the `Results`.

    By default it plays 2,000 runs for every legal pair of class and faction, at each level of skill.

    - `experiment`: the path of an experiment file. Keywords override what the file says.
    - `out`: a folder or an `s3://` URL for the results. The default is a new folder under `results`. If it holds
      part of the same sweep, only the rest is played. If it holds anything else, it is refused.
    - `precision`: play each cell until its 95% interval is this wide, such as 0.02 for two points.
    - `events`: also store every event of every run. That table is large.
    - `report`: write `report.html` in the folder.
    - `check`: a function that is given the content and the cells before any is played. It may raise to refuse them.
    - `after_policy`: a function that is given the results so far and a policy's id, each time that a policy finishes.

    Other keywords are the shared ones, in `RunOptions`.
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


def counted_runs(request: RunRequest) -> int:
    """Its size, in runs with no search."""
    return request.runs * sum(request.policies[cell.policy_id].cost for cell in request.cells)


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
