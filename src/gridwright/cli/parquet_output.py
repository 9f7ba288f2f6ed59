"""Output as Parquet. A command writes it JSON Lines, which become the table when the run ends."""

import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from gridwright.cli.output import Output
from gridwright.core.errors import RunFailure
from gridwright.formats.read.streams import pieces_of


def require_parquet() -> None:
    if not find_spec("pyarrow"):
        raise RunFailure("Parquet needs pyarrow: pip install pyarrow")


class ParquetOutput(Output):
    def __init__(self, path: Path | None) -> None:
        require_parquet()
        super().__init__(path)
        if self.is_terminal:
            raise RunFailure("Parquet is not for the terminal; name a file with -o")
        self._is_wanted = True

    def _open(self) -> BinaryIO:
        return tempfile.TemporaryFile()

    def _drop_broken_end(self) -> None:
        """The rows vanish with the process."""

    def keep_old_file(self) -> None:
        self._is_wanted = not (self._path and self._path.is_file())

    def finish(self, status: int, advice: str = "") -> None:
        from gridwright.formats.write.parquet import write_parquet

        if self._stream and self._is_wanted:
            with self._stream, tempfile.TemporaryFile() as table, Output(self._path) as output:
                write_parquet(self._stream, table)
                table.seek(0)
                output.write_pieces(pieces_of(table))
