"""Whether a finding is the game's or the bot's.

A policy under which nothing was flagged may only have too few runs. It counts against a finding only if its own
interval rules out half of the size that was seen.
"""

import math
from collections.abc import Mapping

import polars as pl

from echospire_sim.analysis.findings.finding import Finding
from echospire_sim.analysis.findings.unused import SLOTS, ability_use
from echospire_sim.analysis.statistics import Z, wilson
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.formatting import Row

# By kind, id and setting: the most that a finding's size can be there.
UpperBounds = dict[tuple[str, str, int], float]

# Outside these win rates, nothing can move a policy's results much.
_INFORMATIVE_WIN_RATES = (0.02, 0.98)
# `unused` has no size, and one use rules it out.
_RULED_OUT = -1.0


def upper_bounds(data: StoredSweep, items: pl.DataFrame, encounters: pl.DataFrame) -> UpperBounds:
    dominance, margin = pl.col("dominance"), Z * pl.col("dominance_error")
    is_used = (pl.col("plays") > 0) & ((pl.col("taken") > 0) | (pl.col("offers") == 0))
    item, encounter, classes = pl.col("item_id"), pl.col("encounter_id"), ability_use(data)
    sources = [
        ("overpowered", items, item, dominance + margin),
        ("underpowered", items, item, margin - dominance),
        ("unused", items, item, pl.when(is_used).then(_RULED_OUT)),
        ("overtuned", encounters, encounter, pl.col("high") - pl.col("peer_lethality")),
        ("stall", encounters, encounter, wilson(pl.col("stalls"), pl.col("arrivals"))[1]),
        *(("unused", classes, pl.col("class") + f".{slot}", pl.when(pl.col(slot)).then(_RULED_OUT)) for slot in SLOTS),
    ]
    return {
        (kind, key, setting): most
        for kind, frame, name, bound in sources
        for key, setting, most in frame.select(name, "setting", most=bound).drop_nulls().iter_rows()
    }


def holds_for(seen: Mapping[int, Finding], ranked: list[Row], most: UpperBounds) -> str | None:
    """`seen` is one finding by setting, and `rungs` run from the weakest policy. None if only one policy can tell."""
    finding = min(seen.values(), key=lambda finding: finding.size)
    if finding.kind == "win_rate":
        return None
    informative = [
        policy["setting"] for policy in ranked if policy["setting"] in seen or _rules_out(policy, finding, most)
    ]
    shown = [setting for setting in informative if setting in seen]
    if len(informative) < 2:
        return None
    if shown == informative:
        return "all policies" if len(shown) == len(ranked) else "all policies that can tell"
    if shown == informative[-len(shown) :]:
        return "strong play only"
    return "weak play only" if shown == informative[: len(shown)] else "some policies"


def _rules_out(policy: Row, finding: Finding, most: UpperBounds) -> bool:
    is_informative = _INFORMATIVE_WIN_RATES[0] < policy["win_rate"] < _INFORMATIVE_WIN_RATES[1]
    if finding.kind in ("overpowered", "underpowered") and not is_informative:
        return False
    # None in n runs puts a rate under 3/n.
    otherwise = 3 / policy["runs"] if finding.kind in ("loop", "overflow") else math.inf
    return most.get((finding.kind, finding.id, policy["setting"]), otherwise) < finding.size / 2
