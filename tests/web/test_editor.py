"""The editor, by real gestures in a browser."""

import base64
import json
import re
import sys

import pytest
import serving
from browsing import PHONE, SUDOKU_RECORD, alert, button, cell, enter, expect_cell, link, paste
from playwright.sync_api import expect

import gridwright as gw

OWN_RULE = """
import gridwright as gw
from gridwright.cli import main
from gridwright.constraints.bases import Path
from gridwright.constraints.fields import Whole

@gw.register_constraint
class Stairs(Path):
    type, noun, sentence = "stairs", "staircase", "It rises evenly."
    rise = Whole(1)

    def parts(self):
        for pair in zip(self.cells, self.cells[1:]):
            yield gw.WeightedSum(pair, (-1, 1), self.rise, self.name)

main()
"""


@pytest.fixture
def editor(new_page, address):
    def open_editor(record=None, at=address, **options):
        url = link(f"{at}set.html", record) if record else f"{at}set.html"
        page = new_page(url, reduced_motion="reduce", **options)  # the busy lamp would redraw the page all the time
        expect(page.get_by_role("grid")).to_be_visible()
        return page

    return open_editor


def empty(size):
    return {"kind": "sudoku", "givens": [[0] * size] * size}


def point(page, name, down=0.5, right=0.5):
    box = cell(page, name).bounding_box()
    return box["x"] + right * box["width"], box["y"] + down * box["height"]


def drag(page, names):
    first, *others = names.split()
    page.mouse.move(*point(page, first))
    page.mouse.down()
    for name in others:
        page.mouse.move(*point(page, name), steps=3)
    page.mouse.up()


def swipe(page, names):
    session, points = page.context.new_cdp_session(page), [point(page, name) for name in names.split()]
    for index, (x, y) in enumerate(points):
        touch = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def take(page, tool):
    if page.get_by_label("More tools").is_visible():
        page.get_by_label("More tools").select_option(label=tool)
    else:
        button(page, tool).first.click()
    expect(page.locator("#clue-name")).to_have_text(tool)


def expect_verdict(page, text):
    expect(page.locator("#verdict")).to_have_text(text)


def kept(page):
    """The drafts in storage, the last changed first."""
    stored = page.evaluate("Object.entries(localStorage).filter(([key]) => key.startsWith('gridwright-draft'))")
    return [each["draft"] for each in sorted((json.loads(text) for _, text in stored), key=lambda it: -it["played"])]


def test_a_thermo_and_arrow_puzzle_is_set_and_played(editor):
    page = editor()
    button(page, "New").click()
    page.get_by_label("Size").fill("6")
    button(page, "Start").click()
    expect(page.get_by_role("gridcell")).to_have_count(36)
    expect_verdict(page, re.compile("About 2[789],"))
    take(page, "Arrow")
    for arrow in ("r2c6 r2c5 r2c4 r3c4 r4c3", "r4c1 r5c1 r6c1 r6c2", "r3c1 r2c1 r1c1"):
        drag(page, arrow)
    take(page, "Thermometer")
    drag(page, "r5c4 r4c4 r4c5 r4c6 r4c5")  # too far, and one step back
    expect(page.locator("#clue-name")).to_have_text("Thermometer from r5c4 to r4c5")
    expect_verdict(page, f"{gw.Sudoku('.' * 36, constraints=kept(page)[0]['constraints']).count()} solutions")
    drag(page, "r5c2 r6c3 r6c4")
    expect_verdict(page, "One solution")
    puzzle = gw.Sudoku("." * 36, constraints=kept(page)[0]["constraints"])
    (solution,) = puzzle.solve().solutions
    expect_cell(page, "r1c1", f"can be {solution[0, 0]}")

    button(page, "Spare clues").click()
    expect(page.locator("#counsel")).to_contain_text("No clue is spare.")
    button(page, "Grade").click()
    expect(page.locator("#counsel")).to_contain_text(f"It is {puzzle.rate().grade}")
    button(page, "Walk through").click()
    button(page, "Forward").click()
    expect(page.locator("#walk-text")).to_have_text(puzzle.explain()[0].text)
    page.keyboard.press("Escape")

    button(page, "Play it").click()
    expect(page.locator("[aria-current=page]")).to_have_text("Play")
    cell(page, "r1c1").click()
    for row, numbers in enumerate(solution.tolist()):
        for column, number in enumerate(numbers[:: -1 if row % 2 else 1]):
            page.keyboard.press(str(number))
            page.keyboard.press("ArrowDown" if column == 5 else "ArrowLeft" if row % 2 else "ArrowRight")
    expect(page.locator("#finish")).to_be_visible()
    page.go_back()
    expect_verdict(page, "One solution")
    expect(page.get_by_label("Show the true candidates")).to_be_checked()


