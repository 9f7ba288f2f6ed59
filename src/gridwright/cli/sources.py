"""INPUT: a file, standard input, or the puzzle itself."""

import hashlib
import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from gridwright.cli.output import notice
from gridwright.core.errors import InvalidInput, RunFailure
from gridwright.families.family import Family
from gridwright.formats.items import Item, Problem
from gridwright.formats.read.files import one_by_one, read_items
from gridwright.formats.read.options import Options

END_OF_INPUT = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"

# No puzzle is a short word, or ends in a file extension.
_FILE_NAME = re.compile(r"[^\n{]*[^\n{.]\.[a-z][a-z0-9]{1,10}|[^\s{\[]{0,15}|(?!http)[^\s{\[]*[a-wyz]{3}[^\s{\[]{0,40}")
_SHORT_PUZZLE = re.compile(r"[0-9.]{2,}|\.[A-Za-z.]*~.*|[0-9][0-9a-z]{0,7}:.*|.*[<^`].*")  # or another program's string


def _status(file: Path | TextIO) -> os.stat_result:
    return file.stat() if isinstance(file, Path) else os.fstat(file.fileno())


class Source:
    def __init__(self, argument: str) -> None:
        self._argument = argument
        self._is_file = os.path.exists(argument)  # noqa: PTH110  (Path.exists raises on a puzzle too long for a name)

    def describe(self, error: InvalidInput | str) -> str:
        """The error, with the name of the file before it."""
        return f"{self._argument}: {error}" if self._is_file and not isinstance(error, RunFailure) else str(error)

    def digest(self) -> str | None:
        """Of its bytes, unless they can be read only once."""
        if self._argument == "-" or (self._is_file and not Path(self._argument).is_file()):
            return None
        with self.opened() as stream:
            return hashlib.file_digest(cast(io.BufferedReader, stream), "sha256").hexdigest()

    def refuse_to_overwrite(self, output: Path | TextIO | None) -> None:
        """Standard output counts too: results that were appended to the input would be read again without end."""
        with suppress(OSError):
            reading = _status(sys.stdin if self._argument == "-" else Path(self._argument))
            if output and stat.S_ISREG(reading.st_mode) and os.path.samestat(reading, _status(output)):
                name = output if isinstance(output, Path) else "standard output"
                raise InvalidInput(f"{name} is the input too; write to another file")

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        if self._argument == "-":
            if sys.stdin.isatty():
                notice(f"paste the puzzle, then press {END_OF_INPUT} on an empty line")
            yield sys.stdin.buffer
        elif self._is_file or (_FILE_NAME.fullmatch(self._argument) and not self._is_short_puzzle()):
            with Path(self._argument).open("rb") as stream:
                yield stream
        else:
            yield io.BytesIO(os.fsencode(self._argument))

    def runs(self, stream: BinaryIO, options: Options) -> Iterator[Iterator[Item]]:
        return read_items(stream, options._replace(remark=lambda remark: notice(self.describe(remark))))

    def items(self, options: Options, output: Path | None) -> Iterator[Item]:
        """For a command with several inputs, so each error starts with the file's name."""
        self.refuse_to_overwrite(output)
        try:
            with self.opened() as stream:
                for item in chain.from_iterable(self.runs(stream, options)):
                    yield Problem(InvalidInput(self.describe(item.error))) if isinstance(item, Problem) else item
        except InvalidInput as error:
            raise InvalidInput(self.describe(error)) from None

    def _is_short_puzzle(self) -> bool:
        return bool(_SHORT_PUZZLE.fullmatch(self._argument)) and self._argument != ".."


def read_all(arguments: Iterable[str], options: Options, output: Path | None) -> Iterator[Family | Problem]:
    """The puzzles of several inputs. Each place starts with its file's name."""
    for source in map(Source, arguments):
        for item in one_by_one(source.items(options, output)):
            if isinstance(item, Family):
                item.place = source.describe(item.place)
            yield item
