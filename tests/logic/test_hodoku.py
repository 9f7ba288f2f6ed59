"""Bernhard Hobiger's regression cases for HoDoKu: a position, a technique, and what it must eliminate or place."""

from collections import Counter

from benchmarks.reglib import cases, passes


def test_all_but_a_few_cases_give_exactly_the_same_outcome(corpus):
    ours = list(cases(corpus / "sudoku/hodoku_reglib.txt"))
    failing = Counter(case.code[:2] for case in ours if not passes(case))
    assert len(ours) == 1094
    assert failing == {"03": 3, "04": 2, "07": 10, "09": 4}
