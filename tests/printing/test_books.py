"""Whole books, checked from their PDF."""

import io
import re
import shutil
import statistics
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader
from support import ROOT, SUDOKU, SUDOKU_SOLVED, run

import gridwright as gw
from benchmarks.proofs import Proof, least_gutter
from gridwright.cli.work.book_recipe import read_recipe


@pytest.fixture(autouse=True)
def beside_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def published(recipe, *options):
    """The PDF's bytes, and its puzzles."""
    if not recipe.endswith(".toml"):
        Path("recipe.toml").write_text(recipe, encoding="utf-8")
        recipe = "recipe.toml"
    result = run("book", recipe, "-o", "book.pdf", "--puzzles", "book.jsonl", *options)
    assert result.exit_code == 0, result.stderr
    return Path("book.pdf").read_bytes(), list(gw.read("book.jsonl"))


def test_a_book_is_fit_for_the_press():
    data, puzzles = published("book.toml")
    proof = Proof(data)
    assert {(page.width, page.height) for page in proof.pages} == {(432, 648)} and len(proof.pages) % 2 == 0
    assert not proof.loose_fonts() and not proof.smaller_than(6) and not proof.in_margins(36, 45)
    assert proof.in_margins(36, 50) and proof.in_margins(40, 45)  # so the check can fail
    assert len(puzzles) == 9 and not proof.wrong_answers(puzzles)
    assert proof.wrong_answers(puzzles[::-1])
    assert data == published("book.toml", "--threads=1")[0]

    assert "★" in proof.words(1) and "© A. Setter" in proof.words(2)
    parts = ["Sudoku", "Killer Sudoku · Medium", "Kakuro · Easy", "From our readers", "First hints", "Answers"]
    assert list(proof.bookmarks)[2:] == parts
    for name in parts:
        assert re.search(rf"\b{proof.bookmarks[name]} {name}", proof.words(3))
        assert proof.words(proof.bookmarks[name]).startswith(name)
    for opening in map(proof.bookmarks.get, parts[:4]):
        assert opening % 2 and re.search(r"Rules .* Example .* 1\. ", proof.words(opening))
    assert sum("repeats no digit" in proof.words(number + 1) for number in range(len(proof.pages))) == 1
    assert puzzles[0].hint().step.text in proof.words(proof.bookmarks["First hints"])


def test_large_print_in_black_alone():
    data, puzzles = published("book.toml", "--large-print", "--black-only", "--paper=letter", "--language=de")
    proof = Proof(data)
    assert not proof.wrong_answers(puzzles) and not proof.in_margins(42, 45)
    for number, (_, figures) in proof.answers().items():
        cells = puzzles[number - 1].solve().solution.astype(bool).sum()
        assert sum(figure.size >= 16 for figure in figures) >= cells
    operators = {
        operator for page in PdfReader(io.BytesIO(data)).pages for _, operator in page.get_contents().operations
    }
    assert b"g" in operators and not operators & {b"rg", b"RG"}


def test_the_gutter_grows_with_the_book():
    puzzle = next(iter(gw.generate("sudoku", size=4, seed=1)))
    proof = Proof(gw.to_pdf([puzzle] * 301, paper="pocket", per_page=1, answers=False))
    assert least_gutter(len(proof.pages)) == 45 and not proof.in_margins(27, 45 + 18)


def test_clues_decide_how_many_fit_and_answers_can_be_counted():
    killers = list(gw.generate("sudoku", 6, killer=True, grade="easy", seed=1))
    proof = Proof(gw.to_pdf(killers, per_page=6, answers_per_page=2))
    assert [page for page, _ in proof.answers().values()] == [1, 1, 1, 1, 2, 2] and len(proof.pages) == 5
    assert not proof.smaller_than(6)
    result = run("generate", "sudoku", "--killer", "--seed=1", "-o", "tiny.pdf", "--paper=3.5x3.5in")
    assert "under 6 pt" in result.stderr


def test_like_puzzles_match_whichever_sides_have_clues():
    def towers(*views):
        clues = [{"type": "skyscraper", "count": 3, "cells": cells.split()} for cells in views]
        return gw.Skyscrapers("123231312", constraints=clues)

    puzzles = towers("r1c1 r1c2 r1c3"), towers("r1c1 r2c1 r3c1")
    texts = Proof(gw.to_pdf(puzzles, paper="a6", answers=False)).pages[0].texts
    assert len({text.y for text in texts if text.words == "Skyscrapers"}) == 1
    assert ">r1<" in puzzles[0].svg() and ">r1<" not in gw.Latin(size=3).svg()


@pytest.mark.parametrize("title", ["Wide " * 24, "W" * 120, "数独★" * 40])
def test_a_long_title_wraps(title):
    proof = Proof(gw.to_pdf(gw.Sudoku(SUDOKU), title=title, paper="a5", margin="1cm", gutter="2cm", sections=True))
    assert proof.words(1).replace(" ", "") == title.replace(" ", "")
    assert len(proof.pages[0].texts) > 2 and not proof.smaller_than(6) and not proof.in_margins(28.3, 56.6)


