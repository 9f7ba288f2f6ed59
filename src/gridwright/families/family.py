"""What every kind of puzzle has, and all that front ends rely on."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from types import MappingProxyType
from typing import Any, ClassVar, Self

import numpy as np

from gridwright.constraints.registry import read_constraints
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.rules import Rules, Source
from gridwright.core.transform import UNMOVABLE_KEYS, Transform
from gridwright.core.values import Grid, frozen, marks_grid, number_grid
from gridwright.core.words import Position, quoted, row_and_column
from gridwright.families.origin import NO_ORIGIN
from gridwright.families.puzzle import Puzzle

Record = dict[str, Any]

GAME_KEYS = ("givens", "entries", "candidates")
KEY_BYTES = 16


class Family(Puzzle, ABC):
    """A flat puzzle with a `kind` and a record, which may also hold a game in progress.

    Solving uses the givens alone, unless there are none: then the candidates are the puzzle.
    """

    kind: ClassVar[str]
    own_keys: ClassVar[tuple[str, ...]]  # the record's keys for this kind, which are also the constructor's arguments

    why_not_canonical = "a puzzle of this kind, or with constraints, has no canonical form"

    numbers: Sequence[int]
    extra: Mapping[str, Any] = MappingProxyType({})  # its record as it came, less the grids: an id, say
    place = ""  # where in its input it was read
    origin = NO_ORIGIN

    def __init__(self, shape: tuple[int, int], givens: Any, entries: Any, candidates: Any) -> None:
        if givens is None:
            self.givens = frozen(np.zeros(shape, np.int64))
        else:
            self.givens = number_grid(givens, shape, self.numbers, "the givens", self.cell_name)
        if entries is not None:
            self.entries = number_grid(entries, shape, self.numbers, "the entries", self.cell_name)
        if candidates is not None:
            self.marks = marks_grid(candidates, shape, self.numbers, self.cell_name)
            self.marks_are_puzzle = givens is None

    def _constrain(self, constraints: Any) -> None:
        """Take a record's `constraints`. A constructor calls this once `_empty_rules` can be made."""
        if constraints is not None:
            self.constraints = read_constraints(constraints, self._empty_rules().frame)

    @property
    def is_plain(self) -> bool:
        """Whether it has only the family's own rules and givens, as quick solvers and published methods need."""
        return not self.constraints and not self.marks_are_puzzle

    @staticmethod
    def cell_name(position: Position) -> str:
        return row_and_column(position)

    @property
    def candidates(self) -> list[list[list[int]]] | None:
        """The pencil marks, as a grid of lists. An empty list is an unmarked cell."""
        return None if self.marks is None else self._as_rows(self.marks)

    def _as_rows(self, marks: Sequence[Sequence[int]]) -> list[list[list[int]]]:
        width = self.givens.shape[1]
        return [list(map(list, marks[start : start + width])) for start in range(0, len(marks), width)]

    @property
    def rules(self) -> Rules:
        if "_rules" not in vars(self):
            rules = self._empty_rules().with_constraints([*self.constraints, *self._scenery()])
            self._rules = rules.with_clues(self.givens, self.marks if self.marks_are_puzzle else None)
        return self._rules

    @abstractmethod
    def _empty_rules(self) -> Rules:
        """The rules before any given or constraint."""

    def _scenery(self) -> Sequence[Source]:
        """What draws the family's own clues. Like a constraint, but with no parts."""
        return ()

    def remarks(self, grid: Grid) -> Record:
        """What `check` has to say of a grid besides its faults: a square's `properties` and `frenicle_form`."""
        return {}

    def canonical(self) -> Self:
        """The one puzzle that stands for all its equivalents. Entries, marks and a solution move with the givens."""
        transform = self._canonical_transform()
        if transform is None:
            raise InvalidInput(self.why_not_canonical)
        record = {key: value for key, value in self.extra.items() if key not in UNMOVABLE_KEYS}
        record |= {**self.settings(), **transform.settings, **dict(self._moved_solutions(record, transform))}
        record["givens"] = None if self.marks_are_puzzle else transform.grid(self.givens)
        record["entries"] = None if self.entries is None else transform.grid(self.entries)
        record["candidates"] = self.marks and transform.candidates(self.marks)
        puzzle = self.from_record(record)
        puzzle.place, puzzle.origin = self.place, self.origin
        return puzzle

    def _canonical_transform(self) -> Transform | None:
        """None if there is no canonical form. Equivalents are then recognised by their graphs."""
        return None

    def _moved_solutions(self, record: Record, transform: Transform) -> Iterator[tuple[str, Any]]:
        """Those that an earlier command left in the record. Anything else under their keys is the user's own."""

        def moved(grid: Any) -> Any:
            solution = number_grid(grid, self.givens.shape, self.numbers, "a solution", self.cell_name)
            return transform.grid(solution).tolist()

        with suppress(InvalidInput):
            if record.get("solution"):
                yield "solution", moved(record["solution"])
            if isinstance(record.get("solutions"), list):
                yield "solutions", list(map(moved, record["solutions"]))

    def _clues(self) -> Grid:
        """The givens or, where the candidates are the puzzle, a code for each cell's."""
        if not self.marks_are_puzzle or not self.marks:
            return self.givens
        codes = {marks: code for code, marks in enumerate(sorted(set(self.marks)))}
        return np.reshape([codes[marks] for marks in self.marks], self.givens.shape)

    def equivalence_key(self) -> bytes:
        """A digest that only equivalent puzzles share. One too regular to be put in order matches just itself."""
        try:
            description = self._canonical_description()
        except TooLarge:
            description = self._description(Transform(np.arange(self.givens.size).reshape(self.givens.shape)))
        return blake2b(description, digest_size=KEY_BYTES).digest()

    def _canonical_description(self) -> bytes:
        if transform := self._canonical_transform():
            return self._description(transform)
        from gridwright.families.graph import name_of_rules

        return self.kind.encode() + name_of_rules(self.rules)

    def _description(self, transform: Transform) -> bytes:
        marks = self.marks_are_puzzle and self.marks
        clues = transform.candidates(marks) if marks else transform.grid(self.givens).tolist()
        return repr((self.kind, {**self.settings(), **transform.settings}, clues)).encode()

    def settings(self) -> Record:
        """The values of `own_keys`, less those that are the default."""
        constraints = [constraint.record() for constraint in self.constraints]
        return {**self._settings(), "constraints": constraints} if constraints else self._settings()

    def _settings(self) -> Record:
        """The same, but for the constraints."""
        return {}

    def without(self, clues: Mapping[str, Sequence[Any]]) -> Self:
        record = self.record() | self.settings()
        if not self.marks_are_puzzle:
            record["givens"] = self._givens_without(clues)
        for key in record.keys() & self.listed_constraints():
            record[key] = [clue for index, clue in enumerate(record[key] or ()) if index not in clues.get(key, ())]
        puzzle = self.from_record(record)
        puzzle.place = self.place
        return puzzle

    def adding(self, clues: Mapping[str, Sequence[Any]]) -> Self:
        record, givens = self.record() | self.settings(), self._givens_with(clues)
        if self.marks_are_puzzle and self.marks:
            pairs = zip(givens.ravel().tolist(), self.marks, strict=True)
            record["candidates"] = self._as_rows([(given,) if given else marks for given, marks in pairs])
        else:
            record["givens"] = givens
        if added := clues.get("constraints"):
            record["constraints"] = [*(record.get("constraints") or ()), *added]
        return self.from_record(record)

    def record(self) -> Record:
        """The puzzle as one JSON object, with every key that it came with."""
        own = {key: value for key, value in self._own_record().items() if self.extra.get(key) in (None, value)}
        return {**self.extra, **own}

    def _own_record(self) -> Record:
        game = {
            "givens": None if self.marks_are_puzzle else self.givens.tolist(),
            "entries": None if self.entries is None else self.entries.tolist(),
            "candidates": self.candidates,
        }
        return {"kind": self.kind, **self.settings(), **{key: grid for key, grid in game.items() if grid is not None}}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        if record.get("constraints") and "constraints" not in cls.own_keys:
            raise InvalidInput(f"a puzzle of the kind {quoted(cls.kind)} takes no constraints")
        puzzle = cls(**{key: record[key] for key in cls.own_keys + GAME_KEYS if record.get(key) is not None})
        puzzle.extra = {key: value for key, value in record.items() if key not in GAME_KEYS}
        return puzzle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Family) and self._own_record() == other._own_record()

    def __hash__(self) -> int:
        return hash((self.kind, self.givens.tobytes()))

    def __repr__(self) -> str:
        arguments = (f"{key}={value!r}" for key, value in self._own_record().items() if key != "kind")
        return f"{type(self).__name__}({', '.join(arguments)})"


def side_of(*grids: Any) -> int:
    """The number of rows of the first grid that is present."""
    for name, grid in zip(GAME_KEYS, grids, strict=True):
        if grid is not None:
            if not isinstance(grid, list | tuple | np.ndarray) or getattr(grid, "ndim", 1) == 0:
                raise InvalidInput(f"the {name} must be a list of rows")
            return len(grid)
    raise InvalidInput("the puzzle has no givens; write 0 for each empty cell")
