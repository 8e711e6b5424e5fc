from uuid import uuid4

import pytest

from echospire_sim.admin.editing.tab_sync import TabSync
from echospire_sim.admin.forms.choices import Choices
from echospire_sim.admin.forms.schema import FieldSchema
from echospire_sim.admin.unsaved import UnsavedEdit, UnsavedEdits
from echospire_sim.api.models.records import records_of
from echospire_sim.game.scenarios.json_schemas import editor_schema
from echospire_sim.ruleset.content import load_content
from echospire_sim.ruleset.loading.sources import SECTIONS
from echospire_sim.service.content.uses import fitting


def unplaced(shape, value, choices, path=()):
    """The parts of a value for which a form would have no input, or no choice."""
    if shape.is_a("object"):
        fields = shape.fields(value)
        parts = [(fields.get(key, shape.extra), item, (*path, key)) for key, item in value.items()]
        return [each for part, item, at in parts for each in (unplaced(part, item, choices, at) if part else [item])]
    if shape.is_a("array"):
        return [each for at, item in enumerate(value) for each in unplaced(shape.items, item, choices, (*path, at))]
    return [] if value in (choices.at(path, shape) or [value]) else [value]


@pytest.mark.parametrize("kind", SECTIONS)
def test_the_schema_gives_every_shipped_value_a_place_in_its_form(kind):
    snapshot = load_content().snapshot()
    names = {section: dict.fromkeys(snapshot[section], "") for section in SECTIONS}
    shape = FieldSchema.of_record(editor_schema(kind))
    for key, data in records_of(snapshot, kind).items():
        assert unplaced(shape, data, Choices((kind, key), data, names, fitting(load_content()))) == []


def test_a_tab_that_is_behind_does_not_undo_what_another_has_saved(tmp_path):
    behind = UnsavedEdit(kind="cards", id="spark", version=1, base={"a": 1, "b": 1}, data={"a": 1, "b": 2})
    ahead = UnsavedEdit(kind="cards", id="spark", version=2, base={"a": 2, "b": 1}, data={"a": 2, "b": 1})
    unsaved = UnsavedEdits(tmp_path, uuid4())
    unsaved.keep(behind)
    both = TabSync(unsaved, ahead).joined(ahead)
    assert (both.version, both.data) == (2, {"a": 2, "b": 2})
