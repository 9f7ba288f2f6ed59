"""How `solve --method` runs a published method, and what `--show-work` adds."""

from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple, NoReturn

from gridwright.cli.job import Job
from gridwright.cli.report import Answer
from gridwright.cli.work.solve import Solving
from gridwright.core.results import Result
from gridwright.families.family import Family
from gridwright.render import work as render
from gridwright.survo.matrix.solver import Stage, solve_by_matrices
from gridwright.survo.swapping import Swap, solve_by_swaps

MOVES_SHOWN = 40


class Work(NamedTuple):
    """A method's result, and how it got there."""

    result: Result
    fields: Callable[[], dict[str, Any]]
    text: Callable[[], str]


class Method(NamedTuple):
    name: str
    limit: int | None
    seed: int
    timeout: float
    show_work: bool

    def run(self, job: Job, solving: Solving) -> NoReturn:
        job.answer_each(solving.report, lambda puzzle: self._answer(puzzle, solving))

    def _answer(self, puzzle: Family, solving: Solving) -> Answer:
        methods = {"matrix": self._by_matrices, "swap": self._by_swaps, "backtrack": self._by_backtracking}
        work = methods[self.name](puzzle)
        answer = solving.answer(puzzle, work.result)
        if not self.show_work:
            return answer
        return answer._replace(
            fields=answer.fields | work.fields(), text=lambda: "\n\n".join(filter(None, [work.text(), answer.text()]))
        )

    def _by_matrices(self, puzzle: Family) -> Work:
        work = solve_by_matrices(puzzle, self.limit, self.timeout)
        return Work(
            work.result, lambda: {"stages": list(map(_stage_record, work.stages))}, lambda: render.stages(work.stages)
        )

    def _by_swaps(self, puzzle: Family) -> Work:
        work = solve_by_swaps(puzzle, self.seed, self.timeout)
        counts = {"first_table": work.start, "swap_count": work.swap_count, "mutations": work.mutations}
        return Work(
            work.result,
            lambda: counts | {"swaps": list(map(_swap_record, work.swaps))},
            lambda: render.swaps(puzzle, work),
        )

    def _by_backtracking(self, puzzle: Family) -> Work:
        if puzzle.obstacle():
            return Work(puzzle.result([], complete=True), lambda: {"nodes": 0, "trace": []}, lambda: "")
        search = puzzle.backtrack(self.timeout)
        result = puzzle.collect(search.batches(self.limit), self.limit)
        trace = list(islice(puzzle.backtrack().trace(), MOVES_SHOWN)) if self.show_work else []
        moves = [{"kind": kind, "cell": _from_one(cell), "number": number} for kind, cell, number in trace]
        return Work(
            result, lambda: {"nodes": search.nodes, "trace": moves}, lambda: render.moves(puzzle, trace, search.nodes)
        )


def _stage_record(stage: Stage) -> dict[str, Any]:
    keys = ("name", "partitions", "pairs", "pairs_kept", "product", "kept", "codes", "coding_grid", "matrices")
    return {key: getattr(stage, key) for key in keys}


def _swap_record(swap: Swap) -> dict[str, Any]:
    return swap._asdict() | {"cells": list(map(_from_one, swap.cells))}


def _from_one(cell: tuple[int, ...]) -> list[int]:
    return [index + 1 for index in cell]
