"""Declaring several fields of a shared struct at once."""

from numba import int64

from gridwright.kernels.shared import Field


def integers(*names: str) -> dict[str, Field]:
    return dict.fromkeys(names, Field(int64))


def arrays(element: object, shape: tuple[int, ...], *names: str) -> dict[str, Field]:
    return dict.fromkeys(names, Field(element, shape))
