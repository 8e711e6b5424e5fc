"""The one function that both back ends run: play a shard, and encode its tables."""

import threading
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from echospire_sim.core.runtime.records import raw_bytes
from echospire_sim.core.vocabulary import Outcome
from echospire_sim.errors import JobError
from echospire_sim.ruleset.content import Content
from echospire_sim.runner.batches import RUN_EVENTS, Batch, RunIndex
from echospire_sim.runner.plan import Shard, ShardGroup
from echospire_sim.runner.player import Player, WorkerInputs
from echospire_sim.runner.sharing import in_turn
from echospire_sim.telemetry.encoding import Column, Encoder, TableFile
from echospire_sim.telemetry.manifest import StoredShard
from echospire_sim.telemetry.store import fingerprint
from echospire_sim.telemetry.tables import COLUMNS, EVENT_COLUMNS, EVENTS, TABLES, add_digests

PlayedShard = tuple[StoredShard, dict[str, bytes]]

_INDEX = np.dtype(RunIndex)


@lru_cache(maxsize=4)
def _encoder(symbols: tuple[str, ...]) -> Encoder:
    return Encoder(list(symbols))


def play_shard(inputs: WorkerInputs, shard: Shard, stop: threading.Event) -> PlayedShard:
    player = inputs.player(shard.cell)
    player.keeps_events = shard.events
    return _played_by(player, shard, stop)


def play_shards(inputs: WorkerInputs, group: ShardGroup, stop: threading.Event) -> list[PlayedShard]:
    lead, *others = shards = group.shards
    if not others:
        return [play_shard(inputs, lead, stop)]
    players = in_turn([inputs.player(shard.cell) for shard in shards], lead.runs)
    return [_played_by(player, shard, stop) for player, shard in zip(players, shards, strict=True)]


def _played_by(player: Player, shard: Shard, stop: threading.Event) -> PlayedShard:
    return encode_shard(player.content, shard, player.batches(shard.key, shard.runs, stop, shard.cell.first_run_id))


def encode_shard(content: Content, shard: Shard, batches: Iterable[Batch], **own_labels: str) -> PlayedShard:
    labels = shard.cell.model_dump() | own_labels | {"content_version": content.hash}
    encoder = _encoder(tuple(content.symbols))
    writers = {
        table: TableFile(encoder, labels if table == "runs" else {}) for table in [*TABLES, *[EVENTS] * shard.events]
    }
    wins = decisions = 0
    digests = []
    for batch in batches:
        tables = {table: batch_columns(batch, table) for table in writers}
        for table, writer in writers.items():
            writer.write(tables[table])
        wins += int((tables["runs"]["outcome"] == int(Outcome.WIN)).sum())
        decisions += int(tables["runs"]["decisions"].sum(dtype=np.int64))
        digests.append(f"{batch.digest:x}")
    files = {table: writer.finish() for table, writer in writers.items()}
    stored = StoredShard(
        cell=shard.cell_number,
        first=shard.runs.start,
        runs=len(shard.runs),
        wins=wins,
        decisions=decisions,
        digest=add_digests(*digests),
        files={table: fingerprint(data) for table, data in files.items()},
    )
    return stored, files


def batch_column(table: object, name: str, rows: int) -> Column:
    return np.asarray(getattr(table, name))[:rows]


def batch_columns(batch: Batch, table: str) -> dict[str, Column]:
    """Views of a batch's rows of one table."""
    index = np.frombuffer(raw_bytes(batch.index), _INDEX, batch.played)
    if table == EVENTS and index[EVENTS].max() > RUN_EVENTS:
        raise JobError(f"a run has more than {RUN_EVENTS:,} events, which is the limit for --events.")
    first = batch.first_id + batch.first
    run_ids = np.arange(first, first + batch.played, dtype=np.uint64).repeat(1 if table == "runs" else index[table])
    held = getattr(batch, table)
    return {"run_id": run_ids} | {
        name: index[name].copy() if name == "seed" else batch_column(held, name, len(run_ids))
        for name in COLUMNS.get(table, EVENT_COLUMNS).split()
    }
