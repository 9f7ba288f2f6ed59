"""Values wider than a machine word, as Numba types that take Python's own operators."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.imputils import lower_builtin
from numba.extending import models, register_model, type_callable
from numba.np.arrayobj import populate_array


class Packed(types.Type):  # type: ignore[misc]
    """`count` unsigned integers of `bits` bits each, worked on side by side. With no count, one integer."""

    def __init__(self, bits: int, count: int | None = None) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"Packed({bits}, {count})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count) if self.count else ir.IntType(self.bits)


@register_model(Packed)
class _PackedModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, packed: Packed) -> None:
        super().__init__(manager, packed, packed.llvm)


def resize(builder: Any, value: Any, target: Any) -> Any:
    """An integer cut or padded with zeros to the target's width."""
    return builder.trunc(value, target) if value.type.width > target.width else builder.zext(value, target)


def convert(builder: Any, value: Any, packed: Packed) -> Any:
    """The value as the packed type. An integer is copied into every lane of a vector."""
    if value.type == packed.llvm:
        return value
    value = resize(builder, value, ir.IntType(packed.bits))
    return broadcast(builder, value, packed.llvm) if packed.count else value


def broadcast(builder: Any, value: Any, vector: Any) -> Any:
    """A vector of that LLVM type, with the value in every lane."""
    first = builder.insert_element(ir.Constant(vector, None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None))


def to_flags(builder: Any, lanes: Any, count: int) -> Any:
    """A set of lanes as a vector with one bit in each."""
    return builder.bitcast(resize(builder, lanes, ir.IntType(count)), ir.VectorType(ir.IntType(1), count))


def view_rows(context: Any, builder: Any, array_type: Any, array: Any, view_type: Any) -> Any:
    """A 2-D array seen as a 1-D array with one packed value per row."""
    source = context.make_array(array_type)(context, builder, array)
    view = context.make_array(view_type)(context, builder)
    size = context.get_constant(types.intp, view_type.dtype.bits * (view_type.dtype.count or 1) // 8)
    data = builder.bitcast(source.data, view.data.type)
    populate_array(view, data, [builder.extract_value(source.shape, 0)], [size], size, meminfo=None)
    return view._getvalue()


def _define(python_operators: tuple[Callable[..., Any], ...], instruction: str) -> None:
    def result_type(left: Any, right: Any) -> Packed | None:
        return left if isinstance(left, Packed) and (right == left or isinstance(right, types.Integer)) else None

    def emit(_: Any, builder: Any, signature: Any, operands: Any) -> Any:
        return getattr(builder, instruction)(operands[0], convert(builder, operands[1], signature.return_type))

    for python_operator in python_operators:
        type_callable(python_operator)(lambda _: result_type)
        lower_builtin(python_operator, Packed, Packed)(emit)
        lower_builtin(python_operator, Packed, types.Integer)(emit)


_define((operator.and_, operator.iand), "and_")
_define((operator.or_, operator.ior), "or_")
_define((operator.xor, operator.ixor), "xor")
_define((operator.add, operator.iadd), "add")
_define((operator.sub, operator.isub), "sub")
_define((operator.lshift,), "shl")
_define((operator.rshift,), "lshr")


@type_callable(operator.invert)
def _invert_type(_: Any) -> Callable[[Any], Any]:
    return lambda value: value if isinstance(value, Packed) else None


@lower_builtin(operator.invert, Packed)
def _invert(_: Any, builder: Any, __: Any, operands: Any) -> Any:
    return builder.not_(operands[0])


def _define_truth(python_operator: Callable[[Any], bool], comparison: str) -> None:
    def result_type(value: Any) -> Any:
        return types.boolean if isinstance(value, Packed) and not value.count else None

    def emit(_: Any, builder: Any, __: Any, operands: Any) -> Any:
        return builder.icmp_unsigned(comparison, operands[0], operands[0].type(0))

    type_callable(python_operator)(lambda _: result_type)
    lower_builtin(python_operator, Packed)(emit)


def _define_comparison(python_operator: Callable[[Any, Any], Any], comparison: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return types.boolean if isinstance(left, Packed) and not left.count and right == left else None

    type_callable(python_operator)(lambda _: result_type)
    lower_builtin(python_operator, Packed, Packed)(
        lambda _, builder, __, pair: builder.icmp_unsigned(comparison, *pair)
    )


_define_comparison(operator.eq, "==")
_define_comparison(operator.ne, "!=")
_define_truth(bool, "!=")
_define_truth(operator.not_, "==")
