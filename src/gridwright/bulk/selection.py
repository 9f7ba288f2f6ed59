"""Choosing a book's puzzles, so that readers feel its levels and meet no puzzle twice."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from hashlib import blake2b
from typing import Any

from gridwright.bulk.distinct import Seen
from gridwright.bulk.generation import generate
from gridwright.families.family import Family
from gridwright.families.kind import GRADES
from gridwright.families.recipe import UnmetRequest

# A grade is that of the hardest step, so its quickest puzzles feel like the grade below, and its slowest like the one
# above. Of a pool twice as large as is needed, a book takes those from about the 40th to the 90th percentile.
POOL, SPARE, PASSED_OVER = 2, 8, 0.4
WITHOUT_END = 10**9
SEED_BYTES = 6


def difficulty(generated: Family) -> tuple[int, float]:
    return GRADES.index(generated.extra["grade"]), generated.extra["score"]


class Selection:
    """The puzzles of one book."""

    def __init__(self, seed: int, excluded: Iterable[Family], threads: int | None, timeout: float | None) -> None:
        self._seed, self._limits = seed, dict[str, Any](threads=threads, timeout=timeout)
        self._seen, self._draws = Seen(), 0
        self._medians: dict[str, dict[str, float]] = defaultdict(dict)  # of the scores, by request and grade
        self._seen.add_all(list(excluded))

    def is_new(self, puzzle: Family) -> bool:
        """Whether it may go in the book. It may not again."""
        return self._seen.add(puzzle)

    def check(self, kind: str, grade: str | None, options: Mapping[str, Any]) -> None:
        """Raise at once what `drawn` would for a request that is wrong, or plainly cannot be met."""
        generate(kind, 0, grade=grade, seed=0, **options)

    def drawn(
        self, kind: str, count: int, grade: str | None, options: Mapping[str, Any], advance: Callable[[int], None]
    ) -> list[Family]:
        """Generated puzzles, easiest first. With a grade and no `score` option, they have its typical scores."""
        is_typical = grade is not None and "score" not in options
        pool = self._pool(kind, count, POOL * count + SPARE if is_typical else count, grade, options, advance)
        pool.sort(key=difficulty)
        medians = self._medians[json.dumps([kind, options], sort_keys=True, default=str)]
        easier = max((medians.get(each, 0) for each in GRADES[: GRADES.index(grade or GRADES[0])]), default=0)
        too_easy = sum(puzzle.extra["score"] <= easier for puzzle in pool)
        start = min(max(round(PASSED_OVER * len(pool)), too_easy), len(pool) - count)
        chosen = pool[start : start + count]
        if grade:
            medians[grade] = chosen[count // 2].extra["score"]
        self._seen.add_all(chosen)
        return chosen

    def _pool(
        self,
        kind: str,
        count: int,
        size: int,
        grade: str | None,
        options: Mapping[str, Any],
        advance: Callable[[int], None],
    ) -> list[Family]:
        """`size` new puzzles or, if there are not so many, at least `count`. Progress is told in shares of that."""
        self._draws += 1
        seed = int.from_bytes(blake2b(f"{self._seed} {self._draws}".encode(), digest_size=SEED_BYTES).digest())
        generation, pool = generate(kind, WITHOUT_END, grade=grade, seed=seed, **self._limits, **options), []
        try:
            for puzzle in generation.without_degree():
                if self._seen.add(puzzle, remember=False):
                    pool.append(puzzle)
                    advance(len(pool) * count // size - (len(pool) - 1) * count // size)
                if len(pool) == size:
                    break
        except UnmetRequest as unmet:
            if len(pool) < count:
                reason = str(unmet).partition(": ")[2]
                raise UnmetRequest(f"found {len(pool):,} of {count:,} new {generation.description}: {reason}") from None
        return pool
