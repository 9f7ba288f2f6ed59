"""A title that promises more than the grid holds, and clues that stand around a grid."""

import json

import pytest
from support import SUDOKU, run

import gridwright as gw

SPARSE = "1..4" + "." * 76 + "2"
GRID = "\n".join(SPARSE[start : start + 9] for start in range(0, 81, 9))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"Killer Sudoku\n{GRID}", "Killer"),
        (f"Killer Sudoku\nby Anna\n\n{GRID}", "Killer"),
        (f"# Diagonal sudoku\n# easy\n{SPARSE}", "Diagonal"),
        (f"Sudoku X\n{GRID}", "Sudoku X"),
        (f"KenKen\n{GRID}", "Ken Ken"),
        (f"Latin square\n{SPARSE}", "Latin"),
        (f"{GRID}\n\nBoth diagonals hold 1 to 9.", "diagonals"),
        (f"{SPARSE} windoku", "windoku"),
        (f"{SPARSE} # anti-knight", "anti knight"),
        (json.dumps({"title": "Thermo 3", "givens": SPARSE}), "Thermo"),
        (f"name,puzzle\nJigsaw 1,{SPARSE}", "Jigsaw"),
        ("Pandiagonal magic square\n1 0 0 0\n0 0 0 0\n0 0 12 0\n0 0 0 0", "Pandiagonal"),
    ],
)
def test_a_rule_that_is_only_named_is_told_when_the_answer_surprises(text, named):
    notice = run("count", "-", "--limit", 2, stdin=text).stderr
    assert f"with no further rules, though its text speaks of '{named}'" in notice


@pytest.mark.parametrize(
    "text",
    [
        f"Killer Sudoku\n{SUDOKU}",
        f"Sudoku of the week, number 7\n{GRID}",
        f'Diagonal sudoku\n{GRID}\n# Further rules: {{"diagonals": true}}',
    ],
)
def test_nothing_is_told_of_a_proper_puzzle_a_plain_title_or_a_stated_rule(text):
    assert not run("count", "-", "--limit", 2, stdin=text).stderr


def test_a_kind_that_needs_clues_is_told_to_have_none():
    assert "Futoshiki without any clues" in run("count", "-", "--limit", 2, stdin=f"Futoshiki\n{GRID}").stderr


@pytest.mark.parametrize("title", ["", "Skyscrapers\n"])
@pytest.mark.parametrize(
    "table",
    [
        ",2,1,3,2,\n2,,,,,2\n3,,,,,1\n1,,,,,3\n2,,,,,2\n,2,3,1,2,",
        "  2 1 3 2\n2 . . . . 2\n3 . . . . 1\n1 . . . . 3\n2 . . . . 2\n  2 3 1 2",
    ],
)
def test_the_clues_around_a_skyscrapers_grid_are_no_givens(title, table):
    assert list(gw.parse(title + table)) == list(gw.parse("skyscrapers:................:2132231223122132"))


def test_generate_excludes_the_puzzles_of_the_named_column(tmp_path):
    request = ("generate", "sudoku", "--seed=1", "--no-rating", "--format=line")
    first = run(*request).stdout[:81]
    (table := tmp_path / "seen.csv").write_text(f"one,other\n{SUDOKU},{first}\n")
    assert run(*request, "--exclude", table, "--column", "one").stdout[:81] == first
    assert run(*request, "--exclude", table, "--column", "other").stdout[:81] not in (first, "")


@pytest.mark.parametrize(
    "more",
    [{"is_diagonal": True}, {"isAntiKnight": 1}, {"variants": ["diagonal"]}, {"options": {"anti_king": True}}],
)
def test_a_key_that_turns_a_rule_on_is_refused(more):
    with pytest.raises(gw.InvalidInput, match="no such rule is stated"):
        list(gw.parse(json.dumps({"givens": SUDOKU} | more)))


@pytest.mark.parametrize(
    "more", [{"is_diagonal": False}, {"is_minimal": True}, {"mode": "easy"}, {"options": {"diagonal": False}}]
)
def test_a_key_that_turns_no_rule_on_is_carried(more):
    (puzzle,) = gw.parse(json.dumps({"givens": SUDOKU} | more))
    assert puzzle.record().items() >= more.items()


def test_a_flag_far_down_a_data_set_is_seen():
    rows = [f"{SUDOKU},{number == 400}" for number in range(500)]
    notice = run("solve", "-", "--format=line", stdin="\n".join(["puzzle,is_diagonal", *rows])).stderr
    assert notice == "gridwright: line 402: the key 'is_diagonal' speaks of a rule, but no such rule is stated\n"


@pytest.mark.parametrize(
    "table",
    [
        {"columns": ["id", "puzzle"], "index": [0, 1], "data": [[4, SUDOKU], [5, SPARSE]]},
        {"0": {"id": 4, "puzzle": SUDOKU}, "1": {"id": 5, "puzzle": SPARSE}},
    ],
)
def test_a_data_set_that_pandas_saved_split_or_by_index(table):
    found = [(puzzle.extra["id"], puzzle) for puzzle in gw.parse(json.dumps(table))]
    assert found == [(4, gw.Sudoku(SUDOKU)), (5, gw.Sudoku(SPARSE))]
