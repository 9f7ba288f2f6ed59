"""Which types of magic square cannot exist in which orders, and why."""

from gridwright.core.errors import InvalidInput


class NoSuchSquare(InvalidInput):
    """A magic square was asked for that cannot exist. The message is the reason."""


def why_impossible(order: int, type: str, evenly_spaced: bool = True) -> str | None:
    """The reason, if there is one. Some hold only for numbers that are evenly spaced, as 1 to n² are."""
    if reason := _reason(order, type, evenly_spaced):
        return f"there is no {type} square of order {order}: {reason}"
    return None


def _reason(order: int, type: str, evenly_spaced: bool) -> str | None:
    singly_even = evenly_spaced and order % 4 == 2
    if order == 2:
        return "row 1 and column 1 share a cell and have the same sum, so r1c2 would equal r2c1"
    if type in ("pandiagonal", "ultramagic") and order == 3:
        return "the four lines through any cell make it a third of the magic sum, so all cells would be equal"
    if type == "most-perfect" and order % 2:
        return "it pairs the cells that lie half a diagonal apart, so its order must be even"
    if type in ("pandiagonal", "most-perfect", "ultramagic") and singly_even:
        return (
            "the cells where odd rows cross odd columns would hold a quarter of the total, "
            "and 1 to n² has a whole quarter only when 4 divides n"
        )
    if type == "associative" and singly_even:
        return (
            "the top left quarter and the bottom right one would have equal sums, each a quarter of the total, "
            "and 1 to n² has a whole quarter only when 4 divides n"
        )
    if type in ("bordered", "concentric") and order == 4:
        return "the square inside its border would have order 2, and none of those is magic"
    return None
