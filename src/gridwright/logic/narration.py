"""An explanation as text: the numbered steps, the order grid, the count of each technique, and the crux."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from gridwright.core.results import Status
from gridwright.core.values import Grid
from gridwright.core.words import aligned, column_letters, counted, sentence
from gridwright.logic.basics import HIDDEN_SINGLE, LAST_CELL, NAKED_SINGLE
from gridwright.logic.step import Step

if TYPE_CHECKING:
    from gridwright.logic.explanation import Explanation

Work = Callable[[Step], str]  # what to show before a step

WIDTH = 100
NARROWEST = 50  # what is left for a deeply nested case
_GLUE = "\N{NO-BREAK SPACE}"
_GROUP_NAME = re.compile(r"\b(row|column|box|region|window) ")  # kept on one line with its number
_SINGLES = {
    LAST_CELL.name: "last cell of {}",
    HIDDEN_SINGLE.name: "only place in {}",
    NAKED_SINGLE.name: "only number left",
}


class Paragraph(NamedTuple):
    label: str  # the steps' numbers, or the dash that opens a case
    depth: int  # in case splits
    text: str


def narrate(explanation: "Explanation", work: Work = lambda _: "") -> str:
    parts = [
        _mistakes(explanation),
        list(_numbered(explanation.steps, work)),
        _paragraph("", _ending(explanation)),
        *_two_solutions(explanation),
        *_summary(explanation),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _mistakes(explanation: "Explanation") -> list[str]:
    texts = [mistake.text for mistake in explanation.mistakes]
    return [*texts, f"The steps start from the position without {'those' if texts[1:] else 'that'}."] if texts else []


def wrapped(text: str, width: int) -> list[str]:
    """The numbered lines of a chain stay lines of their own."""
    lines = [
        line
        for part in _GROUP_NAME.sub(rf"\1{_GLUE}", text).splitlines()
        for line in textwrap.wrap(part, width, subsequent_indent="    " * part.startswith("("), break_on_hyphens=False)
    ]
    return [line.replace(_GLUE, " ") for line in lines]


def _paragraph(lead: str, text: str) -> list[str]:
    lines = wrapped(text, max(WIDTH - len(lead), NARROWEST))
    return [(" " * len(lead) if index else lead) + line for index, line in enumerate(lines)]


def _runs(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """Singles that follow one another go together, and any other step goes alone."""
    for are_singles, group in groupby(steps, lambda step: step.technique in _SINGLES):
        run = list(group)
        yield from [run] if are_singles else ([step] for step in run)


def _briefly(single: Step) -> str:
    ((cell, number),) = single.finding.placements
    reason = _SINGLES[single.technique].format(*(group.name for group in single.finding.bases))
    return f"{single.board.rules.cell_name(cell)}={number} ({reason})".replace(" ", _GLUE)


def _has_one_mark(single: Step) -> bool:
    marks = single.board.rules.candidates
    return bool(marks and len(marks[single.finding.placements[0].cell]) == 1)


def _singles(run: Sequence[Step]) -> str:
    """Where marks are the puzzle, a solved cell is a single mark, and needs no reason."""
    told = [_briefly(single) for single in run if not _has_one_mark(single)]
    marked = [f"{counted(len(run) - len(told), 'cell')} with only one mark"] * (len(told) < len(run))
    return f"Singles: {', '.join([*marked, *told])}."


def _run_paragraphs(label: str, depth: int, run: Sequence[Step]) -> Iterator[Paragraph]:
    """In a case, assumptions and contradictions speak for themselves."""
    step = run[0]
    if len(run) > 1:
        yield Paragraph(label, depth, _singles(run))
    else:
        yield Paragraph(label, depth, step.text if depth and not step.rating else str(step))
    for branch in step.branches:
        for index, inner in enumerate(_runs(branch)):
            yield from _run_paragraphs("" if index else "-", depth + 1, inner)


def _labelled_runs(steps: Sequence[Step]) -> Iterator[tuple[str, list[Step]]]:
    first = 1
    for run in _runs(steps):
        yield f"{first}-{first + len(run) - 1}." if len(run) > 1 else f"{first}.", run
        first += len(run)


def paragraphs(explanation: "Explanation") -> Iterator[Paragraph]:
    """The steps and how they end, for a caller that breaks the lines itself."""
    yield from (Paragraph("", 0, text) for text in _mistakes(explanation))
    for label, run in _labelled_runs(explanation.steps):
        for paragraph in _run_paragraphs(label, 0, run):
            first, *lines = paragraph.text.splitlines()
            yield from (paragraph._replace(text=first), *(Paragraph("", paragraph.depth, line) for line in lines))
    if ending := _ending(explanation):
        yield Paragraph("", 0, ending)


def _numbered(steps: Sequence[Step], work: Work) -> Iterator[str]:
    width = 2 * len(str(len(steps))) + 2
    for run_label, run in _labelled_runs(steps):
        if shown := work(run[0]):
            yield from ["", *textwrap.indent(shown, " " * (width + 1)).splitlines(), ""]
        for label, depth, text in _run_paragraphs(run_label, 0, run):
            yield from _paragraph(f"{label:>{width + 2 * depth}} ", text)


def _ending(explanation: "Explanation") -> str:
    if explanation.status is Status.MULTIPLE:
        opening = "The grid is full." if explanation.end.is_full else "The techniques end here."
        return f"{opening} The puzzle has more than one solution: {explanation.reason}."
    if explanation.status is Status.NONE:
        return "So the puzzle has no solution."
    if explanation.reason:
        return sentence(explanation.reason)
    return "" if explanation.steps else "The puzzle is solved already."


def _two_solutions(explanation: "Explanation") -> Iterator[list[str]]:
    for heading, solution in zip(("One solution:", "Another:"), explanation.rivals, strict=False):
        yield [heading, *_spaced(_in_rows(solution))]


def _in_rows(grid: Grid) -> list[list[int]]:
    """A grid of any other number of dimensions is laid out as moves count its rows."""
    rows: list[list[int]] = grid.reshape(-1, grid.shape[-1]).tolist()
    return rows


def _spaced(rows: Sequence[Sequence[object]]) -> list[str]:
    return aligned([[f" {cell}" for cell in row] for row in rows])


def _summary(explanation: "Explanation") -> Iterator[list[str]]:
    crux = explanation.crux
    if not crux or not explanation.order.any():
        return
    letters = {name: column_letters(index).lower() for index, name in enumerate(explanation.counts)}
    rows = [
        [f"{count}{letters[explanation[count - 1].technique]}" if count else "." for count in row]
        for row in _in_rows(explanation.order)
    ]
    yield ["The step and the technique that filled each cell:", *_spaced(rows)]
    yield [f"{letters[name]:>3} {count:>4} × {name}" for name, count in explanation.counts.items()]
    yield [f"The crux is step {explanation.steps.index(crux) + 1}: {crux.technique}."]
