"""Setters' links and variant rules on the page."""

import json

from browsing import MAGIC, alert, button, enter, expect_advice, expect_cell, forgive, link, paste
from playwright.sync_api import expect

SOLUTION = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
GRID = [[{"value": number, "given": True} for number in row] for row in SOLUTION]
GRID[0][0] = {}
WORDS = {"title": "<b>Odd</b>", "author": "A. Setter", "ruleset": "Normal rules.\\n<i>Mind</i> the gap."}


def test_rules_that_were_left_out_are_told_for_as_long_as_the_game_lasts(play):
    page = play(MAGIC)
    paste(page, json.dumps({"size": 4, "grid": GRID, "wormhole": [{"cells": ["R1C1"]}], **WORDS}))
    expect(alert(page)).to_contain_text("tick the box")
    forgive(page, "400")
    page.get_by_label("Open a link without").check()
    button(page, "Open it").click()
    expect(page.locator("#label")).to_have_text("<b>Odd</b> · by A. Setter")
    enter(page, "r1c1", "1")
    expect_advice(page, "Solved, by the rules that were understood")

    button(page, "Share").click()
    address = page.get_by_role("dialog").get_by_role("textbox").input_value()
    for visit in (page.reload, lambda: page.goto(address)):
        visit()
        expect(page.locator("#unread")).to_contain_text("wormhole")
        assert page.locator("#setter-rules").inner_text() == "Normal rules.\n<i>Mind</i> the gap."

    paste(
        page, link("http://127.0.0.1:1/", MAGIC | {"entries": [[0, 0, 6], [0] * 3, [0] * 3]})
    )  # only read, not followed
    expect_cell(page, "r1c3", "6")
    expect(page.locator("#unread")).to_be_empty()
    expect(page.locator("#setter")).to_be_hidden()


def test_a_black_dot_is_black_in_the_dark_theme_too(play):
    dots = [{"type": "ratio", "cells": ["r1c1", "r1c2"]}, {"type": "difference", "cells": ["r2c1", "r2c2"]}]
    page = play({"kind": "sudoku", "givens": [[0] * 4] * 4, "constraints": dots}, color_scheme="dark")
    fills = page.locator("#picture circle").evaluate_all(
        "dots => dots.sort((a, b) => a.cy.baseVal.value - b.cy.baseVal.value).map(dot => getComputedStyle(dot).fill)"
    )
    assert fills == ["rgb(0, 0, 0)", "rgb(254, 254, 254)"]
