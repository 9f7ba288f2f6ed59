"""The text of a checkpoint: a heading that names the job, and then a line for each finished shard."""

import re
from collections.abc import Iterable

from gridwright.bulk.shards.journal import sealed
from gridwright.core.errors import InvalidInput
from gridwright.families.sharding import CensusJob, Counts

TITLE = "gridwright census checkpoint"
VERSION = 1
LONGEST_HEADING = 500

_HEADING = re.compile(rf"{TITLE}, version ([0-9]+): ([ -~]+)")
_LINE = re.compile(r"([0-9]{1,20}):((?: [0-9]{1,100})*) #[0-9a-f]{8}")


class Ledger:
    """One job's lines. A line's checksum covers the heading too, so no other job would believe it."""

    def __init__(self, job: CensusJob) -> None:
        self._job = f"{job.name}; {job.shard_count} shards"
        self.heading = f"{TITLE}, version {VERSION}: {self._job}"

    def line(self, shard: int, counts: Counts) -> str:
        return sealed(" ".join([f"{shard}:", *map(str, counts)]), self.heading)

    def require_own(self, heading: str) -> None:
        if heading == self.heading:
            return
        if not (other := _HEADING.fullmatch(heading)):
            raise InvalidInput("it is not a census checkpoint")
        if other[1] != str(VERSION):
            raise InvalidInput(f"it is a checkpoint of version {other[1]}, and this Gridwright reads version {VERSION}")
        raise InvalidInput(f"it is the checkpoint of another job, '{other[2]}', and this one is '{self._job}'")

    def results(self, lines: Iterable[str]) -> dict[int, Counts]:
        """A line that is torn or damaged is passed over, so that its shard is counted again."""
        results: dict[int, Counts] = {}
        for entry in filter(None, map(_LINE.fullmatch, lines)):
            shard, counts = int(entry[1]), tuple(map(int, entry[2].split()))
            if self.line(shard, counts) == entry[0] and results.setdefault(shard, counts) != counts:
                raise InvalidInput(f"it has two different lines for shard {shard}")
        return results
