"""`sweep`: play many runs and open what they recorded."""

from collections.abc import Callable
from pathlib import Path
from typing import Unpack, cast

from echospire_sim.analysis.results import Results
from echospire_sim.errors import InputError, checked_count, quoted
from echospire_sim.files.locations import Location, location
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.runner.backends.placement import Placement
from echospire_sim.runner.experiments import Design, blamed_on, read_experiment
from echospire_sim.runner.plan import DEFAULT_RUNS, MAX_RUNS
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.selection import (
    RunSelection,
    check_cells,
    check_keywords,
    chosen_seed,
    find_policies,
    select_cells,
)
from echospire_sim.runner.sweeping import new_folder, play_experiment
from echospire_sim.telemetry.manifest import CONTENT, Cell, Experiment, Variant

FINEST_PRECISION = 0.0002

Check = Callable[[Content, list[Cell]], None]


def sweep(
    experiment: str | Path | None = None,
    *,
    out: str | Location | None = None,
    precision: float | None = None,
    events: bool = False,
    report: bool = True,
    check: Check | None = None,
    **chosen: Unpack[RunSelection],
) -> Results:
    """Play runs in each cell: by default 2,000 for every legal pair, under `heuristic`, on the pack's defaults.

    Select with `classes`, `factions`, `policies`, `difficulties`, `quest`, `tiers`, `unlocks`, `runs` and `seed`;
    choose content with `content`, `patch` and `changes`; and place the work with `workers`, `backend` and
    `address`. These override an `experiment` file. With `precision`, a cell plays until its interval is that wide.

    Results go to `out`, a path or an `s3://` URL, or to a new folder under `results`. If `out` holds part of the
    same sweep, only the rest is played; if it holds anything else, it is refused. `check` is given the content and
    the cells before any is played, and may raise to refuse them.
    """
    design = Design() if experiment is None else read_experiment(Path(experiment))
    if precision is not None:
        design.precision = precision
        design.places.pop("precision", None)
    results = play_design(design, chosen, out, events, check)
    if report:
        results.write_report()
    return results


def placement(chosen: RunSelection) -> Placement:
    return Placement.checked(chosen.get("backend"), chosen.get("workers"), chosen.get("address"))


def play_design(
    design: Design,
    given: RunSelection,
    out: str | Location | None,
    events: bool = False,
    check: Check | None = None,
    where: Placement | None = None,
) -> Results:
    check_keywords(given)
    given = cast(RunSelection, {name: value for name, value in given.items() if value is not None})
    chosen = design.selection | given
    source = chosen.get("content")
    if design.common.patches or design.common.changes:
        source = design.common.applied_to(load_content(source))
    base = load_content(source, chosen.get("patch", ()), chosen.get("changes", ()))
    contents = {name: recipe.applied_to(base) for name, recipe in design.variants.items()}
    with blamed_on(design.options_written(given)):
        inputs = WorkerInputs(contents, {policy.id: policy for policy in find_policies(chosen.get("policies"))})
        experiment = _experiment(design, chosen, base, inputs, events)
    if check:
        check(base, experiment.cells)
    where, named = where or placement(chosen), None if out is None else location(out)
    inputs.warm_up()
    folder = named or new_folder()
    manifest = play_experiment(inputs, base, experiment, folder, where, chosen.get("progress", True))
    return Results(folder, manifest, [base, *contents.values()])


def _experiment(design: Design, chosen: RunSelection, base: Content, inputs: WorkerInputs, events: bool) -> Experiment:
    if design.precision is not None and not FINEST_PRECISION <= design.precision < 1:
        raise InputError(
            f"--precision: {quoted(design.precision)} is out of range. "
            f"Write a width from {FINEST_PRECISION} to below 1, such as 0.01."
        )
    contents = inputs.contents
    cells = [cell for name in contents for cell in select_cells(contents[name], chosen, inputs.policies, name)]
    check_cells(cells)
    variants = {
        name: Variant(
            content=content.hash,
            file=CONTENT if content.hash == base.hash else f"variants/{content.hash}.json",
            series=design.variants[name].series,
            swept=design.variants[name].swept,
        )
        for name, content in contents.items()
    }
    return Experiment(
        question=design.question,
        cells=cells,
        variants=variants,
        runs=checked_count(chosen.get("runs", MAX_RUNS if design.precision else DEFAULT_RUNS), "--runs", MAX_RUNS),
        precision=design.precision,
        events=events,
        seed=chosen_seed(chosen),
    )
