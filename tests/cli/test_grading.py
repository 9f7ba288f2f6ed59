"""`check` on replies: in a column, or in a file of their own."""

import csv
import io
import json
import re

import openpyxl
import pytest
from support import SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid, records, run

import gridwright as gw
from benchmarks.replies import REASONING, SPELLINGS, lines

RELABELLINGS = [str.maketrans("123456789", ("123456789" * 2)[shift:][:9]) for shift in range(9)]
PUZZLES, SOLUTIONS = ([text.translate(each) for each in RELABELLINGS] for text in (SUDOKU, SUDOKU_SOLVED))


def rows(solution):
    return grid(solution).astype(str).tolist()


def as_csv(table):
    csv.writer(text := io.StringIO()).writerows(table)
    return text.getvalue()


@pytest.fixture
def check(tmp_path):
    def checked(answers, *options, puzzles=PUZZLES):
        (tmp_path / "answers").write_bytes(answers if isinstance(answers, bytes) else answers.encode())
        return run("check", "-", tmp_path / "answers", "--format=jsonl", *options, stdin="\n".join(puzzles))

    return checked


def in_grids(answers):
    return [lines(rows(answer)) if answer in SOLUTIONS else answer for answer in answers]


FILES = {
    "lines": lambda answers: "".join(f"{answer}\n" for answer in answers),
    "lines with CRLF": lambda answers: "".join(f"{answer}\r\n" for answer in answers),
    "headed lines": lambda answers: "".join(f"# {index}\n{answer}\n" for index, answer in enumerate(answers)),
    "paragraphs": lambda answers: "\n\n".join(in_grids(answers)),
    "ended paragraphs": lambda answers: "\n".join(f"{answer}\n" if answer else "" for answer in in_grids(answers)),
    "json lines": lambda answers: "".join(json.dumps({"solution": answer}) + "\n" for answer in in_grids(answers)),
    "json strings": lambda answers: "".join(json.dumps(answer) + "\n" for answer in in_grids(answers)),
    "json list": lambda answers: json.dumps(in_grids(answers), indent=1),
    "csv": lambda answers: as_csv([["id", "answer"], *enumerate(in_grids(answers))]),
}


@pytest.mark.parametrize("form", FILES)
@pytest.mark.parametrize("failure", ["", "I could not solve this one.", "5 3 4", SUDOKU_SOLVED[:70]])
def test_an_answer_without_a_grid_keeps_its_place(check, form, failure):
    for failed in ({0}, {4}, {8}, {2, 3, 7}):
        result = check(FILES[form]([failure if index in failed else each for index, each in enumerate(SOLUTIONS)]))
        assert [record["credit"] for record in records(result.stdout)] == [index not in failed for index in range(9)]
        assert f"answer {min(failed) + 1} has no grid" in result.stderr


@pytest.mark.parametrize("form", FILES)
def test_nothing_is_judged_when_an_answer_is_missing(check, form):
    result = check(FILES[form](SOLUTIONS[1:]))
    assert (result.exit_code, result.stdout, "fewer answers" in result.stderr) == (2, "", True)


@pytest.mark.parametrize("around", ["Answers\n{}", "{}\n", "{}\n\n"])
@pytest.mark.parametrize("form", ["lines", "ended paragraphs"])
def test_a_title_or_a_last_empty_line_does_not_stand_in_for_a_missing_answer(check, form, around):
    result = check(around.format(FILES[form](SOLUTIONS[:4] + SOLUTIONS[5:])))
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_grid_is_not_cut_into_answers_and_a_draft_fills_no_gap(check):
    assert check(lines(rows(SUDOKU_SOLVED))).stdout == ""
    draft, right, _, *others = in_grids([SOLUTIONS[0], *SOLUTIONS])
    assert "another puzzle" in check("\nor rather\n".join([draft, right, *others])).stderr


def test_grids_may_be_stacked_or_banded_or_in_a_workbook(check):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (row for solution in SOLUTIONS for row in [*grid(solution).tolist(), []]):
        workbook.active.append(row)
    workbook.save(saved)
    banded = "Answers\n\n" + "\n\n".join(SPELLINGS["bands"](rows(each)) for each in SOLUTIONS)
    for answers in ("\n".join(in_grids(SOLUTIONS)), banded, saved.getvalue()):
        assert check(answers).exit_code == 0


def test_an_unreadable_puzzle_takes_its_answer_with_it(check):
    result = check("\n".join(SOLUTIONS), puzzles=[PUZZLES[0][1:], *PUZZLES[1:]])
    assert [record.get("valid") for record in records(result.stdout)] == [None] + [True] * 8


def test_one_puzzle_takes_a_whole_reply(check):
    reply = f"{REASONING}{lines(rows(SOLUTIONS[1]))}\nNo:\n{lines(rows(SUDOKU_SOLVED))}"
    assert check(reply, puzzles=[SUDOKU]).exit_code == 0


def test_the_column_may_be_in_the_file_of_answers(check):
    assert (
        check(as_csv([["reply", "answer"], *zip(SOLUTIONS, PUZZLES, strict=True)]), "--answer-column=reply").exit_code
        == 0
    )


REPLIES = [
    SUDOKU_SOLVED,
    f'{REASONING}"So":\n{lines(rows(SUDOKU_SOLVED))}',
    "",
    "No idea.",
    SUDOKU,
    "0" + SUDOKU_SOLVED[1:],
]


