"""Whether a finding is the game's or the bot's.

A policy under which nothing was flagged may only have too few runs. It counts against a finding only if its own
interval rules out half of the size that was seen.
"""

import math
from collections.abc import Mapping

import polars as pl

from echospire_sim.analysis.findings.finding import Finding, Row
from echospire_sim.analysis.findings.unused import SLOTS, ability_use
from echospire_sim.analysis.statistics import Z, wilson
from echospire_sim.analysis.stored_sweep import StoredSweep

# By kind, id and setting: the most that a finding's size can be there.
Ceilings = dict[tuple[str, str, int], float]

# Outside these win rates, nothing can move a policy's results much.
_TELLING_WIN_RATES = (0.02, 0.98)
# `unused` has no size, and one use rules it out.
_RULED_OUT = -1.0


def ceilings(data: StoredSweep, items: pl.DataFrame, encounters: pl.DataFrame) -> Ceilings:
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
        for kind, frame, name, ceiling in sources
        for key, setting, most in frame.select(name, "setting", most=ceiling).drop_nulls().iter_rows()
    }


def holds_for(seen: Mapping[int, Finding], rungs: list[Row], most: Ceilings) -> str | None:
    """`seen` is one finding by setting, and `rungs` run from the weakest policy. None if only one policy can tell."""
    finding = min(seen.values(), key=lambda finding: finding.size)
    if finding.kind == "win_rate":
        return None
    telling = [rung["setting"] for rung in rungs if rung["setting"] in seen or _rules_out(rung, finding, most)]
    shown = [setting for setting in telling if setting in seen]
    if len(telling) < 2:
        return None
    if shown == telling:
        return "all policies" if len(shown) == len(rungs) else "all policies that can tell"
    if shown == telling[-len(shown) :]:
        return "strong play only"
    return "weak play only" if shown == telling[: len(shown)] else "some policies"


def _rules_out(rung: Row, finding: Finding, most: Ceilings) -> bool:
    is_telling = _TELLING_WIN_RATES[0] < rung["win_rate"] < _TELLING_WIN_RATES[1]
    if finding.kind in ("overpowered", "underpowered") and not is_telling:
        return False
    # None in n runs puts a rate under 3/n.
    otherwise = 3 / rung["runs"] if finding.kind in ("loop", "overflow") else math.inf
    return most.get((finding.kind, finding.id, rung["setting"]), otherwise) < finding.size / 2
