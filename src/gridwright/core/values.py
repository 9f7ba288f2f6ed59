"""Checking users' numbers, lists and grids before anything is cast or indexed."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import Position, counted, dimensions, listed, quoted

Grid = NDArray[np.int64]
Mask = NDArray[np.bool_]
CellNamer = Callable[[Position], str]
Marks = tuple[tuple[int, ...], ...]  # each cell's candidates, row after row; none means unmarked

LARGEST_NUMBER = 10**15  # a whole grid of them adds up within 64 bits, and a spreadsheet keeps every digit
LARGEST_SUM = 2 * 10**18
LARGEST_SEED = 2**128 - 1


def whole_number(value: object, what: str, least: int = 0, most: int = LARGEST_SUM) -> int:
    """The value as an int. 5.0 is 5; True, "5" and 5.5 are refused."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.tolist()  # None, if it is masked
    if (isinstance(value, float | np.floating) and value.is_integer()) or isinstance(value, np.integer):
        value = int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise InvalidInput(f"{what} is {quoted(value)}, which is not a whole number")
    if not least <= value <= most:
        bound = f"at least {least:,}" if value < least else f"at most {most:,}"
        raise InvalidInput(f"{what} is {quoted(value)}, but must be {bound}")
    return value


def checked_limit(limit: int | None) -> float:
    return float("inf") if limit is None else whole_number(limit, "the limit", 1)


def checked_seed(seed: object) -> int:
    return whole_number(seed, "the seed", 0, LARGEST_SEED)


def sized(value: Any, what: str, most: int) -> Sequence[Any]:
    """The value as a list of at most that many items."""
    if type(value) is list and len(value) <= most:
        return value
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Collection) or getattr(value, "ndim", 1) == 0:
        raise InvalidInput(f"{what} must be a list, not {quoted(value)}")
    if len(value[: most + 1] if isinstance(value, range) else value) > most:
        raise TooLarge(f"{what} has more than {most:,} items, which is the limit")
    return value.tolist() if isinstance(value, np.ndarray) else list(value)


