"""The file that keeps finished shards. It is only ever appended to, and by one run at a time."""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from gridwright.bulk.censuses.ledger import LONGEST_HEADING, Ledger
from gridwright.core.errors import InvalidInput
from gridwright.families.sharding import CensusJob, Counts


def default_path(job: CensusJob) -> Path:
    from gridwright.kernels.cache import user_folder

    words = re.findall(r"\w+", job.name)[:2]
    digest = hashlib.sha256(Ledger(job).heading.encode()).hexdigest()[:8]
    return user_folder() / "census" / f"{'-'.join(words)}-{digest}.txt"


class Checkpoint:
    """Opening it reads `results`, or raises `InvalidInput` and leaves the file as it was."""

    def __init__(self, path: Path, job: CensusJob, notice: Callable[[str], None]) -> None:
        if path.exists() and not path.is_file():
            raise InvalidInput(f"{path} cannot be a checkpoint: it is not a plain file")
        self.path, self._ledger, self._file = path, Ledger(job), path.open("a+b")
        try:
            self._missing_heading()  # another job's file is refused without waiting for it
            _lock(self._file, lambda: notice(f"another run is using {path}; waiting for it to end"))
            self.results = self._read()
        except BaseException as error:
            self.close()
            if isinstance(error, InvalidInput):
                raise InvalidInput(f"{path} was left untouched: {error}") from None
            raise

    def add(self, shard: int, counts: Counts) -> None:
        self._append(self._ledger.line(shard, counts) + "\n")

    def close(self) -> None:
        with suppress(OSError):  # it tries a failed write again, which was reported the first time
            self._file.close()

    def _missing_heading(self) -> str:
        """All of it in a new file, and the end of it in one that was cut short."""
        self._file.seek(0)
        found, own = _decoded(self._file.readline(LONGEST_HEADING)), self._ledger.heading + "\n"
        if own.startswith(found):
            return own.removeprefix(found)
        self._ledger.require_own(found.rstrip("\r\n"))
        return ""

    def _read(self) -> dict[int, Counts]:
        missing, text = self._missing_heading(), _decoded(self._file.read())
        results = self._ledger.results(text.splitlines())
        is_torn = text and not text.endswith("\n")
        self._append("\n" if is_torn else missing)
        return results

    def _append(self, text: str) -> None:
        try:
            self._file.write(text.encode())
            self._file.flush()
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from None


def _decoded(text: bytes) -> str:
    return text.decode("ascii", errors="replace")


def _lock(file: BinaryIO, on_waiting: Callable[[], None]) -> None:
    """Where there are no locks, two runs may repeat each other's lines, which does no harm."""
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        on_waiting()
        fcntl.flock(file, fcntl.LOCK_EX)
    except OSError:  # as on some network drives
        return
