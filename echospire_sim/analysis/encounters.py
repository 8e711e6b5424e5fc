"""Lethality: the runs that an encounter ends for each arrival, against others of its tier in the same realm."""

import polars as pl

from echospire_sim.analysis.outcomes import setting_totals
from echospire_sim.analysis.statistics import FEWEST_EVENTS, Z, false_discovery_q, rare_excess_p, two_sided_p, wilson
from echospire_sim.analysis.stored_sweep import StoredSweep

ENCOUNTER = ["setting", "encounter_id", "tier"]
_SUMS = ["arrivals", "deaths", "stalls", "vips_lost", "turns"]
_THIRDS = ("low", "middle", "high")
# Below this variance, the count of runs ended is too skewed for a normal test.
_LEAST_NORMAL_VARIANCE = 5


def _against_peers(data: StoredSweep) -> pl.DataFrame:
    """One row for each cell, encounter and realm, with what its peers there would have done to its arrivals."""
    rows = data.named_query("lethality").group_by("cell", *ENCOUNTER, "realm")
    counts = rows.agg(pl.col(_SUMS).sum(), pl.col("a_death", "a_stall").min()).sort("cell", *ENCOUNTER, "realm")
    own, ended = pl.col("arrivals"), pl.col("deaths") + pl.col("stalls")
    everyone, all_ended = (count.sum().over("cell", "tier", "realm") for count in (own, ended))
    has_peers, share, rate = everyone > own, own / everyone, all_ended / everyone
    peers, peers_ended = everyone - own, all_ended - ended
    return counts.with_columns(
        peer_arrivals=peers,
        peer_ended=peers_ended,
        # Each of the peers' endings counts in `expected` for own / peers.
        expected_variance=pl.when(has_peers).then(peers_ended * (own / peers) ** 2).otherwise(0.0),
        ended=ended,
        compared=pl.when(has_peers).then(own).otherwise(0),
        expected=pl.when(has_peers).then(own * (all_ended - ended) / (everyone - own)).otherwise(0.0),
        observed=pl.when(has_peers).then(ended).otherwise(0),
        # The Cochran-Mantel-Haenszel test.
        surplus=ended - own * rate,
        variance=pl.when(has_peers)
        .then(all_ended * share * (1 - share) * (1 - rate) * everyone / (everyone - 1))
        .otherwise(0.0),
    )


def _pooled(data: StoredSweep, keys: list[str]) -> pl.DataFrame:
    sums = (
        _against_peers(data)
        .group_by(keys, maintain_order=True)
        .agg(
            pl.col(*_SUMS, "ended", "compared", "expected", "observed", "surplus", "variance").sum(),
            pl.col("peer_arrivals", "peer_ended", "expected_variance").sum(),
            pl.col("a_death", "a_stall").min(),
        )
    )
    low, high = wilson(pl.col("ended"), pl.col("arrivals"))
    return sums.with_columns(
        lethality=pl.col("ended") / pl.col("arrivals"),
        low=low,
        high=high,
        peer_lethality=(pl.col("expected") / pl.col("compared")).fill_nan(None),
        ratio=pl.when(pl.col("expected") > 0).then(pl.col("observed") / pl.col("expected")),
        excess=((pl.col("observed") - pl.col("expected")) / pl.col("compared")).fill_nan(None),
        mean_turns=pl.col("turns") / pl.col("arrivals"),
        p=_p(),
    ).with_columns(q_value=false_discovery_q(pl.col("p")), **_ratio_interval())


def _p() -> pl.Expr:
    surplus, variance = pl.col("surplus"), pl.col("variance")
    # Corrected for continuity, since few runs may have ended.
    normal = two_sided_p((surplus.abs() - 0.5).clip(0) / variance.sqrt())
    is_rare = (surplus > 0) & (variance > 0) & (variance < _LEAST_NORMAL_VARIANCE)
    rare = pl.when(is_rare).then(pl.struct(surplus, variance))
    return pl.max_horizontal(normal, rare.map_elements(lambda sums: rare_excess_p(**sums), pl.Float64))


def _ratio_interval() -> dict[str, pl.Expr]:
    """Null unless both sides have ended enough runs, with the peers' endings counted as they are weighted."""
    observed, of_peers = pl.col("observed"), (pl.col("expected") ** 2 / pl.col("expected_variance")).fill_nan(0)
    variance = (1 - observed / pl.col("compared")) / observed + (1 - pl.col("peer_lethality")) / of_peers
    factor = pl.when(pl.min_horizontal(observed, of_peers.round(6)) >= FEWEST_EVENTS).then(
        (Z * variance.clip(0).sqrt()).exp()
    )
    return {"ratio_low": pl.col("ratio") / factor, "ratio_high": pl.col("ratio") * factor}


def encounter_figures(data: StoredSweep) -> pl.DataFrame:
    """One row for each setting and encounter, over all realms. Quote `ratio` only if it has a `ratio_low`."""
    losses = setting_totals(data).select("setting", loss_rate=1 - pl.col("win_rate"))
    return _pooled(data, ENCOUNTER).join(losses, on="setting", maintain_order="left")


def enemies(data: StoredSweep) -> pl.DataFrame:
    """One row for each encounter and realm: the runs that it ends, and the HP and turns that it takes."""
    keys = ["setting", "encounter_id", "realm"]
    fights = pl.col("fights")
    reached = (
        data.named_query("hp_lost")
        .sort(*keys, "hp_lost")
        .with_columns(share=(fights.cum_sum() / fights.sum()).over(keys))
    )
    median, top = (pl.col("hp_lost").filter(pl.col("share") >= share).min() for share in (0.5, 0.95))
    costs = reached.group_by(keys).agg(hp_lost_median=median, hp_lost_95=top)
    rates, counts = {}, {}
    for third, name in enumerate(_THIRDS):
        at = pl.col("third_of_hp") == third
        counts[f"arrivals_{name}_hp"] = arrivals = pl.col("arrivals").filter(at).sum()
        ended = (pl.col("deaths") + pl.col("stalls")).filter(at).sum()
        rates[f"lethality_{name}_hp"] = (ended / arrivals).fill_nan(None)
    by_hp = data.named_query("lethality").group_by(keys).agg(**rates, **counts)
    shown = "tier realm arrivals deaths stalls vips_lost lethality low high peer_lethality peer_arrivals "
    shown += "ratio ratio_low ratio_high mean_turns"
    figures = (
        _pooled(data, [*ENCOUNTER, "realm"])
        .with_columns(ratio=pl.when(pl.col("ratio_low").is_not_null()).then("ratio"))
        .select("setting", "encounter_id", *shown.split())
        .join(costs, on=keys)
        .join(by_hp, on=keys)
    )
    ordered = figures.rename({"encounter_id": "id"}).with_columns(order=-pl.col("lethality"))
    return data.labelled(ordered, "order", "id", "realm").drop("order")
