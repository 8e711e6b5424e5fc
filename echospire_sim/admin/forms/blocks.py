"""The mappings and lists of a form, drawn from their schema. They edit the record's data in place."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from echospire_sim.admin import widgets
from echospire_sim.admin.forms.choices import NARROWING
from echospire_sim.admin.forms.form import FormPlace, RecordForm
from echospire_sim.admin.forms.inputs import read, value_input
from echospire_sim.admin.forms.labels import item_label
from echospire_sim.admin.forms.schema import FieldSchema
from echospire_sim.admin.widgets import Handler, focus, small_button
from echospire_sim.api.models.records import RULES, Data
from echospire_sim.errors import KeyPath, dotted, typed_id
from echospire_sim.formatting import humanize
from echospire_sim.ruleset.schema.modifiers import SHORT_FORMS

# Lists that replace a default pool. They are offered in the open, where other fields wait behind "+ Field".
_POOLS = ("realms", "bosses")


class Block:
    """A mapping or a list. A change to what it holds redraws it, and nothing else."""

    def __init__(self, form: RecordForm, path: KeyPath, shape: FieldSchema, data: Any) -> None:
        self.form, self.path, self.shape, self.data = form, path, shape, data
        with widgets.RenderBoundary():
            self.box = ui.element().classes("block")
        self.draw()

    def draw(self) -> None:
        for path in [path for path in self.form.places if path[: len(self.path)] == self.path]:
            del self.form.places[path]
        with self.box.clear():
            self.inputs, self.fault = ui.element().classes("fields"), widgets.fault()
            # The controls that add to it.
            self.more = self.inputs
            self.form.places[self.path] = FormPlace(self.box, self.shape, self.fault, self.show_defaults)
            self.draw_parts()

    def draw_parts(self) -> None:
        raise NotImplementedError

    def put(self, key: Any, value: Any) -> None:
        raise NotImplementedError

    def show_defaults(self) -> None:
        """Only a mapping has any."""

    def reshaped(self, *focused: str | int) -> None:
        """The redrawing takes the focus away, so it goes to that part, or else to the controls that add."""
        self.draw()
        place = self.form.places.get((*self.path, *focused)) if focused else None
        focus(place.element if place else self.more)
        self.form.listeners.changed()

    def report_removal(self, keys: Sequence[str | int], earlier: Data) -> None:
        if earlier != self.form.choices.data:
            self.form.listeners.removed([(*self.path, key) for key in keys], earlier)

    def input(
        self, key: str | int, label: str, shape: FieldSchema, value: Any, optional: bool = False, own_line: bool = False
    ) -> None:
        """Without an `own_line` for its faults, it shares the block's."""
        path = (*self.path, key)
        made = value_input(label, shape, value, self.form.choices, path, optional)
        made.on_value_change(lambda event: self.put(key, read(shape, event.value)))
        made.props.update({"data-path": dotted(path), "readonly": not self.form.editable})
        self.form.places[path] = FormPlace(made, shape, widgets.fault() if own_line else self.fault)

    def tool(self, label: str, handler: Handler, icon: str = "") -> None:
        if self.form.editable:
            small_button(label, handler, icon)

    def inner(self, key: str | int, shape: FieldSchema) -> None:
        (Fields if shape.is_a("object") else Items)(self.form, (*self.path, key), shape, self.data[key])

    def blank_item(self, path: KeyPath, shape: FieldSchema) -> Any:
        """An effect begins with a verb that works there."""
        item = shape.blank()
        if isinstance(item, dict) and "do" in item:
            item["do"] = next(iter(self.form.choices.at((*path, "do"), shape.fields({})["do"]) or ()))
        return item


