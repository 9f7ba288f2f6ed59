"""A path worth reading: it takes the step of a level that unlocks most, and drops the steps that are not needed."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from gridwright.core.errors import TimedOut
from gridwright.core.rules import Group
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.ladder import Ladder, findings_of
from gridwright.logic.space import BROKEN, Space, members, position_of, space_of, union
from gridwright.logic.splitting import singles_to_contradiction
from gridwright.logic.step import Step
from gridwright.logic.technique import CELL_SPLIT, GROUP_SPLIT, Compiled, Level, Technique, Tier
from gridwright.search.deadline import Deadline

MOST_OPTIONS = 150  # that are weighed, of each technique in plain Python
HINT_EFFORT = 12  # how far a hint looks ahead: a step counts 1, or this much if it is a chain
NEW_LINK = 1.0  # what it is worth to leave a choice with two options, against 1 for each candidate that goes
CLAIMS_PER_STEP = 40  # a chain that is this long is as tiring as one more step


class Deduction(NamedTuple):
    """A finding that is not yet put into words."""

    technique: Technique
    finding: Finding
    position: int  # in which it was found
    lost: int  # the candidates that it rules out


@dataclass(frozen=True, eq=False)
class PlanningLadder(Ladder):
    """For a small grid whose only rules are full groups."""

    is_for_hints: bool = False
    is_for_trials: bool = False
    drivers = (*Ladder.drivers, "gridwright.logic.compiled.runner:follow_paths")

    @cached_property
    def for_hints(self) -> Ladder:
        return replace(self, is_for_hints=True)

    @cached_property
    def common(self) -> Ladder:
        return Ladder(super().common.techniques)

    @cached_property
    def for_trials(self) -> Ladder:
        return replace(self, techniques=self.common.for_trials.techniques, is_for_hints=False, is_for_trials=True)

    @cached_property
    def without_forcing(self) -> Ladder:
        return self.common.where(lambda technique: technique.level <= Level.CHAINS)

    @cached_property
    def singles(self) -> Ladder:
        return self.where(lambda technique: technique.level is Level.SINGLES)

    @cached_property
    def simple(self) -> Ladder:
        return self.common.where(lambda technique: Level.SINGLES < technique.level < Level.CHAINS)

    @cached_property
    def can_plan(self) -> bool:
        """A plan takes every single for granted."""
        return {"hidden single", "naked single"} <= {*self.names}

    def path(self, board: Board, deadline: Deadline) -> Iterator[Step]:
        if not self.can_plan:
            yield from self.run(board, deadline)
            return
        board = yield from self._singles(board, deadline)
        while not board.is_full and (plan := _Planner(self, board, deadline).plan()):
            for technique, finding, *_ in plan:
                yield Step.of(technique, board, finding)
                board = yield from self._singles(board.after(finding), Deadline(None))  # time-outs keep what was found
            if not self.is_for_hints:
                break
        if not board.is_full:
            deadline.check()

    def _singles(self, board: Board, deadline: Deadline) -> Generator[Step, None, Board]:
        for single in singles_to_contradiction(board) if self.is_for_trials else ():
            ways = ((each, way) for each in self.singles.techniques for way in findings_of(each, board, deadline))
            technique, finding = next(pair for pair in ways if single in pair[1].placements)
            yield Step.of(technique, board, finding)
            board = board.after(finding)
        while not board.is_full and (step := self.singles.first_step(board, deadline)):
            yield step
            board = board.after(step.finding)
        return board


def _lost(space: Space, finding: Finding) -> int:
    if finding.broken:
        return -1
    return space.bits(finding.eliminations) | space.against_any(space.bits(finding.placements))


def _grounds(space: Space, technique: Technique, finding: Finding) -> int:
    """The choices whose options a finding takes to be all that there are; every one, unless it says."""
    claims = [claim for chain in finding.chains for claim in chain[1:]]
    if not technique.in_lines or any(claim.technique for claim in claims):
        return finding.grounds
    stem = next((group for group in finding.bases if isinstance(group, Group)), None)
    cases = [chain[0]._replace(group=stem) for chain in finding.chains if finding.variant in (CELL_SPLIT, GROUP_SPLIT)]
    return union(
        space.bits(Candidate(cell, claim.candidate.number) for cell in claim.group.cells)
        if claim.group
        else space.in_cells(claim.set or [claim.candidate.cell])
        for claim in [*claims, *cases]
        if claim.holds
    )


class _Planner:
    """It works on positions in which every single has been placed."""

    def __init__(self, ladder: PlanningLadder, board: Board, deadline: Deadline) -> None:
        self._ladder, self._rules, self._deadline, self._board = ladder, board.rules, deadline, board
        self._space, self._hardest = space_of(board.rules), 0

    def plan(self) -> list[Deduction]:
        start = position = position_of(self._board)
        found, effort = list[Deduction](), 0
        try:
            while position and (best := self._best(position)):
                found.append(best)
                position = self._space.settled(position, best.lost)
                effort += HINT_EFFORT // 2 if best.technique.level >= Level.CHAINS else 1
                if self._ladder.is_for_hints and (
                    effort >= HINT_EFFORT or self._filled(position) > self._filled(start)
                ):
                    break
            return self._needed(start, found, position)
        except TimedOut:
            if not found:
                raise
            return found

    def _filled(self, position: int) -> int:
        """How many cells are. A contradiction counts as all, since it too ends the path."""
        if position == BROKEN:
            return len(self._space.cells)
        return sum((position & cell).bit_count() == 1 for cell in self._space.cells)

    def _best(self, position: int) -> Deduction | None:
        board = self._space.board(self._rules, position)
        for techniques in () if board.is_full else self._rounds(board):
            options = {option.lost: option for option in reversed(list(self._options(techniques, board, position)))}
            if options:
                return max(reversed(options.values()), key=self._worth)
        return None

    def _rounds(self, board: Board) -> Iterator[Sequence[Technique]]:
        """The techniques that compete, easiest first. None is harder than the puzzle has shown that it needs."""
        ladder, simple = self._ladder, self._ladder.simple.techniques
        if found := ladder.simple.first_finding(board, self._deadline):
            easiest = found[0]
            self._hardest = max(self._hardest, simple.index(easiest))
            yield [each for each in simple[simple.index(easiest) : self._hardest + 1] if each.level is easiest.level]
        if enough := self._enough_chains(board):
            yield [each for each in ladder.techniques if each.name in enough and each.level is Level.CHAINS]
        rest = [each for each in ladder.techniques if each not in simple and each.level > Level.SINGLES]
        yield [each for each in rest if each.level <= Level.CHAINS and each.tier is not Tier.RARE]
        yield from ([each] for each in rest if each.tier is Tier.RARE)
        forcing = [each for each in rest if each.level > Level.CHAINS]
        yield forcing[:-1]
        yield forcing[-1:]

    def _enough_chains(self, board: Board) -> set[str]:
        """The names up to the hardest that is needed, if the common techniques finish without forcing chains."""
        from gridwright.logic.compiled.deducer import deducer_for

        if not (techniques := self._ladder.without_forcing.compiled):
            return set()
        log = deducer_for(self._rules).follow(techniques, self._rules, board, self._deadline.remaining())
        if log.cells_left[0]:
            return set()
        self._hardest = max(self._hardest, int(log.rungs.max()) - len(self._ladder.singles.techniques))
        return {each.name for each in techniques[: len(self._ladder.singles.techniques) + self._hardest + 1]}

    def _options(self, techniques: Sequence[Technique], board: Board, position: int) -> Iterator[Deduction]:
        for technique in sorted(techniques, key=lambda technique: technique.rating):
            findings = findings_of(technique, board, self._deadline)
            is_compiled = isinstance(technique.search, Compiled)
            for finding in sorted(findings, key=_claims) if is_compiled else islice(findings, MOST_OPTIONS):
                if lost := _lost(self._space, finding) & position:
                    yield Deduction(technique, finding, position, lost)

    def _worth(self, option: Deduction) -> float:
        space = self._space
        after = space.settled(option.position, option.lost)
        touched = {choice for index in members(option.lost) for choice in space.choices_of[index]}
        links = sum((choice & after).bit_count() == 2 for choice in touched)
        gain = (option.position ^ after).bit_count() + NEW_LINK * links
        return gain / (1 + _claims(option.finding) / CLAIMS_PER_STEP)

    def _needed(self, start: int, found: list[Deduction], end: int) -> list[Deduction]:
        """Each is left out in turn, the last first, and stays out if the others fill as many cells without it."""
        goal = self._filled(end)
        if self._ladder.is_for_hints and goal == self._filled(start):
            return found
        is_stuck = goal < len(self._space.cells) - len(self._rules.blocks) and not self._ladder.is_for_hints
        for index in reversed(range(len(found))):
            if not (is_stuck and found[index].technique.tier is Tier.RARE):
                rest, position = self._replayed(found[index].position, found[index + 1 :])
                if self._filled(position) >= goal:
                    found = [*found[:index], *rest]
        return found

    def _replayed(self, position: int, deductions: Sequence[Deduction]) -> tuple[list[Deduction], int]:
        """Those that still hold, one after another, and where they lead."""
        kept = []
        for deduction in deductions:
            if again := self._again(deduction, position):
                kept.append(again)
                position = self._space.settled(position, again.lost)
        return kept, position

    def _again(self, deduction: Deduction, position: int) -> Deduction | None:
        """The same in another position, if its pattern is whole there."""
        technique, finding, before, lost = deduction
        if position == before:
            return deduction
        if isinstance(technique.search, Compiled) and not technique.in_lines:
            options = self._options([technique], self._space.board(self._rules, position), position)
            return next((option for option in options if lost & position and not lost & position & ~option.lost), None)
        if before & ~position or position & ~before & _grounds(self._space, technique, finding):
            return None
        return deduction._replace(position=position, lost=_lost(self._space, finding) & position)


def _claims(finding: Finding) -> int:
    """How much there is to follow."""
    return sum(1 + len(claim.set) for chain in finding.chains for claim in chain) or len(finding.pattern)
