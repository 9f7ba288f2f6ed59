"""Vectors of single-precision floats. They take + - * /, with a vector or a float on the right."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin
from numba.extending import intrinsic, models, register_model, type_callable

from gridwright.kernels.packed import broadcast, to_flags, view_rows

Reals = Any

REALS = 32  # in one vector
_FLOAT = ir.FloatType()
_VECTOR = ir.VectorType(_FLOAT, REALS)
_ROUGHLY = ("fast",)


class _RealsType(types.Type):  # type: ignore[misc]
    bits, count = 32, REALS


@register_model(_RealsType)
class _RealsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reals: _RealsType) -> None:
        super().__init__(manager, reals, _VECTOR)


_REALS = _RealsType("Reals")


def _convert(builder: Any, value: Any) -> Any:
    """The value as a vector. A float is copied into every lane."""
    if value.type == _VECTOR:
        return value
    return broadcast(builder, builder.fptrunc(value, _FLOAT), _VECTOR)


def _define(python_operators: tuple[Callable[..., Any], ...], instruction: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return left if left == _REALS and (right == left or isinstance(right, types.Float)) else None

    def emit(_: Any, builder: Any, __: Any, operands: Any) -> Any:
        return getattr(builder, instruction)(operands[0], _convert(builder, operands[1]), flags=_ROUGHLY)

    for python_operator in python_operators:
        type_callable(python_operator)(lambda _: result_type)
        lower_builtin(python_operator, _RealsType, _RealsType)(emit)
        lower_builtin(python_operator, _RealsType, types.Float)(emit)


_define((operator.add, operator.iadd), "fadd")
_define((operator.sub,), "fsub")
_define((operator.mul, operator.imul), "fmul")
_define((operator.truediv,), "fdiv")


@intrinsic
def as_reals(_: Any, floats: Any) -> Any:
    """An array of shape (n, REALS), seen as n vectors."""
    vectors = types.Array(_REALS, 1, "C", aligned=False)
    return vectors(floats), lambda context, builder, _, values: view_rows(context, builder, floats, values[0], vectors)


@intrinsic
def splat_reals(_: Any, value: Any) -> Any:
    return _REALS(types.float64), lambda _, builder, __, values: _convert(builder, values[0])


@intrinsic
def only_in(_: Any, lanes: Any, reals: Any) -> Any:
    """The vector in the set of lanes, and zero in the rest."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.select(to_flags(builder, values[0], REALS), values[1], ir.Constant(_VECTOR, None))

    return reals(types.int64, reals), emit


@intrinsic
def clipped(_: Any, reals: Any, least: Any, most: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        vector = values[0]
        for comparison, bound in ((">", _convert(builder, values[1])), ("<", _convert(builder, values[2]))):
            vector = builder.select(builder.fcmp_ordered(comparison, vector, bound), vector, bound)
        return vector

    return reals(reals, types.float64, types.float64), emit


@intrinsic
def total(_: Any, reals: Any) -> Any:
    """The sum of the lanes."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        signature = ir.FunctionType(_FLOAT, [_FLOAT, _VECTOR])
        add = cgutils.get_or_insert_function(builder.module, signature, f"llvm.vector.reduce.fadd.v{REALS}f32")
        return builder.call(add, [_FLOAT(0), values[0]], fastmath=_ROUGHLY)

    return types.float32(reals), emit
