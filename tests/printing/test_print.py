"""Books and pictures, read back with other people's parsers."""

import io
import json
import re
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from support import HARD_SUDOKU, ROOT, SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, run

import gridwright as gw
from gridwright.render.fonts import Fonts

EXAMPLES = [ROOT / "examples" / name for name in ("sudoku.txt", "survo.txt", "magic.csv")]


def graded(puzzle):
    puzzle.extra = {"grade": "easy"}
    return puzzle


def pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def test_a_mixed_book_has_its_title_grades_rules_and_answers(tmp_path):
    title = "Tehtäviä, Ștefan & <b>Łódź</b> (Привет) \\"
    assert run("print", *EXAMPLES, "-o", tmp_path / "book.pdf", "--title", title).exit_code == 0
    puzzles, answers = pages((tmp_path / "book.pdf").read_bytes())
    assert puzzles.startswith(f"{title} 1 ")
    for number, (name, path) in enumerate(zip(["Sudoku", "Survo puzzle", "Magic square"], EXAMPLES, strict=True), 1):
        assert f"{number} {name} {next(gw.read(path)).rate().grade.capitalize()}" in puzzles
    assert "Every row, column and box holds 1 to 9." in puzzles
    assert "adds up to 34." in puzzles
    assert SUDOKU.replace(".", "") in puzzles.replace(" ", "")
    assert answers.startswith("Answers 2 ")
    for solution in SUDOKU_SOLVED, "".join(str(number) for row in SURVO_SOLVED for number in row):
        assert solution in answers.replace(" ", "")


def test_a_sorted_book_starts_with_the_easiest():
    puzzles = [gw.Sudoku("." * 16), gw.Sudoku(HARD_SUDOKU), gw.Sudoku(SUDOKU)]
    first_page = pages(gw.to_pdf(puzzles, sort=True))[0]
    assert re.findall(r"(\d) Sudoku (\w+)", first_page) == [("1", "Easy"), ("2", "Hard"), ("3", "Several")]


@pytest.mark.parametrize(("per_page", "page_count"), [(1, 13), (2, 7), (4, 4), (6, 3)])
@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_paper_and_puzzles_to_a_page(per_page, page_count, paper, size):
    data = gw.to_pdf([graded(gw.Sudoku(SUDOKU))] * 13, per_page=per_page, paper=paper, answers=False)
    book = PdfReader(io.BytesIO(data))
    assert len(book.pages) == page_count
    assert all(list(map(round, page.mediabox[2:])) == size and not page.images for page in book.pages)


@pytest.mark.parametrize("per_page", [1, 6])
def test_nothing_runs_off_the_page(per_page):
    numbers = [10**14 + number for number in range(1, 401)]
    puzzles = [gw.Survo([80200], range(1, 401)), gw.Survo(range(1, 401), [80200]), gw.Magic(20, numbers=numbers)]
    data = gw.to_pdf([*map(graded, puzzles), gw.Sudoku("." * 625)], per_page=per_page, title="Wide " * 24)
    places = []
    for page in PdfReader(io.BytesIO(data)).pages:
        page.extract_text(visitor_text=lambda text, _, at, *__: places.append(at[4:]) if text.strip() else None)
    assert all(20 < x < 575 and 20 < y < 822 for x, y in places)


def test_worked_solutions_have_every_step():
    puzzle = gw.Survo.from_record(SURVO)
    text = " ".join(pages(gw.to_pdf([puzzle], worked=True, answers=False))[1:])
    assert text.startswith("Worked solutions")
    assert puzzle.explain()[0].text in text


def test_several_solutions_are_not_passed_off_as_one():
    puzzles, answers = pages(gw.to_pdf(gw.Magic(order=3)))
    assert "Several solutions" in puzzles
    assert "one of several" in answers


def test_what_cannot_be_printed_is_named_and_left_out(tmp_path):
    path = tmp_path / "book.pdf"
    result = run("print", "-", "-o", path, stdin=f"55{SUDOKU[2:]}\n{SUDOKU}")
    assert (result.exit_code, len(pages(path.read_bytes()))) == (1, 2)
    assert "line 1: there is no solution" in result.stderr
    with pytest.raises(gw.Unprintable, match="puzzle 1"):
        gw.to_pdf([gw.Magic(order=2)])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([SUDOKU[1:]], "80 cells"),
        ([SUDOKU, "missing.txt"], "no such file"),
        ([SUDOKU, "--title", "🎲"], "--font"),
        ([SUDOKU, "--title", "שלום"], "right to left"),
        ([SUDOKU, "--font", ROOT / "README.md"], "not a TrueType font"),
    ],
)
def test_a_failed_run_leaves_the_old_file(tmp_path, arguments, message):
    path = tmp_path / "book.pdf"
    path.write_text("precious")
    result = run("print", *arguments, "-o", path)
    assert (result.exit_code, path.read_text(), list(tmp_path.iterdir())) == (2, "precious", [path])
    assert message in result.stderr


def test_a_picture_of_one_puzzle(tmp_path):
    path = tmp_path / "puzzle.svg"
    for options, shown in ([], SUDOKU.replace(".", "")), (["--answers"], SUDOKU_SOLVED):
        assert run("print", SUDOKU, "-o", path, *options).exit_code == 0
        assert "".join(text.text for text in ElementTree.parse(path).findall("{*}text")) == shown
    assert "one puzzle" in run("print", SUDOKU, json.dumps(SURVO), "-o", path).stderr


def test_generate_prints_the_puzzles_that_it_would_list(tmp_path):
    request = ["generate", "sudoku", "-n", 5, "--grade=easy", "--seed=3"]
    assert run(*request, "-o", tmp_path / "book.pdf", "--per-page=6").exit_code == 0
    first_page = pages((tmp_path / "book.pdf").read_bytes())[0]
    assert first_page.count("Easy") == 5
    for line in run(*request, "--format=line").stdout.splitlines():
        assert re.sub("[.0]", "", line[:81]) in first_page.replace(" ", "")


def test_the_lines_of_a_chain_stay_lines():
    assert Fonts().wrapped("A chain:\n(1) one\n(2) two", 9, 500) == ["A chain:", "(1) one", "(2) two"]


def test_a_link_that_was_not_all_read_is_marked():
    puzzle = gw.Sudoku(SUDOKU)
    puzzle.extra = {"unread": ["a line"]}
    assert "Rules missing" in pages(gw.to_pdf(puzzle))[0]
