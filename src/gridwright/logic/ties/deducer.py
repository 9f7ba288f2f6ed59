"""Ladders with sums and relations, from Python."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.core.parts import Group, WeightedSum
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.logic.board import Board, permitted
from gridwright.logic.compiled import decoding, runner
from gridwright.logic.compiled.deducer import Techniques, entry_point, per_thread
from gridwright.logic.compiled.notes import END
from gridwright.logic.compiled.state import NONE, Width
from gridwright.logic.compiled.tables import as_bits, ruled_cells
from gridwright.logic.compiled.tie_fields import RUNG
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.memo import without_givens
from gridwright.logic.sums.deducer import SumDeducer
from gridwright.logic.sums.notes import LINE
from gridwright.logic.sums.phrases import confined
from gridwright.logic.sums.search import WordedSearch
from gridwright.logic.technique import Technique, compiled_part
from gridwright.logic.ties import driver, setup, trimming
from gridwright.logic.ties.fit import LEFTOVER, Fit, Origin, Tie
from gridwright.logic.ties.model import Model, model_of
from gridwright.logic.ties.options import ASSUMED, BARE, BY_TIE, LAST_PLACE, LOST, TIE
from gridwright.logic.ties.proof import Link, as_chain
from gridwright.logic.ties.wording import own_reasons, tie_text
from gridwright.search.bitsets import as_words, bits_as_words
from gridwright.search.deadline import Deadline

TRIMMING_WORK = 20_000_000  # cells times steps rehearsed, at the most; only a very large grid comes near it
SHORTEST_LOOKAHEAD = 8  # steps


class Climb(NamedTuple):
    """The steps that were taken without words, and where they end."""

    rungs: NDArray[np.int32]
    ratings: NDArray[np.float64]
    score: float
    is_dead: bool
    filled: Grid  # flat
    candidates: NDArray[Any]  # for each cell, as bits in words


class TieDeducer(SumDeducer):
    """Unlike an arrangement's deducer, it remembers no struck series: a position is its numbers and candidates."""

    _model: Model
    _key: object = None  # of the rules that the state holds

    def __init__(self, width: Width) -> None:
        super().__init__(width)
        self._fields["memo_slots"][:] = self._fields["dead_rests"][:] = 0
        self._set(revision=0, memo_salt=0)

    def climb(self, techniques: Techniques, start: Rules | Board, deadline: Deadline) -> Climb:
        """As far as the techniques go, from a board or from the givens."""
        self._follow_from(start, techniques, deadline)
        fields, count, size = self._fields, int(self._fields["step_count"]), self._permitted.shape[0]
        filled = self._values_from_one[fields["filled"][:size]]
        steps = fields["steps"][:count, RUNG].copy(), fields["step_ratings"][:count].copy()
        return Climb(
            *steps, float(fields["score"]), bool(fields["is_dead"]), filled, fields["candidates"][:size].copy()
        )

    def lean_path(
        self, techniques: Sequence[Technique], compiled: Techniques, singles: int, board: Board, deadline: Deadline
    ) -> list[tuple[Technique, Board, Finding]]:
        """The steps that are needed to get as far as the techniques go. The first so many are singles."""
        path = self._planned_path(techniques, compiled, singles, board, deadline)
        if path and not entry_point(trimming.is_told, self._width)(self._state):
            _, board, last = path[-1]
            path += self.lean_path(techniques, compiled, singles, board.after(last), deadline)
        return path

    def _planned_path(
        self, techniques: Sequence[Technique], compiled: Techniques, singles: int, board: Board, deadline: Deadline
    ) -> list[tuple[Technique, Board, Finding]]:
        self._follow_from(board, compiled, deadline)
        self._load_techniques(compiled[:singles])
        work = max(int(self._fields["step_count"]), 1) * board.rules.size
        self._set(single_rungs=singles, lookahead=max(TRIMMING_WORK // work, SHORTEST_LOOKAHEAD))
        self._call(trimming.begin_trimming)
        while entry_point(trimming.trim, self._width)(self._state) == runner.PAUSED:
            deadline.check()
        self._set(is_telling=True)
        path, tell, notes = [], entry_point(trimming.tell, self._width), self._fields["notes"]
        while (first := tell(self._state)) != NONE:
            deadline.check()
            technique, rest = techniques[int(self._fields["rung"])], notes[first : int(self._fields["kept_notes"])]
            finding = self._finding(technique.search, board, rest[: (rest[:, 0] == END).argmax() + 1].tolist())
            path.append((technique, board, finding))
            board = board.after(finding)
        return path

    def _follow_from(self, start: Rules | Board, techniques: Techniques, deadline: Deadline) -> None:
        rules, self._board = start if isinstance(start, Rules) else start.rules, None
        self._start(rules, None if isinstance(start, Rules) else start)
        self._set(is_telling=False)
        deadline.check()
        for _ in self._slices(driver.follow, techniques, False, rules):
            deadline.check()

    def _start(self, rules: Rules, board: Board | None) -> None:
        self._use_ties(rules)
        filled = rules.givens.ravel() if board is None else board.filled
        candidates = self._permitted if board is None else self._number_sets(board.possible)
        self._set(first_filled=self._values_from_one.searchsorted(filled), first_candidates=candidates, is_telling=True)
        self._call(driver.start)

    def _number_sets(self, possible: NDArray[np.bool_]) -> NDArray[np.uint64]:
        words = as_words(possible, self._width.numbers)
        return words if self._fields["candidates"].ndim > 1 else words[:, 0]

    def _use_ties(self, rules: Rules) -> None:
        if (key := without_givens(rules)) == self._key:
            return
        self._key = None  # in case of Ctrl-C half way
        self._groups, self._model = self._use_rules(rules).groups, model_of(rules, self._width)
        self._lines, self._values_from_one = self._model.lines, np.array([0, *rules.numbers])
        self._permitted = self._number_sets(permitted(rules))
        sets = (1 << rules.size) - 1 - as_bits(tuple(rules.blocks)), ruled_cells(rules)
        open_cells, ruled = bits_as_words(sets, self._width.cells)
        every_number = self._number_sets(np.ones((1, len(rules.numbers)), np.bool_))[0]
        self._set(
            **self._model.fields,
            permitted=self._permitted,
            open_cells=open_cells,
            ruled=ruled,
            every_number=every_number,
        )
        self._call(setup.set_up)
        self._key = key

    def _in_order(self, findings: list[NDArray[np.int32]]) -> list[NDArray[np.int32]]:
        """The shortest chains come first."""
        return sorted(findings, key=lambda notes: np.count_nonzero((notes[:, 0] >= ASSUMED) & (notes[:, 0] <= BY_TIE)))

    def _finding(self, search: Any, board: Board, notes: list[list[int]]) -> Finding:
        compiled = compiled_part(search)
        if isinstance(search, WordedSearch):
            return self._about_series(search, board, notes)
        plain = [note for note in notes if note[0] <= END]
        (finding,) = decoding.findings(plain, board.rules.numbers, self._groups, compiled.inner)
        if ties := [tie for role, tie, *_ in notes if role == TIE]:
            return self._about_tie(board, finding, ties[0], bool(compiled.options & BARE))
        links = list(self._links(board.rules, notes))
        return as_chain(board, replace(finding, rating=None), links) if links else finding

    def _about_series(self, search: WordedSearch, board: Board, notes: list[list[int]]) -> Finding:
        """A line whose constraint has its own words is told in those, if the step only narrows down several blanks."""
        finding = replace(super()._finding(search, board, notes), facts={})
        index, *others = (line for role, line, *_ in notes if role == LINE)
        line, blanks = self._lines[index], board.blanks(self._lines[index])
        narrows = len(blanks) > 1 and all(len(board.candidates(cell)) > 1 for cell, _ in finding.placements)
        if narrows and not others and own_reasons(board.rules, line) and not confined(board, blanks):
            return self._about_tie(board, finding, index, is_bare=False)
        return finding

    def _about_tie(self, board: Board, finding: Finding, index: int, is_bare: bool) -> Finding:
        """What a placed number plainly takes from the cells that see it is not listed."""
        (tie, origin), placed = self._tie(index), finding.placements
        lost = [
            each
            for each in finding.eliminations
            if not any(number == each.number and board.sees(cell, each.cell) for cell, number in placed)
        ]
        needed = sorted({number for cell, number in lost if cell not in tie.cells})
        pattern = [Candidate(cell, number) for number in needed for cell in board.places(number, tie.cells)]
        place = Group(tie.cells, "" if origin else tie.name, tie.kind)
        bases, covers = (origin.groups, [place]) if origin else ([place], [])
        text = tie_text(Fit(board, tie, is_bare), replace(finding, eliminations=lost), origin)
        pattern = [each for each in pattern if each not in lost]
        return replace(finding, eliminations=lost, pattern=pattern, bases=bases, covers=covers, text=text, rating=None)

    def _tie(self, index: int) -> tuple[Tie, Origin | None]:
        ties, fields = self._model.ties, self._fields
        if index < len(ties):
            return ties[index], None
        members = slice(*fields["first_member"][index : index + 2])
        cells, weights = (tuple(fields[name][members].tolist()) for name in ("member_cells", "member_weights"))
        area, first, end = fields["origins"][index - len(ties)].tolist()
        terms: list[Any] = [(ties[tie], times) for tie, times in fields["terms"][first:end].tolist()]
        leftover = WeightedSum(cells, weights, int(fields["tie_totals"][index]), "that total", LEFTOVER)
        return leftover, Origin(self._model.areas[area], terms)

    def _links(self, rules: Rules, notes: list[list[int]]) -> Iterator[Link]:
        """Each link's list of what is lost grows after it has been yielded."""
        lost: list[Candidate] = []
        for role, cell, number, subject in notes:
            if role == LOST:
                lost.append(Candidate(cell, rules.numbers[number]))
            elif role >= ASSUMED:
                lost, group = [], self._groups[subject] if role == LAST_PLACE else None
                tie, origin = self._tie(subject) if role == BY_TIE else (None, None)
                value = None if number == NONE else rules.numbers[number]
                yield Link(None if cell == NONE else cell, value, group, tie, origin, lost)


def tie_deducer_for(rules: Rules) -> TieDeducer:
    return per_thread(TieDeducer, rules)
