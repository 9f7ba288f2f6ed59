"""What a technique finds, as plain data. A cell is its index in the grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gridwright.core.rules import Group, Line


class Candidate(NamedTuple):
    cell: int
    number: int


class Claim(NamedTuple):
    """One stage of a chain: a cell does, or does not, hold a number."""

    candidate: Candidate
    holds: bool
    causes: tuple[int, ...] = ()  # the earlier claims of its chain that it follows from
    group: Group | None = None  # the group that leaves the number no other place, if that is the reason
    technique: str = ""  # the pattern that rules the candidate out, if that is the reason
    line: int = 0  # where a chain is told in numbered lines, the one that makes it
    others: tuple[Candidate, ...] = ()  # more places of the number: it is in one of them all, or in none
    set: tuple[int, ...] = ()  # the almost locked set that needs the number, if that is the reason

    @property
    def node(self) -> tuple[Candidate, ...]:
        return self.candidate, *self.others


@dataclass(frozen=True, slots=True)
class Finding:
    """One use of a technique: what follows, and the pattern that it follows from."""

    placements: Sequence[Candidate] = ()
    eliminations: Sequence[Candidate] = ()
    facts: Mapping[Any, Any] = field(default_factory=dict)  # whatever else it adds to `Board.facts`
    broken: bool = False  # the position has no solution

    pattern: Sequence[Candidate] = ()
    accents: Sequence[Candidate] = ()  # the part of the pattern with another role: fins, wings, a second colour
    helpers: Sequence[Candidate] = ()  # a third part
    bases: Sequence[Group | Line] = ()  # where the pattern lies
    covers: Sequence[Group | Line] = ()  # where it takes effect
    chains: Sequence[Sequence[Claim]] = ()
    variant: int = 0  # which form of the technique
    details: str = ""  # a phrase for its sentence that only the search can give
    grounds: int = -1  # the choices, as in `space.py`, whose options must be as few as they are; by default all

    text: str = ""  # by default, the technique's own sentence
    rating: float | None = None  # by default, the technique's own
