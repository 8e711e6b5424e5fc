"""A sweep's files and manifest, with each query's result kept."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from echospire_sim.analysis.database import ResultsDatabase
from echospire_sim.errors import InputError, unknown
from echospire_sim.files.locations import Location, download, local_path
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.ruleset.loading.format_1 import snapshot_hash
from echospire_sim.ruleset.loading.players import PlayerSource
from echospire_sim.ruleset.loading.stored_players import stored_players
from echospire_sim.telemetry.manifest import CONTENT, INDEX_BITS, Manifest, StoredShard, adapted_document, training_of
from echospire_sim.telemetry.store import damaged_files

# The names that a cell's fields have in figures and in JSON.
CELL_NAMES = {"class_id": "class", "faction_id": "faction", "policy_id": "policy", "quest_id": "quest"}
# A *setting* is all of a cell but its pair. Figures are pooled over pairs, and never over settings.
SETTING = ["policy", "difficulty", "quest", "variant", "spire_tier"]
GAME = SETTING[1:]
REPAIR = "Run the same sweep on this folder to play what is missing."
_REPAIR_COLLECTED = "Restore it from a copy, or collect into a new folder."
_RESTORE = "Run the same sweep on this folder to restore it."


class EditedContentError(InputError):
    """A results folder's copy of its content is not the content that was played."""


