"""A user's own policy in Python: a kernel, or an ordinary function of the player's view or of arrays."""

import ctypes
import hashlib
import importlib.util
import inspect
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, get_args, get_origin

import numpy as np

from echospire_policies.delegation import Delegation, checked_delegation
from echospire_policies.mind import Mind
from echospire_policies.user.files import Files
from echospire_sim.core.compiler.cache import cache_folder
from echospire_sim.core.jit import KERNELS, kernel
from echospire_sim.core.runtime.records import c_type
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.errors import InputError
from echospire_sim.files.writing import write_whole

_ONE_AT_A_TIME = threading.Lock()
# The kernels of each compiled policy, `choose` first, by the name of its module.
_COMPILED: dict[str, list[Callable[..., Any]]] = {}
_SIGNATURES = (
    "def choose(view, actions), with an optional third parameter rng; a kernel choose(game, rules, mind); "
    "or def choose_batch(observations, masks)"
)
_HOW_TO_BRING = (
    "A policy runs from a copy. To bring a file from beside it, list it in POLICY_FILES = [...], and then import it "
    "at the top, or open it as Path(__file__).parent / NAME."
)


class OwnPolicy(NamedTuple):
    # It is in `KERNELS` if it is to be compiled.
    function: Callable[..., Any]
    delegation: Delegation
    # Whether it is a `choose_batch`, and how that wants its observations. The names have yet to be checked.
    is_batched: bool = False
    names: object = None
    forecasts: bool = False


@lru_cache(maxsize=8)
def file_hashes(files: Files) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files}


def kept_copy(text: str, files: Files = ()) -> Path:
    """Where a policy is imported from. It exists only if this user has run that source, with those files, before."""
    whole = "\0".join([text, *map(" ".join, file_hashes(files).items())])
    name = f"policy_{hashlib.sha256(whole.encode()).hexdigest()[:24]}"
    return cache_folder().joinpath("policies", *[name] * bool(files), f"{name}.py")


