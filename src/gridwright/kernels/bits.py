"""Sets of small integers as bits, in one machine word or in several."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from gridwright.kernels.packed import Packed, resize, view_rows

# An integer or a wide Packed one. Both take & | ^ ~ << >>, and are true when they have a member.
Bits = Any

WORD = 64
_INDEX = ir.IntType(64)
_DEFINED_AT_ZERO = ir.IntType(1)(0)


def words_of(bits: Any) -> Packed | None:
    """The type of a set as a vector of words, if it is so wide that arithmetic on the whole of it is slow."""
    if isinstance(bits, Packed) and (bits.count or bits.bits > 2 * WORD):
        return Packed(WORD, bits.count or bits.bits // WORD)
    return None


@intrinsic
def has_member(_: Any, bits: Any, member: Any) -> Any:
    """Of a wide set, only the one word is read."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        word, place = values
        if words := words_of(bits):
            word = builder.extract_element(builder.bitcast(word, words.llvm), builder.udiv(place, place.type(WORD)))
            place = builder.urem(place, place.type(WORD))
        return builder.trunc(builder.lshr(word, resize(builder, place, word.type)), ir.IntType(1))

    return types.boolean(bits, types.int64), emit


@intrinsic
def popcount(_: Any, bits: Any) -> Any:
    """How many members a set has."""
    return types.int64(bits), lambda _, builder, __, values: resize(builder, builder.ctpop(values[0]), _INDEX)


@intrinsic
def lowest(_: Any, bits: Any) -> Any:
    """The smallest member."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return resize(builder, builder.cttz(values[0], _DEFINED_AT_ZERO), _INDEX)

    return types.int64(bits), emit


@intrinsic
def highest(_: Any, bits: Any) -> Any:
    """The largest member."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        zeros = resize(builder, builder.ctlz(values[0], _DEFINED_AT_ZERO), _INDEX)
        return builder.sub(_INDEX(values[0].type.width - 1), zeros)

    return types.int64(bits), emit


@intrinsic
def without_lowest(_: Any, bits: Any) -> Any:
    """The set less its smallest member: empty if it had at most one."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.and_(values[0], builder.sub(values[0], values[0].type(1)))

    return bits(bits), emit


@intrinsic
def mirrored(_: Any, bits: Any) -> Any:
    """The set read from the other end: in one word, member k becomes 63 - k."""
    return bits(bits), lambda _, builder, __, values: builder.bitreverse(values[0])


@intrinsic
def as_sets(_: Any, words: Any) -> Any:
    """A struct's field of shape (n, k) words, seen as n sets. Code that uses it is compiled once for each k."""
    sets = types.Array(Packed(WORD * words.shape[1]), 1, "C", aligned=False)
    return sets(words), lambda context, builder, _, values: view_rows(context, builder, words, values[0], sets)
