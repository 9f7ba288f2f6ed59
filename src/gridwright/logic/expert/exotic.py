"""Two patterns of the very hardest puzzles: the Junior Exocet and the tridagon."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

from gridwright.core.words import listed
from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.scene import Scene, cells_in, numbers_named
from gridwright.logic.space import Space, least_covering, open_candidates, position_of, space_of, union

BASE_NUMBERS = (3, 4)
MOST_GUARDED_CELLS = 2


def junior_exocets(board: Board) -> Iterator[Finding]:
    space, live, position = space_of(board.rules), open_candidates(board), position_of(board)
    for along, across in permutations((space.of_kind("row"), space.of_kind("column"))):
        for box, line in product(space.of_kind("box"), along):
            band = union(each for each in along if each & box)
            outer = [each for each in across if not each & box]
            for base in map(space.in_cells, combinations(space.cells_of(box & line & live), 2)):
                numbers = [number for number in space.numbers if number & base & live]
                inner = [each for each in across if each & box & line and not each & base]
                for first, others in product(inner if len(numbers) in BASE_NUMBERS else (), combinations(outer, 2)):
                    yield from _exocet(space, live, position, base, numbers, (first, *others), band, box | line)


def _exocet(
    space: Space, live: int, position: int, base: int, numbers: list[int], lines: Sequence[int], band: int, seen: int
) -> Iterator[Finding]:
    """Three lines need a base number three times, and outside the band it fits only twice. So a target has it."""
    crossing = union(lines) & union(numbers) & position
    near, far = crossing & band & ~seen, crossing & ~band
    if near & ~live or len(cells := space.cells_of(near)) != 2:
        return
    targets = space.in_cells(cells)
    lost = live & (targets & ~union(numbers) | base & ~space.of_number(near))
    if lost and (limits := _limits(space, far, numbers)):
        yield Finding(
            eliminations=space.candidates(lost),
            pattern=space.candidates(base & live),
            accents=space.candidates(near),
            helpers=space.candidates(far & live),
            covers=[space.groups[line] for line in sorted(lines)],
            details=limits,
        )


def _limits(space: Space, places: int, numbers: list[int]) -> str:
    """Says which groups, at most two, hold each number's places. It is empty if a number needs more."""
    phrases = []
    for number in numbers:
        covers = least_covering(places & number, list(space.groups), 2)
        if covers is None:
            return ""
        names = listed(sorted(space.groups[cover].name for cover in covers)) if covers else "no group"
        phrases.append(f"{numbers_named(space.candidates(number))} in {names}")
    return "; ".join(phrases)


def exocet_sentence(scene: Scene) -> str:
    targets = scene.names(cells_in(scene.finding.accents))
    return (
        f"The base cells {scene.cells} hold two of {scene.numbers}. Each of those two is needed three times in "
        f"{scene.covers}. Outside the base's band or stack of boxes, it fits there at most twice, since two "
        f"groups hold all its places: {scene.finding.details}. Inside, its only places that do not see the base "
        f"are the targets {targets}. So the targets hold the same two numbers as the base: {scene.outcome}."
    )


def tridagons(board: Board) -> Iterator[Finding]:
    """Four boxes each have three cells on a diagonal, and three numbers cannot fill all twelve."""
    space, live = space_of(board.rules), open_candidates(board)
    lines = [*space.of_kind("row"), *space.of_kind("column")]
    diagonals = [list(_diagonals(space, box & live, lines)) for box in space.of_kind("box")]
    for triple in map(union, combinations(space.numbers, 3)):
        guarded = {cell for cell, options in enumerate(space.cells) if options & live & ~triple}
        fitting = [kept for own in diagonals if (kept := [each for each in own if len(guarded & {*each}) <= 1])]
        for trios in (trios for boxes in combinations(fitting, 4) for trios in product(*boxes)):
            cells = [cell for trio in trios for cell in trio]
            held = space.in_cells(cells) & live
            if 0 < len(guarded.intersection(cells)) <= MOST_GUARDED_CELLS:
                lost = space.against_all(held & ~triple) & live
                if lost and not _can_fill(board, cells, {}):
                    pattern, accents = space.candidates(held & triple), space.candidates(held & ~triple)
                    yield Finding(eliminations=space.candidates(lost), pattern=pattern, accents=accents)


def _diagonals(space: Space, box: int, lines: Sequence[int]) -> Iterator[tuple[int, ...]]:
    crossing = [line for line in lines if line & box]
    for trio in combinations(space.cells_of(box), 3):
        cells = space.in_cells(trio)
        if all((cells & line).bit_count() <= space.width for line in crossing):
            yield trio


def _can_fill(board: Board, cells: Sequence[int], chosen: dict[int, int]) -> bool:
    """With any three numbers, whatever the candidates are."""
    if len(chosen) == len(cells):
        return True
    cell = cells[len(chosen)]
    taken = {number for other, number in chosen.items() if board.sees(cell, other)}
    return any(_can_fill(board, cells, {**chosen, cell: number}) for number in range(3) if number not in taken)


def tridagon_sentence(scene: Scene) -> str:
    extras = scene.finding.accents
    cells = scene.names(sorted(cells_in([*scene.finding.pattern, *extras])))
    return (
        f"The twelve cells {cells} lie on diagonals of four boxes. However {scene.numbers} are put in order in one "
        f"box, the rows and columns pass the order on, and it comes back reversed. So those numbers cannot fill them "
        f"all, and {scene.names(cells_in(extras), 'or')} must be {numbers_named(extras, 'or')}: {scene.outcome}."
    )
