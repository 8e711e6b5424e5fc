"""What every kind of finding shares."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from echospire_sim.analysis.stored_sweep import StoredSweep
from echospire_sim.authoring.suggestions import Edits
from echospire_sim.formatting import Row
from echospire_sim.ruleset.content import Content

FALSE_DISCOVERY_RATE = 0.05
IS_DISCOVERY = pl.col("q_value") <= FALSE_DISCOVERY_RATE


@dataclass(kw_only=True)
class Finding:
    setting: int
    kind: str
    id: str
    # In fractions of a win rate, or of the runs affected.
    size: float = 0
    # For a card, a relic or a fight: how far it is from its peers, on the scale on which levels are compared.
    log_odds: float | None = None
    summary: str
    evidence: str
    run_id: int | None
    changes: Edits
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    q_value: float | None = None


def rows_with_content(data: StoredSweep, frame: pl.DataFrame) -> Iterator[tuple[Row, Content]]:
    labelled = frame if "variant" in frame.columns else frame.join(data.settings, on="setting")
    return ((row, data.content_of(row["variant"])) for row in labelled.iter_rows(named=True))


def interval(row: Row, estimate: str) -> Row:
    """The fields of a finding that rests on this column."""
    return {"estimate": row[estimate], "low": row["low"], "high": row["high"], "q_value": row.get("q_value")}
