"""The one type that hints, explanations, ratings and drawings share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.rules import Group, Line, Rules
from gridwright.core.words import LONGEST_LIST, listed, quoted
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.lines import as_far_as, numbered
from gridwright.logic.scene import Scene, cells_in, groups_named
from gridwright.logic.technique import PLAIN_PARTS, Level, Parts, Technique

WORDS, EUREKA = NOTATIONS = ("words", "eureka")


class Move(NamedTuple):
    """A number in a cell. Rows and columns count from 1."""

    row: int
    column: int
    number: int


def moves(rules: Rules, candidates: Iterable[Candidate]) -> tuple[Move, ...]:
    width = rules.shape[-1]
    return tuple(Move(cell // width + 1, cell % width + 1, number) for cell, number in sorted(candidates))


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """One deduction."""

    technique: str
    text: str
    rating: float = field(repr=False)
    level: Level = field(repr=False)
    finding: Finding = field(repr=False)
    board: Board = field(repr=False)  # the position before it
    # The failing cases of a case split. Each runs from an assumption to a contradiction.
    branches: tuple[tuple["Step", ...], ...] = field(default=(), repr=False)
    parts: Parts = field(default=PLAIN_PARTS, repr=False)
    eureka: str = field(default="", repr=False)  # the step in Eureka notation, if it has such a form

    @classmethod
    def of(cls, technique: Technique, board: Board, finding: Finding) -> "Step":
        scene = Scene(board, numbered(finding) if technique.in_lines else finding)
        text, eureka = finding.text or technique.sentence(scene), technique.eureka(scene)
        rating = finding.rating or technique.rating
        return cls(technique.name, text, rating, technique.level, scene.finding, board, (), technique.parts, eureka)

    @property
    def placements(self) -> tuple[Move, ...]:
        return moves(self.board.rules, self.finding.placements)

    @property
    def eliminations(self) -> tuple[Move, ...]:
        return moves(self.board.rules, self.finding.eliminations)

    @property
    def where(self) -> str:
        """Where to look, without giving the move away."""
        if groups := self._key_groups():
            return groups_named(groups)
        return listed(self.focus, name=self.board.rules.cell_name) or "the whole grid"

    @property
    def focus(self) -> list[int]:
        """The cells that `where` speaks of."""
        finding = self.finding
        if groups := self._key_groups():
            return sorted({cell for group in groups for cell in group.cells})
        starts = [chain[0].candidate for chain in finding.chains]
        cells = cells_in(
            (starts if any(claim.set for chain in finding.chains for claim in chain) else finding.pattern)
            or starts
            or finding.placements
            or finding.eliminations
        )
        return cells_in(finding.accents) if finding.accents and len(cells) > LONGEST_LIST else cells

    def _key_groups(self) -> list[Group | Line]:
        groups = self.finding.bases or self.finding.covers
        return [group for group in groups if group.name and len(group.cells) < self.board.rules.size]

    @property
    def hardness(self) -> tuple[float, Level]:
        """The order in which the crux of a path is the greatest."""
        return self.rating, self.level

    def line_by_line(self) -> Iterator["Step"]:
        """A step that is told in numbered lines, as far as each in turn. Only the last has the outcome."""
        lines, finding = self.text.splitlines(), self.finding
        ends = [index for index, line in enumerate(lines, 1) if line.startswith("(")]
        for count, end in enumerate(ends[:-1], 1):
            chains = [as_far_as(chain, count) for chain in finding.chains]
            stem = finding.bases if chains[1:] else ()  # a lone chain's are where it ends
            so_far = replace(finding, placements=(), eliminations=(), bases=stem, chains=list(filter(None, chains)))
            yield replace(self, text="\n".join(lines[:end]), finding=so_far)
        yield from [self] if ends else ()

    def in_notation(self, notation: str) -> "Step":
        """With `eureka`, that form is its text, if it has one."""
        if notation not in NOTATIONS:
            raise InvalidInput(f"the notation is {quoted(notation)}, but must be {listed(NOTATIONS, 'or')}")
        branches = tuple(tuple(step.in_notation(notation) for step in branch) for branch in self.branches)
        return replace(self, text=(notation == EUREKA and self.eureka) or self.text, branches=branches)

    def record(self) -> dict[str, Any]:
        """The step as one JSON object."""
        record: dict[str, Any] = {
            "technique": self.technique,
            "text": self.text,
            "placements": list(map(list, self.placements)),
            "eliminations": list(map(list, self.eliminations)),
        }
        if self.eureka:
            record["eureka"] = self.eureka
        if self.branches:
            record["branches"] = [[step.record() for step in branch] for branch in self.branches]
        return record

    def svg(self) -> str:
        """The step drawn on its position."""
        from gridwright.render import pictures, svg

        return svg.svg(pictures.step_picture(self))

    _repr_svg_ = svg

    def __str__(self) -> str:
        return f"{self.technique[0].upper()}{self.technique[1:]}: {self.text}"
