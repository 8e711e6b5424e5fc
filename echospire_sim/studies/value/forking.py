"""Forks runs on the workers, and sums their rows into estimates."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from echospire_policies.registry import find_policy
from echospire_sim.analysis.comparison import DEFAULT_MARGIN
from echospire_sim.analysis.doubt.stopping import is_known, widened
from echospire_sim.analysis.statistics import paired_difference
from echospire_sim.core import state
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.limits import NONE
from echospire_sim.core.runtime.records import allocate
from echospire_sim.errors import JobError
from echospire_sim.game.setup import fill
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.forks.offers import play_forks
from echospire_sim.runner.forks.records import MAX_FORK_ROWS, RUNS_IN_A_CALL, ForkRow, Forks, Priced
from echospire_sim.runner.plan import CellRuns, look_sizes
from echospire_sim.runner.player import Player, WorkerInputs, check_wanted, is_slow
from echospire_sim.runner.policy_errors import policy_failure
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.value.items import AMOUNTS, PricedItem
from echospire_sim.telemetry.manifest import Cell

SETTING = ["policy", "difficulty", "quest", "spire_tier"]
_ROW = ["kind", "id", *SETTING]
_RUNS_PER_TASK = 250


@dataclass(frozen=True)
class ForkTask(CellRuns):
    # Those of `runs` that are played.
    indices: Sequence[int]
    items: tuple[PricedItem, ...]
    swaps: bool
    only_rival: PricedItem | None = None


def fork_tasks(
    cell: Cell, seed: int, indices: Sequence[int], items: tuple[PricedItem, ...], swaps: bool = False
) -> Iterator[ForkTask]:
    for start in range(0, len(indices) if items else 0, _RUNS_PER_TASK):
        some = indices[start : start + _RUNS_PER_TASK]
        yield ForkTask(cell, seed, range(some[0], some[-1] + 1), some, items, swaps)


def forked_rows(request: RunRequest, tasks: list[ForkTask]) -> Iterator[tuple[ForkTask, pl.DataFrame]]:
    total = sum(len(task.indices) for task in tasks)
    with request.open_workers() as backend, progress_bar("Forking runs", total, 0, request.progress) as advance:
        for task, rows in backend.map(_play_task, tasks):
            yield task, rows
            advance(len(task.indices))


def _asking_for(task: ForkTask, content: Content) -> Forks:
    forks = allocate(Forks)
    forks.seed_key, forks.swaps = task.key, task.swaps
    forks.only_rival = task.only_rival.number(content) if task.only_rival else NONE
    for item in task.items:
        forks.kinds |= 1 << item.kind
        forks.items[item.number(content)] |= 1 << item.kind
        if item.kind in AMOUNTS:
            setattr(forks, item.kind.word, int(item.id))
    return forks


def _play_task(inputs: WorkerInputs, task: ForkTask, stop: threading.Event) -> tuple[ForkTask, pl.DataFrame]:
    player, game = inputs.player(task.cell), allocate(state.Game)
    content, policy, game.setup = player.content, player.policy, player.setup
    forks, done, parts = _asking_for(task, content), 0, []
    has_splices = forks.kinds >> Priced.SPLICE & 1
    adviser = Player.ready(content, player.setup, find_policy("expert")) if has_splices else player
    players = player.mind, as_argument(policy.function), adviser.mind, as_argument(adviser.policy.function)
    while done < len(task.indices):
        check_wanted(stop)
        forks.played = forks.count = 0
        forks.wanted = fill(forks.runs, [*task.indices[done : done + (1 if is_slow(policy) else RUNS_IN_A_CALL)]])
        try:
            compiled(play_forks)(game, content.rules, *players, forks)
        except Exception as error:
            raise policy_failure(policy, game, error) from None
        run = f"the run with seed {game.run.seed}"
        if forks.branch.refused:
            raise JobError(f"the policy {policy.id} chose an illegal action in a fork of {run}.")
        if forks.count > MAX_FORK_ROWS:
            raise JobError(f"{run} has over {MAX_FORK_ROWS // 2:,} forks, which is the limit. Price fewer things.")
        parts.append(np.frombuffer(forks.rows, np.dtype(ForkRow), forks.count).copy())  # type: ignore[call-overload]
        done += forks.played
    rows = np.concatenate(parts)
    return task, pl.DataFrame({name: rows[name].astype(np.int64) for name in ForkRow.__annotations__})


def summed(rows: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """Integer sums over a task's runs, so that the order of tasks changes no figure."""
    with_item, n, d = pl.col("with_item"), pl.col("n"), pl.col("d")
    by_run = rows.group_by(*keys, "run").agg(
        forks=pl.col("step").n_unique().cast(pl.Int64),
        n=pl.len().cast(pl.Int64),
        d=(with_item - pl.col("without")).sum(),
        wins=with_item.sum(),
    )
    squares = {"dd": (d * d).sum(), "dn": (d * n).sum(), "nn": (n * n).sum()}
    return by_run.group_by(keys).agg(pl.col("forks", "n", "d", "wins").sum(), **squares)


