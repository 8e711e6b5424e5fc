"""Teaches numba records, vocabulary and calls through a pointer.

A record or array is one bare pointer, and each field is its own alias class. That leaves no reference counts,
no array headers and no wrap-around test on an index.
"""

import ctypes
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, config, types
from numba.core.imputils import lower_constant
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

from echospire_sim.core.runtime.codes import CodeSet, CodeType
from echospire_sim.core.runtime.watching import WATCHED

WORD = ir.IntType(64)
# A constant that each program defines.
WATCHING = "echospire_watching"
_CHUNK = 32
_FLOATS = {ctypes.c_float: ir.FloatType(), ctypes.c_double: ir.DoubleType()}


class RecordPointer(types.Type):
    def __init__(self, struct: Any) -> None:
        self.struct = struct
        super().__init__(f"{struct.__module__}.{struct.__name__}")

    @property
    def fields(self) -> dict[str, Any]:
        return dict(self.struct._fields_)


class ArrayPointer(types.Type):
    def __init__(self, item: Any, length: int, field: str, owner: Any = None) -> None:
        self.item, self.length, self.field, self.owner = item, length, field, owner
        super().__init__(field)


class Vocabulary(types.Dummy):
    """An enum class, whose members compile to plain integer constants."""

    def __init__(self, enum: Any) -> None:
        self.enum = enum
        super().__init__(f"{enum.__module__}.{enum.__name__}")


class CodeSetType(types.Dummy):
    """A `CodeSet`, whose members are known when the kernel is compiled."""

    def __init__(self, members: CodeSet[Any]) -> None:
        self.members = sorted(map(int, members))
        super().__init__(f"codes {self.members}")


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


for pointer_type in (RecordPointer, ArrayPointer, KernelPointer, Vocabulary, CodeSetType):
    register_model(pointer_type)(models.OpaqueModel)


def value_type(c_type: Any, field: str = "", owner: Any = None) -> Any:
    """What a kernel sees when it reads a field of this C type."""
    if issubclass(c_type, ctypes.Structure):
        return RecordPointer(c_type)
    if issubclass(c_type, ctypes.Array):
        return ArrayPointer(c_type._type_, c_type._length_, field, owner)
    if c_type in _FLOATS:
        return types.float64
    return {ctypes.c_bool: types.boolean, ctypes.c_uint64: types.uint64}.get(c_type, types.int64)


def _is_number(c_type: Any) -> bool:
    return not issubclass(c_type, ctypes.Structure | ctypes.Array)


def alias_class(builder: Any, field: str) -> Any:
    module = builder.module
    node = module.add_metadata([field, module.add_metadata(["records"]), WORD(0)])
    return module.add_metadata([node, node, WORD(0)])


def load(builder: Any, address: Any, c_type: Any, field: str) -> Any:
    if not _is_number(c_type):
        return address
    stored = _FLOATS.get(c_type) or ir.IntType(8 * ctypes.sizeof(c_type))
    value = builder.load(builder.bitcast(address, stored.as_pointer()))
    value.set_metadata("tbaa", alias_class(builder, field))
    if c_type in _FLOATS:
        return builder.fpext(value, ir.DoubleType())
    if c_type is ctypes.c_bool:
        return builder.icmp_unsigned("!=", value, stored(0))
    return builder.sext(value, WORD) if c_type(-1).value < 0 else builder.zext(value, WORD)


