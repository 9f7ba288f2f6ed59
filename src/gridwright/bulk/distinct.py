"""Telling puzzles apart, up to the moves that keep their rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.solving import as_bytes, each_puzzle
from gridwright.core.errors import InvalidInput
from gridwright.families.family import Family
from gridwright.sudoku.puzzle import Sudoku

Grids = NDArray[np.uint8]
Mask = NDArray[np.bool_]


def canonical_many(grids: Any) -> Grids:
    """The canonical form of each classic Sudoku in an array of shape (n, 9, 9)."""
    if not isinstance(grids, np.ndarray) or grids.shape[1:] not in ((9, 9), (81,)):
        raise InvalidInput("canonical_many takes an (n, 9, 9) array; a single puzzle has its own canonical()")
    checked = as_bytes(grids.reshape(-1, 9, 9))
    from gridwright.sudoku.equivalence.minlex import minlex_forms

    return minlex_forms(checked)


def dedupe(puzzles: Iterable[Any], exclude: Iterable[Any] = ()) -> Iterator[Family]:
    """The puzzles, lazily, less each that is equivalent to an earlier one or to one in `exclude`."""
    seen = Seen()
    for puzzle in each_puzzle(exclude):
        seen.add(puzzle)
    return filter(seen.add, each_puzzle(puzzles))


class Seen:
    """A set of puzzles in which equivalents count as one.

    A classic Sudoku is known by its fingerprint, and is put in canonical form only when another has the same.
    """

    def __init__(self) -> None:
        self._keys: set[bytes] = set()
        self._first_with: dict[int, bytes] = {}  # by fingerprint: a packed grid, or nothing once its form is a key

    def add(self, puzzle: Family, remember: bool = True) -> bool:
        """Whether the puzzle is new. Without `remember` it will be new next time too."""
        if isinstance(puzzle, Sudoku) and puzzle.is_classic:
            return bool(self.add_grids(puzzle.givens.astype(np.uint8)[None], remember)[0])
        if not isinstance(puzzle, Family):
            raise InvalidInput("only Sudoku, Survo puzzles and magic squares can be compared")
        return self._add_key(puzzle.equivalence_key(), remember)

    def add_all(self, puzzles: Sequence[Family], remember: bool = True) -> list[bool]:
        """The same for each. Classic Sudoku are quicker together."""
        if puzzles and all(isinstance(puzzle, Sudoku) and puzzle.is_classic for puzzle in puzzles):
            return list(self.add_grids(np.array([puzzle.givens for puzzle in puzzles], np.uint8), remember))
        return [self.add(puzzle, remember) for puzzle in puzzles]

    def add_grids(self, grids: Grids, remember: bool = True) -> Mask:
        """The same for each classic Sudoku in a checked array of shape (n, 9, 9)."""
        from gridwright.sudoku.equivalence.fingerprint import fingerprints

        is_new, suspects, earlier = np.ones(len(grids), bool), [], []
        for index, (fingerprint, packed) in enumerate(zip(fingerprints(grids), _packed(grids), strict=True)):
            first = self._first_with.get(fingerprint)
            if first is not None:
                suspects.append(index)
                earlier.append(first)
                self._first_with[fingerprint] = b""
            elif remember:
                self._first_with[fingerprint] = packed
        if suspects:
            self._keys.update(_forms(_unpacked(b"".join(earlier))))
            is_new[suspects] = [self._add_key(form, remember) for form in _forms(grids[suspects])]
        return is_new

    def _add_key(self, key: bytes, remember: bool) -> bool:
        is_new = key not in self._keys
        if remember:
            self._keys.add(key)
        return is_new


def _forms(grids: Grids) -> list[bytes]:
    from gridwright.sudoku.equivalence.minlex import minlex_forms

    return _packed(minlex_forms(grids))


def _packed(grids: Grids) -> list[bytes]:
    """Two cells to a byte: the first five rows in the low halves, and the other four in the high ones."""
    packed = grids[:, :5].copy()
    packed[:, :4] |= grids[:, 5:] << 4
    return [grid.tobytes() for grid in packed]


def _unpacked(data: bytes) -> Grids:
    packed = np.frombuffer(data, np.uint8).reshape(-1, 5, 9)
    return np.concatenate([packed & 0xF, packed[:, :4] >> 4], axis=1)
