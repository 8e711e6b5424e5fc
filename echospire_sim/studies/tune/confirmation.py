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

from echospire_policies.learned.loading import class_file
from echospire_sim.analysis.doubt.stopping import look_z
from echospire_sim.analysis.statistics import Z, paired_difference, verdict, wilson
from echospire_sim.formatting import change
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.changes import number_at
from echospire_sim.runner.plan import LOOKS
from echospire_sim.runner.request import RunRequest
from echospire_sim.studies.sweep import play_sweep
from echospire_sim.studies.tune.flag_search import FlagSearch, flag_states
from echospire_sim.studies.tune.ranges import RangedTunable, TrialPatch, changes_of, patched
from echospire_sim.studies.tune.request import TuneRequest
from echospire_sim.studies.tune.result import VERDICT_START, TunedEdit, Tuning
from echospire_sim.studies.tune.search import SearchResult
from echospire_sim.studies.tune.target_band import CellTargets
from echospire_sim.studies.tune.trials import RunBudget, Trial, TuneTrials
from echospire_sim.telemetry.manifest import Cell


def confirm(
    request: TuneRequest, found: SearchResult, unchanged: RunRequest, tuned: RunRequest, label: str, scratch: Path
) -> Tuning:
    """The two requests are the content without and with the patch, each with its adapted players."""
    goal, seed = request.goal, request.seed_for(f"confirmation{label}")
    now = was = _sweeps(request, replace(tuned, seed=seed), scratch / "after", request.confirming_multiple)
    if found.patch:
        changed = _classes_changed(request, found.patch, unchanged, tuned)
        selection = replace(unchanged.selection, only_classes=changed)
        was = _sweeps(request, replace(unchanged, seed=seed, selection=selection), scratch / "before")
    before, after = _judged(request, [*was, *now]), _judged(request, now)
    # With nothing to gain, the search may have followed noise. Then the nearest patch is none.
    if not found.flag_search.patch and _distance(goal, after) > _distance(goal, before):
        after, now, tuned, edits = before, was, unchanged, []
    else:
        edits = [*_flag_edits(found.flag_search, was, now), *_band_edits(request, found, tuned.content, seed)]
    was_inside, inside = ((side["verdict"] == "inside").sum() for side in (before, after))
    bands = {str(band) for band in goal}
    where = bands.pop() if len(bands) == 1 else "their bands"
    counts, flags = f"{inside} of {after.height} cells are inside {where}, from {was_inside}.", pl.DataFrame()
    if request.to_clear.asked:
        flags = request.to_clear.among(*now).drop("run_id", "variant")
        counts += f" Flags to clear: {flags.height}, from {request.to_clear.among(*was).height}."
    if reached := inside == after.height and flags.is_empty():
        told = f"{VERDICT_START} reached with {len(edits)} edit{'s' * (len(edits) != 1)}. {counts}"
    else:
        told = f"{VERDICT_START} not reached. {counts} {_why(request, found, after, len(edits))}"
    spent, lists = found.band.trials.budget.spent, _lists(tuned.content, changes_of(found.patch))
    return Tuning(edits, before, after, flags, reached, told, request.budget, spent, seed, lists=lists)


def _classes_changed(request: TuneRequest, patch: TrialPatch, *sides: RunRequest) -> list[str]:
    """The others play the same runs on both sides, so one side serves as both. Flags are pooled over all."""
    cells = request.base.cells
    reached = {cells[number].class_id for tunable in patch for number in tunable.reach}
    return [
        hero
        for hero in dict.fromkeys(cell.class_id for cell in cells)
        if hero in reached or request.to_clear.asked or len({class_file(side.content, hero) for side in sides}) > 1
    ]


def _sweeps(request: TuneRequest, side: RunRequest, scratch: Path, multiple: int = 1) -> list[Results]:
    """One for each number of runs."""
    settings: dict[int, dict[tuple[str, str], None]] = defaultdict(dict)
    for cell, band in zip(request.base.cells, request.goal, strict=True):
        settings[band.runs * multiple][cell.policy_id, cell.difficulty] = None

    def undecided(results: Results) -> set[Cell]:
        verdicts = zip(results.manifest.experiment.cells, _verdicts(request, results)["verdict"], strict=True)
        return {cell for cell, found in verdicts if found == "undecided"}

    return [
        play_sweep(
            replace(side, runs=runs, selection=replace(side.selection, settings=[*some])),
            scratch / str(runs),
            unsettled=undecided if request.stops_early else None,
        )
        for runs, some in settings.items()
    ]


def _verdicts(request: TuneRequest, results: Results) -> pl.DataFrame:
    experiment, bands = results.manifest.experiment, dict(zip(request.base.cells, request.goal, strict=True))
    band = tuple(pl.lit(pl.Series([getattr(bands[cell], end) for cell in experiment.cells])) for end in ("low", "high"))
    z = look_z(pl.col("runs") == experiment.runs) if experiment.stops_early else Z
    low, high = wilson(pl.col("wins"), pl.col("runs"), z)
    judged = results.win_rates().with_columns(low=low, high=high, verdict=verdict(low, high, (band[0], band[1])))
    return judged.drop("runs_to_decide", "variant")


