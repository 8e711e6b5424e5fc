"""Gathers a pack's data: a folder or a snapshot, then patches, then single changes."""

import json
import re
from collections.abc import Mapping
from copy import deepcopy
from importlib.resources import files
from pathlib import Path
from typing import Any

from echospire_sim.ruleset.documents import Document, Place, parse_yaml, read_bytes, read_yaml
from echospire_sim.ruleset.errors import (
    InputError,
    KeyPath,
    Problem,
    dotted,
    quoted,
    suggest,
    typed_id,
    unknown,
)
from echospire_sim.ruleset.schema import FORMAT, KINDS

SECTIONS = [*KINDS, "rules"]
_SUFFIXES = (".yaml", ".yml")
# Folders of a pack that hold no entries.
_NOT_CONTENT = ("golden",)


def shipped_folder() -> Path:
    return Path(str(files("echospire_content")))


class Source(Document):
    """A pack's data, not yet checked."""

    def __init__(self) -> None:
        super().__init__({section: {} for section in SECTIONS})
        # Values that a patch added to an entry that was already there: misspelt, unless something uses them.
        self.added_values: list[KeyPath] = []

    def read(self, location: Path) -> None:
        if location.is_dir():
            self._read_folder(location)
        elif location.suffix == ".json":
            self.merge(_read_snapshot(location))
        else:
            raise InputError(f"{location}: is not a content folder, nor the content.json of a sweep.")

    def _read_folder(self, folder: Path) -> None:
        problems: list[str] = []
        found = [file for file in sorted(folder.rglob("*")) if _is_content(file.relative_to(folder))]
        if not found:
            raise InputError(f"{folder}: holds no YAML. A content folder has rules.yaml, cards/ and so on.")
        for file in found:
            try:
                self._add_file(file, file.relative_to(folder).parts[0].lower().split(".")[0], folder)
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*problems)

    def _add_file(self, file: Path, section: str, folder: Path) -> None:
        name = file.relative_to(folder).as_posix() if folder == shipped_folder() else str(file)
        if section not in [*SECTIONS, "pack"]:
            raise InputError(
                f"{name}: its name or folder gives its kind: {unknown('kind', section, SECTIONS)}"
            )
        document = parse_yaml(read_bytes(file), name)
        entries = _mapping(document, document.data, ())
        if section == "pack":
            return _check_format(entries.get("format", FORMAT), name)
        repeated = []
        for key, entry in entries.items():
            path = (section, typed_id(key))
            if path[1] in self.data[section]:
                repeated.append(
                    Problem((key,), f"is also defined at {self.place(path)}. Remove or rename one.")
                )
            self.data[section][path[1]] = entry
            self.places.setdefault(path, document.place((key,))._replace(implied=1))
        for inner, place in document.places.items():
            if len(inner) != 1:
                keys = (typed_id(str(inner[0])), *inner[1:]) if inner else ()
                self.places[(section, *keys)] = place._replace(implied=1)
        if repeated:
            raise document.error(repeated)
        return None

    def merge(self, patch: Document) -> None:
        """Mappings merge, `null` removes, and anything else replaces what was there."""
        problems = []
        for written, entries in _mapping(patch, patch.data, ()).items():
            section = typed_id(written)
            if section == "format":
                _check_format(entries, str(patch.place(())))
            elif section not in SECTIONS:
                problems.append(Problem((written,), self._misplaced(written)))
            else:
                entries = _mapping(patch, entries, (written,))
                problems += self._merge_into(self.data[section], (section,), entries, patch, (written,))
        if problems:
            raise patch.error(problems)

    def _misplaced(self, key: str) -> str:
        if homes := [section for section in SECTIONS if typed_id(key) in self.data[section]]:
            return f"a patch is keyed by kind and then id. Put this under '{homes[0]}:'."
        return f"a patch is keyed by kind and then id: {unknown('kind', key, SECTIONS)}"

    def _merge_into(
        self, target: dict[str, Any], path: KeyPath, changes: dict[str, Any], patch: Document, at: KeyPath
    ) -> list[Problem]:
        problems = []
        spelt: dict[str, str] = {}
        for written, value in changes.items():
            key = _same_key(target, str(written)) or typed_id(str(written))
            inner, inner_at = (*path, key), (*at, written)
            if spelt.setdefault(key, written) != written:
                problems.append(Problem(inner_at, f"is written twice, also as '{spelt[key]}'. Keep one."))
            elif value is None:
                if key not in target:
                    problems.append(
                        Problem(
                            inner_at,
                            f"is empty, which removes it, but it is not there. {suggest(key, target)}",
                        )
                    )
                target.pop(key, None)
            elif isinstance(value, dict) and isinstance(target.get(key), dict):
                problems += self._merge_into(target[key], inner, value, patch, inner_at)
            else:
                if key not in target:
                    self._note_addition(inner, value)
                target[key] = deepcopy(value)
                self._adopt_places(inner, value, patch, inner_at)
        return problems

    def _note_addition(self, path: KeyPath, value: Any) -> None:
        if path[-2] == "values" and len(path) > 3:
            self.added_values.append(path)
        elif path[-1] == "values" and len(path) > 2 and isinstance(value, dict):
            self.added_values += [(*path, typed_id(str(name))) for name in value]

    def _adopt_places(self, path: KeyPath, value: Any, patch: Document, at: KeyPath) -> None:
        self.places[path] = patch.place(at)
        if isinstance(value, dict | list):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                self._adopt_places((*path, key), item, patch, (*at, key))

    def set(self, written: str, value: Any) -> None:
        """Change the one thing that a dotted path names."""
        place = Place(f"--set {written}", implied=len(written))
        keys = [typed_id(key) for key in re.split(r"[.\[\]]+", written.strip(" ]"))]
        holder, path = self.data, tuple[str | int, ...]()
        for position, word in enumerate(keys):
            key = _step(holder, path, word, place)
            path = (*path, key)
            if position < len(keys) - 1:
                if isinstance(holder, dict) and holder.get(key) is None:
                    holder[key] = {}
                    self.places[path] = place
                holder = holder[key]
        if len(path) < (2 if keys[0] == "rules" else 3):
            raise InputError(f"{place}: name one field, as in cards.CARD.cost=2. Use --patch for more.")
        holder[path[-1]] = deepcopy(value)
        self._adopt_places(path, value, Document(None, {(): place}), ())


