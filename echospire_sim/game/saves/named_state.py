"""A game's record as fields by name, which outlive any change to where they lie in memory."""

import ctypes
import hashlib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from echospire_sim.core import limits, state, vocabulary
from echospire_sim.core.runtime.codes import Code
from echospire_sim.core.runtime.records import first, raw_bytes
from echospire_sim.ruleset.content import Content

# What follows this much of the record means nothing between steps.
STATE_BYTES: int = vars(state.Game)["scratch"].offset
VOCABULARY = [code for code in Code.__subclasses__() if code.__module__ == vocabulary.__name__]


class StateField(NamedTuple):
    """One scalar of the record. Within an array of records, it is that member of each."""

    name: str
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int

    def within(self, memory: Any) -> npt.NDArray[Any]:
        return np.ndarray(self.shape, self.dtype, memory, self.offset, self.strides)


def _scalars(array: npt.NDArray[Any], path: tuple[str, ...], start: int) -> Iterator[StateField]:
    for name in array.dtype.names or ():
        yield from _scalars(array[name], (*path, name), start)
    if not array.dtype.names:
        yield StateField(".".join(path), array.dtype, array.shape, array.strides, array.ctypes.data - start)


@cache
def fields() -> dict[str, StateField]:
    blank = np.zeros((), np.dtype(state.Game))
    return {field.name: field for field in _scalars(blank, (), blank.ctypes.data) if field.offset < STATE_BYTES}


@cache
def _owners() -> tuple[npt.NDArray[np.intp], npt.NDArray[np.intp]]:
    """For each byte: its field, and how many of that field's rows reach to it. Padding reaches none."""
    owners, rows = np.zeros(STATE_BYTES, np.intp), np.zeros(STATE_BYTES, np.intp)
    for number, field in enumerate(fields().values()):
        indices = np.indices((*field.shape, field.dtype.itemsize))
        places = field.offset + np.tensordot((*field.strides, 1), indices, 1)
        owners[places], rows[places] = number, indices[0] + 1
    return owners, rows


def blank_record() -> state.Game:
    """numpy reuses memory that was just freed, and leaves new pages untouched, so games are cheap to drop or keep."""
    struct: Any = state.Game
    record: state.Game = struct.from_buffer(np.zeros(ctypes.sizeof(struct), np.uint8))
    return record


def named_state(record: state.Game) -> dict[str, Any]:
    """Fields that are zero are left out, and so are the zeros that end an array."""
    memory, (owners, rows) = raw_bytes(record), _owners()
    # numpy searches booleans far faster than bytes.
    filled = np.flatnonzero(np.frombuffer(memory, np.uint8, STATE_BYTES) != 0)
    lengths = np.zeros(len(fields()), np.intp)
    np.maximum.at(lengths, owners[filled], rows[filled])
    return {
        field.name: (field.within(memory)[:length] if field.shape else field.within(memory)).tolist()
        for field, length in zip(fields().values(), lengths.tolist(), strict=True)
        if length
    }


def record_from(named: Mapping[str, Any]) -> state.Game | None:
    """None if the record has no room for one of the fields."""
    record = blank_record()
    memory = raw_bytes(record)
    try:
        for name, written in named.items():
            field = fields()[name]
            values = np.array(written, field.dtype)
            corner: Any = (*map(slice, values.shape), ...)
            field.within(memory)[corner] = values
    except (KeyError, IndexError, OverflowError, ValueError):
        return None
    return record


@lru_cache(maxsize=32)
def numbering(content: Content) -> str:
    """A hash of what the numbers in a record stand for: the core's codes and slots, and the rows of the content."""
    rules, used = content.rules, content.writer.used
    meanings = (
        [(code.__name__, code.words()) for code in VOCABULARY],
        (limits.HERO, limits.VIP, limits.FIRST_CONSTRUCT, limits.FIRST_ENEMY),
        content.symbols[: rules.first_capacity_symbol],
        [(row.verb, row.subject) for row in first(rules.effects, used["effects"])],
        [[row.symbol for row in getattr(rules, table)[: used[table]]] for table in ("cards", "auras", "moves")],
    )
    return hashlib.sha256(repr(meanings).encode()).hexdigest()[:16]
