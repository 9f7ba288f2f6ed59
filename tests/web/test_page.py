"""The page, played in a real browser."""

import json
import os
import re

import numpy as np
import openpyxl
from browsing import LO_SHU, MAGIC, PHONE, SUDOKU_RECORD, button, cell, expect_advice, expect_cell
from playwright.sync_api import expect
from pypdf import PdfReader
from serving import served
from support import ROOT, SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid


def test_sudoku_to_the_end_by_keyboard(play):
    page = play(SUDOKU_RECORD)
    cell(page, "r1c1").click()
    for row in grid(SUDOKU_SOLVED):
        for number in row:
            page.keyboard.press(str(number))
            page.keyboard.press("ArrowRight")
        for key in ["ArrowDown", *["ArrowLeft"] * 8]:
            page.keyboard.press(key)
    expect_advice(page, "Solved")


def test_survo_to_the_end_by_mouse_and_two_digits(play):
    page = play(SURVO)
    cell(page, "A2").click()
    expect(page.get_by_label("Combinations for row 2").locator("button")).to_have_text(["1236", "1245"])
    button(page, 5).click()
    expect(page.locator("#lines")).to_contain_text("7 left in 3 cells")
    expect(page.get_by_label("Combinations for row 2").locator("button")).to_have_text(["1245"])
    for (row, column), number in np.ndenumerate(SURVO_SOLVED):
        cell(page, f"{'ABCD'[column]}{row + 1}").click()
        page.keyboard.type(str(number))
    expect_advice(page, "Solved")


