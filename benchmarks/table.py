"""The rows of the report, and their text as a Markdown table."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

MET, MISSED, WRONG = "met", "MISSED", "WRONG"


class Row(NamedTuple):
    work: str
    ours: str = ""
    peer: str = ""
    ratio: str = ""
    target: str = ""
    verdict: str = ""


def verdict(met: bool) -> str:
    return MET if met else MISSED


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def rate(seconds_each: float) -> str:
    return f"{1 / seconds_each:,.0f}/s"


def faster_than(work: str, ours: str, peer: str, ratio: float, target: float | None) -> Row:
    row = Row(work, ours, peer, f"{ratio:.2f}x")
    return row if target is None else row._replace(target=f"{target:g}x", verdict=verdict(ratio >= target))


def without_peer(work: str, ours: str, peer: str, target: float | None) -> Row:
    return Row(work, ours, f"no {peer}", target="" if target is None else f"{target:g}x", verdict="not compared")


def within_time(work: str, seconds: float, limit: float) -> Row:
    return Row(work, duration(seconds), target=f"< {duration(limit)}", verdict=verdict(seconds < limit))


def at_least(work: str, seconds_each: float, per_second: float) -> Row:
    return Row(work, rate(seconds_each), target=f"{per_second:,g}/s", verdict=verdict(seconds_each * per_second <= 1))


def within_memory(work: str, megabytes: float, limit: float) -> Row:
    return Row(work, f"{megabytes:.0f} MB", target=f"< {limit:.0f} MB", verdict=verdict(megabytes < limit))


def skipped(work: str, need: str) -> Row:
    return Row(work, verdict=f"skipped: needs {need}")


def render(rows: Sequence[NamedTuple]) -> str:
    """A section may have columns of its own, and then gets its own table."""
    return "\n\n".join(_table(list(alike)) for _, alike in groupby(rows, type))


def _table(rows: Sequence[NamedTuple]) -> str:
    heading = [field.capitalize() for field in rows[0]._fields]
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    lines = [heading, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
