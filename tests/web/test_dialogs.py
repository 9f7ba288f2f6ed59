"""New, Open and Print."""

import json

import pytest
from browsing import MAGIC, SAVED, alert, button, expect_cell, forgive, paste
from playwright.sync_api import expect
from pypdf import PdfReader
from support import SUDOKU

from gridwright.bulk.registry import kind_named, kinds

SMALL = {"kind": "survo", "row_sums": [3, 7], "column_sums": [4, 6]}


def lines(*records):
    return "\n".join(map(json.dumps, records))


def test_new_is_made_from_the_registry_and_offers_the_grades_that_exist(play):
    page = play(MAGIC)
    button(page, "New").click()
    dialog = page.get_by_role("dialog")
    for kind in kinds(lambda kind: kind.recipe):
        dialog.locator("[name=kind]").select_option(kind.name)
        names = dialog.locator("[name]").evaluate_all("fields => fields.map(field => field.name)")
        assert set(names) == {"kind", "grade", *(option.name for option in kind.recipe.options if option.label)}
    dialog.locator("[name=kind]").select_option("sudoku")
    dialog.get_by_label("Size").select_option("4×4")
    grades = kind_named("sudoku").grades(size="4x4")
    assert "extreme" not in grades
    expect(dialog.locator("[name=grade] option")).to_have_text(["Any", *map(str.capitalize, grades)])


def test_after_the_browser_s_back_a_form_shows_its_own_kind_s_fields(play):
    page = play(MAGIC)
    button(page, "New").click()
    page.get_by_role("dialog").locator("[name=kind]").select_option("magic")
    page.goto("about:blank")
    page.go_back()
    button(page, "New").click()
    expect(page.get_by_role("dialog").locator("[name=kind]")).to_have_value("sudoku")
    expect(page.get_by_role("dialog").get_by_label("Killer cages")).to_be_visible()


def test_open_starts_afresh_and_lists_every_puzzle_and_every_bad_line(play):
    page = play(MAGIC)
    button(page, "Open").click()
    page.get_by_role("dialog").get_by_label("Kind").select_option("magic")
    page.get_by_label("Paste").fill("1 2 0 0 / 0 0 0 0 / 0 0 3 0 / 0 0 0 4")
    button(page, "Open it").click()
    expect(page.get_by_role("gridcell")).to_have_count(16)
    button(page, "Open").click()
    expect(page.get_by_label("Paste")).to_have_value("")
    expect(page.get_by_role("dialog").get_by_label("Kind")).to_have_value("")
    button(page, "Cancel").click()

    paste(page, lines(*[{"kind": "none"}] * 5, *(SMALL | {"id": n, "title": "Sums"} for n in range(250))))
    expect(page.locator("#problems li")).to_have_count(5)
    page.get_by_label("Choose from 250 puzzles").select_option(label="250. Survo puzzle · Sums · 249")
    button(page, "Open it").click()
    expect(page.locator("#label")).to_have_text("Sums · 249")


def test_a_very_long_list_is_read_part_by_part(play, tmp_path):
    page, file = play(MAGIC), tmp_path / "many.jsonl"
    file.write_text(lines(*[SMALL] * 5000, SMALL | {"id": "last"}))
    button(page, "Open").click()
    page.get_by_label("Or choose a file").set_input_files(file)
    button(page, "Open it").click()
    expect(page.locator("#choose")).to_have_text("Choose from the first 5,000 puzzles")
    page.locator("#read-on").click()
    expect(page.locator("[name=which]")).to_have_text("5001. Survo puzzle · last")
    button(page, "Open it").click()
    expect(page.locator("#label")).to_have_text("last")


@pytest.mark.parametrize("name", ["survo.ods", "survo.xlsx", "sudoku.csv"])
def test_files_saved_by_libreoffice_open(play, name):
    page = play(MAGIC)
    button(page, "Open").click()
    page.get_by_label("Or choose a file").set_input_files(SAVED / name)
    button(page, "Open it").click()
    if name.startswith("sudoku"):
        expect_cell(page, "r9c9", "9, given")
    else:
        expect(page.locator("#lines summary")).to_contain_text(["Row 1 = 27", "Column A = 20"])


def test_a_list_is_printed_whole_but_for_what_has_no_solution(play):
    page = play(MAGIC)
    paste(page, lines({"givens": "55" + SUDOKU[2:], "id": "bad"}, *[SMALL | {"grade": "Hard"}] * 201))
    expect(page.locator("#choose")).to_be_visible()
    button(page, "Open it").click()
    paste(page, lines(SMALL, SMALL))
    expect(page.locator("#choose")).to_have_text("Choose from 2 puzzles")
    button(page, "Cancel").click()

    button(page, "Print").click()
    page.get_by_label("Contents").select_option(label="All that I last opened (202)")
    expect(page.get_by_label("How many")).to_be_hidden()
    page.get_by_label("Title").fill("Stars 🎲")
    button(page, "Make the PDF").click()
    expect(alert(page)).to_have_text("the font has no '🎲' for the title; leave it out")
    forgive(page, "400")
    page.get_by_label("Title").fill("Stars")
    page.get_by_label("Answers").uncheck()
    with page.expect_download() as download:
        button(page, "Make the PDF").click()
    expect(page.locator("#outcome li")).to_contain_text(["with 201 puzzles", "puzzle 1 (bad): there is no solution"])
    book = PdfReader(download.value.path())
    assert len(book.pages) == 51 and "Hard" in book.pages[-1].extract_text()


def test_a_slow_booklet_shows_its_progress(play):
    page = play(MAGIC)
    button(page, "Print").click()
    page.get_by_label("How many").fill("5000")
    page.get_by_label("Worked solutions").check()
    button(page, "Make the PDF").click()
    expect(page.get_by_role("dialog").locator(".waiting")).to_contain_text("of 5000 done")
    button(page, "Cancel").click()


def test_the_sections_of_a_book_can_be_ordered(play):
    page = play(MAGIC)
    button(page, "Print").click()
    page.get_by_label("How many").fill("2")
    button(page, "Add these as a section of a book").click()
    expect(page.locator("#sections li")).to_have_count(1)
    page.get_by_label("Contents").select_option("current")
    button(page, "Add these as a section of a book").click()
    page.get_by_label("Move up: This puzzle").click()
    page.get_by_label("Paper").select_option("6x9in")
    page.get_by_label("Language").select_option("fi")
    with page.expect_download() as download:
        button(page, "Make the PDF").click()
    book = PdfReader(download.value.path())
    assert [mark.title.split(" · ")[0] for mark in book.outline][2:] == ["Taikaneliö", "Sudoku", "Ratkaisut"]
    assert list(book.pages[0].mediabox[2:]) == [432, 648]
