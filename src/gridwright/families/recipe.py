"""What a family provides so that its puzzles can be generated."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from gridwright.core.errors import GridwrightError, TimedOut
from gridwright.core.results import Status
from gridwright.core.values import Grid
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
