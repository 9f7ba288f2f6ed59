"""What solving and checking return."""

from dataclasses import dataclass, field
from enum import StrEnum
from html import escape
from typing import Protocol

from gridwright.core.values import Grid
from gridwright.core.words import Position

GAVE_UP = -1  # in place of a quick solver's count, when the puzzle needs a longer search
SHOWN = 2  # solutions, in a notebook


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    SOLVED = "solved"  # one solution found, and no search for a second finished
    NONE = "none"
    UNKNOWN = "unknown"  # the time ran out first
    INVALID = "invalid"

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def of(cls, found: int, complete: bool) -> "Status":
        """The status after finding that many solutions, in a search that did or did not reach its end."""
        if found > 1:
            return cls.MULTIPLE
        if complete:
            return cls.UNIQUE if found else cls.NONE
        return cls.SOLVED if found else cls.UNKNOWN


class Pictured(Protocol):
    def picture(self, solution: Grid | None) -> str | None:
        """As SVG, with the solution if there is one. None if it cannot be drawn."""


@dataclass(frozen=True, eq=False, slots=True)
class Result:
    """The outcome of `solve`. Its grids are read-only."""

    status: Status
    solutions: tuple[Grid, ...] = ()
    reason: str | None = None  # why there is no solution, or where two differ
    timed_out: bool = False
    puzzle: Pictured | None = field(default=None, repr=False)

    @property
    def solution(self) -> Grid | None:
        """The first solution found."""
        return self.solutions[0] if self.solutions else None

    def _repr_html_(self) -> str:
        """For a notebook: the verdict, and the first solutions or else the puzzle."""
        more = f"the first {SHOWN} of {len(self.solutions):,} are shown" * (len(self.solutions) > SHOWN)
        remarks = "; ".join(filter(None, [self.reason, "the time ran out" * self.timed_out, more]))
        pictures = "".join(map(self._figure, self.solutions[:SHOWN] or [None]))
        return f"<p><b>{self.status}</b>{': ' * bool(remarks)}{escape(remarks)}</p><div>{pictures}</div>"

    def _figure(self, solution: Grid | None) -> str:
        picture = self.puzzle and self.puzzle.picture(solution)
        content = picture or ("" if solution is None else f"<pre>{solution}</pre>")
        return f'<div style="display: inline-block; margin-right: 1em">{content}</div>'


@dataclass(frozen=True, slots=True)
class Fault:
    """One broken rule, and the cells that break it."""

    text: str
    cells: tuple[Position, ...] = ()

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Verdict:
    """The outcome of `check`. It is true when the grid is a solution."""

    faults: tuple[Fault, ...]

    @property
    def valid(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True, slots=True)
class CountEstimate:
    """The outcome of `estimate_count`. The interval is a 95% one, and its upper end is None if nothing can be said."""

    estimate: int
    interval: tuple[int, int | None]
    exact: bool = False
