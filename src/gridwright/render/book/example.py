"""What opens a section: the rules that its puzzles share, and a small example for the explainer to work through."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from gridwright.bulk.generation import generate
from gridwright.bulk.registry import kinds
from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.families.family import Family
from gridwright.families.kind import Option, options_in
from gridwright.families.recipe import UnmetRequest
from gridwright.logic.step import Step
from gridwright.render.book.entries import Section
from gridwright.render.language import sentences

FEWEST_CELLS, SIZES_TRIED, TRIES = 12, 3, 60
OPENING_STEPS = 2


class Example(NamedTuple):
    puzzle: Family
    solution: Grid | None  # none is shown if the puzzle is one of the book's own
    steps: Sequence[Step]


def example_for(section: Section, in_book: Iterable[Family], timeout: float | None) -> Example:
    """A small puzzle with the rules of the section's first. If none can be made, that one's opening steps."""
    first = section.entries[0].puzzle
    others = [puzzle for puzzle in in_book if puzzle.kind == first.kind]
    for request in _requests(first, section):
        cells = _cell_count(request["size"])
        with suppress(InvalidInput, UnmetRequest):
            alike = [puzzle for puzzle in others if puzzle.givens.size == cells]
            made = generate(first.kind, seed=0, exclude=alike, tries=TRIES, threads=1, timeout=timeout, **request)
            small = made.without_degree()[0]
            if small.name == first.name:
                return Example(small, small.solve().solution, small.explain(timeout=timeout).steps)
    return Example(first, None, first.explain(timeout=timeout).steps[:OPENING_STEPS])


def _cell_count(size: str) -> int:
    return math.prod(map(int, size.split("x")))


def _requests(puzzle: Family, section: Section) -> Iterator[dict[str, Any]]:
    """For the generator, the smallest and easiest first."""
    offered = [own for kind in kinds() if kind.name == puzzle.kind for own in options_in(kind.recipe) if own.label]
    sizes = [size for own in offered if own.name == "size" for size in own.choices if _cell_count(size) >= FEWEST_CELLS]
    rules = {own.name: section.options.get(own.name) or _shown_by(puzzle, own) for own in offered}
    for size, grade in product(sizes[:SIZES_TRIED], ("easy", None)):
        yield rules | {"size": size, "grade": grade}


def _shown_by(puzzle: Family, option: Option) -> Any:
    """The value that gives puzzles like this one, as far as its record and its name tell."""
    if option.name == "constraints":
        return list(dict.fromkeys(each.type for each in puzzle.constraints)) or None
    stated = puzzle.settings().get(option.name)
    return (bool(stated) or option.name in puzzle.name.lower() or None) if option.type is bool else stated


def shared_rules(section: Section) -> list[str]:
    """The sentences that hold for all of its puzzles."""
    first, *others = map(sentences, dict.fromkeys(entry.puzzle.instructions for entry in section.entries))
    return [sentence for sentence in first if all(sentence in other for other in others)]
