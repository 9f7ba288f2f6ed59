"""Checking the options that generators and censuses share: sizes, spans and lists of numbers."""

import math
import re
from itertools import chain, islice
from typing import Any

from gridwright.core.errors import InvalidInput
from gridwright.core.rules import MAX_NUMBERS
from gridwright.core.values import sorted_numbers, whole_number
from gridwright.core.words import quoted


def checked_sides(size: Any, least: int, most: int) -> tuple[int, int]:
    """Rows and columns, from 4, (3, 4) or "3x4"."""
    sides = size
    if isinstance(size, str) and re.fullmatch(r"[0-9]{1,9}([x×][0-9]{1,9})?", size.lower()):
        sides = list(map(int, re.split("[x×]", size.lower())))
    sides = list(sides) if isinstance(sides, list | tuple) else [sides]
    if len(sides) not in (1, 2) or isinstance(sides[0], str):
        raise InvalidInput(f"the size is {quoted(size)}, but must be like 4 or 4x4")
    return whole_number(sides[0], "the size", least, most), whole_number(sides[-1], "the size", least, most)


def checked_span(span: Any, what: str, least: float, most: float) -> tuple[float, float]:
    """Both ends, from 30, (28, 32) or "28-32". An end that is left out, as in "28-" or (28, None), is the limit."""
    ends = list(span) if isinstance(span, list | tuple) else re.split("[-–]", span) if isinstance(span, str) else [span]
    try:
        first, last = ends * 2 if len(ends) == 1 else ends
        if isinstance(first, bool) or isinstance(last, bool) or ends == [""]:
            raise TypeError
        low, high = (limit if end in ("", None) else float(end) for end, limit in ((first, least), (last, most)))
    except (TypeError, ValueError, OverflowError):
        raise InvalidInput(f"{what} is {quoted(span)}, but must be a number, or two with a dash between") from None
    if not least <= low <= high <= most:
        allowed = f"from {least:,.15g} " + ("up" if most == math.inf else f"to {most:,.15g}")
        raise InvalidInput(f"{what} is {quoted(span)}, but must be {allowed}, the lower end first")
    return low, high


def checked_givens(givens: Any, cells: int) -> range:
    """The numbers of givens that will do."""
    low, high = checked_span(givens, "the number of givens", 0, cells - 1)
    return range(whole_number(low, "the number of givens"), whole_number(high, "the number of givens") + 1)


def checked_numbers(numbers: Any) -> tuple[int, ...]:
    """From a list, or from a text such as "2,3,5" or "1-9,12"."""
    if isinstance(numbers, str):
        spans = [
            re.fullmatch("([0-9]{1,18})(?:[-–]([0-9]{1,18}))?", part)
            for part in re.split("[, ]+", numbers.strip("[] "))
        ]
        ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
        if len(ranges) < len(spans) or not all(ranges):
            raise InvalidInput(f"the numbers are {quoted(numbers)}, but must be like 2,3,5,7 or 11-26")
        numbers = list(islice(chain.from_iterable(ranges), MAX_NUMBERS + 1))
    return sorted_numbers(numbers, MAX_NUMBERS)


def span_in_words(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g} or more" if high == math.inf else f"{low:g} to {high:g}"
