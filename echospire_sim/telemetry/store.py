"""A results folder on disk. A file appears whole or not at all, and counts only once the manifest lists it."""

import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from echospire_sim.ruleset.errors import InputError
from echospire_sim.ruleset.files import TEMPORARY, write_whole
from echospire_sim.telemetry.manifest import (
    BASE_VARIANT,
    MANIFEST,
    Manifest,
    StoredFile,
    StoredShard,
    read_manifest,
)
from echospire_sim.telemetry.tables import EVENTS, TABLES

_LOCK = ".lock"
# The manifest grows with the sweep, so it is rewritten seldom enough to take this share of the time at most.
_MANIFEST_SHARE = 0.01


def fingerprint(data: bytes) -> StoredFile:
    return StoredFile(size=len(data), crc32=zlib.crc32(data))


def damaged_files(folder: Path, shard: StoredShard) -> list[Path]:
    files = {folder / shard.path(table): expected for table, expected in shard.files.items()}
    return [
        file for file, expected in files.items() if not file.is_file() or fingerprint(file.read_bytes()) != expected
    ]


class Store:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self._save_at = 0.0

    def add(self, shard: StoredShard, files: dict[str, bytes]) -> None:
        for table, data in files.items():
            write_whole(self.folder / shard.path(table), data)
        self.manifest.shards.append(shard)
        # A precision may yet ask for more, and a manifest saved now would read as finished.
        if time.monotonic() >= self._save_at and self.manifest.runs < self.manifest.planned_runs:
            self.save()

    def save(self) -> None:
        began = time.monotonic()
        self.manifest.shards.sort(key=lambda shard: (shard.cell, shard.first))
        write_whole(self.folder / MANIFEST, self.manifest.model_dump_json(indent=1).encode())
        self._save_at = began + (time.monotonic() - began) / _MANIFEST_SHARE

    def drop_unlisted(self) -> None:
        """Remove what an interrupted sweep left, so that a glob over a table finds each row once."""
        listed = {self.folder / shard.path(table) for shard in self.manifest.shards for table in shard.files}
        leftovers = list(self.folder.glob(f".*{TEMPORARY}"))
        for table in (*TABLES, EVENTS):
            leftovers += (self.folder / table).glob("[0-9]*-[0-9]*.parquet")
            leftovers += (self.folder / table).glob(f".*{TEMPORARY}")
        for file in set(leftovers) - listed:
            file.unlink()


@contextmanager
def open_store(folder: Path, wanted: Manifest, inputs: dict[str, str]) -> Iterator[Store]:
    """Start a sweep in a new or empty folder, or take up the same sweep where it stopped."""
    _make_room(folder)
    try:
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(f"{folder}: another sweep is writing here. Wait for it, or choose another --out.") from None
    with lock:
        store = Store(folder, _resumed(folder, wanted) if (folder / MANIFEST).exists() else wanted)
        store.save()
        for path, text in inputs.items():
            (folder / path).parent.mkdir(exist_ok=True)
            write_whole(folder / path, text.encode())
        for table in [*TABLES, *[EVENTS] * wanted.experiment.events]:
            (folder / table).mkdir(exist_ok=True)
        store.drop_unlisted()
        try:
            yield store
        finally:
            store.save()
            store.drop_unlisted()


def _make_room(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Hidden files are a file manager's, or our own lock.
        strangers = sorted(file.name for file in folder.iterdir() if not file.name.startswith("."))
    except OSError as error:
        raise InputError(f"{folder}: cannot be used for results: {error.strerror}. Choose another --out.") from None
    if strangers and MANIFEST not in strangers:
        raise InputError(f"{folder}: already holds other files, such as {strangers[0]}. Choose a new folder for --out.")


def _resumed(folder: Path, wanted: Manifest) -> Manifest:
    stored = read_manifest(folder)
    if differences := _differences(stored, wanted):
        raise InputError(
            f"{folder}: holds the results of another sweep, now left as they are. Choose a new folder for --out.",
            *(f"  {difference}" for difference in differences),
        )
    stored.experiment.runs, stored.experiment.question = wanted.experiment.runs, wanted.experiment.question
    stored.shards = [shard for shard in stored.shards if not damaged_files(folder, shard)]
    return stored


def _differences(stored: Manifest, wanted: Manifest) -> list[str]:
    def selected(manifest: Manifest, field: str) -> str:
        return ", ".join(sorted({str(getattr(cell, field)) for cell in manifest.experiment.cells}))

    compared: dict[str, tuple[object, object]] = {
        field: (selected(stored, field), selected(wanted, field))
        for field in type(wanted.experiment.cells[0]).model_fields
    }
    compared["seed"] = stored.experiment.seed, wanted.experiment.seed
    compared["content"] = stored.content, wanted.content
    compared["precision"] = stored.experiment.precision, wanted.experiment.precision
    compared["events"] = stored.experiment.events, wanted.experiment.events
    for name in (stored.experiment.variants.keys() & wanted.experiment.variants.keys()) - {BASE_VARIANT}:
        compared[f"variant {name}"] = stored.experiment.variants[name].content, wanted.experiment.variants[name].content
    compared["engine"] = stored.engine, wanted.engine
    for policy in stored.policies.keys() & wanted.policies.keys():
        compared[f"policy {policy}"] = stored.policies[policy], wanted.policies[policy]
    # More runs extend a sweep; fewer would leave rows that were not asked for.
    compared["runs"] = max(stored.experiment.runs, wanted.experiment.runs), wanted.experiment.runs
    return [f"{what}: {there} there, {here} now" for what, (there, here) in compared.items() if there != here]
