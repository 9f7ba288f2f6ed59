"""Generating puzzles of any family: seeds, threads, no repeats, and giving up in good time."""

import itertools
import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gridwright.bulk.distinct import Seen, keys_of
from gridwright.bulk.grids import each_puzzle
from gridwright.bulk.registry import kind_named
from gridwright.bulk.shards.workers import Threads, Workers
from gridwright.core.errors import TimedOut
from gridwright.core.values import checked_seed, flag, named_choice, whole_number
from gridwright.core.words import listed
from gridwright.families.family import Family
from gridwright.families.options import checked_span, span_in_words
from gridwright.families.recipe import Generated, Recipe, UnmetRequest
from gridwright.kernels.clock import now
from gridwright.kernels.pool import ordered_map, stop_if_abandoned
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


def _remembered(puzzles: Iterable[Any]) -> Seen:
    seen, remaining = Seen(), each_puzzle(puzzles)
    while batch := list(itertools.islice(remaining, EXCLUDED_AT_ONCE)):
        seen.add_all(batch)
    return seen


class OutOfTime(UnmetRequest):
    """The one reason for giving up that depends on the machine."""


class Standing(NamedTuple):
    """How far a search has come. With the keys of the puzzles so far, this is all that it takes to go on."""

    shards: int = 0  # that are used up
    found: int = 0
    tries: int = 0  # in those shards
    fruitful_tries: int = 0  # up to the end of the last shard that brought something new


class Batch(NamedTuple):
    puzzles: list[Family]
    keys: list[bytes]
    standing: Standing  # after these puzzles


class _Finds(NamedTuple):
    """What one shard brought."""

    found: list[Generated]
    tries: int
    seconds: float
    keys: list[bytes] | None = None  # once they are finished


