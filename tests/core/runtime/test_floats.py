from typing import Annotated

import numpy as np
import pytest
from hypothesis import given, strategies

from echospire_sim.core.compiler import linking
from echospire_sim.core.jit import highest_bit, kernel
from echospire_sim.core.runtime.floats import at_least, dot, multiply_add, read_floats, total, where_above, write_floats
from echospire_sim.core.runtime.records import F32, F64, Array, Record, record


@record
class Rows(Record):
    left: Annotated[Array[F32], 8]
    right: Annotated[Array[F32], 8]
    narrow: F32
    wide: F64


@kernel
def every_operation(rows: Rows, number: float, whole: int) -> float:
    """Each product is followed by a sum, which a compiler that may fuse the two would round only once."""
    left, right = read_floats(rows.left), read_floats(rows.right)
    mixed = left * right + left * number - right
    write_floats(rows.left, mixed)
    rows.narrow = rows.right[0] * number + rows.right[1] * rows.right[2]
    rows.wide = number * number + rows.narrow
    write_floats(rows.right, multiply_add(at_least(left, right), number, multiply_add(left, right, mixed)))
    return dot(left, right) + total(where_above(mixed, right, mixed * right)) + highest_bit(whole)


@pytest.fixture(scope="module")
def built():
    return linking.load(linking.build(every_operation))[0]


numbers = strategies.floats(-1000, 1000)


@given(strategies.lists(numbers, min_size=16, max_size=16), numbers, strategies.integers(1, 2**40))
def test_compiled_and_plain_python_agree_to_the_bit(built, items, number, whole):
    ours, theirs = Rows(), Rows()
    for rows in (ours, theirs):
        rows.left[:], rows.right[:] = items[:8], items[8:]
    assert built(ours, number, whole) == every_operation(theirs, number, whole)
    assert bytes(ours) == bytes(theirs)


def test_a_product_and_its_sum_are_rounded_once_even_at_a_tie():
    """Rounded first to 64 bits, each sum would lie just halfway between two 32-bit numbers, and go to the even one."""
    near_half = np.array([2.0**-24 * (1 + 2.0**-20), -(2.0**-24) * (1 + 2.0**-20)], np.float32)
    onto = np.array([1 + 2.0**-23, 1 + 2.0**-23], np.float32)
    assert multiply_add(near_half, 1 - 2.0**-20, onto).tolist() == onto.tolist()
