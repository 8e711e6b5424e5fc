"""Whether a user's compiled policy can call into one of our modules."""

import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from echospire_sim.core.compiler.cache import cache_folder

Namespace = dict[str, Any]


def reaches(function: Callable[..., Any], module: str) -> bool:
    """By any way of importing it, and through any helper or module that the policy brings."""
    spaces = [function.__globals__]
    for space in spaces:
        for found in _named_in(space):
            if _is_policy_code(found) and all(found is not seen for seen in spaces):
                spaces.append(found)
    return any(space["__name__"] == module for space in spaces)


def _named_in(space: Namespace) -> Iterator[Namespace]:
    for value in list(space.values()):
        if isinstance(value, ModuleType):
            yield vars(value)
        elif inspect.isfunction(plain := getattr(value, "py_func", value)):
            yield plain.__globals__


def _is_policy_code(space: Namespace) -> bool:
    is_ours = space.get("__name__", "").startswith("echospire_policies")
    return is_ours or cache_folder() / "policies" in Path(space.get("__file__") or "").parents
