"""Compiled techniques from Python."""

import functools
import pkgutil
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import TimedOut
from gridwright.core.rules import Rules
from gridwright.kernels.jit import callback
from gridwright.kernels.pool import once_per_thread
from gridwright.logic.board import Board, permitted
from gridwright.logic.compiled import decoding, runner
from gridwright.logic.compiled.notes import END
from gridwright.logic.compiled.state import Width, layout, width_for
from gridwright.logic.compiled.tables import Tables, ruled_cells, tables
from gridwright.logic.finding import Finding
from gridwright.logic.logs import OUT_OF_TIME, Log
from gridwright.logic.memo import remembering_last
from gridwright.logic.technique import ALL, Compiled, Technique
from gridwright.search.bitsets import as_words, bits_as_words
from gridwright.search.deadline import Deadline

Made = TypeVar("Made")
Techniques = tuple[Technique, ...]


@functools.cache
def _address(function: str, width: Width) -> int:
    return int(callback(pkgutil.resolve_name(function), layout(width)).address)


@functools.cache
def entry_point(function: Callable[[Any], int], width: Width) -> Callable[[int], int]:
    return layout(width).entry_point(function)


def _search_of(technique: Technique) -> Compiled:
    assert isinstance(technique.search, Compiled)
    return technique.search


@functools.lru_cache(maxsize=256)
def _ladder_fields(techniques: Techniques, every: bool, width: Width) -> dict[str, Any]:
    """An address stays 0 until its technique is first needed, and is then filled in here for every thread."""
    searches = list(map(_search_of, techniques))
    return {
        "rung_count": len(searches),
        "addresses": np.zeros(len(searches), np.int64),
        "sizes": np.array([search.size for search in searches]),
        "all_options": np.array([search.options for search in searches]),
        "keeps": np.array([ALL if every else search.keep for search in searches]),
        "sweeps": np.array([search.sweeps for search in searches]),
        "ratings": np.array([technique.rating for technique in techniques]),
    }


@remembering_last
def _fixed_sets(rules: Rules) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """The cells in which each number is permitted, and those that are ruled."""
    cells = width_for(rules).cells
    return as_words(permitted(rules).T, cells), bits_as_words([ruled_cells(rules)], cells)[0]


