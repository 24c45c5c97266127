"""The decorators that compile our code.

Left alone, numba optimises and generates machine code for each function together with all that it calls, so a deep
call tree is compiled many times over. Here a `kernel` is only lowered to LLVM code, and an `entry` links all the
kernels that it reaches and optimises them once, as one program: a *unit*. Units call each other through
`addresses.py`.
"""

import copy
import functools
import gc
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from simcore.jit.cache import Cache, Sources
from simcore.jit.lowering import pipeline
from simcore.jit.records import UNCOMPILED

F = TypeVar("F", bound=Callable[..., Any])

# No reference counting, so compiled code cannot allocate: it works in the records and arrays that it is given.
# Unless `forceinline` is stated, numba passes it down from an `inlined` kernel to all that it calls.
_OPTIONS = {"nopython": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True, "forceinline": False}

# Numba writes out every field of a record for each pass and each call, and then drops the text. That is slow for ours.
types.Record.__repr__ = functools.cache(types.Record.__repr__)


class _KernelLibrary(JITCodeLibrary):
    """Holds one function's code until an entry links it."""

    @property
    def codegen(self) -> Any:
        # Numba writes each function's environment to an address in its machine code, and a kernel has none yet.
        codegen = copy.copy(self._codegen)
        codegen.set_env = lambda name, env: None
        return codegen

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _RareLibrary(_KernelLibrary):
    def _optimize_functions(self, ll_module: Any) -> None:
        super()._optimize_functions(ll_module)
        for function in ll_module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.add_function_attribute("noinline")
                function.add_function_attribute("cold")


class _EntryLibrary(JITCodeLibrary):
    """Links every kernel that it reaches, and hides them so that LLVM may inline and specialise freely."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        self._exported = {function.name for function in self._final_module.functions if not function.is_declaration}
        reached = list(dict.fromkeys(self._linking_libraries))
        for library in reached:
            if isinstance(library, _KernelLibrary):
                reached.extend(callee for callee in library._linking_libraries if callee not in reached)
        # Numba's own helpers are dropped unless something already linked calls them, so they go last.
        self._linking_libraries = sorted(reached, key=lambda library: not isinstance(library, _KernelLibrary))
        super().finalize()

    def _get_module_for_linking(self) -> Any:
        """The cache keeps this beside the machine code. Nothing links to an entry, so its names are enough."""
        stubs = ir.Module()
        for name in self._exported:
            function = ir.Function(stubs, ir.FunctionType(ir.VoidType(), []), name)
            ir.IRBuilder(function.append_basic_block()).ret_void()
        return llvm.parse_assembly(str(stubs))

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in self._exported:
                function.linkage = llvm.Linkage.internal
        # Our loops run over a few seats or cards, where unrolling and vector code cost more than they save.
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


@functools.cache
def _remembering(typing: Any) -> Any:
    """A typing context that works out `int64 + int8` and the like only once."""
    resolve = typing.resolve_function_type
    resolve_once = functools.cache(lambda function, args: resolve(function, args, {}))

    def resolve_any(function: Any, args: Any, kws: Any) -> Any:
        is_plain = isinstance(function, types.Function) and not kws
        return resolve_once(function, tuple(args)) if is_plain else resolve(function, args, kws)

    remembering = copy.copy(typing)
    remembering.resolve_function_type = resolve_any
    return remembering


class _KernelCompiler(Compiler):
    library_class: type = _KernelLibrary

    def compile_extra(self, func: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        self.state.typingctx = _remembering(self.state.typingctx)
        return super().compile_extra(func)

    def define_pipelines(self) -> list[Any]:
        return [pipeline(self.state)]


class _RareCompiler(_KernelCompiler):
    library_class = _RareLibrary


class _EntryCompiler(_KernelCompiler):
    library_class = _EntryLibrary

    def compile_extra(self, func: Any) -> Any:
        """Pause the garbage collector, which would take a twelfth of the time and free little."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(func)
        finally:
            if was_collecting:
                gc.enable()


def widened(kind: Any) -> Any:
    """The type in which a kernel takes an argument."""
    kind = types.unliteral(kind)
    if isinstance(kind, types.Integer):
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else kind


class _Kernel(CPUDispatcher):
    """Compiles one version for all widths and constants, and refuses calls from Python, which would crash."""

    def compile(self, sig: Any) -> Any:
        return super().compile(tuple(map(widened, sig)))

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(tuple(map(widened, args)), kws)

    def __call__(self, *args: Any) -> Any:
        raise TypeError(f"{self.py_func.__qualname__} is a kernel: only compiled code can call it")


def kernel(func: F) -> F:
    """Compile a function for other compiled code to call. Integer arguments arrive as int64, floats as float64."""
    if UNCOMPILED:
        return func
    return cast(F, _Kernel(func, {}, {**_OPTIONS, "no_cpython_wrapper": True}, _KernelCompiler))


def inlined(func: F) -> F:
    """A `kernel` that is always inlined. Use it where a profile asks for it."""
    if UNCOMPILED:
        return func
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(F, _Kernel(func, {}, options, _KernelCompiler))


def rare(func: F) -> F:
    """A `kernel` that few calls reach. It is kept out of its callers, whose usual paths then stay short."""
    if UNCOMPILED:
        return func
    return cast(F, _Kernel(func, {}, {**_OPTIONS, "no_cpython_wrapper": True}, _RareCompiler))


def entry(func: F, sources: Sources) -> F:
    """Compile a function for Python to call, without the GIL, and keep it for as long as its sources stay the same."""
    if UNCOMPILED:

        @functools.wraps(func)
        def wrapping_round(*args: Any) -> Any:
            with np.errstate(over="ignore"):  # The random generator and the bit sets rely on it.
                return func(*args)

        return cast(F, wrapping_round)
    func.__qualname__ = f"{sources.name}.{func.__name__}"  # Games share the source of an entry, but not its symbol.
    dispatcher = CPUDispatcher(func, {}, {**_OPTIONS, "nogil": True}, _EntryCompiler)
    dispatcher._cache = Cache(func.__name__, sources)
    return cast(F, dispatcher)


def needs_compiling(unit: Any) -> bool:
    """Whether the next call to an `entry` will take long, because neither this process nor the cache has its code."""
    return not (UNCOMPILED or unit.overloads or unit._cache.has_code())


def can_keep(unit: Any) -> bool:
    """Whether an `entry` can be saved for other processes."""
    return not UNCOMPILED and bool(unit._cache.can_keep())
