"""Pictures of steps.

The colours are Okabe and Ito's, which colour-blind readers can tell apart, and each role has a shape of its own too.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gridwright.core.drawing import CELL, INK, PAPER, Circle, Drawing, Label, Path, Point, Shape, centred, rectangle
from gridwright.core.words import in_ranges
from gridwright.logic.finding import Candidate, Claim, Finding
from gridwright.logic.narration import wrapped
from gridwright.logic.step import Step
from gridwright.logic.ties.fit import LEFTOVER
from gridwright.render.sheet import MARGIN, MOST_MARKS, Sheet, on_paper

BLUE, SKY, ORANGE, PURPLE, GREEN, VERMILION = "#0072b2", "#9fd3f2", "#f5c766", "#e3b5cf", "#009e73", "#d55e00"
BASE_SHADE, COVER_SHADE, PALE_GREEN = "#e3f1fa", "#fbf7d0", "#d5f2e8"

TEXT_SIZE, LINE_HEIGHT, LETTER_WIDTH = 14.0, 20.0, 7.8
NARROWEST = 420.0  # so that a small grid's caption has room
ARROW_HEAD, BEND, CURVE_POINTS = 7.0, 0.12, 24
ARROWS = {True: (0, "makes true"), False: (4, "makes false")}  # the dash and the meaning, by what the claim says
LINE_BADGE = 7.0  # its radius
LONGEST_RANGES = 8  # characters, in a crowded cell


def _disc(at: Point, radius: float) -> list[Shape]:
    return [Circle(at, radius, BLUE, 1, SKY)]


def _square(at: Point, radius: float) -> list[Shape]:
    return [Path(rectangle(at[0] - 0.9 * radius, at[1] - 0.9 * radius, 1.8 * radius, 1.8 * radius), INK, 0.6, ORANGE)]


def _diamond(at: Point, radius: float) -> list[Shape]:
    (x, y), reach = at, 1.2 * radius
    return [Path([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], INK, 0.6, PURPLE)]


def _ring(at: Point, radius: float) -> list[Shape]:
    return [Circle(at, 1.3 * radius, GREEN, 2.5, PALE_GREEN)]


def _struck(at: Point, radius: float) -> list[Shape]:
    (x, y), reach = at, 0.8 * radius
    return [
        Circle(at, radius, VERMILION, 1.6, PAPER),
        Path([(x - reach, y + reach), (x + reach, y - reach)], VERMILION, 1.6),
    ]


class _Role(NamedTuple):
    name: str
    badge: Callable[[Point, float], list[Shape]]
    candidates: Sequence[Candidate]


def _roles(step: Step) -> list[_Role]:
    """Later roles are drawn over earlier ones."""
    finding = step.finding
    claims = [claim for chain in finding.chains for claim in chain if not finding.accents]
    parts = (finding.pattern, finding.accents, finding.helpers)
    roles = [
        _Role("would be false", _square, [each for claim in claims if not claim.holds for each in claim.node]),
        _Role("would be true", _disc, [each for claim in claims if claim.holds for each in claim.node]),
        *map(_Role, step.parts, (_diamond if claims else _disc, _square, _diamond), parts),
        _Role("ruled out", _struck, finding.eliminations),
        _Role("placed", _ring, finding.placements),
    ]
    return [role for role in roles if role.candidates]


def step_picture(step: Step) -> Drawing:
    """The position before the step, with its pattern, links and outcome, and its sentence below."""
    sheet = Sheet(step.board.rules)
    width, text_top = max(sheet.width, NARROWEST), sheet.height + legend_height(step) + LINE_HEIGHT
    lines = wrapped(str(step), int((width - 1.5 * MARGIN) / LETTER_WIDTH))
    shapes = [*step_shapes(step, sheet), *legend(step, sheet.height + LINE_HEIGHT / 2)]
    for index, line in enumerate(lines):
        shapes.append(Label((MARGIN, text_top + LINE_HEIGHT * index), line, TEXT_SIZE, INK, centred=False))
    return on_paper(Drawing(width, text_top + LINE_HEIGHT * len(lines), shapes, str(step)))


def step_shapes(step: Step, sheet: Sheet) -> list[Shape]:
    """The grid of a step's picture."""
    board, finding = step.board, step.finding
    marks = [board.candidates(cell) for cell in range(board.rules.size)]

    def place(candidate: Candidate) -> tuple[Point, float]:
        return sheet.mark_place(*candidate, marks[candidate.cell])

    shapes = [*sheet.background(), *_shading(sheet, finding), *sheet.ruling(), *sheet.labels(), *sheet.sums()]
    roles = _roles(step)
    crowded = {cell for role in roles for cell, _ in role.candidates if len(marks[cell]) > MOST_MARKS}
    shapes += sheet.numbers(board.filled)
    shapes += sheet.marks(() if cell in crowded else numbers for cell, numbers in enumerate(marks))
    for cause, effect, holds in _links(finding.chains):
        shapes += _arrow(place(cause)[0], *place(effect), dash=ARROWS[holds][0])
    for role in roles:
        for candidate in role.candidates:
            shapes += () if candidate.cell in crowded else _badged(role, candidate.number, *place(candidate))
    for cell in sorted(crowded):
        shapes += _summary(roles, cell, sheet.centre(cell))
    return [*shapes, *_line_numbers(finding, sheet)]


