"""How `solve --method` runs a published method, and what `--show-work` adds."""

from itertools import islice
from typing import NamedTuple, NoReturn

from gridwright.bulk.registry import kinds
from gridwright.cli.job import Job
from gridwright.cli.report import Answer
from gridwright.cli.work.solve import Solving
from gridwright.families.family import Family
from gridwright.families.kind import loaded
from gridwright.families.method import Work, from_one
from gridwright.render import work as render

MOVES_SHOWN = 40


class ByMethod(NamedTuple):
    name: str
    limit: int | None
    seed: int
    timeout: float
    show_work: bool

    def run(self, job: Job, solving: Solving) -> NoReturn:
        job.answer_each(solving.report, lambda puzzle: self._answer(puzzle, solving))

    def _answer(self, puzzle: Family, solving: Solving) -> Answer:
        work = self._work(puzzle)
        answer = solving.answer(puzzle, work.result)
        if not self.show_work:
            return answer
        return answer._replace(
            fields=answer.fields | work.fields(), text=lambda: "\n\n".join(filter(None, [work.text(), answer.text()]))
        )

    def _work(self, puzzle: Family) -> Work:
        """A family's method itself refuses the puzzles of another."""
        published = {method.name: method.run for kind in kinds() for method in kind.methods}
        if self.name not in published:
            return self._by_backtracking(puzzle)
        work: Work = loaded(published[self.name])(puzzle, self.limit, self.seed, self.timeout)
        return work

    def _by_backtracking(self, puzzle: Family) -> Work:
        if puzzle.obstacle():
            return Work(puzzle.result([], complete=True), lambda: {"nodes": 0, "trace": []}, lambda: "")
        search = puzzle.backtrack(self.timeout)
        result = puzzle.collect(search.batches(self.limit), self.limit)
        trace = list(islice(puzzle.backtrack().trace(), MOVES_SHOWN)) if self.show_work else []
        moves = [{"kind": kind, "cell": from_one(cell), "number": number} for kind, cell, number in trace]
        return Work(
            result, lambda: {"nodes": search.nodes, "trace": moves}, lambda: render.moves(puzzle, trace, search.nodes)
        )
