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
from echospire_sim.errors import InputError, JobError, typed_id, unknown
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.runner.forks import ForkRow, Forks, play_forks
from echospire_sim.runner.plan import DEFAULT_RUNS, CellRuns, in_chunks
from echospire_sim.runner.player import WorkerInputs, check_wanted, is_slow
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import Ids, RunOptions, RunRequest, listed, parse_options, regular_level
from echospire_sim.runner.stepwise import policy_failure
from echospire_sim.studies.adapt.requests import adapted
from echospire_sim.telemetry.manifest import Adapted, Cell

# To price every item, each run is played again from every reward, which takes about twenty times as long.
RUNS_FOR_EVERYTHING = 250
_RUNS_PER_TASK = 250
_RUNS_PER_CALL = 25
_SETTING = ["policy", "difficulty", "quest", "spire_tier"]


@dataclass(frozen=True)
class _Task(CellRuns):
    cards: tuple[str, ...]
    relics: tuple[str, ...]
    swaps: bool


def _play_task(inputs: WorkerInputs, task: _Task, stop: threading.Event) -> tuple[_Task, pl.DataFrame]:
    player, game, forks = inputs.player(task.cell), allocate(state.Game), allocate(Forks)
    content, policy, game.setup = player.content, player.policy, player.setup
    for flags, ids in ((forks.cards, task.cards), (forks.relics, task.relics)):
        for member in ids:
            flags[content.writer.index.symbols[member]] = True
    forks.seed_key, forks.first = task.key, task.runs.start
    forks.swaps, forks.any_relic = task.swaps, bool(task.relics)
    parts = []
    while forks.first < task.runs.stop:
        check_wanted(stop)
        forks.played = forks.count = 0
        forks.wanted = min(1 if is_slow(policy) else _RUNS_PER_CALL, task.runs.stop - forks.first)
        try:
            compiled(play_forks)(game, content.rules, player.mind, as_argument(policy.function), forks)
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


def _offered(request: RunRequest, kind: str, ids: list[str], everything: bool) -> dict[Cell, tuple[str, ...]]:
    """The items of one kind that are to be valued, for each cell that can be offered them."""
    content, cells = request.content, request.cells
    entries, place = getattr(content.pack, kind), f"--{kind[:-1]}"
    named = sorted({content.find(kind, member, place) for member in ids})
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
    cards: Ids = None, relics: Ids = None, *, against: str = "skip", **options: Unpack[RunOptions]
) -> pl.DataFrame:
    """One row for each item: the change in win rate from taking it, against skipping it, with a 95% interval.

    With neither `cards` nor `relics`, every one that can be offered. With `against="swap"`, the change from being
    offered a card, against another from its pool, which is what the report estimates. Other keywords are `sweep`'s.
    """
    return valued(cards, relics, against, options)[0]


def valued(cards: Ids, relics: Ids, against: str, options: RunOptions) -> tuple[pl.DataFrame, Adapted | None]:
    if typed_id(against) not in ("skip", "swap"):
        raise InputError(f"--against: {unknown('comparison', against, ['skip', 'swap'])}")
    swaps = typed_id(against) == "swap"
    if swaps and relics:
        raise InputError("--against: only cards can be swapped. Leave out --relic, or write --against skip.")
    request = parse_options(options, DEFAULT_RUNS if cards or relics else RUNS_FOR_EVERYTHING, policies=regular_level)
    return price_items(request, listed(cards), listed(relics), swaps)


def price_items(
    request: RunRequest, card_ids: list[str], relic_ids: list[str], swaps: bool
) -> tuple[pl.DataFrame, Adapted | None]:
    if slow := [policy.id for policy in request.policies.values() if not policy.is_compiled]:
        raise InputError(
            f"--policy: {slow[0]} is ordinary Python, which cannot be forked. Write it as a kernel or a script."
        )
    everything = not card_ids and not relic_ids
    cards = _offered(request, "cards", card_ids, everything)
    relics = _offered(request, "relics", relic_ids, everything and not swaps)
    tasks = [
        _Task(cell, request.seed, runs, cards[cell], relics[cell], swaps)
        for cell in request.cells
        for runs in in_chunks(range(request.runs), _RUNS_PER_TASK)
        if cards[cell] or relics[cell]
    ]
    if not tasks:
        raise InputError("value: the selected pairs are never offered a card or a relic, so there is nothing to fork.")
    request, sums, total = adapted(request), [], sum(len(task.runs) for task in tasks)
    with request.open_workers() as backend, progress_bar("Forking runs", total, 0, request.progress) as advance:
        for task, rows in backend.map(_play_task, tasks):
            sums.append(_summed(task, rows, request.content))
            advance(len(task.runs))
    return _estimates(pl.concat(sums)), request.adapted


def _summed(task: _Task, rows: pl.DataFrame, content: Content) -> pl.DataFrame:
    """Integer sums over a task's runs, with a row for each item even if it was never offered."""
    by_run = rows.group_by("is_relic", "item_id", "run").agg(
        n=pl.len().cast(pl.Int64), d=(pl.col("with_item") - pl.col("without")).sum(), w=pl.col("with_item").sum()
    )
    n, d = pl.col("n"), pl.col("d")
    sums = by_run.group_by("is_relic", "item_id").agg(
        forks=n.sum(), gained=d.sum(), wins=pl.col("w").sum(), dd=(d * d).sum(), dn=(d * n).sum(), nn=(n * n).sum()
    )
    symbols = content.writer.index.symbols
    items = [
        (kind, key, int(kind == "relic"), symbols[key])
        for kind, ids in (("card", task.cards), ("relic", task.relics))
        for key in ids
    ]
    setting = task.cell.policy_id, task.cell.difficulty, task.cell.quest_id, task.cell.spire_tier
    labels = dict(zip(_SETTING, map(pl.lit, setting), strict=True))
    listing = pl.DataFrame(items, ["kind", "id", "is_relic", "item_id"], orient="row").with_columns(**labels)
    return listing.join(sums, on=["is_relic", "item_id"], how="left").drop("is_relic", "item_id").fill_null(0)


def _estimates(sums: pl.DataFrame) -> pl.DataFrame:
    labels = ["kind", "id", *_SETTING]
    effect, low, high = paired_difference(*map(pl.col, ("gained", "forks", "dd", "dn", "nn")))
    with_item = (pl.col("wins") / pl.col("forks")).fill_nan(None)
    figures = {"effect": effect, "low": low, "high": high, "with_item": with_item, "without": with_item - effect}
    items = sums.group_by(labels).sum().select(*labels, "forks", **figures)
    return items.sort([*_SETTING, "effect", "id"], descending=[False] * len(_SETTING) + [True, False], nulls_last=True)
