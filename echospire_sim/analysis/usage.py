"""How mechanics, gold, options and mini-games are used, and which caps were hit."""

import polars as pl

from echospire_sim.analysis.statistics import wilson
from echospire_sim.analysis.stored_sweep import StoredSweep

_USES = ["cards_played", "mechanic_triggers", "innate_uses", "ultimate_uses", "passive_uses", "consumables_used"]


def mechanics(data: StoredSweep) -> pl.DataFrame:
    """One row for each cell: turns, and uses of mechanics and abilities, in an average fight."""
    sums = (
        data.named_query("lethality")
        .group_by("cell")
        .agg(pl.col(*_USES, "turns").sum(), fights=pl.col("arrivals").sum())
    )
    rates = sums.select("cell", "fights", *(pl.col(name) / pl.col("fights") for name in ["turns", *_USES]))
    pairs = data.cells.select("cell", "setting", "class", "faction").join(rates, on="cell")
    return data.labelled(pairs, "cell").drop("cell")


def _taken(data: StoredSweep, *keys: str) -> pl.DataFrame:
    sums = (
        data.named_query("offer_totals")
        .group_by("setting", *keys)
        .agg(pl.col("offered", "taken", "spent").sum(), pl.col("an_offer").min())
    )
    return sums.with_columns(take_rate=pl.col("taken") / pl.col("offered"))


def economy(data: StoredSweep) -> pl.DataFrame:
    """One row for each source and kind of item: how much is offered, taken and paid."""
    runs = data.named_query("win_rates").join(data.cells, on="cell").group_by("setting").agg(pl.col("runs").sum())
    bought = _taken(data, "source", "item_kind").filter(pl.col("source") != "minigame").join(runs, on="setting")
    gold = pl.when(pl.col("source") == "shop").then(pl.col("spent") / pl.col("runs"))
    figures = bought.with_columns(taken_per_run=pl.col("taken") / pl.col("runs"), gold_per_run=gold)
    return data.labelled(figures.drop("spent", "an_offer", "runs"), "source", "item_kind")


def options(data: StoredSweep) -> pl.DataFrame:
    """How often each option of an event and each service of a Sanctuary is taken."""
    offered = _taken(data, "source", "item_kind", "item_id").filter(pl.col("item_kind") == "option")
    return data.labelled(offered.drop("item_kind", "spent", "an_offer").rename({"item_id": "id"}), "source", "id")


def minigame_figures(data: StoredSweep) -> pl.DataFrame:
    low, high = wilson(pl.col("taken"), pl.col("offered"))
    played = _taken(data, "source", "item_id").filter(pl.col("source") == "minigame")
    return played.select(
        "setting", "an_offer", id="item_id", played="offered", won="taken", win_rate="take_rate", low=low, high=high
    )


def minigames(data: StoredSweep) -> pl.DataFrame:
    """How often the policy wins each mini-game."""
    return data.labelled(minigame_figures(data).drop("an_offer"), "id")


def caps(data: StoredSweep) -> pl.DataFrame:
    """The guards that were hit, by cause, with a run to replay."""
    return data.labelled(data.named_query("caps"), "cap", "cause")
