"""Plain reasons why a puzzle has no solution. They are cheap, and they catch what search would never finish."""

import math
import operator
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from gridwright.core import checker
from gridwright.core.bounds import lines_out_of_reach
from gridwright.core.diagrams import diagram_of
from gridwright.core.parts import Relation, WeightedSum
from gridwright.core.rules import Line, Rules
from gridwright.core.words import counted, listed

Options = list[frozenset[int]]  # what each cell can hold, judging by the givens alone


def obstacles(rules: Rules) -> Iterator[str]:
    """The plainest come first. Take only the first: each test assumes that those before it found nothing."""
    givens = rules.givens.ravel().tolist()
    yield from map(str, checker.broken_parts(rules, givens))
    yield from _totals_that_disagree(rules)
    options = _options(rules, givens)
    yield from _nothing_fits(rules, options)
    for line in rules.lines:
        yield from _sum_out_of_reach(rules, line, givens, options)
    yield from lines_out_of_reach(rules)
    for weighted in rules.weighted_sums:
        yield from _weighted_sum_out_of_reach(weighted, options)
    for relation in rules.relations:
        yield from _no_filling(rules, relation, options)


def _totals_that_disagree(rules: Rules) -> Iterator[str]:
    """Lines that share out the whole grid, or a group with every number, must add up to its total."""
    by_kind = defaultdict(list)
    for line in rules.lines:
        by_kind[line.kind].append(line)
    for name, cells, total in _areas_of_known_total(rules) if by_kind else ():
        for kind, lines in by_kind.items():
            inside = [line for line in lines if cells.issuperset(line.cells)]
            if sorted(cell for line in inside for cell in line.cells) != sorted(cells):
                continue
            if (asked := sum(line.sum for line in inside)) != total:
                yield f"the {kind} sums add up to {asked}, but the numbers of {name} add up to {total}"


def _areas_of_known_total(rules: Rules) -> Iterator[tuple[str, set[int], int]]:
    covered: set[int] = set()
    for group in filter(rules.is_full, rules.groups):
        yield group.name, set(group.cells), sum(rules.numbers)
        if covered.isdisjoint(group.cells):
            covered.update(group.cells)
    for bag in rules.bags:
        if len(bag.cells) == sum(rules.copies):
            yield bag.name, set(bag.cells), sum(map(operator.mul, rules.numbers, rules.copies))
    if len(covered) == rules.size:
        yield "the grid", covered, rules.size // len(rules.numbers) * sum(rules.numbers)


def _options(rules: Rules, givens: Sequence[int]) -> Options:
    everything = frozenset(rules.numbers)
    options = [frozenset(marks) or everything for marks in rules.candidates or [()] * rules.size]
    for cell, allowed in rules.allowed.items():
        options[cell] &= allowed
    for group in rules.groups:
        taken = {givens[cell] for cell in group.cells}
        for cell in group.cells:
            if not givens[cell]:
                options[cell] -= taken
    return [fits & {given} if given else fits for fits, given in zip(options, givens, strict=True)]


def _nothing_fits(rules: Rules, options: Options) -> Iterator[str]:
    for restriction in rules.restrictions:
        if set(restriction.numbers).isdisjoint(rules.numbers):
            yield f"no number is left for {rules.cell_name(restriction.cells[0])}: {restriction.name} allows none"
    for cell, fits in enumerate(options):
        if not fits:
            names = dict.fromkeys(part.name for part in rules.restrictions if cell in part.cells)
            yield f"no number is left for {rules.cell_name(cell)}" + (f", given {listed(names)}" if names else "")
    for group in rules.groups:
        available = frozenset().union(*(options[cell] for cell in group.cells))
        if rules.is_full(group) and (missing := set(rules.numbers) - available):
            yield f"{group.name} has no place for {min(missing)}"
        if len(available) < len(group.cells):
            yield f"{group.name} has {len(group.cells)} cells, but only {counted(len(available), 'number')} for them"

    for bag in rules.bags:
        if len(bag.cells) > sum(rules.copies):
            yield f"{bag.name} has {len(bag.cells)} cells, but only {sum(rules.copies)} numbers for them"


def _sum_out_of_reach(rules: Rules, line: Line, givens: Sequence[int], options: Options) -> Iterator[str]:
    choices = [options[cell] for cell in line.cells if not givens[cell]]
    if not choices:
        return
    given = sum(givens[cell] for cell in line.cells)
    pool = sorted(frozenset().union(*choices))
    least, most = sum(map(min, choices)), sum(map(max, choices))
    if rules.all_differ(line.cells):
        least, most = max(least, sum(pool[: len(choices)])), min(most, sum(pool[-len(choices) :]))
    wanted = f"{line.name} must add up to {line.sum}"
    if line.sum < given + least:
        yield f"{wanted}, but its cells make at least {given + least}"
    if line.sum > given + most:
        yield f"{wanted}, but its cells make at most {given + most}"
    step = math.gcd(*(number - pool[0] for number in pool))
    if step > 1 and (line.sum - given - len(choices) * pool[0]) % step:
        yield f"{wanted}, but the numbers left ({listed(pool)}) change its sum only in steps of {step}, and miss it"


def _weighted_sum_out_of_reach(part: WeightedSum, options: Options) -> Iterator[str]:
    terms = [[weight * fit for fit in options[cell]] for cell, weight in zip(part.cells, part.weights, strict=True)]
    if not sum(map(min, terms)) <= part.sum <= sum(map(max, terms)):
        yield f"{part.name} cannot add up, whichever of the numbers left its cells take"


def _no_filling(rules: Rules, relation: Relation, options: Options) -> Iterator[str]:
    diagram, cells = diagram_of(relation, rules.numbers), counted(len(relation.cells), "cell")
    possible = np.array([[number in options[cell] for number in rules.numbers] for cell in relation.cells])
    if diagram.allows_nothing:
        yield f"{relation.name} is impossible: no numbers for its {cells} obey its rule"
    elif not diagram.supported(possible).any():
        yield f"{relation.name} cannot be filled with the numbers that are left for its {cells}"
