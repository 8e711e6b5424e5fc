"""Compiles an entry kernel and everything it calls as one program.

Left to itself, numba optimises a callee again inside every caller, all the way up the call graph. Here each
kernel is only translated, to a *part* that names the kernels that it calls, and the whole program is optimised once.
"""

import ctypes
import inspect
import random
from collections.abc import Callable, Iterable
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
from echospire_sim.core.compiler.lowering import (
    WATCHING,
    KernelPointer,
    RecordPointer,
    call_that_may_raise,
    operation,
    value_type,
)
from echospire_sim.core.compiler.operations import QUIET
from echospire_sim.core.compiler.simd_operations import LANES
from echospire_sim.core.jit import KERNELS, QUIET_KERNELS, is_own_kernel
from echospire_sim.core.runtime.floats import Floats
from echospire_sim.core.runtime.records import c_type
from echospire_sim.core.runtime.simd import Lanes

ATTRIBUTES = {"auto": (), "inline": ("alwaysinline",), "noinline": ("noinline",), "cold": ("noinline", "cold")}
_BY_SYMBOL: dict[str, Callable[..., Any]] = {}
_DICE = random.SystemRandom()

Translator = Callable[[Callable[..., Any]], bytes]


class _Part(JITCodeLibrary):
    """One kernel's code, as translated."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _Program(JITCodeLibrary):
    """An entry kernel, which takes in every part that it reaches."""

    part_of: Translator
    switches: dict[str, bool]

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        constants = (f"@{name} = constant i1 {int(is_on)}" for name, is_on in self.switches.items())
        self.add_llvm_module(binding.parse_assembly("\n".join(constants)))
        for part in _parts(_callees(self._final_module), self.part_of):
            self.add_llvm_module(part)
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = "internal"
        for name in self.switches:
            self._final_module.get_global_variable(name).linkage = "internal"
        tuning = binding.create_pipeline_tuning_options(speed_level=3)
        # Loops here run a few times, so a wide or unrolled copy only adds branches to mispredict.
        tuning.loop_vectorization = tuning.loop_unrolling = False
        tuning.slp_vectorization = True
        builder = binding.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def _callees(module: Any) -> set[str]:
    return {function.name for function in module.functions if function.is_declaration and function.name in _BY_SYMBOL}


def _parts(wanted: set[str], part_of: Translator) -> list[Any]:
    """These and all that they reach, found in any order so that two processes seldom want the same at once."""
    found: dict[str, Any] = {}
    while left := wanted - found.keys():
        symbol = _DICE.choice([*left])
        found[symbol] = binding.parse_bitcode(part_of(_BY_SYMBOL[symbol]))
        wanted = wanted | _callees(found[symbol])
    return [found[symbol] for symbol in sorted(found)]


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


def _symbol(function: Callable[..., Any]) -> str:
    """For our own kernels, it is the same in every process."""
    return f"{function.__module__}.{function.__qualname__}" + f".{id(function)}" * (not is_own_kernel(function))


def _may_raise(function: Callable[..., Any]) -> bool:
    """Our own kernels raise only from a bounds check, or by calling a user's policy."""
    calls_out = any(isinstance(parameter, KernelPointer) for parameter in _signature(function).args)
    return bool(config.BOUNDSCHECK) or calls_out or not is_own_kernel(function)


@cache
def translate_part(function: Callable[..., Any]) -> bytes:
    """As LLVM bitcode, in which all but the kernel itself is private."""
    library, symbol = _Part(cpu_target.target_context.codegen(), function.__name__), _symbol(function)
    described = _translate(function, library).fndesc
    body, module = library.get_function(described.llvm_func_name), library._final_module
    for attribute in ATTRIBUTES[KERNELS[function] if _may_raise(function) else "inline"]:
        body.add_function_attribute(attribute)
    if _may_raise(function):
        body.name = symbol
    else:
        library.add_ir_module(_as_c_function(function, described, library.create_ir_module(symbol)))
    for helper in dict.fromkeys(library._linking_libraries):
        module.link_in(helper._get_module_for_linking(), preserve=True)
    for defined in library.get_defined_functions():
        defined.linkage = "external" if defined.name == symbol else "internal"
    return bytes(module.as_bitcode())


def _c_shape(declared: Any) -> Any:
    value_type = cpu_target.target_context.get_value_type
    return ir.FunctionType(value_type(declared.return_type), map(value_type, declared.args))


def _as_c_function(function: Callable[..., Any], described: Any, module: Any) -> Any:
    """numba's own calls go through memory and a status."""
    declared = _signature(function)
    plain = ir.Function(module, _c_shape(declared), _symbol(function))
    for attribute in ATTRIBUTES[KERNELS[function]]:
        plain.attributes.add(attribute)
    for parameter, argument in zip(declared.args, plain.args, strict=True):
        if isinstance(parameter, RecordPointer):
            # Lets a field be read ahead of its condition, which turns a branch into a select.
            argument.attributes.dereferenceable = ctypes.sizeof(parameter.struct)
    builder = ir.IRBuilder(plain.append_basic_block())
    builder.ret(cpu_target.target_context.call_internal_no_propagate(builder, described, declared, plain.args)[1])
    return module


@cache
def _declare(function: Callable[..., Any]) -> None:
    """Let other kernels call this one, by its signature and its symbol alone."""
    declared, symbol = _signature(function), _symbol(function)
    _BY_SYMBOL[symbol] = function

    @operation(function, lambda *given: declared if _accepts(declared, given) else None)
    def call(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        if not _may_raise(function):
            return builder.call(cgutils.get_or_insert_function(builder.module, _c_shape(declared), symbol), args)
        shape = context.call_conv.get_function_type(declared.return_type, declared.args)
        callee = cgutils.get_or_insert_function(builder.module, shape, symbol)
        return call_that_may_raise(context, builder, callee, declared.return_type, declared.args, args)


def _accepts(declared: Any, given: tuple[Any, ...]) -> bool:
    return cpu_target.typing_context.resolve_overload(None, [declared], given, {}) is not None


def _declare_all() -> None:
    for function in list(KERNELS):
        _declare(function)


@global_compiler_lock
def gather_parts(functions: Iterable[Callable[..., Any]], part_of: Translator) -> None:
    """Ask for every part that these reach."""
    _declare_all()
    _parts({*map(_symbol, functions)}, part_of)


@global_compiler_lock
def build(function: Callable[..., Any], watching: bool = False, part_of: Translator = translate_part) -> Any:
    """Compile an entry kernel, and give it in a form that can be stored."""
    _declare_all()
    library = _Program(cpu_target.target_context.codegen(), function.__name__)
    library.part_of, library.switches = part_of, {QUIET: function in QUIET_KERNELS, WATCHING: watching}
    library.enable_object_caching()
    return _translate(function, library)._reduce()


@global_compiler_lock
def load(stored: Any) -> tuple[Callable[..., Any], int]:
    """The Python entry point and the address of what `build` gave."""
    result = compiler.CompileResult._rebuild(cpu_target.target_context, *stored)
    return result.entry_point, result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


def target() -> str:
    """The compiler and the processor that the code is for."""
    return repr((numba.__version__, cpu_target.target_context.codegen().magic_tuple()))
