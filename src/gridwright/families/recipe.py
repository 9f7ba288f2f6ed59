"""What a family provides so that its puzzles can be generated."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from gridwright.core.errors import GridwrightError, InvalidInput, TimedOut
from gridwright.core.results import Status
from gridwright.core.rules import MAX_NUMBERS
from gridwright.core.values import Grid, sorted_numbers, whole_number
from gridwright.core.words import quoted
from gridwright.families.family import Family
from gridwright.logic.rating import Grade, Rating
from gridwright.search.deadline import Deadline

Random: TypeAlias = "np.random.Generator"  # in quotes, since NumPy takes a while to import that part


class UnmetRequest(GridwrightError):
    """Fewer puzzles could be generated than were asked for. The message says why."""

    count = 0  # how many were found
    puzzles: Sequence[Family] = ()  # those puzzles, unless a loop has already had them


class Generated(NamedTuple):
    """A puzzle that meets the request, with its one solution."""

    puzzle: Family
    solution: Grid
    rating: Rating | None = None


class Shard(NamedTuple):
    found: list[Generated]
    tries: int  # how many puzzles were looked at to find them


class Recipe(ABC):
    """One request for puzzles. The constructor takes the family's options by keyword, and loads no kernel.

    It raises `InvalidInput` for a wrong option, and `UnmetRequest` if it can tell that no puzzle will do.
    """

    patience: int  # how many tries in a row may bring nothing new before the search is given up
    shard_count: int | None = None  # set only if that many shards hold every puzzle that there is
    grades: Sequence[Grade] = tuple(Grade)  # those that exist with its other options; any other is refused at once
    rare_grades: Sequence[Grade] = ()  # those that a search of the usual length does not find; no form offers them

    def __init__(self, grade: Grade | None, rated: bool) -> None:
        self.grade, self.rated = grade, rated

    @property
    @abstractmethod
    def description(self) -> str:
        """What is wanted, in the plural: `hard open 3×3 Survo puzzles`."""

    @abstractmethod
    def shard(self, index: int, random: Random, deadline: Deadline) -> Shard:
        """A moment's work, on any thread. The outcome depends on the index and the random numbers alone."""

    def judged(
        self, puzzle: Family, solution: Grid, deadline: Deadline, rate: Callable[[Deadline], Rating] | None = None
    ) -> list[Generated]:
        """The puzzle with its rating, or nothing if it has the wrong grade. `rate` may know a quicker way to it."""
        if not self.rated and not self.grade:
            return [Generated(puzzle, solution)]
        rating = rate(deadline) if rate else in_time(puzzle.rate(deadline.remaining()))
        return [Generated(puzzle, solution, rating)] if self.grade in (None, rating.grade) else []


def up_to(hardest: Grade) -> list[Grade]:
    grades = list(Grade)
    return grades[: grades.index(hardest) + 1]


def in_time(rating: Rating) -> Rating:
    """To pass over a puzzle that was slow to rate would make the output depend on the clock."""
    if rating.status is Status.UNKNOWN:
        raise TimedOut
    return rating


def checked_sides(size: Any, least: int, most: int) -> tuple[int, int]:
    """Rows and columns, from 4, (3, 4) or "3x4"."""
    sides = size
    if isinstance(size, str) and re.fullmatch(r"[0-9]{1,9}([x×][0-9]{1,9})?", size.lower()):
        sides = list(map(int, re.split("[x×]", size.lower())))
    sides = list(sides) if isinstance(sides, list | tuple) else [sides]
    if len(sides) not in (1, 2) or isinstance(sides[0], str):
        raise InvalidInput(f"the size is {quoted(size)}, but must be like 4 or 4x4")
    return whole_number(sides[0], "the size", least, most), whole_number(sides[-1], "the size", least, most)


def checked_span(span: Any, what: str, least: float, most: float) -> tuple[float, float]:
    """Both ends, from 30, (28, 32) or "28-32". An end that is left out, as in "28-" or (28, None), is the limit."""
    ends = list(span) if isinstance(span, list | tuple) else re.split("[-–]", span) if isinstance(span, str) else [span]
    try:
        first, last = ends * 2 if len(ends) == 1 else ends
        if isinstance(first, bool) or isinstance(last, bool) or ends == [""]:
            raise TypeError
        low, high = (limit if end in ("", None) else float(end) for end, limit in ((first, least), (last, most)))
    except (TypeError, ValueError, OverflowError):
        raise InvalidInput(f"{what} is {quoted(span)}, but must be a number, or two with a dash between") from None
    if not least <= low <= high <= most:
        allowed = f"from {least:,.15g} " + ("up" if most == float("inf") else f"to {most:,.15g}")
        raise InvalidInput(f"{what} is {quoted(span)}, but must be {allowed}, the lower end first")
    return low, high


def checked_givens(givens: Any, cells: int) -> range:
    """The numbers of givens that will do."""
    low, high = checked_span(givens, "the number of givens", 0, cells - 1)
    return range(whole_number(low, "the number of givens"), whole_number(high, "the number of givens") + 1)


def checked_numbers(numbers: Any) -> tuple[int, ...]:
    """From a list, or from a text such as "2,3,5" or "1-9,12"."""
    if isinstance(numbers, str):
        spans = [
            re.fullmatch("([0-9]{1,18})(?:[-–]([0-9]{1,18}))?", part)
            for part in re.split("[, ]+", numbers.strip("[] "))
        ]
        ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
        if len(ranges) < len(spans) or not all(ranges):
            raise InvalidInput(f"the numbers are {quoted(numbers)}, but must be like 2,3,5,7 or 11-26")
        numbers = list(islice(chain.from_iterable(ranges), MAX_NUMBERS + 1))
    return sorted_numbers(numbers, MAX_NUMBERS)


def span_in_words(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g} or more" if high == np.inf else f"{low:g} to {high:g}"
