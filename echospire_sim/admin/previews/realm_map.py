"""One map, as the engine deals it."""

from itertools import pairwise

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.previews.text import TextPreview
from echospire_sim.api.models.previews import MapNode, Preview
from echospire_sim.api.models.records import Data

_LAYER_HEIGHT = 44


class MapPreview(TextPreview):
    title = "Sample map"

    def draw_controls(self) -> None:
        with widgets.row():
            widgets.note("With no fog. The hero starts at the top.")
            widgets.small_button("Deal another", self.reroll)

    def draw(self, data: Data, found: Preview) -> None:
        layers = found.map or []
        with ui.element().classes("map").style(f"height: {_LAYER_HEIGHT * len(layers)}px"):
            with ui.element("svg"):
                for depth, (layer, following) in enumerate(pairwise(layers)):
                    for lane, node in enumerate(layer):
                        for link in node.links:
                            ends = (*_place(layer, lane, depth), *_place(following, link, depth + 1))
                            ui.element("line").props.update(zip(("x1", "y1", "x2", "y2"), ends, strict=True))
            for depth, layer in enumerate(layers):
                for lane, node in enumerate(layer):
                    left, top = _place(layer, lane, depth)
                    label = widgets.text((node.is_fixed and node.name) or node.kind, "node" + " fixed" * node.is_fixed)
                    label.style(f"left: {left}; top: {top}; max-width: {100 // len(layer)}%")
                    label.props.update({"title": node.name or node.kind, "data-kind": node.kind})


def _place(layer: list[MapNode], lane: int, depth: int) -> tuple[str, str]:
    return f"{100 * (lane + 0.5) / len(layer):.1f}%", f"{_LAYER_HEIGHT * (depth + 0.5)}px"
