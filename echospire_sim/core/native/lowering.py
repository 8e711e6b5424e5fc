"""Teaches numba records, vocabulary and the operations of `jit.py`.

A record or array is one bare pointer, and each field is its own alias class. That leaves no reference counts,
no array headers and no wrap-around test on an index.
"""

import ctypes
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, config, types
from numba.core.imputils import RefType, iternext_impl, lower_constant
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global, signature
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from echospire_sim.core import jit
from echospire_sim.core.vocabulary import CodeType

WORD = ir.IntType(64)
# A constant that each program defines.
QUIET = "echospire_quiet"


class RecordPointer(types.Type):
    def __init__(self, struct: Any) -> None:
        self.struct = struct
        super().__init__(f"{struct.__module__}.{struct.__name__}")

    @property
    def fields(self) -> dict[str, Any]:
        return dict(self.struct._fields_)


class ArrayPointer(types.Type):
    def __init__(self, item: Any, length: int, field: str) -> None:
        self.item, self.length, self.field = item, length, field
        super().__init__(field)


class Vocabulary(types.Dummy):
    """An enum class, whose members compile to plain integer constants."""

    def __init__(self, enum: Any) -> None:
        self.enum = enum
        super().__init__(f"{enum.__module__}.{enum.__name__}")


class KernelPointer(types.Callable):
    """The address of a separately compiled kernel, such as a policy."""

    def __init__(self, returned: Any, parameters: tuple[Any, ...]) -> None:
        self.returned, self.parameters = returned, parameters
        super().__init__(f"kernel{parameters} -> {returned}")

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        return signature(self.returned, *self.parameters).replace(recvr=self)

    def get_call_signatures(self) -> Any:
        return [signature(self.returned, *self.parameters)], False

    def get_impl_key(self, sig: Any) -> Any:
        return KernelPointer


