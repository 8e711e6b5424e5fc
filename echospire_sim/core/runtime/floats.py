"""A row of 32-bit floats worked on at once, for the layers of a net.

Rows take `+`, `-` and `*`, with each other or with a number on the right. Each item is rounded after every operation,
and the compiler fuses and reorders nothing, so all processors and plain Python agree to the bit.
A kernel's annotation gives the width, as `Annotated[Floats, 32]`.
The compiled twins are in `compiler/float_operations.py`.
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


def multiply_add(row: Floats, factor: Floats | float, onto: Floats) -> Floats:
    """`row * factor + onto`, rounded once, as IEEE 754 defines it. That is one instruction where the two are two."""
    product, addend = row.astype(np.float64) * np.asarray(factor, np.float32), onto.astype(np.float64)
    near = product + addend
    part = near - product
    lost = (product - (near - part)) + (addend - part)
    # Rounding twice could break a tie the wrong way, so a sum that is not exact is first made odd.
    is_even = near.view(np.int64) & 1 == 0
    return np.where((lost != 0) & is_even, np.nextafter(near, np.copysign(np.inf, lost)), near).astype(np.float32)


def at_least(row: Floats, floor: Floats) -> Floats:
    return np.maximum(row, floor)


def dot(row: Floats, other: Floats) -> float:
    """The second half's products are added to the first's as they are made."""
    half = len(row) // 2
    return total(multiply_add(row[half:], other[half:], row[:half] * other[:half]))


def where_above(row: Floats, floor: Floats, if_so: Floats) -> Floats:
    """The items of `if_so` where `row` is above `floor`, and 0 elsewhere."""
    return np.where(row > floor, if_so, np.float32(0))


def total(row: Floats) -> float:
    """Adds one half to the other until one item is left. The width is a power of two."""
    while len(row) > 1:
        row = row[: len(row) // 2] + row[len(row) // 2 :]
    return float(row[0])