class Fields(Block):
    def __init__(self, form: RecordForm, path: KeyPath, shape: FieldSchema, data: Data) -> None:
        # A field stays on show once it has been added, even while it is empty.
        self.added: set[str] = set()
        super().__init__(form, path, shape, data)

    def draw_parts(self) -> None:
        fields, needed = self.shape.fields(self.data), self.shape.required(self.data)
        asked = {*needed, *self.shape.alternatives(self.data), *self.added}
        if self.form.choices.key[0] == RULES:
            # Nearly every rule has a default, and they are what the page is for.
            asked |= {name for name, value in self.data.items() if value not in (None, [])}
        shown = [
            name for name, shape in fields.items() if name in asked or self.data.get(name) not in (None, shape.default)
        ]
        self._fields, self._shown, self._difference_notes = fields, shown, dict[str, TextElement]()
        self._defaults = widgets.note("").classes("defaults")
        if about := self.shape.branch(self.data).get("description"):
            self.inputs.props["title"] = about
        for name in sorted(shown, key=lambda name: (_field_order(fields[name]), name not in needed)):
            self._draw_field(name, humanize(name), fields[name], name not in needed)
        if extra := self.shape.extra:
            self._draw_extras([name for name in self.data if name not in fields], extra)
        if self.form.editable and (absent := {name: fields[name] for name in fields if name not in shown}):
            self._offer(absent)
        self.show_defaults()

    def show_defaults(self) -> None:
        self._defaults.text = self.form.defaults.summary(self.data, self._fields, self._shown)
        for name, note in self._difference_notes.items():
            note.text = self.form.defaults.difference_note(self.data, name, self._fields[name])

    def _draw_field(self, name: str, label: str, shape: FieldSchema, optional: bool) -> None:
        if shape.is_block:
            self.data.setdefault(name, shape.blank())
            with ui.element().classes("part"):
                with ui.element().classes("caption"):
                    widgets.text(label, "name").props["title"] = shape.description
                    widgets.note("" if self.path else shape.description)
                    if shape.list_form:
                        self.tool("Write in full", partial(self._write_in_full, name))
                    if optional:
                        self.tool(f"Remove {label.lower()}", partial(self._remove, name), "×")
                self.inner(name, shape)
                if name in _POOLS and name in self._fields:
                    self._difference_notes[name] = widgets.note("").classes("defaults")
        elif _field_order(shape):
            self.input(name, label, shape, self.data.get(name), optional, own_line=True)
        elif optional and shape.may_be_empty:
            self._draw_removable(name, label, shape)
        else:
            with self.inputs:
                self.input(name, label, shape, self.data.get(name), optional)

    def _draw_removable(self, name: str, label: str, shape: FieldSchema) -> None:
        with self.inputs, ui.element().classes("removable"):
            self.input(name, label, shape, self.data.get(name))
            self.tool(f"Remove {label}", partial(self._remove, name), "×")

    def _draw_extras(self, present: list[str], shape: FieldSchema) -> None:
        choices = self.shape.keys.choices(self.form.choices.names)
        for name in present:
            label = (choices or {}).get(name, name)
            if shape.is_block:
                self._draw_field(name, label, shape, True)
            else:
                self._draw_removable(name, label, shape)
        if not self.form.editable:
            return
        with self.inputs:
            if choices is None:
                self.more = naming = widgets.text_input("New name, then Enter").classes("adding")
                naming.on("keydown.enter", lambda: self._add_extra(typed_id("_".join(naming.value.split())), shape))
            else:
                free = {key: label for key, label in choices.items() if key not in self.data}
                self.more = adding = widgets.select("Add", free, with_input=True).classes("adding")
                adding.on_value_change(lambda event: self._add_extra(event.value, shape))

    def _offer(self, absent: dict[str, FieldSchema]) -> None:
        def buttons(names: list[str]) -> None:
            for name in names:
                made = small_button(f"+ {humanize(name)}", partial(self._add, name, absent[name]))
                made.props["title"] = absent[name].description

        def unfold() -> None:
            with self.more.clear():
                buttons([*absent])
            focus(self.more.default_slot.children[0])

        with self.inputs if self.path else self.box, ui.element().classes("more") as self.more:
            folded = [name for name in absent if self.path and name not in _POOLS]
            buttons([name for name in absent if name not in folded or len(folded) == 1])
            if len(folded) > 1:
                small_button("+ Field", unfold)

    def put(self, key: str, value: Any) -> None:
        before, fields = self.shape.branch(self.data), self.shape.fields(self.data)
        earlier = deepcopy(self.form.choices.data)
        self.added.add(key)
        # A record that lacks its name and more would be taken for a misspelt change to another.
        if value is None and key in fields and (self.path, key) != ((), "name"):
            self._reset(key)
        else:
            self.data[key] = "" if value is None else value
        if self.shape.branch(self.data) != before:
            # The last verb's fields mean nothing to this one.
            unfit = sorted(set(self.data) - set(self.shape.fields(self.data)))
            for name in unfit:
                del self.data[name]
            if unfit:
                self.report_removal(unfit, earlier)
            self.reshaped(key)
        elif key in NARROWING and key in fields:
            self.reshaped(key)
        else:
            self.form.listeners.changed()

    def _reset(self, name: str) -> None:
        field = self.shape.fields(self.data).get(name)
        if field is None or field.default is None:
            self.data.pop(name, None)
        else:
            self.data[name] = field.default

    def _remove(self, name: str) -> None:
        earlier = deepcopy(self.form.choices.data)
        self._reset(name)
        self.added.discard(name)
        self.report_removal([name], earlier)
        self.reshaped()

    def _add(self, name: str, shape: FieldSchema) -> None:
        self.added.add(name)
        if shape.is_range:
            self.data[name] = shape.default or shape.blank()
        elif shape.is_block and shape.is_a("array"):
            # A list starts from the default that it replaces, so that adding to it takes nothing away.
            usual = self.form.defaults.of(self.data).get(name, [])
            self.data[name] = [*usual, self.blank_item((*self.path, name, len(usual)), shape.items)]
            return self.reshaped(name, len(usual))
        elif shape.is_block or shape.is_a("boolean") or shape.may_be_empty:
            self.data[name] = shape.blank()
        return self.reshaped(name)

    def _write_in_full(self, name: str) -> None:
        """Modifiers in short become a list, in which each can have a condition."""
        short = [(*SHORT_FORMS[word], amount) for word, amount in self.data[name].items()]
        rules = [{"of": quantity.word, change.word: amount} for quantity, change, amount in short]
        self.data[name] = rules or [{"of": "attack_damage", "add": 1}]
        self.reshaped(name, 0)

    def _add_extra(self, name: str | None, shape: FieldSchema) -> None:
        if name:
            self.data.setdefault(name, shape.blank())
            self.reshaped(name)


