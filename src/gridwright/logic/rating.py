"""How hard a puzzle is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from gridwright.core.errors import TimedOut
from gridwright.core.results import Status
from gridwright.core.values import Grid
from gridwright.logic.game import Game
from gridwright.logic.ladder import Ladder
from gridwright.logic.looks import looks
from gridwright.logic.score import score_of
from gridwright.logic.technique import Level


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    EXTREME = "extreme"

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def of(cls, rating: float) -> "Grade":
        """The grade of a rating on Sudoku Explainer's scale."""
        return next((grade for grade, ceiling in CEILINGS.items() if rating <= ceiling), cls.EXTREME)


CEILINGS = {Grade.EASY: 1.5, Grade.MEDIUM: 2.5, Grade.HARD: 4.4, Grade.EXPERT: 6.4}


class Degree(Protocol):
    """An estimate of Mustonen's degree of difficulty."""

    @property
    def md(self) -> int: ...

    @property
    def stars(self) -> int: ...

    @property
    def is_lower_bound(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Rating:
    """The outcome of `rate`. A puzzle without exactly one solution has only a status and a reason."""

    status: Status
    grade: Grade | None = None
    score: float | None = None  # the effort of the whole teaching path
    level: Level | None = None  # of the hardest technique on that path
    hardest: str | None = None  # that technique
    er: float | None = None  # Sudoku Explainer's rating of the hardest step; for classic 9×9 Sudoku only
    ep: float | None = None  # of the hardest step up to the first placement
    ed: float | None = None  # of the first step
    lower_bounds: tuple[str, ...] = ()  # those of "er", "ep" and "ed" that may be higher
    reason: str | None = None
    te_depth: int | None = None  # how deeply trial and error with singles must nest; for classic 9×9 Sudoku only
    givens: Grid | None = field(default=None, repr=False, compare=False)
    degree: Degree | None = field(default=None, repr=False, compare=False)  # for Survo puzzles only

    @property
    def md(self) -> int | None:
        """Our estimate of Mustonen's degree of difficulty."""
        return self.degree.md if self.degree else None

    @property
    def stars(self) -> int | None:
        """One to five, by `md`."""
        return self.degree.stars if self.degree else None

    @property
    def looks(self) -> dict[str, Any]:
        """The givens' number, symmetry, pattern and longest run. They never enter the difficulty."""
        return {} if self.givens is None else looks(self.givens)

    def record(self) -> dict[str, Any]:
        """What `rate` adds to a puzzle's record."""
        always = {key: getattr(self, key) for key in ("status", "grade", "score", "er", "ep", "ed")}
        if self.te_depth is not None:
            always["te_depth"] = self.te_depth
        if self.degree:
            estimate = "lower bound" if self.degree.is_lower_bound else "estimate"
            always |= {"md": self.md, "stars": self.stars, "md_is": estimate}
        sometimes = {
            "lower_bounds": list(self.lower_bounds),
            "level": self.level and str(self.level),
            "hardest": self.hardest,
            "looks": self.looks,
            "reason": self.reason,
        }
        return always | {key: value for key, value in sometimes.items() if value}


RECORD_KEYS = (
    "md",
    "stars",
    "md_is",
    "status",
    "grade",
    "score",
    "er",
    "ep",
    "ed",
    "te_depth",
    "lower_bounds",
    "level",
    "hardest",
    "looks",
    "reason",
)
TIMED_OUT = Rating(Status.UNKNOWN, reason="the time ran out")


def rate_by_steps(game: Game) -> Rating:
    """The rating by the game's ladder alone: the grade is that of the hardest technique."""
    steps = list(game.path(trials=False))
    if not steps:
        return Rating(Status.UNIQUE, Grade.EASY, 0.0, givens=game.rules.givens)
    crux = max(steps, key=lambda step: step.hardness)
    grade, level = Grade.of(max(step.rating for step in steps)), max(step.level for step in steps)
    return Rating(Status.UNIQUE, grade, score_of(steps, game.deadline), level, crux.technique, givens=game.rules.givens)


class SelfRatingLadder(Ladder):
    """One that has a quicker way than going through its steps."""

    def rating(self, game: Game) -> Rating:
        raise NotImplementedError


def rate(game: Game, rater: Callable[[Game], Rating] | None = None) -> Rating:
    """The rater is asked only about a puzzle with exactly one solution."""
    ladder = game.full_ladder
    rater = rater or (ladder.rating if isinstance(ladder, SelfRatingLadder) else rate_by_steps)
    try:
        result = game.result
        return rater(game) if result.status is Status.UNIQUE else Rating(result.status, reason=result.reason)
    except TimedOut:
        return TIMED_OUT
