"""Findings, merged over policies and ranked."""

from collections import defaultdict
from dataclasses import asdict, fields
from itertools import chain
from typing import Any

import polars as pl

from echospire_sim.analysis import findings
from echospire_sim.analysis.dataset import SETTING, Dataset
from echospire_sim.analysis.findings import Finding
from echospire_sim.analysis.outcomes import setting_totals

# A fault in the rules comes before any imbalance.
_FIRST = ("loop", "overflow")
_NEEDS_WINS_AND_LOSSES = ("overpowered", "underpowered")
_TELLING_WIN_RATES = (0.02, 0.98)
_GAME = [name for name in SETTING if name != "policy"]
_NUMBERS = dict.fromkeys(["size", "estimate", "low", "high", "q_value"], pl.Float64)
_TYPES: dict[str, Any] = _NUMBERS | {"run_id": pl.UInt64, "spire_tier": pl.Int64, "policies": pl.List(pl.String)}
_COLUMNS = [field.name for field in fields(Finding)[1:]] + [*SETTING, "policies", "holds_for"]


def flags(data: Dataset, items: pl.DataFrame) -> pl.DataFrame:
    found = chain(
        findings.pairs_out_of_band(data),
        findings.outlying_items(data, items),
        findings.unused_cards(data, items),
        findings.unused_abilities(data),
        findings.deadly_encounters(data),
        findings.runaways(data),
        findings.sure_minigames(data),
    )
    # From the weakest policy to the strongest, as measured here.
    ladder = setting_totals(data).filter(pl.col("runs") > 0).join(data.settings, on="setting")
    settings = {
        row["setting"]: row for row in ladder.sort("win_rate", "mean_nodes_cleared", "policy").iter_rows(named=True)
    }
    merged: dict[tuple[Any, ...], dict[int, Finding]] = defaultdict(dict)
    for finding in sorted(found, key=lambda finding: (finding.size, finding.summary)):
        game = tuple(settings[finding.setting][name] for name in _GAME)
        merged[finding.kind, finding.id, game][finding.setting] = finding
    rows = []
    for (kind, _, game), under in merged.items():
        rungs = [row for row in settings.values() if tuple(row[name] for name in _GAME) == game]
        seen = [row for row in rungs if row["setting"] in under]
        labels = {"policies": [row["policy"] for row in seen], "holds_for": _holds_for(kind, rungs, seen)}
        rows.append(seen[-1] | asdict(under[seen[-1]["setting"]]) | labels)
    rows.sort(key=lambda row: (row["kind"] not in _FIRST, -row["size"], row["kind"], row["id"], row["setting"]))
    return pl.DataFrame(
        [[row[name] for name in _COLUMNS] for row in rows],
        {name: _TYPES.get(name, pl.String) for name in _COLUMNS},
        orient="row",
    )


def _holds_for(kind: str, rungs: list[dict[str, Any]], seen: list[dict[str, Any]]) -> str | None:
    """Whether a finding is the game's or the bot's. None where only one policy could have shown it."""
    if kind in _NEEDS_WINS_AND_LOSSES:
        rungs = [row for row in rungs if row in seen or _TELLING_WIN_RATES[0] < row["win_rate"] < _TELLING_WIN_RATES[1]]
    if len(rungs) < 2 or kind == "win_rate":
        return None
    if seen == rungs:
        return "all policies"
    if seen == rungs[-len(seen) :]:
        return "strong play only"
    return "weak play only" if seen == rungs[: len(seen)] else "some policies"
