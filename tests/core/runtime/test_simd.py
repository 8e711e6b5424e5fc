from typing import Annotated

import pytest
from hypothesis import given, strategies

from echospire_sim.core.compiler import linking
from echospire_sim.core.jit import kernel
from echospire_sim.core.runtime.records import I32, Array, Record, record
from echospire_sim.core.runtime.simd import WIDTH, column, counting_from, greater, highest, lesser, spread, where


@record
class Row(Record):
    of: Annotated[Array[I32], 3]


@record
class Rows(Record):
    rows: Annotated[Array[Row], 6]


@kernel
def every_operation(table: Rows, first: int, number: int, lane: int) -> int:
    left, right = column(table.rows, first, 0), column(table.rows, first, 2)
    value = (left * right >> 3) + lesser(left, number) - greater(number - left, right) * 3
    value += where((left < right) & ~(left == number) | (right >= number), -left, spread(7))
    value -= where((left <= 0) | (right > number), 1, 0)
    return highest(where(counting_from(0) == lane, value, -(1 << 31)))


@pytest.fixture(scope="module")
def built():
    return linking.load(linking.build(every_operation))[0]


small = strategies.integers(-3, 3)


@given(strategies.lists(small | strategies.integers(-(2**31), 2**31 - 1), min_size=18, max_size=18), small)
def test_lanes_agree_compiled_and_not_even_when_they_overflow(built, items, number):
    table = Rows()
    for position, item in enumerate(items):
        table.rows[position // 3].of[position % 3] = item
    for lane in range(WIDTH):
        assert built(table, 2, number, lane) == every_operation(table, 2, number, lane)


def test_reading_past_the_last_row_is_caught(built):
    with pytest.raises(IndexError):
        built(Rows(), 3, 0, 0)
