"""A reader of the arithmetic in a step's sentences. It knows nothing of how they were made."""

import math
import re

_NUMBER = r"(?<![\w–])−?\d+"
_EXPRESSION = rf"{_NUMBER}(?: ?[+−×] ?\d+)*"
_COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def value(expression):
    terms = re.findall(r"[+−]?[\d×]+", expression.replace(" ", ""))
    return sum(math.prod(map(int, term.replace("−", "-").split("×"))) for term in terms)


def claims(text):
    """Each piece of arithmetic, and whether it is true."""
    for found in re.finditer(rf"({_EXPRESSION}) = ({_EXPRESSION})", text):
        yield found[0], value(found[1]) == value(found[2])
    series = r"\d+(?:[+×]\d+)+"
    for found in re.finditer(rf"(\d+) in (\w+) cells[^.:;]*? is ({series}(?:(?:, | or ){series})*)", text):
        ways = re.findall(series, found[3])
        sizes = {len(re.findall(r"\d+", way)) for way in ways}
        yield (
            found[0],
            set(map(value, ways)) == {int(found[1])}
            and sizes == {_COUNTS.index(found[2]) if found[2] in _COUNTS else int(found[2])},
        )
    for found in re.finditer(rf"(?:needs|=) (\d+) from [^.:]*: (?:only )?({series}(?:(?:, | or ){series})*)", text):
        yield found[0], set(map(value, re.findall(series, found[2]))) == {int(found[1])}


def false_claims(text):
    return [claim for claim, is_true in claims(text) if not is_true]
