"""An event as its tree of choices, and a quest as its realms in order."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.previews.text import TextPreview
from echospire_sim.api.models.previews import Preview
from echospire_sim.api.models.records import Data
from echospire_sim.errors import typed_id


class EventPreview(TextPreview):
    title = "Choices"

    def draw(self, data: Data, found: Preview) -> None:
        widgets.text(data.get("story", ""), "flavor")
        _effects(data, "", found)
        _branches(data, "", found)


def _branches(holder: Data, above: str, found: Preview) -> None:
    for option in holder.get("options", []):
        path = above + typed_id(option["id"])
        with ui.element().classes("branch"):
            widgets.heading(option["name"], 3)
            _effects(option, path, found)
            widgets.text(option.get("story", ""), "flavor")
            _branches(option, f"{path}.", found)


def _effects(holder: Data, path: str, found: Preview) -> None:
    widgets.text(found.before_choice.get(path) or ("" if holder.get("options") else "Nothing happens."))


class QuestPreview(TextPreview):
    title = "The road"

    def draw(self, data: Data, found: Preview) -> None:
        widgets.text(data.get("story", ""), "flavor")
        self._links("Opens after", "quests", data.get("after", []))
        defaults = {each.path: each.value for each in found.defaults}
        for number, leg in enumerate(data["realms"], 1):
            with ui.element().classes("branch"):
                self._links(f"Realm {number}", "maps", [leg["map"]])
                widgets.note(
                    f"Enemies have {leg.get('hp_percent', 100)}% HP and deal {leg.get('damage_percent', 100)}%."
                )
                usual = defaults.get(("realms", number - 1, "bosses"), [])
                bosses = leg.get("bosses")
                self._links("Bosses" if bosses else "Bosses, by default", "encounters", bosses or usual)
        for objective in data.get("objectives", []):
            widgets.text(f"Objective: {objective['name']}")
        self._links("Unlocks", "unlocks", data.get("rewards", {}).get("unlocks", []))
        widgets.text(data.get("ending", ""), "flavor")

    def _links(self, label: str, kind: str, members: list[str]) -> None:
        if members:
            with widgets.row():
                widgets.heading(label, 3)
                for member in members:
                    ui.link(self.page.name(kind, member), widgets.record_path((kind, member)))
