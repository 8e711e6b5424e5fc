"""A user's own policy in Python: a kernel, or an ordinary function of the player's view."""

import ctypes
import hashlib
import importlib.util
import inspect
import re
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, get_args, get_origin

from echospire_policies.mind import Mind
from echospire_sim.core.jit import KERNELS, kernel
from echospire_sim.core.native.cache import cache_folder
from echospire_sim.core.records import c_type
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.ruleset.errors import InputError
from echospire_sim.ruleset.files import write_whole

_ONE_AT_A_TIME = threading.Lock()
_IMPORTED: dict[str, Callable[..., Any]] = {}
_SIGNATURES = "def choose(view, actions), with an optional third parameter rng; or a kernel choose(game, rules, mind)"


def kept_copy(text: str) -> Path:
    """Where a policy's source is imported from. It exists only if this user has run that source before."""
    return cache_folder() / "policies" / f"policy_{hashlib.sha256(text.encode()).hexdigest()[:24]}.py"


def own_function(text: str, source: str) -> Callable[..., Any]:
    """The file's `choose`. It is in `KERNELS` if it is to be compiled."""
    with _ONE_AT_A_TIME:
        # Once for each text: numba finds a kernel through its module, which a second import would replace.
        if text not in _IMPORTED:
            _IMPORTED[text] = _imported(text, source)
        return _IMPORTED[text]


def _imported(text: str, source: str) -> Callable[..., Any]:
    # Workers on other machines get the text and not the file, so every process imports its own copy.
    file = kept_copy(text)
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, text.encode())
    spec = importlib.util.spec_from_file_location(file.stem, file)
    assert spec and spec.loader
    module = sys.modules[file.stem] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        return _choose_of(module, source)
    except (Exception, SystemExit) as error:
        # Each compile reads the signature of every kernel, so a faulty one must not stay listed.
        for function in _kernels_of(module):
            del KERNELS[function]
        if isinstance(error, InputError):
            raise
        raise InputError(f"{place_of(error, text, source)}: {failure(error)}") from None


def _kernels_of(module: ModuleType) -> list[Callable[..., Any]]:
    return [function for function in list(KERNELS) if function.__globals__ is vars(module)]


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
        setattr(module, choose.__name__, kernel(choose))
    for function in _kernels_of(module):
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


def compile_failure(error: Exception, text: str, source: str) -> InputError:
    """numba's message, with the user's file in place of the copy that was compiled."""
    copy = kept_copy(text)
    message = re.sub(rf'{re.escape(str(copy))}|(?<=File ")[^"]*{copy.name}', lambda _: source, str(error))
    message = message.replace(copy.name, Path(source).name)
    message = message.replace("NRT required but not enabled", "A kernel cannot raise, or make a list or an array.")
    return InputError(f"{source}: numba cannot compile it. {message.strip()}")


def place_of(error: BaseException, text: str, source: str) -> str:
    """The user's file, with the last line of it that the error passed through."""
    copy = str(kept_copy(text))
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == copy]
    lines += [error.lineno] if isinstance(error, SyntaxError) and error.filename == copy else []
    return f"{source}:{lines[-1]}" if lines else source


def failure(error: BaseException) -> str:
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
