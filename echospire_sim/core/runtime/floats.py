"""A row of 32-bit floats worked on at once, for the layers of a net.

Rows take `+`, `-` and `*`, with each other or with a number on the right. Each item is rounded after every operation,
and nothing is fused or reordered, so all processors and plain Python agree to the bit. A kernel's annotation gives the
width, as `Annotated[Floats, 32]`. The compiled twins are in `compiler/float_operations.py`.
"""

from typing import Any

import numpy as np
import numpy.typing as npt

from echospire_sim.core.runtime.records import Array

Floats = npt.NDArray[np.float32]


def read_floats(array: Array[float]) -> Floats:
    items: Any = array
    return np.frombuffer(items, np.float32).copy()


def write_floats(array: Array[float], row: Floats) -> None:
    items: Any = array
    np.frombuffer(items, np.float32)[:] = row


def where_above(row: Floats, floor: Floats, if_so: Floats) -> Floats:
    """The items of `if_so` where `row` is above `floor`, and 0 elsewhere."""
    return np.where(row > floor, if_so, np.float32(0))


def total(row: Floats) -> float:
    """Adds one half to the other until one item is left. The width is a power of two."""
    while len(row) > 1:
        row = row[: len(row) // 2] + row[len(row) // 2 :]
    return float(row[0])
