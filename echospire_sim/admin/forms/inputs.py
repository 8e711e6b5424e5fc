"""The input for one value. It judges nothing: the server does."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.forms.shapes import Names, Shape

_FEWEST_TO_SEARCH = 12


def value_input(
    label: str, shape: Shape, value: Any, names: Names, optional: bool, on_change: Callable[[Any], None]
) -> ui.element:
    """An empty input gives None."""
    made: Any
    if shape.is_set_of_words:
        made = _word_set(label, shape.items.choices(names), value or [])
    elif (choices := shape.choices(names)) is not None:
        value = None if value == "" else value
        # An id may have left the draft since it was chosen.
        choices = choices if value is None else {value: str(value)} | choices
        searchable = len(choices) >= _FEWEST_TO_SEARCH
        made = widgets.select(label, choices, value, with_input=searchable, clearable=optional)
        made.classes("wide" * ("refersTo" in shape.schema))
    elif shape.is_prose:
        made = ui.textarea(label, value=value or "").props(f"{widgets.FIELD} autogrow").classes("whole")
    else:
        made = widgets.text_input(label, "" if value is None else value)
        made.classes("typed" if shape.schema.get("type") == "integer" else "typed wide")
    made.props["title"] = shape.description
    return made.on_value_change(lambda event: on_change(_read(shape, event.value)))  # type: ignore[no-any-return]


def _word_set(label: str, choices: dict[Any, str] | None, value: list[str]) -> ui.element:
    if choices is None:
        return ui.input_chips(label, value=value, new_value_mode="add-unique").props(widgets.FIELD).classes("whole")
    return widgets.select(label, choices, value, multiple=True).classes("wide")


def _read(shape: Shape, written: Any) -> Any:
    if not isinstance(written, str):
        return None if written == [] and not shape.may_be_empty else written
    return None if not written.strip() else widgets.typed_number(written) if shape.is_a("integer") else written
