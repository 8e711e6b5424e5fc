"""People beside the three levels. One person plays many runs, so every interval is clustered by player."""

from typing import Any

import polars as pl

from echospire_sim.analysis.findings.finding import IS_DISCOVERY
from echospire_sim.analysis.outcomes import with_design_effect
from echospire_sim.analysis.statistics import FEWEST_TRIALS, Z, false_discovery_q, interval_p, wilson
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.telemetry.manifest import HUMAN
from echospire_sim.telemetry.tables import LEVEL_PLAYS

# A difference in pick rate that is worth a designer's notice.
LEAST_DIFFERENCE = 0.1
_RATES = dict.fromkeys(["win_rate", "low", "high", "mistakes", "mistakes_low", "mistakes_high"], pl.Float64)
_PEOPLE: dict[str, Any] = {"setting": pl.Int16, "who": pl.String, "players": pl.Int64, "runs": pl.Int64}
_PEOPLE |= _RATES | {"closest": pl.Boolean}
_CARDS: dict[str, Any] = {"setting": pl.Int16, "id": pl.String, "level": pl.String, "offers": pl.Int64}
_CARDS |= dict.fromkeys(["pick_rate", "level_rate", "difference", "low", "high", "q_value"], pl.Float64)


def _by_player(data: StoredSweep, query: str) -> pl.DataFrame:
    """With one player, the figures are about that person, and each run counts for itself."""
    rows = data.named_query(query).sort("run_id")
    is_alone = pl.col("player").n_unique().over("setting") == 1
    return rows.with_columns(cluster=pl.when(is_alone).then("run_id").otherwise("player"))


def _ratios(rows: pl.DataFrame, keys: list[str], top: pl.Expr, bottom: pl.Expr) -> pl.DataFrame:
    """The `ratio` of two sums, and the `margin` of its 95% interval, by Student's t on the clusters."""
    from scipy.special import stdtrit

    sums = rows.group_by(*keys, "cluster", maintain_order=True).agg(top=top.sum(), bottom=bottom.sum())
    top, bottom, freedom = pl.col("top"), pl.col("bottom"), (pl.len() - 1).clip(1)
    ratio = top.sum() / bottom.sum()
    # One cluster shows nothing of the spread.
    error = pl.when(pl.len() > 1).then((((top - ratio * bottom) ** 2).sum() * pl.len() / freedom).sqrt() / bottom.sum())
    found = sums.group_by(keys, maintain_order=True).agg(ratio=ratio, error=error, freedom=freedom)
    margin = pl.col("error") * pl.Series(stdtrit(found["freedom"].to_numpy(), 0.975))
    return found.select(*keys, pl.col("ratio").fill_nan(None), margin=margin.fill_nan(None))


def _people(data: StoredSweep) -> pl.DataFrame:
    if not data.manifest.experiment.collected:
        return pl.DataFrame(schema=_PEOPLE)
    runs, parts = _by_player(data, "people"), []
    sizes = runs.group_by("setting").agg(players=pl.col("player").n_unique(), runs=pl.len())
    for who in (HUMAN, *LEVELS):
        # A level's plays of one seed are alike, so they count as one run.
        rate = (pl.col("won") if who == HUMAN else pl.col(f"{who}_wins") / LEVEL_PLAYS).mean()
        wins = with_design_effect(data, runs.group_by("setting").agg(pl.len(), win_rate=rate), "setting")
        worth = pl.col("len") / (pl.col("design_effect") if who == HUMAN else 1)
        low, high = wilson(pl.col("win_rate") * worth, worth)
        wins = wins.select("setting", "win_rate", low=low, high=high)
        ratio, margin = pl.col("ratio"), pl.col("margin")
        mistakes = _ratios(runs, ["setting"], pl.col(f"{who}_loss"), pl.col("judged")).select(
            "setting", mistakes=ratio, mistakes_low=(ratio - margin).clip(0), mistakes_high=ratio + margin
        )
        parts.append(sizes.join(wins, on="setting").join(mistakes, on="setting").with_columns(who=pl.lit(who)))
    is_human, own = pl.col("who") == HUMAN, pl.col("mistakes")
    apart = pl.when(~is_human).then((own - own.filter(is_human).first()).abs())
    closest = (apart.rank("ordinal") == 1).over("setting").fill_null(False)
    return pl.concat(parts).with_columns(closest=closest).select(*_PEOPLE).cast(_PEOPLE)  # type: ignore[arg-type]


def people(data: StoredSweep) -> pl.DataFrame:
    """For people and for each level: the win rate on the people's seeds, and the `mistakes` at their decisions."""
    order = pl.col("who").replace_strict({who: place for place, who in enumerate([HUMAN, *LEVELS])})
    return data.labelled(_people(data).with_columns(order=order), "order").drop("order")


def people_cards(data: StoredSweep) -> pl.DataFrame:
    """The cards that people take more or less often than the closest level would have, from the same offers."""
    if not data.manifest.experiment.collected:
        return data.labelled(pl.DataFrame(schema=_CARDS))
    closest = _people(data).filter("closest").select("setting", level="who")
    chance = pl.coalesce(pl.when(pl.col("level") == level).then(level) for level in LEVELS)
    offers = _by_player(data, "picks").join(closest, on="setting", maintain_order="left").with_columns(chance=chance)
    keys, chance = ["setting", "id", "level"], pl.col("chance")
    rates = offers.group_by(keys, maintain_order=True).agg(
        offers=pl.len(),
        pick_rate=pl.col("taken").mean(),
        level_rate=chance.mean(),
        # What the level's own rolls would give, with one imagined surprise.
        least=Z * ((chance * (1 - chance)).sum() + 1).sqrt() / pl.len(),
    )
    margin, difference = pl.max_horizontal("margin", "least"), pl.col("ratio")
    found = (
        rates.join(_ratios(offers, keys, pl.col("taken") - chance, chance.is_not_null()), on=keys)
        .filter(pl.col("offers") >= FEWEST_TRIALS, pl.col("margin").is_not_null())
        .with_columns(difference=difference, low=(difference - margin), high=(difference + margin))
        .with_columns(pl.col("low", "high").clip(-1, 1), q_value=false_discovery_q(interval_p("difference")))
        .filter(IS_DISCOVERY, difference.abs() >= LEAST_DIFFERENCE)
    )
    return data.labelled(found.select(*_CARDS).cast(_CARDS), "difference", "id")  # type: ignore[arg-type]
