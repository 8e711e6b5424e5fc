"""The compiled twin of each operation in `simd.py`."""

import ctypes
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import signature
from numba.extending import lower_builtin, models, register_model

from echospire_sim.core.compiler.lowering import WORD, item_of, operation
from echospire_sim.core.runtime import simd
from echospire_sim.core.runtime.simd import WIDTH

_ITEM = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, bits: int) -> None:
        self.shape = ir.VectorType(ir.IntType(bits), WIDTH)
        super().__init__(f"lanes of {bits} bits")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.shape)


LANES, MASK = Vector(32), Vector(1)


def _as_vector(builder: Any, value: Any) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    one = builder.insert_element(LANES.shape(None), builder.trunc(value, _ITEM), _ITEM(0))
    return builder.shuffle_vector(one, one, LANES.shape(None))


def _lane_wise(function: Any, returned: Vector, generate: Callable[..., Any]) -> None:
    """Any argument but one may be an integer, which stands in every lane."""

    def typer(*given: Any) -> Any:
        if any(isinstance(one, Vector) for one in given):
            return signature(returned, *(one if isinstance(one, Vector) else types.int64 for one in given))
        return None

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return generate(builder, *(_as_vector(builder, value) for value in args))

    operation(function, typer, Vector, types.VarArg(types.Any))(lower)
    lower_builtin(function, types.int64, Vector)(lower)


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.icmp_signed(sign, left, right)


def _extreme(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.select(builder.icmp_signed(sign, left, right), left, right)


for _name, _method in {"add": "add", "sub": "sub", "mul": "mul", "rshift": "ashr", "and": "and_", "or": "or_"}.items():
    for _function in (getattr(operator, f"__{_name}__"), getattr(operator, f"i{_name}")):
        _lane_wise(_function, MASK if _name in ("and", "or") else LANES, getattr(ir.IRBuilder, _method))
for _name, _sign in {"lt": "<", "le": "<=", "eq": "==", "ge": ">=", "gt": ">"}.items():
    _lane_wise(getattr(operator, _name), MASK, _comparison(_sign))
_lane_wise(operator.neg, LANES, lambda builder, value: builder.sub(LANES.shape(None), value))
_lane_wise(operator.invert, MASK, ir.IRBuilder.not_)
_lane_wise(simd.where, LANES, ir.IRBuilder.select)
_lane_wise(simd.lesser, LANES, _extreme("<"))
_lane_wise(simd.greater, LANES, _extreme(">"))


@operation(simd.spread, lambda value: signature(LANES, types.int64))
def _spread(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _as_vector(builder, args[0])


@operation(simd.counting_from, lambda first: signature(LANES, types.int64))
def _counting_from(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.add(_as_vector(builder, args[0]), LANES.shape(list(range(WIDTH))))


@operation(simd.highest, lambda held: signature(types.int64, LANES))
def _highest(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    shape = ir.FunctionType(_ITEM, [LANES.shape])
    reduce = cgutils.get_or_insert_function(builder.module, shape, f"llvm.vector.reduce.smax.v{WIDTH}i32")
    return builder.sext(builder.call(reduce, args), WORD)


@operation(simd.column, lambda rows, first, index: signature(LANES, rows, types.int64, types.int64))
def _column(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    rows, first, index = args
    start, row, _ = item_of(context, builder, sig.args[0], rows, first, WORD(WIDTH))
    row_shape = ir.VectorType(_ITEM, ctypes.sizeof(row) // 4)
    gathered = LANES.shape(None)
    # Whole rows are loaded, so that several columns share the loads and become one transposition.
    for lane in range(WIDTH):
        address = builder.gep(start, [WORD(lane * ctypes.sizeof(row))])
        items = builder.load(builder.bitcast(address, row_shape.as_pointer()), align=4)
        gathered = builder.insert_element(gathered, builder.extract_element(items, index), _ITEM(lane))
    return gathered
