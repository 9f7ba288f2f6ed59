"""The reasons that any sum has: what its last blanks must make, and the least and the most that its sides can."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from gridwright.core.parts import Relation
from gridwright.logic.scene import in_words
from gridwright.logic.sums.phrases import MOST_SETS_TRIED, added, among, are_all_series, either
from gridwright.logic.ties.fit import Fit, Reason, joined

MOST_SERIES_SHOWN = 6

Weights = Mapping[int, int]  # by cell
Options = Mapping[int, Sequence[int]]


class Equation(NamedTuple):
    """The left side is `total` more than the right. Every weight is positive."""

    left: Weights
    right: Weights
    total: int

    @classmethod
    def of(cls, fit: Fit) -> "Equation":
        tie = fit.tie
        assert not isinstance(tie, Relation)
        pairs = list(zip(tie.cells, tie.weights, strict=True))
        left, right = ({cell: sign * weight for cell, weight in pairs if sign * weight > 0} for sign in (1, -1))
        return cls(left, right, tie.sum) if left else cls(right, left, -tie.sum)


def _term(weight: int, what: object) -> str:
    return str(what) if weight == 1 else f"{weight}×{what}"


def worked(plus: Sequence[object], minus: Sequence[object], value: int) -> str:
    """`9 − 3 − 2 = 4`, or just `4`."""
    written = " − ".join([added(plus) or "0", *map(str, minus)])
    result = str(value).replace("-", "−")
    return written if written == result else f"{written} = {result}"


def side(fit: Fit, weights: Weights) -> str:
    return " + ".join(_term(weight, fit.name(cell)) for cell, weight in weights.items())


def compared(fit: Fit, left: Weights, right: Weights, total: int) -> str:
    """`r1c1 + r1c2 is 3 more than r2c2`."""
    if not total:
        return f"{side(fit, left)} equals {side(fit, right)}"
    return f"{side(fit, left)} is {abs(total)} {'more' if total > 0 else 'less'} than {side(fit, right)}"


def _among_blanks(fit: Fit, equation: Equation) -> tuple[Equation, str]:
    """The equation with its filled cells worked in, and the arithmetic of its new total."""
    left, right, total = equation
    if not any(cell in fit.blanks for cell in left):
        left, right, total = right, left, -total
    minus, plus = (
        [(weight, fit.least(cell)) for cell, weight in each.items() if cell not in fit.blanks] for each in (left, right)
    )
    need = total + sum(weight * number for weight, number in plus) - sum(weight * number for weight, number in minus)
    text = worked(
        [total] * (total > 0) + [_term(*each) for each in plus],
        [-total] * (total < 0) + [_term(*each) for each in minus],
        need,
    )
    left, right = ({cell: weight for cell, weight in each.items() if cell in fit.blanks} for each in (left, right))
    return Equation(left, right, need), text


def demand(fit: Fit) -> str:
    """What the sum asks of its blanks."""
    equation = Equation.of(fit)
    (left, right, need), arithmetic = _among_blanks(fit, equation)
    if not right:
        return f"{side(fit, left)} is {arithmetic}"
    filled = [fit.holds(cell) for cell in fit.cells if cell not in fit.blanks]
    return compared(fit, left, right, need) + f" (as {' and '.join(filled)})" * bool(filled)


def _extreme_terms(fit: Fit, weights: Weights, options: Options, sign: int) -> tuple[list[tuple[int, int]], bool]:
    """Each weight with a number, for the least total or, by the sign -1, the greatest. Did differing matter?"""
    taken = {cell: options[cell][::sign][0] for cell in weights}
    left, mattered = [cell for cell in weights if len(options[cell]) > 1], False
    while left:
        kin = [left[0]]
        for cell in left[1:]:
            if weights[cell] == weights[kin[0]] and all(fit.board.sees(cell, other) for other in kin):
                kin.append(cell)
        different = sorted({number for cell in kin for number in options[cell]})[::sign][: len(kin)]
        if len(different) == len(kin) and sign * sum(different) > sign * sum(taken[cell] for cell in kin):
            taken.update(zip(sorted(kin, key=lambda cell: sign * taken[cell]), different, strict=True))
            mattered = True
        left = [cell for cell in left if cell not in kin]
    return [(weight, taken[cell]) for cell, weight in weights.items()], mattered


def _extreme(fit: Fit, weights: Weights, options: Options, sign: int) -> int:
    return sum(weight * number for weight, number in _extreme_terms(fit, weights, options, sign)[0])


def _extreme_in_words(fit: Fit, weights: Weights, sign: int, name: str) -> str:
    """`{name} see each other, so they make at least 1+2+3 = 6`."""
    terms, mattered = _extreme_terms(fit, weights, fit.options, sign)
    amount = worked([_term(*term) for term in terms], (), _extreme(fit, weights, fit.options, sign))
    if any(len(fit.options[cell]) > 1 for cell in weights):
        amount = f"at {'least' if sign > 0 else 'most'} {amount}"
    if len(weights) == 1:
        return f"{name} is {amount}"
    if mattered and fit.all_differ(list(weights)):
        return f"{name} see each other, so they make {amount}"
    return f"{name} make {amount}" + " (those that see each other differ)" * mattered


def _within_reach(fit: Fit, low: Weights, high: Weights, spare: int) -> dict[int, list[int]]:
    """The numbers with which the low side's least is at most `spare` more than the high side's greatest."""

    def fits(cell: int, number: int) -> bool:
        options = {
            other: [each for each in own if each != number] or own if fit.board.sees(cell, other) else own
            for other, own in fit.options.items()
        } | {cell: [number]}
        return _extreme(fit, low, options, 1) - _extreme(fit, high, options, -1) <= spare

    lost = fit.in_question
    return {cell: [each for each in fit.options[cell] if each not in lost[cell] or fits(cell, each)] for cell in lost}


def bounds(fit: Fit, opening: str, left_name: str = "", right_name: str = "") -> Iterator[Reason]:
    """From the least and the most that each side can make. The opening states the sum, and may be empty."""
    left, right, total = Equation.of(fit)
    left_name, right_name = (name or _named(fit, each) for name, each in ((left_name, left), (right_name, right)))
    for lone, rest, rest_name in ((right, left, left_name), (left, right, right_name)):
        for sign in (1, -1) if list(lone.values()) == [1] and rest and not total else ():
            limit = sign * _extreme(fit, rest, fit.options, sign)
            keeps = fit.where(lone, lambda number, sign=sign, limit=limit: sign * number >= limit)  # type: ignore[misc]
            yield Reason(opening + _extreme_in_words(fit, rest, sign, rest_name), keeps)
    for sign in (1, -1):
        own, other = _extreme(fit, left, fit.options, sign), _extreme(fit, right, fit.options, -sign)
        text = _extreme_in_words(fit, left, sign, left_name) + (
            f", and {_extreme_in_words(fit, right, -sign, right_name)}" if right else ""
        )
        terms = [[other] * bool(right) + [total] * (total > 0), [own] + [-total] * (total < 0)][::sign]
        spare = sign * (other + total - own)
        slack = f"{worked(terms[0], terms[1], spare)} to spare" if spare else "nothing to spare"
        if spare >= 0:
            low, high = (left, right) if sign > 0 else (right, left)
            within = _within_reach(fit, low, high, sign * total)
            yield Reason(f"{opening}{text}. That leaves {slack}", within)


def _named(fit: Fit, weights: Weights) -> str:
    return fit.names(weights) if set(weights.values()) == {1} else side(fit, weights)


def _series(fit: Fit, opening: str) -> Iterator[Reason]:
    """For blanks that all differ."""
    (left, right, need), _ = _among_blanks(fit, Equation.of(fit))
    pool = sorted({number for cell in left for number in fit.options[cell]})
    are_few = comb(len(pool), len(left)) <= MOST_SETS_TRIED
    if right or set(left.values()) != {1} or not are_few or not fit.all_differ(list(left)):
        return
    series = [numbers for numbers in combinations(pool, len(left)) if sum(numbers) == need]
    if 0 < len(series) <= MOST_SERIES_SHOWN:
        is_plain = are_all_series(series, fit.numbers)
        cells = f"{in_words(len(left))} cells" + " that see each other" * (len(left) > 2)
        source = "" if is_plain else f", from {among(pool)},"
        text = joined(opening, f"{need} in {cells}{source} is {either(series)}")
        yield Reason(text, dict.fromkeys(left, set[int]().union(*series)), set(pool).intersection(*series))


def sum_reasons(fit: Fit, statement: str, left_name: str = "", right_name: str = "") -> Iterator[Reason]:
    """The statement is a clause that says why the sum holds: `the diagonal adds up to 20`.

    The names are those of its sides. With both, they are taken to say which sum is meant.
    """
    (left, right, need), _ = _among_blanks(fit, Equation.of(fit))
    weights = {**left, **{cell: -weight for cell, weight in right.items()}}
    is_said = len(fit.blanks) == len(fit.cells) and (not statement or str(abs(need)) in statement.split())
    asked = statement if is_said else ": ".join(filter(None, (statement, demand(fit))))
    if len(weights) == 1:
        ((cell, weight),) = weights.items()
        yield Reason(asked, fit.where([cell], lambda number: weight * number == need))
    elif len(weights) == 2:
        (one, first), (other, second) = weights.items()
        yield from _series(fit, asked) if fit.are_open(weights) else ()
        yield from fit.partners(one, other, lambda a, b: first * a + second * b == need, asked)
        yield from _series(fit, asked)
    else:
        yield from _series(fit, asked)
        yield from bounds(fit, f"{statement}: " * bool(statement and not right_name), left_name, right_name)
