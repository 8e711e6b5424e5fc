"""Results as plain data, for JSON."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import polars as pl

from echospire_sim.analysis.comparison import ComparisonFigures
from echospire_sim.analysis.findings.pairs import judged_setting
from echospire_sim.report.results import Results

REPORT_FIGURES: tuple[str, ...] = (
    "flags",
    "cards",
    "relics",
    "enemies",
    "overall",
    "mechanics",
    "economy",
    "minigames",
    "caps",
)
REPORT_FIGURES += ("worth", "false_choices", "builds", "luck", "lengths", "close_calls", "people", "people_cards")


def json_rows(frame: pl.DataFrame) -> list[dict[str, Any]]:
    """Seeds and run ids become strings, since JavaScript would round them."""
    return (
        frame.cast({pl.UInt64: pl.String, pl.Decimal: pl.Float64})
        .with_columns(
            pl.when(pl.col(name).is_finite()).then(pl.col(name))
            for name, kind in frame.schema.items()
            if kind.is_float()
        )
        .to_dicts()
    )


def study_document(found: Any) -> dict[str, Any]:
    """Of a dataclass that holds frames, such as what `builds`, `synergies` and `seeds` give."""
    return {name: json_rows(part) if isinstance(part, pl.DataFrame) else part for name, part in vars(found).items()}


def target_document(results: Results) -> dict[str, Any]:
    bands = results.content.pack.rules.bands.items()
    listed = [{"policy": policy, "difficulty": level, "band": list(band.shares)} for (policy, level), band in bands]
    return {"band": list(results.target), "setting": judged_setting(results.content), "all": listed}


def sweep_document(results: Results, figures: Iterable[str]) -> dict[str, Any]:
    totals = {name: getattr(results.manifest, name) for name in ("runs", "decisions", "seconds", "digest")}
    totals |= {"target": target_document(results), "adapted": results.adapted}
    frames = {"cells": results.win_rates()} | {name: getattr(results, name)() for name in figures}
    return {"finished": results.finished, **totals} | {name: json_rows(frame) for name, frame in frames.items()}


def comparison_document(found: ComparisonFigures) -> dict[str, Any]:
    totals = {name: value for name, value in vars(found).items() if name != "folder"}
    frames = {name: json_rows(value) for name, value in totals.items() if isinstance(value, pl.DataFrame)}
    totals["unadapted"] = found.unadapted and comparison_document(found.unadapted)
    return totals | frames | {"edits": [*map(asdict, found.edits)], "runs": 2 * found.pairs}
