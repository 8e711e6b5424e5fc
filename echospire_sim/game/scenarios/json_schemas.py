"""The JSON Schemas for editors, by name: content's, and a scenario's, which holds a patch."""

from functools import cache

from echospire_sim.authoring.reference.json_schemas import Schema, document, file_schema, model_schemas, patch_parts
from echospire_sim.authoring.sheets.columns import kind_named
from echospire_sim.errors import InputError, typed_id, unknown
from echospire_sim.game.scenarios.schema import ScenarioFile
from echospire_sim.ruleset.loading.sources import SECTIONS

NAMES = ["patch", "scenario", "pack", *SECTIONS]


def editor_schema(written: str = "patch") -> Schema:
    name = kind_named(written) or typed_id(written)
    if name not in NAMES:
        raise InputError(f"content schema: {unknown('kind', written, NAMES)}")
    if name == "patch":
        return document(name, *patch_parts())
    return _scenario_schema() if name == "scenario" else file_schema(name)


@cache
def editor_schemas() -> dict[str, Schema]:
    return {name: editor_schema(name) for name in NAMES}


def _scenario_schema() -> Schema:
    patch, content_definitions = patch_parts()
    _, definitions = model_schemas(ScenarioFile)
    scenario = definitions.pop(ScenarioFile.__name__)
    del scenario["title"]
    scenario["properties"]["content"] = patch
    scenario["anyOf"] = [{"required": ["enemies"]}, {"required": ["encounter"]}]
    return document("scenario", scenario, content_definitions | definitions)
