"""The file in which a job keeps what is done. It is added to a line at a time, and by one run at a time."""

import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gridwright.core.errors import InvalidInput


def sealed(entry: str, heading: str) -> str:
    """With a checksum, which tells a line that is torn or damaged, or that belongs under another heading."""
    return f"{entry} #{zlib.crc32(f'{heading} {entry}'.encode()):08x}"


class Journal:
    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise InvalidInput(f"{path} cannot be a checkpoint: it is not a plain file")
        self.path, self.file = path, path.open("a+b")

    def lock(self, on_waiting: Callable[[], None]) -> bool:
        """Wait until no other run has the file. False where there are no locks."""
        if sys.platform == "win32":
            return False
        import fcntl

        try:
            fcntl.flock(self.file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            on_waiting()
            fcntl.flock(self.file, fcntl.LOCK_EX)
        except OSError:  # as on some network drives
            return False
        return True

    def append(self, text: str) -> None:
        try:
            self.file.write(text.encode())
            self.file.flush()
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from None

    def close(self) -> None:
        with suppress(OSError):  # it tries a failed write again, which was reported the first time
            self.file.close()
