"""Case splits in a small grid: where the wrong cases fail soonest, and a short way to show that they do."""

import math

from gridwright.core.words import listed
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.ladder import Split, split_on_cell
from gridwright.logic.space import BROKEN, Space, members, open_candidates, position_of, space_of

MOST_CASES = 3
DOUBLING = 14  # so many more candidates make a case about twice as long to refute


def split_on_choice(board: Board) -> Split:
    """The cell, or the number in a group, whose cases leave the least to do after their singles."""
    space, position = space_of(board.rules), position_of(board)
    choices = {choice & position: group for choice, group in reversed(space.choices.items())}
    small = [options for options in reversed(choices) if 1 < options.bit_count() <= MOST_CASES]
    if not small:
        return split_on_cell(board)
    left = {index: _work_left(space, position, index) for index in members(position)}
    best = min(small, key=lambda options: sum(left[index] for index in members(options)))
    options, group, name = space.candidates(best), choices[best], board.rules.cell_name
    cases = [Finding([option], text=f"{name(option.cell)} is {option.number}") for option in options]
    if group:
        return Split(
            f"in {group.name}, {options[0].number} is in {listed([cell for cell, _ in options], 'or', name)}", cases
        )
    return Split(f"{name(options[0].cell)} is {listed([number for _, number in options], 'or')}", cases)


def _work_left(space: Space, position: int, index: int) -> float:
    after = space.settled(position, space.rivals[index])
    pairs = sum((after & choice).bit_count() == 2 for choice in space.choices)
    return 0.0 if after == BROKEN else math.exp2((after.bit_count() - pairs) / DOUBLING)


def singles_to_contradiction(board: Board) -> list[Candidate]:
    """If singles alone end in one, only those that it follows from, in order."""
    space, position = space_of(board.rules), position_of(board)
    waiting = [choice for choice in space.choices if (choice & position).bit_count() == 1]
    placed = position & ~open_candidates(board)
    singles = list[tuple[int, int, int]]()  # each with its choice, and what it rules out
    for choice in waiting:
        if (single := choice & position) & placed:
            continue
        lost = space.against_any(single) & position
        singles.append((single, choice, lost))
        position, placed = position ^ lost, placed | single
        for touched in (touched for index in members(lost) for touched in space.choices_of[index]):
            if not touched & position:
                return [space.candidates(single)[0] for single in _causes(singles, touched)]
            waiting += [touched] * ((touched & position).bit_count() == 1)
    return []


def _causes(singles: list[tuple[int, int, int]], emptied: int) -> list[int]:
    needed, causes = emptied, []
    for single, choice, lost in reversed(singles):
        if lost & needed:
            needed |= choice
            causes.append(single)
    return causes[::-1]
