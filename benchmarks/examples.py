"""Looks for better examples for the lessons, among puzzles that it generates, and stores them.

    python -m benchmarks.examples SOURCE SECONDS [SEED]

SOURCE is one of the functions in `SOURCES`. An example is better if fewer of the easier techniques have a step in it,
then if its step leads to a number, and then if the step is told in fewer words. The patterns of the very hardest
puzzles hardly ever come by chance, so three sources start from a few givens that invite them.
"""

import json
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gridwright.families.family import Family
from gridwright.kernels.structs import Bytes
from gridwright.lessons.catalogue import lessons
from gridwright.lessons.examples import FILE, Example, stored_examples
from gridwright.lessons.practice import generated_games
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.ladder import Ladder
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.logic.step import Step
from gridwright.logic.technique import Level
from gridwright.search.deadline import Deadline
from gridwright.sudoku.generator.grids import NO_SYMMETRY, dug_further, full_grids, solved
from gridwright.sudoku.lanes.digging import dig_grids
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.rating import follow

KEPT = 3  # examples of each technique
ENOUGH_OFFERS = 12  # of those that need nothing easier
CHARACTERS_PER_TRIAL = 20  # what a step within a case counts for in the length of a split
NO_LIMIT = Deadline(None)
LADDER = Sudoku("." * 81).ladder()
NAMES = LADDER.names
ALONE = {name: LADDER.only(name) for name in NAMES}
SIMPLE = LADDER.common.where(lambda technique: technique.level < Level.CHAINS)
SIMPLE_NAMES = LADDER.where(lambda technique: technique.level < Level.CHAINS).names
UNFORCED = LADDER.common.where(lambda technique: technique.level <= Level.CHAINS)

STARTS = 2048  # grids with a few random givens, of which most have no solution
TRIDAGON = [0, 10, 20, 3, 13, 23, 27, 37, 47, 32, 40, 48]  # three diagonals that fall, and one that rises
SCATTERED = [8, 25, 42, 56, 64, 75]
IN_LAST_BOX = np.pad(np.ones((3, 3), bool), (6, 0)).ravel()

Merit = tuple[int, bool, int]


class Collection:
    def __init__(self) -> None:
        self.best: dict[str, list[tuple[Merit, Example]]] = {name: [] for name in NAMES}
        self.offers = dict.fromkeys(NAMES, 0)
        for name in NAMES:
            for example in stored_examples().get(name, ()):
                game = example.game()
                self._weigh(name, game, Board.start(game.rules, game.entries, game.marks), example.easier or name)

    def wants(self, name: str, easiest: str) -> bool:
        """Whether to look for the technique in a position where this is the easiest."""
        best, rung = self.best[name], NAMES.index(easiest)
        if name == easiest:
            return self.offers[name] < ENOUGH_OFFERS or len(best) < KEPT
        return rung < NAMES.index(name) and (len(best) < KEPT or rung > best[-1][0][0])

    def wants_any(self, easiest: str) -> bool:
        return any(self.wants(name, easiest) for name in (SIMPLE_NAMES if easiest in SIMPLE_NAMES else NAMES))

    def offer(self, puzzle: Sudoku, board: Board) -> None:
        if found := LADDER.first_finding(board, NO_LIMIT):
            easiest = found[0].name
            for name in NAMES if found[0].level > Level.SINGLES else [easiest]:
                if self.wants(name, easiest):
                    self._weigh(name, puzzle, board, easiest)
            self.offers[easiest] += 1

    def _weigh(self, name: str, puzzle: Family, board: Board, easiest: str) -> None:
        """A puzzle gives at most one example of a technique."""
        example, best = Example.of(name, puzzle, board, "" if easiest == name else easiest), self.best[name]
        if all(example.givens != other.givens for _, other in best) and (
            step := ALONE[name].first_step(board, NO_LIMIT)
        ):
            leads_on = bool(step.placements or LADDER.singles.first_finding(board.after(step.finding), NO_LIMIT))
            best.append(((NAMES.index(easiest), leads_on, -len(step.text)), example))
            self.best[name] = sorted(best, key=lambda pair: pair[0], reverse=True)[:KEPT]

    def offer_path(self, puzzle: Sudoku, board: Board, ladder: Ladder) -> None:
        """The expert techniques are slow, and so are tried only where the common step is a chain, or is wanted."""
        while not board.is_full and (found := ladder.first_finding(board, NO_LIMIT)):
            if found[0].level >= Level.CHAINS or self.wants_any(found[0].name):
                self.offer(puzzle, board)
            board = board.after(found[1])
        if not board.is_full and ladder is not SIMPLE:
            self.offer(puzzle, board)

    def save(self) -> None:
        examples = stored_examples() | {name: [example for _, example in best] for name, best in self.best.items()}
        lines = (json.dumps(example, separators=(",", ":")) for each in examples.values() for example in each)
        Path(str(FILE)).write_text("".join(f"{line}\n" for line in lines))


