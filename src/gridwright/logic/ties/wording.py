"""The sentences of a step about one tie: the rule's own reasons first, and a plain general one for what is left."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from gridwright.core.parts import Line, Relation
from gridwright.core.rules import Rules
from gridwright.core.words import clauses, counted, listed, sentence
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.scene import Scene, groups_named
from gridwright.logic.sums.phrases import among, losses, with_candidates
from gridwright.logic.ties.arithmetic import Equation, compared, demand, side, sum_reasons, worked
from gridwright.logic.ties.fit import COPIES, LEFTOVER, Fit, Origin, Reason, Tie

MOST_FILLINGS_SHOWN = 5
MOST_TRIES = 400  # in listing them
PASSES = 3  # through a rule's reasons, since one may open the way to an earlier one
_AFTER_OPENING = re.compile(": |, and ")


def tie_text(fit: Fit, finding: Finding, origin: Origin | None) -> str:
    opening = [_origin(fit, origin)] if origin else []
    if finding.broken:
        return " ".join([*opening, sentence(no_filling(fit))])
    if origin and len(fit.cells) == 1 and getattr(fit.tie, "weights", ()) in ((1,), (-1,)):
        return opening[0]
    placed = dict(finding.placements)
    lost = {Candidate(cell, each) for cell in placed for each in fit.board.candidates(cell) if each != placed[cell]}
    telling = _Telling(fit, lost.union(finding.eliminations))
    for _ in range(PASSES):
        left = len(telling.lost)
        for reason in _reasons(fit):
            telling.tell(reason)
            if not telling.lost:
                break
        if len(telling.lost) in (0, left):
            break
    if telling.lost:
        telling.finish()
    return " ".join([*opening, *telling.sentences])


def no_filling(fit: Fit) -> str:
    if fit.tie.kind == COPIES:
        return f"{fit.tie.name} cannot hold {_counted_number(fit)} as often as it must"
    filled = [fit.holds(cell) for cell in fit.cells if cell not in fit.blanks]
    if not fit.blanks:
        return f"{fit.tie.name} is broken: {listed(filled, whole=True)}"
    where = f", where {listed(filled, whole=True)}," if filled else ""
    return f"{fit.tie.name}{where} cannot be filled from {with_candidates(fit.board, fit.blanks)}"


def _counted_number(fit: Fit) -> int:
    """The one that a bag's tie counts."""
    assert isinstance(fit.tie, Relation)
    machine = fit.tie.machine
    return next(number for number in fit.numbers if machine.step(machine.start, number))


def own_reasons(rules: Rules, tie: Tie) -> Callable[[Fit], Iterable[Reason]] | None:
    """The method `reasons` of the constraint that the tie comes from, if it has one."""
    return getattr(rules.owners.get(tie), "reasons", None)


def _reasons(fit: Fit) -> Iterator[Reason]:
    tie, rules = fit.tie, fit.board.rules
    if tie.kind == LEFTOVER:
        yield from sum_reasons(fit, "")
        return
    if own := own_reasons(rules, tie):
        yield from own(fit)
    elif tie.kind == COPIES:
        number = _counted_number(fit)
        copies, places = rules.copies[fit.board.index(number)], fit.board.places(number, fit.blanks)
        times = {1: "once", 2: "twice"}.get(copies, f"{copies} times")
        text = f"{number} comes {times} in {tie.name}, and has just {counted(len(places), 'place')} left"
        yield Reason(text, {cell: [number] for cell in places})
    elif not isinstance(tie, Relation):
        yield from sum_reasons(fit, f"{tie.name} adds up to {tie.sum}" if isinstance(tie, Line) else f"by {tie.name}")
    elif len(fit.cells) == 2:
        yield from fit.neighbours(f"{fit.names(fit.cells)} are tied by {tie.name}")


