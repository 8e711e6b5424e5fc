"""Finds out which parts of a record compiled code reads, with no help from that code.

A program that is compiled to watch sets a mark whenever it reaches a field of a `watched` record, or a row of one of
its arrays. The marks lie just after the record, so such a program must be given one from `allocate_watched`. Plain
Python sets none.
"""

import ctypes
from typing import Any

from echospire_sim.core.runtime.records import AnyRecord, Record, allocate

WATCHED: set[type[Record]] = set()


def watched(cls: type[AnyRecord]) -> type[AnyRecord]:
    WATCHED.add(cls)
    return cls


def allocate_watched(cls: type[AnyRecord]) -> AnyRecord:
    return allocate(cls, copies=2)


def is_watching() -> bool:
    """Whether this is a program that was compiled to watch."""
    return False


def take_mark(struct: Record, offset: int) -> bool:
    """Whether the field or the row that starts at this offset has been reached since this was last asked."""
    held: Any = struct
    mark = ctypes.c_bool.from_address(ctypes.addressof(held) + ctypes.sizeof(held) + offset)
    was_set, mark.value = mark.value, False
    return was_set
