"""The working of the published methods, as plain text."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from gridwright.core.words import aligned, counted, dimensions, listed
from gridwright.families.family import Family
from gridwright.render.terminal import draw
from gridwright.search.backtracking.search import Event
from gridwright.survo.matrix.products import Matrix
from gridwright.survo.matrix.solver import Stage
from gridwright.survo.swapping import SwapWork

MOVES = {
    "accept": "= {}: go on",
    "reject": "= {}: rejected",
    "solution": "= {}: a solution",
    "back": "has no number left: go back",
}


def stages(work: Sequence[Stage]) -> str:
    """Each stage's sizes, its coding grid and its small matrices."""
    return "\n\n".join("\n".join(stage_lines(stage, is_first=index == 0)) for index, stage in enumerate(work))


def stage_lines(stage: Stage, is_first: bool) -> Iterator[str]:
    yield f"Stage {stage.name}"
    yield f"  Partitions: {stage.partitions[0]} of the row, {stage.partitions[1]} of the column"
    yield f"  Pairs: {stage.pairs}, kept {stage.pairs_kept}"
    if stage.renumbered:
        yield "  The codes so far are renumbered 1, 2, 3, …"
    yield f"  Codes for 0, 1, 2 and 3: {listed(stage.codes)}"
    if not is_first:
        yield f"  Product: {stage.product}, kept {stage.kept}"
    yield _matrix("Coding grid", stage.coding_grid)
    yield from (
        _matrix(f"{name}, {dimensions(rows.shape)}", rows) for name, rows in stage.matrices.items() if len(rows)
    )


def _matrix(title: str, matrix: Matrix) -> str:
    return f"  {title}:\n" + indent("\n".join(aligned(matrix.tolist())), "    ")


def swaps(puzzle: Family, work: SwapWork) -> str:
    """The first table, and every swap with the deviation that it leaves."""
    if work.start is None:
        return ""
    lines = [f"Start, with deviation {work.start_deviation}:", draw(puzzle, work.start)]
    for numbers, cells, deviation, is_mutation in work.swaps:
        first, second = (f"{number} ({puzzle.cell_name(cell)})" for number, cell in zip(numbers, cells, strict=True))
        lines.append(f"{'  Mutation: swap' if is_mutation else 'Swap'} {first} and {second}: deviation {deviation}")
    if unlisted := work.swap_count - len(work.swaps):
        lines.append(f"… and {unlisted:,} more.")
    return "\n".join([*lines, f"In all {counted(work.swap_count, 'swap')} and {counted(work.mutations, 'mutation')}."])


def moves(puzzle: Family, trace: Sequence[Event], nodes: int) -> str:
    """The first moves of a backtracking search, and its size."""
    lines = [f"  {puzzle.cell_name(event.cell)} {MOVES[event.kind].format(event.value)}" for event in trace]
    return "\n".join(["The search begins:", *lines, f"In all it tried {counted(nodes, 'number')}."])
