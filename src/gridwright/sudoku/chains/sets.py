"""Sets of up to 512 candidates or choices, each held in one vector."""

from gridwright.kernels.bits import WORD
from gridwright.kernels.jit import inline
from gridwright.kernels.packed import Packed
from gridwright.kernels.vectors import CHUNK_MASKS, Vector, lanes_equal, popcounts, select, splat_masks, sum_of_lanes

Set = Vector
SET = Packed(WORD, CHUNK_MASKS)
MAX_MEMBERS = WORD * CHUNK_MASKS
_EVERY_WORD = (1 << CHUNK_MASKS) - 1


@inline
def nothing() -> Set:
    return splat_masks(0)


@inline
def only(member: int) -> Set:
    return select(1 << member // WORD, splat_masks(1 << member % WORD), splat_masks(0))


@inline
def has_any(members: Set) -> bool:
    return bool(lanes_equal(members, 0) != _EVERY_WORD)


@inline
def contains(members: Set, member: int) -> bool:
    return has_any(members & only(member))


@inline
def size(members: Set) -> int:
    return int(sum_of_lanes(popcounts(members)))