def test_a_kakuro_and_its_cage_are_set_by_touch_on_a_phone(editor):
    page = editor(**PHONE)
    button(page, "New").tap()
    page.get_by_role("dialog").get_by_label("Kind").select_option("kakuro")
    page.get_by_role("spinbutton", name="Rows").fill("3")
    page.get_by_label("Columns").fill("4")
    button(page, "Start").tap()
    button(page, "Blocks").tap()
    swipe(page, "r2c4 r3c4")
    expect_verdict(page, "4,104 solutions")
    button(page, "Play it").tap()
    expect(page.locator("#error")).to_have_text("The draft is not finished. 4 sums are still blank.")
    button(page, "Dismiss").tap()
    expect(page.locator("#error")).to_be_empty()  # and so the board has moved back

    page.touchscreen.tap(*point(page, "r2c1", 0.3, 0.7))
    expect_cell(page, "r2c1", "can be 1 2 3 4 5 6 7 8 9")  # the brush is still in hand
    button(page, "Undo").tap()
    button(page, "Numbers").tap()
    page.touchscreen.tap(*point(page, "r2c1", 0.3, 0.7))
    for key in ["1", "0", "Next", "1", "0", "Next", "9", "Next", "1", "1"]:
        button(page, key).tap()
    expect_verdict(page, "6 solutions")
    take(page, "Killer cage")
    swipe(page, "r2c2 r2c3 r3c3")
    for key in "15":
        button(page, key).tap()
    expect(page.get_by_role("textbox", name="Sum")).to_have_value("15")
    expect_verdict(page, "No solution")
    button(page, "Erase").tap()
    button(page, "9").tap()
    expect_verdict(page, "One solution")
    assert kept(page)[0]["constraints"] == [{"type": "cage", "cells": ["r2c2", "r2c3", "r3c3"], "sum": 19}]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_clues_are_typed_switched_selected_deleted_and_undone(editor):
    page = editor(empty(4))
    page.get_by_text("The whole grid").click()
    cell(page, "r1c1").click()
    page.get_by_label("Main diagonal").check()
    expect(cell(page, "r1c1")).to_have_attribute("aria-selected", "false")  # since keys now go to the diagonal
    expect_verdict(page, "48 solutions")
    page.get_by_text("Outside the grid").click()
    take(page, "Skyscraper clue")
    page.mouse.click(*point(page, "r1c2", down=-0.5))
    page.keyboard.press("4")
    expect_cell(page, "r3c2", "can be 3")
    take(page, "Numbers")
    cell(page, "r1c4").click()
    page.keyboard.press("1")
    expect_verdict(page, "No solution")
    expect(page.locator(".highlight.fault circle")).to_have_count(2)  # the given, and the clue
    take(page, "Select")
    page.mouse.click(*point(page, "r1c2", down=-0.5))
    page.get_by_label("Count").fill("1")
    page.keyboard.press("Enter")
    expect_cell(page, "r1c2", "can be 4")
    button(page, "Delete").click()
    expect_verdict(page, "12 solutions")

    button(page, "Suggest a clue").click()
    expect(page.locator("#counsel")).to_contain_text("of the 12 solutions")
    button(page, "Add it").click()
    expect(page.locator("#counsel-text")).to_be_empty()
    button(page, "Make unique").click()
    expect_verdict(page, "One solution")
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect_cell(page, "r1c2", "can be 4")
    page.keyboard.press("Control+y")
    expect_verdict(page, "12 solutions")


def test_a_late_answer_is_never_shown(editor):
    page, held = editor(empty(4)), []
    expect_verdict(page, "288 solutions")
    page.route("**/api/analyse", lambda route: held.append(route), times=1)
    cell(page, "r1c1").click()
    page.keyboard.press("1")
    expect_verdict(page, "Solving…")
    expect_cell(page, "r1c2", "empty")
    with page.expect_event("requestfailed"):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("2")
    expect_verdict(page, "24 solutions")
    assert len(held) == 1


