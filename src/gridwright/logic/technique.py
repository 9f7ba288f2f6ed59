"""A technique: a name, a rating, a search and a sentence."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Flag, IntEnum, auto
from typing import Any

from gridwright.core.parts import Feature
from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.scene import Scene

Sentence = Callable[[Scene], str]

Parts = tuple[str, ...]  # what a picture calls a finding's pattern, accents and helpers

PLAIN_PARTS = ("pattern", "second part", "third part")

ONE_WORD = 62  # so many numbers make a set in one machine word, whose sign bit stays clear

# Which of its findings a compiled search keeps.
FIRST, BEST, ALL = range(3)

# Options of compiled searches, as bits.
EXPLAINER = 1  # keep to Sudoku Explainer's size gates and quirks
DIRECT = 2  # place the single that the pattern exposes, and eliminate nothing
IN_BOXES = 4  # start from a box, not from another kind of group
# The links of a chain. Every chain may use that a number appears at most once in a group.
CELL_RIVALS = 8  # a cell holds at most one number
CELL_CHOICES = 16  # a cell holds at least one
GROUP_CHOICES = 32  # a full group holds each number at least once
ALL_LINKS = CELL_RIVALS | CELL_CHOICES | GROUP_CHOICES
DYNAMIC = 64  # what a chain has ruled out can make further links
SPLITS = 128  # follow every option of a cell, or every place of a number in a group
OTHER_FORM = 256  # of a search that finds two patterns, the second

# The forms of a chain. Among equals, Sudoku Explainer prefers them in this order.
DOUBLE, X_LINKS, Y_LINKS, MIXED_LINKS, CELL_SPLIT, GROUP_SPLIT, REFUTATION, CYCLE = range(1, 9)


class Level(IntEnum):
    """The kinds of technique, in the order in which players learn them."""

    SINGLES = 1
    SUMS = 2
    INTERSECTIONS = 3
    SUBSETS = 4
    ADVANCED_SUMS = 5
    PATTERNS = 6
    CHAINS = 7
    FORCING_CHAINS = 8
    CASE_SPLITS = 9

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Tier(IntEnum):
    """When an explanation turns to a technique."""

    COMMON = 0  # always; only these count in a score
    EXPERT = 1  # where the common ones would need forcing chains
    RARE = 2  # where the expert ones find nothing


class Need(Flag):
    """What a puzzle must have for a technique to find anything."""

    NONE = 0
    FULL_GROUPS = auto()
    PARTIAL_GROUPS = auto()
    BOXES = auto()
    FEW_NUMBERS = auto()  # they fit in one word
    SMALL_GRID = auto()  # no larger than 9×9, and every group is full
    SUMS = auto()
    SERIES = auto()  # lines whose numbers all differ
    OTHER_TIES = auto()  # any other sum, a relation or a bag
    TABLE = auto()  # each number goes in one cell, and the lines begin with the rows and then the columns


@dataclass(frozen=True, slots=True)
class Compiled:
    """A compiled search and its options. It is named as `module:function`, so that it is loaded only when needed."""

    function: str
    size: int = 0
    options: int = 0
    keep: int = FIRST
    sweeps: int = 0  # a long search is called for each cell in turn, this many times over, and can pause in between
    inner: tuple["Technique", ...] = ()  # techniques that it uses in positions of its own


@dataclass(frozen=True, eq=False, slots=True)
class Technique:
    """One rung of a ladder. A search in plain Python yields its findings, the most useful first."""

    name: str
    rating: float  # nominal, on Sudoku Explainer's scale
    level: Level
    search: Compiled | Callable[[Board], Iterable[Finding]]
    sentence: Sentence = lambda scene: scene.finding.text
    needs_uniqueness: bool = False
    parts: Parts = PLAIN_PARTS
    needs: Need = Need.NONE
    # What follows from some of the rules holds whatever the others are. Only a technique that argues from there being
    # no other rule has to list what it takes into account, and is then left out where the rules have anything else.
    supports: Feature | None = None
    tier: Tier = Tier.COMMON
    in_lines: bool = False  # its chains are told in numbered lines
    eureka: Sentence = lambda scene: ""

    def suits(self, has: Need, features: Feature) -> bool:
        return self.needs in has and (self.supports is None or features in self.supports)

    def tuned(self, options: int = 0, **changes: Any) -> "Technique":
        """The same compiled technique, with more options or other settings."""
        assert isinstance(self.search, Compiled)
        return replace(self, search=replace(self.search, options=self.search.options | options, **changes))


def compiled_part(search: Any) -> Any:
    """The `Compiled` that a search is or wraps, or the search itself if it is in plain Python."""
    return getattr(search, "compiled", search)