def test_magic_square_to_the_end_by_touch_on_a_phone(play):
    page = play(MAGIC, **PHONE)
    for (row, column), number in np.ndenumerate(LO_SHU):
        cell(page, f"r{row + 1}c{column + 1}").tap()
        button(page, number).tap()
    expect_advice(page, "Solved")
    expect(page.locator("#advice-text")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_new_killer_to_the_end_by_hints(new_page, address):
    page = new_page(address)
    expect(page.get_by_role("gridcell")).to_have_count(81)
    button(page, "New").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox", name="Size").select_option("4×4")
    dialog.get_by_label("Killer cages").check()
    button(page, "Start").click()
    expect(page.locator("main h2")).to_contain_text("Killer Sudoku easy")
    for _ in range(100):
        for name in ("Hint", "Which technique?", "Show the move", "Make this move"):
            button(page, name).click()
        expect(page.locator("#follow")).to_be_hidden()
        if page.locator("#advice-text").inner_text():
            break
    expect_advice(page, "Solved")


def test_a_new_puzzle_with_further_rules(new_page, address):
    page = new_page(address)
    expect(page.get_by_role("gridcell")).to_have_count(81)
    button(page, "New").click()
    for rule in ("Thermo", "Little killer"):
        page.get_by_role("group", name="Further rules").get_by_label(rule).check()
    button(page, "Start").click()
    expect(page.locator("main h2")).to_contain_text("thermo Sudoku easy")
    expect(page.locator("main h2")).to_contain_text("Little killer")


def test_a_hint_names_the_mistake_first_and_then_comes_in_stages(play):
    page = play(SUDOKU_RECORD)
    cell(page, "r1c3").click()
    page.keyboard.press("5")
    expect_advice(page, "5 appears twice in row 1")
    expect(cell(page, "r1c1")).to_have_attribute("aria-invalid", "true")
    page.keyboard.press("1")
    page.keyboard.press("h")
    expect_advice(page, "The 1 in r1c3 is wrong.")
    expect(page.locator('#picture [fill*="--wrong"]')).to_have_count(1)
    button(page, "Put it right").click()
    expect_cell(page, "r1c3", "empty")
    button(page, "Check my work").click()
    expect_advice(page, "No mistakes so far, with 51 cells to go.")

    button(page, "Hint").click()
    expect(page.locator("#advice-text")).to_have_text(re.compile(r"^Look at \w+ \d\.$"))
    expect(page.locator('#picture [fill*="--look"]')).to_have_count(9)
    button(page, "Which technique?").click()
    expect_advice(page, "Technique: hidden single")
    button(page, "Show the move").click()
    expect(page.locator("#legend")).to_contain_text("placed")


def test_marks_and_history_survive_a_reload_and_a_link_restores_the_game(play, new_page):
    page = play(SUDOKU_RECORD)
    button(page, "Fill marks").click()
    expect_cell(page, "r1c3", "empty, marks 1 2 4")
    cell(page, "r1c3").click()
    page.keyboard.press("Shift+Digit1")
    cell(page, "r2c3").click()
    page.keyboard.press("2")
    expect_cell(page, "r1c3", "empty, marks 4")

    page.reload()
    expect_cell(page, "r2c3", "2")
    button(page, "Undo").click()
    expect_cell(page, "r1c3", "empty, marks 2 4")
    page.keyboard.press("Control+y")
    expect_cell(page, "r2c3", "2")

    button(page, "Share").click()
    other = new_page(page.get_by_role("dialog").get_by_role("textbox").input_value())
    expect_cell(other, "r2c3", "2")
    expect_cell(other, "r1c3", "empty, marks 4")


def test_a_pasted_grid_of_marks_shows_its_solved_cells_and_hints_go_on_from_there(play):
    page = play(MAGIC)
    button(page, "Open").click()
    page.get_by_label("Paste").fill((ROOT / "examples" / "marks.txt").read_text())
    button(page, "Open it").click()
    expect_cell(page, "r1c2", "9")
    for name in ("Hint", "Which technique?", "Show the move", "Make this move"):
        button(page, name).click()
    expect_cell(page, "r6c5", "empty, marks 7")
    button(page, "Hint").click()
    expect_advice(page, "Look at box 5.")
    button(page, "Restart").click()
    expect_cell(page, "r6c5", "empty, marks 4 7")
    expect_cell(page, "r1c2", "9")


def test_walking_forwards_and_back(play):
    page = play(SURVO)
    title = page.locator("#frame-title")
    button(page, "Walk through").click()
    expect(title).to_have_text("The start")
    button(page, "Next").click()
    expect(title).to_contain_text("Step 1:")
    button(page, "Back").click()
    expect(title).to_have_text("The start")
    page.get_by_role("slider").press("End")
    expect(title).to_have_text("Solved")
    page.get_by_label("Method").select_option("matrix")
    expect(title).to_have_text("The matrix method")
    button(page, "Next").click()
    expect(page.get_by_label("The working")).to_contain_text("P1: the first 5 of 61 rows")

    page = play(MAGIC)
    button(page, "Walk through").click()
    page.get_by_label("Method").select_option("backtrack")
    expect(page.locator("#frame-title")).to_have_text("Backtracking")
    page.get_by_role("slider").press("End")
    expect(page.locator("#frame-text")).to_have_text("r3c3 = 8: a solution.")


def test_a_booklet_is_downloaded(play):
    page = play(SUDOKU_RECORD)
    button(page, "Print").click()
    page.get_by_label("Title").fill("<b>Päivän</b> puzzles")
    page.get_by_label("How many").fill("5")
    with page.expect_download() as download:
        button(page, "Make the PDF").click()
    book = PdfReader(download.value.path())
    assert len(book.pages) == 3
    assert "<b>Päivän</b> puzzles" in book.pages[0].extract_text()


def test_opening_text_and_workbooks(play, tmp_path):
    page, markup = play(MAGIC), "<img src=x onerror=alert(1)>"
    button(page, "Open").click()
    page.get_by_label("Paste").fill(SUDOKU[:-1])
    button(page, "Open it").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("80 cells")
    assert "400" in page.errors.pop()  # the browser logs every refusal

    page.get_by_label("Paste").fill("1 2 0 0 / 0 0 0 0 / 0 0 3 0 / 0 0 0 4")
    button(page, "Open it").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("a magic square; choose its kind")
    assert "400" in page.errors.pop()

    page.get_by_label("Paste").fill(f"{json.dumps(SURVO)}\n{json.dumps(SUDOKU_RECORD | {'id': markup})}")
    button(page, "Open it").click()
    page.get_by_label("Choose from 2 puzzles").select_option("1")
    button(page, "Open it").click()
    expect(page.locator("#label")).to_have_text(markup)

    workbook = openpyxl.Workbook()
    for row in LO_SHU:
        workbook.active.append(row)
    workbook.save(tmp_path / "square.xlsx")
    button(page, "Open").click()
    page.get_by_label("Or choose a file").set_input_files(tmp_path / "square.xlsx")
    button(page, "Open it").click()
    expect_cell(page, "r3c3", "8, given")


def test_a_first_start_says_that_it_is_compiling(new_page, tmp_path):
    with served(env=os.environ | {"GRIDWRIGHT_CACHE": str(tmp_path)}) as address:
        page = new_page(address)
        expect(page.locator("#waiting")).to_contain_text("Compiling")
        page.close()
