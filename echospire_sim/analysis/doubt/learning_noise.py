"""What chance in training adds to the interval of a comparison whose players adapted several times."""

import polars as pl

from echospire_sim.analysis.statistics import Z


def learning_margins(runs: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """By `keys`, the `learning` to add in quadrature to each side of an interval over runs alone.

    `runs` has each pair's difference `d` and weight `n`, its `class` and `seed`, and the `training` that played it,
    which is null for a class that did not adapt. Trainings differ partly by the luck of their runs. Only the rest is
    added, and with Student's t, since it rests on so few of them.
    """
    from scipy.special import stdtrit

    d, n, own = pl.col("d"), pl.col("n"), [*dict.fromkeys([*keys, "class"])]
    residual = (d - n * (d.sum() / n.sum()).over(own)) / n.sum().over(keys)
    residuals = runs.with_columns(e=residual).drop_nulls("training")

    def variance(cluster: str) -> pl.DataFrame:
        sums = residuals.group_by(*own, cluster, maintain_order=True).agg(pl.col("e").sum())
        freedom = (pl.len() - 1).clip(1)
        squares = (pl.col("e") ** 2).sum() * pl.len() / freedom
        return sums.group_by(own, maintain_order=True).agg(squares.alias(cluster), freedom.alias(f"{cluster}s"))

    between = pl.col("training")
    both = variance("training").join(variance("seed"), on=own, maintain_order="left")
    totals = both.group_by(keys, maintain_order=True).agg(
        excess=(between.sum() - pl.col("seed").sum()).clip(0),
        # Satterthwaite's degrees of freedom.
        freedom=(between.sum() ** 2 / (between**2 / pl.col("trainings")).sum()).fill_nan(1),
    )
    quantile = pl.Series(stdtrit(totals["freedom"].to_numpy(), 0.975)).clip(Z)
    return totals.select(*keys, learning=pl.col("excess").sqrt() * quantile)
