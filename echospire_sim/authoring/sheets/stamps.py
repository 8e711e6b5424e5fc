"""What a row held when it was exported, so that an edit in the sheet can be told from a change to the pack."""

import hashlib
import json
import re
from base64 import b32encode
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from platformdirs import user_state_path
from pydantic import TypeAdapter

from echospire_sim.authoring.alignment import fingerprint
from echospire_sim.authoring.sheets.cells import from_cell, to_cell
from echospire_sim.authoring.sheets.columns import (
    ID,
    SPREAD,
    STAMP,
    TEXT,
    CellKind,
    SheetColumn,
    column_named,
    flattened,
)
from echospire_sim.files.writing import write_whole
from echospire_sim.ruleset.schema.entries import KINDS

# It starts with a letter, so that no spreadsheet takes a stamp for a number.
_VERSION = "v1"
# Of the record of a last import. The first format is the bare mapping, in which every key has a space.
_IMPORT_FORMAT = 2
_HASH_LENGTH = 5
_STAMP = re.compile(rf"{_VERSION}((?:[a-z2-7]{{{2 * _HASH_LENGTH}}})+)")
# Besides fields, a stamp has the rules text that its row showed, and the whole row if a patch changed that.
SHOWN_TEXT, SHOWN_ROW = SheetColumn((TEXT,), CellKind.TEXT), SheetColumn(("whole row",), CellKind.TEXT)


def shown_row(cells: dict[str, str]) -> str:
    """From its cells, by the names of their columns."""
    return fingerprint({name: cell for name, cell in cells.items() if cell and name not in (STAMP, "")})


@dataclass
class ExportStamp:
    """A short hash of the name and of the value of each field that an entry had."""

    kind: str
    key: str
    hashes: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, kind: str, key: str, entry: Any) -> "ExportStamp":
        stamp, fields = cls(kind, key), entry if isinstance(entry, dict) else {}
        stamp.put(SheetColumn((ID,), CellKind.WORD), key)
        # A sheet may give a mapping whole or a member at a time.
        for name, value in (flattened(fields) | fields).items():
            if column := column_named(kind, name):
                stamp.put(column, value)
        for name in SPREAD:
            stamp.put(SheetColumn((name,), CellKind.MARK), flattened(fields).get(name))
        return stamp

    @classmethod
    def read(cls, kind: str, key: str, cell: str) -> "ExportStamp | None":
        """None unless it is this entry's. A row that was copied to make a new entry has another's."""
        found = _STAMP.fullmatch(cell.lower())
        parts = re.findall("." * _HASH_LENGTH, found[1]) if found else []
        stamp = cls(kind, key, dict(zip(parts[::2], parts[1::2], strict=True)))
        return stamp if stamp.had(SheetColumn((ID,), CellKind.WORD), key) else None

    def __str__(self) -> str:
        return _VERSION + "".join(sorted(name + value for name, value in self.hashes.items()))

    @property
    def was_in_pack(self) -> bool:
        """Every entry has a name. One that a patch added to the export has none here."""
        return not self.had(SheetColumn(("name",), CellKind.TEXT), None)

    def had(self, column: SheetColumn, value: Any) -> bool:
        return self.hashes.get(self._name_hash(column)) == self._value_hash(column, value)

    def put(self, column: SheetColumn, value: Any) -> None:
        self.hashes.pop(self._name_hash(column), None)
        if hashed := self._value_hash(column, value):
            self.hashes[self._name_hash(column)] = hashed

    def _name_hash(self, column: SheetColumn) -> str:
        return _short_hash(f"{self.kind} {self.key} {column.name} {column.form == CellKind.MARK}")

    def _value_hash(self, column: SheetColumn, value: Any) -> str | None:
        meaning = _meaning(self.kind, column, value)
        return None if meaning is None else _short_hash(fingerprint(meaning))


@lru_cache(maxsize=16_384)
def _short_hash(text: str) -> str:
    return b32encode(hashlib.sha256(text.encode()).digest()[:_HASH_LENGTH])[:_HASH_LENGTH].decode().lower()


def _meaning(kind: str, column: SheetColumn, value: Any) -> Any:
    """The same however a value is spelt, in a cell, a file or a server's draft. None for the field's default."""
    if value is None:
        return None
    # A value that does not fit its field is taken as it is written.
    with suppress(ValueError):
        value = from_cell(to_cell(value), column.form)
        if column.form == CellKind.NESTED and value is not None:
            adapter, default = _field_type(kind, column.name)
            checked = adapter.validate_python(value)
            return None if checked == default else adapter.dump_python(checked, mode="json", exclude_none=True)
    return None if fingerprint(value) == fingerprint(column.default) else value


@cache
def _field_type(kind: str, name: str) -> tuple[TypeAdapter[Any], Any]:
    """With the field's default."""
    model = KINDS[kind].model
    model.model_rebuild()
    (info,) = (info for key, info in model.model_fields.items() if (info.alias or key) == name)
    return TypeAdapter(info.rebuild_annotation()), info.get_default(call_default_factory=True)


class LastImport:
    """The stamps that a file's rows would have, had it been exported at its last import into one pack.

    They are kept on this machine and not in the sheet, which its owner may still have open.
    """

    def __init__(self, sheet: Path, pack: Path) -> None:
        name = hashlib.sha256(ascii([str(sheet.resolve()), str(pack.resolve())]).encode()).hexdigest()
        self._file = user_state_path("echospire") / "sheets" / f"{name}.json"

    def read(self) -> dict[str, str]:
        """By each row's id and the stamp that it carries. Without them, a cell edited twice is refused as a clash."""
        with suppress(OSError, ValueError):
            stored = dict(json.loads(self._file.read_bytes()))
            if "format" not in stored:
                return stored
            if stored["format"] == _IMPORT_FORMAT:
                return dict(stored["stamps"])
        return {}

    def write(self, stamps: dict[str, str]) -> None:
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self._file, json.dumps({"format": _IMPORT_FORMAT, "stamps": stamps}).encode())

    def forget(self) -> None:
        with suppress(OSError):
            self._file.unlink()
