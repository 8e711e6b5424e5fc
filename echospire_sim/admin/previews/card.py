"""A card's face, beside that of its upgrade."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.previews.text import TextPreview
from echospire_sim.api.models.previews import Preview
from echospire_sim.api.models.records import Data


class CardPreview(TextPreview):
    title = "Preview"

    def draw(self, data: Data, found: Preview) -> None:
        with ui.element().classes("faces"):
            self._face(data, data["name"], data["cost"], found.text.get("", ""))
            if (upgrade := data.get("upgrade")) is not None:
                self._face(data, f"{data['name']}+", upgrade.get("cost", data["cost"]), found.text.get("upgrade", ""))

    def _face(self, data: Data, name: str, cost: int, text: str) -> None:
        pools = (("classes", "class"), ("factions", "faction"))
        owners = [self.page.name(kind, data[field]) for kind, field in pools if data.get(field)]
        with ui.element().classes("face") as face:
            face.props["data-type"] = data["type"]
            with ui.element().classes("top"):
                widgets.text(str(cost), "cost")
                widgets.text(name, "name")
            widgets.note(f"{data['rarity'].capitalize()} {data['type']}, {', '.join(owners) or 'neutral'}")
            widgets.text(text, "rules")
            widgets.text(data.get("flavor", ""), "flavor")
