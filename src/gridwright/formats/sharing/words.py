"""What a link says about its puzzle."""

from gridwright.families.family import Family


def words_of(puzzle: Family) -> tuple[str, str]:
    """Its title and its author."""
    extra = puzzle.extra
    return str(extra.get("title") or extra.get("id") or puzzle.name), str(extra.get("author") or "")
