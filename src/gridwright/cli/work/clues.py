"""How `clues` answers a puzzle."""

from collections.abc import Mapping
from typing import Any, NoReturn

from gridwright.cli.job import Job
from gridwright.cli.report import UNANSWERED, Answer, Report
from gridwright.core.errors import NotUnique, TimedOut
from gridwright.families.family import Family
from gridwright.formats.write.lines import json_line, puzzle_line
from gridwright.render.terminal import draw

Clues = Mapping[str, list[Any]]

KEYS = ("spare", "removed", "status", "reason", "timed_out")


def list_clues(job: Job, format_name: str, timeout: float, minimize: bool) -> NoReturn:
    def answer(puzzle: Family) -> Answer:
        try:
            spare = puzzle.spare_clues(timeout, job.thread_count, together=minimize)
        except NotUnique as error:
            return _unanswered({"status": error.status, "reason": error.reason}, str(error))
        except TimedOut:
            return _unanswered({"status": "unknown", "timed_out": True}, "the time ran out")
        return _minimized(puzzle, spare) if minimize else _spare(puzzle, spare)

    columns = ("minimized" if minimize else "spare", "status", "reason")
    job.answer_each(Report(format_name, columns, 2, ("", "invalid", ""), KEYS), answer)


def _unanswered(fields: dict[str, Any], why: str) -> Answer:
    row = ["", fields["status"], fields.get("reason", "")]
    return Answer(fields, lambda: f"No clues judged: {why}.", lambda: [row], UNANSWERED)


def _spare(puzzle: Family, spare: Clues) -> Answer:
    def text() -> str:
        return _named("Each of these could go alone:", puzzle, spare)

    return Answer({"spare": spare}, text, lambda: [[json_line(spare), "unique", ""]])


def _minimized(puzzle: Family, removed: Clues) -> Answer:
    lean = puzzle.without(removed)

    def text() -> str:
        return f"{draw(lean)}\n{_named('Taken out:', puzzle, removed)}"

    fields = {"spare": {key: [] for key in removed}, "removed": removed}
    return Answer(fields, text, lambda: [[puzzle_line(lean), "unique", ""]], puzzle=lean)


def _named(heading: str, puzzle: Family, clues: Clues) -> str:
    cells = [(row - 1, column - 1) for row, column in clues["givens"]]
    names = [f"the {puzzle.givens[cell]} in {puzzle.cell_name(cell)}" for cell in cells]
    for key, constraints in puzzle.listed_constraints().items():
        names += [constraints[index].name for index in clues[key]]
    return "\n  ".join([heading, *names]) if names else "Every clue is needed."
