"""Pairs whose win rate is outside the target band."""

from collections.abc import Iterator, Sequence

import polars as pl

from echospire_sim.analysis.findings.finding import IS_DISCOVERY, Finding, interval, rows_with_content
from echospire_sim.analysis.outcomes import cell_bands, cell_totals
from echospire_sim.analysis.statistics import false_discovery_q, two_sided_p
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.authoring import suggestions
from echospire_sim.errors import InputError
from echospire_sim.formatting import Row, band, rate
from echospire_sim.ruleset.content import Content
from echospire_sim.telemetry.manifest import BASE_VARIANT, Cell, level_of


def judged_setting(content: Content) -> dict[str, str]:
    """What the alarm band and the first target are for."""
    rules = content.pack.rules
    return {"policy": rules.target_policy, "difficulty": rules.default_difficulty, "quest": rules.default_quest}


def has_target(content: Content, policy: str, difficulty: str, quest: str) -> bool:
    rules = content.pack.rules
    return quest == rules.default_quest and (policy, difficulty) in rules.bands


def shown_target(data: StoredSweep, setting: Row) -> tuple[float, float] | None:
    """None for a level that has no target of its own, beside a policy that has: it is not meant to win as often."""
    policy, difficulty, quest = (setting[name] for name in ("policy", "difficulty", "quest"))
    judged = [other for other in data.settings["policy"] if has_target(data.content, other, difficulty, quest)]
    return None if level_of(policy) and judged and policy not in judged else data.target_for(policy, difficulty)


def pair_name(content: Content, class_id: str, faction_id: str) -> str:
    hero, faction = content.pack.classes[class_id], content.pack.factions[faction_id]
    return hero.name if "factions" in content.pack.left_out else f"{hero.name} with {faction.name}"


def check_alarm_applies(content: Content, cells: Sequence[Cell]) -> None:
    policy, difficulty, quest = judged = tuple(judged_setting(content).values())
    settings = {(cell.policy_id, cell.difficulty, cell.quest_id) for cell in cells}
    if judged not in settings or any(cell.unlocks for cell in cells):
        setting = f"{policy} on {difficulty}, {quest}, with no unlocks"
        raise InputError(f"--alarm: the band is for {setting}, which this sweep has not played and will not.")


def alarms(data: StoredSweep) -> list[str]:
    """A line for each pair whose win rate has left the alarm band."""
    rules, judged = (
        data.content.pack.rules,
        cell_totals(data).filter(pl.col("runs") > 0, **judged_setting(data.content)),
    )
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
    cells, main = cell_totals(data).filter(pl.col("runs") > 0), judged_setting(data.content)
    settings = cells.select("policy", "difficulty", "quest").iter_rows()
    judged = cells.filter(pl.Series([has_target(data.content, *setting) for setting in settings], dtype=pl.Boolean))
    edge = pl.col("win_rate").clip(*cell_bands(data, judged))
    gap = pl.col("win_rate") - edge
    p = two_sided_p(gap / (edge * (1 - edge) / pl.col("runs")).sqrt())
    tested = judged.with_columns(gap=gap, p=p).with_columns(q_value=false_discovery_q(pl.col("p")))
    alarm = data.content.pack.rules.alarm_win_rate
    for row, content in rows_with_content(data, tested.filter(IS_DISCOVERY)):
        pair, is_high = pair_name(content, row["class"], row["faction"]), row["gap"] > 0
        target = data.target_for(row["policy"], row["difficulty"])
        is_alarming = main.items() <= row.items() and (row["high"] < alarm.low / 100 or row["low"] > alarm.high / 100)
        how_far = f", past the alarm band of {alarm.low}-{alarm.high}%" if is_alarming else ""
        yield Finding(
            setting=row["setting"],
            kind="win_rate",
            id=f"{row['class']}/{row['faction']}",
            size=abs(row["gap"]),
            summary=f"{pair} wins too {'often' if is_high else 'seldom'}{how_far}.",
            evidence=f"{rate(row)} of {row['runs']:,} runs, against a target of {band(target)}.",
            run_id=row["a_win" if is_high else "a_loss"],
            changes=suggestions.for_class(content, row["class"], sum(target) / 2 - row["win_rate"]),
            **interval(row, "win_rate"),
        )
