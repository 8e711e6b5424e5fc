"""Whether stored runs still play as they were stored. No hash can tell of a file that a policy loads for itself."""

import io
import threading
from collections.abc import Callable, Iterator
from itertools import groupby

import polars as pl

from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.plan import Shard
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.shards import play_shard
from echospire_sim.telemetry.manifest import Manifest, StoredShard
from echospire_sim.telemetry.tables import TABLES

Tables = dict[str, pl.DataFrame]

MOST_DIFFERENCES = 4
# At each end of a cell. A built-in policy loads nothing that its version does not cover, so a few runs do for it.
_OWN_POLICY_RUNS = 16
_BUILT_IN_RUNS = 1


def check_stored_runs(
    folder: Location, inputs: WorkerInputs, backend: Callable[[], Backend], progress: bool, manifest: Manifest
) -> None:
    """Plays some runs of each cell again, on the workers that would play the rest, and refuses if any differs."""
    samples = dict(_samples(inputs, manifest))
    if not samples:
        return
    workers = backend()
    with progress_bar("Checking stored runs", sum(len(sample.runs) for sample in samples), 0, progress) as advance:
        for sample, files in workers.map(_play_sample, samples):
            now = read_tables(files)
            run_ids = now["runs"]["run_id"].to_list()
            then = read_tables({table: (folder / samples[sample].path(table)).read_bytes() for table in TABLES})
            if run_differences(then, now, run_ids):
                run_id, found = next((one, found) for one in run_ids if (found := run_differences(then, now, [one])))
                raise InputError(
                    f"{folder}: holds runs that no longer play as they were stored, now left as they are. "
                    "Choose a new folder for --out.",
                    f"  run {run_id} of {sample.cell}: {'; '.join(found[:MOST_DIFFERENCES])}",
                    f"  Either {sample.cell.policy_id} loads something that has changed, such as its weights, "
                    "or it does not play the same way twice.",
                )
            advance(len(sample.runs))


def _samples(inputs: WorkerInputs, manifest: Manifest) -> Iterator[tuple[Shard, StoredShard]]:
    """A cell's first runs and its last, which may have been stored at different times."""
    experiment = manifest.experiment
    ordered = sorted(manifest.shards, key=lambda shard: (shard.cell, shard.first))
    for number, of_cell in groupby(ordered, lambda shard: shard.cell):
        cell, shards = experiment.cells[number], list(of_cell)
        most = _OWN_POLICY_RUNS if inputs.policies[cell.policy_id].module == "own" else _BUILT_IN_RUNS
        first, last = shards[0], shards[-1]
        early, end = min(most, first.runs), last.first + last.runs
        yield Shard(cell, experiment.seed, range(first.first, first.first + early), number), first
        if late := min(most, last.runs, end - first.first - early):
            yield Shard(cell, experiment.seed, range(end - late, end), number), last


def _play_sample(inputs: WorkerInputs, sample: Shard, stop: threading.Event) -> tuple[Shard, dict[str, bytes]]:
    return sample, play_shard(inputs, sample, stop)[1]


def read_tables(files: dict[str, bytes]) -> Tables:
    return {table: pl.read_parquet(io.BytesIO(data)) for table, data in files.items()}


def run_differences(then: Tables, now: Tables, run_ids: list[int]) -> list[str]:
    found, is_asked = [], pl.col("run_id").is_in(pl.Series(run_ids, dtype=pl.UInt64).implode())
    for table in now:
        old, new = (tables[table].filter(is_asked) for tables in (then, now))
        if old.height != new.height:
            found.append(f"{table} had {old.height} rows and now has {new.height}")
            continue
        # A later release may add columns, and hashes content by its own schema.
        shared = [name for name in old.columns if name in new.columns and name != "content_version"]
        for name in (name for name in shared if old[name].to_list() != new[name].to_list()):
            found.append(
                f"{name} was {old[name][0]} and is now {new[name][0]}" if table == "runs" else f"{table}.{name} differs"
            )
    return found
