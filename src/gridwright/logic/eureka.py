"""Eureka notation. `=` says that at least one side is true, and `-` that at most one is."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gridwright.logic.finding import Candidate, Claim
from gridwright.logic.scene import Scene, cells_in, numbers_in
from gridwright.logic.technique import CYCLE, REFUTATION

ONE_DIGIT = 9


def _run(numbers: Iterable[int], largest: int) -> str:
    return ("" if largest <= ONE_DIGIT else ",").join(map(str, numbers))


def _cells(scene: Scene, cells: Iterable[int]) -> str:
    """`r1c23,r45c6`."""
    rules, columns, rows = scene.board.rules, defaultdict(list), defaultdict(list)
    if len(rules.shape) != 2 or max(rules.shape) > ONE_DIGIT:
        return ",".join(map(scene.name, sorted(cells)))
    for row, column in sorted(divmod(cell, rules.shape[1]) for cell in cells):
        columns[row + 1].append(column + 1)
    for row, own in columns.items():
        rows[_run(own, ONE_DIGIT)].append(row)
    return ",".join(f"r{_run(own, ONE_DIGIT)}c{name}" for name, own in rows.items())


def _node(scene: Scene, claim: Claim) -> str:
    return f"({claim.candidate.number}){_cells(scene, cells_in(claim.node))}"


def _in_set(scene: Scene, cells: Sequence[int], left: Iterable[int], right: Iterable[int]) -> str:
    largest = max(scene.board.rules.numbers)
    return f"({_run(left, largest)}={_run(right, largest)}){_cells(scene, cells)}"


def _partners(scene: Scene, false: Claim, true: Claim, is_first: bool) -> str:
    """A set shows all its numbers, with the one that joins it to the rest of the chain alone on its side."""
    lost, kept = false.candidate.number, true.candidate.number
    if lost == kept:
        return f"{_node(scene, false)} = {_node(scene, true)}"
    rest = sorted({number for cell in true.set for number in scene.board.candidates(cell)} - {lost, kept})
    sides = ([lost, *rest], [kept]) if is_first else ([lost], [*rest, kept])
    return _in_set(scene, true.set or [true.candidate.cell], *sides)


def _linked(scene: Scene, claims: Sequence[Claim]) -> str:
    lead = [_node(scene, claims[0])] if claims[0].holds else []
    pairs = enumerate(zip(claims[len(lead) :: 2], claims[len(lead) + 1 :: 2], strict=False), len(lead))
    return " - ".join([*lead, *(_partners(scene, false, true, not index) for index, (false, true) in pairs)])


def _outcome(scene: Scene) -> str:
    finding = scene.finding
    parts = [f"{scene.name(cell)}={number}" for cell, number in finding.placements]
    for number in numbers_in(finding.eliminations):
        parts.append(f"{_cells(scene, [cell for cell, lost in finding.eliminations if lost == number])}<>{number}")
    return f" => {', '.join(parts)}"


def chain(scene: Scene) -> str:
    """A chain that refutes its start is written from the first claim after it."""
    (claims,) = scene.finding.chains
    return _linked(scene, claims[claims[0].holds :]) + " - loop" * (scene.finding.variant == CYCLE) + _outcome(scene)


def branches(scene: Scene) -> str:
    """Cases of which one is true, each with its chain. A net, where claims have several causes, has no form."""
    chains = scene.finding.chains
    is_net = any(claim.causes != (index,) or claim.technique for own in chains for index, claim in enumerate(own[1:]))
    if is_net or scene.finding.variant == REFUTATION or not all(own[0].holds for own in chains):
        return ""
    return " || ".join(_linked(scene, own) for own in chains) + _outcome(scene)


def xy_wing(scene: Scene) -> str:
    finding = scene.finding
    (number,), pivot = numbers_in(finding.eliminations), cells_in(finding.pattern)
    (one, left), (other, right) = (each for each in finding.accents if each.number != number)
    sets = [([one], [number], [left]), (pivot, [left], [right]), ([other], [right], [number])]
    return " - ".join(_in_set(scene, *each) for each in sets) + _outcome(scene)


def linked_sets(scene: Scene) -> str:
    """ALS-XZ. With two links it is a loop."""
    finding = scene.finding
    link, *second = numbers_in(finding.helpers)

    def rest(part: Sequence[Candidate]) -> list[int]:
        return [*second, *(number for number in numbers_in(part) if number not in (link, *second))]

    one = _in_set(scene, cells_in(finding.pattern), rest(finding.pattern), [link])
    other = _in_set(scene, cells_in(finding.accents), [link], rest(finding.accents)[::-1])
    return f"{one} - {other}{' - loop' * bool(second)}{_outcome(scene)}"
