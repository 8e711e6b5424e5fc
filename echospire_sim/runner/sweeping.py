"""Plays an experiment into a results folder."""

import logging
import time
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.errors import InputError, JobError
from echospire_sim.runner.backends import Placement
from echospire_sim.runner.plan import missing_shards, set_targets
from echospire_sim.runner.player import Playbook, engine_version, is_slow
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.shards import play_shard
from echospire_sim.telemetry.manifest import CONTENT, POLICY_FOLDER, Experiment, Manifest
from echospire_sim.telemetry.store import Store, open_store

RESULTS = Path("results")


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
    playbook: Playbook, base: Content, experiment: Experiment, folder: Path, where: Placement, progress: bool
) -> Manifest:
    """Play what the folder does not yet hold."""
    policies = {key: policy.version for key, policy in playbook.policies.items()}
    wanted = Manifest(
        experiment=experiment,
        engine=engine_version(),
        policies=policies,
        content=base.hash,
        started=datetime.now(UTC),
    )
    resume = f"Finished shards are kept: run the same command with --out {folder} to go on."
    try:
        with open_store(folder, wanted, _inputs(playbook, base, experiment)) as store:
            set_targets(store.manifest)
            if missing_shards(store.manifest, 1):
                _play_missing(playbook, store, where, progress)
    except KeyboardInterrupt:
        logging.getLogger("echospire").warning("Stopped. %s", resume)
        raise
    except JobError as error:
        raise JobError(f"{error}\nFinished shards are kept in {folder}.") from None
    except OSError as error:
        raise JobError(f"{error.filename or folder}: {error.strerror}. {resume}") from None
    return store.manifest


def _inputs(playbook: Playbook, base: Content, experiment: Experiment) -> dict[str, str]:
    """What a replay needs, by its path in the results folder."""
    files = {f"{POLICY_FOLDER}/{key}": policy.text for key, policy in playbook.policies.items() if "." in key}
    files |= {variant.file: playbook.contents[name].snapshot_json for name, variant in experiment.variants.items()}
    return {CONTENT: base.snapshot_json} | files


def _play_missing(playbook: Playbook, store: Store, where: Placement, progress: bool) -> None:
    manifest = store.manifest
    slow = {key for key, policy in playbook.policies.items() if is_slow(policy)}
    with where.open(playbook) as backend:
        began = time.perf_counter() - manifest.seconds
        while shards := missing_shards(manifest, backend.workers, slow):
            with progress_bar("Playing runs", manifest.planned_runs, manifest.runs, progress) as advance:
                for shard, files in backend.map(play_shard, shards):
                    store.add(shard, files)
                    manifest.seconds = time.perf_counter() - began
                    advance(shard.runs)
            set_targets(manifest)
