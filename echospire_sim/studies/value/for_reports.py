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
    """Each against the option that is most often taken in its place, in runs that are known to meet it."""
    suspects, content = refused_options(results), request.played[cells[0].variant].content
    results.database.register("suspects", suspects.select("id"))
    met = results.database.named("runs_offered", setting=setting, most=_FORKS_OF_AN_OPTION)
    if met.is_empty():
        return []
    indices: dict[int, list[int]] = defaultdict(list)
    for run_id in met["run_id"].sort():
        indices[run_id >> INDEX_BITS].append(run_id % (1 << INDEX_BITS))
    items = tuple(PricedItem(Priced.OPTION, key) for key in suspects["id"])
    tasks = [
        task
        for cell in cells
        for task in fork_tasks(cell, request.seed, indices[cell.first_run_id >> INDEX_BITS], items)
    ]
    sums = pl.concat(summed(rows, ["item", "rival"]) for _, rows in forked_rows(request, tasks))
    symbols = pl.Series(content.symbols)
    named = sums.with_columns(id=symbols.gather(sums["item"]), rival=symbols.gather(sums["rival"])).drop("item")
    return suspects.join(estimates(named, ["id", "rival"]), on=["id", "rival"], maintain_order="left").to_dicts()
