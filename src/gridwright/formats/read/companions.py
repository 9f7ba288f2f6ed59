"""What follows a puzzle in text may belong to it: its solution, the map of its regions, or a saved game's moves."""

from collections.abc import Iterable, Iterator

from gridwright.bulk.forms import form_named
from gridwright.families.family import Record
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import Found, Problem, RawItem


class Companions:
    """Holds each bare puzzle back until the next item shows whether it is whole."""

    def __init__(self, can_wait: bool) -> None:
        self._can_wait = can_wait  # for more input; a pipe's writer may itself be waiting for an answer
        self._held: Found | Block | None = None

    def joined(self, items: Iterable[RawItem]) -> Iterator[RawItem]:
        for item in items:
            if isinstance(item, Block) and _has_dense_grids(item) and _may_hold_companions(item):
                for found in _each_of(item):
                    yield from self._add(found)
            else:
                yield from self._add(item)
        if not self._can_wait:
            yield from self.release()

    def release(self) -> Iterator[RawItem]:
        held, self._held = self._held, None
        if held:
            yield held

    def _add(self, item: RawItem) -> Iterator[RawItem]:
        if self._held and not isinstance(item, Block):
            held = self._held
            last = next(_each_of(held[-1:])) if isinstance(held, Block) else held
            if both := _joined(last.record, item):
                if isinstance(held, Block) and len(held) > 1:
                    yield held[:-1]
                self._held, self._can_wait = last._replace(record=both), True
                return
        if isinstance(item, Block) and self._held and _has_dense_grids(item):
            yield from self._add(next(_each_of(item[:1])))
            item = item[1:]
        yield from self.release()
        if isinstance(item, Found | Block) and item.is_bare:
            self._held = item
        else:
            yield item


def _joined(record: Record, item: Found | Problem) -> Record | None:
    form = form_named(record["kind"])
    is_like = isinstance(item, Found) and item.is_bare and item.record["kind"] == record["kind"]
    both = form.joined(record, dict(item.record)) if is_like else None
    return both or (form.joined(record, {"givens": item.full_grid}) if item.full_grid else None)


def _has_dense_grids(block: Block) -> bool:
    """A solution has no blanks, and a map whose regions count from 0 seems to have one row's worth."""
    side = block.givens.shape[1]
    return block.is_bare and block.fewest_blanks <= side and bool((block.blanks() <= side).any())


def _may_hold_companions(block: Block) -> bool:
    """Whether a grid with blanks is followed by one that has too few for a puzzle."""
    blanks = block.blanks()
    return bool(((blanks[1:] <= block.givens.shape[1]) & (blanks[:-1] > 0)).any())


def _each_of(block: Block) -> Iterator[Found]:
    return (Found(puzzle.place, puzzle.record(), is_bare=True) for puzzle in block.puzzles())
