"""How much of a result is luck and how much skill, how long runs last, and how near fights come to killing."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from echospire_sim.analysis.offer_trials import Array
from echospire_sim.analysis.statistics import FEWEST_TRIALS, Z, wilson
from echospire_sim.analysis.stored_sweep import GAME, StoredSweep
from echospire_sim.telemetry.manifest import level_of

SOURCES = ("seed", "level", "rest")
# A fight that leaves this share of max HP, or less, was a close call.
CLOSE_SHARE = 0.15
_MOST_RUNS = 10_000
_BATCHES = 40
_LUCK: dict[str, Any] = {"setting": pl.Int16, "source": pl.String}
_LUCK |= dict.fromkeys(["share", "low", "high"], pl.Float64)


def luck(data: StoredSweep) -> pl.DataFrame:
    """The variance of winning within a pair, split into the seed, the level and the rest. It needs two levels."""
    levels = data.cells.filter(pl.col("policy").is_in([key for key in data.settings["policy"] if level_of(key)]))
    levels = levels.filter(pl.col("policy").n_unique().over(GAME) > 1)
    rows: list[tuple[Any, ...]] = []
    if levels.height:
        runs = data.database.named("early_runs", most=_MOST_RUNS).join(levels, on="cell")
        for game in runs.partition_by(GAME):
            rows += [(game["setting"].min(), *split) for split in _split(game)]
    # It is of all the levels together.
    return data.labelled(pl.DataFrame(rows, _LUCK, orient="row")).with_columns(policy=pl.lit(None, pl.String))


def _split(runs: pl.DataFrame) -> Iterator[tuple[str, float, float, float]]:
    """The intervals are a jackknife's, over batches of seeds."""
    policies = sorted(runs["policy"].unique())
    seeds = runs.pivot("policy", index=["class", "faction", "index"], values="won").drop_nulls()
    seeds = seeds.filter(pl.len().over("class", "faction") >= FEWEST_TRIALS)
    if len(policies) < 2 or seeds.is_empty():
        return
    pair = seeds.select(pl.struct("class", "faction").rank("dense") - 1).to_series().to_numpy()
    batches = min(_BATCHES, seeds["index"].n_unique())
    won = np.column_stack([np.ones(seeds.height, np.int64), seeds.select(policies).to_numpy()])
    # By batch and pair: the seeds that each two levels both won. The first row has the seeds, and each level's wins.
    sums = np.zeros((batches, pair.max() + 1, won.shape[1], won.shape[1]), np.int64)
    np.add.at(sums, (seeds["index"].to_numpy() % batches, pair), won[:, :, None] * won[:, None, :])
    whole = sums.sum(axis=0)
    errors = np.std([_shares(whole - batch) for batch in sums], axis=0) * np.sqrt(batches - 1)
    for source, share, error in zip(SOURCES, _shares(whole), errors, strict=True):
        if np.isfinite(error):
            share, low, high = np.clip([share, share - Z * error, share + Z * error], 0, 1).tolist()
            yield source, share, low, high


def _shares(sums: Array) -> Array:
    """The seed's part is what two levels' results have in common, and the level's is the spread of their rates."""
    seeds, levels = sums[:, :1, :1], sums.shape[1] - 1
    rates = sums[:, 0, 1:] / seeds[:, 0]
    covariances = (sums[:, 1:, 1:] / seeds - rates[:, :, None] * rates[:, None, :]) * seeds / (seeds - 1)
    within = np.trace(covariances, axis1=1, axis2=2)
    seed = ((covariances.sum(axis=(1, 2)) - within) / (levels * (levels - 1))).mean()
    rest = within.mean() / levels - seed
    # Rates differ a little by chance alone.
    level = rates.var(axis=1).mean() - rest * (levels - 1) / levels * (1 / seeds).mean()
    parts = np.array([seed, level, rest])
    return parts / (parts.sum() or np.nan)  # type: ignore[no-any-return]


def lengths(data: StoredSweep) -> pl.DataFrame:
    """The median turns and decisions of won runs and of lost ones. Nine runs in ten lie from `low` to `high`."""
    measures = data.named_query("lengths").unpivot(
        ["turns", "decisions"], index=["setting", "won", "runs"], variable_name="measure"
    )
    quantiles = {name: pl.col("value").list.get(place) for name, place in (("median", 1), ("low", 0), ("high", 2))}
    outcome = pl.when("won").then(pl.lit("won")).otherwise(pl.lit("lost"))
    return data.labelled(
        measures.select("setting", "measure", "runs", outcome=outcome, **quantiles), "outcome", "measure"
    )


def close_calls(data: StoredSweep) -> pl.DataFrame:
    """By tier: how often a fight leaves the hero with little HP, how often it kills, and the HP that it leaves."""
    fights, deaths, close = pl.col("fights"), pl.col("deaths"), pl.col("close_calls")
    low, high = wilson(close, fights)
    rates = {"close_rate": close / fights, "low": low, "high": high, "death_rate": deaths / fights}
    left = pl.col("percent_left") / (fights - deaths) / 100
    counted = data.database.named("close_calls", share=CLOSE_SHARE)
    return data.labelled(counted.select("setting", "tier", "fights", "close_calls", **rates, hp_left=left), "tier")
