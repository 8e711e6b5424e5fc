"""What uses a record, and where runs meet an enemy or an encounter."""

from collections import defaultdict
from collections.abc import Sequence

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.editing import add_enemy
from echospire_sim.admin.editing.record_links import record_link
from echospire_sim.admin.forms.labels import path_label
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.draft import Meeting, Use
from echospire_sim.api.models.records import RecordKey
from echospire_sim.formatting import counted
from echospire_sim.ruleset.schema.entries import KINDS

_MET = ("enemies", "encounters")
_MOST_UNFOLDED = 8


class UsesPanel:
    """It follows the draft, and not the form's unsaved edits."""

    def __init__(self, page: PageContext, key: RecordKey) -> None:
        self.page, self.key, self._shown = page, key, object()
        self.box = widgets.stack()
        page.watch(self.box, self.load)

    async def load(self) -> None:
        kind, member = self.key
        found = await self.page.api.uses(self.key) if member in self.page.names.get(kind, ()) else None
        if self.box.is_deleted or found == self._shown:
            return
        self._shown = found
        with self.box.clear():
            if found and kind in _MET:
                with widgets.panel("Where runs meet it"):
                    self._meetings(found.met_in)
            if found:
                with widgets.panel("Used by"):
                    use_list(self.page, self.key, found.used_by)

    def _meetings(self, meetings: Sequence[Meeting]) -> None:
        if not any(meeting.realms for meeting in meetings):
            widgets.text("No run meets it.", "banner")
        for meeting in meetings:
            with widgets.stack().classes("tight meeting"):
                with widgets.row():
                    record_link(self.page, ("encounters", meeting.encounter))
                    widgets.badge(meeting.tier)
                    widgets.note("" if meeting.realms else "No quest deals it.")
                with _folded(len(meeting.realms), f"In {counted(len(meeting.realms), 'quest')}"):
                    for quest, realms in meeting.realms.items():
                        with widgets.row():
                            record_link(self.page, ("quests", quest))
                            widgets.note(f"realm{'s' * (len(realms) > 1)} {', '.join(map(str, realms))}")
        if self.page.may_edit and self.key[0] == "enemies":
            with widgets.row():
                widgets.button("Add to runs", lambda: add_enemy.add_enemy_to_runs(self.page, self.key[1]))


def use_list(page: PageContext, key: RecordKey, uses: Sequence[Use]) -> None:
    by_kind: dict[str, list[Use]] = defaultdict(list)
    for use in uses:
        by_kind[use.kind].append(use)
    if not uses:
        widgets.note("No other record names it.")
    for kind, some in by_kind.items():
        with _folded(len(some), f"{len(some)} {kind}"):
            for use in some:
                with widgets.row():
                    record_link(page, (kind, use.id))
                    # A deck has the card's id for a key.
                    paths = (path[:-1] if path[1:] and path[-1] == key[1] else path for path in use.paths)
                    fields = "; ".join(dict.fromkeys(path_label(path) or "a formula" for path in paths))
                    widgets.note(f"{KINDS[kind].singular}, in {fields}" if kind in KINDS else fields)


def _folded(count: int, summary: str) -> ui.element:
    """A box for that many lines, which starts shut if they are many."""
    if count <= _MOST_UNFOLDED:
        return widgets.stack().classes("tight")
    with ui.element("details").classes("folded") as box:
        widgets.text(summary, tag="summary")
    return box
