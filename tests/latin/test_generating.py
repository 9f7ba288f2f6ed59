"""Generated Latin squares, Calcudoku, Futoshiki and Skyscrapers."""

import json

import pytest
from latin_samples import CLUE_TYPES, KINDS, solutions
from support import records, run

import gridwright as gw


@pytest.mark.parametrize("grade", list(gw.Grade))
@pytest.mark.parametrize("kind", KINDS)
def test_each_grade(kind, grade):
    size = 7 if kind == "latin" else 5
    (puzzle,) = gw.generate(kind, size=size, grade=grade, seed=1)
    (fresh,) = gw.parse(json.dumps(record := puzzle.record()))
    assert solutions(record, 2) == [record["solution"]]
    assert (fresh, fresh.rate().grade, fresh.size) == (puzzle, grade, size)
    assert {clue.type for clue in puzzle.constraints} <= {CLUE_TYPES.get(kind)}


@pytest.mark.parametrize("size", [3, 4, 8, 9])
@pytest.mark.parametrize("kind", KINDS)
def test_each_size(kind, size):
    for puzzle in gw.generate(kind, 2, size=size, seed=size):
        assert puzzle.size == size
        assert [found.tolist() for found in puzzle.solutions()] == [puzzle.extra["solution"]]


@pytest.mark.parametrize("kind", KINDS)
def test_threads_do_not_change_the_output(kind):
    one, two = ([p.record() for p in gw.generate(kind, 12, grade="hard", seed=3, threads=n)] for n in (1, 3))
    assert one == two


@pytest.mark.parametrize(("typed", "used"), [("+", "+"), ("-", "-"), ("/", "/"), ("x,÷", "*/"), ("+-*/", "+-*/")])
def test_cages_cover_the_grid_with_the_chosen_operators(typed, used):
    made = records(run("generate", "kenken", "-n", 5, "--seed", 1, f"--operators={typed}", "--format", "jsonl").stdout)
    assert {cage["op"] for record in made for cage in record["constraints"] if cage["cells"][1:]} == set(used)
    for record in made:
        cells = [cell for cage in record["constraints"] for cell in cage["cells"]]
        assert len(cells) == len(set(cells)) == 36


def test_hidden_operators():
    for puzzle in gw.generate("calcudoku", 3, size=5, hidden_operators=True, seed=1):
        assert {cage.op for cage in puzzle.constraints} == {None}
        assert solutions(puzzle.record(), 2) == [puzzle.extra["solution"]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 2}, "at least 3"),
        ({"size": 10}, "at most 9"),
        ({"size": "4x5"}, "square"),
        ({"operators": "^"}, "some of"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(gw.InvalidInput, match=message):
        gw.generate("calcudoku", **options)
