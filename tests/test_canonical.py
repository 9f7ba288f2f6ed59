import itertools
import json

import numpy as np
import pytest
from support import SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid, records, run

import gridwright as gw
from gridwright.bulk.distinct import Seen

TRIPLES = list(itertools.permutations(range(3)))
ORDERS = np.array(
    [
        [3 * band + row for band, rows in zip(bands, within, strict=True) for row in rows]
        for bands in TRIPLES
        for within in itertools.product(TRIPLES, repeat=3)
    ]
)
SHIFTED = np.fromfunction(lambda row, column: (3 * row + row // 3 + column) % 9 + 1, (9, 9), dtype=int)
AWKWARD = {
    "newspaper": grid(SUDOKU),
    "full": grid(SUDOKU_SOLVED),
    "most symmetric": SHIFTED,
    "empty": np.zeros((9, 9), int),
    "one band": SHIFTED * (np.arange(9) < 3)[:, None],
    "diagonal": np.diag(range(1, 10)),
    "one number": SHIFTED * (SHIFTED == 5),
    "clashes": np.ones((9, 9), int),
}


def band_order(size, height, rng):
    return np.concatenate([band * height + rng.permutation(height) for band in rng.permutation(size // height)])


def renamed(givens, rng):
    return np.append(0, 1 + rng.permutation(len(givens)))[givens]


def shuffled(givens, rng, box=(3, 3)):
    moved = renamed(givens, rng)[np.ix_(*(band_order(len(givens), side, rng) for side in box))]
    return moved.T if box[0] == box[1] and rng.integers(2) else moved


def least_by_brute_force(givens):
    """All 3,359,232 arrangements, dropping those that fall behind."""
    sides = np.array([givens, givens.T], np.uint8)
    side, rows, columns = np.indices((2, len(ORDERS), len(ORDERS)), np.int16).reshape(3, -1)
    names, least = np.zeros((len(side), 10), np.uint8), []
    for row, column in np.ndindex(9, 9):
        numbers, each = sides[side, ORDERS[rows, row], ORDERS[columns, column]], np.arange(len(side))
        unnamed = (numbers > 0) & (names[each, numbers] == 0)
        names[each[unnamed], numbers[unnamed]] = max(least, default=0) + 1
        least.append(int(names[each, numbers].min()))
        kept = names[each, numbers] == least[-1]
        side, rows, columns, names = side[kept], rows[kept], columns[kept], names[kept]
    return np.reshape(least, (9, 9))


@pytest.mark.parametrize("givens", [12, 28, 60, 81])
def test_the_sudoku_form_is_the_least_of_all_arrangements(givens):
    kept = np.random.default_rng(givens).permutation(81).reshape(9, 9) < givens
    puzzle = grid(SUDOKU_SOLVED) * kept
    assert np.array_equal(gw.Sudoku(puzzle).canonical().givens, least_by_brute_force(puzzle))


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_grids_have_one_form(name):
    rng = np.random.default_rng(1)
    grids = np.array([AWKWARD[name], shuffled(AWKWARD[name], rng)])
    forms = gw.canonical_many(grids)
    assert np.array_equal(forms[0], forms[1])
    assert np.array_equal(forms[0], gw.Sudoku(grids[1]).canonical().givens)
    assert len(list(gw.dedupe(grids))) == 1


def test_equivalents_are_recognised_at_every_density():
    rng = np.random.default_rng(2)
    grids = np.array([grid(SUDOKU_SOLVED) * (rng.random((9, 9)) < share) for share in np.linspace(0, 1, 500)], np.uint8)
    others = np.array([shuffled(each, rng) for each in grids], np.uint8)
    forms, seen = gw.canonical_many(grids), Seen()
    assert np.array_equal(forms, gw.canonical_many(others))
    firsts = np.unique(forms, axis=0, return_index=True)[1]
    assert np.flatnonzero(seen.add_grids(grids)).tolist() == sorted(firsts)
    assert not seen.add_grids(others).any()


def test_the_published_17_given_puzzles_all_differ(corpus):
    grids = np.array([puzzle.givens for puzzle in gw.read(corpus / "sudoku/17_givens.txt")])
    assert len(np.unique(gw.canonical_many(grids), axis=0)) == len(grids)


def test_there_are_two_different_4x4_grids():
    assert len(list(gw.dedupe(gw.Sudoku("." * 16).solutions()))) == 2


def test_there_are_49_different_6x6_grids():
    """The published count. Every grid has an equivalent with this first box, and with its rows and columns in order."""
    grids = gw.Sudoku("123..." + "456..." + "." * 24).solutions()
    in_order = (g for g in grids if g[0, 3] < g[0, 4] < g[0, 5] and g[3, 0] > g[2, 0] < g[4, 0] < g[5, 0])
    assert len(list(gw.dedupe(in_order))) == 49


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 4), (4, 4)])
def test_other_sizes_match_their_equivalents_only(box):
    rng, size = np.random.default_rng(3), box[0] * box[1]
    full = gw.Sudoku("." * size**2).solve(limit=1).solution
    puzzles = [full * (rng.permutation(size**2).reshape(size, size) < count) for count in range(size * 2, size * 3)]
    assert len(list(gw.dedupe(puzzles))) == len(puzzles)
    assert not list(gw.dedupe([shuffled(puzzle, rng, box) for puzzle in puzzles], exclude=puzzles))


@pytest.mark.parametrize("variant", ["diagonals", "windows"])
def test_a_variant_allows_only_the_moves_that_keep_its_rules(variant):
    givens = grid(SUDOKU)
    turned, swapped = renamed(np.rot90(givens), np.random.default_rng(4)), givens[[1, 0, *range(2, 9)]]
    puzzles = [gw.Sudoku(each, **{variant: True}) for each in (givens, turned, swapped)] + [gw.Sudoku(givens)]
    assert list(gw.dedupe(puzzles)) == [puzzles[0], *puzzles[2:]]


def test_regions_cages_and_candidates_count():
    regions = np.array([[1, 1, 1, 2], [1, 3, 2, 2], [3, 3, 4, 2], [3, 4, 4, 4]])
    givens = grid("1..2" + "..3." + "." * 8)

    def killer(total, *cells):
        return gw.Sudoku("." * 16, cages=[{"sum": total, "cells": cells}])

    def marked(cell, marks):
        return gw.Sudoku(candidates=[[marks if (r, c) == cell else [] for c in range(4)] for r in range(4)])

    for first, same, other in (
        (
            gw.Sudoku(givens, regions=regions),
            gw.Sudoku(givens.T, regions=5 - regions.T),
            gw.Sudoku(givens.T, regions=regions),
        ),
        (killer(3, [1, 1], [1, 2]), killer(7, [3, 4], [4, 4]), killer(4, [1, 1], [1, 2])),
        (marked((0, 0), [1, 2]), marked((2, 1), [2, 4]), marked((0, 0), [1, 2, 3])),
    ):
        assert list(gw.dedupe([first, same, other])) == [first, other]


@pytest.mark.parametrize(("shape", "repeats"), [((3, 4), False), ((20, 20), False), ((4, 4), True), ((1, 5), False)])
def test_survo_with_equal_sums_has_one_form(shape, repeats):
    rng = np.random.default_rng(5)
    for share in np.linspace(0, 1, 20):
        numbers = rng.integers(1, 3, shape) if repeats else 1 + rng.permutation(shape[0] * shape[1]).reshape(shape)
        givens, sums = numbers * (rng.random(shape) < share), [rng.integers(20, 22, side) for side in shape]
        rows, columns = map(rng.permutation, shape)
        form = gw.Survo(*sums, givens).canonical()
        assert gw.Survo(sums[1][columns], sums[0][rows], givens[np.ix_(rows, columns)].T).canonical() == form
        assert form.canonical() == form


def test_the_7040_squares_of_order_4_have_frenicles_880_forms():
    squares = list(gw.Magic(order=4).solutions())
    different = list(gw.dedupe(gw.Magic(givens=square) for square in squares))
    assert len(different) == 880
    assert all(np.array_equal(each.canonical().givens, gw.frenicle_form(each.givens)) for each in different)


def test_a_game_and_its_solution_move_with_the_givens():
    entries = grid(SUDOKU_SOLVED) * (grid(SUDOKU) == 0) * np.eye(9, dtype=int)
    marks = [[[number] for number in row] for row in grid(SUDOKU_SOLVED).tolist()]
    sudoku = gw.Sudoku(SUDOKU, entries=entries, candidates=marks).record() | {"solution": grid(SUDOKU_SOLVED).tolist()}
    given = [record | {"id": "x", "steps": []} for record in (sudoku, SURVO | {"solution": SURVO_SOLVED})]
    written = records(run("convert", "-", "--canonical", stdin="\n".join(map(json.dumps, given))).stdout)
    for record in written:
        assert record["id"] == "x" and "steps" not in record
        assert next(gw.parse(json.dumps(record))).check(record["solution"])
    solution, entered = np.array(written[0]["solution"]), np.array(written[0]["entries"])
    assert np.array_equal(np.squeeze(written[0]["candidates"]), solution)
    assert np.count_nonzero(entered == solution) == np.count_nonzero(entries)


def test_the_command_drops_repeats_and_excluded_puzzles(tmp_path):
    rng = np.random.default_rng(6)
    grids = [grid(SUDOKU_SOLVED) * (rng.random((9, 9)) < 0.35) for _ in range(3000)]
    train, test, out = (tmp_path / name for name in ("train.txt", "test.txt", "out.sdm"))

    def text(some):
        return "".join("".join(map(str, each.ravel())).replace("0", ".") + "\n" for each in some)

    repeats = [shuffled(each, rng) for each in grids[-500:]]
    train.write_text(text(grids + repeats))
    test.write_text(text(shuffled(each, rng) for each in grids[:1000]))
    result = run("convert", train, "--dedupe", "--format", "line")
    assert result.stdout == text(grids) and "dropped 500 equivalent puzzles" in result.stderr
    assert run("convert", train, "--exclude", test, "-o", out).exit_code == 0
    assert out.read_text() == text(grids[1000:] + repeats)
    assert run("convert", test, "--exclude", train, "-o", out).exit_code == 0
    assert out.read_text() == ""
    result = run("convert", train, "--dedupe", "--canonical", "--exclude", test, "--format", "line")
    assert result.stdout == text(gw.canonical_many(np.array(grids[1000:])))


def test_what_cannot_be_done_is_refused(tmp_path):
    result = run("convert", "-", "--canonical", stdin=f"{'1234' + '.' * 12}\n{SUDOKU}\n")
    assert result.exit_code == 2 and "line 1: of all Sudoku, only a classic" in result.stderr
    assert len(records(result.stdout)) == 1
    (tmp_path / "bad.txt").write_text(f"{SUDOKU}\n{SUDOKU[:-1]}\n")
    result = run("convert", SUDOKU, "--exclude", tmp_path / "bad.txt")
    assert result.exit_code == 2 and "bad.txt: line 2" in result.stderr and not result.stdout
    with pytest.raises(gw.InvalidInput, match="puzzle 1"):
        gw.canonical_many(np.full((1, 9, 9), 261))
