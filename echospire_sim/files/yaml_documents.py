"""YAML as plain data that remembers the line of every key."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import yaml

from echospire_sim.errors import MOST_FOUND, InputError, InputProblem, KeyPath, dotted, os_errors_as, quoted

MAX_FILE_BYTES = 16_000_000
MAX_NESTING = 40
MAX_VALUES = 1_000_000

# YAML 1.2's plain scalars: `no` and `on` are words, and `010` is ten.
_CONSTANTS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,30}")
# `1.000` stays text, and so is refused as a number: much of the world means a thousand by it.
_DECIMAL = re.compile(r"[-+]?(?![1-9][0-9]{0,2}\.[0-9]{3}$)[0-9]{1,30}\.[0-9]{1,30}")
# Within brackets a comma parts two items, so `[1,000]` would read as 1 and 0.
_GROUPED = re.compile(r"[-+]?[0-9]{1,3},[0-9]{3}(\.[0-9]+)?")
# Programs write JSON with no space after a comma, and never with a thousands separator.
_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')
# YAML takes a no-break space for a letter, so a pair with one after its colon reads as a single word.
_GLUED_PAIR = re.compile(r"[a-z_]+:\xa0")
_NO_BREAK = "not valid YAML: it has a no-break space, as pasted text can. Retype its spaces."
# JSON escapes a character such as an emoji in two halves, which YAML refuses. An escaped backslash starts none.
_ESCAPED_HALVES = re.compile(r"\\\\|(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})")
_BAD_ESCAPE = "found invalid Unicode character escape code"


class SourceLine(NamedTuple):
    source: str
    line: int = 0
    # How many leading keys the source leaves unsaid, as `cards/anchor.yaml` does `cards`.
    implied: int = 0
    # A spreadsheet's column, by its letter.
    column: str = ""

    def __str__(self) -> str:
        return self.source + f":{self.line}" * bool(self.line) + f": column {self.column}" * bool(self.column)

    def says(self, *parts: str) -> str:
        """A message that starts with the place. Text with no source, such as a spreadsheet's cell, has none to give."""
        return ": ".join(filter(None, [self.source and str(self), *parts]))


@dataclass
class Document:
    data: Any
    places: dict[KeyPath, SourceLine] = field(default_factory=dict)
    # Where no value at all was written. The data has None there, as it has for a written `null`.
    empty: list[KeyPath] = field(default_factory=list)

    def place(self, path: KeyPath) -> SourceLine:
        """Where a path was written or, if it was not, where its nearest parent was."""
        known = (self.places[path[:end]] for end in range(len(path), -1, -1) if path[:end] in self.places)
        return next(known, SourceLine("content"))

    def error(self, problems: Iterable[InputProblem]) -> InputError:
        located = sorted(((self.place(path), path, text) for path, text in problems), key=lambda row: row[0])
        lines = (place.says(dotted(path[place.implied :]), text) for place, path, text in located)
        fields = dict.fromkeys(InputProblem(path, text) for _, path, text in located)
        return InputError(*dict.fromkeys(lines), fields=[*fields])

    def part(self, key: str) -> "Document":
        """What stands under one top-level key."""
        places = {path[1:]: place for path, place in self.places.items() if path[:1] == (key,)}
        return Document(self.data.get(key), places, [path[1:] for path in self.empty if path[:1] == (key,)])

    def refuse_empty(self) -> None:
        """For edits, where None removes. A value that was only commented out or forgotten must remove nothing."""
        if self.empty:
            raise self.error(InputProblem(path, _empty_advice(path)) for path in self.empty[:MOST_FOUND])


def _empty_advice(path: KeyPath) -> str:
    if path and isinstance(path[-1], int):
        return "is empty. Write the item, or take out its '-'."
    advice = "is empty. Only a written null removes: write null for that, or give it a value, or leave it out."
    if path and re.search(r"[\s:()]", str(path[-1])):
        return f"{advice} Inside {{ }}, quote text that holds a comma, and put a space after each ':'."
    return advice


def read_bytes(file: Path) -> bytes:
    with os_errors_as(f"{file}: cannot be read"), file.open("rb") as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{file}: is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.")
    return data


def read_text(file: Path) -> str:
    return decoded(read_bytes(file), str(file))


def decoded(data: bytes, file: str, advice: str = "Save the file as UTF-8.") -> str:
    """With its line ends and any byte-order mark as they are."""
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{file}:{line}: is not UTF-8 text. {advice}") from None


def read_yaml(file: Path) -> Document:
    return parse_yaml(read_bytes(file), str(file))


def as_document(source: str | Path | Mapping[str, Any] | Document, name: str) -> Document:
    """A file's YAML, or data given in Python, which messages call `name`."""
    if isinstance(source, Mapping):
        return Document(dict(source), {(): SourceLine(name)})
    return source if isinstance(source, Document) else read_yaml(Path(source))


def parse_yaml(text: bytes | str, source: str, aliases: bool = True) -> Document:
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    try:
        return _Builder(data, source, aliases).document()
    except yaml.reader.ReaderError as error:
        line = data[: error.position].count(b"\n") + 1
        raise InputError(SourceLine(source, line).says(f"{error.reason}. Save the file as UTF-8.")) from None
    except yaml.MarkedYAMLError as error:
        if error.problem == _BAD_ESCAPE and (joined := _with_whole_escapes(data)) != data:
            return parse_yaml(joined, source, aliases)
        line, message = _syntax_problem(error, data)
        raise InputError(SourceLine(source, line).says(message)) from None


