"""The four kinds of Latin square on the page."""

import pytest
from browsing import enter, expect_advice
from latin_samples import KINDS

import gridwright as gw


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_played_to_its_end(play, kind):
    (puzzle,) = gw.generate(kind, size=4, grade="easy", seed=1)
    page = play({key: value for key, value in puzzle.record().items() if key in ("kind", "givens", "constraints")})
    for row, numbers in enumerate(puzzle.extra["solution"], 1):
        for column, number in enumerate(numbers, 1):
            if not puzzle.givens[row - 1, column - 1]:
                enter(page, f"r{row}c{column}", str(number))
    expect_advice(page, "Solved")
