"""Generating the four kinds. The quick solver stands in for the player, and only a likely puzzle is rated."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, chain, compress
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.types.cages import Arithmetic
from gridwright.constraints.types.outside import Skyscraper
from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid, Mask, flag, frozen, sized
from gridwright.core.words import dimensions, quoted
from gridwright.families.options import checked_sides
from gridwright.families.recipe import Random, Recipe, Shard
from gridwright.families.setting import dig, ladder_within
from gridwright.families.text import squares
from gridwright.latin.clues import in_numbers
from gridwright.latin.kinds import SIZES
from gridwright.latin.puzzle import Calcudoku, Futoshiki, Latin, Skyscrapers, empty_rules, every_sign
from gridwright.latin.skills import AIMS, BARE_AIMS, CAGE_AIMS, FEW_GUESSES, SIGN_AIMS
from gridwright.logic.rating import Grade
from gridwright.logic.ties.reach import reach
from gridwright.search.deadline import Deadline

if TYPE_CHECKING:
    from gridwright.latin.quick.tester import QuickTester

OPERATORS = "+-*/"
MOST_TRIES_PER_SHARD = 20
SEARCH_WORK = 1_000_000  # of the general solver, for one set of clues
SMALL = 5  # as a size
MOST_LOST_VIEWS = 0.25  # of an easy Skyscrapers puzzle
_OPERATOR_SPELLINGS = str.maketrans("x×÷:−–", "**//--")


class LatinRecipe(Recipe):
    patience = 3000
    puzzle: ClassVar[type[Latin]] = Latin
    plural, aims = "Latin squares", BARE_AIMS
    givens_delay = 1.0  # the less it is, the sooner they go, before the other clues
    # In smaller grids these grades are absent, or too rare to offer.
    least_sizes: ClassVar[Mapping[Grade, int]] = {Grade.MEDIUM: 6, Grade.HARD: 5, Grade.EXPERT: 5, Grade.EXTREME: 5}

    def __init__(self, grade: Grade | None, rated: bool, *, size: Any = 6) -> None:
        super().__init__(grade, rated)
        self.size, width = checked_sides(size, SIZES[0], SIZES[-1])
        if width != self.size:
            raise InvalidInput(f"the size is {dimensions((self.size, width))}, but {self.plural} are square")
        self.rare_grades = [each for each, least in self.least_sizes.items() if self.size < least]
        self._skill, self._too_weak = self.aims[grade]
        if grade is Grade.HARD and self.size <= SMALL:
            self._skill = FEW_GUESSES  # fish and wings are commoner there than subsets

    @property
    def description(self) -> str:
        return f"{self.grade or ''} {dimensions((self.size, self.size))} {self.plural}".strip()

    def shard(self, index: int, random: Random, deadline: Deadline) -> Shard:
        from gridwright.latin.quick.tester import QuickTester

        for tries in range(1, MOST_TRIES_PER_SHARD + 1):
            deadline.check()
            tester = QuickTester(self.size, random)
            puzzle = self._try(tester, random, deadline)
            if puzzle and (found := self.judged(puzzle, tester.solution, deadline)):
                return Shard(found, tries)
        return Shard([], MOST_TRIES_PER_SHARD)

    def _try(self, tester: "QuickTester", random: Random, deadline: Deadline) -> Latin | None:
        solution, offer = tester.solution, self._offer(tester.solution)
        shown = np.ones(solution.size + len(offer), np.bool_)
        order = self._order(len(shown), random)
        if (clues := in_numbers(offer)) is not None and tester.offer(clues):
            dig(shown, order, functools.partial(tester.solves, self._skill))
            if self._is_too_easy(tester, shown):
                return None
        else:
            dig(shown, order, self._slow_test(self.puzzle.unchecked(solution * 0, offer), solution, deadline))
        givens = solution * shown[: solution.size].reshape(solution.shape)
        return self.puzzle.unchecked(givens, compress(offer, shown[solution.size :].tolist()))

    def _slow_test(self, blank: Latin, solution: Grid, deadline: Deadline) -> Callable[[Mask], bool]:
        """Whether a set of clues will do, where they are too long for the quick solver. `blank` has them all."""
        from gridwright.search.general.searcher import Searcher

        searcher, with_only = Searcher(blank.rules, 0, deadline), functools.lru_cache(1)(blank.rules.with_only)
        ladder = blank.ladder().common

        def will_do(shown: Mask) -> bool:
            given, holds = shown[: solution.size], shown[solution.size :]
            searcher.switch(holds)
            if searcher.other_solution(solution.ravel(), given, SEARCH_WORK) is not None:
                return False
            if self.grade is Grade.EXTREME:
                return searcher.exhausted
            rules = with_only(tuple(holds.tolist())).with_clues(frozen(solution * given.reshape(solution.shape)), None)
            return reach(rules, ladder_within(ladder, self.grade or Grade.HARD), deadline).is_solved

        return will_do

    def _is_too_easy(self, tester: "QuickTester", shown: Mask) -> bool:
        return bool(self._too_weak and tester.solves(self._too_weak, shown))

    def _offer(self, solution: Grid) -> Sequence[Constraint]:
        """Every clue that the solution obeys."""
        return ()

    def _order(self, count: int, random: Random) -> list[int]:
        """In which the clues may go. Givens tend to go first."""
        delays = random.random(count)
        delays[: self.size**2] += self.givens_delay - 1
        order: list[int] = delays.argsort().tolist()
        is_tiny = count == self.size**2 and self.size < SMALL  # so the sparse ones would soon run out
        return order[random.integers(count - self.size) :] if is_tiny else order


class FutoshikiRecipe(LatinRecipe):
    puzzle, plural, aims, givens_delay = Futoshiki, "Futoshiki", SIGN_AIMS, 0.6
    least_sizes: ClassVar = {Grade.MEDIUM: 4, Grade.HARD: 4, Grade.EXPERT: 4, Grade.EXTREME: 5}

    def _offer(self, solution: Grid) -> Sequence[Constraint]:
        numbers = solution.ravel().tolist()
        return [sign for sign in every_sign(self.size).values() if numbers[sign.cells[0]] > numbers[sign.cells[1]]]


class SkyscrapersRecipe(LatinRecipe):
    puzzle, plural, aims, givens_delay = Skyscrapers, "Skyscrapers puzzles", AIMS, 0.0
    least_sizes = FutoshikiRecipe.least_sizes

    def _offer(self, solution: Grid) -> Sequence[Constraint]:
        frame, numbers = empty_rules(self.size).frame, solution.ravel().tolist()
        return [
            Skyscraper(frame, cells=cells, count=len(set(accumulate(map(numbers.__getitem__, cells), max))))
            for cells in _views(self.size)
        ]

    def _order(self, count: int, random: Random) -> list[int]:
        """An easy one keeps most of its outside clues."""
        order, lost = super()._order(count, random), round(random.uniform(0, MOST_LOST_VIEWS) * (count - self.size**2))
        return order[: self.size**2 + lost] if self.grade is Grade.EASY else order


class CalcudokuRecipe(LatinRecipe):
    puzzle, plural, aims = Calcudoku, "Calcudoku", CAGE_AIMS
    least_sizes: ClassVar = {Grade.HARD: 4, Grade.EXPERT: 4, Grade.EXTREME: 5}

    def __init__(
        self,
        grade: Grade | None,
        rated: bool,
        *,
        size: Any = 6,
        operators: Any = OPERATORS,
        hidden_operators: Any = False,
    ) -> None:
        self.operators, self.hidden = _checked_operators(operators), flag(hidden_operators, "hidden_operators")
        super().__init__(grade, rated, size=size)

    def _try(self, tester: "QuickTester", random: Random, deadline: Deadline) -> Latin | None:
        from gridwright.latin.cages import LARGEST_CAGE, Cages

        cages = Cages(tester, self._skill, self.operators, self.hidden, int(random.integers(1 << 63)))
        cages.take_in_lone_cells()
        stages = chain([None], cages.mergers(LARGEST_CAGE + bool(self._skill.guesses and self.size > SMALL)))
        if all(self._is_too_easy(tester, cages.shown) for _ in stages):
            return None
        frame = empty_rules(self.size).frame
        constraints = (Arithmetic(frame, cells=tuple(cage.cells), op=cage.op, value=cage.value) for cage in cages)
        return Calcudoku.unchecked(tester.solution * 0, constraints)


@functools.cache
def _views(size: int) -> list[tuple[int, ...]]:
    return [tuple(row * size + column for row, column in view) for view in squares.views(size)]


def _checked_operators(operators: Any) -> frozenset[str]:
    listed = operators if isinstance(operators, str) else sized(operators, "the operators", 100)
    signs = frozenset(re.sub(r"[\s,]", "", "".join(map(str, listed))).translate(_OPERATOR_SPELLINGS))
    if not signs or not signs.issubset(OPERATORS):
        raise InvalidInput(f"the operators are {quoted(operators)}, but must be some of {OPERATORS}")
    return signs
