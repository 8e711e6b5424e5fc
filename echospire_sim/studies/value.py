"""`value`: what a card or a relic is worth, by forking runs where it is offered."""

import threading
from dataclasses import dataclass
from typing import Unpack

import numpy as np
import polars as pl

from echospire_sim.analysis.statistics import paired_difference
from echospire_sim.core import state
from echospire_sim.core.compiler.cache import as_argument, compiled
from echospire_sim.core.runtime.records import allocate
from echospire_sim.errors import InputError, JobError, checked_count, typed_id, unknown
from echospire_sim.game.setup import run_setup
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.runner.forks import ForkRow, Forks, play_forks
from echospire_sim.runner.plan import DEFAULT_RUNS, MAX_RUNS, describe_runs, seed_key
from echospire_sim.runner.player import StoppedError, WorkerInputs, is_slow
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.selection import (
    Ids,
    RunSelection,
    cell_spec,
    check_keywords,
    chosen_content,
    chosen_seed,
    find_policies,
    listed,
    select_cells,
)
from echospire_sim.runner.stepwise import policy_failure
from echospire_sim.studies.sweep import placement
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell

# Forking at every offer makes a run about twenty times dearer.
RUNS_FOR_EVERYTHING = 250
_RUNS_PER_TASK = 250
_RUNS_PER_CALL = 25
_SETTING = ["policy", "difficulty", "quest", "spire_tier"]


@dataclass(frozen=True)
class _Task:
    cell: Cell
    seed: int
    runs: range
    cards: tuple[str, ...]
    relics: tuple[str, ...]
    swaps: bool

    def __str__(self) -> str:
        return describe_runs(self.cell, self.seed, self.runs)


def _play_task(inputs: WorkerInputs, task: _Task, stop: threading.Event) -> tuple[_Task, pl.DataFrame]:
    cell, content = task.cell, inputs.contents[BASE_VARIANT]
    policy, game, forks = inputs.policies[cell.policy_id], allocate(state.Game), allocate(Forks)
    game.setup = run_setup(content, cell_spec(cell))
    mind, symbols = policy.mind(content, game.setup), content.writer.catalogue.symbols
    for flags, ids in ((forks.cards, task.cards), (forks.relics, task.relics)):
        for member in ids:
            flags[symbols[member]] = True
    forks.seed_key, forks.first = seed_key(task.seed, cell.class_id, cell.faction_id), task.runs.start
    forks.swaps, forks.any_relic = task.swaps, bool(task.relics)
    parts = []
    while forks.first < task.runs.stop:
        if stop.is_set():
            raise StoppedError
        forks.played = forks.count = 0
        forks.wanted = min(1 if is_slow(policy) else _RUNS_PER_CALL, task.runs.stop - forks.first)
        try:
            compiled(play_forks)(game, content.rules, mind, as_argument(policy.function), forks)
        except Exception as error:
            raise policy_failure(policy, game, error) from None
        if forks.refused:
            raise JobError(
                f"the policy {policy.id} chose an illegal action in a fork of the run with seed {game.run.seed}."
            )
        parts.append(np.frombuffer(forks.rows, np.dtype(ForkRow), forks.count).copy())  # type: ignore[call-overload]
        forks.first += forks.played
    rows = np.concatenate(parts)
    return task, pl.DataFrame({name: rows[name].astype(np.int64) for name in ForkRow.__annotations__})


def _offered(content: Content, kind: str, ids: Ids, everything: bool, cells: list[Cell]) -> dict[Cell, tuple[str, ...]]:
    """The items of one kind that are to be valued, for each cell that can be offered them."""
    entries, place = getattr(content.pack, kind), f"--{kind[:-1]}"
    named = sorted({content.find(kind, member, place) for member in listed(ids, ())})
    wanted = [key for key in (entries if everything else named) if entries[key].rarity in DRAFTED]
    offered = {
        cell: tuple(key for key in wanted if entries[key].is_in_pool(cell.class_id, cell.faction_id)) for cell in cells
    }
    if absent := [key for key in named if not any(key in items for items in offered.values())]:
        raise InputError(
            *(f"{place}: {key} is never offered to the selected pairs, so it has no fork." for key in absent)
        )
    return offered