def test_clues_for_an_earlier_draft_are_neither_added_nor_announced(editor):
    page, held = editor(empty(4)), []
    page.route("**/api/unique*", lambda route: held.append(route))
    page.route("**/api/edit*", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/unique*"):
        button(page, "Make unique").click()
    with page.expect_request("**/api/edit*"):
        enter(page, "r1c1", "1")
    with page.expect_event("requestfinished", lambda request: "unique" in request.url):
        held[0].continue_()
    held[1].continue_()
    expect_verdict(page, "72 solutions")
    expect(page.locator("#counsel-text")).to_be_empty()


def test_slow_changes_still_reach_the_right_cell_and_the_link(editor):
    page, held = editor(empty(4) | {"unread": ["a shape"]}), []
    button(page, "It is whole now").click()
    button(page, "New").click()
    page.get_by_role("dialog").get_by_label("Kind").select_option("survo")
    button(page, "Start").click()
    expect(cell(page, "A1")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#clue-name")).to_have_text("Row 1")

    page.route("**/api/edit*", lambda route: held.append(route), times=1)
    page.get_by_role("textbox", name="Sum").fill("30")
    with page.expect_request("**/api/edit*"):
        cell(page, "B2").click()
    page.keyboard.press("7")
    button(page, "Share").click()
    held[0].continue_()
    expect(page.get_by_role("textbox", name="Link")).to_have_value(re.compile("set.html#"))
    encoded = page.get_by_role("textbox", name="Link").input_value().split("game=")[1]
    shared = json.loads(base64.urlsafe_b64decode(f"{encoded}=="))
    assert (shared["row_sums"][0], shared["givens"][1][1]) == (30, 7)
    assert kept(page) == [shared, empty(4)]
    page.keyboard.press("Escape")
    button(page, "Print").click()
    expect(page.locator("#error")).to_have_text("The draft is not finished. 6 sums are still blank.")


def test_drafts_are_kept_across_tabs_and_reloads_and_shared(editor, address):
    title = "<img src=x onerror=alert(1)>"
    page = editor(SUDOKU_RECORD)
    page.route("**/api/edit*", lambda route: route.abort())  # a title needs no server
    page.get_by_role("textbox", name="Title").fill(title)
    expect(page.get_by_role("heading", level=2)).to_have_text(title)
    page.unroute("**/api/edit*")
    other = editor(beside=page)
    cell(other, "r1c3").click()
    other.keyboard.press("4")
    expect_cell(page, "r1c3", "4")
    page.bring_to_front()  # behind another tab it gets one frame a second, and each click waits for two
    page.reload()
    button(page, "Undo").click()
    expect_cell(other, "r1c3", "can be 4")

    button(page, "Share").click()
    page.get_by_label("SudokuPad").check()
    expect(page.get_by_role("textbox", name="Link")).to_have_value(re.compile("^https://sudokupad"))
    shared = page.get_by_role("textbox", name="Link").input_value()
    page.keyboard.press("Escape")
    button(page, "Print").click()
    with page.expect_download():
        page.get_by_role("dialog").locator(".primary").click()
    expect(page.get_by_role("dialog")).to_be_hidden()

    paste(page, shared)
    expect(page.get_by_role("dialog")).to_be_hidden()
    take(page, "Thermometer")
    cell(page, "r1c3").click()
    expect(page.locator("#unfinished")).to_contain_text("The thermometer at r1c3")
    button(page, "Share").click()
    expect(alert(page)).to_contain_text("The draft is not finished.")
    page.get_by_label("This draft").check()
    expect(page.get_by_role("textbox", name="Link")).to_have_value(re.compile("set.html#"))
    other.bring_to_front()
    other.goto(page.get_by_role("textbox", name="Link").input_value())
    expect(other.locator("#unfinished")).to_contain_text("The thermometer at r1c3")
    button(other, "Drafts").click()
    expect(other.locator(".shelf li bdi")).to_have_text([title] * 3)
    assert [draft["givens"] for draft in kept(other)] == [SUDOKU_RECORD["givens"]] * 3


def test_a_draft_from_a_later_release_is_left_alone(editor):
    page = editor(empty(4))
    page.evaluate("localStorage.setItem('gridwright-draft:later', JSON.stringify({version: 99, played: 9e15}))")
    other = editor(beside=page)
    expect(other.locator("#error")).to_contain_text("from a later Gridwright")
    assert json.loads(other.evaluate("localStorage['gridwright-draft:later']"))["version"] == 99


def test_a_new_constraint_needs_no_javascript(editor, monkeypatch):
    monkeypatch.setattr(serving, "COMMAND", [sys.executable, "-c", OWN_RULE])
    with serving.served() as address:
        page = editor(empty(4), at=address)
        take(page, "Staircase")
        drag(page, "r1c1 r1c2 r1c3 r1c4")
        expect(page.locator("#unfinished")).to_have_text("The staircase at r1c1 needs its rise.")
        page.keyboard.press("1")
        expect_verdict(page, "12 solutions")
        page.goto("about:blank")
