"""The chains from Python: the next step of a position, on as many threads as are free."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.jit import callback
from gridwright.kernels.pool import once_per_thread, ordered_map
from gridwright.kernels.structs import allocate
from gridwright.logic.compiled.links import chain_rating
from gridwright.search.deadline import Deadline
from gridwright.sudoku.chains import alternating, forcing, geometry, nesting, patterns, position, state, survey, tracing
from gridwright.sudoku.chains.families import ALTERNATING, FAMILIES, LEVEL_4, PATTERNS
from gridwright.sudoku.chains.geometry import CELLS, SIDE
from gridwright.sudoku.chains.state import CHOOSE, LOAD, MAX_NODES, NONE, PLAN, SEARCH, STATE_LAYOUT, TRACE, TRACE_BYTES

ROOTS_PER_TASK = 32  # between two looks at the clock
_MASK_SIZES = np.array([mask.bit_count() for mask in range(1 << SIDE)])

_PARTS: dict[int, Callable[[Any], int]] = {
    LOAD: position.load,
    state.SURVEY: survey.survey,
    PLAN: survey.plan,
    TRACE: tracing.trace_roots,
    CHOOSE: forcing.choose,
    SEARCH: forcing.search,
    state.FIND_PATTERNS: patterns.find_patterns,
    state.NEST: nesting.nest,
    state.LIST_ALTERNATING: alternating.list_alternating,
    state.LIST_FORCING: forcing.list_forcing,
}


def part_names() -> list[str]:
    return [f"{part.__module__}:{part.__name__}" for part in _PARTS.values()]


class ChainStep(NamedTuple):
    cell: int
    number: int
    holds: bool
    rating: float


@functools.cache
def _entry_point(part: int) -> Callable[[int], int]:
    return STATE_LAYOUT.entry_point(_PARTS[part])


@functools.cache
def _address(part: int) -> int:
    return int(callback(_PARTS[part], STATE_LAYOUT).address)


@functools.cache
def _geometry() -> dict[str, NDArray[Any]]:
    names = {"choice_of_name": geometry.CHOICE_OF, "position_of_name": geometry.POSITION_OF}
    crossings = {"crossings": geometry.CROSSINGS, "crossing_at": geometry.crossing_at()}
    return {**names, **crossings, "pairs": geometry.PAIRS, **geometry.mates()}


def _parts_of(family: int, is_inner: bool) -> list[int]:
    if family == ALTERNATING:
        return [LOAD, state.SURVEY, state.LIST_ALTERNATING]
    _, rules, inner = FAMILIES[family]
    parts = [LOAD, PLAN, TRACE, CHOOSE, SEARCH, state.FIND_PATTERNS if rules & PATTERNS else state.SURVEY]
    return parts + [state.NEST] * bool(inner) + [state.LIST_FORCING] * is_inner


class ChainFinder:
    """One state, for one thread."""

    def __init__(self, is_inner: bool = False) -> None:
        self._state, self._fields = STATE_LAYOUT.allocate()
        self._make_traces()
        self._is_inner, self._ready = is_inner, set[int]()
        cleared = dict.fromkeys(["full", "loaded", "walk", "walked", "record_count", "listing_keys"], 0)
        for name, value in (cleared | _geometry()).items():
            self._fields[name][()] = value
        self._fields["best_only"][()] = not is_inner

    def _make_traces(self) -> None:
        self._traces = allocate(np.dtype((np.void, MAX_NODES * TRACE_BYTES)))
        self._fields["traces"][()] = self._traces_address = self._traces.ctypes.data

    @functools.cached_property
    def _inner(self) -> "ChainFinder":
        return ChainFinder(is_inner=True)

    def load(self, candidates: NDArray[Any]) -> bool:
        """Each cell's mask, in a position without singles. False if they are too many, which takes pencil marks."""
        if _MASK_SIZES[candidates].sum() > state.MAX_CANDIDATES:
            return False
        self._candidates = candidates.copy()
        self._fields["full"][:CELLS] = candidates
        self._run(LOAD)
        return True

    def best_step(self, family: int, deadline: Deadline, threads: Callable[[], int]) -> ChainStep | None:
        self._use(family, self._traces_address)
        node = self._search_in_tasks(family, deadline, threads()) if FAMILIES[family].inner else self._run(SEARCH)
        if node == NONE:
            return None
        cell, number = divmod(int(self._fields["name_of"][node >> 1]), SIDE)
        rating = chain_rating.py_func(FAMILIES[family].rating, int(self._fields["complexities"][node]))  # type: ignore[attr-defined]
        return ChainStep(cell, number, bool(node & 1), rating)

    def address_for(self, family: int) -> int:
        """Of the state, for compiled code that runs this family's parts itself."""
        self._prepare(family)
        return self._state

    def _run(self, part: int) -> int:
        return _entry_point(part)(self._state)

    def _prepare(self, family: int) -> None:
        """Compile what the family needs."""
        if family not in self._ready:
            for part in _parts_of(family, self._is_inner):
                self._fields["parts"][part] = _address(part)
            for inner in FAMILIES[family].inner:
                self._inner._prepare(inner)
                self._fields["inner"][()] = self._inner._state
            self._ready.add(family)

    def _use(self, family: int, traces: int) -> None:
        self._prepare(family)
        fields, rules = self._fields, FAMILIES[family].rules
        fields["family"][()], fields["rules"][()], fields["traces"][()] = family, rules, traces
        if rules & PATTERNS:
            fields["empty_cells"][:] = np.count_nonzero(self._candidates[geometry.CELLS_OF], axis=1)

    def _search_in_tasks(self, family: int, deadline: Deadline, threads: int) -> int:
        self._trace(np.arange(1, 2 * self._fields["count"], 2), family, deadline, threads)
        self._trace(self._fields["roots"][: self._run(PLAN)].copy(), family, deadline, threads)
        return self._run(CHOOSE)

    def _trace(self, roots: NDArray[Any], family: int, deadline: Deadline, threads: int) -> None:
        """Each root has its own trace here, whichever thread writes it, so the threads cannot change the outcome."""
        candidates, traces = self._candidates, self._traces

        def trace(task: NDArray[Any]) -> None:
            finder = chain_finder()
            if finder is not self or traces is not self._traces:
                finder.load(candidates)
                finder._use(family, traces.ctypes.data)
            finder._fields["roots"][: len(task)], finder._fields["root_count"][()] = task, len(task)
            finder._run(TRACE)

        size = ROOTS_PER_TASK if family <= LEVEL_4 else 1
        try:
            for _ in ordered_map(trace, (roots[start : start + size] for start in range(0, len(roots), size)), threads):
                deadline.check()
        except BaseException:
            self._make_traces()  # other threads may still be writing to the old ones
            raise


@once_per_thread
def chain_finder() -> ChainFinder:
    return ChainFinder()
