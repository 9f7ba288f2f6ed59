"""A 64-bit key for a list of sets."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from gridwright.kernels.bits import WORD
from gridwright.kernels.packed import resize

_KEY = ir.IntType(WORD)
_MULTIPLIER = 0x2545F4914F6CDD1D  # odd, with well-mixed bits


@intrinsic  # type: ignore[untyped-decorator]
def stirred(_: Any, key: Any, bits: Any) -> Any:
    """The key with an integer or a set, of any width, mixed into it."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        mixed, whole = values
        for shift in range(0, whole.type.width, WORD):
            mixed = builder.xor(mixed, resize(builder, builder.lshr(whole, whole.type(shift)), _KEY))
            for _ in range(2):
                mixed = builder.mul(mixed, _KEY(_MULTIPLIER))
                mixed = builder.xor(mixed, builder.lshr(mixed, _KEY(WORD // 2)))
        return mixed

    return types.int64(types.int64, bits), emit
