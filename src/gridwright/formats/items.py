"""What readers yield, in the order of the input."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.families.family import Family, Record
from gridwright.families.origin import NO_ORIGIN, Origin
from gridwright.families.text.cells import FaultyRow, Numbers
from gridwright.formats.blocks.block import Block


class Found(NamedTuple):
    """A record that is still to be checked, and where it starts."""

    place: str
    record: Record
    origin: Origin = NO_ORIGIN
    is_bare: bool = False  # it was a grid or a line, and so may be the solution or the regions of the one before
    full_grid: Numbers | None = None  # its cells, if all are numbers; however read, they may be a solution
    prose: str = ""  # the titles and comments around it
    is_note: bool = False  # its record is only further rules, for the puzzle before it


class Problem(NamedTuple):
    """Input that is no puzzle. The reader goes on after it."""

    error: InvalidInput  # its message starts with the place
    record: Mapping[str, Any] = MappingProxyType({})
    origin: Origin = NO_ORIGIN
    full_grid: Numbers | None = None

    @classmethod
    def at(
        cls,
        place: str,
        error: InvalidInput,
        record: Mapping[str, Any] = MappingProxyType({}),
        origin: Origin = NO_ORIGIN,
    ) -> "Problem":
        place = (error.place if isinstance(error, FaultyRow) else "") or place
        kind = InvalidInput if isinstance(error, FaultyRow) else type(error)
        return cls(kind(f"{place}: {error}" if place else str(error)), record, origin)


Item = Family | Problem | Block
RawItem = Found | Problem | Block
