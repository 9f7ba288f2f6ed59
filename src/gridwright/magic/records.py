"""Filled squares and cubes, as the commands write them."""

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.families.recipe import UnmetRequest
from gridwright.magic.construction import magic_cube, magic_square
from gridwright.magic.existence import NoSuchSquare
from gridwright.magic.kinds import TYPES
from gridwright.magic.properties import frenicle_form


def record_start(type: str) -> Record:
    """All but the givens. A square's record can be read back, so it names only a type that a puzzle can have."""
    return {"kind": "magic"} | ({"type": type} if type in TYPES and type != "magic" else {})


def constructed(
    order: int, seed: int | None, *, type: str = "magic", frenicle: bool = False, cube: bool = False
) -> tuple[Grid, Record, str]:
    """The square or the cube, the start of its record, and its own key there."""
    if cube and (frenicle or type != "magic"):
        raise InvalidInput("--type and --frenicle are for squares, not for --cube")
    try:
        if cube:
            return magic_cube(order, seed), {"order": order}, "cube"
        square = magic_square(order, type, seed)
    except NoSuchSquare as reason:
        raise UnmetRequest(str(reason)) from None
    return frenicle_form(square) if frenicle else square, record_start(type), "givens"
