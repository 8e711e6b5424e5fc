"""Gathers a pack's data: a folder or a snapshot, and then patches."""

import json
import marshal
import re
from copy import deepcopy
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from echospire_sim.errors import MOST_FOUND, InputError, InputProblem, KeyPath, quoted, suggest, typed_id, unknown, walk
from echospire_sim.files.locations import Location, local_file, location, published_snapshot
from echospire_sim.files.yaml_documents import Document, SourceLine, parse_yaml, read_bytes
from echospire_sim.ruleset.loading.format_1 import built_in
from echospire_sim.ruleset.loading.players import PLAYERS_FOLDER, SHIPPED_PLAYERS, PlayerSource, folder_players
from echospire_sim.ruleset.loading.stored_players import CONTENT, MANIFEST, published_players, snapshot_players
from echospire_sim.ruleset.schema.entries import FORMAT, KINDS, Pack

SECTIONS = [*KINDS, "rules"]
_SUFFIXES = (".yaml", ".yml")
# The folder of a pack that holds its baselines, and no entries.
GOLDEN_FOLDER = "golden"


def shipped_folder() -> Path:
    return Path(str(files("echospire_content")))


def content_path(written: str | Location | None) -> Path:
    """Where on this machine the content that a user named is, once it has been downloaded."""
    return _located(written)[0]


def _located(written: str | Location | None) -> tuple[Path, PlayerSource | None]:
    """With where its own weights are. A results folder stands for the content that it holds."""
    if written is None:
        return shipped_folder(), SHIPPED_PLAYERS
    if re.match("https?://", str(written), re.IGNORECASE):
        copy, url = published_snapshot(str(written))
        return copy, published_players(url)
    place = location(written)
    if not isinstance(place, Path):
        snapshot = place if place.name.endswith(".json") else place / CONTENT
        return local_file(snapshot), snapshot_players(snapshot)
    if (place / MANIFEST).is_file() and (place / CONTENT).is_file():
        place /= CONTENT
    return place, folder_players(place) if place.is_dir() else snapshot_players(place.absolute())


def content_files(folder: Path) -> list[Path]:
    depth = len(folder.parts)
    return sorted(file for file in folder.rglob("*") if _is_content(file, file.parts[depth:]))


def section_of(relative: Path) -> str:
    """The kind that a file's place in its pack gives it."""
    return relative.parts[0].lower().split(".")[0]


@lru_cache(maxsize=256)
def _parsed(data: bytes, name: str, section: str) -> tuple[Document, dict[KeyPath, SourceLine]]:
    """With the places inside its entries, by their paths in a pack. Few of a folder's files change between loads."""
    document = parse_yaml(data, name)
    return document, {
        (section, *map(typed_id, map(str, inner[:1])), *inner[1:]): SourceLine(place.source, place.line, 1)
        for inner, place in document.places.items()
        if len(inner) != 1
    }


class Snapshot(Document):
    """A whole pack, just read from JSON, for an empty `Source` to keep. It needs no copying and has only one place."""