def test_levels_are_felt_and_rise():
    sections = "".join(f"[[section]]\ngrade = '{grade}'\ncount = 12\n" for grade in ("medium", "hard", "expert"))
    _, puzzles = published(sections, "--no-answers")
    levels = [[puzzle.rate().score for puzzle in puzzles[start : start + 12]] for start in (0, 12, 24)]
    assert all(scores == sorted(scores) for scores in levels)
    assert levels[1][0] > statistics.median(levels[0]) and levels[2][0] > statistics.median(levels[1])


def test_a_span_of_scores():
    assert all(60 <= puzzle.rate().score <= 70 for puzzle in gw.generate("sudoku", 5, score="60-70", seed=1))
    assert "with a score of 900 or more" in run("generate", "survo", "--size=2x3", "--score=900-", "--tries=50").stderr
    assert run("generate", "sudoku", "--score=9-3").exit_code == 2


@pytest.mark.parametrize("earlier", ["one.toml", "one.jsonl"])
def test_no_puzzle_comes_twice(earlier):
    recipe = "[[section]]\nsize = 4\ncount = 5\n" * 2
    Path("one.toml").write_text(recipe)
    _, first = published("one.toml")
    Path("book.jsonl").rename("one.jsonl")
    _, second = published(f"exclude = '{earlier}'\n{recipe}")
    assert len(list(gw.dedupe(first + second))) == 20


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("title = ", "not TOML"),
        ("title = 'x'", "[[section]]"),
        ("titel = 'x'", "meant to be title"),
        ("paper = '6x9'\n[[section]]\ncount = 1", "such as 6x9in"),
        ("margin = '4in'\n[[section]]\ncount = 1", "the margins must leave"),
        ("exclude = 'bad.toml'\n[[section]]\ncount = 1", "excludes itself"),
        ("[[section]]\ngrade = 'easy'", "section 1: it needs a count"),
        ("[[section]]\ncount = 1\n[[section]]\ncount = 1\nrules = ['termo']", "section 2: "),
        ("[[section]]\ncount = 1\nfamily = 'kakuro'\nrules = 'killer'", "not a rule for Kakuro"),
        ("[[section]]\nfiles = 'lost.txt'", "there is no file"),
        ("[[section]]\ncount = 3000\n" * 2, "5,000 puzzles"),
    ],
)
def test_a_wrong_recipe_is_explained(recipe, message):
    Path("bad.toml").write_text(recipe)
    result = run("book", "bad.toml", "-o", "bad.pdf")
    assert result.exit_code == 2 and message in result.stderr and not Path("bad.pdf").exists()


def test_a_file_for_each_puzzle_and_its_answer():
    assert run("print", SUDOKU, "survo.txt", "-o", "week-{n}.svg").exit_code == 0
    names = sorted(path.stem for path in Path().glob("week-*"))
    assert names == ["week-1", "week-1-answer", "week-2", "week-2-answer"]
    assert "".join(text.text for text in ElementTree.parse("week-1-answer.svg").findall("{*}text")) == SUDOKU_SOLVED


@pytest.mark.parametrize(
    ("options", "pixels", "dpi"), [(["--width=500"], 500, 300), (["--width=2in", "--dpi=150"], 300, 150)]
)
def test_a_png_has_the_stated_size(options, pixels, dpi):
    assert run("generate", "sudoku", "--seed=1", "-o", "day-{n:02}.png", *options).exit_code == 0
    with Image.open("day-01.png") as image:
        assert image.size == (pixels, pixels) and round(image.info["dpi"][0]) == dpi
        assert image.convert("L").getextrema()[0] < 50


def test_a_pdf_of_one_puzzle_alone():
    assert run("print", SUDOKU, "-o", "one.pdf", "--picture", "--width=3in").exit_code == 0
    (page,) = Proof(Path("one.pdf").read_bytes()).pages
    assert (page.width, page.height) == (216, 216)
    assert "".join(text.words for text in page.texts) == SUDOKU.replace(".", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_recipe_is_read_as_notepad_saves_it(tmp_path, encoding):
    path = tmp_path / "book.toml"
    path.write_bytes(
        'Title = "Café"\r\n[[section]]\r\nfamily = "Sudoku"\r\ngrade = "Easy"\r\ncount = 1'.encode(encoding)
    )
    recipe = read_recipe(path)
    assert (recipe.design["title"], recipe.sections[0].kind, recipe.sections[0].grades) == ("Café", "sudoku", ["easy"])


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("title = “Mine”", "straight quotes"),
        ("grade = easy", "in quotes"),
        (r'files = ["C:\Users\a.txt"]', "write /"),
        (r'files = ["puzzles\new.txt"]', "write /"),
    ],
)
def test_a_slip_in_a_recipe_is_named(tmp_path, line, advice):
    (path := tmp_path / "book.toml").write_text(f"[[section]]\n{line}\n", "utf-8")
    with pytest.raises(gw.InvalidInput, match=advice):
        read_recipe(path)
