"""The decorators that turn Python into native code.

Compiled code checks no bounds and allocates nothing: callers validate first and pass in the scratch space.
"""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.ccallback import CFunc

from gridwright.kernels import cache, claims, clock
from gridwright.kernels.parts import CallbackCompiler, PartCompiler

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

# An element of a structured NumPy array. A whole search travels between functions as one pointer to it.
Struct = Any
# An integer of any width. Unsigned ones make the quickest indices, since they cannot count from the end.
Int = int | np.integer[Any]

_NATIVE = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PART = {**_NATIVE, "no_cpython_wrapper": True, "pipeline_class": PartCompiler}


def kernel(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """An entry point from Python. It is cached and releases the GIL, and must return after a bounded slice of work."""
    compiled = uncached(function)
    cache.attach(compiled, function, claims.claim)
    return compiled


def inline(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """A part of a kernel, which Python cannot call. Giving it a name costs nothing at run time."""
    return part(function, forceinline=True)


def higher_order(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """A part that takes another part as an argument. It is pasted into its caller, which can then still be cached."""
    return cast(Callable[Parameters, Returned], numba.njit(inline="always", **_NATIVE)(function))


def uncached(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """A kernel that has a user's code built in, which the cache cannot watch."""
    return cast(Callable[Parameters, Returned], numba.njit(nogil=True, **_NATIVE)(function))


def allocating(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """A part that calls a user's code. Callees inherit the ban on allocation, so this lifts it for them."""
    compiled = numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=True)(function)
    return cast(Callable[Parameters, Returned], compiled)


def subroutine(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Like `inline`, for a part with many callers: it is compiled once, and inlined only where that pays."""
    return part(function)


def part(function: Callable[Parameters, Returned], **options: Any) -> Callable[Parameters, Returned]:
    compiled = numba.njit(**_PART | options)(function)
    specialised = compiled.get_call_template
    # Left alone, Numba compiles the function again for every constant that is passed to it.
    compiled.get_call_template = lambda types, named: specialised(tuple(map(numba.types.unliteral, types)), named)
    return cast(Callable[Parameters, Returned], compiled)


def callback(function: Callable[..., Any], argument: Any) -> Any:
    """A function from one argument to an integer, compiled now and cached.

    Other compiled code calls it by its `address`, so neither has to be compiled with the other.
    """
    options = {**_NATIVE, "no_cfunc_wrapper": False}
    compiled: Any = CFunc(function, ((argument,), numba.int64), {}, options, CallbackCompiler)
    cache.attach(compiled, function, claims.claim)
    compiled.compile()
    return compiled


class _PauseClock(event.Listener):  # type: ignore[misc]
    """Stops the clock while any thread holds or awaits Numba's compiler lock."""

    def __init__(self) -> None:
        self._holders: list[None] = []

    def on_start(self, _: Any) -> None:
        if not self._holders:
            clock.now.pause()
        self._holders.append(None)

    def on_end(self, _: Any) -> None:
        del self._holders[-1:]
        if not self._holders:
            clock.now.resume()


event.register("numba:compiler_lock", _PauseClock())
