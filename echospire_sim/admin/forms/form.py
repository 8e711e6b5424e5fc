"""What the blocks of one record's form share: its choices, its defaults, and where each fault is shown."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from echospire_sim.admin.forms.choices import Choices
from echospire_sim.admin.forms.defaults import Defaults
from echospire_sim.admin.forms.labels import path_label
from echospire_sim.admin.forms.schema import FieldSchema
from echospire_sim.admin.widgets import Handler, focus
from echospire_sim.api.models.previews import Default
from echospire_sim.api.models.records import Data
from echospire_sim.errors import KeyPath


class Listeners(NamedTuple):
    changed: Handler
    # Given the paths that were removed, and the record's data from before.
    removed: Callable[[list[KeyPath], Data], None]


class FormPlace(NamedTuple):
    # An input, or the box of a block.
    element: ui.element
    shape: FieldSchema
    # It takes the faults.
    line: TextElement
    # Only a block has it.
    show_defaults: Handler | None = None


class RecordForm:
    def __init__(self, choices: Choices, listeners: Listeners | None) -> None:
        """Of the data that `choices` holds. Without `listeners` it can only be read."""
        self.choices, self.defaults, self.editable = choices, Defaults(choices), listeners is not None
        self.listeners = listeners or Listeners(lambda: None, lambda paths, before: None)
        # Of each path that is drawn.
        self.places: dict[KeyPath, FormPlace] = {}

    def focus(self, path: KeyPath) -> None:
        focus(self.places[self._nearest(path)].element)

    def _nearest(self, path: KeyPath) -> KeyPath:
        return next(path[:end] for end in range(len(path), -1, -1) if path[:end] in self.places)

    def show_defaults(self, defaults: Iterable[Default]) -> None:
        self.defaults.learn(defaults)
        for place in self.places.values():
            if place.show_defaults:
                place.show_defaults()

    def show_faults(self, faults: Iterable[tuple[KeyPath, str]], as_warnings: bool = False) -> None:
        """Each goes to its field, or else to the nearest part that holds it."""
        lines: dict[TextElement, list[str]] = {place.line: [] for place in self.places.values()}
        faulty = set()
        for path, message in faults:
            nearest = self._nearest(path)
            place = self.places[nearest]
            where = _tail_label(path, nearest) if place.show_defaults else place.element.props["label"]
            lines[place.line].append(f"{where}: " * bool(where) + (self._picking_advice(place) or message))
            faulty |= set() if as_warnings else {place.element}
        for line, messages in lines.items():
            line.text = "\n".join(messages)
            if messages:
                line.classes(**{"add" if as_warnings else "remove": "warning"})
        for field in (place.element for place in self.places.values() if not place.show_defaults):
            if field.props.get("error", False) != (field in faulty):
                field.props["error"] = field in faulty

    def _picking_advice(self, place: FormPlace) -> str | None:
        """The server's is for one who writes ids."""
        if not isinstance(place.element, ui.select):
            return None
        if place.element.value is None:
            return "choose one."
        choices = place.shape.choices(self.choices.names) or ()
        is_gone = "refersTo" in place.shape.schema and place.element.value not in choices
        return "is no longer in the draft. Choose another." if is_gone else None


def _tail_label(path: KeyPath, block: KeyPath) -> str:
    """From the block's own name on. An item's name needs its list's."""
    start = max((at for at, key in enumerate(block) if isinstance(key, str)), default=0)
    return path_label(path[start:])