def own_policy(text: str, source: str, files: Files) -> OwnPolicy:
    """Each call imports the file afresh, since whatever it loads may have been retrained since the last."""
    # Workers on other machines get the text and not the file, so every process imports its own copy.
    copy = kept_copy(text, files)
    with _ONE_AT_A_TIME:
        for name, data in [*files, (copy.name, text.encode())]:
            (copy.parent / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(copy.parent / name, data)
        try:
            with _importable(copy.parent, files) as brought:
                module = _imported(copy)
                policy = _policy_of(module, source)
                return policy._replace(function=_kept(policy.function, [module, *brought().values()]))
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(failure(error, copy, source)) from None
        finally:
            # Each compile looks up every kernel in its module, so one that was not kept must not stay listed.
            for function in _unkept_kernels():
                del KERNELS[function]


def _imported(copy: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(copy.stem, copy)
    assert spec and spec.loader
    module = sys.modules[copy.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _importable(folder: Path, files: Files) -> Iterator[Callable[[], dict[str, ModuleType]]]:
    """Lends a policy the modules that it brought. Another policy, or the caller, may have others of the same names.

    Gives a function that takes those imported so far out of `sys.modules`.
    """
    names = {name.split("/")[0].removesuffix(".py") for name, _ in files if name.endswith(".py")}

    def withdraw() -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in names}

    others, entries = withdraw(), [str(folder)] * bool(names)
    sys.path[:0] = entries
    try:
        yield withdraw
    finally:
        sys.path[:] = [entry for entry in sys.path if entry not in entries]
        withdraw()
        sys.modules.update(others)


def _kept(choose: Callable[..., Any], modules: list[ModuleType]) -> Callable[..., Any]:
    """numba finds a function by its module's name, so the modules get names that other constants cannot share."""
    constants = _constants_hash(modules)
    key = f"{modules[0].__name__}_{constants:x}"
    if choose in KERNELS and key in _COMPILED:
        return _COMPILED[key][0]
    for module in modules:
        _rename(module, key if module is modules[0] else f"{key}_{module.__name__}")
    if choose in KERNELS:
        # A module's integers are part of its kernels' hash, and so of the policy's version.
        vars(modules[0])["_constants_hash"] = constants
        _COMPILED[key] = [choose, *_unkept_kernels()]
    return choose


def _rename(module: ModuleType, name: str) -> None:
    for value in (getattr(value, "py_func", value) for value in vars(module).values()):
        if (inspect.isfunction(value) or inspect.isclass(value)) and value.__module__ == module.__name__:
            value.__module__ = name
    module.__name__, sys.modules[name] = name, module


def _constants_hash(modules: list[ModuleType]) -> int:
    """Of the numbers and arrays that their compiled functions read, which compiling makes part of the code."""
    jitted = [value.py_func for module in modules for value in vars(module).values() if hasattr(value, "py_func")]
    read = sorted({name for function in [*_unkept_kernels(), *jitted] for name in function.__code__.co_names})
    values = [(name, _constant(vars(module).get(name))) for module in modules for name in read]
    return int.from_bytes(hashlib.sha256(repr(values).encode()).digest()[:7])


def _constant(value: Any) -> Any:
    if isinstance(value, tuple):
        return [*map(_constant, value)]
    if isinstance(value, np.ndarray | np.generic):
        return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
    return value if isinstance(value, int | float) else None


def _unkept_kernels() -> list[Callable[..., Any]]:
    """Those that the import under way has defined, in the policy's file or in one that it brought."""
    kept = {function for kernels in _COMPILED.values() for function in kernels}
    copies = f"{cache_folder() / 'policies'}{os.sep}"
    return [one for one in list(KERNELS) if one not in kept and one.__code__.co_filename.startswith(copies)]


def _policy_of(module: ModuleType, source: str) -> OwnPolicy:
    written = vars(module)
    places = f"{source}: DELEGATE", f"{source}: DELEGATE_TO"
    delegation = checked_delegation(written.get("DELEGATE"), written.get("DELEGATE_TO"), places)
    if callable(choose := written.get("choose_batch")) and "choose" not in written:
        try:
            inspect.signature(choose).bind("observations", "masks")
        except TypeError as error:
            raise InputError(f"{source}: choose_batch: {error}. Write def choose_batch(observations, masks).") from None
        return OwnPolicy(choose, delegation, True, written.get("OBSERVATION_NAMES"), bool(written.get("FORECASTS")))
    if (choose := _choose_of(module, source)) in KERNELS and delegation.kinds:
        raise InputError(f"{places[0]}: is not for a compiled policy. Call the built-in policy's kernel from choose.")
    return OwnPolicy(choose, delegation)


def _choose_of(module: ModuleType, source: str) -> Callable[..., Any]:
    written: Any = getattr(module, "choose", None)
    if not callable(written):
        raise InputError(f"{source}: has no function named choose. Write {_SIGNATURES}.")
    choose: Callable[..., Any] = getattr(written, "py_func", written)
    parameters = list(inspect.signature(choose).parameters)
    # With the JIT off, `numba.njit` leaves no mark on a function, so its parameters have to tell.
    is_kernel = choose is not written or choose in KERNELS or parameters == ["game", "rules", "mind"]
    if len(parameters) not in ((3,) if is_kernel else (2, 3)):
        raise InputError(f"{source}: choose takes ({', '.join(parameters)}). Write {_SIGNATURES}.")
    if is_kernel:
        choose.__annotations__ = dict(zip([*parameters, "return"], (Game, Rules, Mind, int), strict=True))
        # Its code is cached by what its module names, and depends on this record's layout even if it imports none.
        vars(module).update({choose.__name__: kernel(choose), "_mind_record": Mind})
    for function in _unkept_kernels():
        _settle_signature(function, source)
    return choose


def _settle_signature(function: Callable[..., Any], source: str) -> None:
    place = f"{source}:{function.__code__.co_firstlineno}: the kernel {function.__name__}"
    if function.__globals__.get(function.__name__) is not function:
        raise InputError(f"{place} cannot be found by its name. Define it once, at the top level of the file.")
    hints = function.__annotations__ = inspect.get_annotations(function, eval_str=True)
    for name in [*inspect.signature(function).parameters, "return"]:
        if name not in hints or not _is_compilable(hints[name]):
            raise InputError(
                f"{place} needs a type for '{name}'. Annotate it as int, bool, None or a record such as Game."
            )


def _is_compilable(hint: Any) -> bool:
    if get_origin(hint) is tuple:
        return all(map(_is_compilable, get_args(hint)))
    try:
        return hint in (None, int, bool) or ctypes.sizeof(c_type(hint)) > 0
    except TypeError:
        return False


def compile_failure(error: Exception, copy: Path, source: str) -> InputError:
    """numba's message, with the user's file in place of the copy that was compiled."""
    message = re.sub(rf'{re.escape(str(copy))}|(?<=File ")[^"]*{copy.name}', lambda _: source, str(error))
    message = message.replace(copy.name, Path(source).name)
    message = message.replace("NRT required but not enabled", "A kernel cannot raise, or make a list or an array.")
    return InputError(f"{source}: numba cannot compile it. {message.strip()}")


def failure(error: BaseException, copy: Path, source: str) -> str:
    """An error in the user's file, with the last line of it that the error passed through."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(copy)]
    lines += [error.lineno] if isinstance(error, SyntaxError) and error.filename == str(copy) else []
    beside = Path(source).parent
    what = str(error.msg if isinstance(error, SyntaxError) else error).replace(str(copy.parent), str(beside))
    is_left = isinstance(error, FileNotFoundError) or (
        isinstance(error, ModuleNotFoundError) and any(beside.glob(f"{error.name}*"))
    )
    return (
        f"{source}{f':{lines[-1]}' if lines else ''}: {type(error).__name__}: {what}" + f". {_HOW_TO_BRING}" * is_left
    )
