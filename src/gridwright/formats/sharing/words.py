"""What a link says about its puzzle."""

from gridwright.families.family import Family


def title_and_author(puzzle: Family) -> tuple[str, str]:
    extra = puzzle.extra
    return str(extra.get("title") or extra.get("id") or puzzle.name), str(extra.get("author") or "")
