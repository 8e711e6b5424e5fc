"""Cards and relics that are far stronger or weaker than their peers."""

from collections.abc import Iterator

import polars as pl

from echospire_sim.analysis.findings.finding import IS_DISCOVERY, Finding, interval, rows_with_content
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.authoring import suggestions
from echospire_sim.formatting import Row, percent, points, rounded, signed

# The least effects that matter, against an item's peers: for each offer, and for each time that it is taken. They are
# in log-odds, and come to 2 and 5 points in an even game.
LEAST_PER_OFFER = 0.08
LEAST_PER_PICK = 0.2
LEAST_LOG_ODDS = (LEAST_PER_PICK * pl.col("pick_rate")).clip(LEAST_PER_OFFER)
_UNDILUTED_PICK_RATE = 0.9


def outlying_items(data: StoredSweep, items: pl.DataFrame) -> Iterator[Finding]:
    dominance = pl.col("dominance")
    matters = pl.col("log_odds").abs() >= LEAST_LOG_ODDS
    # One extreme item drags its peers' mean, so an item's own interval must agree with its dominance.
    helps = (dominance > 0) & (pl.col("low") > 0) & (pl.col("picks") > 0)
    # A card below its peers may only be refused often, so it must also hurt when it is taken.
    hurts = (dominance < 0) & (pl.col("high") < 0) & (pl.col("effect_per_pick") / pl.col("doubt") <= -LEAST_PER_PICK)
    for row, content in rows_with_content(data, items.filter(IS_DISCOVERY, matters, helps | hurts)):
        is_strong, kind = row["dominance"] > 0, row["item_kind"]
        yield Finding(
            setting=row["setting"],
            kind="overpowered" if is_strong else "underpowered",
            id=row["item_id"],
            size=abs(row["dominance"]),
            log_odds=row["log_odds"],
            summary=f"The {kind} {row['name']} is {rounded(abs(row['dominance']), scale=100)} points "
            f"{'stronger' if is_strong else 'weaker'} than other {row['rarity']} {kind}s like it.",
            evidence=_evidence(row),
            run_id=row["a_win" if is_strong else "a_loss"] or row["an_offer"],
            changes=suggestions.for_item(content, f"{kind}s", row["item_id"], stronger=not is_strong),
            **interval(row, "effect"),
        )


def _evidence(row: Row) -> str:
    change = f"changes the win rate by {points(row)} over {row['offers']:,}"
    if row["item_kind"] == "relic":
        return f"Finding it {change} drops."
    taken = f"It is taken from {percent(row['pick_rate'])} of them"
    if row["pick_rate"] < _UNDILUTED_PICK_RATE and row["effect_per_pick"] is not None:
        taken += f", so refusals dilute this: it is about {signed(row['effect_per_pick'], digits=0)} for each pick"
    return f"Being offered it {change} offers. {taken}."
