"""What the tables record of each pair of runs, as sets of pairs."""

from collections.abc import Iterable
from functools import cached_property, reduce
from operator import or_

import numpy as np
import polars as pl

from echospire_sim.analysis.edits.references import Prerequisite
from echospire_sim.analysis.stored_sweep import StoredSweep

# A set of pairs of runs, with one bit for each row of `pairs`.
Runs = int


def union(sets: Iterable[Runs]) -> Runs:
    return reduce(or_, sets, 0)


class PairedRuns:
    """A pair has seen whatever either of its runs has."""

    def __init__(self, data: StoredSweep, pairs: pl.DataFrame) -> None:
        self._data, self._pairs = data, pairs
        self._sides = pl.concat(
            pairs.select(run_id=side).with_row_index("pair") for side in ("before_run_id", "run_id")
        )
        self._events: dict[str, dict[tuple[str, str], Runs]] = {}
        self._filtered: dict[tuple[str, object], Runs] = {}
        self.all: Runs = (1 << pairs.height) - 1

    @cached_property
    def differed(self) -> Runs:
        """The pairs whose runs differ in any row of any table."""
        return self._sets("differing_runs").get(("differed", ""), 0)

    def saw(self, table: str, event: str, key: str = "") -> Runs:
        """The query `seen_in_TABLE.sql` lists the events."""
        return self._sets(f"seen_in_{table}").get((event, key), 0)

    def labelled(self, column: str, value: str) -> Runs:
        holds = pl.col(column).str.split(",").list.contains(value) if column == "unlocks" else pl.col(column) == value
        return self._where((column, value), holds)

    def at_least(self, column: str, least: int) -> Runs:
        return self._where((column, least), pl.col(column) >= least)

    def having(self, needs: Iterable[Prerequisite]) -> Runs:
        """The pairs that were played with one of these."""
        return union(map(self._having, needs))

    def as_column(self, runs: Runs) -> pl.Series:
        height = self._pairs.height
        packed = np.frombuffer(runs.to_bytes(height // 8 + 1, "little"), np.uint8)
        return pl.Series(np.unpackbits(packed, count=height, bitorder="little"), dtype=pl.Int64)

    def _having(self, need: Prerequisite) -> Runs:
        runs = self.at_least("spire_tier", need.tier)
        for column, value in zip(("class", "faction", "quest", "difficulty", "unlocks"), need[:5], strict=True):
            runs &= self.labelled(column, value) if value else self.all
        return runs

    def _where(self, key: tuple[str, object], condition: pl.Expr) -> Runs:
        if key not in self._filtered:
            chosen = self._pairs.select(condition).to_series().to_numpy()
            self._filtered[key] = int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")
        return self._filtered[key]

    def _sets(self, query: str) -> dict[tuple[str, str], Runs]:
        if query not in self._events:
            self._data.database.register("sides", self._sides)
            rows = self._data.database.named(query, last=self._pairs.height - 1).iter_rows()
            self._events[query] = {(event, key): int.from_bytes(bits) & self.all for event, key, bits in rows}
        return self._events[query]
