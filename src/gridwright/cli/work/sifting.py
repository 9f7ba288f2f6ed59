"""What `convert` does before it writes: it drops equivalent puzzles, and puts the rest in canonical form."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from gridwright.bulk.distinct import Mask, Seen, canonical_many
from gridwright.bulk.registry import DEFAULT_KIND
from gridwright.cli.job import Job
from gridwright.cli.output import notice
from gridwright.cli.sources import Source
from gridwright.core.errors import InvalidInput
from gridwright.core.transform import UNMOVABLE_KEYS
from gridwright.core.words import counted
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import Item, Problem

MOVING_KEYS = ("solution", "solutions")  # grids that must move with the givens


class Sieve(NamedTuple):
    canonical: bool
    dedupe: bool
    exclude: tuple[str, ...]  # the files

    def add_excluded(self, seen: Seen, job: Job) -> None:
        """A puzzle there that cannot be read stops the command, since its equivalents would slip through."""
        for source in map(Source, self.exclude):
            _add_all(seen, source.items(job.options._replace(may_lack_column=True), job.output))

    def sifted(self, items: Iterable[Item], seen: Seen) -> Iterator[Item]:
        if self.dedupe or self.exclude:
            items = self._new_ones(items, seen)
        return chain.from_iterable(map(_in_canonical_form, items)) if self.canonical else iter(items)

    def _new_ones(self, items: Iterable[Item], seen: Seen) -> Iterator[Item]:
        dropped = 0
        for item in items:
            if isinstance(item, Block):
                new = item[np.flatnonzero(_add_block(seen, item, remember=self.dedupe))]
                dropped += len(item) - len(new)
                yield new
            elif isinstance(item, Problem) or seen.add(item, remember=self.dedupe):
                yield item
            else:
                dropped += 1
        if dropped:
            notice(f"dropped {counted(dropped, 'equivalent puzzle')}")


def _add_all(seen: Seen, items: Iterable[Item]) -> None:
    for item in items:
        if isinstance(item, Problem):
            raise item.error
        if isinstance(item, Block):
            _add_block(seen, item, remember=True)
        else:
            seen.add(item)


def _add_block(seen: Seen, block: Block, remember: bool) -> Mask:
    if block.kind == DEFAULT_KIND:
        return seen.add_grids(block.givens, remember)
    return np.array([seen.add(puzzle, remember) for puzzle in block.puzzles()], np.bool_)


def _in_canonical_form(item: Item) -> Iterator[Item]:
    if isinstance(item, Problem):
        yield item
    elif not isinstance(item, Block):
        try:
            yield item.canonical()
        except InvalidInput as error:
            yield Problem.at(item.place, error)
    elif item.kind == DEFAULT_KIND and item.extra.keys().isdisjoint(MOVING_KEYS):
        kept = {key: column for key, column in item.extra.items() if key not in UNMOVABLE_KEYS}
        yield replace(item, givens=canonical_many(item.givens), extra=kept)
    else:
        yield from chain.from_iterable(map(_in_canonical_form, item.puzzles()))
