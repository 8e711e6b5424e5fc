"""Faults in the rules. One example proves each, so they need no test."""

from collections.abc import Iterator

import polars as pl

from echospire_sim.analysis.findings.finding import Finding, interval, rows_with_content
from echospire_sim.analysis.outcomes import setting_totals
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.analysis.usage import minigame_figures
from echospire_sim.authoring import suggestions

_BY_CAP = {
    "effects": ("loop", "sets off effects without end"),
    "plays": ("loop", "is played until the cap on plays in a turn"),
    "capacity": ("overflow", "makes a number too large for the engine"),
}


def loops_and_overflows(data: StoredSweep) -> Iterator[Finding]:
    played = setting_totals(data).select("setting", played="runs")
    hits = data.named_query("caps").filter(pl.col("cap").is_in(list(_BY_CAP))).join(played, on="setting")
    for row, content in rows_with_content(data, hits):
        kind, what = _BY_CAP[row["cap"]]
        if row["cause"].startswith("limit:"):
            what = "is reached"
        yield Finding(
            setting=row["setting"],
            kind=kind,
            id=row["cause"],
            size=row["runs"] / row["played"],
            summary=f"{content.names.get(row['cause'], 'Something')} {what}.",
            evidence=f"{row['runs']:,} of {row['played']:,} runs hit the cap on {row['cap']}.",
            run_id=row["run_id"],
            changes=suggestions.for_loop(content, row["cause"], row["cap"]),
        )


def unlosable_minigames(data: StoredSweep) -> Iterator[Finding]:
    """Perfect play never loses several of them, so the board is judged and not the win rate."""
    for row, content in rows_with_content(data, minigame_figures(data).filter(pl.col("won") == pl.col("played"))):
        minigame = content.pack.minigames[row["id"]]
        if minigame.can_be_lost:
            continue
        wrong_slots = f"It has {minigame.wrong_slots} wrong slots, and tapping them all does not end it."
        why = wrong_slots if minigame.riddle == "set" else "It leaves no step to get wrong."
        yield Finding(
            setting=row["setting"],
            kind="cannot_lose",
            id=row["id"],
            summary=f"The mini-game {minigame.name} cannot be lost.",
            evidence=f"{why} Won {row['won']:,} of {row['played']:,} times.",
            run_id=row["an_offer"],
            changes=suggestions.for_minigame(content, row["id"]),
            **interval(row, "win_rate"),
        )
