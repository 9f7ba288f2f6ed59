"""Which of a row's columns, or of an object's keys, holds the puzzle."""

from collections.abc import Mapping
from typing import Any

from gridwright.core.errors import AmbiguousInput, InvalidInput
from gridwright.core.words import listed, quoted
from gridwright.families.text.form import givens_of
from gridwright.formats.items import Found, Problem
from gridwright.formats.keys import puzzle_keys
from gridwright.formats.read.options import Options
from gridwright.formats.read.values import puzzles_in_value

PUZZLE_NAMES = ("puzzle", "puzzles", "quiz", "quizzes", "question", "givens", "board", "grid", "mission", "data")
SOLUTION_NAMES = ("solution", "solutions", "answer", "answers", "solved")


def named_column(names: list[str], wanted: str) -> str | None:
    return wanted if wanted in names else next((name for name in names if name.lower() == wanted.lower()), None)


def asked_column(names: list[str], options: Options) -> str | None:
    column = None if options.column is None else named_column(names, options.column)
    if column is None and options.column is not None and not options.may_lack_column:
        raise InvalidInput(f"there is no column {quoted(options.column)}, only {listed(map(quoted, names))}")
    return column


def puzzle_column(row: Mapping[str, Any], options: Options) -> str | None:
    """By content, and among several by name and then by having blanks. None if there is nothing like a puzzle."""
    quiet = options.silenced()
    never = {*SOLUTION_NAMES, *puzzle_keys()} - {"givens"}
    names = [name for name in row if name.lower() not in never and name != options.answers]
    found = {name: items[0] for name in names if (items := puzzles_in_value("", row[name], quiet))}
    ranks = {name: (name.lower() not in PUZZLE_NAMES, _state(item)) for name, item in found.items()}
    best = [name for name, rank in ranks.items() if rank == min(ranks.values())]
    if any(row[name] != row[best[0]] for name in best) and isinstance(found[best[0]], Found):
        raise AmbiguousInput(f"the puzzle could be in {listed(map(quoted, best), 'or')}; say which with --column")
    return next(iter(best), None)


def _state(item: Found | Problem) -> int:
    """A grid with blanks is likeliest the puzzle. A damaged one is next, since a full one may be its solution."""
    if isinstance(item, Problem):
        return 1
    givens = givens_of(item.record)
    if givens is None:
        return int("givens" in item.record)
    return 2 if givens.all() else 0
