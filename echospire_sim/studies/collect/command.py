"""`collect`: adds the runs that a results folder does not yet hold, and writes its report."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Unpack

from echospire_policies.learned.loading import class_file
from echospire_sim.core.rng import mix
from echospire_sim.errors import InputError
from echospire_sim.files.locations import Location, location
from echospire_sim.files.locks import sole_writer
from echospire_sim.report.results import Results
from echospire_sim.ruleset.content import id_hash
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS
from echospire_sim.ruleset.loading.stored_players import VARIANTS_FOLDER, weights_path
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.player import engine_version
from echospire_sim.runner.progress import progress_bar
from echospire_sim.runner.request import ContentVariant, RunOptions, RunRequest, given_options, parse_options
from echospire_sim.runner.selection import spec_cell
from echospire_sim.studies.adapt.requests import adapted_for
from echospire_sim.studies.collect.replaying import JudgedRun, PeopleShard, PeopleTask, judge_runs, write_runs
from echospire_sim.studies.collect.sources import PlayedRun, RunSource, from_saves, from_server
from echospire_sim.telemetry.manifest import (
    BASE_VARIANT,
    COLLECTED_FORMAT,
    CONTENT,
    HUMAN,
    MANIFEST,
    Cell,
    Experiment,
    Manifest,
    Variant,
    read_manifest,
)
from echospire_sim.telemetry.store import Store, make_room

OTHER_RULES = "was played under other rules, or has been edited"
_OWN_OPTIONS = ("content", "adapt", "workers", "backend", "address", "progress")
_RUNS_TO_JUDGE, _RUNS_IN_A_SHARD = 100, 2000


@dataclass
class Collection:
    # The results folder.
    out: Location
    # How many runs this call added.
    runs: int
    # How many runs the folder holds.
    total: int
    # How many of the source's runs it held already.
    known: int
    # How many could not be used.
    skipped: int
    # How many were skipped for each reason.
    reasons: dict[str, int]
    # For each reason that a file was refused, the first such file.
    first_files: dict[str, str]
    # The folder's `Results`, or None while it holds no run.
    results: Results | None


def collect(
    source: str | Path,
    out: str | Location,
    *,
    user: str | None = None,
    password: str | None = None,
    report: bool = True,
    **options: Unpack[RunOptions],
) -> Collection:
    """Turn people's finished runs into a results folder, under the policy `human`. Returns a `Collection`.

    - `source`: a server's URL, or a folder of saves.
    - `out`: a folder or an `s3://` URL for the results. A second call adds only the runs that are new.
    - `user`, `password`: an Analyst's account on the server. The defaults are the environment variables
      `ECHOSPIRE_USER` and `ECHOSPIRE_PASSWORD`.
    - `report`: write `report.html` in the folder.

    For saves, `content` is the pack whose weights judge the runs. It also takes `adapt`, `workers`, `backend`,
    `address` and `progress` from `RunOptions`.
    """
    options, folder = given_options(options), location(out)
    if others := [name for name in options if name not in _OWN_OPTIONS]:
        raise InputError(f"{others[0]}: collect has no such keyword, since each run brings its own pair and content.")
    request = parse_options(options | {"policies": LEVELS})
    if is_server(source):
        if "content" in options:
            raise InputError("--content: a server has its own weights, so this is only for a folder of saves.")
        played = from_server(str(source).strip(), user, password)
    else:
        own = request.content.player_source or SHIPPED_PLAYERS
        played = from_saves(Path(source), own if "content" in options else None, folder)
    found = add_runs(request, played, folder)
    if report and found.results:
        found.results.write_report()
    return found


def is_server(source: str | Path) -> bool:
    return bool(re.match(r"\s*https?://", str(source), re.IGNORECASE))


def add_runs(request: RunRequest, source: RunSource, folder: Location) -> Collection:
    """`request` has the three levels as its policies."""
    make_room(folder)
    with sole_writer(folder) as confirm:
        manifest = _held(folder)
        players = _players_by_run(Results(folder, manifest)) if manifest.shards else {}
        new = [*{run.identity: run for run in sorted(source.runs) if run.identity not in players}.values()]
        before, began = manifest.runs, time.perf_counter()
        if new:
            request = _with_variants(request, source, new, folder, manifest)
            with request.reusing_workers() as ready:
                judged = _judged(ready, new, source)
                if judged:
                    _write(ready, Store(folder, manifest, confirm), judged, _players(source, players), began)
    added = manifest.runs - before
    reasons = dict(source.skipped + Counter({OTHER_RULES: len(new) - added}))
    results = Results(folder, manifest) if manifest.shards else None
    known, skipped = len(source.runs) - len(new), sum(reasons.values())
    return Collection(folder, added, manifest.runs, known, skipped, reasons, source.first_files, results)


def _held(folder: Location) -> Manifest:
    if folder / MANIFEST not in folder.iterdir():
        experiment = Experiment(question="How people play", cells=[], variants={}, runs=0, collected=True, seed=0)
        about = {"engine": engine_version(), "policies": {HUMAN: ""}, "content": "", "started": datetime.now(UTC)}
        return Manifest.model_validate({"format": COLLECTED_FORMAT, "experiment": experiment, **about})
    if not (manifest := read_manifest(folder)).experiment.collected:
        raise InputError(
            f"{folder}: holds the results of a sweep, now left as they are. Choose a new folder for --out."
        )
    # Unlike a sweep's, these runs may be nowhere else, so none is thrown away.
    Results(folder, manifest).check(*manifest.experiment.tables)
    return manifest


def _counted(manifest: Manifest) -> Manifest:
    """A cell needs just the runs that it has."""
    manifest.targets = [0] * len(manifest.experiment.cells)
    for shard in manifest.shards:
        manifest.targets[shard.cell] += shard.runs
    manifest.experiment.runs = max(manifest.targets, default=0)
    return manifest


def _players_by_run(results: Results) -> dict[tuple[str, int], int]:
    hashes = {name: results.content_of(name).hash for name in results.manifest.experiment.variants}
    held = results.table("people").join(results.runs, on="run_id").select("variant", "key", "player").collect()
    return {(hashes[variant], key): player for variant, key, player in held.iter_rows()}


def _players(source: RunSource, by_run: dict[tuple[str, int], int]) -> dict[str, int]:
    """A person is known by a hash of one of their runs, so that the number is made of no name or id."""
    people = {run.person: mix(run.key, id_hash(run.content)) for run in sorted(source.runs, reverse=True)}
    return people | {run.person: by_run[run.identity] for run in source.runs if run.identity in by_run}


def _with_variants(
    request: RunRequest, source: RunSource, new: list[PlayedRun], folder: Location, manifest: Manifest
) -> RunRequest:
    """Each version of the content is a variant, named by its hash. The first time, the one most played is `base`."""
    held, variants = Results(folder, manifest), {}
    names = {held.content_of(name).hash: name for name in manifest.experiment.variants}
    for hash, _ in Counter(run.content for run in new).most_common():
        name = names.setdefault(hash, hash if names else BASE_VARIANT)
        content = source.contents[hash]
        if name in manifest.experiment.variants:
            # The weights that judged its earlier runs judge the rest.
            content = content.with_players(content.own_players | held.content_of(name).own_players)
        heroes = sorted({run.spec.class_id for run in new if run.content == hash})
        variants[name] = ContentVariant(adapted_for(replace(request, content=content), heroes).content)
    return replace(request, variants=variants)


def _judged(request: RunRequest, runs: list[PlayedRun], source: RunSource) -> dict[Cell, list[JudgedRun]]:
    """By their cells, which have unlocks for now."""
    names, groups = {one.content.hash: name for name, one in request.variants.items()}, defaultdict(list)
    for run in runs:
        groups[spec_cell(run.spec, HUMAN, names[run.content])].append(run)
    tasks = [
        PeopleTask(cell, (*some[first : first + _RUNS_TO_JUDGE],))
        for cell, some in groups.items()
        for first in range(0, len(some), _RUNS_TO_JUDGE)
    ]
    found: dict[tuple[str, int], JudgedRun] = {}
    with request.open_workers() as backend, progress_bar("Judging runs", len(runs), 0, request.progress) as advance:
        for judged in backend.map(judge_runs, tasks):
            found |= {one.run.identity: one for one in judged}
            advance(len(judged))
    kept = {
        cell: [found[run.identity] for run in groups[cell] if run.identity in found] for cell in sorted(groups, key=str)
    }
    return {cell: judged for cell, judged in kept.items() if judged}


def _shards(manifest: Manifest, judged: dict[Cell, list[JudgedRun]], players: dict[str, int]) -> Iterator[PeopleShard]:
    """One pair's runs share a cell whatever their unlocks, which only their rows record."""
    cells, ends = manifest.experiment.cells, Counter[int]()
    for stored in manifest.shards:
        ends[stored.cell] = max(ends[stored.cell], stored.first + stored.runs)
    for own, runs in judged.items():
        if (cell := own.model_copy(update={"unlocks": ""})) not in cells:
            cells.append(cell)
        for first in range(0, len(runs), _RUNS_IN_A_SHARD):
            number, some = cells.index(cell), (*runs[first : first + _RUNS_IN_A_SHARD],)
            ends[number] += len(some)
            indices = range(ends[number] - len(some), ends[number])
            yield PeopleShard(
                cell, 0, indices, number, judged=some, players=(*(players[one.run.person] for one in some),)
            )


def _write(
    request: RunRequest, store: Store, judged: dict[Cell, list[JudgedRun]], players: dict[str, int], began: float
) -> None:
    manifest, files = store.manifest, {}
    for cell in judged:
        content = request.variants[cell.variant].content
        file = f"{VARIANTS_FOLDER}/{content.hash}.json" if manifest.content not in ("", content.hash) else CONTENT
        variant = manifest.experiment.variants.setdefault(cell.variant, Variant(content=content.hash, file=file))
        manifest.content, weights = manifest.content or content.hash, class_file(content, cell.class_id)
        variant.players[cell.class_id], files[weights_path(weights.hash)] = weights.hash, weights.data
        # An earlier release's copy has that release's hash.
        files |= {variant.file: content.snapshot_json.encode()} if variant.content == content.hash else {}
    shards = [*_shards(manifest, judged, players)]
    _counted(manifest)
    store.begin(files)
    try:
        with request.open_workers() as backend:
            for shard, tables in backend.map(write_runs, shards):
                store.add(shard, tables)
    finally:
        _counted(manifest).seconds += time.perf_counter() - began
        store.save()
