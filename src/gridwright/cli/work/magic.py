"""How `magic` builds its square or cube, and writes it."""

from pathlib import Path
from typing import NamedTuple, NoReturn

from gridwright.cli.job import exit_after
from gridwright.cli.output import Output, notice
from gridwright.cli.report import ANSWERED, UNANSWERED
from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.formats.write.large_grids import grid_pieces
from gridwright.magic.construction import magic_cube, magic_square
from gridwright.magic.existence import NoSuchSquare
from gridwright.magic.properties import frenicle_form
from gridwright.magic.puzzle import record_start


class Construction(NamedTuple):
    order: int
    type: str
    seed: int | None
    frenicle: bool
    cube: bool

    def run(self, format_name: str, path: Path | None) -> NoReturn:
        exit_after(lambda: self._write(format_name, path), path)

    def _write(self, format_name: str, path: Path | None) -> int:
        try:
            grid = self._grid()
        except NoSuchSquare as reason:
            notice(str(reason))
            return UNANSWERED
        with Output(path) as output:
            output.write_pieces(grid_pieces(grid, format_name, self._record(), "cube" if self.cube else "givens"))
        return ANSWERED

    def _grid(self) -> Grid:
        if self.cube:
            return magic_cube(self.order, self.seed)
        square = magic_square(self.order, self.type, self.seed)
        return frenicle_form(square) if self.frenicle else square

    def _record(self) -> Record:
        return {"order": self.order} if self.cube else record_start(self.type)