def _judged(request: TuneRequest, sweeps: list[Results]) -> pl.DataFrame:
    """In the order of the request's cells, each from the first sweep that has it."""
    played = [cell for results in sweeps for cell in results.manifest.experiment.cells]
    cells = pl.concat(_verdicts(request, results) for results in sweeps)
    return cells[[played.index(cell) for cell in request.base.cells]]


def _distance(goal: CellTargets, cells: pl.DataFrame) -> float:
    rates = cells["win_rate"].to_numpy()
    return float(np.abs(rates - rates.clip(goal.each("low"), goal.each("high"))).sum())


def too_few_runs(request: TuneRequest) -> str:
    """Empty unless an interval would be wider than its band."""
    narrowest = max(request.goal, key=lambda band: band.runs)
    return "" if narrowest.can_be_shown else narrowest.too_few_runs(request.base.option("runs"))


def _lists(tuned: Content, paths: Iterable[str]) -> dict[str, list[int]]:
    """Lists of numbers are written whole, since a pack may leave them to their default."""
    snapshot: Any = tuned.snapshot()
    lists = {}
    for path in paths:
        *parents, last = number_at(snapshot, path, "tune")[0]
        if isinstance(last, int):
            lists[path.rpartition(".")[0]] = reduce(getitem, parents, snapshot)
    return lists


def _why(request: TuneRequest, found: SearchResult, after: pl.DataFrame, edits: int) -> str:
    option = request.base.option
    if warning := too_few_runs(request):
        return warning
    if edits >= request.most_edits:
        return f"The nearest patch has as many edits as {option('max_edits')} allows."
    if (after["verdict"] == "inside").all():
        return "Apply this patch and tune again, or change the flagged entries by hand: their numbers may be locked."
    if not _distance(request.goal, after):
        return f"Every estimate is in the band, but not every interval: raise {option('runs')}."
    if found.band.is_settled and request.players_adapt:
        return "The search's patch did not hold on fresh seeds, after the players had adapted. Apply it and tune again."
    if found.band.is_spent:
        return f"The search used up its {option('budget')}."
    return f"No numbers {'in the ranges of ' + option('vary') if request.varied else 'that were tried'} reach it."


def _edit(tunable: RangedTunable, value: int, measured: str, *interval: float) -> TunedEdit:
    if tunable.unplayed:
        measured += f" It also changes {tunable.unplayed} of the game's cells that were not played, so compare those."
    return TunedEdit(tunable.path, tunable.value, value, tunable.changes(value), tunable.reason, measured, *interval)


def _flag_edits(flag_search: FlagSearch, *both: list[Results]) -> Iterator[TunedEdit]:
    sides = [flag_states(*sweeps) for sweeps in both if flag_search.patch]
    for tunable, value in flag_search.patch.items():
        flag = flag_search.flags[tunable]
        before, after = (side[flag].text if flag in side else "not met" for side in sides)
        yield _edit(tunable, value, f"Before: {before}. After: {after}.")


def _band_edits(request: TuneRequest, found: SearchResult, tuned: Content, seed: int) -> Iterator[TunedEdit]:
    if not (band := found.band).patch:
        return
    # All the effects together take about as many runs as one side of the confirmation, or as its first look.
    reached = sum(len(tunable.reach) for tunable in band.patch)
    each = round(request.goal.runs * (LOOKS[0] if request.stops_early else 1))
    runs = max(1, min(each, each * len(request.base.cells) // (2 * reached)))
    cleared = patched(request.base.content, found.flag_search.patch).with_players(tuned.player_source)
    played = replace(band.trials.request, content=cleared, seed=seed)
    trials = TuneTrials(played, RunBudget(2 * runs * reached, lambda _: None), request.goal)
    players = " Learned players adapted to the patch played both with and without it." * request.players_adapt
    for tunable, value in band.patch.items():
        if (interval := _effect(trials, band.patch, tunable, runs)) is None:
            yield _edit(tunable, value, "The other edits need this one, so it cannot be measured by itself.")
            continue
        measured = f"It moves the win rate of the cells that it reaches by {change(*interval)}.{players}"
        yield _edit(tunable, value, measured, *interval)


def _effect(
    trials: TuneTrials, patch: TrialPatch, tunable: RangedTunable, runs: int
) -> tuple[float, float, float] | None:
    """What the patch does with this edit against without it, with its 95% interval. None if that is refused."""
    others = {other: value for other, value in patch.items() if other != tunable}
    trials.play(Trial(side, runs, tunable.reach) for side in (patch, others))
    if not len(trials.wins(others, min(tunable.reach))):
        return None
    # The cells of one pair share seeds, so each seed's runs are one cluster.
    gains = []
    for number in sorted(tunable.reach):
        cell, count = trials.cells[number], trials.goal.scaled(runs, number)
        gain = trials.wins(patch, number)[:count].astype(np.int64) - trials.wins(others, number)[:count]
        gains.append(pl.DataFrame({"d": gain, "hero": cell.class_id, "faction": cell.faction_id}).with_row_index())
    seeds = pl.concat(gains).group_by("hero", "faction", "index").agg(pl.col("d").sum(), n=pl.len())
    d, n = pl.col("d"), pl.col("n").cast(pl.Int64)
    ends = paired_difference(d.sum(), n.sum(), (d * d).sum(), (d * n).sum(), (n * n).sum())
    effect, low, high = seeds.select(end.alias(str(number)) for number, end in enumerate(ends)).row(0)
    return effect, low, high