def estimates(sums: pl.DataFrame, labels: list[str]) -> pl.DataFrame:
    effect, low, high = paired_difference(*map(pl.col, ("d", "n", "dd", "dn", "nn")))
    with_item = (pl.col("wins") / pl.col("n")).fill_nan(None)
    figures = {"effect": effect, "low": low, "high": high, "with_item": with_item, "without": with_item - effect}
    return sums.group_by(labels).sum().select(*labels, "forks", **figures)


def priced(
    request: RunRequest, items: Mapping[Cell, tuple[PricedItem, ...]], swaps: bool = False, stops_early: bool = False
) -> pl.DataFrame:
    """A row for each item and setting, even if no run met it."""
    sums, ends = list[pl.DataFrame](), look_sizes(request.runs) if stops_early else [request.runs]
    request.inputs.warm_up([play_forks])
    with request.reusing_workers() as request:
        for start, end in pairwise([0, *ends]):
            sums += _sums(request, items, range(start, end), swaps)
            found = estimates(pl.concat(sums), _ROW)
            if stops_early:
                found = _at_look(found, items if end == request.runs else {})
                known = {*found.filter(is_known(pl.col("low"), pl.col("high"), DEFAULT_MARGIN)).select(_ROW).rows()}
                items = {cell: tuple(item for item in items[cell] if _row(cell, item) not in known) for cell in items}
    order = [*SETTING, "effect", "id", "kind"]
    return found.sort(order, descending=[name == "effect" for name in order], nulls_last=True)


def _at_look(found: pl.DataFrame, at_last_look: Mapping[Cell, tuple[PricedItem, ...]]) -> pl.DataFrame:
    last = {_row(cell, item) for cell, items in at_last_look.items() for item in items}
    is_last = pl.Series([row in last for row in found.select(_ROW).rows()])
    low, high = widened(pl.col("low"), pl.col("high"), pl.lit(is_last))
    return found.with_columns(low=low, high=high)


def _row(cell: Cell, item: PricedItem) -> tuple[object, ...]:
    return item.kind.word, item.id, cell.policy_id, cell.difficulty, cell.quest_id, cell.spire_tier


def _sums(
    request: RunRequest, items: Mapping[Cell, tuple[PricedItem, ...]], runs: range, swaps: bool
) -> Iterator[pl.DataFrame]:
    tasks = [task for cell in items for task in fork_tasks(cell, request.seed, runs, items[cell], swaps)]
    for task, rows in forked_rows(request, tasks):
        content = request.played[task.cell.variant].content
        listed = [(*_row(task.cell, item), int(item.kind), item.number(content)) for item in task.items]
        listing = pl.DataFrame(listed, [*_ROW, "code", "item"], orient="row")
        totals = summed(rows.rename({"kind": "code"}), ["code", "item"])
        yield listing.join(totals, on=["code", "item"], how="left").drop("code", "item").fill_null(0)