def flag(value: object, what: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InvalidInput(f"{what} must be true or false, not {quoted(value)}")
    return bool(value)


def named_choice(value: object, names: Collection[str], what: str) -> str:
    if not isinstance(value, str) or value not in names:
        raise InvalidInput(f"{what} is {quoted(value)}, but must be {listed(names, 'or')}")
    return value


def cells_of(grid: Any, shape: tuple[int, ...], what: str) -> list[Any]:
    """The cells of nested lists or an array, row after row, if it has this shape."""
    if isinstance(grid, np.ndarray) and grid.dtype != object:
        if grid.shape != shape:
            raise InvalidInput(f"{what} must be {dimensions(shape)}, not {dimensions(grid.shape) or 'one number'}")
        return list(grid.ravel().tolist())
    if len(shape) == 2 and type(grid) is list and len(grid) == shape[0] and _are_lists_of(grid, shape[1]):
        return list(chain.from_iterable(grid))
    rows = _exactly(grid, shape[0], what, "row" if len(shape) > 1 else "cell")
    if len(shape) == 1:
        return rows
    return [cell for index, row in enumerate(rows, 1) for cell in cells_of(row, shape[1:], f"row {index} of {what}")]


def _are_lists_of(rows: list[Any], length: int) -> bool:
    return set(map(type, rows)) == {list} and set(map(len, rows)) == {length}


def _exactly(value: Any, length: int, what: str, noun: str) -> list[Any]:
    items = value if type(value) is list else list(sized(value, what, 1 << 20))
    if len(items) != length:
        raise InvalidInput(f"{what} has {counted(len(items), noun)}, but needs {length}")
    return items


def numbers_in_words(numbers: Sequence[int], whole: bool = False) -> str:
    consecutive = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1 == len(set(numbers)) - 1
    return f"{numbers[0]} to {numbers[-1]}" if consecutive else listed(numbers, whole=whole)


def number_grid(grid: Any, shape: tuple[int, ...], numbers: Sequence[int] | None, what: str, name: CellNamer) -> Grid:
    """A read-only grid in which every cell is 0 (empty) or one of the numbers; with None, any whole number."""
    if isinstance(numbers, range) and numbers.start == 1 and _is_plain_array(grid, shape, len(numbers)):
        return frozen(grid.astype(np.int64, order="C"))
    cells = cells_of(grid, shape, what)
    allowed = None if numbers is None else {0, *numbers}
    if not _are_plain(cells, allowed):
        cells = [
            0 if _is_empty(cell) else _one_of(cell, numbers, f"{name(position)} of {what}", empty=True)
            for position, cell in zip(np.ndindex(shape), cells, strict=True)
        ]
    return frozen(np.array(cells, np.int64).reshape(shape))


def _is_empty(cell: object) -> bool:
    return cell is None or (isinstance(cell, np.ndarray) and cell.tolist() is None)


def unmasked(array: NDArray[Any]) -> NDArray[Any]:
    """A plain array. A masked cell is an empty one, whatever lies under the mask."""
    return array if type(array) is np.ndarray else np.asarray(np.ma.filled(array, 0))


def marks_grid(grid: Any, shape: tuple[int, ...], numbers: Sequence[int], name: CellNamer) -> Marks:
    """Each cell's candidates, sorted."""
    cells = cells_of(grid.tolist() if isinstance(grid, np.ndarray) else grid, shape, "the candidates")
    if set(map(type, cells)) != {list} or not _are_plain(list(chain.from_iterable(cells)), set(numbers)):
        places = [f"candidate of {name(position)}" for position in np.ndindex(shape)]
        cells = [
            [_one_of(mark, numbers, f"a {place}", empty=False) for mark in sized(marks, f"each {place}", 1 << 12)]
            for place, marks in zip(places, cells, strict=True)
        ]
    return tuple(tuple(sorted(set(marks))) for marks in cells)


def _is_plain_array(grid: Any, shape: tuple[int, ...], largest: int) -> bool:
    if type(grid) is not np.ndarray or grid.shape != shape or grid.dtype.kind not in "iu":
        return False
    return bool(grid.item(grid.argmin()) >= 0 and grid.item(grid.argmax()) <= largest)  # quicker than min and max


def _are_plain(cells: Sequence[Any], allowed: set[int] | None) -> bool:
    """The quick test that clean input passes."""
    if not set(map(type, cells)) <= {int}:
        return False
    return allowed.issuperset(cells) if allowed else all(0 <= cell <= LARGEST_NUMBER for cell in cells)


def _one_of(value: object, numbers: Sequence[int] | None, what: str, empty: bool) -> int:
    number = whole_number(value, what, 0, LARGEST_NUMBER)
    if numbers is not None and number not in numbers and not (empty and number == 0):
        raise InvalidInput(f"{what} is {number}, but the puzzle's numbers are {numbers_in_words(numbers)}")
    return number


def sorted_numbers(values: Any, most: int) -> tuple[int, ...]:
    """A puzzle's numbers, with any repeats."""
    given = sized(values, "the list of numbers", most)
    numbers = sorted(whole_number(value, "one of the numbers", -LARGEST_NUMBER, LARGEST_NUMBER) for value in given)
    if not numbers:
        raise InvalidInput("the list of numbers is empty")
    if numbers[0] < 1:
        shift = 1 - numbers[0]
        raise InvalidInput(
            f"the numbers must be positive, since 0 is an empty cell: add {shift} to every number and given, "
            f"raise any sum by {shift} for each of its cells, and subtract {shift} from the solution"
        )
    return tuple(numbers)


def distinct_numbers(values: Any, most: int) -> tuple[int, ...]:
    numbers = sorted_numbers(values, most)
    for number, following in pairwise(numbers):
        if number == following:
            raise InvalidInput(f"the numbers must all differ, but {number} is listed twice")
    return numbers


def frozen(grid: Grid) -> Grid:
    grid.flags.writeable = False
    return grid
