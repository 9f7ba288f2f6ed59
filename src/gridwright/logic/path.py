"""Following a ladder from a position to its end, with a case split wherever the ladder runs out."""

from collections.abc import Iterator
from dataclasses import replace

from gridwright.core.values import Grid
from gridwright.core.words import sentence
from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.ladder import Ladder
from gridwright.logic.step import Step
from gridwright.logic.technique import Level
from gridwright.search.deadline import Deadline

CASE_SPLIT, ASSUMPTION, CONTRADICTION = "case split", "assumption", "contradiction"
CASE_SPLIT_RATING = 10.0


def walk(
    board: Board, ladder: Ladder, solution: Grid | None, deadline: Deadline, trials: bool = True
) -> Iterator[Step]:
    """The steps to the position's one solution or, given None because there is none, to a contradiction.

    Without `trials`, a case split takes the right case and does not show why the others fail.
    """
    run = ladder.path(board, deadline)
    while True:
        if solution is None and (broken := board.contradiction()):
            yield _plain_step(CONTRADICTION, board, broken)
            return
        if board.is_full:
            return
        if not (step := next(run, None)):
            step = _case_split(board, ladder, solution, deadline, trials)
            run = ladder.path(board.after(step.finding), deadline)
        yield step
        if step.finding.broken:
            return
        board = board.after(step.finding)


def _case_split(board: Board, ladder: Ladder, solution: Grid | None, deadline: Deadline, trials: bool) -> Step:
    text, cases = ladder.split(board)
    right = None if solution is None else next(case for case in cases if _agrees(case, solution))
    wrong = [case for case in cases if case is not right]
    branches = tuple(_refute(board, case, ladder.within_cases, deadline) for case in wrong if trials)
    if right is None:
        finding, verdict = Finding(broken=True), f"{'Every case' if cases[1:] else 'That'} leads to a contradiction."
    else:
        others = "The other case leads" if len(wrong) == 1 else "Every other case leads"
        finding, verdict = right, f"{others} to a contradiction, so {right.text}." if wrong else f"So {right.text}."
    text = f"{ladder.when_stuck}, so we try cases: {text}. {verdict}"
    return Step(CASE_SPLIT, text, finding.rating or CASE_SPLIT_RATING, Level.CASE_SPLITS, finding, board, branches)


def _agrees(case: Finding, solution: Grid) -> bool:
    kept = all(solution.flat[cell] != number for cell, number in case.eliminations)
    return kept and all(solution.flat[cell] == number for cell, number in case.placements)


def _refute(board: Board, case: Finding, ladder: Ladder, deadline: Deadline) -> tuple[Step, ...]:
    assumption = _plain_step(ASSUMPTION, board, replace(case, text=sentence(f"suppose {case.text}")))
    return (assumption, *walk(board.after(case), ladder, None, deadline))


def _plain_step(name: str, board: Board, finding: Finding) -> Step:
    return Step(name, finding.text, 0.0, Level.SINGLES, finding, board)
