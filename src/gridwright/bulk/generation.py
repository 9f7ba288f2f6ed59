"""Generating puzzles of any family: seeds, threads, no repeats, and giving up in good time."""

import itertools
import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from gridwright.bulk.distinct import Seen
from gridwright.bulk.grids import each_puzzle
from gridwright.bulk.registry import kind_named
from gridwright.core.errors import TimedOut
from gridwright.core.results import Status
from gridwright.core.values import checked_seed, flag, named_choice, whole_number
from gridwright.core.words import listed
from gridwright.families.family import Family
from gridwright.families.recipe import Generated, Recipe, Shard, UnmetRequest, checked_span, span_in_words
from gridwright.kernels.pool import ordered_map
from gridwright.logic.rating import Grade
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline, seconds_allowed
from gridwright.search.solvable import checked_threads

DRAWN_SEED_BITS = 48  # two runs will not meet, and a spreadsheet keeps every digit
EXCLUDED_AT_ONCE = 4096
UNLUCKY = 20  # times the usual number of tries; by chance a puzzle takes that long once in 500 million


def generate(
    kind: str,
    n: int = 1,
    *,
    grade: str | None = None,
    score: Any = None,
    seed: int | None = None,
    rating: bool = True,
    steps: bool = False,
    exclude: Iterable[Any] | None = None,
    tries: int | None = None,
    threads: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    **options: Any,
) -> "Generation":
    """`n` puzzles with one solution each, no two the same up to symmetry. Options such as `size` are the family's.

    `score` is a span such as "60-90" or (60, None). The search ends when that many `tries` in a row, or the timeout,
    have brought nothing new.
    """
    seconds_allowed(timeout)
    wanted = None if grade is None else Grade(named_choice(grade, list(map(str, Grade)), "the grade"))
    chosen = kind_named(kind, lambda kind: kind.recipe)
    scores = None if score is None else checked_span(score, "the score", 0, np.inf)
    recipe = chosen.made_by(chosen.recipe, wanted, flag(rating, "rating") or bool(scores), options=options)
    if wanted and wanted not in recipe.grades:
        raise UnmetRequest(f"there are no {recipe.description}: such puzzles are {listed(recipe.grades, 'or')}")
    return Generation(
        recipe,
        whole_number(n, "the number of puzzles"),
        secrets.randbits(DRAWN_SEED_BITS) if seed is None else checked_seed(seed),
        flag(steps, "steps"),
        None if tries is None else whole_number(tries, "the number of tries", 1),
        checked_threads(threads),
        timeout,
        None if exclude is None else _remembered(exclude),
        scores,
        rating,
    )


def _new_among(finds: list[Generated], seen: Seen, remember: bool = True) -> list[Generated]:
    return list(itertools.compress(finds, seen.add_all([found.puzzle for found in finds], remember)))


def _remembered(puzzles: Iterable[Any]) -> Seen:
    seen, remaining = Seen(), each_puzzle(puzzles)
    while batch := list(itertools.islice(remaining, EXCLUDED_AT_ONCE)):
        seen.add_all(batch)
    return seen


class _Patience:
    """Ends a search that has brought nothing new for too long."""

    def __init__(self, recipe: Recipe, tries: int | None, timeout: float | None) -> None:
        self._recipe, self._chosen_tries, self._timeout = recipe, tries, timeout
        self._found = self._fruitful_tries = self._barren_tries = 0
        self._deadline = Deadline(timeout)

    def spend(self, tries: int, found: int) -> None:
        self._barren_tries += tries
        if found:
            self._found, self._fruitful_tries = self._found + found, self._fruitful_tries + self._barren_tries
            self._barren_tries, self._deadline = 0, Deadline(self._timeout)
        elif self._recipe.shard_count is None and self._barren_tries >= (self._chosen_tries or self._usual_limit()):
            raise UnmetRequest(f"{self._barren_tries:,} tries in a row brought no new one, so they are rare or absent")
        self._deadline.check()

    def _usual_limit(self) -> float:
        """A long run of rare puzzles must not end by bad luck."""
        return max(self._recipe.patience, UNLUCKY * self._fruitful_tries / max(self._found, 1))


