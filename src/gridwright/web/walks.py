"""Walking through a method, one frame at a time. A frame is drawn only when it is asked for."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gridwright.bulk.registry import kind_named
from gridwright.core.errors import InvalidInput
from gridwright.core.rules import Group
from gridwright.core.words import counted
from gridwright.families.family import Family, Record
from gridwright.families.kind import Walk, loaded
from gridwright.families.slides import Slide, Table, ending
from gridwright.lessons.practice import hint_with, practised
from gridwright.logic.explanation import Explanation
from gridwright.logic.step import Step
from gridwright.web.call import Call
from gridwright.web.pictures import hue, slide_picture, step_pictures
from gridwright.web.position import cells_changed, cells_named

WALKS_KEPT = 4
STEPS, STEPS_TITLE = "steps", "Step by step, as a person would"


class _Frame(NamedTuple):
    slide: Slide
    step: Step | None = None  # which is then the picture
    depth: int = 0  # how many case splits it lies within
    span: int = 0  # of a case split: how many frames follow it, up to the one that ends it
    told: int = 0  # of a line of a chain: how many characters of the text the frame before had
    cells: tuple[int, ...] = ()  # those that the line speaks of


def _walks(puzzle: Family) -> dict[str, Walk]:
    return {walk.name: walk for walk in kind_named(puzzle.kind).walks if loaded(f"{walk.module}:suits")(puzzle)}


def methods_for(puzzle: Family) -> dict[str, str]:
    """Each one's name and title."""
    return {STEPS: STEPS_TITLE} | {name: walk.title for name, walk in _walks(puzzle).items()}


def walk(call: Call) -> Record:
    puzzle = call.puzzle()
    frames = _frames(puzzle, call.choice("method", methods_for(puzzle)))
    outer = [index for index, frame in enumerate(frames) if not frame.depth]
    is_folded = call.choice("cases", ("shown", "folded")) == "folded"
    listing = outer if is_folded else range(len(frames))
    number = call.place("frame", len(listing))
    index = listing[number - 1]
    return {
        "frame": number,
        "frames": len(listing),
        "frame_when": {"shown": index + 1, "folded": bisect_right(outer, index)},
        "has_cases": len(outer) < len(frames),
        "depth": frames[index].depth,
        "split_end": None if is_folded else _split_end(frames, index),
        **_drawn(puzzle, frames[index]),
    }


def links(call: Call) -> Record:
    """One frame of the hint's step: a line of its chain, or a step within its cases."""
    puzzle = call.puzzle()
    frames = _hint_frames(puzzle, practised(puzzle))
    if not frames:
        raise InvalidInput("the hint for this position has no chain and no cases")
    number = call.place("frame", len(frames))
    return {"frame": number, "frames": len(frames), **_drawn(puzzle, frames[number - 1])}


def links_in(step: Step) -> Record:
    """How many frames `links` has for a step, and whether they are cases."""
    return {"links": len(_inside(step, "", 0)), "has_cases": bool(step.branches)}


def frame_of_step(puzzle: Family, number: int) -> int:
    """Where a step stands in the walk, with its cases shown."""
    return [index for index, frame in enumerate(_frames(puzzle, STEPS), 1) if not frame.depth][number]


def _split_end(frames: list[_Frame], index: int) -> int | None:
    """The number of the frame that ends the innermost case split which is open at this one."""
    ends = (start + frames[start].span for start in range(index, -1, -1))
    return next((end + 1 for end in ends if end > index), None)


def _drawn(puzzle: Family, frame: _Frame) -> Record:
    slide = frame.slide
    record = {"title": slide.title, "text": slide.text, "tables": list(map(_table, slide.tables))}
    if frame.step:
        cells = cells_named(puzzle, frame.cells) or cells_changed(puzzle, frame.step)
        return (
            record | step_pictures(frame.step) | {"cells": cells, "told": frame.told, "technique": frame.step.technique}
        )
    return record | {"picture": slide_picture(puzzle.rules, slide)} | ({"work": slide.work} if slide.work else {})


def _table(table: Table) -> Record:
    record = {key: value for key, value in table._asdict().items() if key != "tints"}
    return record | {"hues": {entry: hue(tint) for entry, tint in table.tints.items()}}


@lru_cache(WALKS_KEPT)
def _frames(puzzle: Family, method: str) -> list[_Frame]:
    if method == STEPS:
        return list(_explanation(puzzle))
    return list(map(_Frame, loaded(f"{_walks(puzzle)[method].module}:slides")(puzzle)))


@lru_cache(WALKS_KEPT)
def _hint_frames(puzzle: Family, technique: str | None) -> list[_Frame]:
    step = hint_with(puzzle, technique).step
    return _inside(step, step.technique[0].upper() + step.technique[1:], 0) if step else []


@lru_cache(WALKS_KEPT)
def explained(puzzle: Family) -> Explanation:
    return puzzle.explain(timeout=None)


def _explanation(puzzle: Family) -> Iterator[_Frame]:
    explanation = explained(puzzle)
    lines = [f"{mistake.text} The steps start without that." for mistake in explanation.mistakes]
    lines.append(f"The explanation has {counted(len(explanation), 'step')}.")
    lines += [f"{count} × {technique}" for technique, count in explanation.counts.items()]
    yield _Frame(Slide("The start", "\n".join(lines), explanation.start.grid))
    for number, step in enumerate(explanation, 1):
        yield from _step_and_cases(step, f"Step {number}", 0)
    yield _Frame(ending(puzzle, explanation.status, explanation.reason, explanation.end.grid))


def _line_by_line(step: Step, label: str, depth: int) -> Iterator[_Frame]:
    """The cells of the newest line are shaded."""
    told = 0
    for line, shown in enumerate(step.line_by_line(), 1):
        claims = (claim for chain in shown.finding.chains for claim in chain if claim.line == line)
        cells = tuple(dict.fromkeys(cell for claim in claims for cell, _ in claim.node))
        shaded = replace(shown, finding=replace(shown.finding, covers=[Group(cells)] if cells else []))
        yield _Frame(Slide(f"{label}: line {line}", shown.text, step.board.grid), shaded, depth, 0, told, cells)
        told = len(shown.text)


def _inside(step: Step, label: str, depth: int) -> list[_Frame]:
    """The lines of a chain, or the cases of a split, which may have chains and splits of their own."""
    if lines := list(_line_by_line(step, label, depth + 1)):
        return lines
    cases = [
        frame
        for case, branch in enumerate(step.branches, 1)
        for trial in branch
        for frame in _step_and_cases(trial, f"{label}, case {case}", depth + 1)
    ]
    text = f"The cases are done, and we are back at the position before them.\n{step.text}"
    return cases and [*cases, _Frame(Slide(f"{label}: end of the case split", text, step.board.grid), step, depth + 1)]


def _step_and_cases(step: Step, label: str, depth: int) -> Iterator[_Frame]:
    inside = _inside(step, label, depth)
    yield _Frame(Slide(f"{label}: {step.technique}", step.text, step.board.grid), step, depth, len(inside))
    yield from inside
