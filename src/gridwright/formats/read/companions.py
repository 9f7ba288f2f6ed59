"""What follows a puzzle in text may belong to it: its solution, the map of its regions, or a saved game's moves."""

from collections.abc import Iterable, Iterator

from gridwright.bulk.forms import form_named
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import Found, RawItem


class Companions:
    """Holds each bare puzzle back until the next item shows whether it is whole."""

    def __init__(self, can_wait: bool) -> None:
        self._can_wait = can_wait  # for more input; a pipe's writer may itself be waiting for an answer
        self._held: Found | Block | None = None

    def joined(self, items: Iterable[RawItem]) -> Iterator[RawItem]:
        for item in items:
            if isinstance(item, Block) and item.is_bare and _may_hold_companions(item):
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
        if isinstance(item, Found) and item.is_bare and self._held:
            held = self._held
            last = next(_each_of(held[-1:])) if isinstance(held, Block) else held
            is_same_kind = last.record["kind"] == item.record["kind"]
            if is_same_kind and (both := form_named(last.record["kind"]).joined(last.record, item.record)):
                if isinstance(held, Block) and len(held) > 1:
                    yield held[:-1]
                self._held, self._can_wait = last._replace(record=both), True
                return
        if isinstance(item, Block) and item.is_bare and self._held and item[:1].blanks()[0] <= item.givens.shape[1]:
            yield from self._add(next(_each_of(item[:1])))
            item = item[1:]
        yield from self.release()
        if isinstance(item, Found | Block) and item.is_bare:
            self._held = item
        else:
            yield item


def _may_hold_companions(block: Block) -> bool:
    """Whether a grid with blanks is followed by one that has too few for a puzzle."""
    blanks = block.blanks()
    return bool(((blanks[1:] <= block.givens.shape[1]) & (blanks[:-1] > 0)).any())


def _each_of(block: Block) -> Iterator[Found]:
    return (Found(puzzle.place, puzzle.record(), is_bare=True) for puzzle in block.puzzles())