@dataclass(frozen=True, eq=False, repr=False)
class Generation(Sequence[Family]):
    """The outcome of `generate`. A loop makes each puzzle in turn and keeps none; `len` or an index makes them all.

    Either raises `UnmetRequest` if too few can be found. A puzzle's `extra` has its `solution` and its rating.
    """

    recipe: Recipe
    n: int
    seed: int
    steps: bool
    tries: int | None
    threads: int
    timeout: float | None
    excluded: Seen | None
    scores: tuple[float, float] | None
    with_rating: bool

    @property
    def description(self) -> str:
        return self.recipe.description + (f" with a score of {span_in_words(*self.scores)}" if self.scores else "")

    def __iter__(self) -> Iterator[Family]:
        """It chooses only at the first puzzle, since `list` asks for the iterator and then for the length."""
        yield from self._puzzles if "_puzzles" in vars(self) else itertools.chain.from_iterable(self.batches())

    def __len__(self) -> int:
        return len(self._puzzles)

    def __getitem__(self, index: Any) -> Any:
        return self._puzzles[index]

    def __repr__(self) -> str:
        return f"<{self.description}: n={self.n}, seed={self.seed}>"

    @cached_property
    def _puzzles(self) -> list[Family]:
        puzzles: list[Family] = []
        try:
            for batch in self.batches():
                puzzles += batch
        except UnmetRequest as unmet:
            unmet.puzzles = puzzles
            raise
        return puzzles

    def batches(self) -> Iterator[list[Family]]:
        """The puzzles, as soon as each shard is done. A shard that brings nothing new gives an empty list."""
        count = 0
        try:
            for batch in self._new_finds() if self.n else ():
                batch = batch[: self.n - count]
                count += len(batch)
                yield list(map(self._finished, batch))
                if count == self.n:
                    return
        except UnmetRequest as reason:
            unmet = UnmetRequest(f"found {count:,} of {self.n:,} {self.description}: {reason}")
            unmet.count = count
            raise unmet from None

    def _new_finds(self) -> Iterator[list[Generated]]:
        """Shards are taken in order, so neither the output nor the point of giving up depends on the threads."""
        seen, patience = Seen(), _Patience(self.recipe, self.tries, self.timeout)
        try:
            for finds, tries in ordered_map(self._shard, self._indices(), self.threads):
                new = _new_among(_new_among(finds, self.excluded, remember=False) if self.excluded else finds, seen)
                yield from ([found] for found in new) if self.steps and new else [new]
                patience.spend(tries, len(new))
        except TimedOut:
            raise UnmetRequest(f"the next one took more than the timeout of {self.timeout:g} s") from None
        raise UnmetRequest("there are no others, up to symmetry")

    def _indices(self) -> Iterable[int]:
        if self.recipe.shard_count is None:
            return itertools.count()
        return map(int, np.random.default_rng(self.seed).permutation(self.recipe.shard_count))

    def _shard(self, index: int) -> Shard:
        # The seed and the index are hashed together, so neighbouring seeds share no shard.
        random = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(index,)))
        shard = self.recipe.shard(index, random, Deadline(self.timeout))
        return shard._replace(found=list(filter(self._has_score, shard.found))) if self.scores else shard

    def _has_score(self, found: Generated) -> bool:
        score = found.rating.score if found.rating else None
        return self.scores is not None and score is not None and self.scores[0] <= score <= self.scores[1]

    def _finished(self, found: Generated) -> Family:
        puzzle, solution, rating = found
        extra = {"kind": puzzle.kind, **puzzle.extra, "solution": solution.tolist()}
        if rating and self.with_rating:
            extra |= replace(rating, givens=None).record()  # their looks take longer to tell than the rating
        if self.steps:
            explanation = puzzle.explain(timeout=self.timeout)
            if explanation.status is Status.UNKNOWN:
                raise UnmetRequest(f"the steps of the next one took more than the timeout of {self.timeout:g} s")
            extra["steps"] = [step.record() for step in explanation]
        puzzle.extra = extra
        return puzzle
