"""The compiled twin of each operation in `jit.py`."""

import ctypes
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import signature
from numba.extending import lower_builtin, models, register_model

from echospire_sim.core import jit
from echospire_sim.core.compiler.lowering import (
    WATCHING,
    WORD,
    RecordPointer,
    alias_class,
    copy_bytes,
    field_of,
    item_of,
    load,
    operation,
    read_mark,
    store,
    switch,
    value_type,
)
from echospire_sim.core.runtime import watching
from echospire_sim.core.runtime.records import symbol_fields

# A constant that each program defines.
QUIET = "echospire_quiet"


class BitIterator(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("bits", types.int64)


register_model(BitIterator)(models.OpaqueModel)


@operation(jit.u64, lambda value: signature(types.uint64, types.uint64))
@operation(jit.signed, lambda value: signature(types.int64, types.uint64))
def _same_bits(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return args[0]


@operation(jit.is_quiet, lambda: signature(types.boolean))
def _is_quiet(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return switch(builder, QUIET)


@operation(watching.is_watching, lambda: signature(types.boolean))
def _is_watching(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return switch(builder, WATCHING)


@operation(watching.take_mark, lambda struct, offset: signature(types.boolean, struct, types.int64))
def _take_mark(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    mark = read_mark(builder, sig.args[0].struct, builder.gep(args[0], [args[1]]))
    was_set = load(builder, *mark)
    store(builder, *mark, cgutils.false_bit)
    return was_set


@operation(jit.rarely, lambda condition: signature(types.boolean, types.boolean))
def _rarely(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    shape = ir.FunctionType(cgutils.bool_t, [cgutils.bool_t] * 2)
    expect = cgutils.get_or_insert_function(builder.module, shape, "llvm.expect.i1")
    return builder.call(expect, [args[0], cgutils.false_bit])


@operation(jit.pick, lambda *given: signature(types.int64, types.boolean, types.int64, types.int64))
def _pick(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    chosen = builder.select(*args)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


@operation(jit.quotient, lambda top, bottom: signature(types.int64, types.int64, types.int64))
def _quotient(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.udiv(*args)


@operation(jit.lowest_bit, lambda mask: signature(types.int64, types.int64))
def _lowest_bit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.cttz(args[0], cgutils.false_bit)


@operation(jit.highest_bit, lambda mask: signature(types.int64, types.int64))
def _highest_bit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.sub(WORD(63), builder.ctlz(args[0], cgutils.false_bit))


@operation(jit.count_bits, lambda mask: signature(types.int64, types.int64))
def _count_bits(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


@operation(jit.bits, lambda mask: signature(BitIterator(), types.int64))
def _start_bits(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.bitcast(cgutils.alloca_once_value(builder, args[0]), cgutils.voidptr_t)


@lower_builtin("iternext", BitIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    state = builder.bitcast(args[0], WORD.as_pointer())
    mask = builder.load(state)
    result.set_valid(builder.icmp_signed("!=", mask, WORD(0)))
    result.yield_(builder.cttz(mask, cgutils.false_bit))
    builder.store(builder.and_(mask, builder.sub(mask, WORD(1))), state)


@operation(jit.clear, lambda struct: signature(types.none, struct))
def _clear(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    held = sig.args[0]
    c_type = held.struct if isinstance(held, RecordPointer) else held.item * held.length
    cgutils.memset(builder, args[0], WORD(ctypes.sizeof(c_type)), 0)
    return context.get_dummy_value()


@operation(jit.spare_of, lambda struct: signature(struct, struct))
def _spare_of(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return field_of(builder, sig.args[0], args[0], "spare")[0]


def _type_copy(target: Any, at: Any, source: Any, start: Any, count: Any) -> Any:
    if target.item is source.item:
        return signature(types.none, target, types.int64, source, types.int64, types.int64)
    return None


@operation(jit.copy_items, _type_copy)
def _copy_items(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    target, at, source, start, count = args
    into, item, _ = item_of(context, builder, sig.args[0], target, at, count)
    out_of, _, _ = item_of(context, builder, sig.args[2], source, start, count)
    cgutils.raw_memmove(builder, into, out_of, count, ctypes.sizeof(item))
    return context.get_dummy_value()


def _type_copy_first(target: Any, source: Any, count: Any) -> Any:
    if target.item is source.item and target.length >= source.length:
        return signature(types.none, target, source, types.int64)
    return None


@operation(jit.copy_first, _type_copy_first)
def _copy_first(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    """For so few items, a call to the C library costs more than the copy."""
    target, source, count = args
    _, item, _ = item_of(context, builder, sig.args[1], source, WORD(0), count)
    size = ctypes.sizeof(item) * sig.args[1].length
    stride, end = min(size, jit.COPY_STRIDE), builder.mul(count, WORD(ctypes.sizeof(item)))
    with cgutils.for_range_slice(builder, WORD(0), end, WORD(stride)) as (offset, _):
        if size % stride:
            offset = builder.select(builder.icmp_signed(">", offset, WORD(size - stride)), WORD(size - stride), offset)
        copy_bytes(builder, builder.gep(target, [offset]), builder.gep(source, [offset]), stride)
    return context.get_dummy_value()


@operation(jit.copy_start, lambda target, source, size: signature(types.none, target, target, types.int64))
def _copy_start(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    cgutils.raw_memmove(builder, *args, 1)
    return context.get_dummy_value()


def _as_vector(builder: Any, array: Any, address: Any) -> Any:
    return builder.bitcast(address, ir.VectorType(ir.IntType(8 * ctypes.sizeof(array.item)), array.length).as_pointer())


def _load_vector(builder: Any, array: Any, address: Any) -> Any:
    items = builder.load(_as_vector(builder, array, address), align=1)
    items.set_metadata("tbaa", alias_class(builder, array.field))
    return items


@operation(jit.nonzero_items, lambda array: signature(types.int64, array))
def _nonzero_items(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    items = _load_vector(builder, sig.args[0], args[0])
    flags = builder.icmp_signed("!=", items, items.type(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(items.type.count)), WORD)


def _item_by_item(function: Any, instruction: str) -> None:
    @operation(function, lambda target, left, right: signature(types.none, target, target, target))
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        array, (target, *operands) = sig.args[0], args
        items = getattr(builder, instruction)(*(_load_vector(builder, array, address) for address in operands))
        written = builder.store(items, _as_vector(builder, array, target), align=1)
        written.set_metadata("tbaa", alias_class(builder, array.field))
        return context.get_dummy_value()


_item_by_item(jit.add_arrays, "add")
_item_by_item(jit.subtract_arrays, "sub")


@operation(jit.put_row, lambda columns, at, row: signature(types.none, columns, types.int64, row))
def _put_row(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    (columns_type, _, row_type), (columns, at, row) = sig.args, args
    for name in row_type.fields:
        column, c_type, field = field_of(builder, columns_type, columns, name)
        value = load(builder, *field_of(builder, row_type, row, name))
        store(builder, *item_of(context, builder, value_type(c_type, field), column, at), value)
    return context.get_dummy_value()


@operation(jit.fold_row, lambda row, symbol_hashes: signature(types.uint64, row, symbol_hashes))
def _fold_row(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    (row_type, hashes_type), (row, hashes) = sig.args, args
    word = WORD(0)
    for name in sorted(row_type.fields):
        value = builder.zext(load(builder, *field_of(builder, row_type, row, name)), WORD)
        if name in symbol_fields(row_type.struct):
            value = load(builder, *item_of(context, builder, hashes_type, hashes, value))
        word = builder.mul(builder.add(word, value), WORD(jit.FOLD))
    return word