class Source(Document):
    """A pack's data, not yet checked."""

    def __init__(self) -> None:
        super().__init__({section: {} for section in SECTIONS})
        # Values that a patch added to an entry that was already there: misspelt, unless something uses them.
        self.added_values: list[KeyPath] = []
        # The file that holds each entry of a folder, and the entry's key as it is spelt there.
        self.entry_files: dict[tuple[str, str], tuple[Path, str]] = {}
        self.empty_files: list[str] = []
        self.players: PlayerSource | None = None
        # A pack whose entries need no checking, wherever the data is their own `json_data`.
        self.sound: Pack | None = None
        # As it was written. A folder need not say, and the first format did not have to.
        self.format = 1

    @classmethod
    def of(cls, snapshot: dict[str, Any], name: str, sound: Pack | None = None) -> "Source":
        """From `Content.snapshot()`, which becomes its own, or from `shared_snapshot()` and its pack."""
        source = cls()
        source.data, source.places = {section: snapshot[section] for section in SECTIONS}, {(): SourceLine(name)}
        source.format, source.sound = FORMAT, sound
        return source

    def open(self, written: str | Location | None) -> Path:
        """Read the content that a user named, and note where its weights are. Gives its place on this machine."""
        path, self.players = _located(written)
        self.read(path)
        return path

    def read(self, location: Path) -> None:
        if location.is_dir():
            self._read_folder(location)
        elif location.suffix == ".json":
            self.merge(_read_snapshot(location))
        else:
            raise InputError(f"{location}: is not a content folder, nor the content.json of a sweep.")

    def _read_folder(self, folder: Path) -> None:
        problems: list[str] = []
        found, is_shipped = content_files(folder), folder == shipped_folder()
        if not found:
            raise InputError(f"{folder}: holds no YAML. A content folder has rules.yaml, cards/ and so on.")
        for file in found:
            relative = file.relative_to(folder)
            try:
                self._add_file(file, section_of(relative), relative.as_posix() if is_shipped else str(file))
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*problems)
        self._migrate()

    def _migrate(self) -> None:
        if self.format > 1 or not self.data["rules"]:
            return
        for section, entries in built_in().items():
            for key in entries.keys() - self.data[section].keys():
                self.data[section][key] = deepcopy(entries[key])
                self.places[section, key] = SourceLine("the entries that format 1 is given")

    def _add_file(self, file: Path, section: str, name: str) -> None:
        if section not in [*SECTIONS, "pack"]:
            raise InputError(f"{name}: its name or folder gives its kind: {unknown('kind', section, SECTIONS)}")
        document, places = _parsed(read_bytes(file), name, section)
        # A copy, since patches change it in place.
        entries = marshal.loads(marshal.dumps(_mapping(document, document.data, ()), 2))
        if not entries:
            self.empty_files.append(name)
        if section == "pack":
            self.format = _checked_format(entries.get("format", 1), name)
        elif section in entries:
            message = "the file's place gives its kind. Remove this line, and unindent the entries below it."
            raise document.error([InputProblem((section,), message)])
        else:
            self._add_entries(section, entries, document)
            self.places |= places
            self.entry_files |= {(section, typed_id(key)): (file, key) for key in entries}

    def _add_entries(self, section: str, entries: dict[str, Any], document: Document) -> None:
        repeated = []
        for key, entry in entries.items():
            path = (section, typed_id(key))
            if path[1] in self.data[section]:
                repeated.append(InputProblem((key,), f"is also defined at {self.place(path)}. Remove or rename one."))
            self.data[section][path[1]] = entry
            self.places.setdefault(path, SourceLine(*document.place((key,))[:2], implied=1))
        if repeated:
            raise document.error(repeated)

    def merge(self, patch: Document) -> None:
        """Mappings merge, also into a list by position; `null` removes; and anything else replaces what was there."""
        patch.refuse_empty()
        problems = []
        for written, entries in _mapping(patch, patch.data, ()).items():
            section = typed_id(str(written))
            if section == "format":
                version = _checked_format(entries, str(patch.place(())))
                self.format = version if isinstance(patch, Snapshot) else self.format
            elif section not in SECTIONS:
                problems.append(InputProblem((written,), self._misplaced(section)))
            else:
                entries = _mapping(patch, entries, (written,))
                problems += self._merge_into(self.data[section], (section,), entries, patch, (written,))
            if len(problems) >= MOST_FOUND:
                break
        if problems:
            raise patch.error(problems)
        if isinstance(patch, Snapshot):
            self._migrate()

    def _misplaced(self, key: str) -> str:
        if homes := [section for section in SECTIONS if key in self.data[section]]:
            return f"a patch is keyed by kind and then id. Put this under '{homes[0]}:'."
        return f"a patch is keyed by kind and then id: {unknown('kind', key, SECTIONS)}"

    def _merge_into(
        self, target: dict[str, Any], path: KeyPath, changes: dict[str, Any], patch: Document, at: KeyPath
    ) -> list[InputProblem]:
        problems: list[InputProblem] = []
        spelt: dict[str, str] = {}
        present = {typed_id(str(key)): key for key in target}
        for written, value in changes.items():
            if len(problems) >= MOST_FOUND:
                break
            key = present.get(wanted := typed_id(str(written)), wanted)
            inner, inner_at = (*path, key), (*at, written)
            if spelt.setdefault(key, written) != written:
                problems.append(InputProblem(inner_at, f"is written twice, also as '{spelt[key]}'. Keep one."))
            elif value is None:
                if key not in target:
                    message = f"is null, which removes it, but it is not there. {suggest(key, target)}"
                    problems.append(InputProblem(inner_at, message))
                target.pop(key, None)
                # If it was needed, the fault is the patch's.
                self.places[inner] = patch.place(inner_at)
            elif isinstance(value, dict) and isinstance(target.get(key), dict):
                problems += self._merge_into(target[key], inner, value, patch, inner_at)
            elif isinstance(target.get(key), list) and _is_by_position(value):
                problems += self._merge_items(target[key], inner, value, patch, inner_at)
            else:
                if key not in target:
                    self._note_addition(inner, value)
                self.put(target, inner, value, patch, inner_at)
        return problems

    def _merge_items(
        self, items: list[Any], path: KeyPath, changes: dict[Any, Any], patch: Document, at: KeyPath
    ) -> list[InputProblem]:
        problems = []
        for written, value in changes.items():
            position, inner_at = int(written), (*at, written)
            if value is None or position >= len(items) or str(written) != str(position):
                cause = "is empty" if value is None else f"must be a position from 0 to {len(items) - 1}"
                message = f"{cause}. To add or remove an item, write the whole list."
                problems.append(InputProblem(inner_at, message))
            elif isinstance(value, dict) and isinstance(items[position], dict):
                problems += self._merge_into(items[position], (*path, position), value, patch, inner_at)
            else:
                self.put(items, (*path, position), value, patch, inner_at)
        return problems

    def put(self, holder: Any, path: KeyPath, value: Any, patch: Document, at: KeyPath) -> None:
        """Write a value that stands at `at` in a patch, and remember where it came from."""
        if isinstance(patch, Snapshot):
            holder[path[-1]], self.places[path] = value, patch.place(at)
        else:
            holder[path[-1]] = deepcopy(value)
            self.places |= {(*path, *inner): patch.place((*at, *inner)) for inner, _ in walk(value)}

    def _note_addition(self, path: KeyPath, value: Any) -> None:
        if path[-2] == "values" and len(path) > 3:
            self.added_values.append(path)
        elif path[-1] == "values" and len(path) > 2 and isinstance(value, dict):
            self.added_values += [(*path, typed_id(str(name))) for name in value]


