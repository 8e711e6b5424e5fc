"""Whether a finding is the game's or one policy's, and at which levels of skill it holds.

A policy under which nothing was flagged may only have too few runs, or win too often to tell. It counts against a
finding only if its own figures rule out half of the size that was seen. Cards, relics and fights are compared in
log-odds.
"""

import math
from collections.abc import Mapping

import polars as pl

from echospire_sim.analysis.findings.finding import Finding
from echospire_sim.analysis.findings.skill_gaps import ENDS
from echospire_sim.analysis.findings.unused import SLOTS, ability_use
from echospire_sim.analysis.items import LEAST_PICK_RATE
from echospire_sim.analysis.statistics import Z, log_odds, wilson
from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.formatting import Row
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.telemetry.manifest import level_of

# A finding by setting.
Seen = Mapping[int, Finding]

# Something is too weak only if it is so at every level.
_TOO_WEAK = ("underpowered", "unused")
# `unused` has no size, and one use rules it out.
_RULED_OUT = -1.0
# An estimate stands for itself, with no margin, if the size seen is this many of its standard errors.
_PRECISE = 3


class Ladder:
    def __init__(self, data: StoredSweep, items: pl.DataFrame, encounters: pl.DataFrame) -> None:
        lead, margin = pl.col("log_odds"), Z * pl.col("log_odds_error")
        is_used = (pl.col("plays") > 0) & ((pl.col("taken") > 0) | (pl.col("offers") == 0))
        # Refusing a card is agreeing that it is weak.
        taken = items.filter(pl.col("pick_rate") >= LEAST_PICK_RATE)
        item, encounter, classes = pl.col("item_id"), pl.col("encounter_id"), ability_use(data)
        sources = [
            ("overpowered", items, item, lead + margin),
            ("underpowered", taken, item, margin - lead),
            ("unused", items, item, pl.when(is_used).then(_RULED_OUT)),
            ("overtuned", encounters, encounter, log_odds(pl.col("high")) - log_odds(pl.col("peer_lethality"))),
            ("stall", encounters, encounter, wilson(pl.col("stalls"), pl.col("arrivals"))[1]),
            *(
                ("unused", classes, pl.col("class") + f".{slot}", pl.when(pl.col(slot)).then(_RULED_OUT))
                for slot in SLOTS
            ),
        ]
        # By kind, id and setting: the most that a finding's size can be there.
        self._most = {
            (kind, key, setting): most
            for kind, frame, name, bound in sources
            for key, setting, most in frame.select(name, "setting", most=bound).drop_nulls().iter_rows()
        }
        estimates = taken.select("item_id", "setting", "log_odds", "log_odds_error").drop_nulls()
        self._estimates = {(key, setting): figures for key, setting, *figures in estimates.iter_rows()}
        # Noise takes what a player does not want from half of its offers at most.
        wanted = items.filter(wilson(pl.col("picks"), pl.col("offers"))[0] > 0.5)
        self._wanted = set(wanted.select("item_id", "setting").iter_rows())
        self._refused = set(items.filter(taken=0).select("item_id", "setting").iter_rows())

    def levels(self, seen: Seen, ranked: list[Row]) -> list[str] | None:
        """Those at which it holds. None if it must hold at all of them, and does not."""
        kind, played = next(iter(seen.values())).kind, [policy for policy in ranked if level_of(policy["policy"])]
        if kind == "skill_gap":
            return [*ENDS]
        holding = [policy for policy in played if policy["setting"] in seen]
        if kind in _TOO_WEAK:
            if any(self._rules_out(policy, seen, ranked) for policy in played if policy not in holding):
                return None
            holding = holding and played
        return [level for level in LEVELS if any(level_of(policy["policy"]) == level for policy in holding)]

    def holds_for(self, seen: Seen, ranked: list[Row]) -> str | None:
        """`ranked` runs from the weakest policy. None if only one policy can tell."""
        if next(iter(seen.values())).kind in ("win_rate", "skill_gap"):
            return None
        informative = [one["setting"] for one in ranked if one["setting"] in seen or self._rules_out(one, seen, ranked)]
        shown = [setting for setting in informative if setting in seen]
        if len(informative) < 2:
            return None
        if shown == informative:
            return "all policies" if len(shown) == len(ranked) else "all policies that can tell"
        if shown == informative[-len(shown) :]:
            return "strong play only"
        return "weak play only" if shown == informative[: len(shown)] else "some policies"

    def _rules_out(self, policy: Row, seen: Seen, ranked: list[Row]) -> bool:
        finding, setting = next(iter(seen.values())), policy["setting"]
        size = min(one.size if one.log_odds is None else abs(one.log_odds) for one in seen.values())
        experts = [one["setting"] for one in ranked if one["setting"] in seen and level_of(one["policy"]) == "expert"]
        if finding.kind == "unused" and experts and level_of(policy["policy"]) not in (None, "expert"):
            # It has the expert's weights, so any other use of its own may be noise.
            return (finding.id, experts[0]) in self._refused and (finding.id, setting) in self._wanted
        estimate, error = self._estimates.get((finding.id, setting), (0, math.inf))
        if finding.kind == "underpowered" and _PRECISE * error <= size:
            return bool(-estimate < size / 2)
        # None in n runs puts a rate under 3/n.
        otherwise = 3 / policy["runs"] if finding.kind in ("loop", "overflow") else math.inf
        return bool(self._most.get((finding.kind, finding.id, setting), otherwise) < size / 2)
