"""The causal effect of being offered an item.

Offers are dealt at random, so among offers at the same cell, depth and kind of node, being offered an item is a
randomised trial. The estimate compares offers with it and without it inside each such stratum, weighting strata by
how much they tell (a regression with fixed effects).
"""

import numpy as np
import polars as pl

from echospire_sim.analysis.dataset import Dataset

ITEM = ["setting", "item_kind", "item_id"]
_BATCHES = 128
_MILLION = 1e6
_SCHEMA = {"setting": pl.Int16, "item_kind": pl.String, "item_id": pl.String, "offers": pl.Int64, "picks": pl.Int64}


def offer_effects(data: Dataset) -> pl.DataFrame:
    """One row for each setting and item, with `effect` and its standard `error`; null if it was in every offer."""
    parts = [_of_one_kind(rows) for _, rows in data.answer("offer_trials").group_by("setting", "item_kind")]
    empty = pl.DataFrame(schema=_SCHEMA | {"effect": pl.Float64, "error": pl.Float64})
    return pl.concat([empty, *parts]).sort(ITEM)


def _of_one_kind(rows: pl.DataFrame) -> pl.DataFrame:
    # Dense numbers for strata and items, to index arrays.
    rows = rows.with_columns(s=pl.col("stratum").rank("dense") - 1, i=pl.col("item_id").rank("dense") - 1)
    by_batch = rows.filter(pl.col("item_id").is_null())
    by_item = rows.filter(pl.col("batch").is_null())
    item_batches = rows.filter(pl.col("stratum").is_null())
    items = by_item.group_by(*ITEM, "i").agg(pl.col("offers", "picks").sum()).sort("i")
    strata = by_batch["s"].n_unique()

    def grid(frame: pl.DataFrame, across: str, down: str, shape: tuple[int, int], column: str) -> np.ndarray:
        values = np.zeros(shape)
        values[frame[across].to_numpy(), frame[down].to_numpy()] = frame[column].to_numpy()
        return values

    offers, wins, surplus = (
        grid(by_batch, "s", "batch", (strata, _BATCHES), name) for name in ("offers", "wins", "surplus")
    )
    offered, won = (grid(by_item, "i", "s", (items.height, strata), name) for name in ("offers", "wins"))
    size, rate = offers.sum(axis=1), wins.sum(axis=1) / offers.sum(axis=1)
    chance = offered / size
    weights = offered * (1 - chance)
    information = np.where(weights.sum(axis=1) > 0, weights.sum(axis=1), np.nan)
    effect = (won - offered * rate).sum(axis=1) / information
    # Each batch's part of the estimate, less its share of the whole.
    own_offers, own_surplus = (
        grid(item_batches, "i", "batch", (items.height, _BATCHES), name) for name in ("offers", "surplus")
    )
    scores = (own_surplus - np.einsum("is,sb->ib", chance, surplus)) / _MILLION
    scores -= (effect * information / offered.sum(axis=1))[:, None] * own_offers
    clustered = (scores**2).sum(axis=1) * _BATCHES / (_BATCHES - 1)
    # With few offers the clustered variance runs low, so that of the dealing itself is its floor.
    dealt = (weights * rate * (1 - rate) * size / np.maximum(size - 1, 1)).sum(axis=1)
    # One imagined surprise, so that runs that all ended alike do not give an interval of no width.
    error = np.sqrt(np.maximum(clustered, dealt) + 1) / information
    return items.select(*_SCHEMA, effect=pl.Series(effect).fill_nan(None), error=pl.Series(error).fill_nan(None))
