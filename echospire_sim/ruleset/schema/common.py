"""What entries of several kinds have in common."""

import json
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from echospire_sim.ruleset.schema.effects import Effects, Modifiers, Triggers
from echospire_sim.ruleset.schema.fields import Formula, Model, Name, Prose, RealmId, Values, Weight, Whole, between

Level = Annotated[Whole, between(1, 99)]


class Named(Model):
    name: Name
    flavor: Prose | None = None


class Entry(Named):
    locked: list[str] = Field(default=[])

    @cached_property
    def json_text(self) -> str:
        """As it stands in a snapshot. Every pack that has this entry shares it."""
        return json.dumps(self.model_dump(mode="json", exclude_none=True), sort_keys=True)

    @cached_property
    def json_data(self) -> dict[str, Any]:
        """The same as plain data, which is shared too and so must not be changed."""
        return dict(json.loads(self.json_text))


class Valued(Model):
    values: Values = Field(default={})


class WithTriggers(Valued):
    triggers: Triggers = Field(default=[])
    modifiers: Modifiers = Field(default={})


class Active(Valued):
    requires: Formula | None = None
    effects: Effects = Field(default=[])


class MapWeighted(Model):
    """Dealt to maps by weight: in every realm, or only at these levels and in these realms."""

    levels: list[Level] | None = None
    realms: list[RealmId] | None = None
    weight: Weight = 1