class _Telling:
    """It keeps track of the candidates whose loss has not been accounted for yet."""

    def __init__(self, fit: Fit, lost: set[Candidate]) -> None:
        self._fit, self._board, self._opening = fit, fit.board, ""
        self.lost, self.sentences = lost, list[str]()
        self._update()

    def _update(self) -> None:
        self._fit.in_question = defaultdict(set)
        for cell, number in self.lost:
            if cell in self._fit.options:
                self._fit.in_question[cell].add(number)

    def _holders(self, number: int) -> list[int]:
        return [cell for cell in self._fit.blanks if number in self._fit.options[cell]]

    def _is_shut_out(self, cell: int, number: int) -> bool:
        holders = [holder for holder, options in self._fit.options.items() if number in options]
        return cell not in self._fit.options and all(self._board.sees(cell, holder) for holder in holders)

    def tell(self, reason: Reason) -> None:
        inside = {each for each in self.lost if each.number not in reason.keeps.get(each.cell, [each.number])}
        outside = {each for each in self.lost if each.number in reason.needed and self._is_shut_out(*each)}
        if inside:
            text = self._without_repeat(reason.text)
            joint = "; so " if ", so " in text else ", so " if text else "so "
            self._say(f"{text}{joint}{self._outcome(inside)}")
        elif outside:
            self._say(self._without_repeat(reason.text))
        self._say_needed(outside)

    def _without_repeat(self, text: str) -> str:
        opening, *rest = _AFTER_OPENING.split(text, maxsplit=1)
        is_repeat, self._opening = rest and opening == self._opening, opening
        return rest[0] if is_repeat else text

    def _say(self, text: str) -> None:
        self.sentences.append(sentence(text))

    def _outcome(self, lost: Iterable[Candidate]) -> str:
        gone = sorted(lost)
        text = clauses(losses(self._board, gone, self._fit.cells))
        for cell, role in self._fit.roles.items():
            text = re.sub(rf"^{self._fit.name(cell)}(?= must| cannot)", rf"{role} \g<0>", text)
        self._board = self._board.after(Finding(eliminations=gone))
        self.lost.difference_update(gone)
        for cell, number in gone:
            if number in self._fit.options.get(cell, ()):
                self._fit.options[cell].remove(number)
        self._update()
        return text

    def _say_needed(self, outside: Iterable[Candidate]) -> None:
        alike = defaultdict(list)
        for cell, number in sorted(outside):
            alike[number, tuple(each for each in self._holders(number) if self._board.sees(cell, each))].append(cell)
        merged = defaultdict[tuple[int, ...], list[Candidate]](list)
        for (number, holders), cells in alike.items():
            merged[holders] += [Candidate(cell, number) for cell in cells]
        for holders, lost in merged.items():
            numbers = sorted({number for _, number in lost})
            places = f"among {self._fit.names(holders)}" if numbers[1:] else f"in {self._fit.names(holders, 'or')}"
            outcome = Scene(self._board, Finding(eliminations=lost)).outcome
            self._say(f"{among(numbers)} must be {places}, so {outcome}")
            self.lost.difference_update(lost)

    def finish(self) -> None:
        """By trying every way to fill the tie."""
        fit, inside = self._fit, [each for each in self.lost if each.cell in self._fit.options]
        subject = "them" if self.sentences or fit.tie.kind == LEFTOVER else fit.tie.name
        asked = "" if self.sentences or isinstance(fit.tie, Relation) else f" so that {demand(fit)}"
        if fillings := _fillings(fit):
            ways = listed(
                (f"({', '.join(map(str, way))})" if way[1:] else way[0] for way in fillings), "or", whole=True
            )
            text = f"in {subject}, " * (subject != "them") + f"{fit.names(fit.blanks)} can only be {ways}"
            text += asked.replace(" so that", ", since", 1)
            self._say(f"{text}, so {self._outcome(inside)}" if inside else text)
        else:
            cells = (
                fit.names(fit.blanks) if all(map(fit.is_free, fit.blanks)) else with_candidates(self._board, fit.blanks)
            )
            text = f"try the ways to fill {cells}" + f" for {subject}" * (subject != "them") + asked
            self._say(f"{text}: in each, {self._outcome(inside)}" if inside else text)
        self._say_needed(list(self.lost))


