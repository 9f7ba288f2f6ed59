"""The techniques for any sums and relations. One search stands on several rungs: the more it looks at, the higher."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.sums import techniques as sums
from gridwright.logic.sums.search import WordedSearch
from gridwright.logic.technique import ALL, Compiled, Level, Need, Technique
from gridwright.logic.ties.options import ANY_CELL, AT_A_GLANCE, BARE, FITS, LEFTOVERS, NEEDS, WHOLE_GROUPS, WITH_SERIES

ANY_SIZE = 1 << 13


def _findings(search: Any, board: Board) -> Iterator[Finding]:
    from gridwright.logic.ties.deducer import tie_deducer_for

    return tie_deducer_for(board.rules).findings(search, board)


@dataclass(frozen=True, slots=True)
class TieSearch:
    """As a ladder calls it. Compiled code is loaded only then."""

    compiled: Compiled
    __call__ = _findings


class SeriesSearch(WordedSearch):
    __call__ = _findings


def _for_series(technique: Technique, needs: Need = Need.SERIES) -> Technique:
    """A technique of Survo puzzles, for the lines whose numbers all differ."""
    assert isinstance(technique.search, WordedSearch)
    return replace(technique, search=SeriesSearch(technique.search.compiled, technique.search.wording), needs=needs)


def _fitting(name: str, rating: float, blanks: int, options: int, needs: Need) -> Technique:
    search = TieSearch(Compiled("gridwright.logic.ties.fitting:fitting", blanks, options))
    return Technique(name, rating, Level.SUMS if rating < sums.ADVANCED else Level.ADVANCED_SUMS, search, needs=needs)


def _rule(rating: float, blanks: int, options: int = 0) -> Technique:
    return _fitting("fitting", rating, blanks, FITS | options, Need.NONE if options & WITH_SERIES else Need.OTHER_TIES)


def _needed(rating: float, blanks: int) -> Technique:
    return _fitting("needed number", rating, blanks, FITS | NEEDS | WITH_SERIES, Need.NONE)


def _leftover(rating: float, blanks: int, options: int) -> Technique:
    return _fitting("innies and outies", rating, blanks, FITS | LEFTOVERS | options, Need.SUMS | Need.FULL_GROUPS)


def _chain(name: str, rating: float, level: Level, links: int, options: int = 0) -> Technique:
    search = Compiled("gridwright.logic.ties.chain:chain", links, options, ALL, sweeps=1)
    return Technique(name, rating, level, TieSearch(search))


LAST_BLANK = _for_series(sums.LAST_BLANK)
PAIR = _rule(1.5, 2)

FITTING = (
    _for_series(sums.fitting(1, 1.5)),
    _rule(1.5, ANY_SIZE, BARE),
    PAIR,
    _leftover(2.0, 1, 0),
    _for_series(sums.series(4, 2.0)),
    _rule(2.0, ANY_SIZE, AT_A_GLANCE),
    _for_series(sums.fitting(4, 2.3)),
    _rule(2.3, 4),
    _for_series(sums.EXTREME_LINE),
    _leftover(2.5, 2, 0),
    _needed(2.7, 3),
    _leftover(3.0, 4, NEEDS),
    _rule(3.2, ANY_SIZE),
    _for_series(sums.fitting(16, 3.4)),
    _for_series(sums.extreme_lines(2, 3.5), Need.TABLE),
    _needed(3.5, ANY_SIZE),
    _for_series(sums.forgetful_clash(6, 4.0)),
    _leftover(4.2, 6, 0),
    _for_series(sums.forgetful_clash(16, 4.6)),
    _for_series(sums.extreme_lines(3, 4.8), Need.TABLE),
    _leftover(5.0, ANY_SIZE, AT_A_GLANCE),
)

SHORT_CHAINS = (_chain("short chain", 4.8, Level.CHAINS, 2), _chain("short chain", 5.8, Level.CHAINS, 5))
FORCING_CHAINS = tuple(
    _chain("forcing chain", rating, Level.FORCING_CHAINS, links, ANY_CELL)
    for rating, links in ((7.0, 5), (7.5, 10), (8.0, 20), (8.5, ANY_SIZE))
)
LAST_RESORTS = (
    replace(_leftover(7.8, ANY_SIZE, NEEDS), level=Level.FORCING_CHAINS),
    _chain("forcing chain", 9.0, Level.FORCING_CHAINS, ANY_SIZE, ANY_CELL | WHOLE_GROUPS),
)
