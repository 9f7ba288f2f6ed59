"""How `magic` gets its square or cube, and writes it."""

from pathlib import Path
from typing import Any

from gridwright.bulk.registry import kind_named
from gridwright.cli.output import Output, notice
from gridwright.cli.report import ANSWERED, UNANSWERED
from gridwright.families.recipe import UnmetRequest
from gridwright.formats.write.large_grids import grid_pieces


def construct(order: int, seed: int | None, options: dict[str, Any], format_name: str, path: Path | None) -> int:
    magic = kind_named("magic")
    try:
        grid, record, key = magic.made_by(magic.construction, order, seed, options=options)
    except UnmetRequest as reason:
        notice(str(reason))
        return UNANSWERED
    with Output(path) as output:
        output.write_pieces(grid_pieces(grid, format_name, record, key))
    return ANSWERED
