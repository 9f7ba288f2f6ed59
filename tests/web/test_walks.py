"""Walking through the methods."""

import re

import numpy as np
import pytest
from browsing import MAGIC, PHONE, button
from playwright.sync_api import expect
from support import SURVO, SURVO_SOLVED

import gridwright as gw

# Too open for the techniques alone.
NEEDS_CASES = {"kind": "survo", "row_sums": [51, 36, 32, 17], "column_sums": [51, 42, 26, 17]}


def frames(api, record, **query):
    count = api.post("walk", params=query, json=record).json()["frames"]
    return [api.post("walk", params=query | {"frame": frame}, json=record).json() for frame in range(1, count + 1)]


def test_the_matrix_method_decodes_each_number_to_its_cell(api):
    walk = frames(api, SURVO, method="matrix")
    told = [re.fullmatch(r"Under (\d+) is the code (\d+)\. It stands in (.)(.), .*", each["text"]) for each in walk]
    told = [match.groups() for match in told if match]
    assert [int(SURVO_SOLVED[int(row) - 1]["ABCD".index(column)]) for *_, column, row in told] == list(range(1, 17))
    assert [int(code) for _, code, *_ in told] == [10, 22, 7, 2, 8, 33, 5, 3, 45, 12, 11, 13, 1, 4, 9, 36]
    assert "Coding grid" in walk[1]["work"]


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "phone"])
def test_the_answer_s_row_is_whole_and_coloured_like_the_cells(play, options):
    page = play(SURVO, **options)
    button(page, "Walk through").click()
    page.get_by_label("Method").select_option("matrix")
    expect(page.locator("#frame-title")).to_have_text("The matrix method")
    page.get_by_role("slider").fill("14")
    expect(page.locator("#frame-text")).to_have_text("Under 1 is the code 10. It stands in A2, so 1 goes there.")
    assert page.locator("#work div").evaluate("box => box.scrollWidth <= box.clientWidth")
    in_the_row = page.locator("#work td").evaluate_all("all => all.map(each => getComputedStyle(each).backgroundColor)")
    cells = page.locator('#picture [fill^="hsl"]').evaluate_all("all => all.map(each => getComputedStyle(each).fill)")
    assert len(set(cells)) == 16 and cells == [in_the_row[number - 1] for number in np.ravel(SURVO_SOLVED)]

    button(page, "Play").click()
    button(page, "Walk through").click()
    expect(page.locator("#frame-title")).to_have_text("Decoding 1")


@pytest.mark.parametrize("givens", [MAGIC["givens"], [[0, 0, 0], [0, 5, 0], [4, 3, 8]]])
def test_backtracking_skips_the_givens(api, givens):
    record = {"kind": "magic", "givens": givens}
    count = api.post("walk", params={"method": "backtrack"}, json=record).json()["frames"]
    numbers = [*range(2, min(count, 30)), count]
    texts = [api.post("walk", params={"method": "backtrack", "frame": n}, json=record).json()["text"] for n in numbers]
    given = tuple(f"r{row + 1}c{column + 1}" for row, column in np.argwhere(givens))
    assert not any(text.startswith(given) for text in texts)
    assert texts[-1] in ("r3c3 = 8: a solution.", "The cells that are left are givens, and they fit.")


def test_a_case_split_can_be_skipped_or_folded_and_its_end_is_marked(play):
    explanation = gw.Survo.from_record(NEEDS_CASES).explain()
    number = next(number for number, step in enumerate(explanation, 1) if step.branches)
    page = play(NEEDS_CASES)
    title = page.locator("#frame-title")
    button(page, "Walk through").click()
    expect(title).to_have_text("The start")
    page.get_by_role("slider").fill(str(number + 2))
    expect(title).to_contain_text(f"Step {number}, case 1")
    button(page, "Skip to the end of this step").click()
    expect(title).to_have_text(f"Step {number}: end of the case split")
    page.get_by_label("Fold chains and case splits").check()
    expect(page.locator("#counter")).to_have_text(f"{number + 1} / {len(explanation) + 2}")
    button(page, "Next").click()
    expect(title).to_contain_text(f"Step {number + 1}:")
