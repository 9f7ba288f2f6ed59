"""Telling puzzles apart, up to the moves that keep their rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.grids import as_bytes, as_grids, classic, each_puzzle, grids_of, is_classic
from gridwright.core.errors import InvalidInput
from gridwright.families.arrays import Grids
from gridwright.families.family import KEY_BYTES, Family

Mask = NDArray[np.bool_]


def canonical_many(grids: Any) -> Grids:
    """The canonical form of each classic Sudoku in an array of shape (n, 9, 9)."""
    if (unchecked := as_grids(grids)) is None:
        raise InvalidInput("canonical_many takes an (n, 9, 9) array; a single puzzle has its own canonical()")
    return classic().canonical(as_bytes(unchecked))


def dedupe(puzzles: Iterable[Any], exclude: Iterable[Any] = ()) -> Iterator[Family]:
    """The puzzles, lazily, less each that is equivalent to an earlier one or to one in `exclude`."""
    seen = Seen()
    for puzzle in each_puzzle(exclude):
        seen.add(puzzle)
    return filter(seen.add, each_puzzle(puzzles))


def keys_of(puzzles: Sequence[Family]) -> list[bytes]:
    """All that `Seen` needs to know of each: a classic Sudoku's packed grid, or any other's equivalence key."""
    if puzzles and all(map(is_classic, puzzles)):
        return classic().packed(grids_of(puzzles))
    return [keys_of([puzzle])[0] if is_classic(puzzle) else puzzle.equivalence_key() for puzzle in puzzles]


class Seen:
    """A set of puzzles in which equivalents count as one.

    A classic Sudoku is known by its fingerprint, and is put in canonical form only when another has the same.
    """

    def __init__(self) -> None:
        self._keys: set[bytes] = set()
        self._first_with: dict[int, bytes] = {}  # by fingerprint: a packed grid, or nothing once its form is a key

    def add(self, puzzle: Family, remember: bool = True) -> bool:
        """Whether the puzzle is new. Without `remember` it will be new next time too."""
        if is_classic(puzzle):
            return bool(self.add_grids(puzzle.givens.astype(np.uint8)[None], remember)[0])
        if not isinstance(puzzle, Family):
            raise InvalidInput("only puzzles that have a kind can be compared")
        return self._add_key(puzzle.equivalence_key(), remember)

    def add_all(self, puzzles: Sequence[Family], remember: bool = True) -> list[bool]:
        """The same for each. Classic Sudoku are quicker together."""
        if puzzles and all(map(is_classic, puzzles)):
            return list(self.add_grids(grids_of(puzzles), remember))
        return [self.add(puzzle, remember) for puzzle in puzzles]

    def add_keys(self, keys: Sequence[bytes], remember: bool = True) -> list[bool]:
        """The same for each of `keys_of` some puzzles."""
        packed = b"".join([key for key in keys if len(key) != KEY_BYTES])
        grids_are_new = iter(self.add_grids(classic().unpacked(packed), remember).tolist() if packed else ())
        return [self._add_key(key, remember) if len(key) == KEY_BYTES else next(grids_are_new) for key in keys]

    def add_grids(self, grids: Grids, remember: bool = True) -> Mask:
        """The same for each classic Sudoku in a checked array of shape (n, 9, 9)."""
        is_new, suspects, earlier = np.ones(len(grids), bool), [], []
        arrays = classic()
        pairs = zip(arrays.fingerprints(grids), arrays.packed(grids), strict=True)
        for index, (fingerprint, packed) in enumerate(pairs):
            first = self._first_with.get(fingerprint)
            if first is not None:
                suspects.append(index)
                earlier.append(first)
                self._first_with[fingerprint] = b""
            elif remember:
                self._first_with[fingerprint] = packed
        if suspects:
            self._keys.update(_forms(arrays.unpacked(b"".join(earlier))))
            is_new[suspects] = [self._add_key(form, remember) for form in _forms(grids[suspects])]
        return is_new

    def _add_key(self, key: bytes, remember: bool) -> bool:
        is_new = key not in self._keys
        if remember:
            self._keys.add(key)
        return is_new


def _forms(grids: Grids) -> list[bytes]:
    return classic().packed(classic().canonical(grids))
