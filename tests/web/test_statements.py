"""What the page says is true: sums, marks, mistakes, errors and typed numbers."""

import re

from browsing import MAGIC, PHONE, SUDOKU_RECORD, alert, button, cell, enter, expect_advice, expect_cell, forgive
from playwright.sync_api import expect
from support import SUDOKU, SUDOKU_SOLVED, SURVO

TABLE = {"kind": "survo", "row_sums": [20, 26, 32], "column_sums": [24, 20, 15, 19]}


def test_a_line_that_cannot_reach_its_sum_is_flagged(play):
    page = play(TABLE)
    enter(page, "A1", "1", "1")
    enter(page, "B1", "9")
    expect_advice(page, "Row 1 can no longer add up to 20: it has that already, with 2 empty cells to go.")
    expect(cell(page, "D1")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#picture")).to_contain_text("✗ 0 left")
    expect(page.locator("#picture")).not_to_contain_text("✓")
    enter(page, "B1", "7")
    expect_advice(page, "the numbers left for its 2 empty cells cannot make 2")
    expect(page.locator("#lines")).to_contain_text("2 left in 2 cells: out of reach")
    enter(page, "B1", "6")
    expect(page.locator("#advice-text")).to_be_empty()


def test_marks_that_an_entry_hides_come_back(play):
    page = play(SUDOKU_RECORD)
    enter(page, "r2c2", "2")  # even if it was there before the marks
    button(page, "Fill marks").click()
    expect_cell(page, "r1c3", "empty, marks 1 4")
    enter(page, "r1c4", "4")
    expect_cell(page, "r1c3", "empty, marks 1")
    enter(page, "r1c3", "Shift+Digit4")
    expect(page.locator("#remark")).to_have_text("One of your entries rules out 4 here.")
    expect(button(page, "Redo")).to_be_disabled()
    enter(page, "r1c4", "Delete")
    enter(page, "r2c2", "Delete")
    expect_cell(page, "r1c3", "empty, marks 1 2 4")
    expect_cell(page, "r1c4", "empty, marks 2 6")
    button(page, "Check my work").click()
    expect_advice(page, "No mistakes so far")


def test_partial_notes_are_no_mistake_and_an_erased_mark_comes_out_by_degrees(play, new_page):
    page = play(SUDOKU_RECORD)
    for name in ("r1c3", "r3c1"):  # the places of 1 in box 1
        enter(page, name, "Control+Digit1")
    button(page, "Hint").click()
    expect(page.locator("#advice-text")).to_have_text("Look at box 2.")

    enter(page, "r1c3", "Control+Digit4", "Control+Digit4")
    button(page, "Check my work").click()
    expect(page.locator("#advice-text")).to_have_text("A mark that is needed has been erased from row 1.")
    expect(page.locator('#picture [fill*="--wrong"]')).to_have_count(9)
    button(page, "Which cell?").click()
    expect(page.locator("#advice-text")).to_have_text("A mark that is needed has been erased from r1c3.")
    button(page, "Which mark?").click()
    expect_advice(page, "The mark 4 should not be erased from r1c3.")
    button(page, "Put it right").click()
    expect_cell(page, "r1c3", "empty, marks 1 4")

    button(page, "Share").click()
    other = new_page(page.get_by_role("dialog").get_by_role("textbox").input_value())
    expect_cell(other, "r1c3", "empty, marks 1 4")
    button(other, "Hint").click()
    expect(other.locator("#advice-text")).to_have_text("Look at box 2.")


def test_a_mended_file_opens(play, tmp_path):
    page, file = play(MAGIC), tmp_path / "puzzle.txt"
    file.write_text(SUDOKU[:-1])
    button(page, "Open").click()
    page.get_by_label("Or choose a file").set_input_files(file)
    button(page, "Open it").click()
    expect(alert(page)).to_contain_text("80 cells")
    file.write_text(f"# mended\n{SUDOKU}\n")
    button(page, "Open it").click()
    expect(alert(page)).to_have_text("puzzle.txt has changed since you chose it. Choose it again.")
    page.get_by_label("Or choose a file").set_input_files(file)
    expect(alert(page)).to_be_empty()
    button(page, "Open it").click()
    expect_cell(page, "r1c1", "5, given")
    forgive(page, "400")


def test_errors_go_with_their_cause_and_a_failed_step_moves_nothing(play):
    page = play(MAGIC)
    error, title = page.locator("#error"), page.locator("#frame-title")
    page.route("**/api/**", lambda route: route.abort())
    button(page, "Walk through").click()
    expect(title).to_have_text("This walk cannot be shown")
    button(page, "Play").click()
    button(page, "Hint").click()
    expect(error).to_contain_text("The server does not answer")
    page.unroute("**/api/**")
    button(page, "Hint").click()
    expect_advice(page, "Look at")
    assert error.inner_text() == ""

    button(page, "Walk through").click()
    expect(title).to_have_text("The start")
    page.route("**/api/walk?*", lambda route: route.abort(), times=1)
    button(page, "Next").click()
    expect(error).to_contain_text("The server does not answer")
    expect(page.get_by_role("slider")).to_have_value("1")
    button(page, "Next").click()
    expect(title).to_contain_text("Step 1:")
    expect(error).to_be_empty()
    forgive(page, "ERR_FAILED")


def test_two_digit_numbers_are_entered_as_meant_or_not_at_all(play):
    page = play(TABLE)
    enter(page, "A1", "7", "Enter", "1", "3")
    expect(page.locator("#remark")).to_have_text("This puzzle has no 13.")
    enter(page, "A1", "2", "5")
    expect(page.locator("#remark")).to_have_text("This puzzle has no 25.")
    enter(page, "A1", "1", "Backspace", "1", "Escape")
    enter(page, "B1", "Control+Digit1", "Control+Digit2", "p", "1", "1", "3", "4", "p")
    expect_cell(page, "B1", "empty, marks 1 2 3 4 11")
    expect_cell(page, "A1", "7")
    enter(page, "C1", "1")
    expect_cell(page, "C1", "1")


def test_a_puzzle_without_just_one_solution_opens_with_a_notice(play):
    page = play({"kind": "survo", "row_sums": [3, 7], "column_sums": [5, 5]})
    expect(page.locator("#flaw")).to_have_text(re.compile("more than one solution.* A1, B1, A2 and B2"))
    expect(page.locator(".differs")).to_have_count(4)
    page = play(SURVO | {"row_sums": [27, 12, 52, 46]})
    expect(page.locator("#flaw")).to_contain_text("This puzzle has no solution: the row sums add up to 137")


def test_on_a_phone_the_board_and_what_is_said_of_it_are_in_view_together(play):
    page = play({"givens": "." + SUDOKU_SOLVED[1:]}, **PHONE | {"viewport": {"width": 320, "height": 520}})
    button(page, "Hint").tap()
    for part in (page.locator("#advice"), cell(page, "r1c1")):
        expect(part).to_be_in_viewport(ratio=0.99)
    button(page, "Walk through").tap()
    expect(page.locator("#frame-title")).to_have_text("The start")
    button(page, "Next").tap()
    expect(page.locator("#frame-title")).to_contain_text("Step 1")
    for part in (page.locator("#frame-text"), cell(page, "r1c1")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_board_grows_with_the_window_and_large_grids_have_legible_marks(play):
    marks = [[[1, 10, 16] if (row, column) == (0, 0) else [] for column in range(16)] for row in range(16)]
    page = play(
        {"kind": "sudoku", "givens": [[0] * 16] * 16, "candidates": marks}, viewport={"width": 1280, "height": 720}
    )
    mark = page.locator("#cells i", has_text="10")
    assert mark.evaluate("mark => parseFloat(getComputedStyle(mark).fontSize)") >= 10
    height = page.locator("#board").bounding_box()["height"]
    page.set_viewport_size({"width": 2560, "height": 1440})
    assert page.locator("#board").bounding_box()["height"] > 1.3 * height