class BitIterator(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("bits", types.int64)


for pointer_type in (RecordPointer, ArrayPointer, KernelPointer, Vocabulary, BitIterator):
    register_model(pointer_type)(models.OpaqueModel)


def value_type(c_type: Any, field: str = "") -> Any:
    """What a kernel sees when it reads a field of this C type."""
    if issubclass(c_type, ctypes.Structure):
        return RecordPointer(c_type)
    if issubclass(c_type, ctypes.Array):
        return ArrayPointer(c_type._type_, c_type._length_, field)
    return {ctypes.c_bool: types.boolean, ctypes.c_uint64: types.uint64}.get(c_type, types.int64)


def _is_number(c_type: Any) -> bool:
    return not issubclass(c_type, ctypes.Structure | ctypes.Array)


def _alias_class(builder: Any, field: str) -> Any:
    module = builder.module
    node = module.add_metadata([field, module.add_metadata(["records"]), WORD(0)])
    return module.add_metadata([node, node, WORD(0)])


def _load(builder: Any, address: Any, c_type: Any, field: str) -> Any:
    if not _is_number(c_type):
        return address
    stored = ir.IntType(8 * ctypes.sizeof(c_type))
    value = builder.load(builder.bitcast(address, stored.as_pointer()))
    value.set_metadata("tbaa", _alias_class(builder, field))
    if c_type is ctypes.c_bool:
        return builder.icmp_unsigned("!=", value, stored(0))
    return builder.sext(value, WORD) if c_type(-1).value < 0 else builder.zext(value, WORD)


def _store(builder: Any, address: Any, c_type: Any, field: str, value: Any) -> None:
    size = ctypes.sizeof(c_type)
    if not _is_number(c_type):
        cgutils.raw_memmove(builder, address, value, WORD(size), 1)
        return
    stored = ir.IntType(8 * size)
    value = builder.zext(value, stored) if c_type is ctypes.c_bool else builder.trunc(value, stored)
    store = builder.store(value, builder.bitcast(address, stored.as_pointer()))
    store.set_metadata("tbaa", _alias_class(builder, field))


def _field(builder: Any, owner: RecordPointer, base: Any, name: str) -> tuple[Any, Any, str]:
    address = builder.gep(base, [WORD(getattr(owner.struct, name).offset)], inbounds=True)
    return address, owner.fields[name], f"{owner.name}.{name}"


def _item(
    context: Any, builder: Any, array: ArrayPointer, base: Any, index: Any, count: Any = None
) -> tuple[Any, Any, str]:
    if config.BOUNDSCHECK:
        end = builder.add(index, WORD(1) if count is None else count)
        outside = builder.or_(
            builder.icmp_unsigned(">", index, end), builder.icmp_unsigned(">", end, WORD(array.length))
        )
        with cgutils.if_unlikely(builder, outside):
            context.call_conv.return_user_exc(builder, IndexError, (f"outside {array.field}",))
    offset = builder.mul(index, WORD(ctypes.sizeof(array.item)), flags=["nsw"])
    return builder.gep(base, [offset], inbounds=True), array.item, array.field


@infer_getattr
class _RecordFields(AttributeTemplate):
    key = RecordPointer

    def generic_resolve(self, owner: RecordPointer, name: str) -> Any:
        return value_type(owner.fields[name], f"{owner.name}.{name}") if name in owner.fields else None


@lower_getattr_generic(RecordPointer)
def _read_field(context: Any, builder: Any, owner: RecordPointer, base: Any, name: str) -> Any:
    return _load(builder, *_field(builder, owner, base, name))


@lower_setattr_generic(RecordPointer)
def _write_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    _store(builder, *_field(builder, sig.args[0], args[0], name), args[1])


@typeof_impl.register(CodeType)
def _typeof_vocabulary(enum: Any, context: Any) -> Vocabulary:
    return Vocabulary(enum)


@infer_getattr
class _VocabularyMembers(AttributeTemplate):
    key = Vocabulary

    def generic_resolve(self, owner: Vocabulary, name: str) -> Any:
        return types.int64 if name in owner.enum.__members__ else None


@lower_getattr_generic(Vocabulary)
def _read_member(context: Any, builder: Any, owner: Vocabulary, value: Any, name: str) -> Any:
    return WORD(int(owner.enum[name]))


@lower_constant(Vocabulary)
def _vocabulary_constant(context: Any, builder: Any, owner: Vocabulary, value: Any) -> Any:
    return context.get_dummy_value()


@unbox(RecordPointer)
def _unbox_record(owner: RecordPointer, struct: Any, c: Any) -> Any:
    buffer = c.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(c.builder, c.pyapi.get_buffer(struct, buffer))
    # The address of the memory is the first member of a Py_buffer.
    address = c.builder.load(c.builder.bitcast(buffer, cgutils.voidptr_t.as_pointer()))
    return NativeValue(address, is_error=failed, cleanup=lambda: c.pyapi.release_buffer(buffer))


@unbox(KernelPointer)
def _unbox_kernel(pointer: KernelPointer, address: Any, c: Any) -> Any:
    return NativeValue(c.pyapi.long_as_voidptr(address), is_error=c.pyapi.c_api_error())


def operation(
    function: Any, typer: Callable[..., Any], *accepted: Any
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Register how a call to `function` is typed; the decorated function generates its code."""

    class Template(AbstractTemplate):
        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            return typer(*args)

    infer_global(function)(Template)
    lower: Callable[..., Any] = lower_builtin(function, *(accepted or [types.VarArg(types.Any)]))
    return lower


def _type_read(array: Any, index: Any) -> Any:
    if isinstance(array, ArrayPointer):
        return signature(value_type(array.item), array, types.int64)
    return None


def _type_write(array: Any, index: Any, value: Any) -> Any:
    if isinstance(array, ArrayPointer):
        return signature(types.none, array, types.int64, value_type(array.item))
    return None


@operation(operator.getitem, _type_read, ArrayPointer, types.int64)
def _read_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _load(builder, *_item(context, builder, sig.args[0], args[0], args[1]))


@operation(operator.setitem, _type_write, ArrayPointer, types.int64, types.Any)
def _write_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    _store(builder, *_item(context, builder, sig.args[0], args[0], args[1]), args[2])
    return context.get_dummy_value()


@lower_builtin(KernelPointer, KernelPointer, types.VarArg(types.Any))
def _call_pointer(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    pointer = sig.args[0]
    shape = context.call_conv.get_function_type(pointer.returned, pointer.parameters)
    callee = builder.bitcast(args[0], shape.as_pointer())
    status, result = context.call_conv.call_function(builder, callee, pointer.returned, pointer.parameters, args[1:])
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return result


@operation(jit.u64, lambda value: signature(types.uint64, types.uint64))
@operation(jit.signed, lambda value: signature(types.int64, types.uint64))
def _same_bits(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return args[0]


@operation(jit.is_quiet, lambda: signature(types.boolean))
def _is_quiet(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.load(builder.module.globals.get(QUIET) or ir.GlobalVariable(builder.module, cgutils.bool_t, QUIET))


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


def _type_copy(target: Any, at: Any, source: Any, start: Any, count: Any) -> Any:
    if target.item is source.item:
        return signature(types.none, target, types.int64, source, types.int64, types.int64)
    return None


@operation(jit.copy_items, _type_copy)
def _copy_items(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    target, at, source, start, count = args
    into, item, _ = _item(context, builder, sig.args[0], target, at, count)
    out_of, _, _ = _item(context, builder, sig.args[2], source, start, count)
    cgutils.raw_memmove(builder, into, out_of, count, ctypes.sizeof(item))
    return context.get_dummy_value()


@operation(jit.add_arrays, lambda target, left, right: signature(types.none, target, target, target))
def _add_arrays(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array = sig.args[0]
    vector = ir.VectorType(ir.IntType(8 * ctypes.sizeof(array.item)), array.length)
    target, left, right = (builder.bitcast(address, vector.as_pointer()) for address in args)
    loads = [builder.load(address, align=1) for address in (left, right)]
    for access in (*loads, builder.store(builder.add(*loads), target, align=1)):
        access.set_metadata("tbaa", _alias_class(builder, array.field))
    return context.get_dummy_value()