def same_key(mapping: dict[str, Any], written: str) -> str | None:
    wanted = typed_id(written)
    if wanted in mapping:
        return wanted
    return next((key for key in mapping if typed_id(str(key)) == wanted), None)


def _is_by_position(value: Any) -> bool:
    return isinstance(value, dict) and bool(value) and all(re.fullmatch("[0-9]{1,9}", str(key)) for key in value)


def _mapping(document: Document, value: Any, path: KeyPath) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise document.error([InputProblem(path, "expected a mapping, with each entry as 'id:' and its fields below.")])
    return value or {}


def _is_content(file: Path, inside: tuple[str, ...]) -> bool:
    # Editors and archivers leave hidden files and folders beside the real ones.
    hidden = any(part.startswith((".", "__", "~")) for part in inside)
    apart = inside[0] == GOLDEN_FOLDER or inside[0].lower() == PLAYERS_FOLDER
    return file.suffix.lower() in _SUFFIXES and not hidden and not apart


def _read_snapshot(file: Path) -> Document:
    data = read_bytes(file)
    try:
        return Snapshot(json.loads(data), {(): SourceLine(str(file))})
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: not valid JSON: {error}.") from None


def _checked_format(version: Any, source: str) -> int:
    if type(version) is not int or not 1 <= version <= FORMAT:
        newer = isinstance(version, int) and version > FORMAT
        raise InputError(
            f"{source}: has content format {quoted(version)}, and this release reads up to format {FORMAT}. "
            + ("Upgrade echospire-sim." if newer else f"Write 'format: {FORMAT}'.")
        )
    return version
