"""The forks that a report rests on: of the event options that its players refuse, and of gold and HP."""

from collections import defaultdict
from dataclasses import replace

import polars as pl

from echospire_sim.analysis.play.choices import FEWEST_RUNS_TO_FORK, refused_options, store_forks
from echospire_sim.analysis.play.main_game import level_nearest_half
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.runner.forks.records import Priced
from echospire_sim.runner.request import ContentVariant, RunRequest
from echospire_sim.studies.value.forking import estimates, fork_tasks, forked_rows, priced, summed
from echospire_sim.studies.value.items import PricedItem, usual_amounts
from echospire_sim.telemetry.manifest import INDEX_BITS, Cell

_RUNS_FOR_AMOUNTS = 1200
_FORKS_OF_AN_OPTION = 800


def fork_for_report(request: RunRequest, results: StoredSweep) -> None:
    """Forks the sweep's own runs, as the level that wins nearest half of them, and stores the figures beside it."""
    if (level := level_nearest_half(results)) is None or level["runs"] < FEWEST_RUNS_TO_FORK:
        return
    numbers = results.cells.filter(setting=level["setting"])["cell"]
    cells = [results.manifest.experiment.cells[number] for number in numbers]
    variants = {level["variant"]: ContentVariant(content := results.content_of(level["variant"]))}
    runs = max(1, min(_RUNS_FOR_AMOUNTS, level["runs"] // 4) // len(cells))
    policies = {level["policy"]: request.policies[level["policy"]]}
    with replace(request, variants=variants, policies=policies, runs=runs).reusing_workers() as request:
        amounts = priced(request, dict.fromkeys(cells, tuple(usual_amounts(content))))
        options = _fork_options(request, results, cells, level["setting"])
    store_forks(results, level["setting"], amounts.sort("kind"), options)


def _fork_options(
    request: RunRequest, results: StoredSweep, cells: list[Cell], setting: int
) -> list[dict[str, object]]:
    """Each against the option that is most often taken in its place, in runs that are known to meet it.

    A run is forked only for the options that it was chosen for. One that meets a later option has survived this one
    by way of the rival, and would flatter that.
    """
    suspects = refused_options(results)
    results.database.register("suspects", suspects.select("id", "rival"))
    met = results.database.named("runs_offered", setting=setting, most=_FORKS_OF_AN_OPTION)
    if met.is_empty():
        return []
    indices: dict[tuple[int, str, str], list[int]] = defaultdict(list)
    for run_id, option, rival in met.sort("run_id", "id").rows():
        indices[run_id >> INDEX_BITS, option, rival].append(run_id % (1 << INDEX_BITS))
    numbered = {cell.first_run_id >> INDEX_BITS: cell for cell in cells}
    tasks = [
        replace(task, only_rival=PricedItem(Priced.OPTION, rival))
        for (cell, option, rival), runs in indices.items()
        for task in fork_tasks(numbered[cell], request.seed, runs, (PricedItem(Priced.OPTION, option),))
    ]
    # A run's index is its own only within its cell.
    rows = pl.concat(
        rows.with_columns(pl.col("run") + task.cell.first_run_id, id=pl.lit(task.items[0].id))
        for task, rows in forked_rows(request, tasks)
    )
    return suspects.join(estimates(summed(rows, ["id"]), ["id"]), on="id", maintain_order="left").to_dicts()
