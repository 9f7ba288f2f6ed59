"""`for member in members(bits)` in compiled code."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import intrinsic, models, register_model

from gridwright.kernels.bits import words_of
from gridwright.kernels.packed import resize


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, bits: Any) -> None:
        self.bits = bits
        super().__init__(f"Members({bits})", types.int64)


@register_model(_Members)
class _MembersModel(models.PrimitiveModel):  # type: ignore[misc]
    """A pointer to the members still to come."""

    def __init__(self, manager: Any, iterator: _Members) -> None:
        super().__init__(manager, iterator, manager.lookup(iterator.bits).get_value_type().as_pointer())


class _VectorMembers(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, vector: Any) -> None:
        super().__init__(f"VectorMembers({vector})", types.int64)


@register_model(_VectorMembers)
class _VectorMembersModel(models.StructModel):  # type: ignore[misc]
    """Pointers to the words, the set of those still to come, and the current one's rest and first member."""

    def __init__(self, manager: Any, iterator: _VectorMembers) -> None:
        parts = [(name, types.CPointer(types.int64)) for name in ("words", "waiting", "rest", "first")]
        super().__init__(manager, iterator, parts)


@intrinsic
def members(_: Any, bits: Any) -> Any:
    """A set's members, smallest first. It may be a vector of words. The loop does not notice later changes to it."""
    if (words := words_of(bits)) is None:
        return _Members(bits)(bits), lambda _, builder, __, values: cgutils.alloca_once_value(builder, values[0])

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word, iterator = ir.IntType(64), context.make_helper(builder, signature.return_type)
        vector = builder.bitcast(values[0], words.llvm)
        occupied = builder.bitcast(builder.icmp_unsigned("!=", vector, vector.type(None)), ir.IntType(words.count))
        iterator.words = builder.bitcast(cgutils.alloca_once_value(builder, vector), word.as_pointer())
        iterator.waiting = cgutils.alloca_once_value(builder, resize(builder, occupied, word))
        iterator.rest, iterator.first = (cgutils.alloca_once_value(builder, word(0)) for _ in range(2))
        return iterator._getvalue()

    return _VectorMembers(words)(bits), emit


def _take_lowest(builder: Any, pointer: Any) -> Any:
    bits = builder.load(pointer)
    builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), pointer)
    return resize(builder, builder.cttz(bits, ir.IntType(1)(1)), ir.IntType(64))


def _has_any(builder: Any, pointer: Any) -> Any:
    bits = builder.load(pointer)
    return builder.icmp_unsigned("!=", bits, bits.type(0))


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(_: Any, builder: Any, __: Any, values: Any, result: Any) -> None:
    result.set_valid(_has_any(builder, values[0]))
    with builder.if_then(result.is_valid()):
        result.yield_(_take_lowest(builder, values[0]))


@lower_builtin("iternext", _VectorMembers)
@iternext_impl(RefType.UNTRACKED)
def _next_vector_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], values[0])
    with builder.if_then(
        builder.and_(builder.not_(_has_any(builder, iterator.rest)), _has_any(builder, iterator.waiting))
    ):
        index = _take_lowest(builder, iterator.waiting)
        builder.store(builder.load(builder.gep(iterator.words, [index])), iterator.rest)
        builder.store(builder.mul(index, index.type(64)), iterator.first)
    result.set_valid(_has_any(builder, iterator.rest))
    with builder.if_then(result.is_valid()):
        result.yield_(builder.add(builder.load(iterator.first), _take_lowest(builder, iterator.rest)))