def _line_numbers(finding: Finding, sheet: Sheet) -> Iterator[Shape]:
    """Each line of a numbered chain has its number on the edge of the first cell that it speaks of."""
    cells = {claim.line: claim.candidate.cell for chain in finding.chains for claim in reversed(chain) if claim.line}
    for line, cell in cells.items():
        (x, y), earlier = sheet.centre(cell), sum(other < line and at == cell for other, at in cells.items())
        corner = x + CELL / 2 - 2 * LINE_BADGE * earlier, y - CELL / 2
        yield from (Circle(corner, LINE_BADGE, BLUE, 1, BLUE), centred(corner, line, 10, PAPER, bold=True))


def _badged(role: _Role, number: int, at: Point, room: float) -> list[Shape]:
    return [*role.badge(at, 0.46 * room), centred(at, number, 0.7 * room, INK, room, bold=True)]


def _summary(roles: Sequence[_Role], cell: int, centre: Point) -> Iterator[Shape]:
    """A cell with too many candidates to show has a line for each role: its badge, and its numbers or their count."""
    role_of = {number: index for index, role in enumerate(roles) for at, number in role.candidates if at == cell}
    shown = sorted(set(role_of.values()))
    (x, y), room = centre, min(CELL / 2, 0.9 * CELL / len(shown))
    for line, index in enumerate(shown):
        numbers = sorted(number for number in role_of if role_of[number] == index)
        middle = y + room * (line - (len(shown) - 1) / 2)
        if len(numbers) == 1:
            yield from _badged(roles[index], numbers[0], (x, middle), 0.85 * room)
            continue
        text = ",".join(in_ranges(numbers, shortest=3))
        yield from roles[index].badge((x - 0.37 * CELL, middle), 4.5)
        text = text if len(text) <= LONGEST_RANGES else f"{len(numbers)} marks"
        yield centred((x + 0.1 * CELL, middle), text, 13, INK, 0.8 * CELL, bold=True)


def _shading(sheet: Sheet, finding: Finding) -> Iterator[Shape]:
    """A leftover lies within its groups, so it goes on top."""
    leftovers = [group for group in finding.covers if group.kind == LEFTOVER]
    for groups, colour in ((finding.covers, COVER_SHADE), (finding.bases, BASE_SHADE), (leftovers, COVER_SHADE)):
        for group in groups:
            yield from sheet.shade(group.cells, colour) if len(group.cells) < sheet.rules.size else ()


def legend(step: Step, y: float) -> Iterator[Shape]:
    x = MARGIN
    for role in _roles(step):
        yield from role.badge((x + 6, y - 4), 6)
        yield Label((x + 17, y), role.name, 12, INK, centred=False)
        x += 30 + 6.5 * len(role.name)
    x, y = MARGIN, y + LINE_HEIGHT
    for holds in sorted({holds for *_, holds in _links(step.finding.chains)}):
        dash, meaning = ARROWS[holds]
        yield from _arrow((x, y - 4), (x + 30, y - 4), 0, dash)
        yield Label((x + 35, y), meaning, 12, INK, centred=False)
        x += 48 + 6.5 * len(meaning)


def legend_height(step: Step) -> float:
    """Arrows take a second line."""
    return LINE_HEIGHT * (2 if _links(step.finding.chains) else 1)


def _links(chains: Sequence[Sequence[Claim]]) -> list[tuple[Candidate, Candidate, bool]]:
    """Each claim with each of its causes, and whether it holds. Within a cell there is no room for an arrow."""
    links = {(chain[cause].candidate, *claim[:2]) for chain in chains for claim in chain for cause in claim.causes}
    return sorted((cause, effect, holds) for cause, effect, holds in links if cause.cell != effect.cell)


def _arrow(start: Point, end: Point, room: float, dash: float) -> Iterator[Shape]:
    """It bends, so that it does not run through the marks between two cells of a line."""
    first, last = complex(*start), complex(*end)
    bow = (last - first) * 4j * min(BEND, 18 / abs(last - first))
    shares = (index / CURVE_POINTS for index in range(CURVE_POINTS + 1))
    curve = [first + (last - first) * share + bow * share * (1 - share) for share in shares]
    heading = (curve[-1] - curve[-2]) / abs(curve[-1] - curve[-2])
    tip = last - heading * room / 2
    shaft = [point for point in curve if abs(point - last) > room / 2 + ARROW_HEAD] + [tip - heading * ARROW_HEAD]
    head = [tip, *(tip - heading * ARROW_HEAD * complex(1, side * math.tan(0.45)) for side in (1, -1))]
    yield Path([(point.real, point.imag) for point in shaft], BLUE, 1.5, dash=dash)
    yield Path([(point.real, point.imag) for point in head], fill=BLUE)
