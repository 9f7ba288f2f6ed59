"""Checks the ledger of a Survo census by other means than the census's own.

The vectors, the symmetries and the ledger's format are written out afresh here, so that they share no code with it.
"""

import argparse
import functools
import itertools
import math
import random
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from ortools.sat.python import cp_model

import gridwright as gw
from benchmarks.checks import WrongAnswerError, require

Sums = tuple[int, ...]

HEADING = re.compile(r".*: survo (\d+)x(\d+), (\d+) vectors .*; (\d+) shards")


def increasing_vectors(lines: int, length: int, start: Sums = ()) -> Iterator[Sums]:
    """In lexicographic order. The first k lines cannot hold less than the smallest numbers."""
    left, to_go = math.comb(lines * length + 1, 2) - sum(start), lines - len(start)
    least = max(start[-1] + 1 if start else 0, math.comb((len(start) + 1) * length + 1, 2) - sum(start))
    if to_go == 1:
        yield (*start, left)
        return
    for total in range(least, (left - math.comb(to_go, 2)) // to_go + 1):
        yield from increasing_vectors(lines, length, (*start, total))


class Audit:
    """Each check raises `WrongAnswerError`, or says what held. The table has no more columns than rows."""

    def __init__(self, ledger: Path, seed: int) -> None:
        heading, *lines = ledger.read_text().splitlines()
        parts = HEADING.fullmatch(heading)
        require(parts is not None, f"{ledger} is not the ledger of a whole Survo census")
        self.width, self.height, self.run, shard_count = map(int, parts.groups())
        shards = {int(line.partition(":")[0]): list(map(int, line.split()[1:-1])) for line in lines}
        require(sorted(shards) == list(range(shard_count)), "the ledger is not complete")
        self.shards, self.total = shards, sum(map(sum, shards.values()))
        self.random, self.solutions = random.Random(seed), list[np.ndarray]()
        self.columns = list(increasing_vectors(self.width, self.height))

    def complement(self, sums: Sums) -> Sums:
        cells = self.height * self.width
        return tuple(cells // len(sums) * (cells + 1) - total for total in reversed(sums))

    def rows(self) -> Iterator[tuple[int, Sums]]:
        """Those that do not come after their complement, with their ranks."""
        ranked = enumerate(increasing_vectors(self.height, self.width))
        return ((rank, sums) for rank, sums in ranked if sums <= self.complement(sums))

    def sample(self, count: int) -> list[tuple[int, Sums]]:
        """That many at random, and a tenth as many again of the rare ones that are their own complement."""
        ranks = np.array([(rank, sums == self.complement(sums)) for rank, sums in self.rows()])
        own_complements = ranks[ranks[:, 1] == 1, 0].tolist()
        chosen = set(self.random.sample(ranks[:, 0].tolist(), count))
        chosen |= set(self.random.sample(own_complements, min(count // 10, len(own_complements))))
        return [(rank, sums) for rank, sums in self.rows() if rank in chosen]

    def by_census(self, row_sums: Sums) -> list[Sums]:
        """The column sums that `--row-sums` finds."""
        arrays = gw.census("survo", (self.height, self.width), row_sums=row_sums, threads=1).grids()
        return [tuple(sums) for grids in arrays for sums in grids.sum(axis=1).tolist()]

    def require_entry(self, rank: int, row_sums: Sums, unique: list[Sums]) -> None:
        """A shard with only one count has no entry to compare."""
        counts = self.shards[rank // self.run]
        if self.height == self.width:
            unique = [sums for sums in unique if min(sums, self.complement(sums)) < row_sums]
        if len(self.shards[0]) > 1:
            require(counts[rank % self.run] == len(unique) * self.weight(row_sums), f"the entry of {row_sums} is wrong")

    def weight(self, row_sums: Sums) -> int:
        return len({row_sums, self.complement(row_sums)})

    def pair_by_pair(self, rows: list[tuple[int, Sums]]) -> str:
        for rank, row_sums in rows:
            batch = gw.solve_many(map(functools.partial(gw.Survo, row_sums), self.columns), timeout=0)
            unique = list(itertools.compress(self.columns, batch.counts == 1))
            require(unique == self.by_census(row_sums), f"--row-sums is wrong for {row_sums}")
            self.require_entry(rank, row_sums, unique)
            self.solutions.extend(batch.solutions[batch.counts == 1])
        pairs = len(rows) * len(self.columns)
        return f"{len(rows)} vectors, pair by pair: the same {len(self.solutions):,} puzzles among {pairs:,} pairs"

    def symmetries(self, rows: list[tuple[int, Sums]]) -> str:
        for _, row_sums in rows:
            unique, opposite = self.by_census(row_sums), self.complement(row_sums)
            require(sorted(map(self.complement, unique)) == self.by_census(opposite), f"{opposite} differs")
            if self.height == self.width:
                require(not {row_sums, opposite} & set(unique), f"{row_sums} pairs with itself or its complement")
                require(all(row_sums in self.by_census(sums) for sums in unique), f"a transpose of {row_sums} is lost")
        return f"{len(rows)} vectors: the symmetries map their puzzles to puzzles, and none to itself"

    def with_or_tools(self, count: int) -> str:
        chosen = self.random.sample(self.solutions, min(count, len(self.solutions)))
        for table in chosen:
            require(_is_only_solution(table), f"OR-Tools does not confirm {table.tolist()}")
        return f"{len(chosen)} puzzles: OR-Tools finds no other solution"

    def estimate(self) -> str:
        """One interval in twenty misses by chance, so this only reports."""
        found = gw.census("survo", (self.height, self.width)).estimate(seed=self.random.randrange(1 << 32))
        low, high = found.interval
        verdict = "holds" if low <= self.total <= high else "misses"
        return f"the estimate is {found.estimate:,}; its interval, {low:,} to {high:,}, {verdict} the total"

    def both_halves(self) -> str:
        """Without transposition, each puzzle of a square is found twice: from its rows and from its columns."""

        def count(ranked: tuple[int, Sums]) -> int:
            unique = self.by_census(ranked[1])
            self.require_entry(*ranked, unique)
            return len(unique) * self.weight(ranked[1])

        with ThreadPoolExecutor(2) as threads:
            total = sum(threads.map(count, self.rows()))
        require(total == self.total * (2 if self.height == self.width else 1), f"all row sums give {total:,}")
        return f"every vector against all column sums: {total:,} pairs, and every entry again"


def _is_only_solution(table: np.ndarray) -> bool:
    model, numbers = cp_model.CpModel(), np.arange(1, table.size + 1)
    holds = np.array([model.new_bool_var("") for _ in range(table.size**2)]).reshape(table.size, table.size)
    for choices in [*holds, *holds.T]:
        model.add_exactly_one(choices.tolist())
    cells = (holds @ numbers.astype(object)).reshape(table.shape)
    for line, known in zip([*cells, *cells.T], [*table, *table.T], strict=True):
        model.add(sum(line) == int(known.sum()))
    model.add_bool_or([~holds[cell, number - 1] for cell, number in enumerate(table.flat)])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    return sorted(table.flat) == list(numbers) and solver.solve(model) == cp_model.INFEASIBLE


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.audit", description=__doc__)
    parser.add_argument("ledger", type=Path)
    parser.add_argument("--vectors", type=int, default=30, help="how many to recount pair by pair")
    parser.add_argument("--puzzles", type=int, default=50, help="how many to give to OR-Tools")
    parser.add_argument("--whole", action="store_true", help="also count every vector again, without transposition")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    say = functools.partial(print, flush=True)
    try:
        audit = Audit(options.ledger, options.seed)
        say(f"S({audit.width},{audit.height}) = {audit.total:,} by the ledger")
        rows = audit.sample(options.vectors)
        say(audit.pair_by_pair(rows))
        say(audit.symmetries(rows))
        say(audit.with_or_tools(options.puzzles))
        say(audit.estimate())
        if options.whole:
            say(audit.both_halves())
    except WrongAnswerError as error:
        sys.exit(f"the audit failed: {error}")


if __name__ == "__main__":
    main()
