import csv
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

import gridwright as gw
from benchmarks import shuffle, table
from benchmarks.records import Grids
from benchmarks.sections.rating import as_grids, ranks, read_rated
from benchmarks.settings import Settings
from benchmarks.timing import race, timed
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.logic.score import PLAYED_SINGLES, STEEPNESS
from gridwright.sudoku.rating import follow, scores, scoring_ladder

Floats = NDArray[np.float64]

SPEARMAN = 0.84  # with D_TO, on all the puzzles
CHOICES = range(11)  # of the steepness
FOLDS, REPEATS = 10, 20


def run(settings: Settings) -> Iterator[table.Row]:
    """the score against players' times, its fit and cross-validation, its speed, and its change under shuffling"""
    timed_by_players, rated = (
        settings.corpus_file(f"sudoku/{name}") for name in ("human_difficulty.csv", "se_rated.txt")
    )
    if not (timed_by_players and rated):
        yield table.skipped("The score", "the corpus")
        return
    rows = list(csv.DictReader(timed_by_players.read_text().splitlines()))
    grids = as_grids([row["puzzle"] for row in rows])
    measures = {name: np.array([row[name] for row in rows], float) for name in ("D_TO", "D_TR")}
    yield from _against_players(grids, measures, settings.rng())
    _, grids, printed = read_rated(rated)
    by_singles = gw.rate_many(grids).te_depth == 0
    yield _when_shuffled("singles solve", grids[by_singles], settings)
    yield _when_shuffled("other, to ER 7.5", grids[~by_singles & (printed[:, 0] <= 7.5)], settings)


def _spearman(values: Floats, others: Floats) -> float:
    return float(np.corrcoef(ranks(values), ranks(others))[0, 1])


def _scores_with(steepness: int, grids: Grids) -> Floats:
    ladder = scoring_ladder(PLAYED_SINGLES.tuned(size=steepness))
    batches = np.array_split(grids, len(grids) // GRIDS_AT_ONCE + 1)
    return np.concatenate([scores(follow(ladder, batch, None)) for batch in batches])


def _best(choices: Floats, times: Floats) -> int:
    return int(np.argmax([_spearman(choice, times) for choice in choices]))


def _held_out(choices: Floats, times: Floats, random: np.random.Generator) -> Floats:
    """Each fold is scored with the choice that suits the other folds, in units of its median there."""
    folds, found = random.permutation(len(times)) % FOLDS, np.empty(len(times))
    for fold in range(FOLDS):
        seen = folds != fold
        chosen = choices[_best(choices[:, seen], times[seen])]
        found[~seen] = chosen[~seen] / np.median(chosen[seen])
    return found


def _against_players(grids: Grids, measures: dict[str, Floats], random: np.random.Generator) -> Iterator[table.Row]:
    ratings, choices = gw.rate_many(grids, score=True), np.array([_scores_with(each, grids) for each in CHOICES])
    yield table.Row(
        "Steepness that fits D_TO best", str(CHOICES[_best(choices, measures["D_TO"])]), f"in use {STEEPNESS}"
    )
    repeats = [_held_out(choices, measures["D_TO"], random) for _ in range(REPEATS)]
    for which, among in (("all", ratings.te_depth >= 0), ("singles solve", ratings.te_depth == 0)):
        for name, times in measures.items():
            score, er, *held_out = (
                _spearman(each[among], times[among]) for each in (ratings.score, ratings.er, *repeats)
            )
            figures = f"{np.mean(held_out):.3f} cross-validated; {score:.3f} as it is"
            row = table.Row(f"Spearman with {name}, {which} ({among.sum()})", figures, f"ER {er:.3f}")
            if (which, name) == ("all", "D_TO"):
                row = row._replace(target=str(SPEARMAN), verdict=table.verdict(bool(np.mean(held_out) >= SPEARMAN)))
            yield row


def _when_shuffled(which: str, grids: Grids, settings: Settings) -> table.Row:
    rate = partial(gw.rate_many, threads=1, score=True)
    change = abs(rate(shuffle.sudoku(grids, settings.rng())).score / rate(grids).score - 1)
    seconds = race({"ours": lambda: timed(partial(rate, grids))[0]}, settings.runs)["ours"] / len(grids)
    changes = f"{np.mean(change == 0):.1%} stay the same, and 95% within {np.quantile(change, 0.95):.0%}"
    return table.Row(f"rate_many with scores, {which} ({len(grids):,})", f"{table.rate(seconds)}; shuffled, {changes}")
