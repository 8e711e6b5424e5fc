"""A form for any record, drawn from its schema. It edits the record's data in place."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from echospire_sim.admin import widgets
from echospire_sim.admin.forms.inputs import value_input
from echospire_sim.admin.forms.shapes import Names, Shape
from echospire_sim.admin.widgets import Handler, small_button, words
from echospire_sim.ruleset.errors import KeyPath, dotted, typed_id
from echospire_sim.service.content.records import Data


class Form:
    def __init__(self, shape: Shape, data: Data, names: Names, on_change: Handler | None) -> None:
        """Without `on_change` it can only be read."""
        self.names, self.editable, self.changed = names, on_change is not None, on_change or (lambda: None)
        # For each path that is drawn: its input, if it has one, and the line that takes its faults.
        self.places: dict[KeyPath, tuple[ui.element | None, TextElement]] = {}
        _Fields(self, (), shape, data)

    def show_faults(self, faults: Iterable[tuple[KeyPath, str]]) -> None:
        """Each goes to its field, or else to the nearest part that holds it."""
        lines: dict[TextElement, list[str]] = {line: [] for _, line in self.places.values()}
        faulty = set()
        for path, message in faults:
            nearest = next(path[:end] for end in range(len(path), -1, -1) if path[:end] in self.places)
            field, line = self.places[nearest]
            where = field.props["label"] if field else dotted(path[len(nearest) :])
            # The server's advice is for one who writes ids.
            advice = "choose one." if isinstance(field, ui.select) and field.value is None else message
            lines[line].append(f"{where}: {advice}" if where else advice)
            faulty.add(field)
        for line, messages in lines.items():
            line.text = "\n".join(messages)
        for field, _ in self.places.values():
            if field is not None and field.props.get("error", False) != (field in faulty):
                field.props["error"] = field in faulty


class _Block:
    """A mapping or a list. A change to what it holds redraws it, and nothing else."""

    def __init__(self, form: Form, path: KeyPath, shape: Shape, data: Any) -> None:
        self.form, self.path, self.shape, self.data = form, path, shape, data
        self.box = ui.element().classes("block")
        self.draw()

    def draw(self) -> None:
        for path in [path for path in self.form.places if path[: len(self.path)] == self.path]:
            del self.form.places[path]
        with self.box.clear():
            self.inputs, self.fault = ui.element().classes("fields"), widgets.fault()
            self.form.places[self.path] = None, self.fault
            self.draw_parts()

    def draw_parts(self) -> None:
        raise NotImplementedError

    def put(self, key: Any, value: Any) -> None:
        raise NotImplementedError

    def reshaped(self) -> None:
        self.draw()
        self.form.changed()

    def input(
        self, key: str | int, label: str, shape: Shape, value: Any, optional: bool = False, stands_alone: bool = False
    ) -> None:
        """One that `stands_alone` has its own line for faults, where the others share the block's."""
        made = value_input(label, shape, value, self.form.names, optional, partial(self.put, key))
        made.props.update({"data-path": dotted((*self.path, key)), "readonly": not self.form.editable})
        self.form.places[(*self.path, key)] = made, widgets.fault() if stands_alone else self.fault

    def tool(self, label: str, handler: Handler, icon: str = "") -> None:
        if self.form.editable:
            small_button(label, handler, icon)

    def inner(self, key: str | int, shape: Shape) -> None:
        (_Fields if shape.is_a("object") else _Items)(self.form, (*self.path, key), shape, self.data[key])


