"""Generated Sudoku are held against OR-Tools, `rate` and `explain`."""

import numpy as np
import oracle
import pytest

import gridwright as gw

VARIANTS = [
    {},
    {"grade": "hard", "symmetry": "half-turn"},
    {"givens": 19},
    {"size": 4, "windows": True},
    {"size": 6, "box": "3x2"},
    {"size": 5, "box": (1, 5)},
    {"size": 7, "jigsaw": True},
    {"size": 5, "jigsaw": True, "diagonals": True},
    {"size": 6, "killer": True, "jigsaw": True},
    {"diagonals": True, "windows": True, "grade": "medium"},
    {"size": 12, "jigsaw": True, "givens": 80},
]


def sudoku(n=4, **options):
    return list(gw.generate("sudoku", n, seed=1, **options))


def count_of(puzzle):
    return np.count_nonzero(puzzle.givens)


def solution_of(puzzle):
    return tuple(np.ravel(puzzle.extra["solution"]))


def is_minimal(puzzle):
    cells = np.arange(puzzle.givens.size).reshape(puzzle.givens.shape)
    fewer = [gw.Sudoku(puzzle.givens * (cells != cell), **puzzle.settings()) for cell in cells[puzzle.givens > 0]]
    return (gw.solve_many(fewer).counts == 2).all()


def is_in_one_piece(cells):
    reached = {cells[0]}
    for _ in cells:
        reached |= {(row, column) for row, column in cells for r, c in reached if abs(row - r) + abs(column - c) == 1}
    return len(reached) == len(cells)


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_or_tools_finds_the_stated_solution_and_no_other(options):
    for puzzle in sudoku(2, **options):
        assert oracle.all_solutions(puzzle.record() | {"box": puzzle.layout.box}, limit=1) == {solution_of(puzzle)}


@pytest.mark.parametrize(
    "options",
    [{"size": 16}, {"size": 16, "killer": True}, {"size": 25, "diagonals": True, "windows": True, "givens": 400}],
    ids=str,
)
def test_large_puzzles_are_unique(options):
    (puzzle,) = sudoku(1, rating=False, **options)
    result = puzzle.solve()
    assert (result.status, tuple(result.solution.flat)) == ("unique", solution_of(puzzle))


@pytest.mark.parametrize("grade", list(gw.Grade))
@pytest.mark.parametrize("options", [{}, {"jigsaw": True}, {"killer": True}], ids=str)
def test_rate_gives_the_grade_asked_for(grade, options):
    for puzzle in sudoku(1 if options else 20, grade=grade, **options):
        rating = gw.Sudoku.from_record(puzzle.record()).rate()
        assert (rating.grade, rating.score, rating.er) == (grade, puzzle.extra["score"], puzzle.extra["er"])


def test_sifting_loses_no_puzzle_of_the_band():
    everything = sudoku(500)
    for low, high in [(1.7, 2.5), (4.2, 4.5), (5.6, 7.1), (7.2, 8.9)]:
        expected = [puzzle for puzzle in everything if low <= puzzle.extra["er"] <= high]
        assert sudoku(len(expected), er=(low, high)) == expected != []


def test_a_grade_holds_without_the_rating():
    puzzles = sudoku(20, grade="hard", rating=False)
    assert set(gw.rate_many(puzzles).grade) == {"hard"}
    assert "grade" not in puzzles[0].extra


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({"givens": 20}, {20}),
        ({"givens": "30-32"}, {30, 31, 32}),
        ({"givens": 29, "symmetry": "quarter-turn"}, {29}),
        ({"givens": (27, None), "minimal": True}, {27, 28}),
        ({"givens": 15, "size": 6}, {15}),
        ({"givens": 0, "size": 6, "killer": True}, {0}),
    ],
    ids=str,
)
def test_the_number_of_givens(options, counts):
    assert set(map(count_of, sudoku(10, rating=False, **options))) <= counts


@pytest.mark.parametrize("size", [6, 9])
@pytest.mark.parametrize("symmetry", [["half turn"], ["quarter turn"], ["left-right mirror", "diagonal mirror"]])
def test_symmetry(size, symmetry):
    for puzzle in sudoku(size=size, symmetry=symmetry, grade="easy"):
        assert set(symmetry) <= set(puzzle.rate().looks["symmetry"])


@pytest.mark.parametrize(
    "options", [{}, {"grade": "easy"}, {"symmetry": "half-turn"}, {"size": 6, "symmetry": "half-turn"}], ids=str
)
def test_minimal_puzzles_can_spare_no_given(options):
    assert all(map(is_minimal, sudoku(10, minimal=True, **options)))


def test_the_mean_number_of_givens_is_that_published_for_digging():
    """The online supplement to Berthier's The Hidden Logic of Sudoku gives 24.38 for two top-down generators."""
    assert np.mean(list(map(count_of, sudoku(5000, rating=False)))) == pytest.approx(24.38, abs=0.06)


@pytest.mark.parametrize(("technique", "options"), [("X-wing", {}), ("XY-wing", {}), ("naked pair", {"jigsaw": True})])
def test_a_needed_technique(technique, options):
    for puzzle in sudoku(2, technique=technique, **options):
        names = puzzle.ladder().names
        easier = names[: names.index(technique)]
        assert "case split" in puzzle.explain(easier).counts
        assert "case split" not in puzzle.explain([*easier, technique]).counts


@pytest.mark.parametrize("options", [{}, {"diagonals": True}], ids=str)
def test_a_practice_position_is_one_hint_from_its_technique(options):
    for puzzle in sudoku(2, technique="xy wing", practice=True, **options):
        hint = gw.Sudoku.from_record(puzzle.record()).hint()
        assert (hint.mistakes, hint.step.technique) == ((), "XY-wing")


@pytest.mark.parametrize("size", [5, 9, 12])
def test_regions_and_cages_are_in_one_piece(size):
    (puzzle,) = sudoku(1, size=size, jigsaw=True, killer=True, rating=False)
    regions, cages = np.array(puzzle.record()["regions"]), [cage.cells for cage in puzzle.layout.cages]
    assert all(is_in_one_piece(list(map(tuple, np.argwhere(regions == label)))) for label in np.unique(regions))
    assert all(map(is_in_one_piece, cages))
    assert len({cell for cells in cages for cell in cells}) == sum(map(len, cages)) == size * size


def test_a_span_without_an_upper_limit_is_refused_in_plain_words():
    with pytest.raises(gw.InvalidInput, match="must be from 0 up, the lower end first"):
        gw.generate("sudoku", score="90-60")
