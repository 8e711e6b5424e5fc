"""The compiled twin of each operation in `runtime/floats.py`."""

import operator
from typing import Any

from llvmlite import ir
from numba.core import types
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


def _arithmetic(name: str) -> None:
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        left, right = args
        if right.type != left.type:
            one = builder.insert_element(left.type(None), builder.fptrunc(right, ir.FloatType()), _INDEX(0))
            right = _items(builder, one, [0] * left.type.count)
        return getattr(builder, f"f{name}")(left, right)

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


@operation(floats.where_above, lambda row, floor, if_so: signature(row, row, row, row))
def _where_above(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row, floor, if_so = args
    return builder.select(builder.fcmp_ordered(">", row, floor), if_so, row.type(None))


@operation(floats.total, lambda row: signature(types.float64, row))
def _total(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row = args[0]
    while (half := row.type.count // 2) > 0:
        row = builder.fadd(_items(builder, row, [*range(half)]), _items(builder, row, [*range(half, 2 * half)]))
    return builder.fpext(builder.extract_element(row, _INDEX(0)), ir.DoubleType())
