"""How runs end: by cell, by setting, and by where."""

import polars as pl

from echospire_sim.analysis.statistics import trials_to_decide, verdict, wilson
from echospire_sim.analysis.stored_sweep import StoredSweep

COUNTS = ["runs", "wins", "deaths", "stalls", "loops", "overflows"]


def cell_totals(data: StoredSweep) -> pl.DataFrame:
    """Every cell, played or not, with its numbers and its sums."""
    totals = data.cells.join(data.named_query("win_rates"), on="cell", how="left", maintain_order="left")
    totals = totals.with_columns(pl.col(*COUNTS, "nodes_cleared", "gold_earned", "gold_spent").fill_null(0))
    rate, worth = (pl.col("wins") / pl.col("runs")).fill_nan(None), pl.col("runs") / pl.col("design_effect")
    low, high = wilson(pl.col("wins") / pl.col("design_effect"), worth)
    return with_design_effect(data, totals, "cell").with_columns(win_rate=rate, low=low, high=high)


def with_design_effect(data: StoredSweep, totals: pl.DataFrame, key: str) -> pl.DataFrame:
    """How many runs are worth one that is independent. It is 1 for bots, but one person's runs are alike."""
    if not data.manifest.experiment.collected:
        return totals.with_columns(design_effect=1.0)
    won, size = pl.col("won").cast(pl.Float64), pl.col("len").cast(pl.Float64)
    runs = data.named_query("people").sort("run_id").with_columns(luck=won - won.mean().over("setting"))
    players = runs.group_by("setting", "player", maintain_order=True).agg(
        pl.len(), together=pl.col("luck").sum() ** 2, apart=(pl.col("luck") ** 2).sum()
    )
    shared = (pl.col("together").sum() * pl.len() / (pl.len() - 1) - pl.col("apart").sum()) / (size * (size - 1)).sum()
    likeness = (shared * size.sum() / pl.col("apart").sum()).fill_nan(0).clip(0, 1)
    # With one player, the figures are about that person.
    alike = players.group_by("setting").agg(likeness=pl.when(pl.len() > 1).then(likeness).otherwise(0))
    keys = [*{"setting", key}]
    sizes = runs.group_by(*keys, "player").len().group_by(keys).agg(usual=(size**2).sum() / size.sum())
    effects = sizes.join(alike, on="setting").select(key, design_effect=1 + (pl.col("usual") - 1) * pl.col("likeness"))
    joined = totals.join(effects, on=key, how="left", maintain_order="left")
    return joined.with_columns(pl.col("design_effect").fill_null(1))


def win_rates(data: StoredSweep) -> pl.DataFrame:
    """One row for each cell, with a 95% Wilson interval and its verdict against its target band."""
    labels = [name for name in data.cells.columns if name not in ("cell", "setting")]
    cells = cell_totals(data).select(*labels, *COUNTS, "win_rate", "low", "high")
    band = cell_bands(data, cells)
    needed = pl.when(pl.col("verdict") == "undecided").then(trials_to_decide(pl.col("win_rate"), band))
    return cells.with_columns(verdict=verdict(pl.col("low"), pl.col("high"), band)).with_columns(runs_to_decide=needed)


def cell_bands(data: StoredSweep, cells: pl.DataFrame) -> tuple[pl.Expr, pl.Expr]:
    """The ends of each row's target."""
    bands = [data.target_for(*setting) for setting in cells.select("policy", "difficulty").iter_rows()]
    low, high = (pl.lit(pl.Series([band[end] for band in bands], dtype=pl.Float64)) for end in (0, 1))
    return low, high


def setting_totals(data: StoredSweep) -> pl.DataFrame:
    """Pooled over pairs. Under a precision, pairs have unequal runs, so each pair's rate counts equally."""
    rate, runs = pl.col("win_rate"), pl.col("runs")
    sums = (
        cell_totals(data)
        .group_by("setting", maintain_order=True)
        .agg(
            pl.col(*COUNTS).sum(),
            win_rate=rate.mean(),
            # The number of runs that an equal share for each pair would need for the same error.
            worth=(rate.count() ** 2 / (1 / runs.filter(runs > 0)).sum()).fill_nan(0),
            **{
                f"mean_{name}": (pl.col(name) / runs).fill_nan(None).mean()
                for name in ("nodes_cleared", "gold_earned", "gold_spent")
            },
        )
    )
    worth = pl.col("worth") / pl.col("design_effect")
    low, high = wilson(rate.fill_null(0) * worth, worth)
    return with_design_effect(data, sums, "setting").with_columns(low=low, high=high).drop("worth", "design_effect")


def overall(data: StoredSweep) -> pl.DataFrame:
    """One row for each setting, with each pair counting equally. Over policies, this is the ladder."""
    return data.labelled(setting_totals(data))


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None


def swept(data: StoredSweep) -> pl.DataFrame:
    """The overall win rate at each value of each path in the grid. `others` names the values that are held fixed."""
    points = [
        (name, variant.series, path, str(value), _number(value), others)
        for name, variant in data.manifest.experiment.variants.items()
        for path, value in variant.swept.items()
        for others in [", ".join(f"{other}={fixed}" for other, fixed in variant.swept.items() if other != path)]
    ]
    schema = dict.fromkeys(["variant", "series", "path", "value"], pl.String) | {
        "number": pl.Float64,
        "others": pl.String,
    }
    return pl.DataFrame(points, schema, orient="row").join(overall(data), on="variant", maintain_order="left")


def endings(data: StoredSweep) -> pl.DataFrame:
    """How many runs ended in each way, by cause and by the nodes cleared."""
    ended = data.named_query("endings").with_columns(share=pl.col("runs") / pl.col("runs").sum().over("setting"))
    return data.labelled(ended, "nodes_cleared", "outcome", "cause")
