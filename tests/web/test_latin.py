"""The four kinds of Latin square on the page."""

import re

import pytest
from browsing import button, cell, expect_advice
from latin_samples import KINDS

import gridwright as gw


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_played_to_its_end(play, kind):
    (puzzle,) = gw.generate(kind, size=4, grade="easy", seed=1)
    page = play({key: value for key, value in puzzle.record().items() if key in ("kind", "givens", "constraints")})
    cell(page, "r1c1").click()
    for row, numbers in enumerate(puzzle.extra["solution"]):  # by keys, to and fro, since each click waits for frames
        for number in numbers[::-1] if row % 2 else numbers:
            page.keyboard.press(str(number))
            page.keyboard.press("ArrowLeft" if row % 2 else "ArrowRight")
        page.keyboard.press("ArrowDown")
    expect_advice(page, "Solved")


def test_the_form_chooses_the_operators(play):
    page = play({"kind": "latin", "size": 3})
    button(page, "New").click()
    page.get_by_role("dialog").locator("[name=kind]").select_option("calcudoku")
    page.get_by_role("dialog").locator("[value=×]").check()
    with page.expect_response(re.compile("api/generate")) as answer:
        button(page, "Start").click()
    assert set(re.findall(r'"op": ?"(.)"', answer.value.text())) == {"*"}
