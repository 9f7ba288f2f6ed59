"""Adding givens until some techniques are enough for a puzzle, while easier ones still are not."""

import numpy as np
from numpy.typing import NDArray

from gridwright.families.recipe import Random
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.ladder import Ladder
from gridwright.logic.ties.reach import reach
from gridwright.sudoku.generator.draft import Draft

NO_TECHNIQUES = Ladder(())
CELLS_TRIED = 4  # for each given that is added


def eased(draft: Draft, enough: Ladder, random: Random) -> Draft:
    """The draft with givens that let `enough` solve it. Each keeps the easier techniques stuck, if any tried does."""
    too_easy, deadline, is_far_off = draft.player.too_easy, draft.deadline, not draft.given.any()
    if len(too_easy.techniques) >= len(enough.techniques):  # a later stage makes it harder
        too_easy = NO_TECHNIQUES
    given, below = draft.given.copy(), draft.reach(too_easy)
    if below.is_solved:
        return draft
    reached = reach(below.board, enough, deadline)
    while reached.cells_left:
        for cell in _to_try(reached.board, is_far_off, random):
            orbit = draft.request.orbits.of(cell)
            finding = Finding([Candidate(each, int(draft.solution[each])) for each in orbit.tolist()])
            if (helped := reach(below.board.after(finding), too_easy, deadline)).cells_left:
                break
        given[orbit] = True
        below, reached = helped, reach(reached.board.after(finding), enough, deadline)
    return draft.but(given=given)


def _to_try(board: Board, is_far_off: bool, random: Random) -> NDArray[np.intp]:
    """Some empty cells. Those with the most candidates help the most, and those with the fewest give the least away."""
    cells = random.permutation(np.flatnonzero(board.filled == 0))
    by_candidates = cells[np.argsort(board.possible[cells].sum(axis=1), kind="stable")]
    return (by_candidates[::-1] if is_far_off else by_candidates)[:CELLS_TRIED]
