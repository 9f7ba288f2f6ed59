"""Puzzles and shorthands for the tests of the page."""

import base64
import json

from playwright.sync_api import expect
from support import ROOT, SUDOKU, grid

SAVED = ROOT / "tests" / "web" / "saved"
SUDOKU_RECORD = {"kind": "sudoku", "givens": grid(SUDOKU).tolist()}
LO_SHU = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
MAGIC = {"kind": "magic", "givens": [[2, 7, 0], [0, 0, 0], [0, 0, 0]]}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def link(address, record):
    return f"{address}#game={base64.urlsafe_b64encode(json.dumps(record).encode()).decode()}"


def button(page, name):
    return page.get_by_role("button", name=str(name), exact=True)


def cell(page, name):
    return page.locator(f'[role=gridcell][aria-label^="{name}:"]')


def expect_cell(page, name, contents):
    expect(cell(page, name)).to_have_attribute("aria-label", f"{name}: {contents}")


def expect_advice(page, text):
    expect(page.locator("#advice-text")).to_contain_text(text)


def enter(page, name, *keys):
    cell(page, name).click()
    for key in keys:
        page.keyboard.press(key)


def alert(page):
    return page.get_by_role("dialog").get_by_role("alert")


def paste(page, text):
    button(page, "Open").click()
    page.get_by_label("Paste").fill(text)
    button(page, "Open it").click()


def forgive(page, words):
    """The browser logs every refusal as an error."""
    page.errors[:] = [error for error in page.errors if words not in error]
