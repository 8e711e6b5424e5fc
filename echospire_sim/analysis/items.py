"""The tier list: each card's and relic's causal effect, its use, and its descriptive win rate."""

import polars as pl

from echospire_sim.analysis.offer_effects import ITEM, offer_effects
from echospire_sim.analysis.statistics import FEWEST_TRIALS, Z, false_discovery_q, two_sided_p
from echospire_sim.analysis.stored_sweep import StoredSweep

# With fewer peers of its rarity and pool, an item is set against all of its rarity.
_FEWEST_PEERS = 3
# Below this, dividing by the pick rate magnifies noise more than it explains.
LEAST_PICK_RATE = 0.1
_CAUSAL = ["effect", "low", "high", "offers", "pick_rate", "effect_per_pick", "dominance", "log_odds", "q_value"]
_USE = ["drawn", "plays", "exhausted", "damage_per_play", "block_per_play"]
_HELD = ["held", "not_held", "win_rate_held", "win_rate_not_held"]


def item_figures(data: StoredSweep) -> pl.DataFrame:
    """One row for each setting and each card or relic that was offered or held in it."""
    counted = _use(data).join(_offers(data), on=ITEM, how="full", coalesce=True)
    items = counted.join(offer_effects(data), on=ITEM, how="left").join(_descriptions(data), on=ITEM).sort(ITEM)
    items = items.with_columns(
        pl.col("offers", "picks", "offered", "taken", "drawn", "plays", "exhausted", "held").fill_null(0)
    )
    effect, error, plays = pl.col("effect"), pl.col("error"), pl.col("plays")
    pick_rate, not_held = (pl.col("picks") / pl.col("offers")).fill_nan(None), pl.col("runs") - pl.col("held")
    return (
        _with_dominance(items)
        .sort(ITEM)
        .with_columns(
            low=(effect - Z * error).clip(-1, 1),
            high=(effect + Z * error).clip(-1, 1),
            log_odds=pl.col("dominance") / pl.col("doubt"),
            log_odds_error=pl.col("dominance_error") / pl.col("doubt"),
            pick_rate=pick_rate,
            effect_per_pick=pl.when(pl.col("picks") >= FEWEST_TRIALS).then(_per_pick(effect, error, pick_rate)),
            damage_per_play=pl.when(plays > 0).then(pl.col("damage") / plays),
            block_per_play=pl.when(plays > 0).then(pl.col("block") / plays),
            not_held=not_held,
            win_rate_held=(pl.col("wins_held") / pl.col("held")).fill_nan(None),
            win_rate_not_held=((pl.col("wins") - pl.col("wins_held")) / not_held).fill_nan(None),
        )
    )


def _per_pick(effect: pl.Expr, error: pl.Expr, pick_rate: pl.Expr) -> pl.Expr:
    """A refused card still takes the place of another. The seldom picked cards of its rarity show what that costs."""
    weight = pl.when(pick_rate < LEAST_PICK_RATE).then(1 / error**2)
    seldom_picked = ((weight * effect).sum() / weight.sum()).over("setting", "item_kind", "rarity")
    of_refusals = (1 - pick_rate) * seldom_picked.fill_nan(0).clip(upper_bound=0)
    return pl.when(pick_rate >= LEAST_PICK_RATE).then(((effect - of_refusals) / pick_rate).clip(-1, 1))


def _descriptions(data: StoredSweep) -> pl.DataFrame:
    rows = []
    for setting, variant in data.settings.select("setting", "variant").iter_rows():
        for kind in ("card", "relic"):
            for key, entry in getattr(data.content_of(variant).pack, f"{kind}s").items():
                pool = "/".join(filter(None, [entry.class_id, entry.faction])) or "neutral"
                rows.append((setting, kind, key, entry.name, entry.rarity, pool))
    schema = {"setting": pl.Int16} | dict.fromkeys(["item_kind", "item_id", "name", "rarity", "pool"], pl.String)
    return pl.DataFrame(rows, schema, orient="row")


def _use(data: StoredSweep) -> pl.DataFrame:
    """`runs` and `wins` are those of the pairs that ever held the item."""
    cards = data.named_query("card_use").rename({"card_id": "item_id"}).with_columns(item_kind=pl.lit("card"))
    relics = (
        data.named_query("offer_totals")
        .filter(pl.col("item_kind") == "relic")
        .group_by("cell", *ITEM)
        .agg(held=pl.col("taken").sum(), wins_held=pl.col("wins_after").sum())
    )
    both = pl.concat([cards, relics], how="diagonal").join(
        data.named_query("win_rates").select("cell", "runs", "wins"), on="cell"
    )
    return both.group_by(ITEM).agg(
        pl.col("held", "wins_held", "drawn", "plays", "exhausted", "damage", "block").sum(),
        pl.col("runs", "wins").filter(pl.col("held") > 0).sum(),
        pl.col("a_draw").min(),
    )


def _offers(data: StoredSweep) -> pl.DataFrame:
    """From every source, where `offers` and `picks` count only the random ones that the effect rests on."""
    offered = data.named_query("offer_totals").filter(pl.col("item_kind").is_in(["card", "relic"]))
    return offered.group_by(ITEM).agg(pl.col("offered", "taken").sum(), pl.col("an_offer", "a_win", "a_loss").min())


def _with_dominance(items: pl.DataFrame) -> pl.DataFrame:
    """Each effect less the mean of its peers', in which better measured peers count for more."""
    weight = (1 / pl.col("error") ** 2).fill_null(0)
    weighted = (weight * pl.col("effect")).fill_null(0)
    wide = ["setting", "item_kind", "rarity"]
    has_peers = pl.col("effect").count().over(*wide, "pool") > _FEWEST_PEERS

    def of_peers(own: pl.Expr) -> pl.Expr:
        return pl.when(has_peers).then(own.sum().over(*wide, "pool")).otherwise(own.sum().over(wide)) - own

    compared = items.with_columns(
        peer_weight=of_peers(weight), peer_sum=of_peers(weighted), peers=of_peers(weight.sign())
    )
    peer_weight = pl.when(pl.col("peers") > 0.5).then(pl.col("peer_weight"))
    compared = compared.with_columns(
        dominance=pl.col("effect") - pl.col("peer_sum") / peer_weight,
        dominance_error=(pl.col("error") ** 2 + 1 / peer_weight).sqrt(),
    )
    tested = compared.filter(pl.col("dominance").is_not_null())
    tested = tested.with_columns(p=two_sided_p(pl.col("dominance") / pl.col("dominance_error")))
    return compared.join(tested.select(*ITEM, q_value=false_discovery_q(pl.col("p"))), on=ITEM, how="left")


def tier_list(data: StoredSweep, figures: pl.DataFrame, kind: str) -> pl.DataFrame:
    chosen = figures.filter(item_kind=kind).with_columns(order=-pl.col("effect"), id="item_id")
    shown = ["id", "name", "rarity", "pool", *_CAUSAL, *_USE * (kind == "card"), *_HELD]
    return data.labelled(chosen.select("setting", "order", *shown), "order", "id").drop("order")
