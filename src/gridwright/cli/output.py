"""Where results go. Each is written whole, and an existing file is replaced only by a complete one."""

import os
import shutil
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import click

Text = str | bytes | memoryview

CANNOT_WRITE, CLOSED_PIPE = 2, 141  # exit statuses; the last as if ended by SIGPIPE
LAST_WRITE_SECONDS = 0.5  # how long Ctrl-C waits for a reader that has stopped reading

_writing = threading.Lock()
_open: list["Output"] = []


def notice(message: str) -> None:
    with suppress(OSError):  # the results matter more
        click.echo(f"gridwright: {message}", err=True)


def report_failure(error: OSError, path: Path | None) -> int:
    """Say what went wrong with a file, by default the output, and return the exit status."""
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE
    notice(f"{error.filename or path or 'standard output'}: {(error.strerror or str(error)).lower()}")
    return CANNOT_WRITE


def interrupt() -> None:
    """Let a write that is under way finish, and allow no other."""
    _writing.acquire(timeout=LAST_WRITE_SECONDS)
    notice("interrupted")
    for output in _open:
        output.leave_unfinished()


class Output:
    """Standard output, or a file that is opened at the first write."""

    def __init__(self, path: Path | None) -> None:
        self._path = self._name = path
        self._stream: BinaryIO | None = None
        self._draft: Path | None = None
        self._whole_bytes = 0

    def __enter__(self) -> "Output":
        _open.append(self)
        return self

    @property
    def is_terminal(self) -> bool:
        return self._path is None and sys.stdout.isatty()

    def write(self, text: Text) -> None:
        with _writing:
            self._stream = self._stream or self._open()
            data = rest = memoryview(text.encode(errors="replace") if isinstance(text, str) else text).cast("B")
            try:
                while rest:  # an unbuffered stream takes what fits, and fails only at the next call
                    rest = rest[self._stream.write(rest) :]
                self._stream.flush()
            except OSError as error:
                error.filename = self._name
                self._drop_broken_end()
                raise
            self._whole_bytes += len(data)

    def _drop_broken_end(self) -> None:
        """After a full disk, a file ends with a whole result or is not there at all."""
        if (path := self._draft or self._path) and path.is_file():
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

    def leave_unfinished(self) -> None:
        if self._draft:
            notice(f"{self._name} is unchanged; the results so far are in {self._draft}")
            self._draft = None

    def __exit__(self, error_type: object, *_: object) -> None:
        with _writing:
            _open.remove(self)
            if error_type:
                self.leave_unfinished()
            if self._path and self._stream:
                self._stream.close()
            if self._path and self._draft:
                self._draft.replace(self._path)
