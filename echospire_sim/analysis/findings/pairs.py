"""Pairs whose win rate is outside the target band."""

from collections.abc import Iterator

import polars as pl

from echospire_sim.analysis.dataset import Dataset
from echospire_sim.analysis.findings import REFERENCE_POLICY
from echospire_sim.analysis.findings.finding import IS_DISCOVERY, Finding, interval, percentages, rows_with_content
from echospire_sim.analysis.outcomes import cell_totals
from echospire_sim.analysis.statistics import false_discovery_q, two_sided_p
from echospire_sim.ruleset import suggestions


def pairs_out_of_band(data: Dataset) -> Iterator[Finding]:
    rules, (least, most) = data.content.pack.rules, data.target
    judged = cell_totals(data).filter(
        pl.col("runs") > 0, policy=REFERENCE_POLICY, difficulty=rules.default_difficulty, quest=rules.default_quest
    )
    edge = pl.col("win_rate").clip(least, most)
    gap = pl.col("win_rate") - edge
    p = two_sided_p(gap / (edge * (1 - edge) / pl.col("runs")).sqrt())
    tested = judged.with_columns(gap=gap, p=p).with_columns(q_value=false_discovery_q(pl.col("p")))
    alarm = rules.alarm_win_rate
    for row, content in rows_with_content(data, tested.filter(IS_DISCOVERY)):
        is_high = row["gap"] > 0
        is_alarming = row["high"] < alarm.low / 100 or row["low"] > alarm.high / 100
        how_far = f", past the alarm band of {alarm.low}-{alarm.high}%" if is_alarming else ""
        yield Finding(
            setting=row["setting"],
            kind="win_rate",
            id=f"{row['class']}/{row['faction']}",
            size=abs(row["gap"]),
            summary=f"{row['class']} with {row['faction']} wins too {'often' if is_high else 'seldom'}{how_far}.",
            evidence=f"{percentages(row, 'win_rate')} of {row['runs']:,} runs, "
            f"against a target of {100 * least:.0f}-{most:.0%}.",
            run_id=row["a_win" if is_high else "a_loss"],
            suggestion=suggestions.for_class(content, row["class"], (least + most) / 2 - row["win_rate"]),
            **interval(row, "win_rate"),
        )
