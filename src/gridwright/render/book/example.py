"""The page that opens a section: its rules, and a small example that the explainer works through."""

import functools
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from gridwright.bulk.generation import generate
from gridwright.bulk.registry import kinds
from gridwright.core.drawing import CELL, PENCIL, Drawing, Label
from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.families.family import Family
from gridwright.families.kind import Option, options_in
from gridwright.families.recipe import UnmetRequest
from gridwright.logic.step import Step
from gridwright.render.book.design import Design
from gridwright.render.book.entries import Section
from gridwright.render.book.page import GAP, LEADING, MIDDLE, Flow
from gridwright.render.language import sentences
from gridwright.render.print_pictures import print_picture

FEWEST_CELLS, SIZES_TRIED, TRIES = 12, 3, 60
MOST_STEPS, OPENING_STEPS = 16, 2
LARGEST_CELL = 32.0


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


def opening(flow: Flow, design: Design, rules: Sequence[str], example: Example) -> None:
    size = max(design.sizes.text, 10)
    if rules:
        flow.heading(design.say("Rules"))
        flow.paragraph(design.rules(" ".join(rules)), size + 1)
    flow.heading(design.say("Example"))
    if own := [sentence for sentence in sentences(example.puzzle.instructions) if sentence not in rules]:
        flow.paragraph(design.rules(" ".join(own)), size)
    _pictures(flow, design, example)
    size = design.sizes.text
    indent, line = 2.2 * size, LEADING * size
    for index, text in enumerate(" ".join(step.text.split()) for step in example.steps):
        height = line * (len(design.fonts.wrapped(text, size, flow.rest.width - indent)) + 2)
        if index >= MOST_STEPS or (index >= OPENING_STEPS and height > flow.rest.height):
            flow.paragraph(design.say("And so on."), size, indent=indent)
            break
        flow.paragraph(text, size, f"{index + 1}.", indent)


def _pictures(flow: Flow, design: Design, example: Example) -> None:
    """The puzzle and its answer: side by side if their clues can then be read, and else one above the other."""
    pictures = {design.say("Puzzle"): print_picture(example.puzzle, labelled=True)}
    if example.solution is not None:
        pictures[design.say("Answer")] = print_picture(example.puzzle, example.solution, labelled=True)
    first, caption = next(iter(pictures.values())), 2.2 * design.sizes.text
    least = design.sizes.clue / min(shape.size for shape in first.shapes if isinstance(shape, Label))
    across = len(pictures) if (flow.rest.width - GAP) / 2 >= least * first.width else 1
    room = (flow.rest.width - GAP * (across - 1)) / across
    wanted = max(LARGEST_CELL, design.sizes.cell) / CELL if across > 1 else 0
    scale = min(max(wanted, least), room / first.width, (flow.page.body.height - caption - GAP) / first.height)
    for index, (name, picture) in enumerate(pictures.items()):
        if index % across == 0:
            slots = flow.take(first.height * scale + caption + GAP / 2).below(GAP / 2).slots(across, 1)
        slot = next(slots)
        middle = slot.left + slot.width / 2
        flow.page.place(functools.partial(Drawing, *picture), middle - picture.width * scale / 2, slot.top, scale)
        flow.page.write(name, middle, slot.bottom - caption / 2.5, design.sizes.text, PENCIL, align=MIDDLE)
