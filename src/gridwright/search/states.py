"""Memory for a kernel's state that is used again, since fresh pages cost more than an easy search."""

import functools
from types import SimpleNamespace
from typing import Any

import numpy as np

from gridwright.kernels.structs import allocate

MOST_SPARE = 4


class State(SimpleNamespace):
    """One struct as `boxed`, and each field as a view of its own, which is quicker to reach."""

    def __init__(self, layout: np.dtype[Any]) -> None:
        boxed = allocate(layout)
        super().__init__(**{name: boxed[name][0] if layout[name].shape else boxed[name] for name in layout.names or ()})
        self.boxed, self.is_new = boxed, True


class Pool:
    def __init__(self, layout: np.dtype[Any]) -> None:
        self._make, self._spare = functools.partial(State, layout), list[State]()

    def take(self) -> State:
        """Unless it `is_new`, it holds what its last user left."""
        try:
            return self._spare.pop()
        except IndexError:
            return self._make()

    def give_back(self, state: State) -> None:
        state.is_new = False
        if len(self._spare) < MOST_SPARE:
            self._spare.append(state)
