"""`Results`: a sweep's folder, opened for analysis."""

from functools import cached_property
from pathlib import Path

import polars as pl

from echospire_sim.analysis.database import Database
from echospire_sim.analysis.statistics import trials_to_decide, verdict, wilson
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.ruleset.errors import InputError
from echospire_sim.telemetry.manifest import CONTENT, Cell, Manifest, read_manifest
from echospire_sim.telemetry.store import damaged_files
from echospire_sim.telemetry.tables import TABLES

# The names that a cell's fields have in figures and in JSON.
CELL_NAMES = {"class_id": "class", "faction_id": "faction", "policy_id": "policy", "quest_id": "quest"}


class Results:
    def __init__(self, folder: Path, manifest: Manifest, content: Content | None = None) -> None:
        self.folder, self.manifest, self._content = folder, manifest, content

    def __repr__(self) -> str:
        manifest = self.manifest
        unfinished = "" if self.finished else f" of {manifest.planned_runs:,}, unfinished"
        return f"<Results {self.folder}: {manifest.runs:,} runs{unfinished}, {len(manifest.experiment.cells)} cells>"

    @property
    def finished(self) -> bool:
        return self.manifest.runs == self.manifest.planned_runs

    @property
    def digest(self) -> str:
        return self.manifest.digest

    @cached_property
    def content(self) -> Content:
        """The content that was played."""
        return self._content or load_content(self.folder / CONTENT)

    def content_of(self, variant: str) -> Content:
        return self.content

    def _files(self, table: str) -> list[Path]:
        return [self.folder / shard.path(table) for shard in self.manifest.shards]

    def table(self, name: str) -> pl.LazyFrame:
        scan = pl.scan_parquet(self._files(name), glob=False, hive_partitioning=False)
        # Polars wraps a sum of 32-bit integers without a word.
        return scan.cast({pl.Int32: pl.Int64})

    @property
    def runs(self) -> pl.LazyFrame:
        return self.table("runs")

    @property
    def combats(self) -> pl.LazyFrame:
        return self.table("combats")

    @property
    def offers(self) -> pl.LazyFrame:
        return self.table("offers")

    @cached_property
    def database(self) -> Database:
        return Database({table: self._files(table) for table in TABLES})

    def sql(self, query: str) -> pl.DataFrame:
        """DuckDB's SQL over the tables `runs`, `combats`, `cards` and `offers`."""
        return self.database.sql(query)

    @property
    def target(self) -> tuple[float, float]:
        band = self.content.pack.rules.target_win_rate
        return band.low / 100, band.high / 100

    def win_rates(self) -> pl.DataFrame:
        """One row for each cell, with a 95% Wilson interval and its verdict against the target band."""
        cells = pl.DataFrame([cell.model_dump() for cell in self.manifest.experiment.cells])
        counts = cells.join(
            self.database.named("win_rates"), on=list(Cell.model_fields), how="left", maintain_order="left"
        )
        low, high = wilson(pl.col("wins"), pl.col("runs"))
        undecided = pl.col("verdict") == "undecided"
        return (
            counts.fill_null(0)
            .with_columns(win_rate=(pl.col("wins") / pl.col("runs")).fill_nan(None), low=low, high=high)
            .with_columns(verdict=verdict(pl.col("low"), pl.col("high"), self.target))
            .with_columns(runs_to_decide=pl.when(undecided).then(trials_to_decide(pl.col("win_rate"), self.target)))
            .rename(CELL_NAMES)
        )


def open_results(folder: str | Path) -> Results:
    """Open a sweep's folder, after checking every file against the manifest."""
    path = Path(folder)
    manifest = read_manifest(path)
    repair = "Run the same sweep on this folder to play what is missing."
    if not manifest.shards:
        raise InputError(f"{path}: this sweep has finished no runs. {repair}")
    if damaged := [file for shard in manifest.shards for file in damaged_files(path, shard)]:
        raise InputError(*(f"{file}: is missing or damaged. {repair}" for file in damaged))
    return Results(path, manifest)
