"""The columns of each kind's sheet, worked out from its model."""

import re
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from echospire_sim.authoring.reference.json_schemas import Schema, model_schemas
from echospire_sim.errors import InputError, typed_id, unknown
from echospire_sim.ruleset.schema.entries import KINDS
from echospire_sim.ruleset.schema.fields import ID_PATTERN

ID = "id"
TEXT = "text"
STAMP = "#exported"
# Mappings whose members each have a column.
SPREAD = ("values", "upgrade")


class CellKind(Enum):
    """What a column's cells hold."""

    WORD = auto()
    NUMBER = auto()
    FLAG = auto()
    TEXT = auto()
    FORMULA = auto()
    WORDS = auto()
    NESTED = auto()
    # Only `{}`: for a mapping that is there, but has no member to put in the members' columns.
    MARK = auto()


class SheetColumn(NamedTuple):
    path: tuple[str, ...]
    form: CellKind
    default: Any = None
    required: bool = False

    @property
    def name(self) -> str:
        return ".".join(self.path)


def kind_named(written: str) -> str | None:
    name = typed_id(written)
    singulars = {kind.singular.replace("-", ""): plural for plural, kind in KINDS.items()}
    return name if name in KINDS else singulars.get(name.replace("_", ""))


def checked_kind(written: str) -> str:
    if kind := kind_named(written):
        return kind
    raise InputError(unknown("kind", written, KINDS))


def kinds_in_name(stem: str) -> list[str]:
    """The kinds that a file's name mentions, as `enemies-v2` does."""
    return list(dict.fromkeys(filter(None, map(kind_named, re.findall(r"[a-z]+", stem.lower())))))


def heading(written: str) -> str:
    """A header's cell as a column's name: `Values Damage` is `values.damage`."""
    name = re.sub(r"\s+", "_", typed_id(written))
    return re.sub(rf"^({'|'.join(SPREAD)})[._]+", r"\1.", name)


@cache
def fixed_columns(kind: str) -> dict[str, SheetColumn]:
    """A column for each field of the kind's model, and for the named fields of those that are spread."""
    (reference,), definitions = model_schemas(KINDS[kind].model)
    entry = _resolved(reference, definitions)
    columns = []
    for name, field in entry["properties"].items():
        columns.append(SheetColumn((name,), _form(field, definitions), field.get("default"), name in entry["required"]))
        parts = _resolved(field, definitions).get("properties", {}) if name in SPREAD else {}
        columns += [SheetColumn((name, part), _form(schema, definitions)) for part, schema in parts.items()]
    return {column.name: column for column in columns}


def column_named(kind: str, name: str) -> SheetColumn | None:
    columns = fixed_columns(kind)
    group, _, member = name.partition(".")
    if name not in columns and group in SPREAD and group in columns and ID_PATTERN.fullmatch(member):
        return SheetColumn((group, member), CellKind.NUMBER)
    return columns.get(name)


def flattened(entry: dict[str, Any]) -> dict[str, Any]:
    """An entry's values by the names of their columns."""
    fields: dict[str, Any] = {}
    for name, value in entry.items():
        if name in SPREAD and value and isinstance(value, dict):
            fields |= {f"{name}.{typed_id(member)}": item for member, item in value.items()}
        else:
            fields[name] = value
    return {name: value for name, value in fields.items() if value is not None}


def _resolved(schema: Schema, definitions: Schema) -> Schema:
    choices = [choice for choice in schema.get("anyOf", []) if choice.get("type") != "null"]
    if len(choices) == 1:
        return _resolved(choices[0], definitions)
    return definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _form(field: Schema, definitions: Schema) -> CellKind:
    schema = _resolved(field, definitions)
    match schema.get("type"):
        case "integer":
            return CellKind.NUMBER
        case "boolean":
            return CellKind.FLAG
        case "string":
            return CellKind.WORD if "enum" in schema or "pattern" in schema else CellKind.TEXT
        case ["integer", "string"]:
            return CellKind.FORMULA
        case "array" if schema.get("items", {}).get("type") == "string":
            return CellKind.WORDS
    return CellKind.NESTED
