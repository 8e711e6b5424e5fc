"""Plays an experiment into a results folder."""

import logging
import socket
import threading
import time
from collections.abc import Callable, Container
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cache, partial
from itertools import chain, count
from pathlib import Path

from echospire_policies.learned.loading import class_file
from echospire_policies.user.loading import file_hashes
from echospire_sim.errors import InputError, JobError, os_errors_as
from echospire_sim.files.locations import Location
from echospire_sim.files.locks import sole_writer
from echospire_sim.files.object_storage import S3Path
from echospire_sim.files.writing import TEMPORARY, remove_file
from echospire_sim.ruleset.loading.players import Players
from echospire_sim.ruleset.loading.stored_players import VARIANTS_FOLDER, weights_path
from echospire_sim.runner.backends.interface import Backend
from echospire_sim.runner.plan import ShardGroup, go_on, grouped, missing_shards, set_targets, twin_cells
from echospire_sim.runner.player import WorkerInputs, engine_version, is_slow
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import RunRequest
from echospire_sim.runner.shards import PlayedShard, play_shards
from echospire_sim.runner.sharing import LEAST_SHARED_RUNS, can_share, compile_for_sharing
from echospire_sim.runner.storing.stored_runs import check_stored_runs
from echospire_sim.shell_commands import command_line
from echospire_sim.telemetry.manifest import (
    CONTENT,
    FORMAT,
    MANIFEST,
    POLICY_FILES_FORMAT,
    REPORT,
    Cell,
    Experiment,
    Manifest,
    Variant,
    policy_order,
    read_manifest,
)
from echospire_sim.telemetry.resuming import check_same_sweep
from echospire_sim.telemetry.store import Store, make_room, open_store, upload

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


def check_folder(request: RunRequest, folder: Location, precision: float | None = None, events: bool = False) -> None:
    """Refuses what `play_experiment` would, before the players spend minutes adapting. Their weights are not known."""
    wanted = _new_manifest(request, "", precision, events)
    for variant in wanted.experiment.variants.values():
        variant.players.clear()
    make_room(folder)
    with os_errors_as(f"{folder}: cannot be used for results", "Choose another --out."), sole_writer(folder):
        if folder / MANIFEST in folder.iterdir():
            check_same_sweep(folder, read_manifest(folder), wanted, request.content)


def play_experiment(
    request: RunRequest,
    folder: Location,
    question: str,
    precision: float | None,
    events: bool,
    after_policy: Callable[[Manifest, str], None] | None = None,
    unsettled: Callable[[Manifest], Container[Cell]] | None = None,
) -> Manifest:
    """Play what the folder does not yet hold. With `after_policy`, the policies play in turn, and it hears of each.

    With `unsettled`, it stops early: at each look, only the cells that this gives play on.
    """
    wanted, inputs = _new_manifest(request, question, precision, events), request.inputs
    wanted.experiment.stops_early = unsettled is not None
    resume = f"Finished shards are kept: run the same command with --out {command_line(folder)} to go on."
    # Started at the first need, and once only. They stop before the store closes, or if it fails to open.
    workers = ExitStack()
    backend = cache(lambda: workers.enter_context(request.open_workers()))
    recheck = partial(check_stored_runs, folder, inputs, backend, request.progress)
    try:
        with (
            workers,
            open_store(folder, wanted, request.content, _replay_files(request, wanted), set_targets, recheck) as store,
            workers,
        ):
            goes_on = True
            while goes_on:
                if missing_shards(store.manifest, 1):
                    # It would describe only some of the runs.
                    if folder / REPORT in folder.iterdir():
                        remove_file(folder / REPORT)
                    _play_missing(inputs, store, backend(), request.progress, after_policy)
                stops_early = store.manifest.experiment.stops_early
                goes_on = unsettled is not None and stops_early and go_on(store.manifest, unsettled(store.manifest))
    except KeyboardInterrupt:
        logging.getLogger("echospire").warning("Stopped. %s", resume)
        raise
    except JobError as error:
        raise JobError(f"{error}\nFinished shards are kept in {folder}.") from None
    except OSError as error:
        raise JobError(f"{_blamed(error, folder)}: {error.strerror or error}. {resume}") from None
    return store.manifest