class _Fields(_Block):
    def __init__(self, form: Form, path: KeyPath, shape: Shape, data: Data) -> None:
        # A field stays on show once it has been added, even while it is empty.
        self.added: set[str] = set()
        super().__init__(form, path, shape, data)

    def draw_parts(self) -> None:
        fields, needed = self.shape.fields(self.data), self.shape.required(self.data)
        asked = {*needed, *self.shape.alternatives(self.data), *self.added}
        shown = [
            name for name, shape in fields.items() if name in asked or self.data.get(name) not in (None, shape.default)
        ]
        if about := self.shape.branch(self.data).get("description"):
            self.inputs.props["title"] = about
        for name in sorted(shown, key=lambda name: (_lateness(fields[name]), name not in needed)):
            self._draw_field(name, words(name), fields[name], name not in needed)
        if extra := self.shape.extra:
            self._draw_extras([name for name in self.data if name not in fields], extra)
        if self.form.editable and (absent := {name: fields[name] for name in fields if name not in shown}):
            self._offer(absent)

    def _draw_field(self, name: str, label: str, shape: Shape, optional: bool) -> None:
        if shape.is_block:
            self.data.setdefault(name, shape.blank())
            with ui.element().classes("part"):
                with ui.element().classes("caption"):
                    widgets.text(label, "name").props["title"] = shape.description
                    widgets.note("" if self.path else shape.description)
                    if optional:
                        self.tool(f"Remove {label.lower()}", partial(self._remove, name), "×")
                self.inner(name, shape)
        elif _lateness(shape):
            self.input(name, label, shape, self.data.get(name), optional, stands_alone=True)
        elif optional and shape.may_be_empty:
            self._draw_removable(name, label, shape)
        else:
            with self.inputs:
                self.input(name, label, shape, self.data.get(name), optional)

    def _draw_removable(self, name: str, label: str, shape: Shape) -> None:
        with self.inputs, ui.element().classes("removable"):
            self.input(name, label, shape, self.data.get(name))
            self.tool(f"Remove {label}", partial(self._remove, name), "×")

    def _draw_extras(self, present: list[str], shape: Shape) -> None:
        choices = self.shape.keys.choices(self.form.names)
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
                naming = widgets.text_input("New name, then Enter").classes("adding")
                naming.on("keydown.enter", lambda: self._add_extra(typed_id(naming.value), shape))
            else:
                free = {key: label for key, label in choices.items() if key not in self.data}
                adding = widgets.select("Add", free, with_input=True).classes("adding")
                adding.on_value_change(lambda event: self._add_extra(event.value, shape))

    def _offer(self, absent: dict[str, Shape]) -> None:
        def buttons() -> None:
            for name, shape in absent.items():
                small_button(f"+ {words(name)}", partial(self._add, name, shape)).props["title"] = shape.description

        def unfold() -> None:
            with more.clear():
                buttons()

        with self.inputs if self.path else self.box, ui.element().classes("more") as more:
            if self.path and len(absent) > 1:
                small_button("+ Field", unfold)
            else:
                buttons()

    def put(self, key: str, value: Any) -> None:
        before, fields = self.shape.branch(self.data), self.shape.fields(self.data)
        self.added.add(key)
        if value is None and key in fields:
            self._reset(key)
        else:
            self.data[key] = "" if value is None else value
        if self.shape.branch(self.data) == before:
            self.form.changed()
            return
        for name in set(self.data) - set(self.shape.fields(self.data)):
            del self.data[name]
        self.reshaped()

    def _reset(self, name: str) -> None:
        field = self.shape.fields(self.data).get(name)
        if field is None or field.default is None:
            self.data.pop(name, None)
        else:
            self.data[name] = field.default

    def _remove(self, name: str) -> None:
        self._reset(name)
        self.added.discard(name)
        self.reshaped()

    def _add(self, name: str, shape: Shape) -> None:
        self.added.add(name)
        if shape.is_block and shape.is_a("array"):
            self.data[name] = shape.blank() or [shape.items.blank()]
        elif shape.is_block or shape.is_a("boolean") or shape.may_be_empty:
            self.data[name] = shape.blank()
        self.reshaped()

    def _add_extra(self, name: str | None, shape: Shape) -> None:
        if name:
            self.data.setdefault(name, shape.blank())
            self.reshaped()


class _Items(_Block):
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
                self.input(number, str(number + 1), shape, item)
                if count > schema.get("minItems", 0):
                    self.tool("Remove", partial(self._remove, number), "×")
        if count < schema.get("maxItems", count + 1):
            with self.box if shape.is_block else self.inputs, ui.element().classes("more"):
                self.tool("+ Add" + f" to {words(str(self.path[-1])).lower()}" * shape.is_block, self._add)

    def _tools(self, number: int) -> None:
        self.tool("Remove", partial(self._remove, number), "×")
        if number > 0:
            self.tool("Move up", partial(self._raise, number), "↑")

    def put(self, key: int, value: Any) -> None:
        self.data[key] = "" if value is None else value
        self.form.changed()

    def _add(self) -> None:
        self.data.append(self.shape.items.blank())
        self.reshaped()

    def _raise(self, number: int) -> None:
        self.data.insert(number - 1, self.data.pop(number))
        self.reshaped()

    def _remove(self, number: int) -> None:
        del self.data[number]
        self.reshaped()


def _lateness(shape: Shape) -> int:
    """Short fields come first, in a row. Then come the parts, prose, and lists of free words."""
    if shape.is_block:
        return 1
    return 2 if shape.is_prose else 3 * (shape.is_set_of_words and "enum" not in shape.items.schema)
