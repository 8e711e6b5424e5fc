"""Hands out compiled kernels, from a cache on disk that no edit can leave stale."""

import hashlib
import inspect
import logging
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from filelock import FileLock
from platformdirs import user_cache_path

from echospire_sim.core.jit import KERNELS, Function
from echospire_sim.core.runtime.codes import Code, CodeSet
from echospire_sim.core.runtime.records import Record

CORE = Path(__file__).parent.parent
log = logging.getLogger("echospire")


def cache_folder() -> Path:
    return Path(os.environ.get("ECHOSPIRE_CACHE") or user_cache_path("echospire")).absolute()


def compiled(function: Function) -> Function:
    """The kernel as machine code that releases the GIL; itself under `NUMBA_DISABLE_JIT=1`."""
    return function if _jit_is_off() else cast(Function, _load(function)[0])


def as_argument(function: Function) -> Function:
    """The kernel in the form that a compiled kernel takes for a `Callable` parameter."""
    return function if _jit_is_off() else cast(Function, _load(function)[1])


def _jit_is_off() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"


@cache
def engine_hash() -> str:
    """Changes with any edit to the core."""
    return _hash_files(sorted(CORE.rglob("*.py")))


def modules_reached(function: Callable[..., Any]) -> list[ModuleType]:
    """Outside the core: those whose kernels, records or enums `function` may use."""
    modules = [sys.modules[function.__module__]]
    for module in modules:
        for source in (sys.modules[value.__module__] for value in vars(module).values() if _is_compiled_in(value)):
            if source not in modules and CORE not in Path(inspect.getfile(source)).parents:
                modules.append(source)
    return modules


@cache
def source_hash(function: Callable[..., Any]) -> str:
    """Changes with any edit to a kernel, record or constant outside the core that `function` reaches."""
    modules = modules_reached(function)
    constants = [item for module in modules for item in vars(module).items() if type(item[1]) in (int, float, CodeSet)]
    return _hash_files([Path(inspect.getfile(module)) for module in modules], repr(constants))


def _is_compiled_in(value: object) -> bool:
    if inspect.isclass(value):
        return issubclass(value, Record | Code)
    return inspect.isfunction(value) and value in KERNELS


def _hash_files(files: list[Path], extra: str = "") -> str:
    # Read as text, so that a checkout with Windows line ends is the same engine.
    sources = "\0".join([extra, *(file.read_text("utf-8") for file in files)])
    return hashlib.sha256(sources.encode()).hexdigest()[:16]


def compile_missing(functions: Iterable[Callable[..., Any]]) -> None:
    """Fill the cache now, so that the user waits once and not at each new command."""
    for function in () if _jit_is_off() else functions:
        if not _cache_file(function).exists():
            _load(function)


def _cache_file(function: Callable[..., Any]) -> Path:
    from echospire_sim.core.compiler import linking

    build = (source_hash(function), sys.version, linking.target(), os.environ.get("NUMBA_BOUNDSCHECK"))
    name = f"{function.__module__}.{function.__name__}-{_hash_files([], repr(build))}"
    return cache_folder() / engine_hash() / name


@cache
def _announce_compile() -> None:
    log.warning("Compiling the engine. This happens once, and takes about a minute.")


@cache
def _load(function: Callable[..., Any]) -> tuple[Callable[..., Any], int]:
    from echospire_sim.core.compiler import linking

    file = _cache_file(function)
    stored = _read_checked(file)
    if stored is None:
        _announce_compile()
        file.parent.mkdir(parents=True, exist_ok=True)
        # Another process may be compiling the same kernel; wait for it instead.
        with FileLock(f"{file}.lock"):
            stored = _read_checked(file) or pickle.dumps(linking.build(function))
            file.write_bytes(hashlib.sha256(stored).digest() + stored)
    loaded: tuple[Callable[..., Any], int] = linking.load(pickle.loads(stored))
    return loaded


def _read_checked(file: Path) -> bytes | None:
    """The stored code, unless it is missing, cut short or damaged."""
    data = file.read_bytes() if file.exists() else b""
    checksum, stored = data[:32], data[32:]
    return stored if hashlib.sha256(stored).digest() == checksum else None
