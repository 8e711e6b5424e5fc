"""Turns the core's integer columns into Parquet."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.parquet as pq

from echospire_sim.core.limits import MAX_BODIES, NONE
from echospire_sim.core.rows import CardRow, CombatRow, EventRow, OfferRow, RunRow
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import symbol_fields
from echospire_sim.core.vocabulary import Cap, EventKind, ItemKind, NodeKind, OfferSource, Outcome
from echospire_sim.game.events import body_label

Column = npt.NDArray[Any]

_SYMBOLS = [name for row in (RunRow, CombatRow, CardRow, OfferRow, EventRow) for name in symbol_fields(row)]
_WORDS: dict[str, type[Code]] = {
    "outcome": Outcome,
    "tier": NodeKind,
    "node": NodeKind,
    "kind": EventKind,
    "cap": Cap,
    "source": OfferSource,
    "item_kind": ItemKind,
}
# The value that is stored as null.
_NULLS = {
    "death_cause": 0,
    "unit_id": 0,
    "subject_id": 0,
    "combat": 0,
    "realm_id": 0,
    "cap_cause": 0,
    "play_cap_cause": 0,
    "cap": int(Cap.NONE),
    "first_held": NONE,
}
# By the size of an index.
_WORD_TYPES = {kind.byte_width: pa.dictionary(kind, pa.string()) for kind in (pa.int8(), pa.int16(), pa.int32())}
# Arrow's own pool takes fresh huge pages, and clearing them costs more than these short-lived buffers gain.
_POOL = pa.system_memory_pool()


def _bitmap(flags: Column) -> Any:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _wrapped(column: Column, validity: Any = None, words: Any = None) -> Any:
    """An Arrow array over the column's own memory. With `words`, the column holds indices into them."""
    buffers = [validity, pa.py_buffer(column)]
    if words is None:
        return pa.Array.from_buffers(pa.from_numpy_dtype(column.dtype), len(column), buffers)
    return pa.DictionaryArray.from_buffers(_WORD_TYPES[column.itemsize], len(column), buffers, words)


def _constant(label: str | int, rows: int) -> Any:
    if isinstance(label, int):
        return _wrapped(np.full(rows, label, np.int32))
    return _wrapped(np.zeros(rows, np.int32), words=pa.array([label], pa.string()))


@cache
def _schema(types: tuple[tuple[str, Any], ...]) -> Any:
    """With pandas' own notes on the numbers. Without them, fastparquet gives floats, which cannot hold a seed."""
    notes = []
    for name, kind in types:
        if not pa.types.is_dictionary(kind):
            # Only pandas' own integers, such as Int16, can be null.
            held = str(kind).capitalize() if name in _NULLS else str(kind)
            notes.append({"name": name, "pandas_type": str(kind), "numpy_type": held, "metadata": None})
    metadata = {"pandas": json.dumps({"index_columns": [], "column_indexes": [], "columns": notes})}
    return pa.schema((pa.field(name, kind, nullable=name in _NULLS) for name, kind in types), metadata)


class Encoder:
    """Wraps columns as Arrow arrays, without copying them, for one pack's symbols."""

    def __init__(self, symbols: list[str]) -> None:
        words = {name: pa.array(code.words(), pa.string()) for name, code in _WORDS.items()}
        words["body"] = pa.array([body_label(slot) for slot in range(MAX_BODIES)], pa.string())
        self._words = words | dict.fromkeys(_SYMBOLS, pa.array(symbols, pa.string()))

    def array(self, name: str, column: Column) -> Any:
        if column.dtype == bool:
            return pa.Array.from_buffers(pa.bool_(), len(column), [None, _bitmap(column)])
        return _wrapped(column, _bitmap(column != _NULLS[name]) if name in _NULLS else None, self._words.get(name))


class TableFile:
    """One Parquet file in memory, with a row group for each `write`. `labels` are columns of one value."""

    def __init__(self, encoder: Encoder, labels: Mapping[str, str | int]) -> None:
        self._encoder, self._labels = encoder, labels
        self._sink = pa.BufferOutputStream(_POOL)
        self._writer: Any = None

    def write(self, columns: Mapping[str, Column]) -> None:
        arrays = {name: self._encoder.array(name, column) for name, column in columns.items()}
        constant = {name: _constant(label, len(columns["run_id"])) for name, label in self._labels.items()}
        arrays = {"run_id": arrays.pop("run_id"), **constant, **arrays}
        self._writer = self._writer or self._open(arrays)
        self._writer.write_table(pa.Table.from_arrays(list(arrays.values()), schema=self._writer.schema))

    def finish(self) -> bytes:
        self._writer.close()
        return bytes(self._sink.getvalue())

    def _open(self, arrays: dict[str, Any]) -> Any:
        types = {name: array.type for name, array in arrays.items()}
        numbers = [name for name, kind in types.items() if pa.types.is_integer(kind)]
        flags = [name for name, kind in types.items() if pa.types.is_boolean(kind)]
        return pq.ParquetWriter(
            self._sink,
            _schema(tuple(types.items())),
            # The quickest encoding that all readers know. DuckDB 1 and fastparquet refuse BYTE_STREAM_SPLIT integers.
            column_encoding=dict.fromkeys(numbers + flags, "PLAIN"),
            # Arrow's "lz4" is Parquet's LZ4_RAW. Flags and ids take a few bits each as they are.
            compression=dict.fromkeys(numbers, "lz4"),
            use_dictionary=[name for name, kind in types.items() if pa.types.is_dictionary(kind)],
            # fastparquet fails on a column with nulls that fills several pages of version 2.
            data_page_version="1.0",
            write_statistics=["run_id"],
            write_batch_size=1 << 16,
            memory_pool=_POOL,
        )
