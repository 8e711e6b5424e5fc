"""The one function that both back ends run: play a shard, and encode its tables."""

import threading
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any

import numpy as np

from echospire_sim.core.vocabulary import Outcome
from echospire_sim.game.setup import run_setup
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.errors import JobError
from echospire_sim.runner.plan import Shard, seed_key
from echospire_sim.runner.player import Playbook, Player
from echospire_sim.runner.playout import RUN_EVENTS, Batch
from echospire_sim.runner.selection import cell_spec
from echospire_sim.telemetry.manifest import StoredShard
from echospire_sim.telemetry.store import fingerprint
from echospire_sim.telemetry.tables import (
    COLUMNS,
    EVENT_COLUMNS,
    EVENTS,
    TABLES,
    Column,
    Columns,
    Encoder,
    scrambled,
    sums_by_run,
)


@lru_cache(maxsize=4)
def _encoder(content: Content) -> Encoder:
    return Encoder(content.symbols)


@cache
def _dtype(row: type) -> np.dtype[Any]:
    return np.dtype(row)


def _rows(array: Any, count: int) -> Column:
    return np.frombuffer(array, _dtype(array._type_), count)


def play_shard(playbook: Playbook, shard: Shard, stop: threading.Event) -> tuple[StoredShard, dict[str, bytes]]:
    cell = shard.cell
    content = playbook.contents[cell.variant]
    player = Player.ready(content, run_setup(content, cell_spec(cell)), playbook.policies[cell.policy_id])
    player.keeps_events = shard.events
    key = seed_key(shard.seed, cell.class_id, cell.faction_id)
    encoder = _encoder(content)
    parts: dict[str, dict[str, list[Column]]] = {
        table: defaultdict(list) for table in [*TABLES, *[EVENTS] * shard.events]
    }
    digest = 0
    for batch in player.batches(key, range(shard.first, shard.first + shard.runs), stop, totals_only=False):
        run_hashes = np.zeros(batch.played, np.uint64)
        for table in parts:
            columns, rows_per_run = _columns(batch, table, cell.first_run_id)
            if table != EVENTS:
                run_hashes += sums_by_run(encoder.row_hashes(table, columns), rows_per_run)
            for name, column in columns.items():
                parts[table][name].append(column)
        digest += int(scrambled(run_hashes).sum())
    tables = {table: {name: np.concatenate(pieces) for name, pieces in parts[table].items()} for table in parts}
    labels = cell.model_dump() | {"content_version": content.hash}
    files = {table: encoder.parquet(tables[table], labels if table == "runs" else {}) for table in tables}
    stored = StoredShard(
        cell=shard.cell_number,
        first=shard.first,
        runs=shard.runs,
        wins=int((tables["runs"]["outcome"] == Outcome.WIN).sum()),
        decisions=int(tables["runs"]["decisions"].sum(dtype=np.int64)),
        digest=f"{digest % 2**64:016x}",
        files={table: fingerprint(data) for table, data in files.items()},
    )
    return stored, files


def _columns(batch: Batch, table: str, first_id: int) -> tuple[Columns, Column]:
    """A batch's rows of one table, copied out column by column, and how many each run has."""
    index = _rows(batch.index, batch.played)
    rows_per_run = np.ones(batch.played, np.int32) if table == "runs" else index[table]
    if table == EVENTS and rows_per_run.max() > RUN_EVENTS:
        raise JobError(f"a run has more than {RUN_EVENTS:,} events, which is the limit for --events.")
    rows = _rows(getattr(batch, table), rows_per_run.sum())
    run_ids = np.arange(batch.played, dtype=np.uint64) + np.uint64(first_id + batch.first)
    columns = {
        name: (index if name == "seed" else rows)[name].copy() for name in COLUMNS.get(table, EVENT_COLUMNS).split()
    }
    return {"run_id": run_ids.repeat(rows_per_run)} | columns, rows_per_run
