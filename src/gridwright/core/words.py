"""Names of cells, and the small pieces of English that messages share."""

import reprlib
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import Any

Position = tuple[int, ...]  # a cell's indices, from 0

LONGEST_LIST = 8
FURTHER_RULES = "Further rules:"  # in text output, the comment after a grid that does not show all its rules
UNITS_OF_TIME = {"year": 365 * 86_400, "day": 86_400, "hour": 3600, "minute": 60}  # in seconds


def row_and_column(position: Position) -> str:
    """r1c2 in a flat grid, (1, 2, 3) in any other."""
    if len(position) == 2:
        return f"r{position[0] + 1}c{position[1] + 1}"
    return f"({', '.join(str(index + 1) for index in position)})"


def column_letters(column: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    more, last = divmod(column, len(ascii_uppercase))
    return (column_letters(more - 1) if more else "") + ascii_uppercase[last]


def letter_and_row(position: Position) -> str:
    """B1, as in Survo."""
    return f"{column_letters(position[1])}{position[0] + 1}"


def listed(items: Iterable[Any], joint: str = "and", name: Callable[[Any], str] = str, whole: bool = False) -> str:
    """`a, b and c`; a long list is cut short, unless it is wanted whole."""
    everything = list(items)
    if len(everything) > LONGEST_LIST and not whole:
        words = [*map(name, everything[: LONGEST_LIST - 1]), f"{len(everything) - LONGEST_LIST + 1} more"]
    else:
        words = list(map(name, everything))
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def clauses(parts: Sequence[str]) -> str:
    """Like `listed`, for parts that have commas of their own."""
    return ", and ".join(parts) if len(parts) < 3 else "; ".join(parts)


def in_ranges(numbers: Iterable[int], shortest: int) -> list[str]:
    """`1`, `2` and `5–9`: a run of at least that many numbers becomes a range."""
    parts = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) >= shortest else run
    return parts


def aligned(rows: Sequence[Sequence[Any]]) -> list[str]:
    width = max(len(str(cell)) for row in rows for cell in row)
    return [" ".join(f"{cell:>{width}}" for cell in row) for row in rows]


def sentence(text: str) -> str:
    """With a capital and a full stop. A cell's name, such as r1c2, keeps its case."""
    return f"{text if text[1:2].isdigit() else text[:1].upper() + text[1:]}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def duration(seconds: float) -> str:
    """In the largest unit of which there are at least two."""
    unit, length = next((each for each in UNITS_OF_TIME.items() if seconds >= 2 * each[1]), ("second", 1))
    amount = seconds / length
    return f"{amount:,.{1 if amount < 10 else 0}f} {unit}s"


def dimensions(shape: Iterable[int]) -> str:
    return "×".join(map(str, shape))


def quoted(value: object) -> str:
    """A user's value, safe to print and never long."""
    value = value.item() if getattr(value, "shape", None) == () and hasattr(value, "item") else value
    return "a huge number" if isinstance(value, int) and value.bit_length() > 128 else reprlib.repr(value)