def copy_bytes(builder: Any, target: Any, source: Any, size: int) -> None:
    """LLVM would call the C library for all but the smallest."""
    if not _CHUNK // 2 <= size <= 8 * _CHUNK:
        cgutils.raw_memmove(builder, target, source, WORD(size), 1)
        return
    # Two records are the same or apart, so the last chunk can overlap the one before it.
    whole = [(offset, _CHUNK) for offset in range(0, size - _CHUNK + 1, _CHUNK)]
    rest = [(min(offset, size - _CHUNK // 2), _CHUNK // 2) for offset in range(len(whole) * _CHUNK, size, _CHUNK // 2)]
    for offset, width in whole + rest:
        chunk = ir.VectorType(ir.IntType(8), width).as_pointer()
        into, out_of = (builder.bitcast(builder.gep(base, [WORD(offset)]), chunk) for base in (target, source))
        builder.store(builder.load(out_of, align=1), into, align=1)


def store(builder: Any, address: Any, c_type: Any, field: str, value: Any) -> None:
    size = ctypes.sizeof(c_type)
    if not _is_number(c_type):
        copy_bytes(builder, address, value, size)
        return
    stored = _FLOATS.get(c_type) or ir.IntType(8 * size)
    convert = builder.fptrunc if c_type in _FLOATS else builder.zext if c_type is ctypes.c_bool else builder.trunc
    value = convert(value, stored)
    written = builder.store(value, builder.bitcast(address, stored.as_pointer()))
    written.set_metadata("tbaa", alias_class(builder, field))


def switch(builder: Any, name: str) -> Any:
    """One of the constants that each program defines."""
    return builder.load(builder.module.globals.get(name) or ir.GlobalVariable(builder.module, cgutils.bool_t, name))


def read_mark(builder: Any, owner: Any, address: Any) -> tuple[Any, Any, str]:
    """The flag that says whether the field or the row at this address has been reached."""
    return builder.gep(address, [WORD(ctypes.sizeof(owner))]), ctypes.c_bool, "read marks"


def _note_reached(builder: Any, owner: Any, address: Any) -> None:
    if owner in WATCHED:
        with builder.if_then(switch(builder, WATCHING)):
            store(builder, *read_mark(builder, owner, address), cgutils.true_bit)


def field_of(builder: Any, owner: RecordPointer, base: Any, name: str) -> tuple[Any, Any, str]:
    address = builder.gep(base, [WORD(getattr(owner.struct, name).offset)], inbounds=True)
    if not issubclass(owner.fields[name], ctypes.Array):
        _note_reached(builder, owner.struct, address)
    return address, owner.fields[name], f"{owner.name}.{name}"


def item_of(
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
    address = builder.gep(base, [offset], inbounds=True)
    if array.owner in WATCHED and count is not None:
        raise TypeError(f"{array.field} is watched, so its rows must be read one at a time.")
    _note_reached(builder, array.owner, address)
    return address, array.item, array.field


@infer_getattr
class _RecordFields(AttributeTemplate):
    key = RecordPointer

    def generic_resolve(self, owner: RecordPointer, name: str) -> Any:
        return value_type(owner.fields[name], f"{owner.name}.{name}", owner.struct) if name in owner.fields else None


@lower_getattr_generic(RecordPointer)
def _read_field(context: Any, builder: Any, owner: RecordPointer, base: Any, name: str) -> Any:
    return load(builder, *field_of(builder, owner, base, name))


@lower_setattr_generic(RecordPointer)
def _write_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    address, c_type, field = field_of(builder, sig.args[0], args[0], name)
    value = context.cast(builder, args[1], sig.args[1], types.float64) if c_type in _FLOATS else args[1]
    store(builder, address, c_type, field, value)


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


@typeof_impl.register(CodeSet)
def _typeof_code_set(members: CodeSet[Any], context: Any) -> CodeSetType:
    return CodeSetType(members)


@lower_constant(Vocabulary)
@lower_constant(CodeSetType)
def _vocabulary_constant(context: Any, builder: Any, owner: Any, value: Any) -> Any:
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
    return load(builder, *item_of(context, builder, sig.args[0], args[0], args[1]))


@operation(operator.setitem, _type_write, ArrayPointer, types.int64, types.Any)
def _write_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    store(builder, *item_of(context, builder, sig.args[0], args[0], args[1]), args[2])
    return context.get_dummy_value()


def _type_contains(codes: Any, code: Any) -> Any:
    return signature(types.boolean, codes, types.int64) if isinstance(codes, CodeSetType) else None


@operation(operator.contains, _type_contains, CodeSetType, types.int64)
def _contains(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    members, code = sig.args[0].members, args[1]
    offset, span = builder.sub(code, WORD(members[0])), members[-1] - members[0] + 1
    within = builder.icmp_unsigned("<", offset, WORD(span))
    if span == len(members):
        return within
    if span > WORD.width:
        raise ValueError(f"A set with gaps spans at most {WORD.width} codes.")
    mask = sum(1 << member - members[0] for member in members)
    return builder.select(within, builder.trunc(builder.lshr(WORD(mask), offset), within.type), within)


@lower_builtin(KernelPointer, KernelPointer, types.VarArg(types.Any))
def _call_pointer(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    pointer = sig.args[0]
    shape = context.call_conv.get_function_type(pointer.returned, pointer.parameters)
    callee = builder.bitcast(args[0], shape.as_pointer())
    return call_that_may_raise(context, builder, callee, pointer.returned, pointer.parameters, args[1:])


def call_that_may_raise(context: Any, builder: Any, callee: Any, returned: Any, parameters: Any, args: Any) -> Any:
    status, result = context.call_conv.call_function(builder, callee, returned, parameters, args)
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return result
