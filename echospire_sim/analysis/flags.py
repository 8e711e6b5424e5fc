"""Findings, merged over policies and ranked."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Any

import polars as pl

from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.findings import faults, fights, outliers, pairs, skill_gaps, unused
from echospire_sim.analysis.findings.finding import Finding
from echospire_sim.analysis.findings.ladder import Ladder
from echospire_sim.analysis.outcomes import setting_totals
from echospire_sim.analysis.play.builds import one_build_findings
from echospire_sim.analysis.play.choices import false_choice_findings
from echospire_sim.analysis.stored_sweep import GAME, SETTING, StoredSweep
from echospire_sim.authoring.suggestions import as_options
from echospire_sim.telemetry.manifest import level_of

# A fault in the rules comes before any imbalance. What may be meant comes after.
_RANKS = {"loop": -1, "overflow": -1, "false_choice": 1, "skill_gap": 2, "one_build": 3}
_NUMBERS = dict.fromkeys(["size", "log_odds", "estimate", "low", "high", "q_value"], pl.Float64)
_TYPES: dict[str, Any] = _NUMBERS | {"run_id": pl.UInt64, "spire_tier": pl.Int64}
_TYPES |= dict.fromkeys(["policies", "levels"], pl.List(pl.String))
_COLUMNS = [field.name for field in fields(Finding)[1:]] + ["suggestion", *SETTING, "policies", "levels", "holds_for"]


def _findings(data: StoredSweep, items: pl.DataFrame, encounters: pl.DataFrame) -> Iterator[Finding]:
    yield from pairs.pairs_out_of_band(data)
    yield from outliers.outlying_items(data, items)
    yield from unused.unused_cards(data, items)
    yield from unused.unused_abilities(data)
    yield from fights.deadly_encounters(data, encounters)
    yield from fights.stalling_encounters(data, encounters)
    yield from skill_gaps.skill_gaps(data, items, encounters)
    yield from faults.loops_and_overflows(data)
    yield from faults.unlosable_minigames(data)
    yield from false_choice_findings(data)


def flags(data: StoredSweep, items: pl.DataFrame, builds: pl.DataFrame) -> pl.DataFrame:
    """A finding that several policies show has the evidence of the strongest, or of the level where it is largest."""
    encounters = encounter_figures(data)
    ladder = Ladder(data, items, encounters)
    played = setting_totals(data).filter(pl.col("runs") > 0).join(data.settings, on="setting")
    # From the weakest policy to the strongest, as measured here.
    ranked = played.sort("win_rate", "mean_nodes_cleared", "policy").to_dicts()
    games = {policy["setting"]: tuple(policy[name] for name in GAME) for policy in ranked}
    merged: dict[tuple[Any, ...], dict[int, Finding]] = defaultdict(dict)
    found = [*_findings(data, items, encounters), *one_build_findings(data, builds)]
    for finding in sorted(found, key=lambda finding: (finding.size, finding.summary)):
        merged[games[finding.setting], finding.kind, finding.id][finding.setting] = finding
    rows: list[dict[str, Any]] = []
    for (game, *_), seen in merged.items():
        of_game = [policy for policy in ranked if games[policy["setting"]] == game]
        under = [policy for policy in of_game if policy["setting"] in seen]
        if (levels := ladder.levels(seen, of_game)) is None:
            continue
        labels = {
            "policies": [policy["policy"] for policy in under],
            "levels": levels,
            "holds_for": ladder.holds_for(seen, of_game),
        }
        at_levels = [policy for policy in reversed(under) if level_of(policy["policy"])]
        shown = max(at_levels, key=lambda policy: seen[policy["setting"]].size, default=under[-1])
        finding = seen[shown["setting"]]
        # The values are of several types, which one column cannot hold.
        edits = {"changes": json.dumps(finding.changes), "suggestion": as_options(finding.changes)}
        rows.append(shown | asdict(finding) | edits | labels)
    rows.sort(key=lambda row: (_RANKS.get(row["kind"], 0), -row["size"], row["kind"], row["id"], row["setting"]))
    return pl.DataFrame(
        [[row[name] for name in _COLUMNS] for row in rows],
        {name: _TYPES.get(name, pl.String) for name in _COLUMNS},
        orient="row",
    )
