"""What `rate` and `generate` keep beside an output file, so that a run that was stopped can be carried on.

The results themselves are in the output, or its draft. The checkpoint says what the job is and, after each shard, how
long the results then were, their checksum, and where the command stood.
"""

import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from gridwright.bulk.shards.journal import Journal, sealed
from gridwright.cli.output import notice
from gridwright.core.errors import RunFailure

Terms = dict[str, Any]  # all that decides the output's bytes, under the names that the user knows
Glance = tuple[int, int]

HEADING = "gridwright run checkpoint, version 1"
GLANCE_BYTES = 1 << 20
RECEIPT_SECONDS = 90 * 24 * 3600


class Begun(msgspec.Struct, tag=True, array_like=True):
    terms: Terms


class Replaceable(msgspec.Struct, tag=True, array_like=True):
    """A file under the output's name that this run may replace: the one it found there, or one that it made."""

    glance: Glance


class Opening(msgspec.Struct, tag=True, array_like=True):
    """The first bytes of the results, noted before they are written, by which a torn first shard is known as ours."""

    data: bytes


class Mark(msgspec.Struct, tag=True, array_like=True):
    length: int
    checksum: int
    state: Any


Entry = Begun | Replaceable | Opening | Mark
_DECODER = msgspec.json.Decoder(Entry)


class Checkpoint(Journal):
    is_locked = False

    @classmethod
    def held(cls, path: Path, output: Path) -> "Checkpoint":
        """For this run alone. The run that it waited for may have removed the file, and a new one is then made."""
        while True:
            checkpoint = cls(path)
            checkpoint.file.seek(0)
            if not f"{HEADING}\n".encode().startswith(checkpoint.file.readline(len(HEADING) + 1)):
                checkpoint.close()
                raise RunFailure(f"{path} is not a checkpoint of this version, and was left untouched")
            checkpoint.is_locked = checkpoint.lock(lambda: notice(f"another run is writing {output}; waiting for it"))
            with suppress(FileNotFoundError):
                if os.path.samestat(path.stat(), os.fstat(checkpoint.file.fileno())):
                    return checkpoint
            checkpoint.close()

    def entries(self) -> Iterator[tuple[Entry, int]]:
        """Each with the place where its line ends, as far as the first line that is torn or damaged."""
        self.file.seek(0)
        end = len(self.file.readline())
        for line in self.file:
            text = line.decode(errors="replace")
            entry = text.rpartition(" #")[0]
            if text != sealed(entry, HEADING) + "\n":
                return
            end += len(line)
            yield _DECODER.decode(entry), end

    def begin(self, terms: Terms) -> None:
        self.file.truncate(0)
        self.append(HEADING + "\n")
        self.add(Begun(terms))

    def add(self, entry: Entry) -> None:
        self.append(sealed(msgspec.json.encode(entry).decode(), HEADING) + "\n")

    def remove(self) -> None:
        """A lock must last until the file is gone. Windows has none, and deletes no open file."""
        if not self.is_locked:
            self.close()
        self.path.unlink(missing_ok=True)
        self.close()


def glance_at(path: Path) -> Glance | None:
    """Enough to know a file again without reading it all: its size, and a checksum of both ends. None if empty."""
    if not path.exists() or not (size := path.stat().st_size):
        return None
    with path.open("rb") as file:
        start = file.read(GLANCE_BYTES)
        file.seek(max(size - GLANCE_BYTES, 0))
        return size, zlib.crc32(start + file.read())


class Receipt(msgspec.Struct):
    """Of a finished run. It is in the user's cache, so that nothing stays beside the output."""

    terms: Terms
    glance: Glance | None
    status: int

    def keep_for(self, output: Path) -> None:
        with suppress(OSError, RuntimeError):  # RuntimeError: the user has no home
            path = _receipt_path(output)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(msgspec.json.encode(self))
            for other in path.parent.iterdir():
                if other.stat().st_mtime < time.time() - RECEIPT_SECONDS:
                    other.unlink()

    @classmethod
    def of(cls, output: Path) -> "Receipt | None":
        """Unless the file has changed since."""
        with suppress(OSError, RuntimeError, msgspec.DecodeError):
            receipt = msgspec.json.decode(_receipt_path(output).read_bytes(), type=cls)
            return receipt if receipt.glance and receipt.glance == glance_at(output) else None
        return None


def _receipt_path(output: Path) -> Path:
    """They are spread over folders, so that clearing the old ones out of one takes no time."""
    from gridwright.kernels.cache import user_folder

    name = sha256(os.fsencode(output)).hexdigest()
    return user_folder() / "finished" / name[:2] / name[2:32]
