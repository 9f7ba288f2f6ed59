"""The learning solver's state, and how a formula is written into it."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numba import types

from gridwright.kernels.shared import Field, SharedStruct
from gridwright.search.learning.formula import MAX_MEMBERS, MAX_VARIABLES, Formula

MAX_LITERALS = 2 * MAX_VARIABLES
MAX_STATED = 8_000_000  # words of the clauses that are not learnt
STORE_SIZE, WATCH_ROOM = 32_000_000, 20_000_000
NEARLY_FULL = STORE_SIZE - MAX_STATED - MAX_VARIABLES - 100  # there is still room for those, and for one learnt clause

NONE = -1
IS_FALSE, IS_OPEN, IS_TRUE = -1, 0, 1  # the values of a literal
# In the store, a clause's literals follow these words. Its glue is the number of levels that it was learnt from.
LENGTH, GLUE, LAST_USED, HEADER = -3, -2, -1, 3
STATED = 0  # the glue of a clause that was not learnt


def _fields(element: Any, shape: tuple[int, ...], names: str) -> dict[str, Field]:
    return dict.fromkeys(names.split(), Field(element, shape))


LAYOUT = SharedStruct(
    "Learning",
    {
        **_fields(types.int64, (), "variable_count work_left is_refuted"),
        # What is assigned, in order. A level is a guess and all that follows from it.
        "values": Field(types.int8, (MAX_LITERALS,)),
        **_fields(types.int32, (MAX_VARIABLES,), "trail level_starts levels"),
        **_fields(types.int64, (), "trail_length tallied propagated level"),
        # A reason is a span of false literals in the store. For a budget's, the start is ~budget until it is needed.
        **_fields(types.int32, (MAX_VARIABLES,), "reason_starts reason_ends"),
        **_fields(types.int64, (), "conflict_start conflict_end"),
        # The store has each literal at its own index, and goes on with choices, scratch space and clauses.
        "store": Field(types.int32, (STORE_SIZE,)),
        **_fields(types.int64, (), "scratch first_clause store_end"),
        # Each literal has a list of the clauses that watch it, each with a literal that may show it to be satisfied.
        "watches": Field(types.int32, (WATCH_ROOM, 2)),
        **_fields(types.int32, (MAX_LITERALS,), "watch_starts watch_ends watch_limits"),
        **_fields(types.int64, (), "watches_end needs_tidying"),
        # Flat lists: the members of each choice, which are in the store, and the choices of each literal.
        **_fields(types.int32, (MAX_MEMBERS + 1,), "tallies first_member choices first_choice"),
        # The terms of each budget, the items of each term, and the budgets of each variable.
        **_fields(types.int32, (MAX_MEMBERS + 1,), "first_term picks items first_item budgets first_budget"),
        **_fields(types.int64, (MAX_MEMBERS,), "limits weights"),
        **_fields(types.int32, (MAX_MEMBERS,), "last_picked first_unpicked"),
        "queue": Field(types.int32, (MAX_VARIABLES + 1,)),  # a budget is written there before it is known to be new
        "is_queued": Field(types.int8, (MAX_VARIABLES,)),
        "queue_length": Field(types.int64),
        # Guessing: a heap of variables by their part in recent conflicts, and the literal to try for each.
        **_fields(types.int32, (MAX_VARIABLES,), "heap heap_places phases"),
        "activities": Field(types.float64, (MAX_VARIABLES,)),
        **_fields(types.float64, (), "bump decay"),
        **_fields(types.int64, (), "heap_size best_length is_proving conflicts restarts next_restart next_tidying"),
        # Scratch space for learning.
        "marks": Field(types.int8, (MAX_VARIABLES,)),
        **_fields(types.int32, (MAX_VARIABLES,), "learnt marked stack stack_cursors counts"),
        **_fields(types.int64, (MAX_VARIABLES,), "stamps level_stamps"),
        **_fields(types.int64, (), "learnt_length marked_count stamp"),
    },
)


class State:
    """The struct's `address`, and its `fields` as arrays."""

    def __init__(self, formula: Formula) -> None:
        self.address, self.fields = LAYOUT.allocate()
        self._room = MAX_STATED
        count = formula.variable_count
        self._set(**{name: 0 for name, field in self.fields.items() if not field.shape}, values=np.zeros(2 * count))
        variables, zeros = np.arange(count), np.zeros(count + 1)
        self._set(variable_count=count, heap_size=count, heap=variables, heap_places=variables, bump=1)
        self._set(phases=2 * variables, activities=zeros, marks=zeros, stamps=zeros, level_stamps=zeros)
        self._set_choices(formula)
        self._set_budgets(formula)
        self.add_clauses(sorted(formula.clauses))

    def add_clauses(self, clauses: Sequence[Sequence[int]]) -> bool:
        """Returns whether there was room. No literal may occur twice in one."""
        words = list(chain.from_iterable((len(clause), STATED, 0, *clause) for clause in clauses))
        self._room -= len(words)
        if self._room < 0:
            return False
        end = int(self.fields["store_end"])
        self.fields["store"][end : end + len(words)] = words
        self._set(store_end=end + len(words), needs_tidying=True)
        return True

    def _set_choices(self, formula: Formula) -> None:
        members, firsts = _flat(formula.choices)
        choices, first_choice = _inverse(members, firsts, 2 * formula.variable_count)
        literals = np.arange(2 * formula.variable_count)
        scratch = len(literals) + len(members)
        first_clause = scratch + formula.variable_count
        self._set(
            store=np.append(literals, members), scratch=scratch, first_clause=first_clause, store_end=first_clause
        )
        self._set(
            first_member=len(literals) + firsts, tallies=np.diff(firsts), choices=choices, first_choice=first_choice
        )

    def _set_budgets(self, formula: Formula) -> None:
        count, terms = len(formula.budgets), [term for budget in formula.budgets for term in budget.terms]
        items, first_item = _flat([[literal for _, literal in term.items] for term in terms])
        first_term = np.cumsum([0, *(len(budget.terms) for budget in formula.budgets)])
        budgets, first_budget = _inverse(items >> 1, first_item[first_term], formula.variable_count)
        self._set(first_term=first_term, limits=[budget.limit for budget in formula.budgets])
        self._set(items=items, first_item=first_item, picks=[term.picks for term in terms])
        self._set(weights=[weight for term in terms for weight, _ in term.items])
        self._set(budgets=budgets, first_budget=first_budget)
        self._set(queue=np.arange(count), queue_length=count, is_queued=np.ones(count))

    def _set(self, **values: Any) -> None:
        """An array goes into the start of its field."""
        for name, value in values.items():
            self.fields[name][slice(len(value)) if self.fields[name].shape else ...] = value


def _flat(lists: Sequence[Sequence[int]]) -> tuple[Any, Any]:
    """The lists end to end, and where each starts."""
    return np.fromiter(chain.from_iterable(lists), np.int64), np.cumsum([0, *map(len, lists)])


def _inverse(members: Any, firsts: Any, count: int) -> tuple[Any, Any]:
    """From flat lists of members, the flat lists of each member's owners."""
    owners, order = np.arange(len(firsts) - 1).repeat(np.diff(firsts)), np.argsort(members, kind="stable")
    return owners[order], np.searchsorted(members[order], np.arange(count + 1))