@pytest.mark.parametrize("copies", [1, 100])
@pytest.mark.parametrize("form", ["jsonl", "csv"])
def test_a_column_of_replies_is_judged_as_the_library_does(form, copies):
    table = [{"reply": reply, "givens": SUDOKU} for reply in REPLIES * copies]
    text = "\n".join(map(json.dumps, table))
    if form == "csv":
        text = as_csv([["reply", "puzzle"], *map(dict.values, table)])
    result = run("check", "-", "--answer-column=reply", "--format=jsonl", stdin=text)
    judgements = [gw.Sudoku(SUDOKU).judge(reply) for reply in REPLIES]
    expected = [(each.valid, each.credit, list(map(str, each.faults))) for each in judgements]
    assert [(each["valid"], each["credit"], each["faults"]) for each in records(result.stdout)] == expected * copies
    assert (result.exit_code, result.stderr) == (1, "")


@pytest.mark.parametrize("copies", [1, 300])
def test_a_reply_may_be_a_list_or_null(copies):
    text = "".join(json.dumps(SURVO | {"reply": reply}) + "\n" for reply in [SURVO_SOLVED, None] * copies)
    result = run("check", "-", "--answer-column=reply", "--format=line", stdin=text)
    assert result.stdout == "valid\t\t1\nwrong\tthe answer has no 4×4 grid\t0\n" * copies


def test_a_missing_column_is_named():
    result = run("check", json.dumps({"givens": SUDOKU, "reply": ""}), "--answer-column=output")
    assert (result.exit_code, "no column 'output', only" in result.stderr) == (2, True)


WITH_IDS = {
    "json lines": lambda pairs: "".join(json.dumps({"id": id_, "reply": reply}) + "\n" for id_, reply in pairs),
    "json list": lambda pairs: json.dumps([{"reply": reply, "id": id_} for id_, reply in pairs], indent=1),
    "csv": lambda pairs: as_csv([["Reply", "ID"], *(pair[::-1] for pair in pairs)]),
}
NUMBERED = [json.dumps({"id": id_, "givens": puzzle}) for id_, puzzle in enumerate(PUZZLES[:3])]


@pytest.mark.parametrize("form", WITH_IDS)
def test_answers_go_to_the_puzzles_that_have_their_ids(check, form):
    def verdicts(*pairs, puzzles=NUMBERED):
        result = check(WITH_IDS[form](pairs), "--answer-column=reply", puzzles=puzzles)
        return [(record["id"], record["valid"]) for record in records(result.stdout)], result.stderr

    right = [(0, True), (1, True), (2, True)]
    assert verdicts(*reversed(list(enumerate(SOLUTIONS[:3])))) == (right, "")
    assert verdicts(*reversed(list(enumerate(SOLUTIONS[:3]))), puzzles=NUMBERED[::-1]) == (right[::-1], "")
    assert verdicts(*enumerate(SOLUTIONS[:3], 7)) == (right, "")  # these ids are the answers' own
    found, notice = verdicts(*enumerate(SOLUTIONS[:3], 1))
    assert (found, "in order, and not by their ids, since no puzzle has the id '3'" in notice) == (right, True)
    found, notice = verdicts((2, SOLUTIONS[2]), (0, "No idea."), (0, SOLUTIONS[0]))
    assert (found, "no answer has the id 1" in notice) == ([(0, False), (0, True), (1, False), (2, True)], True)
    assert verdicts(*enumerate(SOLUTIONS[:3]), puzzles=NUMBERED[:1])[0] == []


@pytest.mark.parametrize(("key", "spelt"), [("custom_id", str), ("puzzle_id", float)])
def test_a_batch_of_replies_has_ids_of_its_own(check, key, spelt):
    def reply(id_):
        rows = "\n".join(re.findall(".{9}", SOLUTIONS[id_]))
        return {"id": f"request-{id_}", key: spelt(id_), "reply": {"choices": [{"content": f"So:\n{rows}"}]}}

    result = check(json.dumps(list(map(reply, (2, 0, 1)))), "--answer-column=reply", puzzles=NUMBERED)
    assert [(record["id"], record["valid"]) for record in records(result.stdout)] == [(0, True), (1, True), (2, True)]


def test_several_answers_to_a_puzzle_keep_their_other_columns(check):
    table = as_csv([["id", "model", "kind", "answer"], [0, "a", "x", SOLUTIONS[0]], [0, "b", "x", ""]])
    found = records(check(table, puzzles=NUMBERED[:1]).stdout)
    assert [(each["model"], each["kind"], each["valid"]) for each in found] == [
        ("a", "sudoku", True),
        ("b", "sudoku", False),
    ]
    rows = csv.DictReader(check(table, "--format=csv", puzzles=NUMBERED[:1]).stdout.splitlines())
    assert [(row["model"], row["verdict"]) for row in rows] == [("a", "valid"), ("b", "wrong")]


def test_a_whole_class_answers_one_puzzle(check):
    table = [["name", "answer"], ["Ann", SUDOKU_SOLVED], ["Bo"], ["Cy", SUDOKU]]
    found = records(check(as_csv(table), puzzles=[SUDOKU]).stdout)
    assert [(record["id"], record["credit"]) for record in found] == [("Ann", 1), ("Bo", 0), ("Cy", 0)]
    chat = [{"role": "user", "content": SUDOKU}, {"role": "assistant", "content": SUDOKU_SOLVED}]
    assert check(json.dumps(chat), puzzles=[SUDOKU]).exit_code == 0
