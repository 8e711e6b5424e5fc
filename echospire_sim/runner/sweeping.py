"""Plays an experiment into a results folder."""

import time
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.errors import InputError, JobError
from echospire_sim.runner.backends import Placement
from echospire_sim.runner.plan import missing_shards
from echospire_sim.runner.player import engine_version, policy_version
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.shards import play_shard
from echospire_sim.telemetry.manifest import Experiment, Manifest
from echospire_sim.telemetry.store import Store, open_store

RESULTS = Path("results")


class InterruptedSweep(KeyboardInterrupt):
    """Ctrl-C, with where the finished shards are."""


def new_folder() -> Path:
    """A folder under `results` that nothing else has."""
    stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    for attempt in count():
        folder = RESULTS / (f"{stamp}-{attempt + 1}" if attempt else stamp)
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(f"{folder}: cannot be made: {error.strerror}. Name a folder with --out.") from None
        return folder
    raise AssertionError


def play_experiment(
    content: Content, experiment: Experiment, folder: Path, where: Placement, progress: bool
) -> Manifest:
    """Play what the folder does not yet hold."""
    policies = {cell.policy_id: policy_version(cell.policy_id) for cell in experiment.cells}
    wanted = Manifest(
        experiment=experiment,
        engine=engine_version(),
        policies=policies,
        content=content.hash,
        started=datetime.now(UTC),
    )
    resume = f"Finished shards are kept: run the same command with --out {folder} to go on."
    try:
        with open_store(folder, wanted, content.snapshot_json) as store:
            if store.manifest.runs < store.manifest.planned_runs:
                _play_missing(content, store, where, progress)
    except KeyboardInterrupt:
        raise InterruptedSweep(f"Stopped. {resume}") from None
    except OSError as error:
        raise JobError(f"{error.filename or folder}: {error.strerror}. {resume}") from None
    return store.manifest


def _play_missing(content: Content, store: Store, where: Placement, progress: bool) -> None:
    manifest = store.manifest
    with (
        where.open(content, manifest.policies) as backend,
        progress_bar("Playing runs", manifest.planned_runs, manifest.runs, progress) as advance,
    ):
        began = time.perf_counter() - manifest.seconds
        for shard, files in backend.map(play_shard, missing_shards(manifest, backend.workers)):
            store.add(shard, files)
            manifest.seconds = time.perf_counter() - began
            advance(shard.runs)
