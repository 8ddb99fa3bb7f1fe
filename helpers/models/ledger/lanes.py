"""Sixteen float32 values that Numba keeps in vector registers and treats as one number.

The snippet kernels give each lane its own snippet, so their loops read as scalar code and
run as fast on 20 steps as on 2,000. LLVM splits the vectors to suit any processor. Lanes
never mix and nothing is reordered, so a snippet's results do not depend on its neighbours.

Numba's cache does not notice edits here: touch `matching.py` after one.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
VECTOR = ir.VectorType(ir.FloatType(), LANES)


class Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        super().__init__(manager, kind, VECTOR)


def row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, VECTOR.as_pointer()), [arguments[1]])


@intrinsic
def load(_: Any, array: Any, row: Any) -> Any:
    """`array[row]`, for a contiguous float32 array shaped (rows, LANES)."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(row_pointer(context, builder, signature, arguments), align=4)

    return Lanes()(array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, row: Any, value: Any) -> Any:
    """`array[row] = value`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], row_pointer(context, builder, signature, arguments), align=4)

    return types.void(array, types.intp, Lanes()), emit


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        empty = ir.Constant(VECTOR, ir.Undefined)
        first = builder.insert_element(empty, arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, empty, ir.VectorType(ir.IntType(32), LANES)(None))

    return Lanes()(types.float32), emit


@intrinsic
def if_less(_: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    """`np.where(left < right, then, otherwise)`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *arguments[:2]), *arguments[2:])

    return Lanes()(*[Lanes()] * 4), emit


@intrinsic
def multiply_add(_: Any, left: Any, right: Any, total: Any) -> Any:
    """`left * right + total`, in one instruction where the processor has one."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name = f"llvm.fmuladd.v{LANES}f32"
        known = builder.module.globals.get(name)
        function = known or ir.Function(builder.module, ir.FunctionType(VECTOR, [VECTOR] * 3), name)
        return builder.call(function, arguments)

    return Lanes()(*[Lanes()] * 3), emit


def define(symbol: Callable[..., Any], instruction: str) -> None:
    """Let an arithmetic operator work lane by lane."""

    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments)

        return Lanes()(left, right), emit

    @overload(symbol, strict=False)
    def choose(left: Any, right: Any) -> Any:
        if isinstance(left, Lanes) and isinstance(right, Lanes):
            return lambda left, right: apply(left, right)
        return None


define(operator.add, "fadd")
define(operator.sub, "fsub")
define(operator.mul, "fmul")
define(operator.truediv, "fdiv")
