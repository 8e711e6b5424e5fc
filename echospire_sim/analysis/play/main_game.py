"""The one game of a sweep that the dearer figures are worked out for, and the levels that played it."""

import polars as pl

from echospire_sim.analysis.outcomes import setting_totals
from echospire_sim.analysis.stored_sweep import GAME, StoredSweep
from echospire_sim.formatting import Row
from echospire_sim.telemetry.manifest import BASE_VARIANT, level_of, policy_order


def main_levels(data: StoredSweep) -> list[Row]:
    """The totals of each learned level, from the weakest, in the game nearest to the pack's defaults."""
    played = setting_totals(data).filter(pl.col("runs") > 0).join(data.settings, on="setting", maintain_order="left")
    levels, rules = [row for row in played.to_dicts() if level_of(row["policy"])], data.content.pack.rules
    usual = dict(zip(GAME, (rules.default_difficulty, rules.default_quest, BASE_VARIANT, 1), strict=True))
    nearest = max(levels, key=lambda row: [row[name] == usual[name] for name in GAME], default={})
    of_game = [row for row in levels if all(row[name] == nearest[name] for name in GAME)]
    return sorted(of_game, key=lambda row: policy_order(row["policy"]))


def level_nearest_half(data: StoredSweep) -> Row | None:
    """It is the one whose results a choice moves most."""
    return min(main_levels(data), key=lambda row: abs(row["win_rate"] - 0.5), default=None)
