"""An independent checker of explanations. It keeps its own position, and proves each step by brute force.

It uses nothing of the techniques: a step may rely only on the lines that it names, the candidates, and the series that
earlier steps have left.
"""

import copy
import re


class Position:
    """For a grid that holds each number once. A filled cell has its number as its one candidate."""

    def __init__(self, rules):
        self.rules, self.left, self.filled = rules, {}, set()
        marks = rules.candidates or [()] * rules.size
        self.options = [set(own or rules.numbers) for own in marks]
        for cell, number in enumerate(rules.givens.ravel().tolist()):
            if number:
                self.place(cell, number)

    def place(self, cell, number):
        assert cell not in self.filled
        assert number in self.options[cell]
        for options in self.options:
            options.discard(number)
        self.options[cell] = {number}
        self.filled.add(cell)

    def after(self, finding):
        later = copy.copy(self)
        later.options, later.filled = list(map(set, self.options)), set(self.filled)
        later.left = self.left | {line: set(series) for line, series in finding.facts.items()}
        for cell, number in finding.eliminations:
            later.options[cell].remove(number)
        for cell, number in finding.placements:
            later.place(cell, number)
        return later

    def places(self, number):
        return {cell for cell, options in enumerate(self.options) if number in options}

    def fillings(self, line):
        """Every way to fill the line, as a number for each cell."""
        ways = [((), 0)]  # each with its total
        for index, cell in enumerate(line.cells):
            later = [self.options[other] or {0} for other in line.cells[index + 1 :]]
            least, most = line.sum - sum(map(max, later)), line.sum - sum(map(min, later))
            ways = [
                ((*way, number), total + number)
                for way, total in ways
                for number in self.options[cell]
                if least <= total + number <= most and number not in way
            ]
        needed = {number for number in self.rules.numbers if self.places(number) <= set(line.cells)}
        left = self.left.get(line)
        ways = [way for way, _ in ways if needed.issubset(way) and (left is None or series(way) in left)]
        return [dict(zip(line.cells, way, strict=True)) for way in ways]

    def is_plainly_dead(self):
        for line in self.rules.lines:
            placed = sum(min(self.options[cell], default=0) for cell in self.filled.intersection(line.cells))
            if placed > line.sum or (placed < line.sum and self.filled.issuperset(line.cells)):
                return True
        return not all(self.options) or not all(map(self.places, self.rules.numbers))


def series(numbers):
    return tuple(sorted(numbers))


def _holds_in_all(finding, ways):
    assert not (finding.broken and ways)
    if not ways:
        return
    held = {cell: {way[cell] for way in ways} for cell in ways[0]}
    all_series = {series(way.values()) for way in ways}
    assert all(held[cell] == {number} for cell, number in finding.placements)
    for cell, number in finding.eliminations:
        assert number not in held[cell] if cell in held else all(number in each for each in all_series)
    assert all(all_series.issubset(left) for left in finding.facts.values())


def by_line(position, finding):
    (line,) = finding.bases
    _holds_in_all(finding, position.fillings(line))


def _by_two_lines(position, finding):
    other, line = finding.bases
    shared = set(line.cells) & set(other.cells)
    partners = {(frozenset(way.values()), *(way[cell] for cell in shared)) for way in position.fillings(other)}
    ways = [
        way
        for way in position.fillings(line)
        if any(
            numbers == [way[cell] for cell in shared] and len(whole & set(way.values())) == len(shared)
            for whole, *numbers in partners
        )
    ]
    _holds_in_all(finding, ways)


def _by_extremes(position, finding):
    def is_out_of_reach(position):
        weights = {cell: sum(cell in line.cells for line in finding.bases) for cell in range(position.rules.size)}
        need = sum(line.sum for line in finding.bases)
        need -= sum(weights[cell] * min(position.options[cell]) for cell in position.filled)
        cells = [cell for cell, weight in weights.items() if weight and cell not in position.filled]
        pool = sorted(set().union(*(position.options[cell] for cell in cells)))
        heaviest = sorted(map(weights.get, cells), reverse=True)
        least, most = (sum(map(int.__mul__, heaviest, numbers)) for numbers in (pool, pool[::-1]))
        return len(pool) < len(cells) or not least <= need <= most

    assert not finding.placements
    assert not finding.broken or is_out_of_reach(position)
    for candidate in finding.eliminations:
        assert is_out_of_reach(position.after(type(finding)(placements=[candidate])))


def _by_single(position, finding):
    ((cell, number),) = finding.placements
    assert position.options[cell] == {number} or position.places(number) == {cell}


def _by_subset(position, finding):
    cells, numbers = (set(part) for part in zip(*finding.pattern, strict=True))
    cells_need_them = all(position.options[cell] <= numbers for cell in cells) and len(cells) >= len(numbers)
    they_need_cells = all(position.places(number) <= cells for number in numbers) and len(numbers) >= len(cells)
    assert cells_need_them or they_need_cells
    assert finding.broken == (len(cells) != len(numbers))
    for cell, number in finding.eliminations:
        assert cells_need_them and number in numbers if cell not in cells else they_need_cells and number not in numbers


def _check_case_split(position, step):
    """The cases leave nothing out, each assumes no more than it says, and each but one fails."""
    cases = [branch[0].finding for branch in step.branches] + [step.finding] * (not step.finding.broken)
    if cases[0].facts:
        ((line, _),) = cases[0].facts.items()
        assert {series(way.values()) for way in position.fillings(line)} <= {case.facts[line][0] for case in cases}
        for case in cases:
            assert all((cell in line.cells) != (number in case.facts[line][0]) for cell, number in case.eliminations)
    else:
        cell = cases[0].placements[0].cell
        assert {tuple(*case.placements) for case in cases} == {(cell, number) for number in position.options[cell]}
    for assumption, *steps in step.branches:
        assert steps[-1].finding.broken
        replay(position.after(assumption.finding), steps)


_PROOFS = {
    "last blank|one series|locked series|fitting": by_line,
    "clashing series": _by_two_lines,
    "extreme sum|combined sums": _by_extremes,
    "(naked|hidden) single": _by_single,
    "(naked|hidden) (pair|triple|quad)": _by_subset,
}


def replay(position, steps):
    """The position after the steps. Raises AssertionError at one that does not follow."""
    for step in steps:
        finding = step.finding
        assert finding.placements or finding.eliminations or finding.facts or finding.broken
        if step.technique == "case split":
            _check_case_split(position, step)
        elif step.technique == "contradiction":
            assert position.is_plainly_dead()
        else:
            (proof,) = (proof for names, proof in _PROOFS.items() if re.fullmatch(names, step.technique))
            proof(position, finding)
        position = position.after(finding)
    return position
