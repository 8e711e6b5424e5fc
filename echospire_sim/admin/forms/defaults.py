"""What is in force where a form's fields are left out."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from echospire_sim.admin.forms.choices import Choices
from echospire_sim.admin.forms.labels import value_label
from echospire_sim.admin.forms.schema import FieldSchema
from echospire_sim.api.models.previews import Default
from echospire_sim.api.models.records import Data
from echospire_sim.formatting import humanize
from echospire_sim.ruleset.schema.verbs import EVERYTHING

# Lists that leave nothing out until they are written.
_ALL_UNLESS_LISTED = ("levels", "realms", "modes")


class Defaults:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        # Each goes with its mapping and not its path, which a move changes before the server has been asked again.
        self._found: list[tuple[Data, str, Any]] = []

    def learn(self, defaults: Iterable[Default]) -> None:
        """From a preview of the data as it is now."""
        self._found = []
        for each in defaults:
            # The preview of a saved record may be of a version that the form has not caught up with.
            with suppress(LookupError):
                self._found.append((self._choices.held(each.path[:-1]), str(each.path[-1]), each.value))

    def of(self, holder: Data) -> Data:
        """Those that the server worked out."""
        return {name: value for mapping, name, value in self._found if mapping is holder}

    def summary(self, holder: Data, fields: dict[str, FieldSchema], shown: Iterable[str]) -> str:
        found, parts = self.of(holder), []
        for name, shape in fields.items():
            value = found.get(name, shape.default)
            if name in shown and holder.get(name) is not None:
                continue
            if value is None and name in _ALL_UNLESS_LISTED:
                parts.append(f"{humanize(name)} (all)")
            elif value not in (None, [], {}):
                parts.append(f"{humanize(name)} ({self._label(value, shape)})")
        return f"Defaults: {', '.join(parts)}" if parts else ""

    def difference_note(self, holder: Data, name: str, shape: FieldSchema) -> str:
        """How a list that is written differs from the default that it replaces."""
        if (usual := self.of(holder).get(name)) is None:
            return ""
        if name == "bosses" and not holder[name]:
            return f"While this list is empty, the default is in force: {self._label(usual, shape)}."
        left_out = [member for member in usual if member not in holder[name]]
        loss = f"leaves out {self._label(left_out, shape)}" if left_out else "keeps all that it holds now"
        return f"This list takes the place of the default, and {loss}. Those listed are equally likely."

    def _label(self, value: Any, shape: FieldSchema) -> str:
        if isinstance(value, dict):
            fields = shape.fields(value)
            return ", ".join(f"{name} {self._label(item, fields.get(name) or shape)}" for name, item in value.items())
        if not isinstance(value, list):
            labels = shape.choices(self._choices.names) or {EVERYTHING: "all"}
            return labels.get(value, value_label(value))
        labels = shape.items.choices(self._choices.names) or {}
        if len(value) > 1 and set(value) == set(labels):
            return f"all {len(value)}"
        return (", " if labels else " to ").join(labels.get(item, str(item)) for item in value)
