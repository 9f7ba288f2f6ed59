"""The techniques that use sums. One search stands on several rungs: the longer its lists, the higher its rating."""

from collections.abc import Iterator
from dataclasses import replace

from gridwright.logic import basics
from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.scene import Scene
from gridwright.logic.sums import wording
from gridwright.logic.sums.search import WordedSearch, Wording
from gridwright.logic.technique import OTHER_FORM, Compiled, Level, Technique

ADVANCED = 3.0  # the rating of a naked pair


class SumSearch(WordedSearch):
    """As a ladder calls it. Compiled code is loaded only then."""

    def __call__(self, board: Board) -> Iterator[Finding]:
        from gridwright.logic.sums.deducer import sum_deducer_for

        return sum_deducer_for(board.rules).findings(self, board)


def _technique(name: str, rating: float, function: str, words: Wording, size: int = 0, options: int = 0) -> Technique:
    search = SumSearch(Compiled(f"gridwright.logic.sums.{function}", size, options), words)
    return Technique(name, rating, Level.SUMS if rating < ADVANCED else Level.ADVANCED_SUMS, search)


def series(size: int, rating: float) -> Technique:
    return _technique("locked series", rating, "searches:few_series", wording.few_series, size)


def fitting(size: int, rating: float) -> Technique:
    return _technique("one series" if size == 1 else "fitting", rating, "searches:fitting", wording.fitting, size)


def _clash(size: int, rating: float) -> Technique:
    return _technique("clashing series", rating, "searches:clash", wording.clash, size)


def forgetful_clash(size: int, rating: float) -> Technique:
    """For a ladder that does not remember struck series."""
    return _technique("clashing series", rating, "searches:clash", wording.clash, size, OTHER_FORM)


def extreme_lines(lines: int, rating: float) -> Technique:
    return _technique("combined sums", rating, "extremes:extreme_lines", wording.extremes, lines)


def _only_place(scene: Scene) -> str:
    ((cell, number),) = scene.finding.placements
    return f"The only place left for {number} is {scene.name(cell)}."


LAST_BLANK = replace(_technique("last blank", 1.0, "searches:last_blank", wording.last_blank), level=Level.SINGLES)
EXTREME_LINE = _technique("extreme sum", 2.5, "extremes:extreme_line", wording.extremes)

# For a grid that holds each number once, easiest first.
FOR_ARRANGEMENTS = (
    LAST_BLANK,
    replace(basics.NAKED_SINGLE, rating=1.2),
    replace(basics.HIDDEN_SINGLE, rating=1.2, sentence=_only_place),
    fitting(1, 1.5),
    series(3, 2.0),
    fitting(3, 2.3),
    EXTREME_LINE,
    series(8, 2.8),
    basics.NAKED[2],
    _clash(3, 3.1),
    fitting(8, 3.2),
    basics.HIDDEN[2],
    extreme_lines(2, 3.5),
    basics.NAKED[3],
    basics.HIDDEN[3],
    _clash(6, 4.6),
    extreme_lines(3, 4.8),
    extreme_lines(4, 4.9),
    basics.NAKED[4],
    basics.HIDDEN[4],
    series(12, 5.4),
    fitting(12, 5.5),
    _clash(10, 6.0),
)
