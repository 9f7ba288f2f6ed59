"""Colouring: where a choice has two options, they get opposite colours, and one whole colour of a cluster is true."""

from collections.abc import Iterator
from itertools import permutations

from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.patterns.forms import EMPTIED, TRAP, WRAP
from gridwright.logic.scene import Scene
from gridwright.logic.space import Space, open_candidates, space_of, union


def _clusters(space: Space, live: int) -> Iterator[tuple[int, int]]:
    pairs = [pair for choice in space.choices if (pair := choice & live).bit_count() == 2]
    while pairs:
        one, other = pairs[0] & -pairs[0], 0
        while joined := [pair for pair in pairs if pair & (one | other)]:
            pairs = [pair for pair in pairs if not pair & (one | other)]
            fresh = ~(one | other)
            one, other = (
                one | fresh & union(pair for pair in joined if pair & other),
                other | fresh & union(pair for pair in joined if pair & one),
            )
        yield one, other


def _finding(space: Space, lost: int, form: int, *parts: int) -> Finding:
    pattern, accents, helpers = map(space.candidates, parts)
    return Finding(eliminations=space.candidates(lost), pattern=pattern, accents=accents, helpers=helpers, variant=form)


def medusas(board: Board) -> Iterator[Finding]:
    space, live = space_of(board.rules), open_candidates(board)
    for cluster in _clusters(space, live):
        if sum(bool(union(cluster) & number) for number in space.numbers) < 2:
            continue
        for one, other in permutations(cluster):
            against = space.against_any(one)
            if clash := one & against:
                first = clash & -clash
                second = one & space.against_any(first)
                yield _finding(space, one, WRAP, one, other, first | second & -second)
            elif emptied := [cell & live for cell in space.cells if cell & live and not cell & live & ~against]:
                yield _finding(space, one, EMPTIED, one, other, emptied[0])
        one, other = cluster
        if lost := space.against_any(one) & space.against_any(other) & live & ~(one | other):
            yield _finding(space, lost, TRAP, one, other, 0)


def _listed(scene: Scene) -> tuple[str, str, str]:
    parts = scene.finding.pattern, scene.finding.accents, scene.finding.helpers
    first, second, third = (", ".join(f"{number} in {scene.name(cell)}" for cell, number in part) for part in parts)
    return first, second, third


def medusa_sentence(scene: Scene) -> str:
    (one, other, clash), finding = _listed(scene), scene.finding
    start = (
        "Where a cell has two candidates, or a group two places for a number, colour them differently. "
        f"One colour is true throughout: either {one}; or else {other}."
    )
    if finding.variant == TRAP:
        return f"{start} A candidate that both colours rule out is false: {scene.outcome}."
    if finding.variant == WRAP:
        return f"{start} The first colour clashes with itself ({clash}), so {scene.outcome}."
    return f"{start} The first colour leaves nothing for {scene.name(finding.helpers[0].cell)}, so {scene.outcome}."


def multi_colourings(board: Board) -> Iterator[Finding]:
    """The pattern and the accents are two colours that clash, and the helpers are their opposites."""
    space, live = space_of(board.rules), open_candidates(board)
    for number in space.numbers:
        for first, second in permutations(list(_clusters(space, live & number)), 2):
            for one, opposite in permutations(first):
                clashing = [colour for colour in second if colour & space.against_any(one)]
                if len(clashing) == 2:
                    yield _finding(space, one, WRAP, one, *second)
                elif clashing:
                    rest = union(second) ^ clashing[0]
                    if lost := space.against_any(opposite) & space.against_any(rest) & live & number:
                        yield _finding(space, lost, TRAP, one, clashing[0], opposite | rest)


def multi_colouring_sentence(scene: Scene) -> str:
    finding, number = scene.finding, scene.numbers
    one, other, rest = (
        scene.names(cell for cell, _ in part) for part in (finding.pattern, finding.accents, finding.helpers)
    )
    start = f"Where a group has just two places for {number}, colour them differently, in two separate clusters."
    if finding.variant == WRAP:
        return (
            f"{start} In one, {number} fills {other}, or else {rest}. A colour of the other, {one}, "
            f"sees both of those, so {scene.outcome}."
        )
    return (
        f"{start} One has the colour {one}, and the other has {other}. These see each other, so at least one gives way "
        f"to its opposite colour. A cell that sees both opposites ({rest}) is not {number}: {scene.outcome}."
    )
