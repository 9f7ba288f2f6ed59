"""Finding the answer in a reply, and its credit."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid

import gridwright as gw
from benchmarks.replies import PACKED_SPELLINGS, REASONING, SPELLINGS, labelled, lines, markdown
from gridwright.render.terminal import draw

SOLVED = grid(SUDOKU_SOLVED)
LARGE = np.array([[(4 * row + row // 4 + column) % 16 + 1 for column in range(16)] for row in range(16)])
(KAKURO,) = gw.parse("# 3\\ 7\\\n\\4 . .\n\\6 . .")
LATIN = np.array([[3, 2, 4, 1], [4, 1, 3, 2], [1, 4, 2, 3], [2, 3, 1, 4]])
CLUES = {
    gw.Futoshiki: {"type": "greater_than", "cells": ["r1c1", "r1c2"]},
    gw.Calcudoku: {"type": "arithmetic", "op": "*", "value": 6, "cells": ["r1c1", "r1c2"]},
    gw.Skyscrapers: {"type": "skyscraper", "count": 2, "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]},
}
CASES = {
    "sudoku": (gw.Sudoku(SUDOKU), SOLVED),
    "4×4": (gw.Sudoku("1.3..4....4.4..1"), grid("1234341221434321")),
    "16×16": (gw.Sudoku(np.triu(LARGE)), LARGE),
    "survo": (gw.Survo.from_record(SURVO), np.array(SURVO_SOLVED)),
    "wide survo": (gw.Survo([9, 12], [6, 5, 10]), np.array([[1, 2, 6], [5, 3, 4]])),
    "tiny survo": (gw.Survo([3, 7], [4, 6]), np.array([[1, 2], [3, 4]])),
    "magic": (gw.Magic(order=3), np.array([[2, 7, 6], [9, 5, 1], [4, 3, 8]])),
    "kakuro": (KAKURO, np.array([[0, 0, 0], [0, 1, 3], [0, 2, 4]])),
    "latin": (gw.Latin(np.triu(LATIN)), LATIN),
    **{family.kind: (family(size=4, constraints=[clue]), LATIN) for family, clue in CLUES.items()},
}
AFTERWORDS = [
    "",
    "\n\nEach of 1, 2, 3, 4, 5, 6, 7, 8, 9 is used, and all 27 groups check out. Hope that helps!",
    "\n\nColumns:\n2 + 9 + 4 = 15\n7 + 5 + 3 = 15\n6 + 1 + 8 = 15",
]


def cells(numbers, blank="."):
    return [[str(number or blank) for number in row] for row in np.asarray(numbers).tolist()]


def found(puzzle, text):
    answer = puzzle.judge(text).grid
    return None if answer is None else answer.tolist()


@pytest.mark.parametrize("name", SPELLINGS | PACKED_SPELLINGS)
def test_every_spelling_is_found_after_drafts_and_before_remarks(name):
    spell = (SPELLINGS | PACKED_SPELLINGS)[name]
    for case, (puzzle, answer) in CASES.items():
        if name in PACKED_SPELLINGS and (answer.max() > 9 or len(answer) == 2):  # 12 would be a number
            continue
        draft = lines(cells(answer[::-1]))
        for before in ("", f"{REASONING}{draft}\n\nNo, that fails. Here it is:\n\n"):
            for after in AFTERWORDS:
                text = before + spell(cells(answer, "0")) + after
                assert found(puzzle, text) == answer.tolist(), f"{case}:\n{text}"


@pytest.mark.parametrize("blank", [".", "0", "_", "?", "x", "-", "*", "·", "□"])
@pytest.mark.parametrize("name", ["plain", "markdown", "boxed", "latex", "row labels"])
def test_a_partial_grid_is_found_with_any_blank(name, blank):
    partial = np.where(np.tri(9), SOLVED, grid(SUDOKU))
    assert found(gw.Sudoku(SUDOKU), SPELLINGS[name](cells(partial, blank))) == partial.tolist()


@pytest.mark.parametrize("name", ["csv", "tabs", "markdown", "markdown, numbered", "html"])
def test_a_table_may_leave_cells_empty(name):
    partial = np.where(np.tri(9), SOLVED, grid(SUDOKU))
    assert found(gw.Sudoku(SUDOKU), SPELLINGS[name](cells(partial, " "))) == partial.tolist()


def test_letters_stand_for_the_numbers_of_a_large_sudoku():
    rows = [["123456789ABCDEFG"[number - 1] for number in row] for row in LARGE]
    for spell in (lines, SPELLINGS["boxed"], *PACKED_SPELLINGS.values()):
        assert CASES["16×16"][0].judge(f"Here is a grid:\n{spell(rows)}\nDone.").valid, spell(rows)


@pytest.mark.parametrize("answer", [SURVO_SOLVED, np.arange(1, 17).reshape(4, 4).T.tolist()])
def test_a_survo_reply_may_repeat_the_labels_and_sums(answer):
    puzzle = gw.Survo.from_record(SURVO)
    rows = [[*row, str(total)] for row, total in zip(cells(answer), puzzle.row_sums, strict=True)]
    sums = list(map(str, puzzle.column_sums))
    for text in (
        draw(puzzle, np.array(answer)),
        lines([*rows, sums]),
        lines([*rows, [*sums, "136"]]),
        lines([*cells(answer), sums]),
        lines([*rows, sums]).replace("\n", " / "),
        markdown([*labelled(rows), ["**Sum**", *sums, ""]], ["", *"ABCD", "Sum"]),
        markdown([*labelled(rows), ["Σ", *sums, "136"]], ["", *"ABCD", "Σ"]),
        "\n".join(f"Row {n}: {', '.join(row[:-1])} (sum = {row[-1]})" for n, row in enumerate(rows, 1)),
        f"{lines(cells(answer))}\nRow sums: 27, 12, 52, 45\nColumn sums: 20, 45, 31, 40",
    ):
        assert found(puzzle, text) == answer, text


@pytest.mark.parametrize(
    "text",
    [
        "# # #\n# 1 3\n# 2 4",
        "XXX\nX13\nX24",
        "■ ■ ■\n■ 1 3\n■ 2 4",
        "\\ 3\\ 7\\\n\\4 1 3\n\\6 2 4",
        "| X | 3\\0 | 7\\0 |\n|---|---|---|\n| 0\\4 | 1 | 3 |\n| 0\\6 | 2 | 4 |",
        "# 3/- 7/-\n-/4 1 3\n-/6 2 4",
        "# # # / # 1 3 / # 2 4",
        '[["#", "3\\\\", "7\\\\"], ["\\\\4", 1, 3], ["\\\\6", 2, 4]]',
        "[[null, null, null], [null, 1, 3], [null, 2, 4]]",
        r"\blacksquare & \diagbox{3}{} & \diagbox{7}{} \\ \backslash 4 & 1 & 3 \\ \backslash 6 & 2 & 4",
        "Without the clues:\n1 3\n2 4",
    ],
)
def test_the_blocks_of_a_kakuro(text):
    assert KAKURO.judge(text).valid


def test_signs_and_clues_around_the_cells_are_passed_over():
    puzzle, _ = CASES["4×4"]
    assert puzzle.judge("1 < 2   3 < 4\n^       v\n3   4 > 1   2\n\n2   1   4   3\n    ∧\n4   3   2   1").valid
    assert puzzle.judge("  4 2 2 1\n4 1 2 3 4 1\n2 3 4 1 2 2\n2 2 1 4 3 2\n1 4 3 2 1 4\n  1 2 2 4").valid


@pytest.mark.parametrize("kind", [family.kind for family in CLUES])
def test_a_latin_reply_is_held_to_its_clues_and_may_fill_in_the_drawing(kind):
    puzzle, answer = CASES[kind]
    filled = draw(type(puzzle).from_record(puzzle.record() | {"givens": answer.tolist()}))
    assert puzzle.judge(f"{draw(puzzle)}\n\nFilled in:\n{filled}").valid, filled
    wrong = puzzle.judge(lines(cells(answer[:, [3, 1, 2, 0]])))
    assert not wrong.valid and wrong.credit < 1


@pytest.mark.parametrize("kind", [family.kind for family in CLUES])
@pytest.mark.parametrize("size", [4, 6])
def test_a_generated_drawing_that_is_filled_in_is_valid(kind, size):
    for puzzle in gw.generate(kind, 4, size=size, seed=1, rating=False):
        record = puzzle.record() | {"givens": puzzle.solve().solution.tolist()}
        filled = draw(type(puzzle).from_record(record))
        assert puzzle.judge(f"Here it is:\n{filled}\nDone.").valid, filled


def test_a_full_border_of_clues_is_no_part_of_the_answer():
    (puzzle,) = gw.parse("skyscrapers:3241413214232314:2312313222132322")
    assert found(CASES["skyscrapers"][0], draw(puzzle)) == LATIN.tolist()


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (1, 3), (3, 1)])
def test_our_own_drawing_of_a_small_survo_table_is_found(shape):
    for seed in range(10):
        answer = np.random.default_rng(seed).permutation(np.prod(shape)).reshape(shape) + 1
        puzzle = gw.Survo(answer.sum(axis=1), answer.sum(axis=0))
        assert found(puzzle, draw(puzzle, answer)) == answer.tolist(), draw(puzzle, answer)


def test_a_grid_of_any_dimensions():
    assert gw.Puzzle(gw.Rules([4], range(1, 5), [range(4)])).judge("The queens are at [2, 4, 1, 3].").valid
    assert gw.Puzzle(gw.Rules([2, 2, 2], range(1, 9), [range(8)])).judge(np.arange(8, 0, -1).reshape(2, 2, 2)).valid
    assert gw.Magic(givens=gw.magic_square(30)).judge(lines(cells(gw.magic_square(30)))).valid


RIGHT, WRONG, PUZZLE = (lines(cells(each)) for each in (SOLVED, SOLVED[::-1], grid(SUDOKU)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{RIGHT}\nor rather\n{WRONG}", SOLVED[::-1]),  # offering several earns nothing
        (f"{RIGHT}\n\n{WRONG}", SOLVED[::-1]),
        (f"{WRONG}\n{RIGHT}", SOLVED),
        (f"<answer>{WRONG}</answer> no: <ANSWER>{RIGHT}</ANSWER> unlike\n{WRONG}", SOLVED),
        (f"{WRONG}\n<answer>\n{RIGHT}", SOLVED),
        (f"{RIGHT}\n<answer>as above</answer>", SOLVED),
        (f"<answer>{RIGHT}</answer> as in <answer>9 rows</answer>", SOLVED),
        (f"{RIGHT}\n<answer>{RIGHT[:50]}</answer>", None),
        (f"<think>{WRONG}</think>{RIGHT}", SOLVED),
        (f"{RIGHT}\nwhich solves\n{PUZZLE}", SOLVED),
        (f"{RIGHT}\n\n{WRONG[:71]}", SOLVED),  # cut off
        (f"{RIGHT}\nCheck:\n" + lines(cells(SOLVED.T), ", ", "Column {n}: "), SOLVED),
        (f"{RIGHT}\nSorted:\n" + lines(cells(np.sort(SOLVED)), ", ", "Row {n}: "), SOLVED),
        (f"1 2 3 4 5 6 7 8 9\n{RIGHT}", SOLVED),
        (f"7,{SUDOKU},{SUDOKU_SOLVED},unique", SOLVED),
        (PUZZLE, grid(SUDOKU)),
        (RIGHT[18:], None),
        (f"{WRONG[:18]}{RIGHT}", None),
        (RIGHT[2:], None),
        (RIGHT.replace("\n", " 1\n") + " 1", None),
        (SUDOKU_SOLVED[1:], None),
        (SUDOKU_SOLVED + "1", None),
        (RIGHT.replace("5", "-5", 1), None),
        (RIGHT.replace("5", "5.5", 1), None),
    ],
)
def test_which_grid_counts(text, expected):
    assert found(gw.Sudoku(SUDOKU), text) == (None if expected is None else expected.tolist())


def test_the_faults_are_those_of_check():
    puzzle, answer = gw.Sudoku(SUDOKU), np.where(SOLVED == 4, 10, SOLVED)
    assert puzzle.judge(lines(cells(answer))).faults == puzzle.check(answer).faults != ()
    assert list(map(str, puzzle.judge("I give up.").faults)) == ["the answer has no 9×9 grid"]


def test_credit_is_the_share_of_open_cells_less_guessing():
    puzzle, open_cells = gw.Sudoku(SUDOKU), np.flatnonzero(grid(SUDOKU) == 0)

    def credit(changed, to):
        answer = SOLVED.copy()
        answer.flat[changed] = to(answer.flat[changed])
        return puzzle.judge(answer).credit

    assert [puzzle.judge(text).credit for text in (RIGHT, PUZZLE, "", "0" * 81)] == [1, 0, 0, 0]
    assert credit(open_cells[:17], lambda _: 0) == pytest.approx(34 / 51)
    assert credit(open_cells[:8], lambda number: number % 9 + 1) == pytest.approx((43 - 1) / 51)
    assert credit([0], lambda _: 0) == credit([0], lambda _: 9) == pytest.approx(51 / 52)


def test_cheap_tricks_earn_next_to_nothing():
    puzzle, givens, rng = gw.Sudoku(SUDOKU), grid(SUDOKU), np.random.default_rng(1)
    guesses = [np.where(givens, givens, rng.integers(1, 10, (9, 9))) for _ in range(100)]
    assert np.mean([puzzle.judge(guess).credit for guess in guesses]) < 0.04
    assert puzzle.judge(np.where(givens, givens, 1)).credit < 0.04
    assert puzzle.judge(SOLVED % 9 + 1).credit == 0  # which breaks no rule but the givens


def test_any_of_several_solutions_earns_full_credit_and_a_near_miss_most_of_it():
    puzzle = gw.Magic(order=3)
    for solution in puzzle.solutions():
        near_miss = solution.copy()
        near_miss[0, 0] = 0
        assert (puzzle.judge(solution).credit, puzzle.judge(near_miss).credit) == (1, pytest.approx(8 / 9))


def test_without_a_known_solution_a_wrong_answer_earns_nothing():
    assert gw.Sudoku("55" + SUDOKU[2:]).judge(RIGHT).credit == 0
    assert gw.Magic(givens=gw.magic_square(30)).judge(gw.magic_square(30).T).credit == 0


SCRAPS = [*"0123456789 .,;:|/\\[](){}<>&*_-+#x\n\t\r\0\ud800é²", "<answer>", "Row 1", "9" * 5000, "1 2 3\n", "12 34 "]


@given(st.text() | st.lists(st.sampled_from(SCRAPS), max_size=60).map("".join) | st.binary() | st.none() | st.floats())
def test_no_reply_raises(reply):
    for name in ("4×4", "wide survo", "tiny survo", "kakuro"):
        judgement = CASES[name][0].judge(reply)
        assert 0 <= judgement.credit <= 1
        assert (judgement.credit == 1) == judgement.valid == (not judgement.faults)
