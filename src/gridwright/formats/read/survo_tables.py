"""A Survo table: each row ends in its sum, and the column sums stand below. Labels and a grand total may be there."""

from contextlib import suppress
from typing import NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.families.family import Record
from gridwright.formats.items import FaultyRow
from gridwright.formats.read.labels import counts_up
from gridwright.formats.read.rows import Row, Table, is_label, is_word


class Reading(NamedTuple):
    """One way to take a table apart."""

    body: Table  # without labels and sums
    row_sums: list[int]
    column_sums: list[int]
    corner: int  # the grand total, or 0
    is_labelled: bool
    is_square: bool  # so that it could be a bare grid as well

    @property
    def _total(self) -> int:
        cells = len(self.row_sums) * len(self.column_sums)
        return cells * (cells + 1) // 2

    @property
    def has_right_total(self) -> bool:
        return self._total in (sum(self.row_sums), sum(self.column_sums))

    @property
    def has_both_totals_right(self) -> bool:
        return self._total == sum(self.row_sums) == sum(self.column_sums)

    @property
    def corner_fits(self) -> bool:
        return self.corner in (0, self._total, sum(self.row_sums), sum(self.column_sums))

    @property
    def is_plausible(self) -> bool:
        """Whether the sums are large enough to be sums, even if mistyped."""
        return self.has_right_total or 2 * min(sum(self.row_sums), sum(self.column_sums)) >= self._total

    @property
    def could_be_magic(self) -> bool:
        """Whether this is how a solved magic square is printed: full, with one sum all round."""
        sums = {*self.row_sums, *self.column_sums}
        return len(sums) == 1 and len(self.body) > 2 and not self.is_labelled and all(map(all, self.givens()))

    def givens(self) -> list[list[int]]:
        return [row.numbers() for row in self.body]

    def record(self) -> Record:
        height, width = len(self.row_sums), len(self.column_sums)
        if not self.corner_fits:
            raise InvalidInput(f"the grand total is {self.corner}, but must be {self._total}")
        for more in () if self.has_right_total else (-1, 1):  # a line was lost or gained in reading
            if sum(self.column_sums) == sum(range((height + more) * width + 1)):
                raise InvalidInput(f"the column sums are those of {height + more} rows, but the table has {height}")
            if sum(self.row_sums) == sum(range(height * (width + more) + 1)):
                raise InvalidInput(f"the row sums are those of {width + more} columns, but {width} have a sum")
        return {"kind": "survo", "row_sums": self.row_sums, "column_sums": self.column_sums, "givens": self.givens()}


def evident(table: Table) -> Reading | None:
    """A bare table whose sums add up both ways, and so is a Survo puzzle whatever else its digits might spell."""
    *rows, bottom = table
    if {len(row.cells) for row in rows} != {len(bottom.cells) + 1}:
        return None
    with suppress(FaultyRow):
        found = _take_apart(rows, bottom, labels=0)
        if found and found.has_both_totals_right and not found.could_be_magic:
            return found
    return None


def reading(table: Table, width: int | None = None) -> Reading | None:
    """The table as a Survo puzzle, if it has that shape. The totals decide whether a first column is labels."""
    if len(table) < 2:
        return None
    *rows, bottom = _without_margin(table)
    if len({len(row.cells) for row in rows}) > 1:
        return None
    firsts = [row.cells[0] for row in rows]
    readings = []
    for labels in (1, 0) if counts_up(firsts) or all(map(is_label, firsts)) else (0,):
        with suppress(FaultyRow):
            readings.append(_take_apart(rows, bottom, labels))
    fitting = [found for found in readings if found and width in (None, len(found.column_sums))]
    return max(fitting, key=lambda found: found.has_right_total, default=None)


def _without_margin(table: Table) -> Table:
    """Every line of a Survo edit field starts with an asterisk."""
    if not all(row.cells[0].startswith("*") for row in table):
        return table
    return [Row(row.place, [cell for cell in (row.cells[0][1:], *row.cells[1:]) if cell] or [""]) for row in table]


def _take_apart(rows: Table, bottom: Row, labels: int) -> Reading | None:
    width, below = len(rows[0].cells) - labels - 1, bottom.filled
    below = below[1:] if below and is_word(below[0]) else below
    if width < 1 or len(below) not in (width, width + 1):
        return None
    row_sums, numbers = [row.number(row.cells[-1]) for row in rows], [bottom.number(cell) for cell in below]
    body = [Row(row.place, row.cells[labels:-1]) for row in rows]
    is_square = not labels and len(rows) == width == len(bottom.cells) - 1
    found = Reading(body, row_sums, numbers[:width], sum(numbers[width:]), bool(labels), is_square)
    adds_up = found.corner_fits or found.has_both_totals_right
    return found if adds_up and all(row_sums) and all(found.column_sums) else None
