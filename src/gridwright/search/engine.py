"""What an engine is, and how it says which rules it can take."""

from typing import NamedTuple, Protocol, runtime_checkable

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.parts import Feature
from gridwright.core.rules import MAX_CELLS, MAX_GROUPS_AND_LINES, MAX_NUMBERS, Rules
from gridwright.core.values import Grid
from gridwright.core.words import listed
from gridwright.search.incidence import Matrix

# Spelt out, so that no engine takes a new feature until it is added here or to the engine's own scope.
SUMS = Feature.SERIES | Feature.REPEATING_LINES | Feature.WEIGHTED_SUMS
ALL_BUT_BAGS = SUMS | Feature.RELATIONS | Feature.CANDIDATES | Feature.RESTRICTIONS | Feature.BLOCKS


class Scope(NamedTuple):
    """The rules that an engine can take. It lists what it supports, so a new feature is never ignored."""

    features: Feature
    cells: int = MAX_CELLS
    numbers: int = MAX_NUMBERS
    groups: int = MAX_GROUPS_AND_LINES

    def covers(self, rules: Rules) -> bool:
        return self._has_room(rules) and not self._unsupported(rules)

    def require(self, rules: Rules, method: str) -> None:
        if unsupported := self._unsupported(rules):
            names = [str(feature.name).lower().replace("_", " ") for feature in unsupported]
            raise InvalidInput(f"{method} cannot take a puzzle with {listed(names)}")
        if not self._has_room(rules):
            raise TooLarge(
                f"{method} takes up to {self.cells:,} cells, {self.numbers} numbers and {self.groups:,} groups"
            )

    def _has_room(self, rules: Rules) -> bool:
        return rules.size <= self.cells and len(rules.numbers) <= self.numbers and len(rules.groups) <= self.groups

    def _unsupported(self, rules: Rules) -> Feature:
        return rules.features_among(~self.features)


class Engine(Protocol):
    scope: Scope

    @property
    def exhausted(self) -> bool:
        """Whether it has returned every solution."""

    def advance(self, seconds: float, most: int) -> Grid:
        """Work about that long, or until `most` solutions are found. Returns them as rows; some may be repeats."""


@runtime_checkable
class Picky(Protocol):
    """An engine that can pass over solutions that would show nothing new."""

    def want_only(self, wanted: Matrix) -> None:
        """From now on a solution matters only if it has one of these candidates. Each call leaves fewer."""
