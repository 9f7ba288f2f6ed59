"""Generated variants are held against the plain rules, the search engines, `rate` and `explain`."""

import itertools
import operator
from collections import Counter

import numpy as np
import pytest
from plain_rules import BUILT_IN_TYPES, obeys

import gridwright as gw
from gridwright.constraints import registry
from gridwright.constraints.bases import Path, Region
from gridwright.constraints.fields import Whole
from gridwright.constraints.relations import neighbours
from gridwright.formats.generated import PuzzleWriter

MANY = "thermo,arrow,whisper,renban,cage,kropki,xv,quadruple,even,little_killer"


def sudoku(constraints, n=1, threads=1, **options):
    return list(gw.generate("sudoku", n, seed=1, threads=threads, constraints=constraints, **options))


def types_in(puzzle):
    return {constraint.type for constraint in puzzle.constraints}


def without(puzzle, types):
    record = puzzle.record()
    kept = [each for each in record["constraints"] if each["type"] not in types]
    return gw.Sudoku.from_record(record | {"constraints": kept})


def assert_sound(puzzle):
    """A fresh copy has the stated solution alone, and the stated rating. Without its rules it has others."""
    copy = gw.Sudoku.from_record(puzzle.record())
    result, rating = copy.solve(), copy.rate()
    assert (result.status, result.solution.tolist()) == ("unique", puzzle.extra["solution"])
    assert (rating.grade, rating.score) == (puzzle.extra["grade"], puzzle.extra["score"])
    assert without(puzzle, types_in(puzzle)).solve().status == "multiple"


@pytest.mark.parametrize("kind", sorted(set(BUILT_IN_TYPES) - {"pair_table"}))
def test_every_type(kind):
    (puzzle,) = sudoku([kind])
    assert types_in(puzzle) == {kind}
    for record in puzzle.record()["constraints"]:
        stated = {key: value for key, value in record.items() if value is not None}
        assert obeys(stated, puzzle.extra["solution"], range(1, 10), (3, 3))
    assert_sound(puzzle)


@pytest.mark.parametrize("grade", list(gw.Grade))
@pytest.mark.parametrize("types", [("thermo", "arrow"), ("anti_knight", "difference")], ids=str)
def test_each_type_is_needed_at_each_grade(types, grade):
    for puzzle in sudoku(types, 2, grade=grade):
        assert (types_in(puzzle), puzzle.extra["grade"]) == (set(types), grade)
        assert_sound(puzzle)
        assert [without(puzzle, {kind}).solve().status for kind in types] == ["multiple", "multiple"]


@pytest.mark.parametrize(
    "options",
    [
        {"size": 4},
        {"size": 6, "jigsaw": True},
        {"killer": True},
        {"diagonals": True, "windows": True},
        {"givens": 0},
        {"givens": 3},
        {"givens": 12, "symmetry": "quarter-turn"},
        {"givens": 30, "grade": "easy"},
        {"minimal": True},
    ],
    ids=str,
)
def test_the_other_options(options):
    (puzzle,) = sudoku("thermo,cage", **options)
    assert types_in(puzzle) == {"thermo", "cage"}
    assert_sound(puzzle)
    assert np.count_nonzero(puzzle.givens) == options.get("givens", np.count_nonzero(puzzle.givens))
    assert "symmetry" not in options or "quarter turn" in puzzle.rate().looks["symmetry"]
    assert "minimal" not in options or not puzzle.spare_clues()["givens"]


def test_with_the_negative_every_dot_is_shown():
    (puzzle,) = sudoku("kropki,negative")
    assert_sound(puzzle)
    numbers, frame = np.ravel(puzzle.extra["solution"]), puzzle.rules.frame
    pairs = [(cell, other) for cell in frame.cells for other in frame.around(cell) if numbers[cell] < numbers[other]]
    related = {frozenset(pair) for pair in pairs if numbers[pair[1]] in (numbers[pair[0]] + 1, 2 * numbers[pair[0]])}
    assert {frozenset(each.cells) for each in puzzle.constraints if each.type != "negative"} == related


@pytest.mark.parametrize("constraints", ["thermo,arrow,palindrome", MANY])
def test_no_drawings_meet(constraints):
    """Doubled, the middle of a cell, an edge or a corner has whole coordinates."""
    for puzzle in sudoku(constraints, 6):
        points = Counter()
        for each in puzzle.constraints:
            places = np.transpose(np.divmod(getattr(each, "bulb", ()) + each.cells, 9))
            if each.type in ("thermo", "arrow", "palindrome", "whisper", "renban"):
                points.update(map(tuple, [*2 * places, *places[1:] + places[:-1]]))
                assert all(abs(one - other).sum() > 1 for one, other in itertools.combinations(places[::2], 2))
            elif each.type in ("cage", "even"):
                points.update(map(tuple, 2 * places))
            elif each.type != "little_killer":
                points[tuple(2 * places.sum(axis=0) // len(places))] += 1
        assert set(points.values()) == {1}
        assert len(types_in(puzzle)) >= len(constraints.split(","))


def test_threads_and_the_order_of_the_types_change_nothing():
    assert sudoku("thermo,xv", 8, threads=1) == sudoku(["xv", "thermo"], 8, threads=3)


@pytest.mark.parametrize("options", [{}, {"killer": True, "jigsaw": True, "size": 6}], ids=str)
def test_the_text_reads_back(options, tmp_path):
    puzzles, path = sudoku("arrow,sandwich", 2, **options), tmp_path / "puzzles.txt"
    path.write_text(PuzzleWriter("text").text_of(puzzles), "utf-8")
    assert list(gw.read(path)) == puzzles


@pytest.mark.parametrize(
    ("constraints", "technique"), [("cage", "innies and outies"), ("renban", "needed number"), ("arrow", "short chain")]
)
def test_a_needed_technique(constraints, technique):
    (puzzle,) = sudoku(constraints, technique=technique)
    assert technique in puzzle.explain().counts
    (position,) = sudoku(constraints, technique=technique, practice=True)
    assert gw.Sudoku.from_record(position.record()).hint().step.technique == technique


class Descent(Path):
    type, noun, sentence = "descent", "descent", "Numbers fall along a path."

    def parts(self):
        yield self.relation(self.cells, neighbours(operator.gt))


class Spread(Region):
    type, noun, sentence = "spread", "spread", "A cage shows how far its numbers are spread."
    value = Whole(0)

    def parts(self):
        yield gw.Relation.where(self.cells, lambda *numbers: max(numbers) - min(numbers) == self.value, self.name)

    def draw(self, pen):
        pen.cage(self.cells, self.value)


def test_own_classes_need_no_more_code(monkeypatch):
    for own in (Descent, Spread):
        monkeypatch.setitem(registry.constraint_types(), own.type, own)
    (puzzle,) = sudoku(["descent", "spread"], size=6)
    assert types_in(puzzle) == {"descent", "spread"}
    assert_sound(puzzle)


@pytest.mark.parametrize(
    ("constraints", "options", "message"),
    [
        ("therm", {}, "did you mean thermo"),
        ([{"type": "thermo"}], {}, "are names"),
        ("pair_table", {}, "cannot have pair_table"),
        ("entropic", {"size": 8}, "low, middle and high"),
        ("disjoint_groups", {"jigsaw": True}, "all of one shape"),
        ("thermo", {"er": 3}, "only classic"),
    ],
)
def test_bad_requests(constraints, options, message):
    with pytest.raises(gw.InvalidInput, match=message):
        gw.generate("sudoku", constraints=constraints, **options)
