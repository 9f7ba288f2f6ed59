"""A file of answers, divided so that each puzzle gets its own. One that holds no grid keeps its place."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput
from gridwright.core.replies.grids import grids_backward
from gridwright.core.values import Grid, number_grid
from gridwright.core.words import counted, quoted
from gridwright.families.family import Family
from gridwright.families.judging import grid_in, text_of
from gridwright.families.text.symbols import MIN_SIZE, classic_grids, grid_from
from gridwright.formats.blocks.block import Block
from gridwright.formats.read.answer_tables import column_in
from gridwright.formats.read.columns import SOLUTION_NAMES

Puzzles = Callable[[], Iterable[Family | None]]  # in order, as often as they are asked for; None was unreadable

TELLING_GIVENS = 4
ADVICE = "give each answer one line, or one paragraph, or put them in a column and name it with --answer-column"

_ONE_ANSWER = re.compile(r"[0-9.]{36,}|\{.*\}")


def answer_in(record: Mapping[str, Any], puzzle: Family) -> Grid:
    """A record's solution if it has one, or else its givens with its entries."""

    def grid(key: str) -> Grid:
        value = record[key]
        value = grid_from(value, min(len(puzzle.givens), MIN_SIZE)) if isinstance(value, str) else value
        return number_grid(value, puzzle.givens.shape, None, "the answer", puzzle.cell_name)

    if record.get("solution") is not None:
        return grid("solution")
    answer = np.zeros_like(puzzle.givens)
    for key in ("givens", "entries"):
        if record.get(key) is not None:
            answer = np.where(grid(key), grid(key), answer)
    return answer


def answers_in(block: Block) -> NDArray[Any] | None:
    """`answer_in` for each of its records, or None unless all are plain grids."""
    solutions = block.extra.get("solution", block.givens)
    if not isinstance(solutions, np.ndarray):
        solutions = classic_grids(list(block.values("solution")))
    return solutions if solutions.shape == block.givens.shape else None


def read_answers(texts: list[str], puzzles: Puzzles, count: int, column: str | None) -> list[Grid | None]:
    """By the first division of the text that gives `count` answers and cuts no grid. Else raises `InvalidInput`."""
    text = "\n\n".join(texts)
    if (fields := column_in(texts, [column] if column else SOLUTION_NAMES, count)) is not None:
        if len(fields) != count:
            raise _miscount(len(fields), count)
        return list(map(grid_of, fields, puzzles()))
    if column and f'"{column}"' not in text and json.dumps(column) not in text:
        raise InvalidInput(f"the answers have no column or key {quoted(column)}")
    if column:  # so they are JSON
        text = re.sub("(?m)^(?:```|//).*\n?", "", text)
    for replies in _divisions(text, count):
        grids = _whole_grids(replies, puzzles, column) if len(replies) == count else None
        if grids and not _is_shifted(grids, puzzles):
            return grids
    return _grids_alone(text, puzzles, count)


def _divisions(text: str, count: int) -> Iterator[list[Any]]:
    if text.lstrip().startswith("[") and count > 1:
        with suppress(ValueError, RecursionError):
            yield json.loads(text)
    lines = text.removesuffix("\n").split("\n")
    yield lines[:count] if not "".join(lines[count:]).strip() else lines
    yield [line for line in lines if not line.startswith("# ")]
    yield [line for line in lines if line.strip() and not line.startswith("# ")]
    if count == 1:
        if not all(map(_ONE_ANSWER.fullmatch, lines)):  # or else there are too many
            yield [text]
        return
    yield re.split(r"\n\s*\n", text.strip())
    for gap in (r"\n\n", r"(?<![^\n])\n"):  # further empty lines stand for an empty answer
        yield re.split(gap, text)


def _whole_grids(replies: list[Any], puzzles: Puzzles, column: str | None) -> list[Grid | None] | None:
    """Each reply's grid, unless neighbours that have none hold one between them."""
    grids: list[Grid | None] = []
    gridless: list[str] = []
    for reply, puzzle in chain(zip(replies, puzzles(), strict=True), [("", None)]):
        grids.append(grid := grid_of(reply, puzzle, column))
        if puzzle and grid is None:
            rules = puzzle.rules_to_check()
            gridless.append(text_of(reply))
        elif len(gridless) > 1 and grid_in("\n".join(gridless), rules) is not None:
            return None
        else:
            gridless.clear()
    return grids[:-1]


def _is_shifted(grids: list[Grid | None], puzzles: Puzzles) -> bool:
    """Whether the grid next to a missing one belongs in its place, as when a title or a last empty line was counted."""
    if all(grid is not None for grid in grids):
        return False
    for pair in pairwise(zip(grids, puzzles(), strict=True)):
        for (missing, unanswered), (grid, own) in (pair, pair[::-1]):
            if missing is None and grid is not None and _suits(grid, unanswered) and not _suits(grid, own):
                return True
    return False


def _suits(grid: Grid, puzzle: Family | None) -> bool:
    """Whether the grid keeps most givens or, in a puzzle with hardly any, is a solution."""
    if puzzle is None or grid.shape != puzzle.givens.shape:
        return False
    kept = (grid == puzzle.givens)[puzzle.givens > 0]
    return bool(kept.mean() > 0.5) if len(kept) >= TELLING_GIVENS else puzzle.check(grid).valid


def grid_of(reply: Any, puzzle: Family | None, column: str | None = None) -> Grid | None:
    if puzzle is None:
        return None
    if isinstance(reply, str) and reply.startswith("{"):
        with suppress(ValueError, RecursionError):
            reply = json.loads(reply)  # which takes the NaN that Python writes
    if isinstance(reply, dict):
        if column or reply.get("solution") is not None:
            reply = reply.get(column or "solution")
        elif "entries" in reply:
            with suppress(InvalidInput):
                return answer_in(reply, puzzle)
    return grid_in(reply, puzzle.rules_to_check())


def _grids_alone(text: str, puzzles: Puzzles, count: int) -> list[Grid | None]:
    """For puzzles of one shape: the grids in turn, whatever lies between them. Each must look like its puzzle's."""
    first = next(filter(None, puzzles()), None)
    if first is None:
        return [None] * count
    if any(puzzle and puzzle.givens.shape != first.givens.shape for puzzle in puzzles()):
        raise InvalidInput(f"the answers cannot be matched with the {counted(count, 'puzzle')}; {ADVICE}")
    backward = list(grids_backward(text, first.rules_to_check()))
    grids = [np.reshape(list(cells), first.givens.shape) for cells in reversed(backward)]
    if len(grids) != count:
        raise _miscount(len(grids), count)
    has_prose = re.search(r"\n[^#\n]*?[^\W\d_]{3}", text)  # and so perhaps drafts
    for number, pair in enumerate(pairwise(zip(grids, puzzles(), strict=True)) if has_prose else (), 1):
        if any(_suits(grid, other) and not _suits(grid, own) for (grid, own), (_, other) in (pair, pair[::-1])):
            raise InvalidInput(f"grid {number} or {number + 1} seems to belong to another puzzle; {ADVICE}")
    return list(grids)


def _miscount(found: int, count: int) -> InvalidInput:
    more = "more" if found > count else "fewer"
    return InvalidInput(
        f"there are {more} answers than puzzles ({found:,} for {count:,}), so none was judged; {ADVICE}"
    )
