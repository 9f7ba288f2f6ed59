"""What a puzzle's constraints add to its name and its instructions."""

from collections.abc import Iterable, Sequence

from gridwright.constraints.constraint import Constraint
from gridwright.core.words import in_ranges, listed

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


def bands_in_words(bands: Sequence[Sequence[int]]) -> str:
    """`a low (1–3), a middle (4–6) and a high (7–9)`"""
    names = ("low", "middle", "high")
    return listed(f"a {name} ({', '.join(in_ranges(band, 2))})" for name, band in zip(names, bands, strict=True))


def why_no_thirds(numbers: Sequence[int]) -> str | None:
    reason = f"it needs equally many low, middle and high numbers, but the puzzle has {len(numbers)} numbers"
    return reason if len(numbers) % 3 else None
