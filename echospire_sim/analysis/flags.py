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
    yield from faults.runaways(data)
    yield from faults.sure_minigames(data)


def flags(data: StoredSweep, items: pl.DataFrame) -> pl.DataFrame:
    """A finding that several policies show has the evidence of the strongest."""
    encounters = encounter_figures(data)
    ceilings = ladder.ceilings(data, items, encounters)
    played = setting_totals(data).filter(pl.col("runs") > 0).join(data.settings, on="setting")
    # From the weakest policy to the strongest, as measured here.
    rungs = played.sort("win_rate", "mean_nodes_cleared", "policy").to_dicts()
    games = {rung["setting"]: tuple(rung[name] for name in _GAME) for rung in rungs}
    merged: dict[tuple[Any, ...], dict[int, Finding]] = defaultdict(dict)
    for finding in sorted(_findings(data, items, encounters), key=lambda finding: (finding.size, finding.summary)):
        merged[games[finding.setting], finding.kind, finding.id][finding.setting] = finding
    rows: list[dict[str, Any]] = []
    for (game, *_), seen in merged.items():
        of_game = [rung for rung in rungs if games[rung["setting"]] == game]
        under = [rung for rung in of_game if rung["setting"] in seen]
        labels = {
            "policies": [rung["policy"] for rung in under],
            "holds_for": ladder.holds_for(seen, of_game, ceilings),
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
