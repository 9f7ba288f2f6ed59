"""Selecting many cells, marks and colours, the timer, combinations and sharing."""

import numpy as np
from browsing import MAGIC, PHONE, SAVED, SUDOKU_RECORD, button, cell, enter, expect_advice, expect_cell
from playwright.sync_api import expect
from support import ROOT

import gridwright as gw


def middle(page, name):
    box = cell(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, first, last):
    page.mouse.move(**middle(page, first))
    page.mouse.down()
    page.mouse.move(**middle(page, last))
    page.mouse.up()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def selected(page):
    labels = page.locator("[aria-selected=true]").evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
    return " ".join(label.split(":")[0] for label in labels)


def test_selecting_by_mouse_and_keys(play):
    page = play(SUDOKU_RECORD)
    drag(page, "r1c1", "r3c3")
    assert selected(page) == "r1c1 r2c2 r3c3"
    for name in ("r2c2", "r9c1"):
        cell(page, name).click(modifiers=["Control"])
    press(page, "Shift+ArrowRight")
    assert selected(page) == "r1c1 r3c3 r9c1 r9c2"
    cell(page, "r1c1").dblclick()
    assert selected(page) == "r1c1 r2c6 r8c9"
    press(page, "Control+a")
    assert len(selected(page).split()) == 81
    press(page, "Escape 7")
    assert selected(page) == ""
    expect(page.locator(".same")).to_have_count(3)


def test_each_tool_writes_in_many_cells_as_one_move_and_all_is_kept(play, new_page):
    page = play(SUDOKU_RECORD)
    enter(page, "r1c3", "Shift+Digit4")
    drag(page, "r1c2", "r1c4")
    press(page, "Shift+Digit4 Control+Digit2 c 1 x 6 6 Control+Shift+Digit2 v 7 b 2")
    whole = "empty, marks 1 2, corner marks 4, green and blue"
    expect_cell(page, "r1c2", "3, given, green and blue")
    expect(page.locator(".lit")).to_have_text(["2", "2"])
    press(page, "z 8")
    expect_cell(page, "r1c4", "8, green and blue")
    for left in (whole, "empty, green and blue", "empty"):
        press(page, "Delete")
        expect_cell(page, "r1c3", left)
    page.reload()
    expect_cell(page, "r1c3", "empty")
    press(page, "Control+z Control+z")
    expect_cell(page, "r1c4", whole)

    button(page, "Share").click()
    link = page.get_by_role("dialog").get_by_role("textbox")
    expect_cell(new_page(link.input_value()), "r1c4", whole)
    page.get_by_label("SudokuPad").check()
    expect(page.get_by_role("link", name="Follow it")).to_be_visible()
    assert next(gw.parse(link.input_value())).givens.tolist() == SUDOKU_RECORD["givens"]


def test_a_mark_of_two_digits_is_typed_with_its_key_held(play):
    page = play({"kind": "magic", "order": 4})
    cell(page, "r1c1").click()
    page.keyboard.down("Shift")
    press(page, "Digit1 Digit2 Digit1")
    page.keyboard.up("Shift")
    press(page, "Shift+Digit3")
    expect_cell(page, "r1c1", "empty, corner marks 1 3 12")


def test_the_timer_counts_only_while_the_game_is_played(play):
    page = play(MAGIC)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.reload()
    expect_cell(page, "r1c3", "empty")

    def seconds_after(passing):
        page.clock.run_for(1000 * passing)
        minutes, seconds = page.locator("#time").inner_text().split(":")
        return 60 * int(minutes) + int(seconds)

    def set_hidden(is_hidden):
        page.evaluate("value => Object.defineProperty(document, 'hidden', { value, configurable: true })", is_hidden)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    assert seconds_after(62) >= 61
    set_hidden(True)
    assert seconds_after(0) == seconds_after(5)
    set_hidden(False)
    button(page, "Pause").click()
    paused_at = seconds_after(0)
    press(page, "6")
    page.reload()
    expect(button(page, "Resume")).to_be_visible()
    expect(cell(page, "r1c1")).to_be_hidden()
    assert seconds_after(5) == paused_at
    button(page, "Resume").click()
    expect_cell(page, "r1c3", "empty")
    assert seconds_after(6) >= paused_at + 5
    for name, number in zip(["r1c3", "r2c1", "r2c2", "r2c3", "r3c1", "r3c2", "r3c3"], "6951438", strict=True):
        enter(page, name, number)
    expect_advice(page, "Solved")
    assert seconds_after(0) == seconds_after(5)
    expect(page.locator("#final-time")).to_have_text(page.locator("#time").inner_text())


def test_a_kakuro_to_the_end_by_touch_on_a_phone(play):
    (kakuro,) = gw.parse((ROOT / "examples" / "kakuro.txt").read_text())
    page = play(kakuro.record(), **PHONE)
    touch = page.context.new_cdp_session(page)
    for kind, names in (("touchStart", ["r3c2"]), ("touchMove", ["r3c3"]), ("touchMove", ["r3c4"]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [middle(page, name) for name in names]})
    expect(page.locator("[aria-selected=true]")).to_have_count(3)
    for name in ("Select many", "Centre"):
        button(page, name).tap()
    cell(page, "r3c3").tap()
    button(page, 9).tap()
    expect_cell(page, "r3c2", "empty, marks 9")
    expect_cell(page, "r3c3", "empty")

    struck = page.locator("#lines [aria-pressed=true]")
    button(page, "3 4 9").tap()
    expect(struck).to_have_text(["349"])
    button(page, "Undo").tap()
    expect(struck).to_have_count(0)
    button(page, "Redo").tap()
    expect(struck).to_have_count(1)
    page.reload()
    cell(page, "r3c2").tap()
    button(page, 3).tap()
    expect(struck.locator("em")).to_have_text("3")

    for (row, column), number in np.ndenumerate(kakuro.solve().solution):
        if number:
            cell(page, f"r{row + 1}c{column + 1}").tap()
            button(page, number).tap()
    expect_advice(page, "Solved")
    expect(button(page, "New puzzle")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_saved_game_of_version_2_from_before_colours_opens_whole(play):
    page = play(MAGIC)
    saved = (SAVED / "version-2.json").read_text()
    page.evaluate("saved => { localStorage.clear(); localStorage.setItem('gridwright-game:1', saved) }", saved)
    page.reload()
    expect_cell(page, "r1c3", "6")
    expect_cell(page, "r2c1", "empty, marks 9")
    press(page, "Control+y")
    expect_cell(page, "r2c1", "empty, marks 4 9")
    enter(page, "r2c1", "v", "1", *["Control+z"] * 4)
    expect_cell(page, "r1c3", "empty")
    expect_cell(page, "r2c1", "empty")
