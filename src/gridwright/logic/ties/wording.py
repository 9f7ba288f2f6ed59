"""The sentences of a step about one tie: the rule's own reasons first, and a plain general one for what is left."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from string import digits
from typing import Any

from gridwright.core.machines import Machine
from gridwright.core.parts import Line, Relation, WeightedSum
from gridwright.core.rules import Rules
from gridwright.core.words import LONGEST_LIST, clauses, counted, listed, sentence
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.scene import Scene, groups_named
from gridwright.logic.sums.phrases import among, losses, with_candidates
from gridwright.logic.ties.arithmetic import Equation, compared, demand, side, sum_reasons, worked
from gridwright.logic.ties.fit import COPIES, LEFTOVER, Fit, Origin, Reason, Tie

MOST_FILLINGS_SHOWN = 6
MOST_TRIES = 1000  # in listing them
MOST_CELLS_SHOWN = 4  # with their candidates
PASSES = 3  # through a rule's reasons, since one may open the way to an earlier one
_BETWEEN_STATEMENTS = re.compile("(: |, and |; so )")


def tie_text(fit: Fit, finding: Finding, origin: Origin | None) -> str:
    owner = fit.board.rules.owners.get(fit.tie)
    rule = "" if hasattr(owner, "reasons") or not isinstance(fit.tie, Relation) else getattr(owner, "sentence", "")
    opening = [_origin(fit, origin)] if origin else [rule] * bool(rule)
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
    if len(fit.blanks) > LONGEST_LIST:
        return f"{fit.tie.name} cannot be filled from the candidates that are left"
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
        yield from fit.neighbours(f"{fit.names(fit.cells)} must suit {tie.name}")


def _works_out(text: str, outcome: str) -> bool:
    """Whether the text ends by saying just that: `r1c3 is 9 − 2 = 7`."""
    placed = re.fullmatch(r"(?:its \w+ )?(\S+) must be (\d+)", outcome)
    return bool(placed and re.search(rf"(?:^|: ){re.escape(placed[1])} is (?:[^,]* = )?{placed[2]}$", text))


class _Telling:
    """It keeps track of the candidates whose loss has not been accounted for yet."""

    def __init__(self, fit: Fit, lost: set[Candidate]) -> None:
        self._fit, self._board, self._last_pieces = fit, fit.board, list[str]()
        self.lost, self.sentences = lost, list[str]()
        self._tried = {cell: list(numbers) for cell, numbers in fit.options.items()}  # by the step's own search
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
            text, outcome = self._without_repeat(reason.text), self._outcome(inside)
            joint = "; so " if ", so " in text.rpartition(". ")[2] else ", so " if text else "so "
            self._say(text if _works_out(text, outcome) else f"{text}{joint}{outcome}")
        elif outside:
            self._say(self._without_repeat(reason.text))
        self._say_needed(outside)

    def _without_repeat(self, text: str) -> str:
        """The pieces alternate with what parts them."""
        pieces, before = _BETWEEN_STATEMENTS.split(text), self._last_pieces
        self._last_pieces = pieces
        while pieces[1:] and pieces[:1] == before[:1]:
            pieces, before = pieces[2:], before[2:]
        return "".join(pieces)

    def _say(self, text: str) -> None:
        """A digit after a full stop would read as part of the number before it."""
        self.sentences.append(sentence("here " * text[0].isdigit() + text))

    def _outcome(self, lost: Iterable[Candidate]) -> str:
        gone = sorted(lost)
        text = clauses(losses(self._board, gone, self._fit.cells))
        for cell, role in self._fit.roles.items():
            text = re.sub(rf"^{self._fit.name(cell)}(?= must| cannot)", rf"{role} \g<0>", text)
        self._board = self._board.after(Finding(eliminations=gone))
        self.lost.difference_update(gone)
        for cell in self._fit.options.keys() & {each.cell for each in gone}:
            self._tried[cell] = [number for number in self._tried[cell] if (cell, number) not in gone]
            # Even a bare fit goes on from what was just said, unless that left the cell nothing.
            self._fit.options[cell] = self._board.candidates(cell) or list(self._tried[cell])
        self._update()
        return text

    def _say_needed(self, outside: Iterable[Candidate], lead: str = "") -> None:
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
            claim = f"{lead}{among(numbers)} must be" if lead else f"every way puts {among(numbers)}"
            self._say(f"{claim} {places}, so {outcome}")
            lead = ""
            self.lost.difference_update(lost)

    def finish(self) -> None:
        """By trying every way to fill the tie."""
        fit, inside = self._fit, [each for each in self.lost if each.cell in self._fit.options]
        fit.options.update(self._tried)  # or the ways shown would prove more than the step says
        is_named = bool(self.sentences) or fit.tie.kind == LEFTOVER
        is_plain = self.sentences or isinstance(fit.tie, Relation) or (is_named and fit.blanks == list(fit.cells))
        asked = "" if is_plain else f", where {demand(fit)},"
        if fillings := _fillings(fit):
            ways = listed(
                (f"({', '.join(map(str, way))})" if way[1:] else way[0] for way in fillings), "or", whole=True
            )
            text = f"{fit.names(fit.blanks)} can only be {ways}"
            text = f"for {fit.tie.name}{asked or ','} {text}" if asked or not is_named else text
            self._say(f"{text}, so {self._outcome(inside)}" if inside else text)
            self._say_needed(list(self.lost))
            return
        is_short = len(fit.blanks) <= MOST_CELLS_SHOWN and not all(map(fit.is_free, fit.blanks))
        source = f" from {with_candidates(self._board, fit.blanks)}" if is_short else ""
        lead = f"however {'its cells' if is_named else 'the cells of ' + fit.tie.name} are filled{source}{asked or ','}"
        if inside:
            self._say(f"{lead} {self._outcome(inside)}")
        self._say_needed(list(self.lost), "" if inside else f"{lead} ")


def _fillings(fit: Fit) -> list[tuple[int, ...]]:
    """The numbers of the blanks in every way, or nothing if there are too many to show or to find."""
    tie, tries = fit.tie, 0
    machine = tie.machine if isinstance(tie, Relation) else _adding(tie)
    ways: list[tuple[tuple[int, ...], Any]] = [((), machine.start)]
    for place, cell in enumerate(fit.cells):
        if (tries := tries + len(ways) * len(fit.options[cell])) > MOST_TRIES:
            return []
        seen = [index for index in range(place) if fit.board.sees(cell, fit.cells[index])]
        ways = [
            ((*way, number), following)
            for way, state in ways
            for number in set(fit.options[cell]).difference([way[index] for index in seen])
            if (following := machine.step(state, number)) is not None
        ]
    whole = sorted(way for way, state in ways if machine.accepts(state) and _has_copies_for(fit, way))
    shown = [tuple(number for cell, number in zip(fit.cells, way, strict=True) if cell in fit.blanks) for way in whole]
    return shown if len(shown) <= MOST_FILLINGS_SHOWN else []


def _adding(tie: Line | WeightedSum) -> Machine:
    """The state is the place, and the total so far."""
    weights = tie.weights
    return Machine(
        (0, 0),
        lambda state, number: (state[0] + 1, state[1] + weights[state[0]] * number),
        lambda state: state[1] == tie.sum,
    )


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
    """`the cages at r1c1 and r1c4`. A clue's number is left out of its name."""
    alike = defaultdict(list)
    for name in dict.fromkeys(names):
        noun, *place = re.split("(?= at | from | between )", name, maxsplit=1)
        word, _, where = "".join(place).strip().partition(" ")
        alike[noun.rstrip(" " + digits), word].append(where)
    parts = [
        f"{noun}{'s' * (len(places) > 1)} {word} {listed(places, whole=True)}".strip()
        for (noun, word), places in alike.items()
    ]
    return listed(parts, whole=True)
