"""DuckDB over the files that a manifest lists."""

import glob
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

import duckdb
import polars as pl

from echospire_sim.errors import InputError
from echospire_sim.telemetry.manifest import INDEX_BITS

# DuckDB would otherwise fetch extensions from the network.
_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}


def _quiet(connection: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
    # In Jupyter without ipywidgets the bar is already off, and DuckDB refuses to set it.
    with suppress(duckdb.InvalidInputException):
        connection.execute("SET enable_progress_bar = false")
    return connection


@cache
def _shared(process_id: int) -> duckdb.DuckDBPyConnection:
    """Starting a database takes longer than a small sweep's queries. A forked process cannot use its parent's."""
    return duckdb.connect(config=_OFFLINE | {"preserve_insertion_order": False, "enable_external_file_cache": False})


class ResultsDatabase:
    def __init__(self, tables: list[str], files_of: Callable[[str], list[Path]], cells: pl.DataFrame) -> None:
        self._tables, self._files_of, self._cells = tables, files_of, cells
        self._unopened = set(tables)

    def _open(self, connection: duckdb.DuckDBPyConnection, table: str, kind: str) -> None:
        # Escaped and unpartitioned, so that a folder named `r[1]` or `depth=7` is only a folder.
        escaped = [glob.escape(str(path.absolute())) for path in self._files_of(table)]
        read = connection.read_parquet(escaped, hive_partitioning=False)
        connection.execute(f"CREATE {kind} {table} AS {read.sql_query()}")

    @cached_property
    def _users(self) -> duckdb.DuckDBPyConnection:
        connection = _quiet(duckdb.connect(config=dict(_OFFLINE)))
        for table in self._tables:
            self._open(connection, table, "VIEW")
        return connection

    @cached_property
    def _own(self) -> duckdb.DuckDBPyConnection:
        """Apart from the user's, so that their SQL cannot change a figure. What is temporary, no other sweep's sees."""
        connection = _quiet(_shared(os.getpid()).cursor())
        connection.register("given_cells", self._cells.to_arrow()).execute(
            "CREATE TEMP TABLE cells AS FROM given_cells"
        )
        # A run's id tells its cell, which spares most queries a join with every run.
        connection.execute(f"CREATE TEMP MACRO cell_of(run_id) AS run_id >> {INDEX_BITS}")
        connection.execute(f"CREATE TEMP MACRO index_of(run_id) AS run_id % {1 << INDEX_BITS}")
        connection.execute(f"CREATE TEMP TABLE outcomes AS {self._opened(connection, 'outcomes')}")
        return connection

    def _opened(self, connection: duckdb.DuckDBPyConnection, name: str) -> str:
        """A query, with the tables that it mentions opened. So win rates alone download only `runs`."""
        query = (files("echospire_sim.analysis") / "queries" / f"{name}.sql").read_text("utf-8")
        for table in self._unopened.intersection(re.findall(r"\w+", query)):
            self._open(connection, table, "TEMP VIEW")
            self._unopened.remove(table)
        return query

    def sql(self, query: str) -> pl.DataFrame:
        try:
            return _frame(self._users.sql(query))
        except duckdb.Error as error:
            raise InputError(f"SQL: {error}") from None

    def register(self, name: str, frame: pl.DataFrame) -> None:
        """Lets the queries in `queries/` read a frame."""
        self._own.register(name, frame.to_arrow())

    def named(self, name: str, **parameters: object) -> pl.DataFrame:
        """The answer to one of the queries in `queries/`, which can also read `cells` and `outcomes`."""
        return _frame(self._own.sql(self._opened(self._own, name), params=parameters or None))


def _frame(relation: duckdb.DuckDBPyRelation | None) -> pl.DataFrame:
    if relation is None:
        return pl.DataFrame()
    # A sum of integers is 128 bits wide, which Polars would get as a decimal.
    wide = {name for name, kind in zip(relation.columns, relation.types, strict=True) if str(kind) == "HUGEINT"}
    frame: pl.DataFrame = relation.pl()
    return frame.with_columns(_narrowed(frame[name]) for name in wide & set(frame.columns))


def _narrowed(column: pl.Series) -> pl.Series:
    narrow = column.cast(pl.Int64, strict=False)
    return narrow if narrow.null_count() == column.null_count() else column
