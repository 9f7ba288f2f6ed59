"""The fields of a constraint's record. Each kind of field checks what a user wrote, and writes it back."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Cells, Frame
from gridwright.core.values import LARGEST_SUM, flag, named_choice, sized, whole_number
from gridwright.core.words import counted

Value = TypeVar("Value")

REQUIRED: Any = object()
MOST_ITEMS = 4096


class Field(ABC, Generic[Value]):
    """Declared in a constraint's class. On a constraint the same name gives the value, which is hashable."""

    def __init__(self, default: Any = REQUIRED) -> None:
        self.default = default

    @abstractmethod
    def read(self, value: Any, frame: Frame, what: str) -> Value:
        """`what` names the field, for a message."""

    def write(self, value: Value, frame: Frame) -> Any:
        return value

    if TYPE_CHECKING:

        def __get__(self, constraint: object, owner: object = None) -> Value: ...


class Whole(Field[int]):
    def __init__(self, least: int = -LARGEST_SUM, most: int = LARGEST_SUM, default: Any = REQUIRED) -> None:
        super().__init__(default)
        self.least, self.most = least, most

    def read(self, value: Any, frame: Frame, what: str) -> int:
        return whole_number(value, what, self.least, self.most)


class Choice(Field[str]):
    def __init__(self, *choices: str, default: Any = REQUIRED) -> None:
        super().__init__(default)
        self.choices: Collection[str] = choices

    def read(self, value: Any, frame: Frame, what: str) -> str:
        return named_choice(value, self.choices, what)


class Flag(Field[bool]):
    def read(self, value: Any, frame: Frame, what: str) -> bool:
        return flag(value, what)


class ListOf(Field[tuple[Value, ...]]):
    def __init__(self, field: Field[Value], least: int = 1, most: int = MOST_ITEMS, default: Any = REQUIRED) -> None:
        super().__init__(default)
        self.inner, self.least, self.most = (field,), least, most

    def read(self, value: Any, frame: Frame, what: str) -> tuple[Value, ...]:
        items = sized(value, what, MOST_ITEMS)
        _check_length(len(items), self.least, self.most, what, "item")
        return tuple(
            [self.inner[0].read(item, frame, f"item {index} of {what}") for index, item in enumerate(items, 1)]
        )

    def write(self, value: tuple[Value, ...], frame: Frame) -> list[Any]:
        return [self.inner[0].write(item, frame) for item in value]


class Optional(Field[Value | None]):
    """Another field, which may be null or left out."""

    def __init__(self, field: Field[Value]) -> None:
        super().__init__(None)
        self.inner = (field,)  # in a tuple, or a type checker takes it for this object's own field

    def read(self, value: Any, frame: Frame, what: str) -> Value | None:
        return self.inner[0].read(value, frame, what)

    def write(self, value: Value | None, frame: Frame) -> Any:
        return None if value is None else self.inner[0].write(value, frame)


class CellList(Field[Cells]):
    """Cells in order. They all differ, unless `repeats`."""

    def __init__(self, least: int = 1, most: int = MOST_ITEMS, repeats: bool = False) -> None:
        super().__init__()
        self.least, self.most, self.repeats = least, most, repeats

    def read(self, value: Any, frame: Frame, what: str) -> Cells:
        listed = sized(value, what, MOST_ITEMS)
        try:
            cells = tuple([frame.by_spelling[cell] for cell in listed])
        except (KeyError, TypeError):
            cells = tuple(frame.read_cell(cell, f"cell {index} of {what}") for index, cell in enumerate(listed, 1))
        _check_length(len(cells), self.least, self.most, what, "cell")
        if not self.repeats and len(set(cells)) < len(cells):
            twice = next(cell for cell in cells if cells.count(cell) > 1)
            raise InvalidInput(f"{what} names {frame.spelling(twice)} twice")
        return cells

    def write(self, value: Cells, frame: Frame) -> list[str]:
        return list(map(frame.spelling, value))


def _check_length(length: int, least: int, most: int, what: str, noun: str) -> None:
    if not least <= length <= most:
        bound = least if least == most else f"at least {least}" if length < least else f"at most {most}"
        raise InvalidInput(f"{what} has {counted(length, noun)}, but needs {bound}")
