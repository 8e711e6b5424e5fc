"""Encounters that end too many runs, or that drag on."""

from collections.abc import Iterator

import polars as pl

from echospire_sim.analysis.findings.finding import IS_DISCOVERY, Finding, interval, rows_with_content
from echospire_sim.analysis.statistics import log_odds
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.authoring import suggestions
from echospire_sim.formatting import percent, rate

LEAST_LETHALITY_RATIO = 1.5
# For a policy that loses half of its runs or more. It shrinks with the losses of one that loses fewer.
LEAST_EXCESS_LETHALITY = 0.01
LEAST_EXCESS = LEAST_EXCESS_LETHALITY * (2 * pl.col("loss_rate")).clip(upper_bound=1)
LEAST_STALL_RATE = 0.005
FEWEST_ENDED = 5
FEWEST_STALLS = 3


def deadly_encounters(data: StoredSweep, encounters: pl.DataFrame) -> Iterator[Finding]:
    # There is no ratio where the peers end no run at all.
    far_above = (pl.col("ratio") >= LEAST_LETHALITY_RATIO).fill_null(True)
    matters = (pl.col("excess") >= LEAST_EXCESS) & (pl.col("ended") >= FEWEST_ENDED)
    # The peers are given half an ending, in case they have none.
    peers = (pl.col("expected") + 0.5) / (pl.col("compared") + 1)
    lead = log_odds((pl.col("observed") + 0.5) / (pl.col("compared") + 1)) - log_odds(peers)
    deadly = encounters.filter(IS_DISCOVERY, far_above, matters).with_columns(log_odds=lead)
    for row, content in rows_with_content(data, deadly):
        key = row["encounter_id"]
        how, ratio = "more runs than", "Too few runs have ended to say how many times as deadly it is."
        if row["ratio_low"] is not None:
            how = f"{row['ratio']:.1f} times as many runs as"
            ratio = f"That is {row['ratio_low']:.1f} to {row['ratio_high']:.1f} times as many."
        yield Finding(
            setting=row["setting"],
            kind="overtuned",
            id=key,
            size=row["excess"],
            log_odds=row["log_odds"],
            summary=f"{content.pack.encounters[key].name} ends {how} other {row['tier']} fights in the same realm.",
            evidence=f"{rate(row, 'lethality')} of {row['arrivals']:,} arrivals end there ({row['deaths']:,} "
            f"deaths, {row['stalls']:,} stalls), against {percent(row['peer_lethality'])} for its peers "
            f"({row['peer_ended']:,} ended, of {row['peer_arrivals']:,} arrivals). {ratio}",
            run_id=row["a_death"] or row["a_stall"],
            changes=suggestions.for_encounter(content, key),
            **interval(row, "lethality"),
        )


def stalling_encounters(data: StoredSweep, encounters: pl.DataFrame) -> Iterator[Finding]:
    often = pl.col("stalls") >= (LEAST_STALL_RATE * pl.col("arrivals")).clip(FEWEST_STALLS)
    for row, content in rows_with_content(data, encounters.filter(often)):
        key, pack = row["encounter_id"], content.pack
        yield Finding(
            setting=row["setting"],
            kind="stall",
            id=key,
            size=row["stalls"] / row["arrivals"],
            summary=f"Fights with {pack.encounters[key].name} can drag on to the cap of "
            f"{pack.rules.turns_per_fight} turns.",
            evidence=f"{row['stalls']:,} of {row['arrivals']:,} fights stalled.",
            run_id=row["a_stall"],
            changes=suggestions.for_stall(content, key),
        )