def parse_setting(text: str) -> tuple[str, Any]:
    """The path and the value of `PATH=VALUE`."""
    path, equals, value = text.partition("=")
    if not equals or not value.strip():
        raise InputError(f"--set {quoted(text)}: write PATH=VALUE, as in rules.breach_percent=50.")
    return path.strip(), parse_yaml(value, f"--set {path}").data


def as_patch(patch: str | Path | Mapping[str, Any] | Document) -> Document:
    if isinstance(patch, Mapping):
        return Document(dict(patch), {(): Place("patch")})
    return patch if isinstance(patch, Document) else read_yaml(Path(patch))


def _step(holder: Any, path: KeyPath, word: str, place: Place) -> str | int:
    """The key of `holder` that one word of a path names. The schema judges fields that are not yet written."""
    if isinstance(holder, list):
        if word.isdecimal() and int(word) < len(holder):
            return int(word)
        raise InputError(
            f"{place}: {dotted(path)} is a list of {len(holder)}. Write a position, counted from 0."
        )
    if not isinstance(holder, dict):
        raise InputError(f"{place}: {dotted(path)} has no parts. End the path there.")
    if key := _same_key(holder, word):
        return key
    if not path:
        raise InputError(f"{place}: {unknown('kind', word, SECTIONS)}")
    if len(path) == 1 and path[0] != "rules":
        raise InputError(f"{place}: {unknown(KINDS[str(path[0])].singular, word, holder)}")
    if path[-1] == "values":
        raise InputError(f"{place}: {unknown('value', word, holder)}")
    if isinstance(holder.get("values"), dict) and word in holder["values"]:
        raise InputError(f"{place}: '{word}' is one of its values. Write {dotted((*path, 'values', word))}.")
    return word


def _same_key(mapping: dict[str, Any], written: str) -> str | None:
    wanted = typed_id(written)
    return wanted if wanted in mapping else next((key for key in mapping if typed_id(key) == wanted), None)


def _mapping(document: Document, value: Any, path: KeyPath) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise document.error(
            [Problem(path, "expected a mapping, with each entry as 'id:' and its fields below.")]
        )
    return value or {}


def _is_content(relative: Path) -> bool:
    # Editors and archivers leave hidden files and folders beside the real ones.
    hidden = any(part.startswith((".", "__", "~")) for part in relative.parts)
    return relative.suffix.lower() in _SUFFIXES and not hidden and relative.parts[0] not in _NOT_CONTENT


def _read_snapshot(file: Path) -> Document:
    try:
        return Document(json.loads(read_bytes(file)), {(): Place(str(file))})
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{file}: not valid JSON: {error}.") from None


def _check_format(version: Any, source: str) -> None:
    if version != FORMAT:
        raise InputError(
            f"{source}: has content format {quoted(version)}, and this release reads format {FORMAT}. "
            "Upgrade echospire-sim."
        )
