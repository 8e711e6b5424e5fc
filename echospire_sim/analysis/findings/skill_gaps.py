"""Cards, fights and pairs that are one thing to `novice` and another to `expert`. All sizes are in log-odds."""

import math
from collections.abc import Iterator

import polars as pl

from echospire_sim.analysis.findings.finding import IS_DISCOVERY, Finding, interval, rows_with_content
from echospire_sim.analysis.findings.pairs import pair_name
from echospire_sim.analysis.items import LEAST_PICK_RATE
from echospire_sim.analysis.outcomes import cell_totals
from echospire_sim.analysis.statistics import FEWEST_EVENTS, Z, false_discovery_q, log_odds, two_sided_p
from echospire_sim.analysis.stored_sweep import GAME, StoredSweep
from echospire_sim.authoring import suggestions
from echospire_sim.formatting import Row, percent, signed
from echospire_sim.ruleset.content import Content

ENDS = ("novice", "expert")
# For an offer of a card, this is 5 points in an even game. For a fight or a pair, it doubles the odds.
LEAST_GAPS = {"card": 0.2, "fight": math.log(2), "pair": math.log(2)}


def skill_gaps(data: StoredSweep, items: pl.DataFrame, encounters: pl.DataFrame) -> Iterator[Finding]:
    if not set(ENDS) <= set(data.settings["policy"]):
        return
    measured = pl.concat([_cards(items), _fights(encounters), _pairs(data)], how="diagonal_relaxed")
    measured = measured.filter(pl.col("lead").is_finite(), pl.col("error").is_finite()).join(
        data.settings, on="setting"
    )
    novice, expert = (measured.filter(policy=level) for level in ENDS)
    both = expert.join(novice, on=[*GAME, "subject", "id"], suffix="_novice").sort("setting", "subject", "id")
    gap, error = pl.col("lead") - pl.col("lead_novice"), (pl.col("error") ** 2 + pl.col("error_novice") ** 2).sqrt()
    tested = both.with_columns(gap=gap, low=gap - Z * error, high=gap + Z * error, p=two_sided_p(gap / error))
    matters = gap.abs() >= pl.col("subject").replace_strict(LEAST_GAPS, return_dtype=pl.Float64)
    # A card that only a novice would take is weak, whatever the skill.
    is_taken = (pl.col("pick_rate") >= LEAST_PICK_RATE).fill_null(True)
    found = tested.with_columns(q_value=false_discovery_q(pl.col("p"))).filter(IS_DISCOVERY, matters, is_taken)
    for row, content in rows_with_content(data, found):
        yield _finding(row, content)


def _cards(items: pl.DataFrame) -> pl.DataFrame:
    """Each frame has the `lead` that a subject gives the player over its peers, and the two figures behind that."""
    return items.filter(item_kind="card").select(
        "setting",
        "pick_rate",
        subject=pl.lit("card"),
        id="item_id",
        lead="log_odds",
        error="log_odds_error",
        own="dominance",
        trials="offers",
        example=pl.coalesce("a_loss", "an_offer"),
    )


def _fights(encounters: pl.DataFrame) -> pl.DataFrame:
    ended, expected, arrivals = pl.col("observed"), pl.col("expected"), pl.col("compared")
    return encounters.filter(pl.col("ratio_low").is_not_null()).select(
        "setting",
        subject=pl.lit("fight"),
        id="encounter_id",
        lead=log_odds(expected / arrivals) - log_odds(ended / arrivals),
        error=(pl.col("ratio_high") / pl.col("ratio")).log() / Z / (1 - pl.max_horizontal(ended, expected) / arrivals),
        own=ended / arrivals,
        peers="peer_lethality",
        trials="compared",
        example=pl.coalesce("a_death", "a_stall"),
    )


def _pairs(data: StoredSweep) -> pl.DataFrame:
    wins, losses = pl.col("wins"), pl.col("runs") - pl.col("wins")
    # Both levels must have the same peers.
    is_measured = (pl.min_horizontal(wins, losses) >= FEWEST_EVENTS).all().over(*GAME, "class", "faction")
    cells = cell_totals(data).filter(pl.col("policy").is_in(ENDS)).filter(is_measured)
    odds, variance, others = log_odds(pl.col("win_rate")), 1 / wins + 1 / losses, pl.len().over("setting") - 1

    def of_peers(own: pl.Expr) -> pl.Expr:
        return (own.sum().over("setting") - own) / others

    return cells.select(
        "setting",
        subject=pl.lit("pair"),
        id=pl.format("{}/{}", "class", "faction"),
        lead=odds - of_peers(odds),
        error=(variance + of_peers(variance) / others).sqrt(),
        own="win_rate",
        peers=of_peers(pl.col("win_rate")),
        trials="runs",
        example="a_loss",
    )


def _finding(row: Row, content: Content) -> Finding:
    key, subject, pack = row["id"], row["subject"], content.pack
    # The level at which it is further from its peers says which way to move it.
    further = max(row["lead"], row["lead_novice"], key=abs)
    changes: suggestions.Edits = {}
    if subject == "card":
        name, changes = f"The card {pack.cards[key].name}", suggestions.for_item(content, "cards", key, further < 0)
    elif subject == "fight":
        name = pack.encounters[key].name
        changes = suggestions.for_encounter(content, key) if further < 0 else {}
    else:
        name = pair_name(content, *key.split("/"))
    better, worse = ENDS[::-1] if row["gap"] > 0 else ENDS
    return Finding(
        setting=row["setting"],
        kind="skill_gap",
        id=key,
        size=abs(row["gap"]) / 4 * (row["own_novice"] * 2 if subject == "fight" else 1),
        log_odds=row["gap"],
        summary=f"{name} is {'easier' if subject == 'fight' else 'better'} for {better} than for {worse}, "
        f"beside other {subject}s.",
        evidence=f"For novice, {_figure(row, '_novice')}. For expert, {_figure(row, '')}. "
        f"The odds ratio is {math.exp(abs(row['gap'])):.2f}, in {better}'s favour.",
        run_id=row["example_novice" if worse == "novice" else "example"],
        changes=changes,
        **interval(row, "gap"),
    )


def _figure(row: Row, suffix: str) -> str:
    own, peers, trials = (row[name + suffix] for name in ("own", "peers", "trials"))
    if row["subject"] == "card":
        return f"it is {signed(own)} points against its peers over {trials:,} offers"
    verb, noun = ("ends", "arrivals") if row["subject"] == "fight" else ("wins", "runs")
    return f"it {verb} {percent(own)} of {trials:,} {noun}, against {percent(peers)}"
