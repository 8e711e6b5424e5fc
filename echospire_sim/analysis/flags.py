"""Findings, merged over policies and ranked."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Any

import polars as pl

from echospire_sim.analysis.encounters import encounter_figures
from echospire_sim.analysis.findings import faults, fights, ladder, outliers, pairs, unused
from echospire_sim.analysis.findings.finding import Finding
from echospire_sim.analysis.outcomes import setting_totals
from echospire_sim.analysis.stored_sweep import SETTING, StoredSweep
from echospire_sim.authoring.suggestions import as_options

# A fault in the rules comes before any imbalance.
_FIRST = ("loop", "overflow")
_GAME = [name for name in SETTING if name != "policy"]
_NUMBERS = dict.fromkeys(["size", "estimate", "low", "high", "q_value"], pl.Float64)
_TYPES: dict[str, Any] = _NUMBERS | {"run_id": pl.UInt64, "spire_tier": pl.Int64, "policies": pl.List(pl.String)}
_COLUMNS = [field.name for field in fields(Finding)[1:]] + ["suggestion", *SETTING, "policies", "holds_for"]


def _findings(data: StoredSweep, items: pl.DataFrame, encounters: pl.DataFrame) -> Iterator[Finding]:
    yield from pairs.pairs_out_of_band(data)
    yield from outliers.outlying_items(data, items)
    yield from unused.unused_cards(data, items)
    yield from unused.unused_abilities(data)
    yield from fights.deadly_encounters(data, encounters)
    yield from fights.stalling_encounters(data, encounters)
    yield from faults.loops_and_overflows(data)
    yield from faults.unlosable_minigames(data)


def flags(data: StoredSweep, items: pl.DataFrame) -> pl.DataFrame:
    """A finding that several policies show has the evidence of the strongest."""
    encounters = encounter_figures(data)
    upper_bounds = ladder.upper_bounds(data, items, encounters)
    played = setting_totals(data).filter(pl.col("runs") > 0).join(data.settings, on="setting")
    # From the weakest policy to the strongest, as measured here.
    ranked = played.sort("win_rate", "mean_nodes_cleared", "policy").to_dicts()
    games = {policy["setting"]: tuple(policy[name] for name in _GAME) for policy in ranked}
    merged: dict[tuple[Any, ...], dict[int, Finding]] = defaultdict(dict)
    for finding in sorted(_findings(data, items, encounters), key=lambda finding: (finding.size, finding.summary)):
        merged[games[finding.setting], finding.kind, finding.id][finding.setting] = finding
    rows: list[dict[str, Any]] = []
    for (game, *_), seen in merged.items():
        of_game = [policy for policy in ranked if games[policy["setting"]] == game]
        under = [policy for policy in of_game if policy["setting"] in seen]
        labels = {
            "policies": [policy["policy"] for policy in under],
            "holds_for": ladder.holds_for(seen, of_game, upper_bounds),
        }
        finding = seen[under[-1]["setting"]]
        # The values are of several types, which one column cannot hold.
        edits = {"changes": json.dumps(finding.changes), "suggestion": as_options(finding.changes)}
        rows.append(under[-1] | asdict(finding) | edits | labels)
    rows.sort(key=lambda row: (row["kind"] not in _FIRST, -row["size"], row["kind"], row["id"], row["setting"]))
    return pl.DataFrame(
        [[row[name] for name in _COLUMNS] for row in rows],
        {name: _TYPES.get(name, pl.String) for name in _COLUMNS},
        orient="row",
    )
