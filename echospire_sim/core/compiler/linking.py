"""Compiles an entry kernel and everything it calls as one program.

Left to itself, numba optimises a callee again inside every caller, all the way up the call graph. Here each
kernel is only translated, and the whole program is optimised once.
"""

import ctypes
import inspect
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import numba
from llvmlite import binding, ir
from numba.core import cgutils, compiler, config, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import signature

from echospire_sim.core.compiler.float_operations import FloatVector
from echospire_sim.core.compiler.lowering import KernelPointer, RecordPointer, operation, value_type
from echospire_sim.core.compiler.operations import QUIET
from echospire_sim.core.compiler.simd_operations import LANES
from echospire_sim.core.jit import KERNELS, QUIET_KERNELS
from echospire_sim.core.runtime.floats import Floats
from echospire_sim.core.runtime.records import c_type
from echospire_sim.core.runtime.simd import Lanes

ATTRIBUTES = {"auto": (), "inline": ("alwaysinline",), "noinline": ("noinline",), "cold": ("noinline", "cold")}
_OWN_PACKAGES = ("echospire_sim.", "echospire_policies.")


class _Part(JITCodeLibrary):
    """One kernel's code, as translated."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _Program(JITCodeLibrary):
    """An entry kernel, which takes in every part that it reaches."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        reached = self._linking_libraries
        for library in reached:
            if isinstance(library, _Part):
                reached.extend(part for part in library._linking_libraries if part not in reached)
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = "internal"
        self._final_module.get_global_variable(QUIET).linkage = "internal"
        tuning = binding.create_pipeline_tuning_options(speed_level=3)
        # Loops here run a few times, so a wide or unrolled copy only adds branches to mispredict.
        tuning.loop_vectorization = tuning.loop_unrolling = False
        tuning.slp_vectorization = True
        builder = binding.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def _numba_type(hint: Any) -> Any:
    simple = {None: types.none, int: types.int64, float: types.float64, bool: types.boolean, Lanes: LANES}
    if get_origin(hint) is Annotated and get_args(hint)[0] == Floats:
        return FloatVector(get_args(hint)[1])
    if get_origin(hint) is Callable:
        parameters, returned = get_args(hint)
        return KernelPointer(_numba_type(returned), tuple(map(_numba_type, parameters)))
    if get_origin(hint) is tuple:
        return types.Tuple([_numba_type(part) for part in get_args(hint)])
    return simple[hint] if hint in simple else value_type(c_type(hint))


def _signature(function: Callable[..., Any]) -> Any:
    declared = inspect.signature(function)
    parameters = [_numba_type(parameter.annotation) for parameter in declared.parameters.values()]
    return signature(_numba_type(declared.return_annotation), *parameters)


def _translate(function: Callable[..., Any], library: Any) -> Any:
    flags = compiler.Flags()
    flags.nrt = False
    flags.error_model = "numpy"
    flags.no_rewrites = flags.no_cfunc_wrapper = flags.release_gil = True
    flags.no_compile = flags.no_cpython_wrapper = isinstance(library, _Part)
    declared = _signature(function)
    contexts = cpu_target.typing_context, cpu_target.target_context
    return compiler.compile_extra(*contexts, function, declared.args, declared.return_type, flags, {}, library=library)


@cache
def _part(function: Callable[..., Any]) -> Any:
    translated = _translate(function, _Part(cpu_target.target_context.codegen(), function.__name__))
    for attribute in ATTRIBUTES[KERNELS[function] if _may_raise(function) else "inline"]:
        translated.library.get_function(translated.fndesc.llvm_func_name).add_function_attribute(attribute)
    return translated


def _may_raise(function: Callable[..., Any]) -> bool:
    """Our own kernels raise only from a bounds check, or by calling a user's policy."""
    calls_out = any(isinstance(parameter, KernelPointer) for parameter in _signature(function).args)
    return bool(config.BOUNDSCHECK) or calls_out or not function.__module__.startswith(_OWN_PACKAGES)


@cache
def _plain(function: Callable[..., Any]) -> tuple[Any, Any]:
    """A kernel as a C function, and the library that holds it. numba's own calls go through memory and a status."""
    context, part, declared = cpu_target.target_context, _part(function), _signature(function)
    library = _Part(context.codegen(), f"{function.__name__}.plain")
    module = library.create_ir_module(library.name)
    shape = ir.FunctionType(context.get_value_type(declared.return_type), map(context.get_value_type, declared.args))
    plain = ir.Function(module, shape, f"{part.fndesc.llvm_func_name}.plain")
    for attribute in ATTRIBUTES[KERNELS[function]]:
        plain.attributes.add(attribute)
    for parameter, argument in zip(declared.args, plain.args, strict=True):
        if isinstance(parameter, RecordPointer):
            # Lets a field be read ahead of its condition, which turns a branch into a select.
            argument.attributes.dereferenceable = ctypes.sizeof(parameter.struct)
    builder = ir.IRBuilder(plain.append_basic_block())
    builder.ret(context.call_internal_no_propagate(builder, part.fndesc, declared, plain.args)[1])
    library.add_ir_module(module)
    library.add_linking_library(part.library)
    return plain, library


@cache
def _declare(function: Callable[..., Any]) -> None:
    """Let other kernels call this one. It is translated when the first of them is."""
    declared = _signature(function)

    @operation(function, lambda *given: declared if _accepts(declared, given) else None)
    def call(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        if _may_raise(function):
            context.add_linking_libs([_part(function).library])
            return context.call_internal(builder, _part(function).fndesc, sig, args)
        plain, library = _plain(function)
        context.add_linking_libs([library])
        return builder.call(cgutils.get_or_insert_function(builder.module, plain.ftype, plain.name), args)


def _accepts(declared: Any, given: tuple[Any, ...]) -> bool:
    return cpu_target.typing_context.resolve_overload(None, [declared], given, {}) is not None


@global_compiler_lock
def build(function: Callable[..., Any]) -> Any:
    """Compile an entry kernel, and give it in a form that can be stored."""
    for other in list(KERNELS):
        _declare(other)
    library = _Program(cpu_target.target_context.codegen(), function.__name__)
    library.enable_object_caching()
    library.add_llvm_module(binding.parse_assembly(f"@{QUIET} = constant i1 {int(function in QUIET_KERNELS)}"))
    return _translate(function, library)._reduce()


@global_compiler_lock
def load(stored: Any) -> tuple[Callable[..., Any], int]:
    """The Python entry point and the address of what `build` gave."""
    result = compiler.CompileResult._rebuild(cpu_target.target_context, *stored)
    return result.entry_point, result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


def target() -> str:
    """The compiler and the processor that the code is for."""
    return repr((numba.__version__, cpu_target.target_context.codegen().magic_tuple()))
