"""Writes the generated parts of docs/python.md, from signatures, docstrings and the comments above fields."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from http import HTTPMethod
from itertools import chain, pairwise, takewhile
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

PAGE = Path("docs/python.md")
_GENERATED = re.compile(r"(<!-- Generated from (.*?) -->\n).*?(<!-- End of generated text -->)", re.DOTALL)
_WIDTH, _CODE_WIDTH = 120, 80
# Members that other modules call, and that users are not promised. Any other without an underscore is listed.
_INTERNAL = {
    "Game": "__init__ of at resumed replayed state_bytes events_by_step",
    "Results": "__init__ shortfall check_contents content_of target target_for check fetch file cells settings "
    "database named_query labelled",
    "Charts": "__init__",
    "InputError": "__init__",
    "Review": "document decision_lines chart_lines",
    "Training": "document",
    "Tuning": "document lists",
    "EchoSpireVectorEnv": "close_extras",
}

Function = ast.FunctionDef | ast.AsyncFunctionDef


class ListedMember(NamedTuple):
    name: str
    signature: str
    about: str


def refreshed(page: str) -> str:
    """Each marker names what is described after it."""

    def described(found: re.Match[str]) -> str:
        return "\n".join([found[1], *(_section(resolve_name(name)) for name in found[2].split()), found[3]])

    return _GENERATED.sub(described, page)


def members(owner: type) -> list[ListedMember]:
    """In the order of the source, its base classes first."""
    bases = [base for base in reversed(owner.__mro__) if base.__module__.startswith("echospire")] or [owner]
    found = {member.name: member for base in dict.fromkeys(bases) for member in _own_members(base)}
    internal = _INTERNAL.get(owner.__name__, "").split()
    return [one for name, one in found.items() if name not in internal and (name == "__init__" or name[0] != "_")]


def _section(subject: Any) -> str:
    parts, about = [f"### {'class ' * inspect.isclass(subject)}{subject.__name__}"], _parsed(subject)[0]
    assert isinstance(about, Function | ast.ClassDef)
    listed = members(subject) if inspect.isclass(subject) else []
    made = [one.signature.replace("__init__", subject.__name__) for one in listed if one.name == "__init__"]
    for signature in [_signature(about)] if isinstance(about, Function) else made:
        parts.append(f"<!-- not run: it is a signature -->\n```python\n{_folded(signature)}\n```")
    parts += [ast.get_docstring(about) or "", "\n".join(_item(one) for one in listed if one.name != "__init__")]
    return "\n\n".join(filter(None, parts)) + "\n"


def _parsed(subject: Any) -> tuple[ast.stmt, list[str]]:
    """With each default that is a named constant replaced by its value."""
    source, names = textwrap.dedent(inspect.getsource(subject)), vars(inspect.getmodule(subject))

    def valued(default: Any) -> Any:
        return ast.Constant(names[default.id]) if isinstance(default, ast.Name) else default

    tree = ast.parse(source).body[0]
    for node in ast.walk(tree):
        if isinstance(node, ast.arguments):
            node.defaults, node.kw_defaults = [*map(valued, node.defaults)], [*map(valued, node.kw_defaults)]
    return tree, source.splitlines()


def _own_members(owner: type) -> Iterator[ListedMember]:
    tree, source = _parsed(owner)
    assert isinstance(tree, ast.ClassDef)

    def comment(node: ast.stmt) -> str:
        above = takewhile(lambda line: line.startswith("#"), map(str.strip, reversed(source[: node.lineno - 1])))
        return " ".join(line.removeprefix("# ") for line in reversed([*above]))

    for node in tree.body:
        match node:
            case ast.AnnAssign(target=ast.Name(name)):
                yield ListedMember(name, f"{name}: {_annotation(node.annotation)}", comment(node))
            case ast.Assign(targets=[ast.Name(name)]) if inspect.isfunction(method := getattr(owner, name)):
                # A function that has been made into a method.
                function = _parsed(method)[0]
                assert isinstance(function, Function)
                yield ListedMember(name, _signature(function, skipped=1), ast.get_docstring(function) or "")
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                prefix = f"{owner.__name__}." * ("classmethod" in map(ast.unparse, node.decorator_list))
                about = " ".join(filter(None, [ast.get_docstring(node), _route(node)]))
                yield ListedMember(node.name, prefix + _signature(node, skipped=1), about)
                for step in node.body if node.name == "__init__" else ():
                    if (attribute := re.match(r"self\.(\w+) = ", ast.unparse(step))) and comment(step):
                        yield ListedMember(attribute[1], attribute[1], comment(step))


def _route(function: Function) -> str:
    """What a method of the typed client asks the server for, where one call spells it out."""
    calls = (pairwise(node.args) for node in ast.walk(function) if isinstance(node, ast.Call))
    for method, path in chain.from_iterable(calls):
        if isinstance(method, ast.Constant) and method.value in HTTPMethod.__members__ and _path(path)[0] != "{":
            return f"It calls `{method.value!s} {_path(path)}`."
    return ""


def _path(node: ast.expr) -> str:
    """With each part that varies in braces."""
    match node:
        case ast.Constant(text):
            return str(text)
        case ast.JoinedStr(parts):
            return "".join(map(_path, parts))
        case ast.Call(args=segments):
            return "/".join(map(_path, segments))
        case ast.FormattedValue(part) | ast.Starred(part):
            return _path(part)
    return f"{{{ast.unparse(node)}}}"


def _annotation(node: ast.expr) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ast.unparse(node)


def _signature(function: Function, skipped: int = 0) -> str:
    """`skipped` is 1 to leave out `self`."""
    result = _annotation(function.returns) if function.returns else "None"
    if any(ast.unparse(decorator).endswith("property") for decorator in function.decorator_list):
        return f"{function.name}: {result}"
    arguments = function.args
    del (arguments.posonlyargs or arguments.args)[:skipped]
    for argument in ast.walk(arguments):
        if isinstance(argument, ast.arg) and argument.annotation:
            argument.annotation = ast.Name(_annotation(argument.annotation))
    written = re.sub(r"Unpack\[(\w+)\]", r"\1", ast.unparse(arguments)).replace("=", " = ").replace("'", '"')
    is_async, returned = isinstance(function, ast.AsyncFunctionDef), f" -> {result}" * (result != "None")
    return f"{'async ' * is_async}{function.name}({written}){returned}"


def _folded(signature: str) -> str:
    """With a line for each parameter, if it is long."""
    if len(signature) <= _CODE_WIDTH:
        return signature
    name, _, rest = signature.partition("(")
    parameters, _, returned = rest.rpartition(")")
    lines = [f"    {parameter}," for parameter in re.split(r", (?=[*/]|\w+: )", parameters)]
    return "\n".join([f"{name}(", *lines, f"){returned}"])


def _item(member: ListedMember) -> str:
    about = textwrap.indent(member.about.replace("\n\n", "\n"), "    ")
    if "\n" not in about:
        about = textwrap.fill(about, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    return f"- `{member.signature}`" + f":\n{about}" * bool(about)


if __name__ == "__main__":
    PAGE.write_bytes(refreshed(PAGE.read_text("utf-8")).encode())