def _new_manifest(request: RunRequest, question: str, precision: float | None, events: bool) -> Manifest:
    variants = {}
    for name, (content, series, swept, _) in request.played.items():
        file = CONTENT if content.hash == request.content.hash else f"{VARIANTS_FOLDER}/{content.hash}.json"
        players, *trainings = ({hero: one[hero].hash for hero in one} for one in _weights_played(request, name))
        variants[name] = Variant(
            content=content.hash, file=file, series=series, swept=dict(swept), players=players, trainings=trainings
        )
    brought = {key: file_hashes(policy.files) for key, policy in request.policies.items() if policy.files}
    return Manifest(
        format=POLICY_FILES_FORMAT if brought or any(one.players for one in variants.values()) else FORMAT,
        experiment=Experiment(
            question=question,
            cells=request.cells,
            variants=variants,
            runs=request.runs,
            precision=precision,
            events=events,
            seed=request.seed,
        ),
        engine=engine_version(),
        policies={key: policy.version for key, policy in request.policies.items()},
        policy_files=brought,
        learned_policies=[key for key, policy in request.policies.items() if policy.is_learned],
        content=request.content.hash,
        adapted=request.adapted,
        started=datetime.now(UTC),
    )


def _weights_played(request: RunRequest, variant: str) -> list[Players]:
    """For each training."""
    played, heroes = request.played[variant], request.learned_classes(variant)
    return [{hero: class_file(content, hero) for hero in heroes} for content in (played.content, *played.trainings)]


def _blamed(error: OSError, folder: Location) -> object:
    """A temporary file's name would mean nothing to the user."""
    return folder if str(error.filename or TEMPORARY).endswith(TEMPORARY) else error.filename


def _replay_files(request: RunRequest, manifest: Manifest) -> dict[str, bytes]:
    """What a replay needs, by its path in the results folder."""
    files = {CONTENT: request.content.snapshot_json.encode()}
    for name, variant in manifest.experiment.variants.items():
        files[variant.file] = request.played[name].content.snapshot_json.encode()
        for players in _weights_played(request, name):
            files |= {weights_path(weights.hash): weights.data for weights in players.values()}
    for key, policy in request.policies.items():
        if "." in key:
            folder = manifest.policy_path(key).rpartition("/")[0]
            files |= {f"{folder}/{name}": data for name, data in [(key, policy.text.encode()), *policy.files]}
    return files


def _play_and_upload(
    folder: S3Path, inputs: WorkerInputs, group: ShardGroup, stop: threading.Event
) -> list[PlayedShard]:
    played = play_shards(inputs, group, stop)
    try:
        return [(upload(folder, stored, files), {}) for stored, files in played]
    except OSError as error:
        raise OSError(
            error.errno, f"{socket.gethostname()} cannot write it: {error.strerror}", error.filename
        ) from None


def _shared_cells(inputs: WorkerInputs, manifest: Manifest) -> dict[int, int]:
    """`twin_cells`, if they have enough runs. The programs that play them are then compiled."""
    experiment, policies = manifest.experiment, {key for key, policy in inputs.policies.items() if can_share(policy)}
    twins = twin_cells(experiment, policies, manifest.learned_policies)
    if (len(twins) - len({*twins.values()})) * experiment.runs < LEAST_SHARED_RUNS:
        return {}
    compile_for_sharing(inputs.policies[experiment.cells[number].policy_id] for number in twins)
    return twins


def _play_missing(
    inputs: WorkerInputs, store: Store, backend: Backend, progress: bool, after: Callable[[Manifest, str], None] | None
) -> None:
    manifest = store.manifest
    slow = {key for key, policy in inputs.policies.items() if is_slow(policy)}
    # Workers may not share this machine's disk, but they can all reach object storage.
    work = partial(_play_and_upload, store.folder) if isinstance(store.folder, S3Path) else play_shards
    twins = _shared_cells(inputs, manifest)
    for policy in sorted(inputs.policies, key=policy_order) if after else [None]:
        began = time.perf_counter() - manifest.seconds
        while shards := missing_shards(manifest, backend.workers, slow, policy, twins):
            with progress_bar("Playing runs", manifest.planned_runs, manifest.runs, progress) as advance:
                for shard, files in chain.from_iterable(backend.map(work, grouped(shards, twins))):
                    store.add(shard, files)
                    manifest.seconds = time.perf_counter() - began
                    advance(shard.runs)
            set_targets(manifest)
        if after and policy:
            after(manifest, policy)
