"""A digest of what a SudokuPad puzzle shows, by which we know that a link of ours is as we wrote it."""

import json
from hashlib import blake2b

from gridwright.families.family import Record

_SHOWN = ("cells", "regions", "cages", "lines", "arrows", "underlays", "overlays")


def fingerprint(value: Record) -> str:
    shown = [value.get(key) or None for key in _SHOWN], value["metadata"].get("rules")
    return blake2b(json.dumps(shown, sort_keys=True).encode(), digest_size=6).hexdigest()
