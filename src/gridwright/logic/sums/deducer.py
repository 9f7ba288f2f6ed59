"""The sum techniques from Python."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.rules import Line, Rules
from gridwright.core.values import Grid
from gridwright.logic.board import Board
from gridwright.logic.compiled import decoding, runner
from gridwright.logic.compiled.deducer import Deducer, Techniques, entry_point, per_thread
from gridwright.logic.compiled.notes import END
from gridwright.logic.compiled.state import NONE, Width
from gridwright.logic.compiled.sum_fields import MAX_LINES, TOO_MANY
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.sums import trail
from gridwright.logic.sums.notes import LINE, STRUCK
from gridwright.logic.sums.plans import DEAD_END, Plan, Rehearsal, Trail
from gridwright.logic.sums.search import Listing, Series, WordedSearch, as_fact
from gridwright.logic.technique import Compiled, Level, Technique, compiled_part
from gridwright.search.bitsets import as_flags, as_words
from gridwright.search.deadline import Deadline
from gridwright.search.incidence import incidence

# The fields that steps change.
_POSITION = ("empty", "candidates", "places")
_OF_LINES = ("needs", "series", "series_count", "freedom", "is_fresh")


@functools.lru_cache(maxsize=16)
def _line_cells(cell_lists: tuple[Sequence[int], ...], size: int, width: Width) -> NDArray[np.uint64]:
    return as_words(incidence(cell_lists, size), width.cells)


@functools.cache
def _alone(search: Compiled) -> Techniques:
    return (Technique("", 0.0, Level.SINGLES, search),)


class SumDeducer(Deducer):
    """A deducer that also knows the lines of an arrangement."""

    _board: Board | None = None  # the position that the state is in, if any
    _lines: Sequence[Line] = ()

    def findings(self, search: WordedSearch | Compiled, board: Board, subject: int = NONE) -> Iterator[Finding]:
        """All that the search finds, or those about one subject."""
        self._load(board)
        self._set(subject=subject)
        for _ in self._slices(runner.find_step, _alone(compiled_part(search)), True, board.rules):
            pass
        self._set(subject=NONE)
        notes = self._fields["notes"][: int(self._fields["kept_notes"])].copy()
        for part in self._in_order(np.split(notes, np.flatnonzero(notes[:, 0] == END) + 1)[:-1]):
            if subject in (NONE, part[0, 1]):
                yield self._finding(search, board, part.tolist())

    def _in_order(self, findings: list[NDArray[np.int32]]) -> list[NDArray[np.int32]]:
        return findings

    def listing_to_split(self, board: Board) -> Listing | None:
        """The line with the fewest series, if any has few enough."""
        self._load(board)
        self._call(trail.choose_split)
        line = int(self._fields["split_line"])
        return None if line == NONE else self._listing(board, line, ())

    def rehearsal(self, techniques: Techniques, board: Board, deadline: Deadline) -> Rehearsal:
        """It works until the deducer is put to another use."""
        self._load(board)
        self._call(trail.choose_split)  # which lists the series once for all
        self._board, fields = None, self._fields
        changing = [fields[name] for name in _POSITION] + [fields[name][: len(self._lines)] for name in _OF_LINES]
        saved = [(field, field.copy()) for field in changing]

        def rehearse(eager_rungs: int, plan: Plan) -> Trail:
            for field, value in saved:
                field[...] = value
            self._set(plan=plan, plan_length=len(plan), plan_done=0, trail_length=0, is_dead=False)
            self._follow(techniques, eager_rungs, board.rules, deadline)
            return self._trail()

        return rehearse

    def effort(self, techniques: Techniques, rules: Rules, solution: Grid, deadline: Deadline) -> tuple[int, float]:
        """The highest rung on the way from the givens to the solution, and the score."""
        self._board = None
        self._start(rules, Board.start(rules) if rules.candidates else None)
        self._set(solution=self._fields["values"][: rules.size].searchsorted(solution.ravel()), guided=True)
        self._follow(techniques, len(techniques), rules, deadline)
        return int(self._fields["top_rung"]), float(self._fields["score"])

    def _call(self, function: Callable[[Any], int]) -> None:
        entry_point(function, self._width)(self._state)

    def _follow(self, techniques: Techniques, eager_rungs: int, rules: Rules, deadline: Deadline) -> None:
        deadline.check()
        self._set(eager_rungs=eager_rungs)
        for _ in self._slices(trail.follow, techniques, False, rules):
            deadline.check()

    def _trail(self) -> Trail:
        fields = self._fields
        steps, line = fields["trail"][: int(fields["trail_length"])].copy(), int(fields["split_line"])
        if fields["is_dead"] or not fields["empty"].any():
            return Trail(steps, DEAD_END if fields["is_dead"] else 0)
        split = () if line == NONE else (int(fields["series_count"][line]), line, int(fields["empty_count"]))
        return Trail(steps, int(fields["candidate_count"]), split)

    def _start(self, rules: Rules, board: Board | None) -> None:
        """From the board or, which is quicker, from the givens."""
        self._use_rules(rules)
        lines = self._lines = rules.lines[:MAX_LINES]
        values, filled = np.array(rules.numbers), rules.givens.ravel() if board is None else board.filled
        if board:
            self._use_board(board)
        self._set(
            line_count=len(lines),
            height=rules.shape[0],
            width=rules.shape[1],
            line_cells=_line_cells(tuple(line.cells for line in lines), rules.size, self._width),
            needs=np.array([line.sum for line in lines]),
            values=values,
            filled=values.searchsorted(filled, "right"),
            guided=board is None,
        )
        self._call(trail.start)

    def _load(self, board: Board) -> None:
        if board is not self._board:
            self._board = None  # in case of Ctrl-C half way
            self._start(board.rules, board)
            for line, known in board.facts.items():
                self._load_series(board, line, known)
            self._board = board

    def _load_series(self, board: Board, line: Line, known: Sequence[Series]) -> None:
        index, placed = self._lines.index(line), set(board.placed(line))
        rests = [list(map(board.index, set(series) - placed)) for series in known if placed.issubset(series)]
        words = as_words(incidence(rests, len(board.rules.numbers)), self._width.numbers)
        self._fields["series"][index, : len(rests)].view(np.uint64).flat = words
        self._fields["series_count"][index] = len(rests)

    def _listing(self, board: Board, index: int, struck: Sequence[int]) -> Listing:
        count = int(self._fields["series_count"][index])
        numbers, sets = board.rules.numbers, self._fields["series"][index, : 0 if count == TOO_MANY else count]
        series = [tuple(compress(numbers, row)) for row in as_flags(sets, len(numbers)).tolist()]
        return Listing(self._lines[index], series, [series[position] for position in struck])

    def _finding(self, search: WordedSearch | Compiled, board: Board, notes: list[list[int]]) -> Finding:
        groups = self._use_rules(board.rules).groups
        (finding,) = decoding.findings([note for note in notes if note[0] <= END], board.rules.numbers, groups, ())
        if not isinstance(search, WordedSearch):
            return finding
        struck = [position for role, _, position, _ in notes if role == STRUCK]
        *others, line = (line for role, line, *_ in notes if role == LINE)  # only the last one loses series
        listings = [*(self._listing(board, other, ()) for other in others), self._listing(board, line, struck)]
        last = listings[-1]
        facts = as_fact(board, last.line, last.standing) if last.struck else {}
        finding = replace(finding, facts=facts, bases=[listing.line for listing in listings], rating=None)
        finding = replace(finding, pattern=_pattern(board, finding, listings))
        return replace(finding, text=search.wording(board, finding, listings))


def _pattern(board: Board, finding: Finding, listings: Sequence[Listing]) -> list[Candidate]:
    """The lines' candidates for the numbers that the finding locks into them."""
    cells = sorted({cell for listing in listings for cell in board.blanks(listing.line)})
    locked = sorted({number for cell, number in finding.eliminations if cell not in cells})
    return [Candidate(cell, number) for number in locked for cell in board.places(number, cells)]


def sum_deducer_for(rules: Rules) -> SumDeducer:
    return per_thread(SumDeducer, rules)
