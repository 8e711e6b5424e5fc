"""A results folder. A file appears whole or not at all, and counts only once the manifest lists it."""

import time
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase

from echospire_sim.errors import InputError, os_errors_as
from echospire_sim.files.locations import Location
from echospire_sim.files.locks import sole_writer
from echospire_sim.files.object_storage import S3Path, in_parallel
from echospire_sim.files.writing import TEMPORARY, remove_file, write_whole
from echospire_sim.ruleset.content import Content
from echospire_sim.telemetry.manifest import MANIFEST, TAGGED_FORMAT, Manifest, StoredFile, StoredShard, read_manifest
from echospire_sim.telemetry.resuming import check_same_sweep

# The manifest grows with the sweep, so it is rewritten seldom enough to take this share of the time at most.
_MANIFEST_SHARE = 0.01


def fingerprint(data: bytes) -> StoredFile:
    return StoredFile(size=len(data), crc32=zlib.crc32(data))


def damaged_files(
    folder: Location,
    shards: Iterable[StoredShard],
    tables: Iterable[str],
    fetch: Callable[[Location], Location] = lambda file: file,
) -> set[Location]:
    """A failure to reach the storage is raised, since it says nothing about a file."""
    expected = {folder / shard.path(table): shard.files.get(table) for shard in shards for table in tables}

    def is_damaged(file: Location) -> bool:
        try:
            return fingerprint(fetch(file).read_bytes()) != expected[file]
        except FileNotFoundError:
            return True

    return {file for file, damaged in zip(expected, in_parallel(is_damaged, expected), strict=True) if damaged}


def upload(folder: S3Path, shard: StoredShard, files: dict[str, bytes]) -> StoredShard:
    """Write a shard from a worker. One that was given up for dead may yet finish, so no two attempts share a name."""
    tagged = shard.model_copy(update={"tag": uuid.uuid4().hex[:8]})
    in_parallel(lambda table: write_whole(folder / tagged.path(table), files[table]), files)
    return tagged


class Store:
    def __init__(self, folder: Location, manifest: Manifest, confirm_sole_writer: Callable[[], None]) -> None:
        self.folder, self.manifest = folder, manifest
        self._confirm_sole_writer = confirm_sole_writer
        self._save_at = 0.0

    def begin(self, files: dict[str, bytes]) -> None:
        """`files` are what a replay needs, by their paths in the folder."""
        self.save()
        for table in self.manifest.experiment.tables:
            (self.folder / table).mkdir(exist_ok=True)
        self.drop_unlisted()
        for path, data in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.folder / path, data)

    def add(self, shard: StoredShard, files: dict[str, bytes]) -> None:
        """`files` are those that the worker has not written itself."""
        for table, data in files.items():
            write_whole(self.folder / shard.path(table), data)
        if shard.tag:
            self.manifest.format = max(self.manifest.format, TAGGED_FORMAT)
        self.manifest.shards.append(shard)
        # A precision or a look may yet ask for more, and a manifest saved now would read as finished.
        if time.monotonic() >= self._save_at and self.manifest.runs < self.manifest.planned_runs:
            self.save()

    def save(self) -> None:
        self._confirm_sole_writer()
        began = time.monotonic()
        self.manifest.shards.sort(key=lambda shard: (shard.cell, shard.first))
        # A shard that a power cut damages is played again, but nothing could restore the manifest.
        write_whole(self.folder / MANIFEST, self.manifest.model_dump_json(indent=1).encode(), durable=True)
        self._save_at = began + (time.monotonic() - began) / _MANIFEST_SHARE

    def drop_unlisted(self) -> None:
        """Remove what an interrupted sweep left, so that a glob over a table finds each row once."""
        listed = {self.folder / shard.path(table) for shard in self.manifest.shards for table in shard.files}
        in_tables = [file for table in self.manifest.experiment.tables for file in (self.folder / table).iterdir()]
        leftovers = [file for file in [*self.folder.iterdir(), *in_tables] if fnmatchcase(file.name, f".*{TEMPORARY}")]
        leftovers += [file for file in in_tables if fnmatchcase(file.name, "[0-9]*-[0-9]*.parquet")]
        self._confirm_sole_writer()
        in_parallel(remove_file, set(leftovers) - listed)


@contextmanager
def open_store(
    folder: Location,
    wanted: Manifest,
    content: Content,
    files: dict[str, bytes],
    plan: Callable[[Manifest], None],
    recheck: Callable[[Manifest], None],
) -> Iterator[Store]:
    """Start a sweep in a new or empty folder, or take up the same sweep where it stopped.

    `plan` brings the manifest's targets up to date, so that an unfinished sweep is never saved as finished.
    `recheck` may refuse the stored runs, before anything is written.
    """
    make_room(folder)
    with sole_writer(folder) as confirm:
        is_begun = folder / MANIFEST in folder.iterdir()
        store = Store(folder, _resumed(folder, wanted, content) if is_begun else wanted, confirm)
        recheck(store.manifest)
        plan(store.manifest)
        store.begin(files)
        try:
            yield store
        except BaseException as error:
            plan(store.manifest)
            # Stopped during a look, which may yet ask for more. The last manifest stands, and it reads as unfinished.
            if store.manifest.experiment.stops_early and store.manifest.runs == store.manifest.planned_runs:
                raise
            # If this fails too, the last manifest stands, and the first error is the one to report.
            with suppress(OSError):
                # On a full disk this makes room for the manifest. Ctrl-C cannot wait for a listing of a large bucket.
                if not (isinstance(error, KeyboardInterrupt) and isinstance(folder, S3Path)):
                    store.drop_unlisted()
                store.save()
            raise
        store.drop_unlisted()
        store.save()


def make_room(folder: Location) -> None:
    with os_errors_as(f"{folder}: cannot be used for results", "Choose another --out."):
        folder.mkdir(parents=True, exist_ok=True)
        # Hidden files are a file manager's, or our own lock.
        strangers = sorted(file.name for file in folder.iterdir() if not file.name.startswith("."))
    if strangers and MANIFEST not in strangers:
        raise InputError(f"{folder}: already holds other files, such as {strangers[0]}. Choose a new folder for --out.")


def _resumed(folder: Location, wanted: Manifest, content: Content) -> Manifest:
    stored = read_manifest(folder)
    check_same_sweep(folder, stored, wanted, content)
    stored.experiment.runs, stored.experiment.question = wanted.experiment.runs, wanted.experiment.question
    stored.experiment.stops_early &= wanted.experiment.stops_early
    damaged = damaged_files(folder, stored.shards, stored.experiment.tables)
    stored.shards = [
        shard for shard in stored.shards if damaged.isdisjoint(folder / shard.path(table) for table in shard.files)
    ]
    return stored
