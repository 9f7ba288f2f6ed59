"""The matrix method and the swapping method, with their working as text and as a record's fields."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from gridwright.core.words import aligned, counted, dimensions, listed
from gridwright.families.family import Family, Record
from gridwright.families.method import Work, from_one
from gridwright.survo.matrix.products import Matrix
from gridwright.survo.matrix.solver import Stage, solve_by_matrices
from gridwright.survo.puzzle import plain_survo
from gridwright.survo.swapping import Swap, SwapWork, solve_by_swaps
from gridwright.survo.text import SurvoText

STAGE_KEYS = ("name", "partitions", "pairs", "pairs_kept", "product", "kept", "codes", "coding_grid", "matrices")


def by_matrices(puzzle: Family, limit: int | None, seed: int, timeout: float | None) -> Work:
    work = solve_by_matrices(puzzle, limit, timeout)
    return Work(
        work.result, lambda: {"stages": list(map(_stage_record, work.stages))}, lambda: _stages_text(work.stages)
    )


def _stage_record(stage: Stage) -> Record:
    return {key: getattr(stage, key) for key in STAGE_KEYS}


def _stages_text(work: Sequence[Stage]) -> str:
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


def by_swaps(puzzle: Family, limit: int | None, seed: int, timeout: float | None) -> Work:
    work = solve_by_swaps(puzzle, seed, timeout)
    counts = {"first_table": work.start, "swap_count": work.swap_count, "mutations": work.mutations}
    return Work(
        work.result, lambda: counts | {"swaps": list(map(_swap_record, work.swaps))}, lambda: _swaps_text(puzzle, work)
    )


def _swap_record(swap: Swap) -> Record:
    return swap._asdict() | {"cells": list(map(from_one, swap.cells))}


def _swaps_text(puzzle: Family, work: SwapWork) -> str:
    """The first table, and every swap with the deviation that it leaves."""
    if work.start is None:
        return ""
    lines = [
        f"Start, with deviation {work.start_deviation}:",
        SurvoText().draw(plain_survo(puzzle, "swapping"), work.start),
    ]
    for numbers, cells, deviation, is_mutation in work.swaps:
        first, second = (f"{number} ({puzzle.cell_name(cell)})" for number, cell in zip(numbers, cells, strict=True))
        lines.append(f"{'  Mutation: swap' if is_mutation else 'Swap'} {first} and {second}: deviation {deviation}")
    if unlisted := work.swap_count - len(work.swaps):
        lines.append(f"… and {unlisted:,} more.")
    return "\n".join([*lines, f"In all {counted(work.swap_count, 'swap')} and {counted(work.mutations, 'mutation')}."])
