"""Four 32-bit integers worked on at once, for a kernel that scores many rows alike.

Lanes take `+`, `-`, `*`, `>>` and comparisons but `!=`, with each other or with an integer, and wrap on overflow. A
comparison gives a `Mask`, which takes `&`, `|` and `~`. The compiled twins are in `compiler/simd_operations.py`.
"""

import ctypes
from typing import Any

import numpy as np
import numpy.typing as npt

from echospire_sim.core.runtime.records import Array, Item

WIDTH = 4

Lanes = npt.NDArray[np.int32]
Mask = npt.NDArray[np.bool_]


def column(rows: Array[Item], first: int, index: int) -> Lanes:
    """One item from each of the next `WIDTH` rows, where a row holds nothing but 32-bit integers."""
    array: Any = rows
    items = np.frombuffer(array, np.int32).reshape(-1, ctypes.sizeof(array._type_) // 4)
    return items[first : first + WIDTH, index].copy()


def counting_from(first: int) -> Lanes:
    return np.arange(first, first + WIDTH, dtype=np.int32)


def spread(value: int) -> Lanes:
    return np.full(WIDTH, value).astype(np.int32)


def where(mask: Mask, if_so: Lanes | int, otherwise: Lanes | int) -> Lanes:
    return np.where(mask, if_so, otherwise).astype(np.int32)


def lesser(left: Lanes, right: Lanes | int) -> Lanes:
    return np.minimum(left, right)


def greater(left: Lanes, right: Lanes | int) -> Lanes:
    return np.maximum(left, right)


def highest(lanes: Lanes) -> int:
    return int(lanes.max())
