"""Memory for the state of a kernel."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

CACHE_LINE = 64

# An array of one struct. Python passes it to a kernel, which takes element 0.
Boxed = NDArray[Any]
Bytes = NDArray[np.uint8]


def allocate(layout: np.dtype[Any]) -> Boxed:
    """One struct, not cleared, that starts on a cache line. Pages that are never touched cost nothing."""
    memory = np.empty(layout.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(1, layout, memory, -memory.ctypes.data % CACHE_LINE)


def fill(boxed: Boxed, **fields: Any) -> None:
    """Set fields by name. An array goes into the start of its field."""
    for name, value in fields.items():
        start: Any = (0, *map(slice, np.shape(value)))
        boxed[name][start] = value
