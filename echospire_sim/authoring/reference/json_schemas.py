"""JSON Schemas of content, with which editors complete and check YAML. The loader still has the last word."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from echospire_sim.authoring.reference.field_meanings import field_meaning
from echospire_sim.authoring.reference.glossary import EFFECT_FIELDS
from echospire_sim.ruleset.schema.entries import FORMAT, KINDS
from echospire_sim.ruleset.schema.fields import ID_SCHEMA
from echospire_sim.ruleset.schema.rules import GameRules
from echospire_sim.ruleset.schema.verbs import COMMON_FIELDS, VERBS, VerbSpec

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_FORMATS = {"enum": [*range(1, FORMAT + 1)]}
# Tables of the rules, whose defaults fill in what is left out.
_FILLED_IN = {"Loot", *(type(field.default).__name__ for field in GameRules.model_fields.values())}
_DEFS = "#/$defs/"
_BOUNDS = {"ge": "minimum", "le": "maximum"}


class _Generator(GenerateJsonSchema):
    """Describes what may be written, where pydantic would describe what it is read into."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate_inner(self, schema: Any) -> Schema:
        # Bounds that follow a validator come out under pydantic's own names.
        return {_BOUNDS.get(key, key): value for key, value in super().generate_inner(schema).items()}

    def dict_schema(self, schema: Any) -> Schema:
        described = super().dict_schema(schema)
        for pattern, values in described.pop("patternProperties", {}).items():
            names = described.get("propertyNames", {}) | {"pattern": pattern}
            described |= {"propertyNames": names, "additionalProperties": values}
        return described

    def tagged_union_schema(self, schema: Any) -> Schema:
        # Its ways differ in type, and once a patch has made each nullable, `oneOf` would refuse null.
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def function_before_schema(self, schema: Any) -> Schema:
        described = super().function_before_schema(schema)
        # A range of two numbers may be written as one.
        is_range = described.get("minItems") == described.get("maxItems") == 2
        return {"anyOf": [described, described["items"]]} if is_range and "items" in described else described


def model_schemas(*models: type[BaseModel]) -> tuple[list[Schema], Schema]:
    """A reference to each model, and the definitions behind them."""
    references, top = models_json_schema([(model, "validation") for model in models], schema_generator=_Generator)
    definitions = top["$defs"]
    for model, definition in definitions.items():
        for name, described in definition.get("properties", {}).items():
            if meaning := field_meaning(model, name):
                described["description"] = meaning
    for name in _FILLED_IN & definitions.keys():
        definitions[name].pop("required", None)
    if "Effect" in definitions:
        _describe_verbs(definitions["Effect"])
    return [references[model, "validation"] for model in models], definitions


def _describe_verbs(effect: Schema) -> None:
    for name, described in effect["properties"].items():
        described["description"] = EFFECT_FIELDS.get(name, "")
    # `enumDescriptions` is what editors show beside each completion.
    effect["properties"]["do"] |= {"enum": [*VERBS], "enumDescriptions": [spec.about for spec in VERBS.values()]}
    effect["allOf"] = [
        {"if": {"properties": {"do": {"const": verb}}, "required": ["do"]}, "then": _verb_schema(spec)}
        for verb, spec in VERBS.items()
    ]


def _verb_schema(spec: VerbSpec) -> Schema:
    fields: Schema = {name: {} for name in ("do", *spec.takes.split(), *COMMON_FIELDS)}
    if "amount" in fields and not spec.signed:
        fields["amount"] = {"minimum": 0}
    schema = {"description": spec.about, "properties": fields, "additionalProperties": False}
    either = {"oneOf": [{"required": [name]} for name in spec.either]} if spec.either else {}
    return schema | {"required": spec.needs.split()} | either


def document(title: str, schema: Schema, definitions: Schema) -> Schema:
    return {"$schema": DIALECT, "title": f"EchoSpire {title}", **schema, "$defs": definitions}


def file_schema(section: str) -> Schema:
    """For one file of a pack: a kind's, the rules' or `pack.yaml`."""
    if section == "pack":
        return document("pack", {"type": "object", "properties": {"format": _FORMATS}}, {})
    (entry,), definitions = model_schemas(GameRules if section == "rules" else KINDS[section].model)
    return document(section, entry if section == "rules" else _by_id(entry), definitions)


def patch_parts() -> tuple[Schema, Schema]:
    """A patch's schema, and its definitions."""
    (rules, *entries), definitions = model_schemas(GameRules, *(kind.model for kind in KINDS.values()))
    sections = {"rules": rules} | {kind: _by_id(entry) for kind, entry in zip(KINDS, entries, strict=True)}
    properties = {section: _partial(schema, definitions) for section, schema in sections.items()}
    schema = {"type": ["object", "null"], "properties": {"format": _FORMATS} | properties}
    return schema | {"additionalProperties": False}, definitions


def _by_id(entry: Schema) -> Schema:
    return {"type": ["object", "null"], "propertyNames": dict(ID_SCHEMA), "additionalProperties": entry}


def _partial(schema: Schema, definitions: Schema) -> Schema:
    """As a patch may write it: mappings merge, so they need no field and null removes one."""
    if isinstance(schema.get("items"), dict):
        # A list is written whole, or changed by position.
        positions = {"type": "object", "minProperties": 1, "propertyNames": {"pattern": "^[0-9]+$"}}
        items = {"additionalProperties": _partial(schema["items"], definitions)}
        return {"anyOf": [schema, {"type": "null"}, positions | items]}
    if "$ref" in schema:
        name = schema["$ref"].removeprefix(_DEFS)
        if f"{name}Patch" not in definitions:
            # Reserved first, since a model may hold itself.
            definitions[f"{name}Patch"] = {}
            definitions[f"{name}Patch"] = _partial(definitions[name], definitions)
        return schema | {"$ref": f"{_DEFS}{name}Patch"}
    partial = {key: value for key, value in schema.items() if key not in ("required", "default")}
    if "anyOf" in schema:
        partial["anyOf"] = [_partial(choice, definitions) for choice in schema["anyOf"]]
    if "properties" in schema:
        partial["properties"] = {name: _partial(field, definitions) for name, field in schema["properties"].items()}
    if isinstance(schema.get("additionalProperties"), dict):
        partial["additionalProperties"] = _partial(schema["additionalProperties"], definitions)
    if "enum" in schema:
        partial["enum"] = [*schema["enum"], None]
    if isinstance(types := schema.get("type"), str | list):
        partial["type"] = list(dict.fromkeys([*([types] if isinstance(types, str) else types), "null"]))
    return partial
