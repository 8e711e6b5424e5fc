"""The compiled twin of each operation in `runtime/floats.py`."""

import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import signature
from numba.extending import models, register_model

from echospire_sim.core.compiler.lowering import alias_class, operation
from echospire_sim.core.runtime import floats

_INDEX = ir.IntType(32)


class FloatVector(types.Type):
    def __init__(self, width: int) -> None:
        self.shape = ir.VectorType(ir.FloatType(), width)
        super().__init__(f"{width} floats")


@register_model(FloatVector)
class _FloatVectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: FloatVector) -> None:
        super().__init__(manager, vector, vector.shape)


def _items(builder: Any, row: Any, positions: list[int]) -> Any:
    return builder.shuffle_vector(row, row, ir.VectorType(_INDEX, len(positions))(positions))


def _type_arithmetic(*given: Any) -> Any:
    if len(given) == 2 and isinstance(given[0], FloatVector):
        return signature(given[0], given[0], given[1] if given[1] == given[0] else types.float64)
    return None


def _like(builder: Any, row: Any, operand: Any) -> Any:
    """A number becomes a row of its copies."""
    if operand.type == row.type:
        return operand
    one = builder.insert_element(row.type(None), builder.fptrunc(operand, ir.FloatType()), _INDEX(0))
    return _items(builder, one, [0] * row.type.count)


def _intrinsic(builder: Any, name: str, *rows: Any, fastmath: tuple[str, ...] = ()) -> Any:
    kind = rows[0].type
    shape = ir.FunctionType(kind, [kind] * len(rows))
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.v{kind.count}f32")
    return builder.call(function, rows, fastmath=fastmath)


def _halves(builder: Any, row: Any) -> list[Any]:
    half = row.type.count // 2
    return [_items(builder, row, [*range(first, first + half)]) for first in (0, half)]


def _arithmetic(name: str) -> None:
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return getattr(builder, f"f{name}")(args[0], _like(builder, *args))

    for function in (getattr(operator, name), getattr(operator, f"i{name}")):
        operation(function, _type_arithmetic, FloatVector, types.Any)(lower)


for _name in ("add", "sub", "mul"):
    _arithmetic(_name)


@operation(floats.read_floats, lambda array: signature(FloatVector(array.length), array))
def _read_floats(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row = builder.load(builder.bitcast(args[0], sig.return_type.shape.as_pointer()), align=4)
    row.set_metadata("tbaa", alias_class(builder, sig.args[0].field))
    return row


@operation(floats.write_floats, lambda array, row: signature(types.none, array, FloatVector(array.length)))
def _write_floats(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    written = builder.store(args[1], builder.bitcast(args[0], args[1].type.as_pointer()), align=4)
    written.set_metadata("tbaa", alias_class(builder, sig.args[0].field))
    return context.get_dummy_value()


def _type_multiply_add(row: Any, factor: Any, onto: Any) -> Any:
    return signature(row, *_type_arithmetic(row, factor).args, row)


@operation(floats.multiply_add, _type_multiply_add)
def _multiply_add(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row, factor, onto = args
    return _intrinsic(builder, "fma", row, _like(builder, row, factor), onto)


@operation(floats.at_least, lambda row, floor: signature(row, row, row))
def _at_least(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _intrinsic(builder, "maxnum", *args, fastmath=("nnan",))


@operation(floats.dot, lambda row, other: signature(types.float64, row, row))
def _dot(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    low, high = zip(*(_halves(builder, row) for row in args), strict=True)
    return _total(context, builder, sig, [_intrinsic(builder, "fma", *high, builder.fmul(*low))])


@operation(floats.where_above, lambda row, floor, if_so: signature(row, row, row, row))
def _where_above(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row, floor, if_so = args
    return builder.select(builder.fcmp_ordered(">", row, floor), if_so, row.type(None))


@operation(floats.total, lambda row: signature(types.float64, row))
def _total(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row = args[0]
    while row.type.count > 1:
        row = builder.fadd(*_halves(builder, row))
    return builder.fpext(builder.extract_element(row, _INDEX(0)), ir.DoubleType())
