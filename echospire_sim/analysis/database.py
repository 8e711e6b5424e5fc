"""DuckDB over the files that a manifest lists."""

import glob
from importlib.resources import files
from pathlib import Path

import duckdb
import polars as pl

from echospire_sim.ruleset.errors import InputError

# DuckDB would otherwise fetch extensions from the network.
_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


class Database:
    def __init__(self, tables: dict[str, list[Path]]) -> None:
        self._connection = duckdb.connect(config=dict(_OFFLINE))
        self._connection.execute("SET enable_progress_bar = false")
        for table, paths in tables.items():
            # Escaped and unpartitioned, so that a folder named `r[1]` or `depth=7` is only a folder.
            escaped = [glob.escape(str(path.absolute())) for path in paths]
            self._connection.read_parquet(escaped, hive_partitioning=False).create_view(table)

    def sql(self, query: str) -> pl.DataFrame:
        try:
            relation = self._connection.sql(query)
            if relation is None:
                return pl.DataFrame()
            # A sum of integers is 128 bits wide, which Polars would get as a decimal.
            wide = {name for name, kind in zip(relation.columns, relation.types, strict=True) if str(kind) == "HUGEINT"}
            frame: pl.DataFrame = relation.pl()
        except duckdb.Error as error:
            raise InputError(f"SQL: {error}") from None
        return frame.with_columns(_narrowed(frame[name]) for name in wide & set(frame.columns))

    def named(self, name: str) -> pl.DataFrame:
        """The answer to one of the queries in `queries/`."""
        return self.sql((files("echospire_sim.analysis") / "queries" / f"{name}.sql").read_text("utf-8"))


def _narrowed(column: pl.Series) -> pl.Series:
    narrow = column.cast(pl.Int64, strict=False)
    return narrow if narrow.null_count() == column.null_count() else column
