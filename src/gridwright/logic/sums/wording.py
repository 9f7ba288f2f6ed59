"""The sentences of the sum techniques, with their arithmetic."""

from collections.abc import Sequence, Sized
from itertools import permutations

from gridwright.core.words import clauses, listed, sentence
from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.scene import Scene, groups_named, in_words, numbers_in
from gridwright.logic.sums.phrases import (
    added,
    among,
    divided,
    either,
    losses,
    names,
    needs,
    series_of,
    with_candidates,
)
from gridwright.logic.sums.search import Listing, Series

MOST_CELLS_TO_ORDER = 5
MOST_ORDERS_SHOWN = 6


def last_blank(board: Board, finding: Finding, listings: Sequence[Listing]) -> str:
    line, rules = listings[0].line, board.rules
    (cell,), placed, need = board.blanks(line), board.placed(line), board.need(line)
    arithmetic = " − ".join(map(str, [line.sum, *placed])) + f" = {need}" * bool(placed)
    opening = f"{rules.cell_name(cell)} is the {'last blank' if placed else 'only cell'} of {line.name}, so it"
    if not finding.broken:
        return f"{opening} is {arithmetic}."
    if need not in rules.numbers:
        return f"{opening} would be {arithmetic}, which is not one of the puzzle's numbers."
    holders = [other for other in range(rules.size) if board.filled[other] == need and board.sees(cell, other)]
    fault = f"is already in {rules.cell_name(holders[0])}" if holders else "has been ruled out there"
    return f"{opening} would be {arithmetic}, but {need} {fault}."


def _them(things: Sized) -> str:
    return "it" if len(things) == 1 else "them"


def _locked(board: Board, finding: Finding, listing: Listing) -> list[str]:
    line = listing.line
    if not (outside := divided(finding, line.cells)[1]):
        return []
    if not board.rules.is_arrangement:
        outcome = Scene(board, Finding(eliminations=outside)).outcome
    else:
        outcome = f"no other {line.kind} can" if line.kind in ("row", "column") else f"no cell off {line.name} can"
    users = {1: "That uses", 2: "Both use"}.get(len(listing.standing), "All of those use")
    return [f"{users} {among(numbers_in(outside))}, so {outcome}."]


def _left_out(board: Board, finding: Finding, listing: Listing) -> list[str]:
    """A table's lines have short names, which can be said again."""
    name = listing.line.name if board.rules.is_arrangement or len(finding.bases) > 1 else "its cells"
    line, used = listing.line, {number for series in listing.standing for number in series}
    if not (lost := numbers_in(divided(finding, line.cells)[0])):
        return []
    if len(lost) > len(used) or len(listing.standing) == 1:
        return [f"Nothing but {among(used)} can go in {name}."]
    nobody = "Neither" if len(listing.standing) == 2 else "None"
    return [f"{nobody} uses {among(lost, 'or')}, so {name} cannot hold {_them(lost)}."]


def few_series(board: Board, finding: Finding, listings: Sequence[Listing]) -> str:
    (listing,) = listings
    consequences = [*_locked(board, finding, listing), *_left_out(board, finding, listing)]
    return " ".join([series_of(board, listing), *consequences[:: 1 if board.rules.is_arrangement else -1]])


def _orders(board: Board, cells: Sequence[int], standing: Sequence[Series]) -> list[Series]:
    """Every way to share the series out among the cells, if there are few enough to show."""
    if len(cells) > MOST_CELLS_TO_ORDER:
        return []
    allowed = [set(board.candidates(cell)) for cell in cells]
    orders = (order for series in standing for order in permutations(series))
    fitting_orders = sorted(order for order in orders if all(map(set.__contains__, allowed, order)))
    return fitting_orders if len(fitting_orders) <= MOST_ORDERS_SHOWN else []


def _fitted(board: Board, finding: Finding, listing: Listing) -> str:
    cells = board.blanks(listing.line)
    placed = listed((f"{board.rules.cell_name(cell)} is {number}" for cell, number in finding.placements), whole=True)
    outcome = clauses([placed] * bool(placed) + losses(board, divided(finding, cells)[0]))
    if len(finding.placements) == len(cells):
        return f"So {outcome}."
    if orders := _orders(board, cells, listing.series):
        return f"Cell by cell, {added(map(board.rules.cell_name, cells))} is {either(orders)}, so {outcome}."
    return f"However those numbers are fitted to the cells, {outcome}."


