"""A user's own policy in Python: a kernel, or an ordinary function of the player's view."""

import hashlib
import importlib.util
import inspect
import sys
import threading
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from echospire_policies.mind import Mind
from echospire_sim.core.jit import KERNELS, kernel
from echospire_sim.core.native.cache import cache_folder
from echospire_sim.core.state import Game
from echospire_sim.core.tables import Rules
from echospire_sim.ruleset.errors import InputError
from echospire_sim.ruleset.files import write_whole

_ONE_AT_A_TIME = threading.Lock()
_SIGNATURES = "def choose(view, actions), with an optional third parameter rng; or a kernel choose(game, rules, mind)"


def kept_copy(text: str) -> Path:
    """Where a policy's source is imported from. It exists only if this user has run that source before."""
    return cache_folder() / "policies" / f"policy_{hashlib.sha256(text.encode()).hexdigest()[:24]}.py"


def own_function(text: str, source: str) -> Callable[..., Any]:
    """The file's `choose`. It is in `KERNELS` if it is to be compiled."""
    with _ONE_AT_A_TIME:
        return _imported(text, source)


@cache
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
    except Exception as error:
        raise InputError(f"{place_of(error, text, source)}: {failure(error)}") from None
    choose: Any = getattr(module, "choose", None)
    if not callable(choose):
        raise InputError(f"{source}: has no function named choose. Write {_SIGNATURES}.")
    is_kernel = hasattr(choose, "py_func") or choose in KERNELS
    choose = getattr(choose, "py_func", choose)
    parameters = list(inspect.signature(choose).parameters)
    if len(parameters) not in ((3,) if is_kernel else (2, 3)):
        raise InputError(f"{source}: choose takes {len(parameters)} parameters. Write {_SIGNATURES}.")
    if is_kernel:
        choose.__annotations__ = dict(zip([*parameters, "return"], (Game, Rules, Mind, int), strict=True))
        kernel(choose)
    function: Callable[..., Any] = choose
    return function


def place_of(error: BaseException, text: str, source: str) -> str:
    """The user's file, with the last line of it that the error passed through."""
    copy = str(kept_copy(text))
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == copy]
    lines += [error.lineno] if isinstance(error, SyntaxError) else []
    return f"{source}:{lines[-1]}" if lines else source


def failure(error: BaseException) -> str:
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
