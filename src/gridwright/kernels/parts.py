"""Compiling a kernel's parts only as far as the kernel needs.

Left alone, Numba makes machine code of each function with all that it calls, which for a part is thrown away. Parts are
still optimised one by one: without that, some kernels run a third slower.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import intrinsic


class _OnlyForLinking(JITCodeLibrary):  # type: ignore[misc]
    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Unoptimised(_OnlyForLinking):
    def _optimize_final_module(self) -> None:
        pass


class PartCompiler(Compiler):  # type: ignore[misc]
    library = _OnlyForLinking

    def compile_extra(self, function: Any) -> Any:
        context = self.state.targetctx
        self.state.library = self.library(context.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        compiled = super().compile_extra(function)
        key = dict[
            str, str
        ]().update  # callers find its code by its entry point, which must be a built-in method of its own
        context.insert_user_function(key, compiled.fndesc, [compiled.library])
        return compiled._replace(entry_point=key)


class LightCompiler(PartCompiler):
    library = _Unoptimised


@intrinsic
def pointer_to(_: Any, struct: Any) -> Any:
    """A NumPy struct as a bare pointer, as for a `callback`."""
    return types.voidptr(struct), lambda _, builder, __, values: builder.bitcast(values[0], cgutils.voidptr_t)
