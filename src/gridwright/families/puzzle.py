"""What every puzzle can do, a user's own too: besides being solved, it is explained, rated and drawn.

Judging and explaining are imported when they are used, so that a program that only solves starts sooner.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.registry import read_constraints
from gridwright.constraints.sketch import Sketch
from gridwright.constraints.words import with_sentences, with_traits
from gridwright.core.errors import InvalidInput
from gridwright.core.rules import Rules
from gridwright.core.values import (
    LARGEST_NUMBER,
    Grid,
    Marks,
    cells_of,
    frozen,
    number_grid,
    numbers_in_words,
    whole_number,
)
from gridwright.core.words import listed, quoted
from gridwright.logic import TEACHING
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline, seconds_allowed
from gridwright.search.solvable import Solvable

if TYPE_CHECKING:
    from gridwright.families.cutting import Suggestion
    from gridwright.families.judging import Judgement
    from gridwright.logic.explanation import Explanation
    from gridwright.logic.game import Game
    from gridwright.logic.hint import Hint
    from gridwright.logic.ladder import Ladder, Names
    from gridwright.logic.rating import Rating
    from gridwright.logic.step import Step

Clues = Mapping[str, Sequence[Any]]  # `givens` and `constraints`


class Puzzle(Solvable):
    """A puzzle stated as `Rules`. Every `timeout` is in seconds, and 0 means none."""

    constraints: tuple[Constraint, ...] = ()
    entries: Grid | None = None
    marks: Marks | None = None
    marks_are_puzzle = False
    sums_are_clues = False  # whether the sums of the rows and columns are printed beside the grid
    needs_instructions = False  # whether the grid alone would be taken for a puzzle on other numbers

    def __init__(self, rules: Rules, constraints: Any = ()) -> None:
        if not isinstance(rules, Rules):
            raise InvalidInput(f"a Puzzle is made from Rules, not from {quoted(rules)}")
        self._stated = rules
        self.constraints = read_constraints(constraints, rules.frame) if constraints else ()
        super().__init__(rules.with_constraints([*self.constraints, Sketch(rules)]))
        self.sums_are_clues = bool(rules.rows_and_columns)

    @property
    def name(self) -> str:
        """As a heading: `Killer Sudoku`."""
        return with_traits("puzzle", self.constraints)

    @property
    def instructions(self) -> str:
        """The rules in a line, for a player who sees the grid."""
        return with_sentences(f"Fill the grid with {numbers_in_words(self.rules.numbers)}.", self.constraints)

    def judge(self, text: Any, timeout: float | None = DEFAULT_TIMEOUT) -> Judgement:
        """Find the answer in any text, such as a language model's reply. The timeout is for a wrong one's credit."""
        from gridwright.families.judging import Judgement, grid_in

        seconds_allowed(timeout)
        return Judgement(self, grid_in(text, self.rules_to_check()), timeout)

    def listed_constraints(self) -> Mapping[str, Sequence[Constraint]]:
        return {"constraints": self.constraints}

    def without(self, clues: Mapping[str, Sequence[Any]]) -> Puzzle:
        """The puzzle less these clues, which are listed as by `spare_clues`."""
        kept = [each for index, each in enumerate(self.constraints) if index not in clues.get("constraints", ())]
        return Puzzle(self._stated.with_clues(self._givens_without(clues), self._stated.candidates), kept)

    def _givens_without(self, clues: Mapping[str, Sequence[Any]]) -> Grid:
        givens = self.givens.copy()
        for place in clues.get("givens", ()):
            givens[self._indices(place)] = 0
        return frozen(givens)

    def _indices(self, place: Sequence[Any]) -> tuple[int, ...]:
        if len(place) != self.givens.ndim:
            raise InvalidInput(f"the given {quoted(place)} must have {self.givens.ndim} coordinates")
        what = f"a coordinate of the given {quoted(place)}"
        return tuple(whole_number(at, what, 1, side) - 1 for at, side in zip(place, self.givens.shape, strict=True))

    def suggest_clue(
        self, types: Any = (), timeout: float | None = DEFAULT_TIMEOUT, seed: int = 0
    ) -> Suggestion | None:
        """The given that leaves the fewest solutions, or the best found among constraints of these `types`.

        None if there is just one solution. Raises `TimedOut`, or `NotUnique` if there is none.
        """
        from gridwright.families import cutting

        cut = cutting.best_cut(self, *cutting.wishes(self, types, cutting.PLACED_IN_EACH, timeout, seed))
        return cut and cutting.Suggestion(cutting.as_record([cut.clue], self.rules), *cut[1:])

    def missing_clues(self, types: Any = (), timeout: float | None = DEFAULT_TIMEOUT, seed: int = 0) -> Clues:
        """Clues that leave one solution: constraints of these `types`, and givens where those are not enough."""
        from gridwright.families import cutting

        clues = cutting.clues_to_add(self, *cutting.wishes(self, types, cutting.MOST_PLACED, timeout, seed))
        return cutting.as_record(clues, self.rules)

    def adding(self, clues: Clues) -> Puzzle:
        """The puzzle with these clues too, which are listed as by `missing_clues`."""
        stated = self._stated.with_clues(self._givens_with(clues), self._stated.candidates)
        return Puzzle(stated, [*self.constraints, *clues.get("constraints", ())])

    def _givens_with(self, clues: Clues) -> Grid:
        givens = self.givens.copy()
        for given in clues.get("givens", ()):
            *place, number = cells_of(given, (givens.ndim + 1,), "a given, with its place and its number,")
            givens[self._indices(place)] = whole_number(number, "a given", 1, LARGEST_NUMBER)
        return number_grid(givens, givens.shape, self.rules.numbers, "the givens", self.cell_name)

    def apparent_entries(self) -> Grid | None:
        """The entries. A pasted grid of marks has none, and there they are the cells that look solved."""
        if self.entries is not None or not self.marks_are_puzzle:
            return self.entries
        from gridwright.logic.board import Board

        board, entries = Board.start(self.rules), np.zeros_like(self.givens)
        for cell in board.settled_cells():
            (entries.flat[cell],) = board.candidates(cell)
        return entries

    def ladder(self, name: str = TEACHING) -> Ladder:
        """The techniques that suit this puzzle, in the order in which they are tried."""
        ladders = self._ladders()
        if not isinstance(name, str) or name not in ladders:
            raise InvalidInput(f"the ladder is {quoted(name)}, but for this puzzle it must be {listed(ladders, 'or')}")
        return ladders[name]

    def _ladders(self) -> Mapping[str, Ladder]:
        from gridwright.logic.ladders import teaching_ladder

        return {TEACHING: teaching_ladder(self.rules)}

    def hint(self, techniques: Names | None = None, timeout: float | None = DEFAULT_TIMEOUT) -> Hint:
        """The mistakes in the entries and marks or, if there are none, the easiest next step."""
        from gridwright.logic.hint import hint

        return hint(self.game(techniques, TEACHING, timeout))

    def explain(
        self, techniques: Names | None = None, ladder: str = TEACHING, timeout: float | None = DEFAULT_TIMEOUT
    ) -> Explanation:
        """Every step from the entries and marks to the solution."""
        from gridwright.logic.explanation import explain

        return explain(self.game(techniques, ladder, timeout))

    def available_steps(
        self, techniques: Names | None = None, ladder: str = TEACHING, timeout: float | None = DEFAULT_TIMEOUT
    ) -> list[Step]:
        """All the steps that could come next, easiest first. Raises `TimedOut`."""
        game = self.game(techniques, ladder, timeout)
        return list(game.ladder.all_steps(game.board, game.deadline))

    def rate(self, timeout: float | None = DEFAULT_TIMEOUT) -> Rating:
        """How hard the puzzle is, from its givens."""
        from gridwright.logic.game import Game
        from gridwright.logic.rating import rate

        return rate(Game(self, self.ladder().common, Deadline(timeout)))

    def game(self, techniques: Names | None, ladder: str, timeout: float | None) -> Game:
        """The player's position, which knows its mistakes."""
        from gridwright.logic.game import Game

        marks = None if self.marks_are_puzzle else self.marks
        return Game(self, self.ladder(ladder).only(techniques), Deadline(timeout), self.entries, marks)

    def svg(self) -> str:
        """The puzzle drawn, with any entries and marks, and with the labels that steps refer to."""
        from gridwright.render.print_pictures import to_svg

        return to_svg(self, labelled=True)

    def _repr_svg_(self) -> str | None:
        return self.picture(None)

    def picture(self, solution: Grid | None) -> str | None:
        """As a notebook shows it, with this solution in it. None unless the grid is flat."""
        from gridwright.render.print_pictures import lone_svg

        return lone_svg(self, solution, labelled=True) if self.givens.ndim == 2 else None
