"""Reading a draft, and the places on it, from a request."""

from typing import Any

from gridwright.bulk.registry import kind_named
from gridwright.constraints.gestures import Spot
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Cells, row_and_column_of
from gridwright.core.values import sized, whole_number
from gridwright.core.words import quoted
from gridwright.families.draft import Draft
from gridwright.families.kind import Kind, loaded
from gridwright.web.call import Call

LONGEST_STROKE = 10_000  # cells
FAR_AWAY = 10**6


def draft_class(kind: Kind) -> type[Draft]:
    found: type[Draft] = loaded(kind.draft)
    return found


def draft_from(record: Any) -> Draft:
    if not isinstance(record, dict):
        raise InvalidInput("the draft must be a JSON object")
    kind = kind_named(record.get("kind"))
    return draft_class(kind)(kind.puzzle_class, record)


def draft_in(call: Call) -> Draft:
    return draft_from(call.options(("draft",)).get("draft"))


def cells_from(places: Any, draft: Draft) -> Cells:
    """Blocks too."""
    height, width = draft.grid.shape
    pairs = (row_and_column_of(place, "a cell") for place in sized(places, "the cells", LONGEST_STROKE))
    return tuple(
        (whole_number(row, "a row", 1, height) - 1) * width + whole_number(column, "a column", 1, width) - 1
        for row, column in pairs
    )


def spot_from(value: Any) -> Spot:
    numbers = sized(value, "the spot", 2)
    if len(numbers) < 2 or not all(type(each) in (int, float) and abs(each) < FAR_AWAY for each in numbers):
        raise InvalidInput(f"the spot is {quoted(value)}, but must be like [0.5, 2.5]")
    return numbers[0], numbers[1]


def places_of(cells: Cells, draft: Draft) -> list[list[int]]:
    return [[index + 1 for index in draft.frame.position(cell)] for cell in cells]
