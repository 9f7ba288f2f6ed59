"""What a published method gives to `solve --method`."""

from collections.abc import Callable
from typing import NamedTuple

from gridwright.core.results import Result
from gridwright.core.words import Position
from gridwright.families.family import Record


class Work(NamedTuple):
    """A method's result, and how it got there. The working is put into words only if it is to be shown."""

    result: Result
    fields: Callable[[], Record]  # for a record
    text: Callable[[], str]


def from_one(cell: Position) -> list[int]:
    """A cell as records name it."""
    return [index + 1 for index in cell]
