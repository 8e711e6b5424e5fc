"""The preview of any record: its generated rules text. The others build on it."""

from typing import Any

from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.widgets import Handler
from echospire_sim.api.models.previews import Preview
from echospire_sim.api.models.records import Data
from echospire_sim.formatting import humanize


class TextPreview:
    title = "In the game"

    def __init__(self, page: PageContext, ask_again: Handler) -> None:
        self.page, self._ask_again = page, ask_again
        # What the server is asked for, besides the record.
        self.sampling: dict[str, Any] = {}
        with widgets.panel(self.title) as self.panel:
            self.draw_controls()
            self._outdated_note = widgets.note("The preview will follow once the faults are mended.")
            self.body = widgets.stack().classes("preview")
        self.panel.visible = self._outdated_note.visible = False

    def draw_controls(self) -> None:
        """Most previews have none."""

    def draw(self, data: Data, found: Preview) -> None:
        for path, text in found.text.items():
            part = data.get(path) if isinstance(data.get(path), dict) else {}
            with widgets.stack().classes("tight"):
                if path:
                    widgets.heading(part.get("name") or humanize(path), 3)  # type: ignore[union-attr]
                widgets.text(text)

    def sample(self, **choice: Any) -> None:
        self.sampling |= choice
        self._ask_again()

    def reroll(self) -> None:
        self.sample(seed=self.sampling.get("seed", 1) + 1)

    def show(self, data: Data, found: Preview) -> None:
        with self.body.clear():
            self.draw(data, found)
        self.panel.visible = bool(self.body.default_slot.children)

    def mark(self, outdated: bool) -> None:
        self._outdated_note.visible = outdated
        self.body.classes(**{"add" if outdated else "remove": "faded"})
