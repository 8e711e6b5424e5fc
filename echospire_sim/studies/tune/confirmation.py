"""Plays a patch on seeds that the search never saw. Every figure that `tune` reports comes from here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from echospire_sim.analysis.statistics import paired_difference, verdict
from echospire_sim.formatting import change
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.changes import number_at
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.studies.tune.band_search import BandSearch
from echospire_sim.studies.tune.flag_search import FlagSearch, flag_states
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch, changes_of, patched
from echospire_sim.studies.tune.request import TuneRequest
from echospire_sim.studies.tune.result import VERDICT_START, TunedEdit, Tuning
from echospire_sim.studies.tune.search import SearchResult
from echospire_sim.studies.tune.trials import RunBudget, TuneTrials
from echospire_sim.telemetry.manifest import BASE_VARIANT

_TUNED = "tuned"


def confirm(request: TuneRequest, found: SearchResult, scratch: Path) -> Tuning:
    goal, seed = request.goal, request.seed_for("confirmation")
    # With no edit, one side serves as both.
    tuned = _TUNED if found.patch else BASE_VARIANT
    base = replace(request.base, seed=seed)
    results = play_sweep(base.beside({tuned: patched(base.content, found.patch)}), scratch / _TUNED)
    judged = verdict(pl.col("low"), pl.col("high"), (goal.low, goal.high))
    cells = results.win_rates().with_columns(verdict=judged).drop("runs_to_decide")
    before, after = (cells.filter(variant=name).drop("variant") for name in (BASE_VARIANT, tuned))
    # With nothing to gain, the search may have followed noise. Then the nearest patch is none.
    if not found.flag_search.patch and _distance(request, after) > _distance(request, before):
        after, tuned, edits = before, BASE_VARIANT, []
    else:
        edits = [*_flag_edits(found.flag_search, results), *_band_edits(request, found.band, seed)]
    was_inside, inside = ((side["verdict"] == "inside").sum() for side in (before, after))
    counts = f"{inside} of {after.height} cells are inside {100 * goal.low:.0f}-{goal.high:.0%}, from {was_inside}."
    flags = pl.DataFrame()
    if request.to_clear.asked:
        flags = request.to_clear.among(results, tuned).drop("run_id", "variant")
        counts += f" Flags to clear: {flags.height}, from {request.to_clear.among(results).height}."
    if reached := inside == after.height and flags.is_empty():
        told = f"{VERDICT_START} reached with {len(edits)} edit{'s' * (len(edits) != 1)}. {counts}"
    else:
        told = f"{VERDICT_START} not reached. {counts} {_why(request, found, after)}"
    spent, lists = found.band.trials.budget.spent, _lists(results.content_of(tuned), changes_of(found.patch))
    return Tuning(edits, before, after, flags, reached, told, request.budget, spent, seed, lists=lists)


def _distance(request: TuneRequest, cells: pl.DataFrame) -> float:
    return float((cells["win_rate"] - cells["win_rate"].clip(request.goal.low, request.goal.high)).abs().sum())


def _lists(tuned: Content, paths: Iterable[str]) -> dict[str, list[int]]:
    """Lists of numbers are written whole, since a pack may leave them to their default."""
    snapshot: Any = tuned.snapshot()
    lists = {}
    for path in paths:
        *parents, last = number_at(snapshot, path, "tune")[0]
        if isinstance(last, int):
            lists[path.rpartition(".")[0]] = reduce(getitem, parents, snapshot)
    return lists


def _why(request: TuneRequest, found: SearchResult, after: pl.DataFrame) -> str:
    option = request.base.option
    if not request.goal.can_be_shown:
        return request.goal.too_few_runs(option("runs"))
    if len(found.patch) >= request.most_edits:
        return f"The nearest patch has as many edits as {option('max_edits')} allows."
    if (after["verdict"] == "inside").all():
        return "Apply this patch and tune again, or change the flagged entries by hand: their numbers may be locked."
    if after["win_rate"].is_between(request.goal.low, request.goal.high).all():
        return f"Every estimate is in the band, but not every interval: raise {option('runs')}."
    if found.band.is_spent:
        return f"The search used up its {option('budget')}."
    return f"No numbers {'in the ranges of ' + option('vary') if request.varied else 'that were tried'} reach it."


def _edit(tunable: RangedTunable, value: int, measured: str, *interval: float) -> TunedEdit:
    if tunable.unplayed:
        measured += f" It also changes {tunable.unplayed} of the game's cells that were not played, so compare those."
    return TunedEdit(tunable.path, tunable.value, value, tunable.changes(value), tunable.reason, measured, *interval)


def _flag_edits(flag_search: FlagSearch, results: Results) -> Iterator[TunedEdit]:
    sides = [flag_states(results, name) for name in (BASE_VARIANT, _TUNED) if flag_search.patch]
    for tunable, value in flag_search.patch.items():
        flag = flag_search.flags[tunable]
        before, after = (side[flag].text if flag in side else "not met" for side in sides)
        yield _edit(tunable, value, f"Before: {before}. After: {after}.")


def _band_edits(request: TuneRequest, band: BandSearch, seed: int) -> Iterator[TunedEdit]:
    if not band.patch:
        return
    # All the effects together take about as many runs as one side of the confirmation.
    reached = sum(len(tunable.reach) for tunable in band.patch)
    runs = max(1, min(request.goal.runs, request.goal.runs * len(request.base.cells) // (2 * reached)))
    trials = TuneTrials(replace(band.trials.request, seed=seed), RunBudget(2 * runs * reached, lambda _: None))
    for tunable, value in band.patch.items():
        interval = _effect(trials, band.patch, tunable, runs)
        measured = f"It moves the win rate of the cells that it reaches by {change(*interval)}."
        yield _edit(tunable, value, measured, *interval)


def _effect(trials: TuneTrials, patch: TrialPatch, tunable: RangedTunable, runs: int) -> tuple[float, float, float]:
    """What the patch does with this edit against without it, and the ends of the 95% interval."""
    others = {other: value for other, value in patch.items() if other != tunable}
    for side in (patch, others):
        trials.play(side, runs, tunable.reach)
    # The cells of one pair share seeds, so each seed's runs are one cluster.
    by_pair = defaultdict(list)
    for number in tunable.reach:
        gains = trials.wins(patch, number)[:runs].astype(np.int64) - trials.wins(others, number)[:runs]
        by_pair[trials.cells[number].class_id, trials.cells[number].faction_id].append(gains)
    seeds = pl.concat(pl.DataFrame({"d": np.sum(cells, axis=0), "n": len(cells)}) for cells in by_pair.values())
    d, n = pl.col("d"), pl.col("n").cast(pl.Int64)
    ends = paired_difference(d.sum(), n.sum(), (d * d).sum(), (d * n).sum(), (n * n).sum())
    effect, low, high = seeds.select(end.alias(str(number)) for number, end in enumerate(ends)).row(0)
    return effect, low, high
