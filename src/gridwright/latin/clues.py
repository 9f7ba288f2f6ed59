"""Cages, signs and views as the quick solver takes them: each is its operation, its value, its length and its cells."""

from collections.abc import Iterable, Sequence
from typing import Any

LARGEST_QUICK, LONGEST_CLUE, MOST_CLUES = 9, 7, 256

ADD, MULTIPLY, SUBTRACT, DIVIDE, HIDDEN, GREATER, VIEW = range(7)
OPERATIONS = {"+": ADD, "*": MULTIPLY, "-": SUBTRACT, "/": DIVIDE, None: HIDDEN}


def in_numbers(constraints: Iterable[Any]) -> Sequence[int] | None:
    """All in one list, or None if one is of another type or too long."""
    numbers: list[int] = []
    for clue in constraints:
        match clue.type:
            case "arithmetic":
                numbers += OPERATIONS[clue.op], clue.value, len(clue.cells), *clue.cells
            case "greater_than":
                numbers += GREATER, 0, 2, *clue.cells
            case "skyscraper":
                numbers += VIEW, clue.count, len(clue.cells), *clue.cells
            case _:
                return None
        if len(clue.cells) > LONGEST_CLUE:
            return None
    return numbers
