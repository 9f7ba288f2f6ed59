"""What readers yield, in the order of the input."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.families.family import Record
from gridwright.formats.blocks.block import Block


class Found(NamedTuple):
    """A record that is still to be checked, and where it starts."""

    place: str
    record: Record


class Problem(NamedTuple):
    """Input that is no puzzle. The reader goes on after it."""

    error: InvalidInput  # its message starts with the place
    record: Mapping[str, Any] = MappingProxyType({})

    @classmethod
    def at(cls, place: str, error: InvalidInput, record: Mapping[str, Any] = MappingProxyType({})) -> "Problem":
        place = error.place if isinstance(error, FaultyRow) else place
        kind = InvalidInput if isinstance(error, FaultyRow) else type(error)
        return cls(kind(f"{place}: {error}" if place else str(error)), record)


class FaultyRow(InvalidInput):
    """An error that knows its place better than the reader does."""

    def __init__(self, place: str, message: str) -> None:
        super().__init__(message)
        self.place = place


RawItem = Found | Problem | Block


def attempt(place: str, read: Callable[..., Record], *arguments: Any) -> Found | Problem:
    try:
        return Found(place, read(*arguments))
    except InvalidInput as error:
        return Problem.at(place, error)
