"""Games in which a technique is the next step, and the hint that gives it."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from gridwright.bulk.generation import generate
from gridwright.core.transform import Transform
from gridwright.families.family import Family, Record
from gridwright.families.recipe import Random
from gridwright.kernels.pool import stop_if_abandoned
from gridwright.lessons.catalogue import Lesson
from gridwright.lessons.examples import Example, stored_examples
from gridwright.logic import TEACHING
from gridwright.logic.hint import Hint, hint
from gridwright.logic.technique import Level

PRACTICE = "practice"  # the key of a record that says what its position is for
MOST_TRIES = 10**9  # the caller's time limit ends the search, and bad luck must not


def example_game(technique: str) -> Family:
    """The one that the lesson shows."""
    example = stored_examples()[technique][0]
    return _set_as_practice(example.game(), example)


def practice_game(lesson: Lesson, puzzle: str | None, random: Random) -> Family:
    """Any of the lesson's puzzles is made afresh. A classic position may be very rare, and is only disguised."""
    if not puzzle:
        return next(_disguised(lesson, random))
    game = next(generated_games(lesson.technique, lesson.puzzles[puzzle], random))
    game.extra[PRACTICE]["puzzle"] = puzzle
    return game


def practised(game: Family) -> str | None:
    """The technique that the game was made for, until its marks change."""
    match game.extra.get(PRACTICE):
        case {"technique": str(technique), "marks": marks} if marks == _count_marks(game):
            return technique if technique in game.ladder().names else None
    return None


def hint_with(game: Family, technique: str | None) -> Hint:
    """By this technique if it has a step, or else the usual one, which may well be by another that does the same."""
    if technique and not game.rules.lines and not game.constraints:
        narrow = game.game([technique, str(Level.SINGLES)], TEACHING, None)
        if narrow.ladder.first_finding(narrow.board, narrow.deadline):
            return hint(narrow)
    return game.hint(timeout=None)


def generated_games(technique: str, request: Record, random: Random) -> Iterator[Family]:
    """From each new puzzle that has one, the first position whose hint is the technique."""
    for seed in count(int(random.integers(1 << 30))):
        stop_if_abandoned()
        (puzzle,) = generate(**request, seed=seed, rating=False, tries=MOST_TRIES, threads=1, timeout=None)
        steps = puzzle.game(None, TEACHING, None).path(trials=False, for_hints=True)
        examples = (Example.of(technique, puzzle, step.board) for step in steps if step.technique == technique)
        games = (_set_as_practice(example.game(), example) for example in examples)
        if game := next(filter(_is_hinted, games), None):
            yield game


def _disguised(lesson: Lesson, random: Random) -> Iterator[Family]:
    """A search that cuts corners may miss its pattern in some disguises."""
    examples = stored_examples()[lesson.technique]
    while True:
        stop_if_abandoned()
        example = examples[random.integers(len(examples))]
        game, transform = example.game(), _any_symmetry(random)
        assert game.entries is not None and game.marks
        grids = {"givens": transform.grid(game.givens), "entries": transform.grid(game.entries)}
        marks = [list(map(sorted, row)) for row in transform.candidates(game.marks)]
        if _is_hinted(moved := _set_as_practice(game.from_record(grids | {"candidates": marks}), example)):
            yield moved


def _any_symmetry(random: Random) -> Transform:
    """Of a classic Sudoku."""
    rows, columns = (random.permuted(random.permutation(np.arange(9).reshape(3, 3)), axis=1).ravel() for _ in range(2))
    sources = 9 * rows[:, None] + columns
    return Transform(sources.T if random.integers(2) else sources, np.append(0, 1 + random.permutation(9)))


def _set_as_practice(game: Family, example: Example) -> Family:
    purpose = {"technique": example.technique, "marks": _count_marks(game), "easier": example.easier or None}
    game.extra = {"title": f"Practice: {example.technique}", PRACTICE: purpose}
    return game


def _count_marks(game: Family) -> int:
    """Those of the empty cells, so that an entry changes it too."""
    return sum(
        len(marks) for cell, marks in enumerate(game.marks or ()) if game.entries is None or not game.entries.flat[cell]
    )


def _is_hinted(game: Family) -> bool:
    step = hint_with(game, practised(game)).step
    return step is not None and step.technique == game.extra[PRACTICE]["technique"]