def value(
    cards: Ids = None, relics: Ids = None, *, against: str = "skip", **chosen: Unpack[RunSelection]
) -> pl.DataFrame:
    """One row for each item: the change in win rate from taking it, against skipping it, with a 95% interval.

    With neither `cards` nor `relics`, every one that can be offered. With `against="swap"`, the change from being
    offered a card, against another from its pool, which is what the report estimates. Other keywords are `sweep`'s.
    """
    check_keywords(chosen)
    if typed_id(against) not in ("skip", "swap"):
        raise InputError(f"--against: {unknown('comparison', against, ['skip', 'swap'])}")
    swaps = typed_id(against) == "swap"
    if swaps and relics:
        raise InputError("--against: only cards can be swapped. Leave out --relic, or write --against skip.")
    content = chosen_content(chosen)
    inputs = WorkerInputs.single(content, *find_policies(chosen.get("policies")))
    if slow := [policy.id for policy in inputs.policies.values() if not policy.is_compiled]:
        raise InputError(
            f"--policy: {slow[0]} is ordinary Python, which cannot be forked. Write it as a kernel or a script."
        )
    cells, everything = select_cells(content, chosen, inputs.policies), not cards and not relics
    offered = (
        _offered(content, "cards", cards, everything, cells),
        _offered(content, "relics", relics, everything and not swaps, cells),
    )
    runs = checked_count(chosen.get("runs", RUNS_FOR_EVERYTHING if everything else DEFAULT_RUNS), "--runs", MAX_RUNS)
    seed = chosen_seed(chosen)
    tasks = [
        _Task(cell, seed, range(runs)[first : first + _RUNS_PER_TASK], offered[0][cell], offered[1][cell], swaps)
        for cell in cells
        for first in range(0, runs, _RUNS_PER_TASK)
        if offered[0][cell] or offered[1][cell]
    ]
    if not tasks:
        raise InputError("value: the selected pairs are never offered a card or a relic, so there is nothing to fork.")
    sums = []
    with (
        placement(chosen).open(inputs) as backend,
        progress_bar("Forking runs", sum(len(task.runs) for task in tasks), 0, chosen.get("progress", True)) as advance,
    ):
        for task, rows in backend.map(_play_task, tasks):
            sums.append(_summed(task, rows, content))
            advance(len(task.runs))
    return _estimates(pl.concat(sums))


def _summed(task: _Task, rows: pl.DataFrame, content: Content) -> pl.DataFrame:
    """Integer sums over a task's runs, with a row for each item even if it was never offered."""
    by_run = rows.group_by("is_relic", "item_id", "run").agg(
        n=pl.len().cast(pl.Int64), d=(pl.col("with_item") - pl.col("without")).sum(), w=pl.col("with_item").sum()
    )
    n, d = pl.col("n"), pl.col("d")
    sums = by_run.group_by("is_relic", "item_id").agg(
        forks=n.sum(), gained=d.sum(), wins=pl.col("w").sum(), dd=(d * d).sum(), dn=(d * n).sum(), nn=(n * n).sum()
    )
    symbols = content.writer.catalogue.symbols
    items = [
        (kind, key, int(kind == "relic"), symbols[key])
        for kind, ids in (("card", task.cards), ("relic", task.relics))
        for key in ids
    ]
    cell = task.cell
    labels = dict(
        zip(_SETTING, map(pl.lit, (cell.policy_id, cell.difficulty, cell.quest_id, cell.spire_tier)), strict=True)
    )
    listing = pl.DataFrame(items, ["kind", "id", "is_relic", "item_id"], orient="row")
    return (
        listing.join(sums, on=["is_relic", "item_id"], how="left")
        .drop("is_relic", "item_id")
        .fill_null(0)
        .with_columns(**labels)
    )


def _estimates(sums: pl.DataFrame) -> pl.DataFrame:
    totals = sums.group_by("kind", "id", *_SETTING).sum()
    effect, low, high = paired_difference(*map(pl.col, ("gained", "forks", "dd", "dn", "nn")))
    with_item = (pl.col("wins") / pl.col("forks")).fill_nan(None)
    return totals.select(
        "kind",
        "id",
        *_SETTING,
        "forks",
        effect=effect,
        low=low,
        high=high,
        with_item=with_item,
        without=with_item - effect,
    ).sort([*_SETTING, "effect", "id"], descending=[False] * len(_SETTING) + [True, False], nulls_last=True)
