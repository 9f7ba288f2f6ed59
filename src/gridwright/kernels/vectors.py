"""Vectors of integers. LLVM maps them onto whatever instructions the host has.

A vector takes & | ^ ~ + - << >>, with a vector or an integer on the right. Comparisons give a set of lanes, as bits.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from gridwright.kernels.packed import Packed, convert, to_flags, view_rows

Vector = Any

# Wider than any register, so that the processor has independent work while an instruction is under way.
LANES = 32
EVERY_LANE = (1 << LANES) - 1
_WORDS = Packed(32, LANES)
_LANE_SET = ir.IntType(64)
_MAY_WRAP = ir.IntType(1)(0)


def _to_set(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), _LANE_SET)


def _call(builder: Any, name: str, returned: Any, arguments: Any) -> Any:
    """Call the LLVM intrinsic that is overloaded on its first argument's type."""
    vector = arguments[0].type
    signature = ir.FunctionType(returned, [argument.type for argument in arguments])
    full_name = f"llvm.{name}.v{vector.count}i{vector.element.width}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, full_name), arguments)


def _pointer(context: Any, builder: Any, array_type: Any, array: Any, start: Any, vector: Packed) -> Any:
    struct = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        for index in (start, builder.add(start, start.type(vector.llvm.count - 1))):
            cgutils.do_boundscheck(context, builder, index, struct.nitems)
    return builder.bitcast(builder.gep(struct.data, [start]), vector.llvm.as_pointer())


@intrinsic
def as_vectors(_: Any, rows: Any) -> Any:
    """An array of integers of shape (n, LANES), seen as n vectors."""
    vectors = types.Array(Packed(rows.dtype.bitwidth, LANES), 1, "C", aligned=False)
    return vectors(rows), lambda context, builder, _, values: view_rows(context, builder, rows, values[0], vectors)


def _splat_of(vector: Packed) -> Any:
    @intrinsic
    def splat(_: Any, value: Any) -> Any:
        return vector(types.int64), lambda _, builder, __, values: convert(builder, values[0], vector)

    return splat


def _load_of(vector: Packed) -> Any:
    @intrinsic
    def load(_: Any, array: Any, start: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return builder.load(_pointer(context, builder, array, values[0], values[1], vector), align=1)

        return vector(array, types.int64), emit

    return load


# The shapes of vector. A splat puts one value in every lane; a load takes the elements from an index on.
splat = _splat_of(_WORDS)

CHUNK_BYTES = 32
splat_bytes, load_bytes = _splat_of(Packed(8, CHUNK_BYTES)), _load_of(Packed(8, CHUNK_BYTES))

CHUNK_SHORTS = 16
splat_shorts, load_shorts = _splat_of(Packed(16, CHUNK_SHORTS)), _load_of(Packed(16, CHUNK_SHORTS))

CHUNK_WORDS = 16
load_words = _load_of(Packed(32, CHUNK_WORDS))

CHUNK_MASKS = 8
splat_masks, load_masks = _splat_of(Packed(64, CHUNK_MASKS)), _load_of(Packed(64, CHUNK_MASKS))


@intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> Any:
    """Overwrite the elements from `start` on."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[2], _pointer(context, builder, array, values[0], values[1], vector), align=1)

    return types.void(array, types.int64, vector), emit


def _comparison(operator: str) -> Any:
    @intrinsic
    def compare(_: Any, vector: Any, value: Any) -> Any:
        def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
            return _to_set(builder, builder.icmp_unsigned(operator, values[0], convert(builder, values[1], vector)))

        return types.int64(vector, vector if value == vector else types.int64), emit

    return compare


lanes_equal, lanes_at_most = _comparison("=="), _comparison("<=")


@intrinsic
def select(_: Any, lanes: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen` in the set of lanes, `otherwise` in the rest."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.select(to_flags(builder, values[0], chosen.count), values[1], values[2])

    return chosen(types.int64, chosen, otherwise), emit


@intrinsic
def compress(_: Any, lanes: Any, vector: Any) -> Any:
    """The set of lanes moved to the front. What follows them is arbitrary."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        flags = to_flags(builder, values[0], vector.count)
        return _call(builder, "experimental.vector.compress", vector.llvm, [values[1], flags, values[1]])

    return vector(types.int64, vector), emit


@intrinsic
def popcounts(_: Any, vector: Any) -> Any:
    """How many bits each lane has set."""
    return vector(vector), lambda _, builder, __, values: _call(builder, "ctpop", vector.llvm, values)


@intrinsic
def low_bytes(_: Any, vector: Any) -> Any:
    """Each lane cut down to one byte."""
    narrow = Packed(8, vector.count)
    return narrow(vector), lambda _, builder, __, values: builder.trunc(values[0], narrow.llvm)


@intrinsic
def absolute(_: Any, vector: Any) -> Any:
    """The size of each lane, read as a signed number."""
    return vector(vector), lambda _, builder, __, values: _call(builder, "abs", vector.llvm, [*values, _MAY_WRAP])


def _by_lane(name: str) -> Any:
    @intrinsic
    def combine(_: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda _, builder, __, values: _call(builder, name, left.llvm, values)

    return combine


minimum, maximum = _by_lane("umin"), _by_lane("umax")
surplus = _by_lane("usub.sat")  # of the left over the right, or 0


def _across_lanes(name: str) -> Any:
    @intrinsic
    def reduce(_: Any, vector: Any) -> Any:
        def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
            return builder.zext(_call(builder, f"vector.reduce.{name}", vector.llvm.element, values), _LANE_SET)

        return types.int64(vector), emit

    return reduce


largest_lane, in_any_lane, sum_of_lanes = _across_lanes("umax"), _across_lanes("or"), _across_lanes("add")