class StoredSweep:
    def __init__(self, folder: Location, manifest: Manifest, loaded: Iterable[Content] = ()) -> None:
        # Where the sweep is stored.
        self.folder = folder
        self.manifest = manifest
        self._contents = {content.hash: content for content in loaded}
        self._with_players: dict[tuple[str, PlayerSource], Content] = {}
        self._query_results: dict[str, pl.DataFrame] = {}
        self._checked: set[str] = set()

    @property
    def finished(self) -> bool:
        """Whether every planned run has been played."""
        return self.manifest.runs == self.manifest.planned_runs

    @property
    def shortfall(self) -> str:
        """What is said beside a figure. Empty if the sweep is finished."""
        return "" if self.finished else f"Unfinished: {self.manifest.runs:,} of {self.manifest.planned_runs:,} runs."

    @property
    def digest(self) -> str:
        """A hash of all the runs. Two sweeps that played alike have the same one."""
        return self.manifest.digest

    def _stored(self, content_hash: str, file: str, weights: Mapping[str, str]) -> Content:
        """With the folder's own copy of any weights that were played, whatever has become of the pack's."""
        if content_hash not in self._contents:
            self._contents[content_hash] = load_content(self._checked_content(content_hash, file))
        content = self._contents[content_hash]
        if players := stored_players(self.folder, weights):
            return self._with_players.setdefault((content_hash, players), content.with_players(players))
        return content

    def check_contents(self) -> None:
        """Verdicts rest on the content's target bands, and names and suggestions on its entries."""
        variants = self.manifest.experiment.variants.values()
        hashes = {one.file: one.content for one in variants} | {CONTENT: self.manifest.content}
        for file, content_hash in hashes.items():
            self._checked_content(content_hash, file)

    def _checked_content(self, content_hash: str, name: str) -> Path:
        """Hashed as the data that it holds: layout does not count, nor what a later release would add on loading."""
        file = self.folder / name
        try:
            copy = download(file)
            found = snapshot_hash(json.loads(copy.read_bytes()))
        except (FileNotFoundError, ValueError, RecursionError):
            raise InputError(f"{file}: is missing or damaged. {_RESTORE}") from None
        except OSError as error:
            raise InputError(f"{file}: cannot be read: {error.strerror}.") from None
        if found != content_hash:
            raise EditedContentError(
                f"{file}: has the hash {found}, and the runs were played on {content_hash}. The stored content changed "
                f"since this sweep. To keep the edits, move the file elsewhere, and give it to --content. {_RESTORE}"
            )
        return copy

    @property
    def content(self) -> Content:
        """The content that was played, before any variant's edits."""
        first = next(iter(self.manifest.experiment.variants.values()))
        return self._stored(self.manifest.content, CONTENT, first.players)

    def content_of(self, variant: str, index: int = 0) -> Content:
        """With the weights that played the run of that index."""
        stored = self.manifest.experiment.variants[variant]
        trainings = [stored.players, *stored.trainings]
        return self._stored(stored.content, stored.file, trainings[training_of(index, len(trainings))])

    @property
    def adapted(self) -> dict[str, Any] | None:
        """The `runs` and `seconds` that the learned players took to adapt, and the `classes` that did, or None."""
        return adapted_document(self.manifest.adapted)

    @property
    def target(self) -> tuple[float, float]:
        """That of the pack's target policy."""
        return next(iter(self.content.pack.rules.bands.values())).shares

    def target_for(self, policy: str, difficulty: str) -> tuple[float, float]:
        return self.content.pack.rules.band_for(policy, difficulty).shares

    def check(self, *tables: str) -> None:
        """Compare the tables' files with the manifest. From object storage, this also downloads them."""
        unchecked = [table for table in tables if table not in self._checked]
        try:
            damaged = damaged_files(self.folder, self.manifest.shards, unchecked, download)
        except OSError as error:
            raise InputError(f"{error.filename or self.folder}: cannot be read: {error.strerror}.") from None
        if damaged:
            repair = _REPAIR_COLLECTED if self.manifest.experiment.collected else REPAIR
            raise InputError(*sorted(f"{file}: is missing or damaged. {repair}" for file in damaged))
        self._checked.update(unchecked)

    def fetch(self, *tables: str) -> None:
        """Bring tables to this machine, where any number of passes over them cost one download."""
        if not isinstance(self.folder, Path):
            self.check(*tables)

    def file(self, shard: StoredShard, table: str) -> Path:
        """Of a table that has been fetched."""
        return local_path(self.folder / shard.path(table))

    def _files(self, table: str) -> list[Path]:
        self.fetch(table)
        return [self.file(shard, table) for shard in self.manifest.shards]

    def table(self, name: str) -> pl.LazyFrame:
        """One of the stored tables, by its name, to be read lazily."""
        if name not in (tables := self.manifest.experiment.tables):
            raise InputError(f"{self.folder}: {unknown('table', name, tables)}")
        scan = pl.scan_parquet(self._files(name), glob=False, hive_partitioning=False)
        # Polars wraps a sum of 32-bit integers without a word.
        return scan.cast({pl.Int32: pl.Int64})

    @cached_property
    def cells(self) -> pl.DataFrame:
        """The experiment's cells in order, each with its number and the number of its setting."""
        cells = pl.DataFrame([cell.model_dump() for cell in self.manifest.experiment.cells]).rename(CELL_NAMES)
        cells = cells.with_columns(cell=pl.int_range(pl.len(), dtype=pl.Int16))
        return cells.with_columns(setting=pl.col("cell").min().over(SETTING))

    @cached_property
    def settings(self) -> pl.DataFrame:
        return self.cells.select("setting", *SETTING).unique(maintain_order=True)

    @cached_property
    def database(self) -> ResultsDatabase:
        ids = pl.Series([cell.first_run_id >> INDEX_BITS for cell in self.manifest.experiment.cells], dtype=pl.UInt64)
        return ResultsDatabase(
            self.manifest.experiment.tables, self._files, self.cells.select("cell", "setting", cell_id=ids)
        )

    def named_query(self, name: str) -> pl.DataFrame:
        """The result of `queries/NAME.sql`."""
        if name not in self._query_results:
            self._query_results[name] = self.database.named(name)
        return self._query_results[name]

    def labelled(self, figures: pl.DataFrame, *order: str) -> pl.DataFrame:
        """A frame by setting, with the setting's number turned into its labels, and sorted."""
        return (
            self.settings.join(figures, on="setting", maintain_order="right")
            .sort("setting", *order, nulls_last=True, maintain_order=True)
            .drop("setting")
        )