class Deducer:
    """One state, for one thread."""

    def __init__(self, width: Width) -> None:
        self._width = width
        self._state, self._fields = layout(width).allocate()
        self._fields["stamps"][:] = self._fields["stamp"][()] = 0
        self._tables: Tables | None = None
        self._groups_in_use: object = None
        self._grid_in_use: object = None
        self._inner: Deducer | None = None

    def search(
        self, techniques: Techniques, board: Board, deadline: Deadline, every: bool
    ) -> tuple[Technique, list[Finding]]:
        """The first technique that finds anything, with the finding that it prefers or with every one."""
        groups = self._use_rules(board.rules).groups
        self._use_board(board)
        for _ in self._slices(runner.find_step, techniques, every, board.rules):
            deadline.check()
        if self._fields["rung"] == len(techniques):
            return techniques[0], []
        notes = self._fields["notes"][: int(self._fields["kept_notes"])]
        if not every:
            notes = notes[: np.argmax(notes[:, 0] == END) + 1]
        technique = techniques[int(self._fields["rung"])]
        inner = _search_of(technique).inner
        return technique, list(decoding.findings(notes.tolist(), board.rules.numbers, groups, inner))

    def follow(self, techniques: Techniques, rules: Rules, start: NDArray[Any] | Board, timeout: float | None) -> Log:
        """The steps from one board, or from up to GRIDS_AT_ONCE solvable 9×9 grids. The timeout is for each."""
        self._use_rules(rules)
        if isinstance(start, Board):
            self._use_board(start)
            self._set(grid_count=1, underway=True)
        else:
            self._set(grid_count=len(start), underway=False, ruled=0, grids=start.reshape(len(start), -1))
        self._set(grids_done=0, path_length=0)
        current, deadline = 0, Deadline(timeout)
        for _ in self._slices(runner.follow_paths, techniques, False, rules):
            if current != (current := int(self._fields["grids_done"])):
                deadline = Deadline(timeout)
            try:
                deadline.check()
            except TimedOut:
                self._give_up(current)
        fields, count = self._fields, int(self._fields["grid_count"])
        rungs, tenths, empty_cells = fields["path"][: int(fields["path_length"])].T.copy()
        ends, cells_left = fields["path_ends"][:count].copy(), fields["cells_left"][:count].copy()
        return Log(rungs, tenths, empty_cells, ends, cells_left)

    def _give_up(self, grid: int) -> None:
        self._fields["path_ends"][grid], self._fields["cells_left"][grid] = self._fields["path_length"], OUT_OF_TIME
        self._set(grids_done=grid + 1, underway=False, rung=0, part=0)

    def _set(self, **values: Any) -> None:
        """An array goes into the start of its field."""
        for name, value in values.items():
            self._fields[name][tuple(map(slice, getattr(value, "shape", ())))] = value

    def _use_rules(self, rules: Rules) -> Tables:
        if self._tables and rules.groups is self._groups_in_use and (rules.shape, rules.numbers) == self._grid_in_use:
            return self._tables
        wanted = tables(rules.groups, rules.shape, len(rules.numbers), self._width)
        if wanted is not self._tables:
            self._tables = self._groups_in_use = None  # in case of Ctrl-C half way
            self._set(**wanted.fields)
            self._tables = wanted
        self._groups_in_use, self._grid_in_use = rules.groups, (rules.shape, rules.numbers)
        return wanted

    def _use_board(self, board: Board) -> None:
        rules, (cells, numbers) = board.rules, self._width
        (permitted_cells, ruled), filled = _fixed_sets(rules), board.filled.nonzero()[0]
        allowed = permitted_cells.copy()
        # Not a matrix product: on a busy machine BLAS's threads spin for far longer than the step takes.
        unseen = ~self._use_rules(rules).fields["peers"][filled]
        np.bitwise_and.at(allowed, np.searchsorted(rules.numbers, board.filled[filled]), unseen)
        candidates = as_words(board.possible, numbers)
        self._set(
            empty=as_words(board.empty[None], cells)[0],
            ruled=ruled,
            candidates=candidates if self._fields["candidates"].ndim > 1 else candidates[:, 0],
            places=as_words(board.possible.T, cells),
            allowed=allowed,
        )

    def _slices(
        self, function: Callable[[Any], int], techniques: Techniques, every: bool, rules: Rules
    ) -> Iterator[None]:
        """Run the function to its end, yielding whenever it pauses, and compiling each technique that it asks for."""
        ladder = _ladder_fields(techniques, every, self._width)
        self._set(**ladder, rung=0, part=0)
        while (outcome := entry_point(function, self._width)(self._state)) in (runner.PAUSED, runner.MISSING):
            if outcome == runner.MISSING:
                rung = int(self._fields["rung"])
                search = _search_of(techniques[rung])
                self._fields["addresses"][rung] = address = _address(search.function, self._width)
                if search.inner:  # its second state has to be set up each time, so its address is not remembered
                    self._use_inner(search.inner, rules)
                else:
                    ladder["addresses"][rung] = address
            yield

    def _load_techniques(self, first: Techniques) -> None:
        """Have the first rungs of the ladder in use compiled, whether or not it got that far."""
        self._set(addresses=np.array([_address(_search_of(each).function, self._width) for each in first]))

    def _use_inner(self, techniques: Techniques, rules: Rules) -> None:
        inner = self._inner = self._inner or Deducer(self._width)
        inner._use_rules(rules)
        inner._set(**_ladder_fields(techniques, True, self._width))
        inner._load_techniques(techniques)
        self._set(inner=inner._state)


@once_per_thread
def _deducer(make: Callable[[Width], Made], width: Width) -> Made:
    return make(width)


def per_thread(make: Callable[[Width], Made], rules: Rules) -> Made:
    """This thread's deducer of one class, for puzzles of this width."""
    return _deducer(make, width_for(rules))


def deducer_for(rules: Rules) -> Deducer:
    return per_thread(Deducer, rules)
