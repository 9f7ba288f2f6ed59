"""What follows a puzzle in text may belong to it: its solution, its regions, further rules, or a saved game's moves."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from gridwright.bulk.forms import form_named
from gridwright.core.errors import InvalidInput
from gridwright.core.words import listed
from gridwright.families.family import GAME_KEYS, Record
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import Found, Problem, RawItem
from gridwright.formats.read.notes import LOOSE_RULES, with_stated


class Companions:
    """Holds each bare puzzle back until the next item shows whether it is whole."""

    def __init__(self, can_wait: bool, remark: Callable[[str], None]) -> None:
        self._can_wait = can_wait  # for more input; a pipe's writer may itself be waiting for an answer
        self._remark = remark
        self._last: Found | Block | None = None  # the latest item, if it is bare
        self._is_held = False

    def joined(self, items: Iterable[RawItem]) -> Iterator[RawItem]:
        for item in items:
            if isinstance(item, Block) and _has_dense_grids(item):
                alone = len(item) if _may_hold_companions(item) else 1  # the first may go with the puzzle before
                parts: list[RawItem] = [*_each_of(item[:alone]), *filter(None, [item[alone:]])]
                yield from chain.from_iterable(map(self._add, parts))
            else:
                yield from self._add(item)
        if not self._can_wait:
            yield from self.release()

    def release(self) -> Iterator[RawItem]:
        was_held, self._is_held = self._is_held, False
        if was_held and self._last:
            yield self._last

    def _add(self, item: RawItem) -> Iterator[RawItem]:
        if (last := self._last) and not isinstance(item, Block):
            puzzle = next(_each_of(last[-1:])) if isinstance(last, Block) else last
            if both := _joined(puzzle.record, item):
                if not self._is_held:
                    yield from self._too_late(puzzle, both)
                elif isinstance(last, Block) and len(last) > 1:
                    yield last[:-1]
                self._last, self._can_wait = puzzle._replace(record=both), True
                return
        yield from self.release()
        if isinstance(item, Found) and item.is_note:
            item = Problem.at(item.place, InvalidInput(LOOSE_RULES))
        self._last = item if not isinstance(item, Problem) and item.is_bare else None
        self._is_held = self._last is not None
        if not self._is_held:
            yield item

    def _too_late(self, puzzle: Found, both: Record) -> Iterator[Problem]:
        """A pipe paused after its first puzzle, which was answered as it stood."""
        late = both.keys() - puzzle.record.keys()
        message = f"{puzzle.place}: the puzzle was answered before its {listed(sorted(late))} came; read it from a file"
        if late - {"solution", *GAME_KEYS}:  # so that was another puzzle
            yield Problem(InvalidInput(message))
        elif late:
            self._remark(message)


def _joined(record: Record, item: Found | Problem) -> Record | None:
    if isinstance(item, Found) and item.is_note:
        return with_stated(record, item.record)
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
