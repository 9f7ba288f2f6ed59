import numpy as np
from support import HARD_SUDOKU, HARDEST_SUDOKU, SUDOKU, grid

import gridwright as gw
from gridwright.core.errors import TimedOut
from gridwright.sudoku.chains.families import LEVEL_2, LEVEL_4, LEVEL_5
from gridwright.sudoku.chains.finder import ChainFinder
from gridwright.sudoku.chains.geometry import NAME_AT

GOLDEN_NUGGET = "000000039000001005003050800008090006070002000100400000009080050020000600400700000"
LOKI = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."  # the first known of depth 3


def printed(ratings):
    return [f"{er}/{ep}/{ed}" for er, ep, ed in zip(ratings.er, ratings.ep, ratings.ed, strict=True)]


def test_ratings_agree_with_the_published_ones(corpus):
    lines = (corpus / "sudoku/se_nested.txt").read_text().splitlines()
    puzzles, published = zip(*map(str.split, lines[:90:2] + lines[90::10]), strict=True)
    ratings = gw.rate_many(puzzles)
    assert np.mean(np.array(printed(ratings)) == published) >= 0.98
    assert not ratings.lower_bound.any()


def test_one_puzzle_on_several_threads():
    assert printed(gw.rate_many([GOLDEN_NUGGET], threads=3)) == ["11.9/11.9/11.3"]


def test_a_time_out_gives_a_marked_lower_bound(monkeypatch):
    best_step = ChainFinder.best_step

    def until_nested(finder, family, *rest):
        if family == LEVEL_2:
            raise TimedOut
        return best_step(finder, family, *rest)

    monkeypatch.setattr(ChainFinder, "best_step", until_nested)
    rating = gw.Sudoku(GOLDEN_NUGGET).rate()
    assert (rating.grade, rating.er, rating.lower_bounds, rating.te_depth) == ("extreme", 9.5, ("er", "ep", "ed"), 2)
    assert gw.rate_many([SUDOKU, GOLDEN_NUGGET]).lower_bound.tolist() == [False, True]


def test_depths():
    puzzles = [SUDOKU, HARD_SUDOKU, HARDEST_SUDOKU, LOKI, "." * 81]
    np.testing.assert_array_equal(gw.rate_many(puzzles).te_depth, [0, 1, 2, 3, np.nan])
    assert gw.Sudoku(HARD_SUDOKU).rate().record()["te_depth"] == 1


def after_singles(possible):
    while True:
        options = possible[NAME_AT]
        true = np.zeros_like(possible)
        true[NAME_AT[options & (options.sum(axis=1, keepdims=True) == 1)]] = True
        rivals = NAME_AT[true[NAME_AT].sum(axis=1, keepdims=True) > true[NAME_AT]]
        if not possible[rivals].any():
            return possible
        possible[rivals] = False


def after_trials(possible):
    """Depth 1, straight from its definition."""
    for name in np.flatnonzero(possible):
        assumed = possible & ((np.arange(729) // 9 != name // 9) | (np.arange(729) == name))
        if possible[name] and not after_singles(assumed)[NAME_AT].any(axis=1).all():
            return after_trials(after_singles(possible & (np.arange(729) != name)))
    return possible


def test_depths_follow_their_definition(corpus):
    lines = [(corpus / f"sudoku/se_{name}.txt").read_text().splitlines() for name in ("rated", "nested")]
    grids = np.array([grid(line.split()[0]) for line in lines[0][::300] + lines[1][:30:10]])
    for givens, depth in zip(grids, gw.rate_many(grids).te_depth, strict=True):
        cells = givens.reshape(-1, 1)
        singles = after_singles(((cells == 0) | (cells == np.arange(1, 10))).ravel())
        assert depth == sum(int(left.sum() > 81) for left in (singles, after_trials(singles)))


def test_the_chains_that_are_told_have_the_same_ratings(corpus):
    for line in (corpus / "sudoku/se_nested.txt").read_text().splitlines()[:30]:
        assert max(step.rating for step in gw.Sudoku(line.split()[0]).explain(ladder="rating")) == 9.4


def test_the_deepest_level_solves_a_puzzle_of_depth_three(corpus, monkeypatch):
    """No puzzle that we know needs it, so here it has to stand in for the level below."""
    givens = (corpus / "sudoku/se_nested.txt").read_text().splitlines()[-1].split()[0]
    best_step, steps = ChainFinder.best_step, []

    def one_deeper(finder, family, *rest):
        step = None if family == LEVEL_4 else best_step(finder, family, *rest)
        steps.extend([step] * (family == LEVEL_5))
        return step

    monkeypatch.setattr(ChainFinder, "best_step", one_deeper)
    assert not gw.rate_many([givens]).lower_bound[0]
    solution = gw.Sudoku(givens).solve().solution.ravel()
    assert steps
    assert all((solution[step.cell] == step.number + 1) == step.holds for step in steps)
