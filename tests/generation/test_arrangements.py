"""Survo puzzles and magic squares."""

import numpy as np
import pytest
from oracle import all_solutions
from support import records, run

import gridwright as gw
from gridwright.survo.degree import Degree


def made(kind, n, **options):
    return list(gw.generate(kind, n, seed=1, **options))


def assert_proper(puzzles):
    """An outside solver finds the stated solution alone, and the puzzle rates the same when built from its record."""
    for puzzle in puzzles:
        assert all_solutions(puzzle.record()) == {tuple(np.ravel(puzzle.extra["solution"]))}
        assert type(puzzle).from_record(puzzle.record()).rate() == puzzle.rate()


@pytest.mark.parametrize("kind", ["survo", "magic"])
@pytest.mark.parametrize("grade", list(gw.Grade))
def test_each_grade_is_what_rate_gives(kind, grade):
    puzzles = made(kind, 4, grade=grade)
    assert_proper(puzzles)
    assert {puzzle.rate().grade for puzzle in puzzles} == {puzzle.extra["grade"] for puzzle in puzzles} == {grade}


@pytest.mark.parametrize("size", [(1, 4), (2, 3), (5, 3), (2, 12), (6, 6)], ids=str)
def test_survo_of_any_shape(size):
    puzzles = made("survo", 2, size=size, grade="easy")
    assert_proper(puzzles)
    assert {puzzle.givens.shape for puzzle in puzzles} == {size}


def test_a_survo_table_too_large_for_the_join():
    (puzzle,) = made("survo", 1, size="5x13", givens=45, rating=False)
    assert all_solutions(puzzle.record()) == {tuple(np.ravel(puzzle.extra["solution"]))}


@pytest.mark.parametrize("size", [(3, 4), (4, 5), (5, 5), (9, 2), (3, 9), (6, 6)], ids=str)
def test_open_survo(size):
    for puzzle in made("survo", 3, size=size, open=True, rating=False):
        assert puzzle.givens.shape == size and not puzzle.givens.any()
        result = puzzle.solve()
        assert result.status == "unique" and result.solution.tolist() == puzzle.extra["solution"]


@pytest.mark.parametrize("type", ["magic", "semi-magic", "pandiagonal", "associative"])
@pytest.mark.parametrize("order", range(3, 8))
def test_magic_squares_of_every_type_that_exists(order, type):
    if (order, type) in ((3, "pandiagonal"), (6, "pandiagonal"), (6, "associative")):
        with pytest.raises(gw.UnmetRequest, match=f"there is no {type} square of order {order}"):
            made("magic", 1, size=order, type=type)
        return
    puzzles = made("magic", 2, size=order, type=type, grade="easy")
    assert_proper(puzzles)
    assert all(type in gw.magic_properties(puzzle.extra["solution"]) for puzzle in puzzles)


@pytest.mark.parametrize(("kind", "givens", "counts"), [("survo", 1, {1}), ("magic", "6-8", {6, 7, 8})])
def test_the_number_of_givens(kind, givens, counts):
    puzzles = made(kind, 20, givens=givens, rating=False)
    assert {np.count_nonzero(puzzle.givens) for puzzle in puzzles} == counts
    assert_proper(puzzles[:3])


@pytest.mark.parametrize(
    ("kind", "options"),
    [("survo", {"grade": "hard"}), ("survo", {"size": "4x5", "open": True}), ("magic", {"size": 5, "grade": "easy"})],
    ids=str,
)
def test_threads_do_not_change_the_puzzles(kind, options):
    alone, together = (made(kind, 15, threads=threads, **options) for threads in (1, 3))
    assert [puzzle.record() for puzzle in alone] == [puzzle.record() for puzzle in together]


def test_a_tiny_square_gives_many_puzzles_and_no_image_twice():
    puzzles = made("magic", 200, size=3, rating=False)
    sides = [side for puzzle in puzzles for side in (puzzle.givens, puzzle.givens.T)]
    assert len({np.rot90(side, turns).tobytes() for side in sides for turns in range(4)}) == 8 * len(puzzles)


def test_the_command_writes_what_it_found():
    result = run("generate", "survo", "--size", "3x3", "--open", "-n", 39, "--seed", 1, "--format", "jsonl")
    assert result.exit_code == 1 and "found 38 of 39" in result.stderr
    assert [{"md", "grade", "solution"} <= record.keys() for record in records(result.stdout)] == [True] * 38


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("survo --size 7 --open", 1, "open 7×7 Survo puzzles are out of reach"),
        ("survo --size 21", 2, "the limit is 400"),
        ("survo --open --givens 3", 2, "an open puzzle has no givens"),
        ("survo --size 2 --grade extreme", 1, "there are no extreme 2×2 Survo puzzles"),
        ("survo --size 2x4 --grade extreme --tries 50", 1, "found 0 of 1 extreme 2×4 Survo puzzles"),
        ("survo --type magic", 2, "not an option for survo"),
        ("magic --size 8", 2, "the size"),
        ("magic --size 3x4", 2, "cannot be 3×4"),
        ("magic --type bordered", 2, "the type"),
        ("magic --givens 0", 1, "a square needs givens"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, status, message):
    result = run("generate", *arguments.split())
    assert result.exit_code == status and message in result.stderr


def test_a_book_does_not_work_out_the_degrees_that_it_would_drop(monkeypatch, tmp_path):
    monkeypatch.delattr(Degree, "_tally")
    (tmp_path / "book.toml").write_text("[[section]]\nfamily = 'survo'\ngrade = 'easy'\ncount = 2")
    for request in (["generate", "survo", "-n2"], ["book", str(tmp_path / "book.toml")]):
        assert run(*request, "--seed=1", "-o", str(tmp_path / "book.pdf")).exit_code == 0
