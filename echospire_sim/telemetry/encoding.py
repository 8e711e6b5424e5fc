"""Turns the core's integer columns into Parquet."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.parquet as pq

from echospire_sim.core.limits import MAX_BODIES, NONE
from echospire_sim.core.records import symbol_fields
from echospire_sim.core.rows import CardRow, CombatRow, EventRow, OfferRow, RunRow
from echospire_sim.core.vocabulary import Cap, Code, EventKind, ItemKind, NodeKind, OfferSource, Outcome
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


def _bitmap(flags: Column) -> Any:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


class Encoder:
    """Wraps columns as Arrow arrays, without copying them, for one pack's symbols."""

    def __init__(self, symbols: list[str]) -> None:
        words = {name: code.words() for name, code in _WORDS.items()} | dict.fromkeys(_SYMBOLS, symbols)
        words["body"] = [body_label(slot) for slot in range(MAX_BODIES)]
        self._dictionaries = {name: pa.array(listed, pa.string()) for name, listed in words.items()}

    def array(self, name: str, column: Column) -> Any:
        if column.dtype == bool:
            return pa.Array.from_buffers(pa.bool_(), len(column), [None, _bitmap(column)])
        buffers = [_bitmap(column != _NULLS[name]) if name in _NULLS else None, pa.py_buffer(column)]
        if name not in self._dictionaries:
            return pa.Array.from_buffers(pa.from_numpy_dtype(column.dtype), len(column), buffers)
        kind = pa.dictionary(pa.int8() if column.itemsize == 1 else pa.int16(), pa.string())
        return pa.DictionaryArray.from_buffers(kind, len(column), buffers, self._dictionaries[name])


class TableWriter:
    """One Parquet file in memory, with a row group for each `write`. `labels` are columns of one value."""

    def __init__(self, encoder: Encoder, labels: Mapping[str, str | int]) -> None:
        self._encoder, self._labels = encoder, labels
        self._sink = pa.BufferOutputStream()
        self._writer: Any = None

    def write(self, columns: Mapping[str, Column]) -> None:
        arrays = {name: self._encoder.array(name, column) for name, column in columns.items()}
        first = np.zeros(len(columns["run_id"]) if self._labels else 0, np.int32)
        constant = {
            name: pa.DictionaryArray.from_arrays(first, [label]) if isinstance(label, str) else pa.array(first + label)
            for name, label in self._labels.items()
        }
        arrays = {"run_id": arrays.pop("run_id"), **constant, **arrays}
        self._writer = self._writer or self._open(arrays)
        self._writer.write_table(pa.Table.from_arrays(list(arrays.values()), schema=self._writer.schema))

    def finish(self) -> bytes:
        self._writer.close()
        return bytes(self._sink.getvalue())

    def _open(self, arrays: dict[str, Any]) -> Any:
        schema = pa.schema(pa.field(name, array.type, nullable=name in _NULLS) for name, array in arrays.items())
        encodings = {field.name: "BYTE_STREAM_SPLIT" for field in schema if pa.types.is_integer(field.type)}
        encodings |= {field.name: "PLAIN" for field in schema if pa.types.is_boolean(field.type)}
        return pq.ParquetWriter(
            self._sink,
            schema,
            # Most bytes of most numbers are zero. Split by byte, they compress well under the quickest codec.
            compression="lz4",
            column_encoding=encodings,
            use_dictionary=[field.name for field in schema if pa.types.is_dictionary(field.type)],
            write_statistics=["run_id"],
            write_batch_size=1 << 16,
        )
