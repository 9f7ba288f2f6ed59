"""Compiling a kernel's parts only as far as the kernel needs.

Left alone, Numba makes machine code of each function with all that it calls, which for a part is thrown away. Parts are
still optimised one by one: without that, some kernels run a third slower.

The techniques are many and branchy, and gain nothing from that. So a function that takes a *lean* type, one with
`is_lean` set, is optimised only once, along with its callback, and its loops are neither unrolled nor vectorised.
"""

from typing import Any

from llvmlite import binding
from numba import types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import intrinsic

from gridwright.kernels.resolving import remembering

INLINING_THRESHOLD = 50  # in LLVM's units; its own 225 pastes the noting of findings into every search, many times over
# They see to closures, array expressions and the releasing of memory.
_NEEDLESS_PASSES = ("InlineClosureLikes", "NopythonRewrites", "IRLegalization")


class _OnlyForLinking(JITCodeLibrary):  # type: ignore[misc]
    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Unoptimised(_OnlyForLinking):
    def _optimize_final_module(self) -> None:
        pass


class _Tidied(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Most of what Numba emits only moves values about. Without that, a part is quick to copy into its callers."""
        module.data_layout = self._codegen._data_layout
        passes = binding.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(module, binding.create_pass_builder(self._codegen._tm, binding.create_pipeline_tuning_options()))


class _LeanPart(_Tidied, _Unoptimised):
    pass


class _LeanCallback(_Tidied):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not (function.is_declaration or function.name.startswith("cfunc.")):
                function.linkage = "internal"  # so it is moved into a sole caller, and not kept as well
        options = binding.create_pipeline_tuning_options(speed_level=2)
        options.loop_unrolling = options.loop_vectorization = False
        options.inlining_threshold = INLINING_THRESHOLD
        builder = binding.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _Compiler(Compiler):  # type: ignore[misc]
    @property
    def is_lean(self) -> bool:
        return any(getattr(argument, "is_lean", False) for argument in self.state.args)

    def compile_extra(self, function: Any) -> Any:
        with remembering():
            return super().compile_extra(function)

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        if self.is_lean:
            pipeline.passes = [entry for entry in pipeline.passes if entry[0].__name__ not in _NEEDLESS_PASSES]
            pipeline.finalize()
        return [pipeline]


class CallbackCompiler(_Compiler):
    def compile_extra(self, function: Any) -> Any:
        if self.is_lean:
            self.state.library = _LeanCallback(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
        return super().compile_extra(function)


class PartCompiler(_Compiler):
    library = _OnlyForLinking

    def compile_extra(self, function: Any) -> Any:
        context = self.state.targetctx
        library = _LeanPart if self.is_lean else self.library
        self.state.library = library(context.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        compiled = super().compile_extra(function)
        # Callers find its code by its entry point, which must be a built-in method of its own.
        key = dict[str, str]().update
        context.insert_user_function(key, compiled.fndesc, [compiled.library])
        return compiled._replace(entry_point=key)


class LightCompiler(PartCompiler):
    library = _Unoptimised


@intrinsic
def pointer_to(_: Any, struct: Any) -> Any:
    """A NumPy struct as a bare pointer, as for a `callback`."""
    return types.voidptr(struct), lambda _, builder, __, values: builder.bitcast(values[0], cgutils.voidptr_t)
