"""A chain through ties as numbered lines, and as claims for its picture."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gridwright.core.parts import Group
from gridwright.core.words import clauses, listed, sentence
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Claim, Finding
from gridwright.logic.scene import groups_named
from gridwright.logic.sums.phrases import losses
from gridwright.logic.ties.fit import WHOLE_GROUP, Fit, Origin, Tie
from gridwright.logic.ties.wording import equation_of, no_filling


class Link(NamedTuple):
    """A cell's last number, a number's last place in a group, or what a tie rules out. The last link breaks."""

    cell: int | None
    number: int | None
    group: Group | None
    tie: Tie | None
    origin: Origin | None
    lost: list[Candidate]  # only those that later links need


def as_chain(board: Board, finding: Finding, links: Sequence[Link]) -> Finding:
    """A cell that a line has just left one number needs no line of its own."""
    assumed, told = finding.eliminations[0], board
    lines, line_of, spoken_for = list[str](), list[int](), set[int]()
    for index, link in enumerate(links):
        if index == len(links) - 1:
            lines.append(_ending(told, link))
        elif index and (link.group or link.cell not in spoken_for):
            lines.append(_deduction(board, told, link))
        line_of.append(len(lines) if link.group or link.cell not in spoken_for else 0)
        if link.tie:
            told = told.after(Finding(eliminations=link.lost))
            spoken_for.update(cell for cell, _ in link.lost if len(told.candidates(cell)) == 1)
        elif link.cell is not None and link.number is not None:
            told = told.after(Finding([Candidate(link.cell, link.number)]))
    name = board.rules.cell_name(assumed.cell)
    numbered = [f"({count}) " * (len(lines) > 1) + sentence(line) for count, line in enumerate(lines, 1)]
    parts = [f"Suppose {name} is {assumed.number}.", *numbered, f"So {name} cannot be {assumed.number}."]
    text = ("\n" if lines[1:] else " ").join(parts)
    last = links[-1]
    broken = Group(last.tie.cells) if last.tie else last.group or Group([last.cell or 0])
    passed = [Group(link.tie.cells) for link in links[:-1] if link.tie and link.tie.kind != WHOLE_GROUP]
    return replace(finding, text=text, chains=[_claims(links, line_of)], bases=[Group(broken.cells)], covers=passed)


def _by(board: Board, link: Link) -> str:
    assert link.tie
    if link.origin:
        return f"by the total of {groups_named(link.origin.groups)} ({equation_of(Fit(board, link.tie))})"
    return f"{'within' if link.tie.kind == WHOLE_GROUP else 'by'} {link.tie.name}"


def _deduction(start: Board, board: Board, link: Link) -> str:
    name = board.rules.cell_name
    if link.tie:
        fit = Fit(board, link.tie)
        losers = {cell for cell, _ in link.lost}
        narrowed = [cell for cell in fit.blanks if cell not in losers and fit.options[cell] != start.candidates(cell)]
        now = f"now {listed(map(fit.holds, narrowed))}, so " * (0 < len(narrowed) <= 2)
        return f"{now}{_by(board, link)}, {clauses(losses(board, link.lost, link.tie.cells))}"
    assert link.cell is not None
    reason = f"its last place in {link.group.name}" if link.group else "the only number left"
    return f"{name(link.cell)} is {link.number}, {reason}"


def _ending(board: Board, link: Link) -> str:
    if link.tie and link.origin:
        total = f"by the total of {groups_named(link.origin.groups)}, {equation_of(Fit(board, link.tie))}"
        return f"but {total}, and {no_filling(Fit(board, link.tie))}"
    if link.tie:
        return f"then {no_filling(Fit(board, link.tie))}"
    if link.group:
        return f"that leaves no place for {link.number} in {link.group.name}"
    assert link.cell is not None
    return f"that leaves no number for {board.rules.cell_name(link.cell)}"


def _claims(links: Sequence[Link], line_of: Sequence[int]) -> list[Claim]:
    """A claim's causes are the latest claim of each earlier link that struck something on which it rests."""
    claims, struck = list[Claim](), list[tuple[Candidate, int, int]]()
    for index, link in enumerate(links[:-1]):
        causes = tuple({by: claim for lost, by, claim in struck if _rests_on(link, lost)}.values())
        if link.tie:
            for lost in link.lost:
                struck.append((lost, index, len(claims)))
                claims.append(Claim(lost, False, causes if lost is link.lost[0] else (), line=line_of[index]))
        else:
            assert link.cell is not None and link.number is not None
            struck += [(lost, index, len(claims)) for lost in link.lost]
            claims.append(Claim(Candidate(link.cell, link.number), True, causes, link.group, line=line_of[index]))
    return claims


def _rests_on(link: Link, lost: Candidate) -> bool:
    if link.tie:
        return lost.cell in link.tie.cells
    return lost.cell in link.group.cells and lost.number == link.number if link.group else lost.cell == link.cell
