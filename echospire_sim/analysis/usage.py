"""How mechanics, gold, options and mini-games are used, and which caps were hit."""

import polars as pl

from echospire_sim.analysis.dataset import Dataset
from echospire_sim.analysis.statistics import wilson

_USES = ["cards_played", "mechanic_triggers", "innate_uses", "ultimate_uses", "passive_uses", "consumables_used"]


def mechanics(data: Dataset) -> pl.DataFrame:
    sums = data.answer("lethality").group_by("cell").agg(pl.col(*_USES, "turns").sum(), fights=pl.col("arrivals").sum())
    rates = sums.select("cell", "fights", *(pl.col(name) / pl.col("fights") for name in ["turns", *_USES]))
    pairs = data.cells.select("cell", "setting", "class", "faction").join(rates, on="cell")
    return data.labelled(pairs, "cell").drop("cell")


def _taken(data: Dataset, *keys: str) -> pl.DataFrame:
    sums = (
        data.answer("offer_totals")
        .group_by("setting", *keys)
        .agg(pl.col("offered", "taken", "spent").sum(), pl.col("an_offer").min())
    )
    return sums.with_columns(rate=pl.col("taken") / pl.col("offered"))


def economy(data: Dataset) -> pl.DataFrame:
    runs = data.answer("win_rates").join(data.cells, on="cell").group_by("setting").agg(pl.col("runs").sum())
    bought = _taken(data, "source", "item_kind").filter(pl.col("source") != "minigame").join(runs, on="setting")
    gold = pl.when(pl.col("source") == "shop").then(pl.col("spent") / pl.col("runs"))
    figures = bought.select(
        "setting",
        "source",
        "item_kind",
        "offered",
        "taken",
        take_rate="rate",
        taken_per_run=pl.col("taken") / pl.col("runs"),
        gold_per_run=gold,
    )
    return data.labelled(figures, "source", "item_kind")


def options(data: Dataset) -> pl.DataFrame:
    offered = _taken(data, "source", "item_kind", "item_id").filter(pl.col("item_kind") == "option")
    return data.labelled(
        offered.select("setting", "source", id="item_id", offered="offered", taken="taken", take_rate="rate"),
        "source",
        "id",
    )


def minigame_figures(data: Dataset) -> pl.DataFrame:
    low, high = wilson(pl.col("taken"), pl.col("offered"))
    played = _taken(data, "source", "item_id").filter(pl.col("source") == "minigame")
    return played.select(
        "setting", "an_offer", id="item_id", played="offered", won="taken", win_rate="rate", low=low, high=high
    )


def minigames(data: Dataset) -> pl.DataFrame:
    return data.labelled(minigame_figures(data).drop("an_offer"), "id")


def caps(data: Dataset) -> pl.DataFrame:
    return data.labelled(data.answer("caps"), "cap", "cause")
