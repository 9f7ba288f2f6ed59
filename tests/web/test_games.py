"""No game is lost: tabs, the list of games, a full storage, earlier releases, and keys pressed in a dialog."""

import json

import pytest
from browsing import MAGIC, SAVED, SUDOKU_RECORD, alert, button, cell, enter, expect_cell, forgive, link
from playwright.sync_api import expect

# From before games stated their version.
OLD_LINK = "game=eyJraW5kIjoibWFnaWMiLCJnaXZlbnMiOltbMiw3LDBdLFswLDAsMF0sWzAsMCwwXV19"
OLD_SAVE = """{"first": {"kind": "magic", "givens": [[2, 7, 0], [0, 0, 0], [0, 0, 0]]},
"record": {"kind": "magic", "givens": [[2, 7, 0], [0, 0, 0], [0, 0, 0]], "entries": [[0, 0, 6], [0, 0, 0], [0, 0, 0]]},
"past": [{"entries": [[0, 0, 0], [0, 0, 0], [0, 0, 0]], "candidates": [[[], [], [6]], [[], [], []], [[], [], []]]}],
"future": []}"""


def reload_with(page, saved):
    page.evaluate("saved => { localStorage.clear(); localStorage.setItem('gridwright-game', saved) }", saved)
    page.reload()


def games(page):
    return page.locator(".shelf li")


def test_other_tabs_and_new_puzzles_destroy_no_game(play, new_page, address):
    first = play(SUDOKU_RECORD | {"title": "Monday"})
    enter(first, "r1c3", "4")
    expect_cell(first, "r1c3", "4")
    second = new_page(link(address, MAGIC), beside=first)
    enter(second, "r1c3", "6")
    button(second, "New").click()
    second.get_by_label("Size").select_option("4×4")
    button(second, "Start").click()
    expect(second.get_by_role("gridcell")).to_have_count(16)

    second.close()  # a tab behind another is drawn seldom, and each click would wait for that
    first.reload()
    expect_cell(first, "r1c3", "4")
    button(first, "Undo").click()
    expect_cell(first, "r1c3", "empty")
    button(first, "Games").click()
    expect(games(first)).to_contain_text(["Sudoku Monday", "Easy", "Magic square"])
    first.get_by_role("button", name="Magic square").click()
    expect_cell(first, "r1c3", "6")

    button(first, "Games").click()
    for name in ("Delete", "Bring back"):
        button(games(first).filter(has_text="Monday"), name).click()
    button(games(first).filter(has_text="Magic square"), "Delete").click()
    button(first, "Close").click()
    expect(first.locator("#label")).to_have_text("Monday")
    button(first, "Games").click()
    expect(games(first)).to_have_count(2)


def test_two_tabs_on_one_game_keep_each_other_s_moves(play, new_page, address):
    first = play(MAGIC)
    second = new_page(address, beside=first)
    enter(second, "r1c3", "6")
    expect_cell(first, "r1c3", "6")
    enter(first, "r2c1", "9")
    expect_cell(second, "r2c1", "9")
    expect_cell(second, "r1c3", "6")


FILL_STORAGE = """() => {
  for (let size = 1 << 22, count = 0; size; ) {
    try { localStorage.setItem(`other-${count++}`, "x".repeat(size)) } catch { size >>= 1 }
  }
}"""


def test_a_full_storage_is_told_and_deleting_a_game_mends_it(play, address):
    page = play(SUDOKU_RECORD)
    page.goto(link(address, MAGIC))
    expect_cell(page, "r1c1", "2, given")
    page.evaluate(FILL_STORAGE)
    enter(page, "r1c3", "6")
    expect(page.locator("#unsaved")).to_contain_text("not being saved")
    button(page, "Games").click()
    button(games(page).filter(has_text="Sudoku"), "Delete").click()
    expect(page.locator("#unsaved")).to_be_empty()
    page.reload()
    expect_cell(page, "r1c3", "6")


def expect_the_game_of_version_1(page):
    expect(page.locator("main h2")).to_have_text("Survo puzzle easy Päivän ristikko")
    for name, contents in {
        "A1": "1, given",
        "A2": "4",
        "B1": "empty, marks 2 3 5 6",
        "C1": "empty, marks 2 3 5",
    }.items():
        expect_cell(page, name, contents)


def test_a_link_and_a_saved_game_of_version_1_open_whole(new_page, address):
    page = new_page(address + (SAVED / "version-1.link").read_text().strip())
    expect_the_game_of_version_1(page)
    reload_with(page, (SAVED / "version-1.json").read_text(encoding="utf-8"))
    expect_the_game_of_version_1(page)
    button(page, "Redo").click()
    expect_cell(page, "C2", "6")
    page.reload()  # it is now saved in today's shape
    for name, marks in [("C2", "2 3 5 6"), ("C1", "2 3 5 6"), ("A2", "2 3 4 5 6"), ("B1", "2")]:
        button(page, "Undo").click()
        expect_cell(page, name, f"empty, marks {marks}")
    button(page, "Undo").click()
    expect_cell(page, "B1", "empty")
    expect(button(page, "Undo")).to_be_disabled()


def test_links_and_saved_games_that_state_no_version_open(new_page, address):
    page = new_page(f"{address}#{OLD_LINK}")
    expect_cell(page, "r1c2", "7, given")
    reload_with(page, OLD_SAVE)
    expect_cell(page, "r1c3", "6")
    button(page, "Undo").click()
    expect_cell(page, "r1c3", "empty, marks 6")


def test_a_game_from_a_later_release_is_refused_and_kept(play, address):
    page, later = play(MAGIC), json.dumps(json.loads(OLD_SAVE) | {"version": 99})
    page.goto(f"{address}#version=99&{OLD_LINK}")
    expect(page.locator("#error")).to_contain_text("The link is from a later Gridwright")
    page.goto(f"{address}#")
    reload_with(page, later)
    expect(page.locator("#error")).to_contain_text("The saved game is from a later Gridwright")
    assert page.evaluate("localStorage.getItem('gridwright-game')") == later


def test_a_link_that_is_cut_off_says_so(play, address):
    page = play(MAGIC)
    for length in (12, 40, 41, 42, 43):
        page.goto(address + (SAVED / "version-1.link").read_text()[:length])
        expect(page.locator("#error")).to_have_text("The link is damaged. Was all of it copied?")
        button(page, "Dismiss").click()
        expect(page.locator("#error")).to_be_empty()


@pytest.mark.parametrize(
    ("dialog", "submit"), [("New", "Start"), ("Print", "Make the PDF"), ("Open", "Open it"), ("Share", "Copy")]
)
def test_keys_after_a_refusal_stay_in_the_dialog(play, dialog, submit):
    page = play(MAGIC, viewport={"width": 900, "height": 320})
    enter(page, "r1c3", "6")
    button(page, dialog).click()
    page.route("**/api/{generate,booklet}?*", lambda route: route.fulfill(status=422, json={"error": "refused"}))
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error('refused')) }")
    button(page, submit).click()
    expect(alert(page)).not_to_be_empty()
    expect(alert(page)).to_be_in_viewport(ratio=1)
    expect(button(page, submit)).to_be_focused()
    page.evaluate("document.activeElement.blur()")  # even so
    for key in ("5", "Backspace", "Control+z", "Escape"):
        page.keyboard.press(key)
    enter(page, "r2c1", "9")
    expect_cell(page, "r2c1", "9")
    assert cell(page, "r1c3").get_attribute("aria-label") == "r1c3: 6"
    forgive(page, "status of 4")
