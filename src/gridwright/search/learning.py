"""The last resort: OR-Tools CP-SAT, whose clause learning finishes what stalls our own search."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from gridwright.core.diagrams import REFUSED, diagram_of
from gridwright.core.parts import Feature, Relation, WeightedSum
from gridwright.core.rules import Line, Rules
from gridwright.core.values import Grid
from gridwright.search.deadline import Deadline
from gridwright.search.engine import ALL_BUT_BAGS, Scope
from gridwright.search.incidence import Matrix

POLL_SECONDS = 0.02


class Learning:
    """An engine with a Boolean for each candidate, each number that a line might use, and each edge of a diagram."""

    scope = Scope(ALL_BUT_BAGS | Feature.BAGS)

    def __init__(self, rules: Rules, candidates: Matrix, known: set[bytes], deadline: Deadline) -> None:
        """The candidates must already heed the givens, the marks and the restrictions."""
        self.scope.require(rules, "the learning solver")
        self._known = known  # the caller keeps adding to it
        self._deadline, self._model, self._attempts = deadline, cp_model.CpModel(), 0
        self._holds: list[dict[int, Any]] = []
        self._numbers = rules.numbers
        self._excluded: set[bytes] = set()
        self._has_sums, self.exhausted = bool(rules.lines or rules.weighted_sums), False
        self.is_refused = False
        for cell, allowed in enumerate(candidates):
            deadline.check()
            numbers = [0] if cell in rules.blocks else [rules.numbers[index] for index in np.flatnonzero(allowed)]
            self._holds.append({number: self._model.new_bool_var("") for number in numbers})
            self._model.add_exactly_one(self._holds[-1].values())
        for group in rules.groups:
            add = self._model.add_exactly_one if rules.is_full(group) else self._model.add_at_most_one
            for number in rules.numbers:
                add(self._places(group.cells, number))
        for line in rules.lines:
            self._add_line(line, rules.numbers, rules.all_differ(line.cells))
        for bag in rules.bags:
            for number, copies in zip(rules.numbers, rules.copies, strict=True):
                least = copies if len(bag.cells) == sum(rules.copies) else 0
                self._model.add_linear_constraint(
                    cp_model.LinearExpr.sum(self._places(bag.cells, number)), least, copies
                )
        for weighted in rules.weighted_sums:
            self._add_weighted_sum(weighted)
        for relation in rules.relations:
            self._add_relation(relation, rules.numbers)

    def _places(self, cells: Iterable[int], number: int) -> list[Any]:
        self._deadline.check()
        return [self._holds[cell][number] for cell in cells if number in self._holds[cell]]

    def _add_line(self, line: Line, numbers: Iterable[int], distinct: bool) -> None:
        """Reasoning on which numbers a line uses refutes at once what reasoning on its cells never would."""
        uses = {}
        for number in numbers:
            if places := self._places(line.cells, number):
                uses[number] = self._model.new_int_var(0, 1 if distinct else len(places), "")
                self._model.add(uses[number] == cp_model.LinearExpr.sum(places))
        self._model.add(cp_model.LinearExpr.sum(list(uses.values())) == len(line.cells))
        self._model.add(cp_model.LinearExpr.weighted_sum(list(uses.values()), list(uses)) == line.sum)

    def _add_weighted_sum(self, part: WeightedSum) -> None:
        terms = zip(part.cells, part.weights, strict=True)
        factors = [weight * number for cell, weight in terms for number in self._holds[cell]]
        literals = [literal for cell in part.cells for literal in self._holds[cell].values()]
        self._model.add(cp_model.LinearExpr.weighted_sum(literals, factors) == part.sum)

    def _add_relation(self, relation: Relation, numbers: tuple[int, ...]) -> None:
        """One path through the diagram: it leaves each node that it enters, and takes its edges' candidates."""
        entering: dict[int, list[Any]] = {0: [self._model.new_constant(1)]}
        for cell, layer in zip(relation.cells, diagram_of(relation, numbers).layers, strict=True):
            holds, following, having = self._holds[cell], defaultdict(list), defaultdict(list)
            for node, edges in entering.items():
                self._deadline.check()
                leaving = []
                for number, target in zip(numbers, layer[node].tolist(), strict=True):
                    if target != REFUSED and number in holds:
                        leaving.append(self._model.new_bool_var(""))
                        following[target].append(leaving[-1])
                        having[number].append(leaving[-1])
                is_passed = self._model.new_bool_var("")
                self._model.add_exactly_one([*edges, ~is_passed])
                self._model.add_exactly_one([*leaving, ~is_passed])
            for number, literal in holds.items():
                self._model.add_exactly_one([*having[number], ~literal])
            entering = following

    def want_only(self, wanted: Matrix) -> None:
        pairs = ((self._holds[cell], self._numbers[index]) for cell, index in np.argwhere(wanted).tolist())
        self._model.add_bool_or([holds[number] for holds, number in pairs if number in holds])

    def advance(self, seconds: float, most: int) -> Grid:
        """Search afresh for one solution that is not known."""
        if self.is_refused:
            return np.empty((0, len(self._holds)), np.int64)
        for key in sorted(self._known - self._excluded):
            self._exclude(np.frombuffer(key, np.int64).tolist())
        self._excluded |= self._known
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds = seconds
        solver.parameters.num_workers = 1
        solver.parameters.random_seed = self._attempts = self._attempts + 1
        solver.parameters.catch_sigint_signal = False
        if not self._has_sums or self._attempts % 2 == 0:  # these help with some sums, and slow all else down
            solver.parameters.linearization_level = solver.parameters.symmetry_level = 0
            solver.parameters.cp_model_probing_level = 0
            solver.parameters.use_sat_inprocessing = False
        status = self._solve_interruptibly(solver)
        self.exhausted = status == cp_model.INFEASIBLE
        self.is_refused = status == cp_model.MODEL_INVALID  # its sums overflow; the other engines must do without
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return np.empty((0, len(self._holds)), np.int64)
        grid = [number for holds in self._holds for number, literal in holds.items() if solver.boolean_value(literal)]
        return np.array([grid], np.int64)

    def _exclude(self, grid: list[int]) -> None:
        if all(number in holds for number, holds in zip(grid, self._holds, strict=True)):
            self._model.add_bool_or([~holds[number] for number, holds in zip(grid, self._holds, strict=True)])

    def _solve_interruptibly(self, solver: cp_model.CpSolver) -> Any:
        """CP-SAT works on a thread of its own, so that this one can notice the deadline and Ctrl-C."""
        status: list[Any] = []
        worker = threading.Thread(target=lambda: status.append(solver.solve(self._model)))
        worker.start()
        try:
            while worker.is_alive():
                self._deadline.check()
                worker.join(POLL_SECONDS)
        finally:
            if not status:
                threading.Thread(target=_stop, args=(solver, worker)).start()
        return status[0]


def _stop(solver: cp_model.CpSolver, worker: threading.Thread) -> None:
    while worker.is_alive():  # a request that comes before the search has started is lost
        solver.stop_search()
        worker.join(POLL_SECONDS)
