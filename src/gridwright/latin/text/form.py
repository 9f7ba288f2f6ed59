"""Each kind's clues as marks, from which both its drawing and its line are made."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.core.words import counted, quoted, row_and_column
from gridwright.families.family import Record
from gridwright.families.text import squares
from gridwright.families.text.cells import Table, number_in
from gridwright.families.text.form import Context, Fit, Reading, TextForm, dotted
from gridwright.families.text.shapes import compact
from gridwright.families.text.symbols import MAX_SIZE, NUMBER_OF, SYMBOLS, grid_from, text_of
from gridwright.latin.puzzle import MIN_SIZE, Latin
from gridwright.latin.text.boxes import GREATER, LESS, OPEN, WALL, Marks, drawn, read_drawn
from gridwright.latin.text.frames import framed_squares
from gridwright.latin.text.signs import has_signs, read_signed

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", None: ""}
_OPS = {sign: op for op, sign in _SIGNS.items()} | dict(zip("-*xX/:=?", [*"-***//", None, None], strict=True))
_LABEL = re.compile(r"([0-9]{1,19}) ?(\D?)")
_LABEL_WITH_SIGN = re.compile("[0-9]+[+×÷]")
_UNCLEAR_CLUES = "cannot tell the clues from the cells; write 0 for each missing clue, on all four sides"


class LatinText(TextForm[Latin]):
    """Its line is its kind, its givens and any marks, with colons between."""

    def line(self, puzzle: Latin) -> str:
        return ":".join([puzzle.kind, text_of(puzzle.givens), *self._coded(puzzle)])

    def read_named(self, line: str) -> list[Record]:
        """Tabs may follow, with a solution and a rating."""
        own, *others = line.strip().split("\t")
        cells, *codes = re.split(r"[\s,;\"'`”]", own)[0].split(":")  # other fields or a quote may follow
        givens = grid_from(cells, MIN_SIZE)
        record = {"givens": givens.tolist()} | self._decoded(len(givens), codes)
        solution = [list(map(number_in, row.split())) for row in "".join(others[:1]).split("/")]
        return [record | {"solution": solution} if len(solution) == len(givens) else record]

    def draw(self, puzzle: Latin, grid: Grid | None) -> str:
        """A solution is a Latin square with no clues, and says so, or it would be read as a Sudoku."""
        return f"# {Latin.kind}\n" * (grid is not None) + super().draw(puzzle, grid)

    def _coded(self, puzzle: Latin) -> list[str]:
        return []

    def _decoded(self, size: int, codes: list[str]) -> Record:
        _require(len(codes), 0, "further field")
        return {}


class _MarkedText(LatinText):
    """Clues that marks cannot show, such as a sign between distant cells, are stated in a comment with all the rest."""

    has_drawings = True
    codes: ClassVar[int] = 1  # after the givens

    def _marks(self, size: int, clues: Sequence[Any]) -> Marks:
        raise NotImplementedError

    def _constraints(self, size: int, marks: Marks) -> Iterator[Record]:
        raise NotImplementedError

    def _from_codes(self, size: int, *codes: str) -> Marks:
        raise NotImplementedError

    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        """A bare grid has no place for clues, and a puzzle that has none has most likely lost them."""
        for reading in super().readings(table, context):
            yield reading._replace(how=() if context.stated.get("constraints") else ("without any clues",))

    def _marks_of(self, puzzle: Latin) -> Marks:
        return self._marks(puzzle.size, [each for each in puzzle.constraints if each.type == puzzle.clue_type])

    def _decoded(self, size: int, codes: list[str]) -> Record:
        _require(len(codes), self.codes, "further field")
        return {"constraints": list(self._constraints(size, self._from_codes(size, *codes)))}

    def draw(self, puzzle: Latin, grid: Grid | None) -> str:
        if grid is not None:
            return super().draw(puzzle, grid)
        return f"{puzzle.title}\n{drawn(dotted(puzzle.givens), self._marks_of(puzzle))}"

    def read_drawing(self, lines: Sequence[str]) -> Record:
        givens, marks = read_drawn(lines)
        own = self._marks(len(givens), [])
        for name, noun in (("edges", "signs or open edges"), ("labels", "labels"), ("outside", "outside clues")):
            if not getattr(own, name) and "".join(getattr(marks, name)).strip(WALL):
                raise InvalidInput(f"this drawing has {noun}, which this kind of puzzle does not have")
        return {"givens": givens, "constraints": list(self._constraints(len(givens), marks))}

    def further_rules(self, puzzle: Latin) -> Record:
        rules = super().further_rules(puzzle)
        shown = self._constraints(puzzle.size, self._marks_of(puzzle))
        if not puzzle.marks_are_puzzle and _unordered(shown) == _unordered(rules.get("constraints", ())):
            return {}
        return rules


class FutoshikiText(_MarkedText):
    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        """Its kind must be named, since a Sudoku may have such signs too."""
        if not has_signs(table):
            yield from super().readings(table, context)
        elif not (context.is_asked or context.is_in_prose):
            yield _unnamed("signs", "Futoshiki")
        else:
            try:
                givens, marks = read_signed(table)
                record = {"givens": givens, "constraints": list(self._constraints(len(givens), marks))}
                yield Reading(record, doubt=-1, is_evident=True)
            except InvalidInput as error:
                yield Reading.faulty(error)

    def _marks(self, size: int, clues: Sequence[Any]) -> Marks:
        pairs = {tuple(map(clue.frame.position, clue.cells)) for clue in clues}
        edges = (GREATER if edge in pairs else LESS if edge[::-1] in pairs else WALL for edge in squares.edges(size))
        return Marks("".join(edges))

    def _constraints(self, size: int, marks: Marks) -> Iterator[Record]:
        pairs = zip(squares.edges(size), marks.edges, strict=True)
        signs = sorted(edge if mark == GREATER else edge[::-1] for edge, mark in pairs if mark in (GREATER, LESS))
        return (squares.constraint("greater_than", pair) for pair in signs)

    def _coded(self, puzzle: Latin) -> list[str]:
        return [self._marks_of(puzzle).edges]

    def _from_codes(self, size: int, *codes: str) -> Marks:
        return Marks(_checked_edges(size, codes[0], WALL + GREATER + LESS))


class SkyscrapersText(_MarkedText):
    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        """The clues may stand around the grid. Unless the kind is named, only an empty grid shows that they do."""
        frames = [] if context.stated else framed_squares(table, fewest_sides=1 if context.is_asked else 3)
        is_sheet = any("" in row.cells for row in compact(table))
        if len(frames) != 1:
            if context.is_asked and not context.stated and is_sheet:
                yield Reading({}, fault=InvalidInput(_UNCLEAR_CLUES))
            else:
                yield from super().readings(table, context)
            return
        top, *middle, bottom = frames[0]
        givens = [row[1:-1] for row in middle]
        outside = [*top[1:-1], *bottom[1:-1], *(row[side] for side in (0, -1) for row in middle)]
        constraints = list(self._constraints(len(givens), Marks(outside=list(map(str, outside)))))
        reading = Reading({"givens": givens, "constraints": constraints}, how=("with its clues around it",))
        if context.is_asked or context.is_in_prose or not any(map(any, givens)):
            yield reading._replace(doubt=-1 if context.is_asked or is_sheet else 1)
        elif is_sheet:  # as a last resort, which makes any other reading a guess
            yield reading._replace(fit=Fit.CLASHING, doubt=1)

    def _marks(self, size: int, clues: Sequence[Any]) -> Marks:
        counts = {tuple(map(clue.frame.position, clue.cells)): clue.count for clue in clues}
        shown = (counts.get(view, 0) for view in squares.views(size))
        return Marks(outside=[str(count) if 0 < count <= MAX_SIZE else "" for count in shown])

    def _constraints(self, size: int, marks: Marks) -> Iterator[Record]:
        for view, clue in zip(squares.views(size), marks.outside, strict=True):
            if (count := number_in(clue)) is None:
                raise InvalidInput(f"the clue beside {row_and_column(view[0])} is {quoted(clue)}, which is no number")
            if count:
                yield squares.constraint("skyscraper", view, count=count)

    def _coded(self, puzzle: Latin) -> list[str]:
        return ["".join(SYMBOLS[int(clue or 0)] for clue in self._marks_of(puzzle).outside)]

    def _from_codes(self, size: int, *codes: str) -> Marks:
        _require(len(codes[0]), 4 * size, "clue")
        return Marks(outside=[str(NUMBER_OF.get(clue, clue)) for clue in codes[0]])


class CalcudokuText(_MarkedText):
    codes = 2

    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        if sum(bool(_LABEL_WITH_SIGN.fullmatch(cell)) for row in table for cell in row.cells) < 2:
            yield from super().readings(table, context)
        elif context.is_asked:
            yield Reading.faulty(
                InvalidInput("a Calcudoku must be drawn in boxes of +, - and |, or its cages are lost")
            )
        else:
            yield _unnamed("cages", "Calcudoku")

    def _marks(self, size: int, clues: Sequence[Any]) -> Marks:
        """Each connected piece of a cage gets the label."""
        owners = {clue.frame.position(cell): clue for clue in clues for cell in clue.cells}
        edges = squares.edges(size)
        joined = {(one, other) for one, other in edges if owners.get(one, one) is owners.get(other)}
        labels = [""] * size**2
        for (row, column), *others in squares.cages(size, joined):
            if clue := owners.get((row, column)):
                is_shown = clue.op in ("+", "*") or len(others) == 1
                labels[row * size + column] = f"{clue.value}{_SIGNS[clue.op] * is_shown}"
        return Marks("".join(OPEN if edge in joined else WALL for edge in edges), labels)

    def _constraints(self, size: int, marks: Marks) -> Iterator[Record]:
        if marks.edges.strip(WALL + OPEN):
            raise InvalidInput("a Calcudoku has no signs between its cells")
        joined = (edge for edge, mark in zip(squares.edges(size), marks.edges, strict=True) if mark == OPEN)
        for cage in squares.cages(size, joined):
            labels = list(filter(None, (marks.labels[row * size + column] for row, column in cage)))
            if (match := _LABEL.fullmatch(" and ".join(labels))) and match[2] in _OPS:
                yield squares.constraint("arithmetic", cage, op=_OPS[match[2]], value=int(match[1]))
            elif labels or cage[1:]:
                has = quoted(" and ".join(labels)) if labels else "no clue"
                raise InvalidInput(f"the cage at {row_and_column(cage[0])} has {has}, but needs one such as 12+ or 12")

    def _coded(self, puzzle: Latin) -> list[str]:
        edges, labels, _ = self._marks_of(puzzle)
        parts = (_LABEL.fullmatch(label) for label in labels)
        return [edges, "".join(f"{part[1]}{_OPS[part[2]] or '='}" if part else "." for part in parts)]

    def _from_codes(self, size: int, *codes: str) -> Marks:
        _require(len(labels := re.findall(r"[0-9]*[^0-9]|[0-9]+", codes[1])), size * size, "label")
        return Marks(_checked_edges(size, codes[0], WALL + OPEN), [label.strip(".") for label in labels])


def _unnamed(clues: str, name: str) -> Reading:
    advice = f"if it is a {name}, write that on the line above it, or give --kind {name.lower()}"
    return Reading.faulty(InvalidInput(f"this grid has {clues}; {advice}"))


def _require(count: int, needed: int, noun: str) -> None:
    if count != needed:
        raise InvalidInput(f"this line has {counted(count, noun)} after its givens, but needs {needed}")


def _checked_edges(size: int, edges: str, marks: str) -> str:
    _require(len(edges), len(squares.edges(size)), "edge")
    if strange := edges.strip(marks)[:1]:
        raise InvalidInput(f"an edge is {quoted(strange)}, but must be one of {marks}")
    return edges


def _unordered(records: Any) -> list[str]:
    """The order of the constraints means nothing, and nor does that of a cage's cells."""
    tidy = (each | {"cells": sorted(each["cells"])} if each["type"] == "arithmetic" else each for each in records)
    return sorted(repr(sorted(each.items())) for each in tidy)
