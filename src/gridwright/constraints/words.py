"""What a puzzle's constraints add to its name and its instructions."""

from collections.abc import Iterable

from gridwright.constraints.constraint import Constraint

MOST_TRAITS = 4
LEADING_TRAIT = "killer"


def with_traits(name: str, constraints: Iterable[Constraint]) -> str:
    """`Killer diagonal Sudoku`, from `Sudoku`."""
    traits = list(dict.fromkeys(constraint.trait for constraint in constraints if constraint.trait))
    if Constraint.trait in traits or len(traits) > MOST_TRAITS:
        traits = [Constraint.trait]
    heading = " ".join([*sorted(traits, key=lambda trait: trait != LEADING_TRAIT), name])
    return heading[0].upper() + heading[1:]


def with_sentences(rule: str, constraints: Iterable[Constraint]) -> str:
    return " ".join([rule, *dict.fromkeys(constraint.sentence for constraint in constraints)])