def fitting(board: Board, finding: Finding, listings: Sequence[Listing]) -> str:
    (listing,) = listings
    inside, used = divided(finding, listing.line.cells)[0], {number for series in listing.series for number in series}
    if not finding.placements and used.isdisjoint(numbers_in(inside)):
        return few_series(board, finding, listings)
    return " ".join([series_of(board, listing), _fitted(board, finding, listing), *_locked(board, finding, listing)])


def clash(board: Board, finding: Finding, listings: Sequence[Listing]) -> str:
    witness, listing = listings
    rule = "The two can share no number"
    if shared := [cell for cell in board.blanks(listing.line) if cell in witness.line.cells]:
        common = f"{in_words(len(shared))} number{'s' * (len(shared) > 1)}"
        rule = f"The two cross at {with_candidates(board, shared)}, so they have exactly {common} in common"
    opening = f"{series_of(board, witness)} {series_of(board, listing)} {rule}"
    if finding.broken:
        return f"{opening}, but no two of these series manage that."
    name, other = listing.line.name, witness.line.name
    if len(listing.struck) <= len(listing.standing) and not finding.eliminations:
        verdict = sentence(f"{name} cannot take {either(listing.struck)}, which would leave {other} no series")
    else:
        verdict = sentence(f"{name} must take {either(listing.standing)}, as any other leaves {other} no series")
    return " ".join([f"{opening}.", verdict, *_locked(board, finding, listing), *_left_out(board, finding, listing)])


def extremes(board: Board, finding: Finding, listings: Sequence[Listing]) -> str:
    lines, sign = sorted((listing.line for listing in listings), key=board.rules.lines.index), finding.variant
    passes = [cell for line in lines for cell in board.blanks(line)]
    cells = sorted(set(passes))
    crossings = [cell for cell in cells if passes.count(cell) > 1]
    best = sorted({number for cell in cells for number in board.candidates(cell)})[::sign][: len(cells)]
    need, bound = sum(board.need(line) for line in lines), sum(best) + sum(best[: len(crossings)])
    demand = f"{lines[0].name} {needs(board, lines[0])}"
    if len(lines) > 1:
        more = " more" * any(board.placed(line) for line in lines)
        demand = f"{groups_named(lines)} need {added(board.need(line) for line in lines)} = {need}{more}"
    twice = f", counting {names(board, crossings)} twice" if crossings else ""
    terms = added(f"2×{number}" if rank < len(crossings) else number for rank, number in enumerate(best))
    opening = sentence(f"{demand} from {in_words(len(cells))} cells{twice}")
    opening += f" The {'smallest' if sign > 0 else 'largest'} of their candidates make {terms} = {bound}"
    if finding.broken:
        return f"{opening}, which is too {'much' if sign > 0 else 'little'}."
    slack = f"which leaves {abs(need - bound)} to spare" if need != bound else "with nothing to spare"
    return " ".join([f"{opening}, {slack}.", *_squeezed(board, finding, cells, crossings, best, need - bound)])


def _squeezed(
    board: Board, finding: Finding, cells: list[int], crossings: list[int], best: list[int], slack: int
) -> list[str]:
    """Numbers that are too far from the best, that must be counted twice, or that cannot be done without."""
    (inside, outside), sign, parts = divided(finding, cells), finding.variant, []
    doubled = best[: len(crossings)]
    plain = numbers_in(each for each in inside if each.cell not in crossings)[::sign]
    crossed = numbers_in(each for each in inside if each.cell in crossings)[::sign]
    if far := [number for number in plain if number not in doubled]:
        limit = f"{best[-1]} {'+' if sign > 0 else '−'} {abs(slack)} = " * bool(slack) + str(best[-1] + slack)
        parts.append(f"none of these cells can be {'above' if sign > 0 else 'below'} {limit}")
    if crossed and crossed[:1] != far[:1]:
        parts.append(
            f"{names(board, crossings)}, counted twice, cannot be {crossed[0]} or {'more' if sign > 0 else 'less'}"
        )
    if twice := [number for number in plain if number in doubled]:
        parts.append(f"{among(twice)} must go in {names(board, crossings, 'or')}")
    sentences = [f"So {clauses(parts)}."] * bool(parts)
    if outside:
        outcome = Scene(board, Finding(eliminations=outside)).outcome
        numbers = numbers_in(outside)
        outcome = f"no other cell can have {_them(numbers)}" if board.rules.is_arrangement else outcome
        sentences.append(
            f"Leaving out {'any of ' * (len(numbers) > 1)}{among(numbers)} would cost too much, so {outcome}."
        )
    return sentences
