"""`seeds`: finds seeds that are fair for a daily run, by playing each many times with players who vary."""

from dataclasses import dataclass
from typing import Any, Unpack

import polars as pl

from echospire_sim.analysis.statistics import wilson
from echospire_sim.errors import checked_count
from echospire_sim.game.seeds import seed_code
from echospire_sim.runner.forks.rollouts import RolloutStart, RolloutTask, play_rollouts
from echospire_sim.runner.plan import in_chunks
from echospire_sim.runner.playout import run_seed
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunOptions, RunRequest, parse_options, regular_level
from echospire_sim.studies.adapt.requests import adapted
from echospire_sim.studies.even_game import check_one_setting, stage_seed
from echospire_sim.studies.tune.target_band import parse_band
from echospire_sim.telemetry.manifest import adapted_document

COUNT, BAND, PLAYS = 7, "40-60", 400
MOST_COUNT, MOST_PLAYS = 10_000, 100_000
# The search gives up after this many candidates for each seed that it has found, and for a few more.
_PATIENCE, _SPARE = 100, 3
_IN_A_ROUND = 32
_GLANCE_SHARE, _GLANCE_SLACK = 0.1, 0.08
_PLAYS_PER_TASK = 400
# Seeds of 40 bits have codes that a person can type.
_SHORTER_BY = 24
_COUNTS: dict[str, Any] = {"seed": pl.UInt64, "class": pl.String, "faction": pl.String}
_COUNTS |= {"wins": pl.Int64, "plays": pl.Int64}


@dataclass
class DailySeeds:
    # Whether as many seeds were found as were asked for.
    reached: bool
    # A row for each seed: its `seed`, its `code`, and its `win_rate` with `low` and `high`.
    seeds: pl.DataFrame
    # The same plays, for each class and faction.
    pairs: pl.DataFrame
    # The band that was asked for, as fractions.
    band: tuple[float, float]
    # How many seeds were tried.
    candidates: int
    # The `runs` and `seconds` that the learned players took to adapt, or None if they did not.
    adapted: dict[str, Any] | None


def seeds(count: int = COUNT, band: str | tuple[int, int] = BAND, **options: Unpack[RunOptions]) -> DailySeeds:
    """Find seeds that are fair for a daily run. Returns `DailySeeds`.

    By default `regular` plays. `runs` is the number of plays that confirm each seed, 400 by default, and `seed`
    decides which candidates are tried.

    - `count`: how many seeds to find.
    - `band`: the win rate that each must have over the selected pairs together, in whole percent. Write `"40-60"` or
      `(40, 60)`.

    Other keywords are the shared ones, in `RunOptions`.
    """
    request = parse_options(options, PLAYS, MOST_PLAYS, policies=regular_level)
    return find_seeds(request, *wanted_seeds(request, count, band))


def wanted_seeds(
    request: RunRequest, count: int = COUNT, band: str | tuple[int, int] = BAND
) -> tuple[int, tuple[float, float]]:
    low, high = parse_band(band, request.option("band"))
    return checked_count(count, request.option("count"), MOST_COUNT), (low / 100, high / 100)


def runs_for_seeds(request: RunRequest, count: int) -> int:
    """A glance at every candidate that it has patience for, and both longer looks at each seed that it keeps."""
    (policy,), pairs = request.policies.values(), len(request.cells)
    glances = _PATIENCE * (count + _SPARE) * max(pairs, round(request.runs * _GLANCE_SHARE))
    return policy.cost * (glances + 2 * count * max(pairs, request.runs))


def find_seeds(request: RunRequest, count: int, band: tuple[float, float]) -> DailySeeds:
    check_one_setting(request, "seeds")
    found, tried, key = pl.DataFrame(schema=_COUNTS), 0, stage_seed(request, "candidates")
    with (
        adapted(request).reusing_workers() as ready,
        progress_bar("Finding seeds", count, 0, request.progress) as advance,
    ):
        while (missing := count - found["seed"].n_unique()) and tried < _PATIENCE * (count - missing + _SPARE):
            candidates = [run_seed(key, tried + number) >> _SHORTER_BY for number in range(_IN_A_ROUND)]
            confirmed = _confirmed(ready, candidates, band, missing)
            found, tried = pl.concat([found, confirmed]), tried + _IN_A_ROUND
            advance(confirmed["seed"].n_unique())
    listed = _rates(found, "seed")
    listed.insert_column(1, pl.Series("code", [*map(seed_code, listed["seed"])], pl.String))
    pairs = _rates(found, "seed", "class", "faction")
    return DailySeeds(listed.height == count, listed, pairs, band, tried, adapted_document(ready.adapted))


def _confirmed(request: RunRequest, candidates: list[int], band: tuple[float, float], most: int) -> pl.DataFrame:
    """A glance drops most. Those that a longer look puts in the band are played afresh, and only that is kept."""
    low, high = band
    glanced = play_seeds(request, candidates, round(request.runs * _GLANCE_SHARE), "glance")
    near = _within(glanced, low - _GLANCE_SLACK, high + _GLANCE_SLACK)
    waiting, confirmed = near, pl.DataFrame(schema=_COUNTS)
    while waiting and (missing := most - confirmed["seed"].n_unique()):
        some, waiting = waiting[:missing], waiting[missing:]
        picked = _within(play_seeds(request, some, request.runs // 2, "pick"), low, high)
        fresh = play_seeds(request, picked, request.runs, "confirm")
        confirmed = pl.concat([confirmed, fresh.filter(pl.col("seed").is_in(_series(_within(fresh, low, high))))])
    return confirmed


def _series(seeds: list[int]) -> pl.Series:
    return pl.Series(seeds, dtype=pl.UInt64).implode()


def _within(counts: pl.DataFrame, low: float, high: float) -> list[int]:
    return _rates(counts, "seed").filter(pl.col("win_rate").is_between(low, high))["seed"].to_list()


def _rates(counts: pl.DataFrame, *keys: str) -> pl.DataFrame:
    wins, plays = pl.col("wins"), pl.col("plays")
    low, high = wilson(wins, plays)
    sums = counts.group_by(keys, maintain_order=True).agg(wins.sum(), plays.sum())
    return sums.select(*keys, win_rate=wins / plays, low=low, high=high, plays=plays)


def play_seeds(request: RunRequest, seeds: list[int], plays: int, stage: str) -> pl.DataFrame:
    """The pairs share each seed's plays equally. The game is the same each time, and only the player's rolls differ."""
    each = max(1, -(-plays // len(request.cells)))
    starts, size = [*map(RolloutStart, seeds)], max(1, _PLAYS_PER_TASK // each)
    tasks = [
        RolloutTask(cell, stage_seed(request, stage), some, (*starts[first : first + size],), redeals=False)
        for cell in request.cells
        for first in range(0, len(starts), size)
        for some in in_chunks(range(each), _PLAYS_PER_TASK // 2)
    ]
    with request.open_workers() as backend:
        rows = [
            (start.seed, task.cell.class_id, task.cell.faction_id, int(wins.sum()), len(wins))
            for task, by_start in backend.map(play_rollouts, tasks)
            for start, wins in zip(task.starts, by_start, strict=True)
        ]
    return pl.DataFrame(sorted(rows, key=lambda row: (seeds.index(row[0]), row)), _COUNTS, orient="row")
