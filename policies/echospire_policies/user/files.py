"""The files that a user's Python policy brings from beside it, such as its weights. Finding them runs no code."""

import ast
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PureWindowsPath

from echospire_sim.errors import InputError, quoted
from echospire_sim.files.locations import Location

# Each file's path from the policy's folder, with `/` between its parts, and its bytes. In order of path.
Files = tuple[tuple[str, bytes], ...]

MAX_FILES = 1000
MAX_BYTES = 256_000_000
_EXAMPLE = 'POLICY_FILES = ["weights.npz", "tables/*.json"]'


def brought_files(policy: Location, text: str) -> Files:
    """Those that it lists in `POLICY_FILES` and, if it looks for its own `__file__`, those beside it that it names."""
    try:
        module = ast.parse(text)
    except (SyntaxError, ValueError):
        # Importing it reports this, with its line.
        return ()
    try:
        found = dict(_named(policy, module)) | dict(_listed(policy, module))
        found.pop(policy.name, None)
        return _read(policy, found)
    except OSError as error:
        raise InputError(
            f"{error.filename}: {policy.name} brings it, but it cannot be read: {error.strerror}."
        ) from None


def _named(policy: Location, module: ast.Module) -> Iterator[tuple[str, Location]]:
    nodes = list(ast.walk(module))
    if any(isinstance(node, ast.Name) and node.id == "__file__" for node in nodes):
        words = {node.value for node in nodes if isinstance(node, ast.Constant)}
        beside = (file for file in policy.parent.iterdir() if file.name in words and not file.name.startswith("."))
        yield from ((file.name, file) for file in beside if _is_file(file))


def _listed(policy: Location, module: ast.Module) -> Iterator[tuple[str, Location]]:
    for line, pattern in _patterns(policy, module):
        place, path = f"{policy}:{line}: POLICY_FILES: {quoted(pattern)}", PureWindowsPath(pattern)
        if path.anchor or ".." in path.parts or not path.parts:
            raise InputError(f"{place} is not inside the policy's folder. Put the file there, and write {_EXAMPLE}.")
        matches = list(_matching(policy.parent, path.parts))
        files = [("/".join(parts), file) for parts, file in matches if _is_file(file)]
        if not files:
            folder = f"is a folder. Write '{path.as_posix()}/*' for its files."
            raise InputError(f"{place} {folder if matches else f'matches no file in {policy.parent}.'}")
        yield from files


def _patterns(policy: Location, module: ast.Module) -> Iterator[tuple[int, str]]:
    for statement in module.body:
        match statement:
            case ast.Assign([ast.Name("POLICY_FILES")], value) | ast.AnnAssign(
                ast.Name("POLICY_FILES"), _, ast.expr() as value
            ):
                for item in value.elts if isinstance(value, ast.List | ast.Tuple | ast.Set) else [value]:
                    if not isinstance(item, ast.Constant) or not isinstance(item.value, str):
                        raise InputError(
                            f"{policy}:{item.lineno}: POLICY_FILES lists the files that a policy brings, "
                            f"and is read before any code runs. Write the names out, as in {_EXAMPLE}."
                        )
                    yield item.lineno, item.value


def _matching(folder: Location, parts: tuple[str, ...]) -> Iterator[tuple[list[str], Location]]:
    """As in a shell, `*` passes over hidden files."""
    for entry in folder.iterdir():
        is_hidden = entry.name.startswith(".") or entry.name == "__pycache__"
        if entry.name != parts[0] and (is_hidden or not fnmatchcase(entry.name, parts[0])):
            continue
        if len(parts) == 1:
            yield [entry.name], entry
        elif not _is_file(entry):
            yield from (([entry.name, *inner], file) for inner, file in _matching(entry, parts[1:]))


def _is_file(entry: Location) -> bool:
    return not (entry.is_dir() if isinstance(entry, Path) else any(entry.iterdir()))


def _read(policy: Location, found: dict[str, Location]) -> Files:
    size = sum(file.stat().st_size for file in found.values() if isinstance(file, Path))
    if len(found) > MAX_FILES or size > MAX_BYTES:
        raise InputError(
            f"{policy}: brings {size / 1e6:,.0f} MB in {len(found):,} files, and the limits are "
            f"{MAX_BYTES / 1e6:.0f} MB and {MAX_FILES:,} files. Bring only what it needs in order to play."
        )
    return tuple((name, found[name].read_bytes()) for name in sorted(found))
