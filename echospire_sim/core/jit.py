"""The `@kernel` decorator, and the few operations that kernels need beyond integers and records.

A kernel is an ordinary function that `compiler.cache.compiled` can also turn into machine code. Its annotations are
its one signature. Each operation below has its compiled twin in `compiler/operations.py`.
"""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeVar

from echospire_sim.core.runtime.records import U64, AnyRecord, Array, Columns, Item, Record, raw_bytes, symbol_fields

Function = TypeVar("Function", bound=Callable[..., Any])
Placement = Literal["auto", "inline", "noinline", "cold"]

# Any large odd number would do.
FOLD = 0xD6E8FEB86659FD93

# The bytes that `copy_first` moves at a time.
COPY_STRIDE = 64

KERNELS: dict[Callable[..., Any], Placement] = {}
QUIET_KERNELS: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    KERNELS[function] = "auto"
    return function


def is_own_kernel(function: Callable[..., Any]) -> bool:
    """As against one of a user's."""
    return function.__module__.startswith(("echospire_sim.", "echospire_policies."))


def inline_kernel(function: Function) -> Function:
    """A kernel that is worth a copy in every caller."""
    KERNELS[function] = "inline"
    return function


def noinline_kernel(function: Function) -> Function:
    """A kernel that is kept out of its callers, whose usual path would otherwise pay for its registers."""
    KERNELS[function] = "noinline"
    return function


def cold_kernel(function: Function) -> Function:
    """A kernel that is seldom reached, kept out of its callers so that they stay small."""
    KERNELS[function] = "cold"
    return function


def quiet_kernel(function: Function) -> Function:
    """An entry kernel that plays no game whose events are logged, and so is compiled with no code for the log."""
    QUIET_KERNELS.add(function)
    return kernel(function)


def is_quiet() -> bool:
    """Whether this is a copy compiled for a `quiet_kernel`."""
    return False


def rarely(condition: object) -> bool:
    """The condition, with a hint that keeps what depends on it out of the usual path."""
    return bool(condition)


def pick(condition: bool, if_so: int, otherwise: int) -> int:
    """A choice that cannot be predicted, and so is compiled with no branch."""
    return if_so if condition else otherwise


def quotient(top: int, bottom: int) -> int:
    """`//` where `top` is not negative and `bottom` is positive, which spares the tests of sign."""
    return top // bottom


def u64(value: int) -> U64:
    """Wrap to 64 unsigned bits. Every other integer in a kernel is signed."""
    return value & 0xFFFF_FFFF_FFFF_FFFF


def signed(value: U64) -> int:
    """An unsigned value below 2**63 as an ordinary integer."""
    return value


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first."""
    while mask:
        yield lowest_bit(mask)
        mask &= mask - 1


def lowest_bit(mask: int) -> int:
    """The position of the lowest set bit of a mask that is not zero."""
    return (mask & -mask).bit_length() - 1


def highest_bit(mask: int) -> int:
    """The position of the highest set bit of a positive mask."""
    return mask.bit_length() - 1


def count_bits(mask: int) -> int:
    return mask.bit_count()


def clear(struct: Any) -> None:
    """Zero a record or an array."""
    ctypes.memset(ctypes.addressof(struct), 0, ctypes.sizeof(struct))


def spare_of(struct: AnyRecord) -> AnyRecord:
    """The record that lies in the field `spare`. It has no spare of its own, and lasts only as long as its holder."""
    holder: Any = struct
    spare: AnyRecord = type(holder).from_address(ctypes.addressof(holder.spare))
    return spare


def copy_items(target: Array[Item], at: int, source: Array[Item], start: int, count: int) -> None:
    """Copy `count` items between arrays, which may overlap."""
    array: Any = target
    size = ctypes.sizeof(array._type_)
    raw_bytes(target)[at * size : (at + count) * size] = raw_bytes(source)[start * size : (start + count) * size]


def copy_first(target: Array[Item], source: Array[Item], count: int) -> None:
    """Copy the items in use to another array, which is no shorter. It is rounded up to whole strides."""
    items: Any = source
    strides = -(-count * ctypes.sizeof(items._type_) // COPY_STRIDE)
    copy_start(target, source, min(strides * COPY_STRIDE, ctypes.sizeof(items)))


def copy_start(target: Any, source: Any, size: int) -> None:
    """Copy a record's first bytes. A constant size compiles to a few moves."""
    raw_bytes(target)[:size] = raw_bytes(source)[:size]


def nonzero_items(array: Array[int]) -> int:
    """A mask of the items of a short array that are not 0."""
    items: Any = array
    return sum(1 << index for index, item in enumerate(items) if item)


def subtract_arrays(target: Array[int], left: Array[int], right: Array[int]) -> None:
    items: Any = target
    for index in range(len(items)):
        target[index] = left[index] - right[index]


def add_arrays(target: Array[int], left: Array[int], right: Array[int]) -> None:
    """Add two arrays of one type, item by item. Compiled, this is a few vector instructions."""
    items: Any = target
    for index in range(len(items)):
        target[index] = left[index] + right[index]


def put_row(columns: Columns[Item], at: int, row: Item) -> None:
    for name in type(row).__annotations__:
        getattr(columns, name)[at] = getattr(row, name)


def fold_row(row: Record, symbol_hashes: Array[U64]) -> U64:
    """One word from all of a row's fields, in order of name. A symbol counts as its id's hash."""
    word, symbols = 0, symbol_fields(type(row))
    for name in sorted(type(row).__annotations__):
        word = u64((word + (symbol_hashes[getattr(row, name)] if name in symbols else getattr(row, name))) * FOLD)
    return word
