"""A ladder is a list of techniques. The next step comes from the first one that finds anything."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, takewhile
from typing import ClassVar, NamedTuple

import numpy as np

from gridwright.core.errors import InvalidInput
from gridwright.core.words import listed, quoted
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.names import name_meant
from gridwright.logic.step import Step
from gridwright.logic.technique import ALL, FIRST, Compiled, Level, Technique, Tier, compiled_part
from gridwright.search.deadline import Deadline

Names = str | Iterable[str]  # of techniques or levels; in a string, with commas between them


class Split(NamedTuple):
    """Cases of which exactly one holds in any solution. A case's text is a clause, such as `r1c2 is 5`."""

    text: str  # a clause that lists them
    cases: list[Finding]


def split_on_cell(board: Board) -> Split:
    """The first cell with the fewest candidates."""
    cell = int(np.where(board.empty, board.possible.sum(axis=1), np.inf).argmin())
    name = board.rules.cell_name(cell)
    cases = [Finding([Candidate(cell, number)], text=f"{name} is {number}") for number in board.candidates(cell)]
    return Split(f"{name} is {listed(board.candidates(cell), 'or')}", cases)


@dataclass(frozen=True, eq=False)
class Ladder:
    techniques: tuple[Technique, ...]
    split: Callable[[Board], Split] = split_on_cell  # what to do when they all fail
    shows_trials: bool = True  # a case split follows each wrong case to its contradiction
    when_stuck: str = "No technique applies here"
    # The compiled functions that follow it, so that they can be compiled ahead.
    drivers: ClassVar[tuple[str, ...]] = ("gridwright.logic.compiled.runner:find_step",)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(technique.name for technique in self.techniques))

    def where(self, wanted: Callable[[Technique], bool]) -> "Ladder":
        return replace(self, techniques=tuple(filter(wanted, self.techniques)))

    def only(self, names: Names | None) -> "Ladder":
        """The named techniques and levels, in the ladder's own order. None keeps them all."""
        if names is None:
            return self
        if not np.iterable(names):
            raise InvalidInput(f"the techniques must be a list of names, not {quoted(names)}")
        known = [*self.names, *map(str, sorted({technique.level for technique in self.techniques}))]
        wanted = {name_meant(name, known) for name in (names.split(",") if isinstance(names, str) else names)}
        return self.where(lambda technique: technique.name in wanted or str(technique.level) in wanted)

    @cached_property
    def without_uniqueness(self) -> "Ladder":
        return self.where(lambda technique: not technique.needs_uniqueness)

    @cached_property
    def common(self) -> "Ladder":
        """Without the expert techniques, and always taking the first step. Scores and the generator go by this."""
        return self.where(lambda technique: technique.tier is Tier.COMMON)

    @cached_property
    def for_trials(self) -> "Ladder":
        """The simple techniques, with which a case is followed until it fails."""
        return self.without_uniqueness.where(lambda technique: technique.level < Level.PATTERNS)

    @cached_property
    def within_cases(self) -> "Ladder":
        """The same, which does not claim that the others would fail too."""
        return replace(self.for_trials, when_stuck="The simpler techniques end here")

    @property
    def for_hints(self) -> "Ladder":
        """One whose `run` gives the easiest step at once, whether or not the solution needs it."""
        return self

    def up_to(self, rating: float) -> "Ladder":
        return self.where(lambda technique: technique.rating <= rating)

    @cached_property
    def compiled(self) -> tuple[Technique, ...]:
        """The techniques as compiled code calls them, or none if any is in plain Python."""
        bare = tuple(replace(technique, search=compiled_part(technique.search)) for technique in self.techniques)
        return bare if all(map(_is_compiled, bare)) else ()

    @cached_property
    def greedy(self) -> tuple[Technique, ...]:
        """The same, but each search keeps all that it finds, unless it looks for the best."""
        if self.techniques and not self.compiled:
            raise InvalidInput("only compiled techniques can be followed without words")
        return tuple(
            each.tuned(keep=ALL) if compiled_part(each.search).keep == FIRST else each for each in self.compiled
        )

    @cached_property
    def compiled_start(self) -> "Ladder":
        """The rungs below the first that is in plain Python. Compiled code can follow those on its own."""
        return replace(self, techniques=tuple(takewhile(_is_compiled, self.common.techniques)))

    @cached_property
    def _runs(self) -> list[tuple[bool, tuple[Technique, ...]]]:
        """Compiled neighbours are tried in one call."""
        return [(compiled, tuple(run)) for compiled, run in groupby(self.techniques, _is_compiled)]

    def first_finding(self, board: Board, deadline: Deadline) -> tuple[Technique, Finding] | None:
        for compiled, run in self._runs:
            for techniques in [run] if compiled else [(technique,) for technique in run]:
                technique, findings = _search(techniques, board, deadline, every=False)
                for finding in findings:
                    return technique, finding
        return None

    def first_step(self, board: Board, deadline: Deadline) -> Step | None:
        found = self.first_finding(board, deadline)
        return found and Step.of(found[0], board, found[1])

    def run(self, board: Board, deadline: Deadline) -> Iterator[Step]:
        """The steps that the ladder alone finds, one after another."""
        while not board.is_full and (step := self.first_step(board, deadline)):
            yield step
            board = board.after(step.finding)

    def path(self, board: Board, deadline: Deadline) -> Iterator[Step]:
        """The steps that an explanation shows."""
        return self.run(board, deadline)

    def all_steps(self, board: Board, deadline: Deadline) -> Iterator[Step]:
        """Every step in this position, easiest first. A technique gives each outcome once."""
        seen = set()
        for technique in self.techniques:
            steps = (Step.of(technique, board, finding) for finding in findings_of(technique, board, deadline))
            for step in sorted(steps, key=_simplicity):
                outcome = (step.technique, step.placements, step.eliminations, (step.finding.facts and step.text) or "")
                if outcome not in seen:
                    seen.add(outcome)
                    yield step


def _is_compiled(technique: Technique) -> bool:
    return isinstance(technique.search, Compiled)


def findings_of(technique: Technique, board: Board, deadline: Deadline) -> Iterator[Finding]:
    for finding in _search((technique,), board, deadline, every=True)[1]:
        deadline.check()
        yield finding


def _search(
    techniques: tuple[Technique, ...], board: Board, deadline: Deadline, every: bool
) -> tuple[Technique, Iterable[Finding]]:
    """The findings of one technique in plain Python, or of the first of several compiled ones that has any."""
    deadline.check()
    technique = techniques[0]
    if isinstance(technique.search, Compiled):
        from gridwright.logic.compiled.deducer import deducer_for

        return deducer_for(board.rules).search(techniques, board, deadline, every)
    return technique, technique.search(board)


def _simplicity(step: Step) -> tuple[float, int]:
    return step.rating, sum(map(len, step.finding.chains))
