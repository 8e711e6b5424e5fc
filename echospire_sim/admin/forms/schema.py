"""What a JSON Schema says that a form needs to know."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from echospire_sim.api.models.records import Data
from echospire_sim.formatting import humanize

Names = Mapping[str, Mapping[str, str]]

_LONGEST_LINE = 400


class FieldSchema:
    def __init__(self, schema: Data, definitions: Data) -> None:
        self._written = schema
        # Of several ways to write a thing, the first is the one that the server sends, or that a new one starts as.
        while "$ref" in schema or "anyOf" in schema:
            inner = schema["anyOf"][0] if "anyOf" in schema else definitions[schema["$ref"].rpartition("/")[2]]
            # A model's own description is written for programmers.
            inner = {key: value for key, value in inner.items() if key != "description"}
            schema = inner | {key: value for key, value in schema.items() if key not in ("$ref", "anyOf")}
        self.schema: Data = schema
        self._definitions = definitions
        self.description: str = schema.get("description", "").replace("`", "")

    @classmethod
    def of_record(cls, document: Data) -> "FieldSchema":
        """From the schema of a kind's file, which holds entries by id unless it is the rules."""
        return cls(document if "$ref" in document else document["additionalProperties"], document["$defs"])

    def holding(self, value: Any) -> "FieldSchema":
        """The way of writing it that this value uses, as modifiers may be a mapping or a list."""
        ways = [FieldSchema(way, self._definitions) for way in self._written.get("anyOf", ())]
        kind = "" if not value else "array" if isinstance(value, list) else "object" * isinstance(value, dict)
        if not kind or self.is_a(kind) or not (way := next((way for way in ways if way.is_a(kind)), None)):
            return self
        return FieldSchema(way.schema | {"description": self.description, "default": self.default}, self._definitions)

    @property
    def list_form(self) -> "FieldSchema | None":
        """For a mapping that may also be written in full, as a list."""
        return found if self.is_a("object") and (found := self.holding([None])) is not self else None

    def is_a(self, kind: str) -> bool:
        types = self.schema.get("type", [])
        return kind in ([types] if isinstance(types, str) else types)

    @property
    def default(self) -> Any:
        return deepcopy(self.schema.get("default"))

    @property
    def is_prose(self) -> bool:
        return bool(self.schema.get("maxLength", 0) > _LONGEST_LINE)

    @property
    def is_set_of_words(self) -> bool:
        """A list in which neither order nor repeats matter enough to give each item a field."""
        items = self.items.schema if self.is_a("array") else {}
        return items.get("type") == "string" and items.get("refersTo") in (None, "keywords")

    @property
    def may_be_empty(self) -> bool:
        """Whether no words differs from no field, as an upgrade with no keywords does from one that keeps them."""
        return self.is_set_of_words and self.default is None and not self.schema.get("minItems")

    @property
    def is_range(self) -> bool:
        return self.schema.get("minItems") == self.schema.get("maxItems") == 2

    @property
    def is_block(self) -> bool:
        return self.is_a("object") or (self.is_a("array") and not self.is_set_of_words)

    @property
    def items(self) -> "FieldSchema":
        return FieldSchema(self.schema["items"], self._definitions)

    @property
    def keys(self) -> "FieldSchema":
        return FieldSchema(self.schema.get("propertyNames", {}), self._definitions)

    @property
    def extra(self) -> "FieldSchema | None":
        """Of the values under keys that the user chooses."""
        schema = self.schema.get("additionalProperties")
        return FieldSchema(schema, self._definitions) if schema else None

    def branch(self, data: Data) -> Data:
        """The part of the schema that applies only to such data, as a verb's does to its effect."""
        for case in self.schema.get("allOf", []):
            if all(data.get(name) == test["const"] for name, test in case["if"]["properties"].items()):
                return dict(case["then"])
        return {}

    def fields(self, data: Data) -> dict[str, "FieldSchema"]:
        properties = self.schema.get("properties", {})
        allowed = self.branch(data).get("properties") or properties
        return {name: FieldSchema(properties[name], self._definitions).holding(data.get(name)) for name in allowed}

    def required(self, data: Data) -> list[str]:
        return [*self.schema.get("required", []), *self.branch(data).get("required", [])]

    def alternatives(self, data: Data) -> list[str]:
        """Fields of which exactly one is needed."""
        return [name for case in self.branch(data).get("oneOf", []) for name in case["required"]]

    def choices(self, names: Names) -> dict[Any, str] | None:
        if self.is_a("boolean"):
            return {True: "yes", False: "no"}
        if "refersTo" in self.schema:
            built_in = {word: humanize(word) for word in self.schema.get("examples", [])}
            return built_in | dict(names[self.schema["refersTo"]])
        return {word: word.replace("_", " ") for word in self.schema["enum"]} if "enum" in self.schema else None

    def blank(self) -> Any:
        """What it holds when it has just been added."""
        if self.is_a("object"):
            data = {name: self.fields({})[name].blank() for name in self.required({})}
            return data | {name: self.fields(data)[name].blank() for name in self.required(data)}
        if self.is_a("array"):
            return [self.items.blank() for _ in range(self.schema.get("minItems", 0))]
        if self.is_a("boolean"):
            return not self.default
        if "enum" in self.schema:
            return self.default or self.schema["enum"][0]
        if self.is_a("integer"):
            return max(1, self.schema.get("minimum", 1)) if self.default is None else self.default
        return ""