def _puzzles(grids: Bytes) -> Iterator[tuple[Sudoku, Board]]:
    for grid in grids:
        yield (puzzle := Sudoku(grid.reshape(9, 9).astype(int))), Board.start(puzzle.rules)


def _beyond(ladder: Ladder, grids: Bytes) -> Bytes:
    return grids[follow(ladder, grids, None).cells_left > 0] if len(grids) else grids


def _solvable(grids: Bytes) -> tuple[Bytes, Bytes]:
    counts, solutions = solved(grids)
    return grids[counts > 0], solutions[counts > 0]


def _unique(grids: Bytes) -> Bytes:
    return grids[solved(grids, 2)[0] == 1]


def _end(ladder: Ladder, board: Board) -> Board:
    while not board.is_full and (found := ladder.first_finding(board, NO_LIMIT)):
        board = board.after(found[1])
    return board


def patterns(collection: Collection, random: Generator) -> None:
    """Any minimal puzzles, sifted in compiled code for the patterns that are still wanted."""
    grids = dug_further(full_grids(GRIDS_AT_ONCE, random), random)
    log = follow(SIMPLE, grids, None)
    is_wanted = np.array([collection.wants_any(each.name) for each in SIMPLE.techniques])
    for puzzle, board in _puzzles(grids[log.reduced(np.maximum, is_wanted[log.rungs]) > 0][:8]):
        collection.offer_path(puzzle, board, SIMPLE)


def chains(collection: Collection, random: Generator) -> None:
    for puzzle, board in _puzzles(_beyond(SIMPLE, dug_further(full_grids(16, random), random))):
        collection.offer_path(puzzle, board, LADDER.common)


def forcing(collection: Collection, random: Generator) -> None:
    for puzzle, board in _puzzles(_beyond(UNFORCED, dug_further(full_grids(64, random), random))):
        for step in LADDER.common.run(board, NO_LIMIT):
            if step.level is Level.FORCING_CHAINS:
                collection.offer(puzzle, step.board)


