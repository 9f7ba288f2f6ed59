"""Walking through a method, one frame at a time. A frame is drawn only when it is asked for."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice

import numpy as np

from gridwright.core import checker
from gridwright.core.results import Status
from gridwright.core.values import Grid
from gridwright.core.words import column_letters, counted, sentence
from gridwright.families.family import Family, Record
from gridwright.logic.step import Step
from gridwright.magic.puzzle import Magic
from gridwright.render.work import MOVES
from gridwright.search.backtracking.search import Event
from gridwright.survo.matrix.coding import codings
from gridwright.survo.matrix.solver import Stage, solve_by_matrices
from gridwright.survo.puzzle import Survo
from gridwright.survo.working import stage_lines
from gridwright.web.call import Call
from gridwright.web.pictures import LOOK, RIGHT, WRONG, codes_picture, position_picture, step_pictures

Frame = Callable[[], Record]

WALKS_KEPT = 4
LARGEST_TRACED_ORDER = 4
MOST_MOVES = 5000
_MOVE_SHADES = {"accept": RIGHT, "solution": RIGHT, "reject": WRONG, "back": LOOK}


def methods_for(puzzle: Family) -> list[str]:
    suits = {
        "steps": True,
        "matrix": isinstance(puzzle, Survo) and not puzzle.marks_are_puzzle,
        "backtrack": isinstance(puzzle, Magic) and puzzle.order <= LARGEST_TRACED_ORDER,
    }
    return [method for method, suitable in suits.items() if suitable]


def walk(call: Call) -> Record:
    puzzle = call.puzzle()
    frames = _frames(puzzle, call.choice("method", methods_for(puzzle)))
    number = call.place("frame", len(frames))
    return {"frame": number, "frames": len(frames), **frames[number - 1]()}


@lru_cache(WALKS_KEPT)
def _frames(puzzle: Family, method: str) -> list[Frame]:
    return list({"steps": _explanation, "matrix": _matrix_method, "backtrack": _backtracking}[method](puzzle))


def _still(puzzle: Family, title: str, text: str, grid: Grid | None = None) -> Frame:
    filled = puzzle.givens if grid is None else grid
    return lambda: {"title": title, "text": text, "picture": position_picture(puzzle.rules, filled)}


def _ending(puzzle: Family, status: Status, reason: str | None, grid: Grid | None) -> Frame:
    if status is Status.UNIQUE:
        return _still(puzzle, "Solved", "The solution is unique.", grid)
    title = "No solution" if status is Status.NONE else "More than one solution"
    return _still(puzzle, title, sentence(reason or title), grid)


def _explanation(puzzle: Family) -> Iterator[Frame]:
    explanation = puzzle.explain(timeout=None)
    lines = [f"{mistake.text} The steps start without that." for mistake in explanation.mistakes]
    lines.append(f"The explanation has {counted(len(explanation), 'step')}.")
    lines += [f"{count} × {technique}" for technique, count in explanation.counts.items()]
    yield _still(puzzle, "The start", "\n".join(lines), explanation.start.grid)
    for number, step in enumerate(explanation, 1):
        yield from _step_and_cases(step, f"Step {number}")
    yield _ending(puzzle, explanation.status, explanation.reason, explanation.end.grid)


def _step_and_cases(step: Step, label: str) -> Iterator[Frame]:
    yield lambda: {"title": f"{label}: {step.technique}", "text": step.text, **step_pictures(step)}
    for case, branch in enumerate(step.branches, 1):
        for trial in branch:
            yield from _step_and_cases(trial, f"{label}, case {case}")


def _matrix_method(puzzle: Family) -> Iterator[Frame]:
    work = solve_by_matrices(puzzle, timeout=None)
    yield _still(
        puzzle,
        "The matrix method",
        "Each stage lists the ways to fill one row and one column, pairs those that share just one number, "
        "and keeps the pairs that fit the stages before.",
    )
    for stage, coding in zip(work.stages, codings(puzzle.givens.shape), strict=False):
        yield partial(_stage, puzzle, stage, coding.row, coding.column, is_first=stage is work.stages[0])
    yield _ending(puzzle, work.result.status, work.result.reason, work.result.solution)


def _stage(puzzle: Family, stage: Stage, row: int, column: int, is_first: bool) -> Record:
    title, *work = stage_lines(stage, is_first)
    cells = np.arange(puzzle.givens.size).reshape(puzzle.givens.shape)
    return {
        "title": title,
        "text": f"Row {row + 1} is paired with column {column_letters(column)}, which leaves "
        f"{counted(stage.kept, 'way')} to share out the numbers. The grid shows each cell's code.",
        "work": "\n".join(work),
        "picture": codes_picture(puzzle.rules, stage.coding_grid, [*cells[row], *cells[:, column]]),
    }


def _backtracking(puzzle: Family) -> Iterator[Frame]:
    """The moves up to the first solution."""
    rule = "Try each number in each cell, by rows. Go on while no rule is broken, and go back when no number is left."
    yield _still(puzzle, "Backtracking", rule)
    search, grid = puzzle.backtrack(timeout=None), puzzle.givens.copy()
    for number, event in enumerate(islice(search.trace(), MOST_MOVES), 1):
        grid[event.cell] = puzzle.givens[event.cell] if event.kind == "back" else event.value
        yield partial(_move, puzzle, number, event, grid.copy())
        if event.kind == "solution":
            return
    if search.exhausted:
        yield _still(puzzle, "No solution", "Every number has been tried.")
    else:
        yield _still(puzzle, "And so on", f"The search goes on; only its first {MOST_MOVES:,} moves are shown.", grid)


def _move(puzzle: Family, number: int, event: Event, grid: Grid) -> Record:
    text = f"{puzzle.cell_name(event.cell)} {MOVES[event.kind].format(event.value)}."
    if event.kind == "reject":
        text += f"\n{sentence(next(checker.faults(puzzle.rules, grid)).text)}"
    cell = int(np.ravel_multi_index(event.cell, grid.shape))
    picture = position_picture(puzzle.rules, grid, shaded=[cell], shade=_MOVE_SHADES[event.kind])
    return {"title": f"Move {number:,}", "text": text, "picture": picture}
