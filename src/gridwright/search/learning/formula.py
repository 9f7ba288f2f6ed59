"""What the learning solver solves: choices and budgets over Boolean variables.

Literal 2v says that variable v is true, and 2v + 1 that it is false, so `literal ^ 1` is a literal's opposite.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridwright.core.errors import TooLarge

TRUE, FALSE = 0, 1  # the literals of variable 0
MAX_VARIABLES, MAX_MEMBERS = 1_000_000, 6_000_000  # the latter of all choices, terms and budgets together


class Term(NamedTuple):
    """Exactly `picks` of these literals are true. The term is worth the sum of their weights."""

    items: list[tuple[int, int]]  # each a weight and a literal, the lightest first
    picks: int = 1


class Budget(NamedTuple):
    """The terms are together worth no more than the limit. No variable occurs twice."""

    terms: list[Term]
    limit: int


class Formula:
    """Adding to it raises `TooLarge` once it has outgrown the solver."""

    def __init__(self) -> None:
        self.variable_count, self._size = 1, 0
        self.clauses: set[tuple[int, ...]] = {(TRUE,)}  # one literal that is true; or none, which cannot be met
        self.choices: list[list[int]] = []  # exactly one is
        self.budgets: list[Budget] = []

    def new_literals(self, count: int) -> range:
        self.variable_count += count
        self._grow(0)
        return range(2 * (self.variable_count - count), 2 * self.variable_count, 2)

    def add_exactly_one(self, literals: Iterable[int]) -> None:
        possible = [literal for literal in literals if literal != FALSE]
        if len(possible) < 2:
            self.clauses.add(tuple(possible))
        elif possible.count(TRUE) > 1:
            self.clauses.add(())
        else:
            self._grow(len(possible))
            self.choices.append(possible)

    def one_of(self, literals: Iterable[int]) -> int:
        """A literal that is true if one of these is. No two of them may be."""
        possible = [literal for literal in literals if literal != FALSE]
        if len(possible) < 2:
            return possible[0] if possible else FALSE
        (either,) = self.new_literals(1)
        self.add_exactly_one([*possible, either ^ 1])
        return either

    def add_sum(self, terms: Sequence[Term], total: int) -> None:
        """The terms are worth exactly this. Their items may come in any order."""
        for sign in (1, -1):
            signed = [
                Term(sorted((sign * weight, literal) for weight, literal in items if literal != FALSE), picks)
                for items, picks in terms
            ]
            self._grow(1 + sum(1 + len(term.items) for term in signed))
            self.budgets.append(Budget(signed, sign * total))

    def _grow(self, members: int) -> None:
        self._size += members
        if self._size >= MAX_MEMBERS or max(self.variable_count, len(self.budgets)) >= MAX_VARIABLES:
            raise TooLarge("the rules are too large for the learning solver")