class Items(Block):
    def draw_parts(self) -> None:
        shape, count, schema = self.shape.items, len(self.data), self.shape.schema
        for number, item in enumerate(self.data):
            if shape.is_block:
                with ui.element().classes("item"):
                    widgets.note(str(number + 1))
                    self.inner(number, shape)
                    with ui.element().classes("tools"):
                        self._tools(number)
                continue
            with self.inputs, ui.element().classes("removable"):
                self.input(number, item_label(str(self.path[-1]), number), shape, item)
                if count > schema.get("minItems", 0):
                    self.tool("Remove", partial(self._remove, number), "×")
        if count < schema.get("maxItems", count + 1):
            with self.box if shape.is_block else self.inputs, ui.element().classes("more") as self.more:
                self.tool("+ Add" + f" to {humanize(str(self.path[-1])).lower()}" * shape.is_block, self._add)

    def _tools(self, number: int) -> None:
        self.tool("Remove", partial(self._remove, number), "×")
        if number > 0:
            self.tool("Move up", partial(self._raise, number), "↑")

    def put(self, key: int, value: Any) -> None:
        self.data[key] = "" if value is None else value
        if "refersTo" in self.shape.items.schema:
            # What one picker holds, the others do not offer.
            self.reshaped(key)
        else:
            self.form.listeners.changed()

    def _add(self) -> None:
        self.data.append(self.blank_item((*self.path, len(self.data)), self.shape.items))
        self.reshaped(len(self.data) - 1)

    def _raise(self, number: int) -> None:
        self.data.insert(number - 1, self.data.pop(number))
        self.reshaped(number - 1)

    def _remove(self, number: int) -> None:
        earlier = deepcopy(self.form.choices.data)
        del self.data[number]
        self.report_removal([number], earlier)
        self.reshaped()


def _field_order(shape: FieldSchema) -> int:
    """Short fields come first, in a row. Then come the parts, prose, and lists of free words."""
    if shape.is_block:
        return 1
    return 2 if shape.is_prose else 3 * (shape.is_set_of_words and "enum" not in shape.items.schema)
