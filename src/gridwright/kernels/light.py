"""`inline` and `subroutine` for parts that are optimised only along with their kernel.

They compile a quarter faster, which a first solve notices. Some kernels then run slower, so measure before using them.
"""

from collections.abc import Callable

from gridwright.kernels.jit import Parameters, Returned, part
from gridwright.kernels.parts import LightCompiler


def inline(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    return part(function, forceinline=True, pipeline_class=LightCompiler)


def subroutine(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    return part(function, pipeline_class=LightCompiler)
