"""Choosing what marks mean. A meaning must be in the rules' words, and the link's solution must obey it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from gridwright.core.errors import TooLarge
from gridwright.families.family import Record
from gridwright.formats.read.links.draft import Draft
from gridwright.formats.read.links.marks import Mark, Outline, Spot, Stroke
from gridwright.formats.read.links.prose import Prose

Item = TypeVar("Item")

MAX_MARKS = 3000
MAX_EXTENT = 20_000  # cells that all the marks run through or cover
_STANDARD = ("cage", "thermo", "arrow", "difference", "ratio", "xv", "quadruple", "diagonal", "little_killer")
_ALSO_CALLED = {"grey": ("gray",), "purple": ("pink", "lavender"), "orange": ("peach", "gold"), "teal": ("turquoise",)}


def grouped_by(key: Callable[[Item], Hashable], items: Iterable[Item]) -> list[list[Item]]:
    classes = defaultdict(list)
    for item in items:
        classes[key(item)].append(item)
    return list(classes.values())


class Meanings:
    """The marks that have no meaning yet."""

    def __init__(self, draft: Draft, prose: Prose, marks: Sequence[Mark]) -> None:
        if len(marks) > MAX_MARKS:
            raise TooLarge(f"this link draws {len(marks):,} things; the limit is {MAX_MARKS:,}")
        if sum(mark.extent for mark in marks) > MAX_EXTENT:
            raise TooLarge(f"this link's drawing runs through more than {MAX_EXTENT:,} cells, which is the limit")
        self.draft, self.prose = draft, prose
        self.strokes = [mark for mark in marks if isinstance(mark, Stroke)]
        self.spots = [mark for mark in marks if isinstance(mark, Spot)]
        self.outlines = [mark for mark in marks if isinstance(mark, Outline)]

    @property
    def left(self) -> list[Mark]:
        return [*self.strokes, *self.spots, *self.outlines]

    def drop(self, marks: Iterable[Mark]) -> None:
        gone = set(map(id, marks))
        self.strokes = [mark for mark in self.strokes if id(mark) not in gone]
        self.spots = [mark for mark in self.spots if id(mark) not in gone]
        self.outlines = [mark for mark in self.outlines if id(mark) not in gone]

    def choose(self, marks: Sequence[Mark], *readings: list[Record], colour: str = "") -> bool:
        """Give the marks the first reading that stands. With no solution, the words must leave only one type."""
        spoken = [reading for reading in readings if reading and self._is_spoken_of(reading)]
        words = (colour, *_ALSO_CALLED.get(colour, ()))
        named = [
            reading
            for reading in spoken
            if colour and any(word in text for text in self.prose.about(reading[0]["type"]) for word in words)
        ]
        if self.draft.solution is None and len({reading[0]["type"] for reading in named or spoken}) > 1:
            return False
        chosen = next(filter(self.draft.allows, named + spoken if marks else ()), None)
        if chosen:
            self.draft.extend(chosen)
            self.drop(marks)
        return bool(chosen)

    def choose_further(self, *readings: list[Record]) -> None:
        """A second rule for marks that have one, which only a solution can vouch for."""
        known = {each["type"] for each in self.draft.constraints}
        for reading in readings if self.draft.solution else ():
            is_new = reading and reading[0]["type"] not in known and self.prose.about(reading[0]["type"])
            if is_new and self.draft.allows(reading):
                self.draft.extend(reading)
                return

    def _is_spoken_of(self, reading: list[Record]) -> bool:
        """Some shapes are so well known that they need no words."""
        type = reading[0]["type"]
        return bool(self.prose.about(type)) or (
            type in _STANDARD and (bool(self.draft.solution) or not self.prose.sentences)
        )
