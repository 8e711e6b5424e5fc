"""Hands out compiled kernels, from a cache on disk that no edit can leave stale."""

import hashlib
import inspect
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, cast

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from echospire_sim.core.jit import KERNELS, Function, is_own_kernel
from echospire_sim.core.runtime.codes import Code, CodeSet
from echospire_sim.core.runtime.records import Record

CORE = Path(__file__).parent.parent
log = logging.getLogger("echospire")


class Program(NamedTuple):
    entry: Callable[..., Any]
    # See `runtime/watching.py`.
    watching: bool = False


def cache_folder() -> Path:
    return Path(os.environ.get("ECHOSPIRE_CACHE") or user_cache_path("echospire")).absolute()


def compiled(function: Function, watching: bool = False) -> Function:
    """The kernel as machine code that releases the GIL; itself under `NUMBA_DISABLE_JIT=1`."""
    return function if jit_is_off() else cast(Function, _load(Program(function, watching))[0])


def as_argument(function: Function, watching: bool = False) -> Function:
    """The kernel in the form that a compiled kernel takes for a `Callable` parameter."""
    return function if jit_is_off() else cast(Function, _load(Program(function, watching))[1])


def jit_is_off() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"


@cache
def engine_hash() -> str:
    """Changes with any edit to the core."""
    return _hash_files(sorted(CORE.rglob("*.py")))


def modules_reached(name: str) -> list[ModuleType]:
    """Outside the core: those whose kernels, records or enums a module's kernels may use."""
    modules = [sys.modules[name]]
    for module in modules:
        for source in (sys.modules[value.__module__] for value in vars(module).values() if _is_compiled_in(value)):
            if source not in modules and CORE not in Path(inspect.getfile(source)).parents:
                modules.append(source)
    return modules


def source_hash(function: Callable[..., Any]) -> str:
    """Changes with any edit to a kernel, record or constant outside the core that `function` reaches."""
    return _module_hash(function.__module__)


@cache
def _module_hash(name: str) -> str:
    modules = modules_reached(name)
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


def compile_missing(functions: Iterable[Callable[..., Any]], watching: bool = False) -> None:
    """Compile now those of our own kernels that are not in the cache, on two cores if there are two."""
    programs = [] if jit_is_off() else [Program(function, watching) for function in dict.fromkeys(functions)]
    if missing := [program for program in programs if not _program_file(program).exists()]:
        _announce_compile()
        with _helper(missing):
            compile_share(missing)
            for program in missing:
                _stored(program)


def compile_share(programs: list[Program]) -> None:
    """Do whatever no other process has begun."""
    from echospire_sim.core.compiler import linking

    linking.gather_parts([program.entry for program in programs], _part)
    for program in programs:
        with suppress(Timeout):
            _stored(program, seconds_to_wait=0)


@contextmanager
def _helper(programs: list[Program]) -> Iterator[None]:
    """A second process, since numba compiles on one thread. Whatever it fails to do is done here, and reported."""
    if usable_cores() == 1:
        yield
        return
    names = [f"{entry.__module__}:{entry.__name__}:{int(watching)}" for entry, watching in programs]
    command = [sys.executable, "-P", "-m", f"{__package__}.helper", *names]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet) as process:
        try:
            yield
        finally:
            process.kill()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _cache_file(function: Callable[..., Any], kind: str) -> Path:
    from echospire_sim.core.compiler import linking

    build = (source_hash(function), sys.version, linking.target(), os.environ.get("NUMBA_BOUNDSCHECK"))
    name = f"{function.__module__}.{function.__name__}-{_hash_files([], repr(build))}.{kind}"
    return cache_folder() / engine_hash() / name


def _program_file(program: Program) -> Path:
    return _cache_file(program.entry, "watching" if program.watching else "program")


@cache
def _announce_compile() -> None:
    log.warning("Compiling the engine for this command. This happens once, and takes up to half a minute.")


@cache
def _load(program: Program) -> tuple[Callable[..., Any], int]:
    from echospire_sim.core.compiler import linking

    loaded: tuple[Callable[..., Any], int] = linking.load(pickle.loads(_stored(program)))
    return loaded


def _stored(program: Program, seconds_to_wait: float = -1) -> bytes:
    from echospire_sim.core.compiler import linking

    file = _program_file(program)
    if stored := _read_checked(file):
        return stored
    _announce_compile()
    file.parent.mkdir(parents=True, exist_ok=True)
    # Another process may be compiling the same; wait for it instead.
    with FileLock(f"{file}.lock", seconds_to_wait):
        return _read_checked(file) or _write_checked(file, pickle.dumps(linking.build(*program, _part)))


def _part(function: Callable[..., Any]) -> bytes:
    """Translating is most of a first compile, and every program shares most of its kernels with the others."""
    from echospire_sim.core.compiler import linking

    if not is_own_kernel(function):
        return linking.translate_part(function)
    file = _cache_file(function, "part")
    file.parent.mkdir(parents=True, exist_ok=True)
    return _read_checked(file) or _write_checked(file, linking.translate_part(function))


def _write_checked(file: Path, stored: bytes) -> bytes:
    file.write_bytes(hashlib.sha256(stored).digest() + stored)
    return stored


def _read_checked(file: Path) -> bytes | None:
    """The stored code, unless it is missing, cut short or damaged."""
    data = file.read_bytes() if file.exists() else b""
    checksum, stored = data[:32], data[32:]
    return stored if hashlib.sha256(stored).digest() == checksum else None
