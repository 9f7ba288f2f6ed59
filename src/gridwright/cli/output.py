"""Where results go. Each is written whole, and an existing file is replaced only by a complete one."""

import errno
import os
import shutil
import stat
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import click

Text = str | bytes | memoryview

CANNOT_WRITE, CLOSED_PIPE = 2, 141  # exit statuses; the last as if ended by SIGPIPE
LAST_WRITE_SECONDS = 0.5  # how long an interruption waits for a reader that has stopped reading

_writing = threading.Lock()
_open: list["Output"] = []
_status = ""


def status_line(text: str) -> None:
    """Show it on standard error, a terminal, until the next one or any other text.

    The cursor stays visible and returns to the line's start, so an abrupt exit leaves the terminal sound.
    """
    global _status
    if text or _status:
        shown = text[: shutil.get_terminal_size().columns - 1]
        with suppress(OSError):
            click.echo(f"{click.style(shown.ljust(len(_status)), dim=True)}\r", err=True, nl=False)
        _status = shown


def notice(message: str) -> None:
    status_line("")
    with suppress(OSError):  # the results matter more
        click.echo(f"gridwright: {message}", err=True)


def as_bytes(text: Text) -> memoryview:
    return memoryview(text.encode(errors="replace") if isinstance(text, str) else text).cast("B")


def report_failure(error: OSError, path: Path | None) -> int:
    """Say what went wrong with a file, by default the output, and return the exit status."""
    name = error.filename or path
    if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL and not name):
        return CLOSED_PIPE
    notice(f"{name or 'standard output'}: {(error.strerror or str(error)).lower()}")
    return CANNOT_WRITE


def interrupt() -> None:
    """Let a write that is under way finish, and allow no other."""
    while not _writing.acquire(timeout=LAST_WRITE_SECONDS) and any(output.is_on_disk for output in _open):
        pass  # a disk may be slow, but unlike a pipe's reader it does not stop
    notice("interrupted")
    for output in _open:
        with suppress(OSError):
            output.leave_unfinished()


class Output:
    """Standard output, or a file that is opened at the first write."""

    seed: int | None = None  # that of the run which this one carries on

    def __init__(self, path: Path | None) -> None:
        self._path = self._name = path
        self._stream: BinaryIO | None = None
        self._draft: Path | None = None
        self._whole_bytes = 0
        self._has_broken_end = False
        self.is_on_disk = False

    def __enter__(self) -> "Output":
        _open.append(self)
        return self

    @property
    def is_terminal(self) -> bool:
        return self._path is None and sys.stdout.isatty()

    def write(self, text: Text) -> None:
        self.write_pieces([text])

    def write_pieces(self, pieces: Iterable[Text]) -> None:
        """One result. If the run ends before its last piece, a file keeps none of it."""
        length = sum(map(self._write_piece, pieces))
        self._whole_bytes += length
        self._has_broken_end = False

    def _write_piece(self, text: Text) -> int:
        with _writing:
            if not self._stream:
                self._stream = self._open()
                with suppress(OSError):
                    self.is_on_disk = stat.S_ISREG(os.fstat(self._stream.fileno()).st_mode)
            if _status and self.is_terminal:
                status_line("")
            self._has_broken_end = True
            data = rest = as_bytes(text)
            try:
                while rest:  # an unbuffered stream takes what fits, and fails only at the next call
                    rest = rest[self._stream.write(rest) :]
                self._stream.flush()
            except OSError as error:
                error.filename = self._name
                raise
            return len(data)

    def _drop_broken_end(self) -> None:
        """A file ends with a whole result, or is not there at all."""
        if self._stream and (path := self._draft or self._path) and path.is_file():
            self._stream.close()  # Windows deletes no open file
            os.truncate(path, self._whole_bytes)
            if not self._whole_bytes and not path.is_symlink():
                path.unlink()
                self._draft = None

    def _open(self) -> BinaryIO:
        if self._path is None:
            return sys.stdout.buffer
        if not self._path.is_file() or not self._path.stat().st_size:
            return self._path.open("wb", buffering=0)
        self._path = self._path.resolve()  # a link stays a link
        self._path.open("ab").close()  # a read-only file is not replaced
        draft = self._path.with_name(f"{self._path.name}.{os.getpid()}.partial")
        try:
            stream = draft.open("xb", buffering=0)
        except PermissionError:  # the file may be written, but not its folder
            return self._path.open("wb", buffering=0)
        shutil.copymode(self._path, draft)
        self._draft = draft
        return stream

    def keep_old_file(self) -> None:
        """For a run that answered nothing."""
        if self._draft and self._stream:
            self._stream.close()
            self._draft.unlink()
            self._draft = None

    def earlier_states(self) -> Iterator[Any]:
        """Those that were marked by the runs which this one carries on. Only some outputs can be."""
        return iter(())

    def mark(self, state: Any) -> None:
        """Say where the command stands, now that all of a shard is written."""

    def finish(self, status: int, advice: str = "") -> None:
        """Say that the run is at its end. With advice on how, a later one may take it further."""

    def leave_unfinished(self, error: BaseException | None = None) -> None:
        """After an error, or else a signal."""
        if self._has_broken_end:
            self._drop_broken_end()
        if self._draft:
            notice(f"{self._name} is unchanged; the results so far are in {self._draft}")
            self._draft = None

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with _writing:
            _open.remove(self)
            if error:
                self.leave_unfinished(error)
            if self._path and self._stream:
                self._stream.close()
            if self._path and self._draft:
                self._draft.replace(self._path)