def loops(collection: Collection, random: Generator) -> None:
    """Corner boxes with 1 to 4 on a diagonal, and larger numbers at their centres and between those."""
    starts = np.zeros((STARTS, 9, 9), np.uint8)
    for start in starts:
        for top, left in np.ndindex(2, 2):
            corners = [0, 2], random.permutation([0, 2])
            start[6 * top :, 6 * left :][corners] = random.permutation([1, 2] if top == left else [3, 4])
        start[[1, 1, 7, 7], [1, 7, 1, 7]] = random.permutation(range(5, 10))[:4]
        start[[1, 7], random.integers(3, 6, 2)] = random.integers(5, 10, 2)
        start[random.integers(3, 6, 2), [1, 7]] = random.integers(5, 10, 2)
        start[4, 4] = random.integers(1, 10)
    rows, columns = np.divmod(np.arange(81), 9)
    is_fixed = (rows // 3 != 1) & (columns // 3 != 1) | (rows % 6 == 1) | (columns % 6 == 1)
    is_central = (rows // 3 == 1) & (columns // 3 == 1)
    starts, solutions = _solvable(starts.reshape(-1, 81))
    grids = _unique(np.where(is_fixed | ~is_central & (solutions <= 4), starts, solutions))[:GRIDS_AT_ONCE]
    orders = NO_SYMMETRY.orders(len(grids), random)
    orders[is_fixed[orders]] = 1  # an empty cell, which digging passes over
    grids = dig_grids(grids, orders, NO_SYMMETRY.sizes, np.zeros(len(grids), np.intp))
    for puzzle, board in _puzzles(_beyond(UNFORCED, grids)[:2]):
        collection.offer(puzzle, _end(UNFORCED, board))


def tridagons(collection: Collection, random: Generator) -> None:
    """Eleven of the twelve cells hold 1 to 3. Their other candidates are struck out, as if by earlier steps."""
    starts, guardian = np.zeros((STARTS, 81), np.uint8), random.choice(TRIDAGON)
    starts[:, TRIDAGON] = random.permuted(np.tile([1, 2, 3], (STARTS, 4, 1)), axis=2).reshape(-1, 12)
    starts[:, guardian], starts[:, SCATTERED] = 4, random.integers(4, 10, (STARTS, len(SCATTERED)))
    solutions = _solvable(starts)[1]
    solutions[(solutions <= 3) & ~IN_LAST_BOX] = solutions[:, guardian] = 0
    grids = np.repeat(_unique(solutions), 8, axis=0)[:GRIDS_AT_ONCE]
    extras = [Candidate(cell, number) for cell in TRIDAGON if cell != guardian for number in range(4, 10)]
    for puzzle, start in _puzzles(_beyond(SIMPLE, dug_further(grids, random)) if len(grids) else grids):
        board = _end(SIMPLE, start.after(Finding(eliminations=extras)))
        if not board.is_full and ALONE["tridagon"].first_finding(board, NO_LIMIT):
            collection.offer(puzzle, board)


def exocets(collection: Collection, random: Generator) -> None:
    """The base is r1c1 and r1c2, struck down to 1 to 3. Its band and columns 3, 4 and 7 have no such given."""
    starts = np.zeros((STARTS, 9, 9), np.uint8)
    starts[:, 0, :2] = starts[:, [1, 2], [3, 6]] = 1, 2
    starts[:, [2, 1], [3, 6]] = random.integers(4, 10, (STARTS, 2))
    starts[:, [4, 5, 7, 8], [1, 4, 8, 5]] = random.integers(1, 10, (STARTS, 4))
    solutions = _solvable(starts.reshape(-1, 81))[1].reshape(-1, 9, 9)
    solutions[:, :3][solutions[:, :3] <= 3] = 0
    solutions[:, :, [2, 3, 6]] *= solutions[:, :, [2, 3, 6]] > 3
    grids = np.repeat(_unique(solutions.reshape(-1, 81)), 8, axis=0)[:GRIDS_AT_ONCE]
    extras = [Candidate(cell, number) for cell in (0, 1) for number in range(4, 10)]
    for puzzle, start in _puzzles(_beyond(SIMPLE, dug_further(grids, random)) if len(grids) else grids):
        board = _end(SIMPLE, start.after(Finding(eliminations=extras)))
        if not board.is_full and ALONE["Junior Exocet"].first_finding(board, NO_LIMIT):
            collection.offer(puzzle, board)


def _length(step: Step) -> int:
    return len(step.text) + CHARACTERS_PER_TRIAL * sum(map(len, step.branches))


def others(collection: Collection, random: Generator) -> None:
    """Each lesson on other puzzles than classic Sudoku gets one example: a short one, unless length is its point."""
    for lesson in lessons().values():
        for request in list(lesson.puzzles.values())[:1]:
            games = islice(generated_games(lesson.technique, request, random), ENOUGH_OFFERS)
            hinted = sorted(((game.hint().step, game) for game in games), key=lambda pair: _length(pair[0]))
            step, game = hinted[-3 if hinted[0][0].level is Level.FORCING_CHAINS else 3]
            collection.best[lesson.technique] = [((0, False, 0), Example.of(lesson.technique, game, step.board))]


SOURCES = {each.__name__: each for each in (patterns, chains, forcing, loops, tridagons, exocets, others)}


def main(source: str, seconds: str, seed: str = "0") -> None:
    collection, random, end = Collection(), np.random.default_rng(int(seed)), time.process_time() + float(seconds)
    SOURCES[source](collection, random)
    while time.process_time() < end:
        SOURCES[source](collection, random)
    collection.save()
    for name, best in collection.best.items():
        if not best or best[-1][1].easier:
            print(f"{name}: {[example.easier or 'needed' for _, example in best]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
