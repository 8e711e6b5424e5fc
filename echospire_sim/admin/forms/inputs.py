"""The input for one value. It judges nothing: the server does."""

from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from echospire_sim.admin import widgets
from echospire_sim.admin.forms.choices import Choices
from echospire_sim.admin.forms.schema import FieldSchema
from echospire_sim.errors import KeyPath

_FEWEST_TO_SEARCH = 12


def value_input(
    label: str, shape: FieldSchema, value: Any, choices: Choices, path: KeyPath, optional: bool
) -> ValueElement[Any]:
    made: ValueElement[Any]
    if shape.is_set_of_words:
        made = _word_set(label, shape.items.choices(choices.names), value or [])
    elif (offered := choices.at(path, shape)) is not None:
        value = None if value == "" else value
        if value is not None and value not in offered:
            # It may have left the draft, or ceased to fit, since it was chosen.
            offered = {value: (shape.choices(choices.names) or {}).get(value, str(value))} | offered
        searchable = len(offered) >= _FEWEST_TO_SEARCH
        made = widgets.select(label, offered, value, with_input=searchable, clearable=optional)
        made.classes("wide" * ("refersTo" in shape.schema))
    elif shape.is_prose:
        made = ui.textarea(label, value=value or "").props(f"{widgets.FIELD} autogrow").classes("whole")
    else:
        made = widgets.text_input(label, "" if value is None else value)
        made.classes("typed" if shape.schema.get("type") == "integer" else "typed wide")
    made.props["title"] = shape.description
    return made


def _word_set(label: str, choices: dict[Any, str] | None, value: list[str]) -> ValueElement[Any]:
    if choices is None:
        return ui.input_chips(label, value=value, new_value_mode="add-unique").props(widgets.FIELD).classes("whole")
    return widgets.select(label, choices, value, multiple=True).classes("wide")


def read(shape: FieldSchema, written: Any) -> Any:
    """An empty input gives None."""
    if not isinstance(written, str):
        return None if written == [] and not shape.may_be_empty else written
    return None if not written.strip() else widgets.typed_number(written) if shape.is_a("integer") else written
