"""The file that keeps a census's finished shards."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from gridwright.bulk.censuses.ledger import LONGEST_HEADING, Ledger
from gridwright.bulk.shards.journal import Journal
from gridwright.core.errors import InvalidInput
from gridwright.families.sharding import CensusJob, Counts


def default_path(job: CensusJob) -> Path:
    from gridwright.kernels.cache import user_folder

    words = re.findall(r"\w+", job.name)[:2]
    digest = hashlib.sha256(Ledger(job).heading.encode()).hexdigest()[:8]
    return user_folder() / "census" / f"{'-'.join(words)}-{digest}.txt"


class Checkpoint(Journal):
    """Opening it reads `results`, or raises `InvalidInput` and leaves the file as it was.

    Where there are no locks, two runs may repeat each other's lines, which does no harm.
    """

    def __init__(self, path: Path, job: CensusJob, notice: Callable[[str], None]) -> None:
        super().__init__(path)
        self._ledger = Ledger(job)
        try:
            self._missing_heading()  # another job's file is refused without waiting for it
            self.lock(lambda: notice(f"another run is using {path}; waiting for it to end"))
            self.results = self._read()
        except BaseException as error:
            self.close()
            if isinstance(error, InvalidInput):
                raise InvalidInput(f"{path} was left untouched: {error}") from None
            raise

    def add(self, shard: int, counts: Counts) -> None:
        self.append(self._ledger.line(shard, counts) + "\n")

    def _missing_heading(self) -> str:
        """All of it in a new file, and the end of it in one that was cut short."""
        self.file.seek(0)
        found, own = _decoded(self.file.readline(LONGEST_HEADING)), self._ledger.heading + "\n"
        if own.startswith(found):
            return own.removeprefix(found)
        self._ledger.require_own(found.rstrip("\r\n"))
        return ""

    def _read(self) -> dict[int, Counts]:
        missing, text = self._missing_heading(), _decoded(self.file.read())
        results = self._ledger.results(text.splitlines())
        is_torn = text and not text.endswith("\n")
        self.append("\n" if is_torn else missing)
        return results


def _decoded(text: bytes) -> str:
    return text.decode("ascii", errors="replace")
