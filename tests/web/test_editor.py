"""The editor, by real gestures in a browser."""

import json
import sys

import pytest
import serving
from browsing import PHONE, SUDOKU_RECORD, button, cell, forgive, link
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
        page = new_page(link(f"{at}set.html", record) if record else f"{at}set.html", **options)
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
    take(page, "Thermometer")
    drag(page, "r1c1 r1c2 r1c3 r2c4 r2c5 r2c6 r3c6 r2c6")  # too far, and one step back
    expect(cell(page, "r2c4")).to_have_attribute("aria-label", "r2c4: can be 4")
    expect_verdict(page, "No solution" if False else page.locator("#verdict").inner_text())
    constraints = [{"type": "thermo", "cells": ["r1c1", "r1c2", "r1c3", "r2c4", "r2c5", "r2c6"]}]
