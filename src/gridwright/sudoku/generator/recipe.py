"""The options for generating Sudoku, and the choice of generator."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from gridwright.constraints.choosing import checked_types
from gridwright.constraints.types.groups import Diagonal
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Frame, default_box
from gridwright.core.values import flag, named_choice, sized
from gridwright.core.words import dimensions, listed, quoted
from gridwright.families.options import checked_givens, checked_sides, checked_span, span_in_words
from gridwright.families.recipe import Generated, Random, Recipe, Shard, UnmetRequest
from gridwright.families.text.symbols import MAX_SIZE, MIN_SIZE
from gridwright.logic.ladder import Names
from gridwright.logic.ladders import every_technique
from gridwright.logic.looks import SYMMETRIES
from gridwright.logic.rating import Grade
from gridwright.search.deadline import Deadline
from gridwright.sudoku.generator.orbits import Orbits
from gridwright.sudoku.generator.practice import played_up_to, position_before_technique
from gridwright.sudoku.generator.request import Band, Request, ratings_of
from gridwright.sudoku.layout import CLASSIC, Cage, empty_rules
from gridwright.sudoku.puzzle import Sudoku

FEWEST_CLASSIC_GIVENS = 17  # proved by McGuire, Tugemann and Civario
ER_SCALE = (1.0, 12.0)
CLASSIC_PATIENCE = 200_000
CELLS_OF_PATIENCE = 25_000  # a try at any other puzzle costs roughly as its cells do


class SudokuRecipe(Recipe):
    def __init__(
        self,
        grade: Grade | None,
        rated: bool,
        *,
        size: Any = None,
        box: Any = None,
        diagonals: bool = False,
        windows: bool = False,
        jigsaw: bool = False,
        killer: bool = False,
        constraints: Any = (),
        er: Any = None,
        givens: Any = None,
        symmetry: Any = (),
        minimal: bool = False,
        technique: Names | None = None,
        practice: bool = False,
    ) -> None:
        super().__init__(grade, rated)
        blank = _blank(size, box, diagonals, windows, flag(jigsaw, "jigsaw"), flag(killer, "killer"))
        types = checked_types(constraints, _sample_frame(blank, jigsaw))
        types = tuple(kind for kind in types if not (diagonals and kind is Diagonal))
        side, self._is_classic = blank.layout.size, blank.layout == CLASSIC and not types
        if er is not None and not self._is_classic:
            raise InvalidInput("only classic 9×9 Sudoku have an ER; ask for a grade instead")
        needed = (
            () if technique is None else (every_technique() if types else blank.ladder()).only(technique).techniques
        )
        if technique is not None and not needed:
            raise InvalidInput("the list of techniques is empty")
        if flag(practice, "practice") and not needed:
            raise InvalidInput("a practice position needs a technique to practise")
        self._practice, self._er = practice, None if er is None else checked_span(er, "the ER", *ER_SCALE)
        if self._er and any(round(end, 1) != end for end in self._er):
            raise InvalidInput(f"the ER is {quoted(er)}, but ratings have one decimal")
        self._symmetries = _checked_symmetries(symmetry)
        self._request = Request(
            blank,
            jigsaw,
            killer,
            types,
            Orbits(side, self._symmetries),
            None if givens is None else checked_givens(givens, side * side),
            flag(minimal, "minimal"),
            grade,
            _band(grade, self._er),
            {each.name: each for each in reversed(needed)},
            rated,
        )
        self.patience = CLASSIC_PATIENCE if self._is_classic else CELLS_OF_PATIENCE // (side * max(side, 9))
        has_boxes = not jigsaw and 1 not in blank.layout.box
        if side == MIN_SIZE and has_boxes and not (killer or types):
            self.grades = [Grade.EASY]
        self.rare_grades = _rare_grades(side, killer, is_plain=has_boxes and not (diagonals or windows or types))
        for reason in self._obstacles():
            raise UnmetRequest(f"there are no {self.description}: {reason}")

    def _obstacles(self) -> Iterator[str]:
        request = self._request
        layout = request.blank.layout
        if layout.size == 6 and layout.diagonals and layout.windows and not request.jigsaw:
            yield "no full grid obeys all those rules"
        if request.band[0] > request.band[1]:
            yield f"{self.grade} means an ER of {span_in_words(*ratings_of(self.grade))}"
        easiest_needed = min((technique.rating for technique in request.needed.values()), default=0)
        if easiest_needed > request.band[1] and not self._is_classic:  # whose grade comes from another ladder
            yield "that technique makes a puzzle harder"
        if request.givens is None:
            return
        fewest = FEWEST_CLASSIC_GIVENS if self._is_classic else 0 if request.is_drawn else request.size - 1
        if request.givens[-1] < fewest:
            yield f"one solution takes at least {fewest} givens"
        if not request.orbits.can_add_up_to(request.givens):
            yield "no pattern with that symmetry has that many cells"

    @property
    def description(self) -> str:
        request, layout = self._request, self._request.blank.layout
        adjectives = {"minimal": request.minimal, self.grade: self.grade, dimensions([request.size] * 2): True}
        adjectives |= {"jigsaw": request.jigsaw, "killer": request.killer}
        features = [
            *(kind.type for kind in request.types),
            layout.diagonals and "diagonals",
            layout.windows and "windows",
            self._er and f"an ER of {span_in_words(*self._er)}",
            request.givens and f"{span_in_words(request.givens[0], request.givens[-1])} givens",
            self._symmetries and f"{listed(self._symmetries)} symmetry",
        ]
        names = listed(reversed(list(request.needed)), "or")
        words = [str(word) for word, applies in adjectives.items() if applies] + ["Sudoku"]
        words += [f"with {listed(filter(None, features))}"] * any(features) + [f"that need {names}"] * bool(names)
        return " ".join(words)

    def shard(self, index: int, random: Random, deadline: Deadline) -> Shard:
        if self._is_classic:
            from gridwright.sudoku.generator.classic import classic_shard

            finds, tries = classic_shard(self._request, index, random, deadline)
        else:
            from gridwright.sudoku.generator.variants import Attempt

            draft = Attempt(self._request, random, deadline).draft(index)
            finds, tries = self.judged(draft.puzzle, draft.grid, deadline, draft.rating) if draft else [], 1
        if self._practice or (self._request.needed and not self._request.is_sifted_in_bulk):
            finds = [each for found in finds for each in self._with_technique(found, deadline)]
        return Shard(finds, tries)

    def _with_technique(self, found: Generated, deadline: Deadline) -> Iterator[Generated]:
        assert isinstance(found.puzzle, Sudoku)
        board = position_before_technique(found.puzzle, self._request, self._practice, deadline)
        if board and not self._practice:
            yield found
        elif board and (game := played_up_to(board, found.puzzle, self._request, deadline)):
            yield found._replace(puzzle=game)


def _blank(size: Any, box: Any, diagonals: bool, windows: bool, jigsaw: bool, killer: bool) -> Sudoku:
    """An empty grid of the variant. Its regions and its cage only stand for those still to be drawn."""
    box = None if box is None else checked_sides(box, 1, MAX_SIZE)
    side, width = checked_sides((box[0] * box[1] if box else 9) if size is None else size, MIN_SIZE, MAX_SIZE)
    if side != width:
        raise InvalidInput(f"a Sudoku is square, and cannot be {side}×{width}; the box is an option of its own")
    if default_box(side)[0] == 1 and not (box or jigsaw):
        raise InvalidInput(
            f"a {side}×{side} grid has no boxes: ask for a jigsaw, or the box 1x{side} for a Latin square"
        )
    return Sudoku(
        np.zeros((side, side), np.int64),
        box=box,
        diagonals=diagonals,
        windows=windows,
        regions=np.indices((side, side))[0] if jigsaw else None,
        cages=[Cage(1, ((1, 1),))] if killer else None,
    )


def _sample_frame(blank: Sudoku, jigsaw: bool) -> Frame:
    """Like those of the puzzles. A jigsaw's has regions that differ in shape."""
    frame, side = empty_rules(blank.layout).frame, blank.layout.size
    if not jigsaw:
        return frame
    cells = (*frame.cells[1:], 0)
    return replace(frame, boxes=tuple(cells[start : start + side] for start in range(0, len(cells), side)))


def _rare_grades(side: int, killer: bool, is_plain: bool) -> list[Grade]:
    """Small grids leave little room for the harder techniques."""
    if side == MIN_SIZE:
        return [Grade.MEDIUM, Grade.EXPERT, Grade.EXTREME] + [Grade.HARD] * killer
    if side == 6:
        return [Grade.EXTREME] * (killer or is_plain)
    return []


def _checked_symmetries(symmetry: Any) -> list[str]:
    """The names that `Rating.looks` uses, where a dash may stand for a space."""
    known = {name.replace(" ", "-"): name for name in SYMMETRIES}
    names = symmetry.split(",") if isinstance(symmetry, str) else sized(symmetry, "the symmetry", len(known))
    spellings = [re.sub("[ _]", "-", str(name).strip()) for name in names if name != "none"]
    return [known[named_choice(spelling, known, "the symmetry")] for spelling in spellings]


def _band(grade: Grade | None, er: Band | None) -> Band:
    low, high = ratings_of(grade)
    return (max(low, er[0]), high if er[1] == ER_SCALE[1] else min(high, er[1])) if er else (low, high)
