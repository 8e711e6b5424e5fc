"""Every publication, the difference between any two snapshots with their patch notes, and rollback."""

from functools import partial

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.draft_comparison import comparison_controls
from echospire_sim.admin.balance.jobs import JobList
from echospire_sim.admin.differences import difference_list
from echospire_sim.admin.page import PageContext, draft_name
from echospire_sim.admin.versions.publish import note_input, typed_note
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.records import Data
from echospire_sim.api.models.versions import KeptField, Published, changed_classes
from echospire_sim.authoring.differences import shown

_PAGE = 10
_MOST_NOTES = 3


async def draw(page: PageContext) -> None:
    await _History(page).show()


class _History:
    def __init__(self, page: PageContext) -> None:
        self.page, self._shown = page, _PAGE
        self._live, self._pair = 0, (0, 0)
        with ui.element().classes("halves"):
            with widgets.panel("Publications"):
                self.entries = widgets.stack()
            with widgets.stack():
                with widgets.panel("Compare two snapshots") as self.comparison:
                    self.comparison.props("tabindex=-1")
                    with widgets.row():
                        self.pickers = [widgets.select(label, {}).classes("grow") for label in ("From", "To")]
                    self.found = widgets.stack().classes("scrolling").props("tabindex=0")
                with widgets.panel("Patch notes"):
                    widgets.note("Plays those two on the same seeds, and says what each change did and who gained.")
                    comparison_controls(page, "Write patch notes", self._write_notes)
                    self.notes = JobList(page, self._notes_of_pair, "None have been written for those two.")
        for picker in self.pickers:
            picker.on("update:model-value", lambda: self._compare(*(each.value for each in self.pickers)))
        page.watch(self.entries, self.show)

    async def show(self) -> None:
        # Someone's edit to the draft leaves the buttons and the chosen pair alone.
        if self._live != (live := self.page.publications[0].number):
            self._live, self._pair = live, (max(1, live - 1), live)
            self._list()
        await self._compare(*self._pair)

    def _list(self, more: int = 0) -> None:
        self._shown += more
        with self.entries.clear():
            for publication in self.page.publications[: self._shown]:
                self._entry(publication)
            if len(self.page.publications) > self._shown:
                widgets.button("Show earlier ones", partial(self._list, _PAGE))

    def _entry(self, publication: Published) -> None:
        live, number = self.page.publications[0], publication.number
        with widgets.stack().classes("tight entry") as entry:
            entry.props["data-publication"] = number
            with widgets.row():
                widgets.heading(f"Publication {number}", 3)
                widgets.note(publication.hash[:8])
                if publication is live:
                    widgets.badge("Live", "good")
                if publication.restores:
                    widgets.badge(f"Rollback to {publication.restores}")
            widgets.text(publication.note)
            widgets.note(f"{publication.user_name or 'The server'}, {widgets.timestamp(publication.created_at)}")
            with widgets.row():
                if number > 1:
                    widgets.small_button("What it changed", partial(self._show_change, number))
                widgets.small_button("Download as a folder", partial(self._download, publication))
                if self.page.may_edit and (publication.hash, publication.players) != (live.hash, live.players):
                    widgets.small_button("Roll back to this", partial(self._roll_back, publication, live))

    async def _show_change(self, number: int) -> None:
        """The comparison may be off the screen."""
        await self._compare(number - 1, number)
        ui.run_javascript(f"getHtmlElement({self.comparison.id})?.focus()")

    async def _compare(self, old: int, new: int) -> None:
        """0 stands for the draft."""
        self._pair = old, new
        hashes = {0: "draft"} | {each.number: each.hash for each in self.page.publications}
        players = {0: self.page.draft.players} | {each.number: each.players for each in self.page.publications}
        options = {number: f"Publication {number}" for number in hashes}
        options[0] = draft_name(self.page.draft.hash).capitalize()
        for picker, number in zip(self.pickers, self._pair, strict=True):
            picker.set_options(options, value=number)
        found = await self.page.api.diff(hashes[old], hashes[new])
        if self._pair == (old, new):
            with self.found.clear():
                difference_list(found, retrained=self.page.class_names(changed_classes(players[old], players[new])))
            await self.notes.refresh()

    def _sides(self) -> Data:
        return dict(zip(("against", "content"), (number or "draft" for number in self._pair), strict=True))

    async def _write_notes(self, selection: Data) -> None:
        await self.page.api.queue(kind="compare", notes=True, **self._sides(), **selection)
        await self.notes.refresh()

    async def _notes_of_pair(self) -> list[JobState]:
        hashes = (each.hash for each in self.page.publications if each.number == self._pair[1])
        jobs = await self.page.api.jobs(kind="compare", content=next(hashes, None))
        wanted = (self._sides() | {"notes": True}).items()
        return [job for job in jobs if wanted <= job.request.items()][:_MOST_NOTES]

    async def _download(self, publication: Published) -> None:
        archive = await self.page.api.export_folder(publication.hash, publication.number)
        ui.download.content(archive, f"publication-{publication.number}.zip")

    async def _roll_back(self, publication: Published, live: Published) -> None:
        plan = await self.page.api.plan_rollback(publication.number)
        with widgets.dialog(f"Roll back to publication {publication.number}?") as box:
            widgets.note("It goes live at once. The draft follows field by field, and keeps its unpublished edits.")
            with widgets.stack().classes("scrolling"):
                _kept_list(plan.kept)
                widgets.heading("What changes in the live game", 3)
                difference_list(plan.differences, linked=False, retrained=self.page.class_names(plan.retrained))
            note = note_input()
            widgets.answers(box, "Roll back")
        if not await box:
            return
        try:
            done = await self.page.api.roll_back(publication.number, live.number, typed_note(note))
        finally:
            await self.page.refresh()
        ui.notify(f"The content of publication {publication.number} is live again.", type="positive")
        if done.kept != plan.kept and done.kept:
            with widgets.dialog("The draft was edited meanwhile") as box:
                with widgets.stack().classes("scrolling"):
                    _kept_list(done.kept)
                widgets.button("Close", box.close)
            box.open()


def _kept_list(kept: list[KeptField]) -> None:
    if not kept:
        return
    with widgets.stack().classes("tight banner kept"):
        widgets.heading("What does not follow in the draft", 3)
        for field in kept:
            widgets.text(f"{field.name}{f', {field.path}' * bool(field.path)}: {_why_kept(field)}")
        widgets.text("The next publication would make these live, unless you change them first.")


def _why_kept(field: KeptField) -> str:
    cause = "has its own edit there" if field.reason == "edited" else "has other edits that need it so"
    if field.draft is None:
        return f"stays deleted, since the draft {cause}."
    if field.restored is None:
        return f"is not removed, since the draft {cause}."
    if not field.path:
        return f"stays as it is, since the draft {cause}."
    return f"stays {shown(field.draft)} and does not go back to {shown(field.restored)}, since the draft {cause}."