START = Standing()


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
    with_degree: bool = True

    def without_degree(self) -> "Generation":
        """The same puzzles, for an output that has no place for Survo's MD, which is slow to work out."""
        return replace(self, with_degree=False)

    @property
    def description(self) -> str:
        return self.recipe.description + (f" with a score of {span_in_words(*self.scores)}" if self.scores else "")

    def __iter__(self) -> Iterator[Family]:
        """It chooses only at the first puzzle, since `list` asks for the iterator and then for the length."""
        made = (puzzle for batch in self.batches() for puzzle in batch.puzzles)
        yield from self._puzzles if "_puzzles" in vars(self) else made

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
                puzzles += batch.puzzles
        except UnmetRequest as unmet:
            unmet.puzzles = puzzles
            raise
        return puzzles

    def batches(
        self, workers: Workers | None = None, start: Standing = START, seen: Seen | None = None
    ) -> Iterator[Batch]:
        """One as soon as each shard is done, even if it is empty. `seen` has the puzzles from before `start`."""
        standing, search = start, self._search(workers or Threads(self.threads), start, seen or Seen())
        try:
            for batch in search if start.found < self.n else ():
                standing = batch.standing
                yield batch
                if standing.found == self.n:
                    return
        except (UnmetRequest, TimedOut) as error:
            is_late = isinstance(error, TimedOut)
            reason = f"the next one took more than the timeout of {self.timeout:g} s" if is_late else error
            message = f"found {standing.found:,} of {self.n:,} {self.description}: {reason}"
            unmet = OutOfTime(message) if is_late else UnmetRequest(message)
            unmet.count = standing.found
            raise unmet from None

    def _search(self, workers: Workers, standing: Standing, seen: Seen) -> Iterator[Batch]:
        """Shards are taken in order, so neither the output nor the point of giving up depends on the workers."""
        work = self._shard if isinstance(workers, Threads) else replace(self, excluded=None)._finished_shard
        barren_seconds = 0.0
        self._require_hope(standing)
        for finds in workers.map(work, self._indices(standing.shards)):
            keys = finds.keys or keys_of([found.puzzle for found in finds.found])
            new = self._new_among(keys, seen)[: self.n - standing.found]
            tries = standing.tries + finds.tries
            parts = [[index] for index in new] if self.steps and new else [new]  # steps are slow to work out
            for part in parts:
                chosen = [finds.found[index] for index in part]
                puzzles = [found.puzzle for found in chosen] if finds.keys else self._all_finished(chosen)
                if part:
                    standing = standing._replace(found=standing.found + len(part), fruitful_tries=tries)
                if part is parts[-1]:
                    standing = standing._replace(shards=standing.shards + 1, tries=tries)
                yield Batch(puzzles, [keys[index] for index in part], standing)
            self._require_hope(standing)
            barren_seconds = 0 if new else barren_seconds + finds.seconds / workers.threads
            if barren_seconds > seconds_allowed(self.timeout):
                raise TimedOut
        raise UnmetRequest("there are no others, up to symmetry")

    def _new_among(self, keys: list[bytes], seen: Seen) -> list[int]:
        places = list(range(len(keys)))
        if self.excluded:
            places = list(itertools.compress(places, self.excluded.add_keys(keys, remember=False)))
        return list(itertools.compress(places, seen.add_keys([keys[place] for place in places])))

    def _require_hope(self, standing: Standing) -> None:
        """End a search that has long brought nothing new. A long run of rare puzzles must not end by bad luck."""
        stop_if_abandoned()
        usual_limit = max(self.recipe.patience, UNLUCKY * standing.fruitful_tries / max(standing.found, 1))
        barren_tries = standing.tries - standing.fruitful_tries
        if self.recipe.shard_count is None and barren_tries >= (self.tries or usual_limit):
            raise UnmetRequest(f"{barren_tries:,} tries in a row brought no new one, so they are rare or absent")

    def _indices(self, used: int) -> Iterable[int]:
        if self.recipe.shard_count is None:
            return itertools.count(used)
        return map(int, np.random.default_rng(self.seed).permutation(self.recipe.shard_count)[used:])

    def _shard(self, index: int) -> _Finds:
        # The seed and the index are hashed together, so neighbouring seeds share no shard.
        started, random = now(), np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(index,)))
        found, tries = self.recipe.shard(index, random, Deadline(self.timeout))
        return _Finds(list(filter(self._has_score, found)) if self.scores else found, tries, now() - started)

    def _finished_shard(self, index: int) -> _Finds:
        """A cluster finishes even those that will be dropped, or else the one machine that chooses would hold it up."""
        finds = self._shard(index)
        puzzles = list(map(self._finished, finds.found))
        return finds._replace(found=[found._replace(rating=None) for found in finds.found], keys=keys_of(puzzles))

    def _all_finished(self, finds: list[Generated]) -> list[Family]:
        """A degree of difficulty is worked out only now, in compiled code, and so is worth the threads."""
        is_wanted = self.with_rating and self.with_degree
        has_degrees = is_wanted and any(found.rating and found.rating.degree for found in finds)
        return list(ordered_map(self._finished, finds, min(self.threads, len(finds)) if has_degrees else 1))

    def _has_score(self, found: Generated) -> bool:
        score = found.rating.score if found.rating else None
        return self.scores is not None and score is not None and self.scores[0] <= score <= self.scores[1]

    def _finished(self, found: Generated) -> Family:
        puzzle, solution, rating = found
        extra = {"kind": puzzle.kind, **puzzle.extra, "solution": solution.tolist()}
        if rating and self.with_rating:
            degree = rating.degree if self.with_degree else None
            extra |= replace(
                rating, givens=None, degree=degree
            ).record()  # their looks take longer to tell than the rating
        if self.steps:
            deadline, explanation = Deadline(self.timeout), puzzle.explain(timeout=self.timeout)
            deadline.check()  # a path that ran out of time may be whole, and yet not the usual one
            extra["steps"] = [step.record() for step in explanation]
        puzzle.extra = extra
        return puzzle