def _with_whole_escapes(data: bytes) -> bytes:
    def whole(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        character = json.loads(f'"{found[1]}"')
        return rf"\U{ord(character):08x}"

    encoding = json.detect_encoding(data)
    return _ESCAPED_HALVES.sub(whole, data.decode(encoding, "surrogateescape")).encode(encoding, "surrogateescape")


def _syntax_problem(error: yaml.MarkedYAMLError, data: bytes) -> tuple[int, str]:
    line = error.problem_mark.line + 1 if error.problem_mark else 0
    began = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
    if error.problem == _BAD_ESCAPE:
        return line, "an escape names no character, or only half of one. Write the character itself."
    # The parser often notices a line late.
    for number, text in enumerate(data.splitlines()[max(0, line - 2) : line], max(1, line - 1)):
        if re.search(rb"(^ *|[:-])\xc2\xa0", text):
            return number, _NO_BREAK
        if text.startswith(b"```"):
            return number, "not valid YAML: ``` is a Markdown fence. Remove it, and the one that closes it."
    advice = "Indent with spaces, not tabs; close every bracket; and quote text that holds ': ' or starts with a sign."
    return line, f"not valid YAML: {error.problem}{began}. {advice}"


class _Builder:
    """Works from the parser's events, so that a limit stops it before the cost is paid."""

    def __init__(self, data: bytes, source: str, aliases: bool) -> None:
        self.events: Iterator[Any] = yaml.parse(data, yaml.CSafeLoader)
        self.source, self.aliases, self.is_json = source, aliases, bool(_JSON_OBJECT.match(data))
        self.places: dict[KeyPath, SourceLine] = {(): SourceLine(source)}
        self.anchors: dict[str, Any] = {}
        self.duplicates: list[str] = []
        self.empty: list[KeyPath] = []
        self.values = 0
        self.last_plain: Any = None

    def document(self) -> Document:
        data, is_written = None, False
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.node(event, ())
                if data is not None and value is not None:
                    self.refuse(event, "a second YAML document starts here. Remove the '---' above it.")
                data, is_written = value if data is None else data, is_written or not _is_empty(event)
        if self.duplicates:
            raise InputError(*self.duplicates)
        # A stray '---' makes an empty document beside the real one.
        empty = [path for path in self.empty if path]
        return Document(data, self.places, empty if is_written else [()])

    def place(self, event: Any) -> SourceLine:
        return SourceLine(self.source, event.start_mark.line + 1)

    def refuse(self, event: Any, message: str) -> NoReturn:
        raise InputError(self.place(event).says(message))

    def count(self, event: Any, depth: int) -> None:
        self.values += 1
        if depth > MAX_NESTING:
            self.refuse(event, f"nested more than {MAX_NESTING} deep, which is the limit.")
        if self.values > MAX_VALUES:
            self.refuse(event, f"holds more than {MAX_VALUES:,} values, aliases included, which is the limit.")

    def check_grouping(self, event: Any) -> None:
        before, self.last_plain = self.last_plain, event if event.implicit[0] else None
        if before and self.last_plain and before.end_mark.index + 1 == event.start_mark.index:
            written = f"{before.value},{event.value}"
            if _GROUPED.fullmatch(written) and not self.is_json:
                self.refuse(
                    event,
                    f"'{written}' seems to have a thousands separator, but within brackets a comma parts two items. "
                    "Write one number without the comma, or put a space after it for two.",
                )

    def node(self, event: Any, path: KeyPath) -> Any:
        self.count(event, len(path))
        if isinstance(event, yaml.AliasEvent):
            if not self.aliases:
                self.refuse(event, f"an alias such as '*{event.anchor}' cannot be used here. Write its value out.")
            if event.anchor not in self.anchors:
                self.refuse(event, f"'*{event.anchor}' names no anchor that is complete above it.")
            return self.copy(event, self.anchors[event.anchor], len(path))
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            self.refuse(event, f"tags such as {quoted(event.tag)} are not used here. Remove it, or quote the text.")
        if isinstance(event, yaml.ScalarEvent):
            self.check_grouping(event)
            if event.implicit[0] and _GLUED_PAIR.match(event.value):
                self.refuse(event, _NO_BREAK)
            if _is_empty(event):
                self.empty.append(path)
            value = _plain(event.value) if event.implicit[0] else event.value
        else:
            value = self.mapping(path) if isinstance(event, yaml.MappingStartEvent) else self.sequence(path)
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def copy(self, event: Any, value: Any, depth: int) -> Any:
        self.count(event, depth)
        if isinstance(value, dict):
            return {key: self.copy(event, item, depth + 1) for key, item in value.items()}
        return [self.copy(event, item, depth + 1) for item in value] if isinstance(value, list) else value

    def sequence(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.places[(*path, len(items))] = self.place(event)
            items.append(self.node(event, (*path, len(items))))
        return items

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        items: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                self.refuse(event, "a key must be a plain word.")
            self.check_grouping(event)
            inner = (*path, event.value)
            if event.value in items:
                message = f"is written twice; the other is on line {self.places[inner].line}. Remove or rename one."
                self.duplicates.append(self.place(event).says(dotted(inner), message))
            self.places[inner] = self.place(event)
            items[event.value] = self.node(next(self.events), inner)
        bases = items.pop("<<", [])
        for base in bases if isinstance(bases, list) else [bases]:
            if not isinstance(base, dict):
                self.refuse(event, "'<<' takes the alias of a mapping.")
            items |= {key: value for key, value in base.items() if key not in items}
        return items


def _is_empty(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and bool(event.implicit[0]) and not event.value


def _plain(text: str) -> Any:
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text
