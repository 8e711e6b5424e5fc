"""Pairs whose win rate is outside the target band."""

from collections.abc import Iterator, Sequence

import polars as pl

from echospire_sim.analysis.findings import REFERENCE_POLICY
from echospire_sim.analysis.findings.finding import IS_DISCOVERY, Finding, interval, rows_with_content
from echospire_sim.analysis.outcomes import cell_totals
from echospire_sim.analysis.statistics import false_discovery_q, two_sided_p
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.authoring import suggestions
from echospire_sim.errors import InputError
from echospire_sim.formatting import band, rate
from echospire_sim.ruleset.content import Content
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell


def judged_setting(content: Content) -> dict[str, str]:
    """What the bands are for."""
    rules = content.pack.rules
    return {"policy": REFERENCE_POLICY, "difficulty": rules.default_difficulty, "quest": rules.default_quest}


def _judged(data: StoredSweep) -> pl.DataFrame:
    return cell_totals(data).filter(pl.col("runs") > 0, **judged_setting(data.content))


def check_alarm_applies(content: Content, cells: Sequence[Cell]) -> None:
    policy, difficulty, quest = judged = tuple(judged_setting(content).values())
    settings = {(cell.policy_id, cell.difficulty, cell.quest_id) for cell in cells}
    if judged not in settings or any(cell.unlocks for cell in cells):
        setting = f"{policy} on {difficulty}, {quest}, with no unlocks"
        raise InputError(f"--alarm: the band is for {setting}, which this sweep has not played and will not.")


def alarms(data: StoredSweep) -> list[str]:
    """A line for each pair whose win rate has left the alarm band."""
    rules, judged = data.content.pack.rules, _judged(data)
    if not data.finished:
        raise InputError(f"--alarm: {data.folder} is unfinished, so some pairs cannot be judged. Resume it first.")
    check_alarm_applies(data.content, data.manifest.experiment.cells)
    low, high = rules.alarm_win_rate.low, rules.alarm_win_rate.high
    left = judged.filter(~(100 * pl.col("wins")).is_between(low * pl.col("runs"), high * pl.col("runs")))
    return [
        f"{row['class']} with {row['faction']} wins {rate(row)} of {row['runs']:,} runs, "
        f"outside the alarm band of {low}-{high}%."
        + f" That is in {row['variant']}."
        * (row["variant"] != BASE_VARIANT)
        for row in left.iter_rows(named=True)
    ]


def pairs_out_of_band(data: StoredSweep) -> Iterator[Finding]:
    rules, (least, most), judged = data.content.pack.rules, data.target, _judged(data)
    edge = pl.col("win_rate").clip(least, most)
    gap = pl.col("win_rate") - edge
    p = two_sided_p(gap / (edge * (1 - edge) / pl.col("runs")).sqrt())
    tested = judged.with_columns(gap=gap, p=p).with_columns(q_value=false_discovery_q(pl.col("p")))
    alarm = rules.alarm_win_rate
    for row, content in rows_with_content(data, tested.filter(IS_DISCOVERY)):
        hero, faction = content.pack.classes[row["class"]], content.pack.factions[row["faction"]]
        pair = hero.name if "factions" in content.pack.left_out else f"{hero.name} with {faction.name}"
        is_high = row["gap"] > 0
        is_alarming = row["high"] < alarm.low / 100 or row["low"] > alarm.high / 100
        how_far = f", past the alarm band of {alarm.low}-{alarm.high}%" if is_alarming else ""
        yield Finding(
            setting=row["setting"],
            kind="win_rate",
            id=f"{row['class']}/{row['faction']}",
            size=abs(row["gap"]),
            summary=f"{pair} wins too {'often' if is_high else 'seldom'}{how_far}.",
            evidence=f"{rate(row)} of {row['runs']:,} runs, against a target of {band(data.target)}.",
            run_id=row["a_win" if is_high else "a_loss"],
            changes=suggestions.for_class(content, row["class"], (least + most) / 2 - row["win_rate"]),
            **interval(row, "win_rate"),
        )
