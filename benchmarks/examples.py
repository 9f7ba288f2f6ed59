"""Looks for better examples for the lessons, among puzzles that it generates, and stores them.

    python -m benchmarks.examples SOURCE SECONDS [SEED]

An example is better if fewer of the easier techniques have a step in it, then if its step leads to a number, and then if
the step is told in fewer words. The patterns of the very hardest puzzles hardly ever come by chance, so two sources start
from a few givens that invite them.
"""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

from gridwright.families.family import Family
from gridwright.kernels.structs import Bytes
from gridwright.lessons.examples import FILE, Example, stored_examples
from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.ladder import Ladder
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.logic.space import space_of
from gridwright.logic.technique import Level
from gridwright.search.deadline import Deadline
from gridwright.sudoku.generator.grids import NO_SYMMETRY, dug_further, full_grids, solved
from gridwright.sudoku.lanes.digging import dig_grids
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.rating import follow

KEPT = 3  # examples of each technique
ENOUGH_OFFERS = 12  # of those that need nothing easier
NO_LIMIT = Deadline(None)
LADDER = Sudoku("." * 81).ladder()
NAMES = LADDER.names
ALONE = {name: LADDER.only(name) for name in NAMES}
SIMPLE = LADDER.common.where(lambda technique: technique.level < Level.CHAINS)
BASIC = LADDER.common.up_to(3.6)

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
        if all(example.givens != other.givens for _, other in best) and (step := ALONE[name].first_step(board, NO_LIMIT)):
            leads_on = bool(step.placements or LADDER.singles.first_finding(board.after(step.finding), NO_LIMIT))
            best.append(((NAMES.index(easiest), leads_on, -len(step.text)), example))
            self.best[name] = sorted(best, key=lambda pair: pair[0], reverse=True)[:KEPT]

    def offer_path(self, puzzle: Sudoku, board: Board, ladder: Ladder) -> None:
        """The positions on the way. The expert techniques are slow, and so tried only where the common step is a hard one."""
        while not board.is_full and (found := ladder.first_finding(board, NO_LIMIT)):
            if found[0].level >= Level.CHAINS or self.wants(found[0].name, found[0].name):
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


def patterns(collection: Collection, random: Generator) -> None:
    """Any minimal puzzles, sifted in compiled code for the patterns that are still wanted."""
    grids = dug_further(full_grids(GRIDS_AT_ONCE, random), random)
    log = follow(SIMPLE, grids, None)
    is_wanted = np.array([collection.wants(each.name, each.name) for each in SIMPLE.techniques])
    for puzzle, board in _puzzles(grids[log.reduced(np.maximum, is_wanted[log.rungs]) > 0][:8]):
        collection.offer_path(puzzle, board, SIMPLE)


def chains(collection: Collection, random: Generator) -> None:
    for puzzle, board in _puzzles(_beyond(SIMPLE, dug_further(full_grids(16, random), random))):
        collection.offer_path(puzzle, board, LADDER.common)


def forcing(collection: Collection, random: Generator) -> None:
    for puzzle, board in _puzzles(_beyond(LADDER.without_forcing, dug_further(full_grids(64, random), random))):
        for step in LADDER.common.run(board, NO_LIMIT):
            if step.level is Level.FORCING_CHAINS:
                collection.offer(puzzle, step.board)


def loops(collection: Collection, random: Generator) -> None:
    """Corner boxes with 1 to 4 on their diagonals, and larger numbers at their centres and between those."""
    starts = np.zeros((GRIDS_AT_ONCE * 8, 9, 9), np.uint8)
    for start in starts:
        for top, left in np.ndindex(2, 2):
            corners = ([0, 2], [0, 2]) if random.random() < 0.5 else ([0, 2], [2, 0])
            start[6 * top :, 6 * left :][corners] = random.permutation([1, 2] if top == left else [3, 4])
        start[[1, 1, 7, 7], [1, 7, 1, 7]] = random.permutation(range(5, 10))[:4]
        start[[1, 7], random.integers(3, 6, 2)], start[random.integers(3, 6, 2), [1, 7]] = random.integers(5, 10, (2, 2))
        start[4, 4] = random.integers(1, 10)
    is_centre = np.pad(np.ones((3, 3), bool), 3).ravel()
    is_outer = np.isin(np.arange(9), [0, 1, 2, 6, 7, 8])
    is_kept = np.outer(is_outer, is_outer).ravel() | np.isin(np.arange(81) // 9, [1, 7]) | np.isin(np.arange(81) % 9, [1, 7])
    starts = starts.reshape(-1, 81)
    counts, solutions = solved(starts)
    grids = np.where(is_kept | ~is_centre & (solutions <= 4), starts, solutions)[counts > 0]
    grids = grids[solved(grids, 2)[0] == 1][:GRIDS_AT_ONCE]
    orders = NO_SYMMETRY.orders(len(grids), random)
    grids = dig_grids(grids, np.where(is_kept[orders], 1, orders), NO_SYMMETRY.sizes, np.zeros(len(grids), np.intp))
    for puzzle, board in _puzzles(_beyond(LADDER.without_forcing, grids)[:2]):
        for step in LADDER.without_forcing.run(board, NO_LIMIT):
            board = step.board.after(step.finding)
        collection.offer(puzzle, board)


TRIDAGON = np.ravel_multi_index(([0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5], [0, 1, 2, 3, 4, 5, 0, 1, 2, 5, 4, 3]), (9, 9))


def tridagons(collection: Collection, random: Generator) -> None:
    """Eleven of the twelve cells hold 1 to 3. Their other candidates are struck out, as if by earlier steps."""
    starts = np.zeros((GRIDS_AT_ONCE * 8, 81), np.uint8)
    starts[:, TRIDAGON] = random.permuted(np.tile([1, 2, 3], (len(starts), 4, 1)), axis=2).reshape(-1, 12)
    guardian = random.choice(TRIDAGON)
    starts[:, guardian] = 4
    starts[:, [8, 25, 42, 56, 64, 75]] = random.integers(4, 10, (len(starts), 6))
    counts, solutions = solved(starts)
    may_be_given = (solutions > 3) | np.pad(np.ones((3, 3), bool), (6, 0)).ravel()
    may_be_given[:, guardian] = False
    grids = np.where(may_be_given, solutions, 0)[counts > 0].astype(np.uint8)
    grids = np.repeat(grids[solved(grids, 2)[0] == 1], 8, axis=0)[:GRIDS_AT_ONCE]
    for puzzle, board in _puzzles(_beyond(BASIC, dug_further(grids, random)) if len(grids) else grids):
        space = space_of(board.rules)
        extras = space.in_cells(set(TRIDAGON.tolist()) - {guardian}) & ~sum(space.numbers[:3])
        board = board.after(Finding(eliminations=space.candidates(extras)))
        for step in SIMPLE.run(board, NO_LIMIT):
            board = step.board.after(step.finding)
        if not board.is_full and ALONE["tridagon"].first_finding(board, NO_LIMIT):
            collection.offer(puzzle, board)


def main(source: str, seconds: str, seed: str = "0") -> None:
    collection, random, end = Collection(), np.random.default_rng(int(seed)), time.process_time() + float(seconds)
    sources = {each.__name__: each for each in (patterns, chains, forcing, loops, tridagons)}
    rounds = 0
    while time.process_time() < end:
        sources[source](collection, random)
        rounds += 1
    collection.save()
    print(rounds)
    for name, best in collection.best.items():
        if len(best) < KEPT or best[-1][1].easier:
            print(f"{name}: {[example.easier or 'needed' for _, example in best]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