def _fillings(fit: Fit) -> list[tuple[int, ...]]:
    """The numbers of the blanks in every way, or nothing if there are too many to show or to find."""
    tie, ways, tries = fit.tie, [tuple[int, ...]()], 0
    for place, cell in enumerate(fit.cells):
        if (tries := tries + len(ways) * len(fit.options[cell])) > MOST_TRIES:
            return []
        seen = [index for index in range(place) if fit.board.sees(cell, fit.cells[index])]
        ways = [
            (*way, number)
            for way in ways
            for number in fit.options[cell]
            if all(way[index] != number for index in seen)
        ]
        if isinstance(tie, Relation):
            ways = [way for way in ways if tie.machine.first_refused(way)[0] is None]
    if isinstance(tie, Relation):
        ways = list(filter(tie.machine.allows, ways))
    else:
        weights = getattr(tie, "weights", [1] * len(fit.cells))
        ways = [way for way in ways if sum(map(int.__mul__, weights, way)) == tie.sum]
    ways = [way for way in ways if _has_copies_for(fit, way)]
    shown = [tuple(number for cell, number in zip(fit.cells, way, strict=True) if cell in fit.blanks) for way in ways]
    return shown if len(shown) <= MOST_FILLINGS_SHOWN else []


def _has_copies_for(fit: Fit, way: Sequence[int]) -> bool:
    rules, numbers = fit.board.rules, dict(zip(fit.cells, way, strict=True))
    held = ([numbers.get(cell, fit.board.filled[cell]) for cell in bag.cells] for bag in rules.bags)
    return all(bag.count(number) <= rules.copies[fit.board.index(number)] for bag in held for number in way)


def equation_of(fit: Fit) -> str:
    """A leftover's, with all its cells."""
    left, right, total = Equation.of(fit)
    return compared(fit, left, right, total) if right else f"{side(fit, left)} is {total}"


def _origin(fit: Fit, origin: Origin) -> str:
    """`Row 1 adds up to 45, and the cages at r1c1 and r1c4 to 12+20 = 32. That leaves 45 − 32 = 13: …`"""
    board: Board = fit.board
    total = len(origin.groups) * sum(board.rules.numbers)
    fixed = [(part, times) for part, times in origin.terms if part.sum]
    taken = sum(part.sum * times for part, times in fixed)
    text = f"{groups_named(origin.groups)} add{'s' * (len(origin.groups) == 1)} up to {total}"
    if fixed:
        plus, minus = ([abs(part.sum) for part, times in fixed if sign * part.sum * times > 0] for sign in (1, -1))
        text += f", and {_parts_named([part.name for part, _ in fixed])} to {worked(plus, minus, taken)}"
        larger, smaller = max(total, taken), min(total, taken)
        text += f". The difference is {worked([larger], [smaller], larger - smaller)}" if taken > 0 else ""
    if traded := [part.name for part, _ in origin.terms if not part.sum]:
        return f"{sentence(text)} Allowing for {_parts_named(traded)}, {equation_of(fit)}."
    return sentence(f"{text}, so {equation_of(fit)}")


def _parts_named(names: Sequence[str]) -> str:
    """`the cages at r1c1 and r1c4`."""
    alike = defaultdict(list)
    for name in dict.fromkeys(names):
        noun, *place = re.split("(?= at | from | between )", name, maxsplit=1)
        word, _, where = "".join(place).strip().partition(" ")
        alike[noun, word].append(where)
    parts = [
        f"{noun}{'s' * (len(places) > 1)} {word} {listed(places, whole=True)}".strip()
        for (noun, word), places in alike.items()
    ]
    return listed(parts, whole=True)
