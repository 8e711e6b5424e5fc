"""The editor of one record: its form, its preview, and the evidence for the change."""

import asyncio
from copy import deepcopy
from http import HTTPStatus

from nicegui import background_tasks, ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.evidence import evidence_panel
from echospire_sim.admin.desk import Desk
from echospire_sim.admin.editing import dialogs
from echospire_sim.admin.editing.unsaved import Edit
from echospire_sim.admin.forms.form import Form
from echospire_sim.admin.forms.shapes import Shape
from echospire_sim.admin.previews.choosing import preview_for
from echospire_sim.admin.versions.changes import is_own
from echospire_sim.analysis.display.wording import counted
from echospire_sim.ruleset.errors import dotted
from echospire_sim.service.content.draft import Record
from echospire_sim.service.content.records import RULES, RecordKey
from echospire_sim.service.remote.connection import RefusedError

# Each preview checks the whole draft, so it waits for a pause in the typing.
_PAUSE_SECONDS = 0.2


async def draw(desk: Desk, key: RecordKey) -> None:
    edit = desk.unsaved.all().get(key) if desk.may_edit else None
    if edit is None and (record := await saved_record(desk, key)):
        edit = _edit_of(record)
    if edit is None:
        widgets.note(f"The draft has no {dotted(key)}.")
        if key[0] in desk.names:
            widgets.button("History", lambda: dialogs.history(desk, key))
            desk.watch(ui.element(), lambda: ui.navigate.reload() if key[1] in desk.names[key[0]] else None)
        return
    await Editor(desk, Shape.of_record(await desk.schema(key[0])), edit).show_preview()


async def saved_record(desk: Desk, key: RecordKey) -> Record | None:
    try:
        return await desk.api.record(key)
    except RefusedError as error:
        if error.status in (HTTPStatus.NOT_FOUND, HTTPStatus.UNPROCESSABLE_ENTITY):
            return None
        raise


def _edit_of(record: Record) -> Edit:
    return Edit(kind=record.kind, id=record.id, version=record.version, base=record.data, data=deepcopy(record.data))


class Editor:
    def __init__(self, desk: Desk, shape: Shape, edit: Edit) -> None:
        self.desk, self.shape, self.edit, self.key = desk, shape, edit, edit.key
        self.path = (RULES,) if edit.kind == RULES else edit.key
        self._asked, self._previewing = 0, asyncio.Lock()
        with ui.element().classes("editor") as self.box:
            with widgets.stack():
                self._draw_bar()
                self.form_box = ui.element().classes("panel form")
            with ui.element("aside").classes("stack"):
                self.preview = preview_for(desk, self.key, self._ask_preview)
                self.caveat = evidence_panel(desk, self._save_if_needed)
        self._draw_form()
        desk.watch(self.box, self._follow_draft)

    def _draw_bar(self) -> None:
        with ui.element().classes("bar"):
            with widgets.line():
                self.title, self.state = widgets.heading(""), widgets.badge("")
                ui.space()
                if self.desk.may_edit:
                    self.discard_button = widgets.button("Discard", self._discard)
                    self.save_button = widgets.button("Save", self._save_if_needed, main=True)
            with widgets.line():
                widgets.note(dotted(self.path))
                widgets.small_button("History", lambda: dialogs.history(self.desk, self.key))
                if self.desk.may_edit and self.key[0] != RULES:
                    widgets.small_button(
                        "Duplicate", lambda: dialogs.begin_record(self.desk, self.key[0], self.edit.data)
                    )
                    widgets.small_button("Delete", self._delete)
            self.fault = widgets.fault()

    def _draw_form(self) -> None:
        with self.form_box.clear():
            self.form = Form(self.shape, self.edit.data, self.desk.names, self._changed if self.desk.may_edit else None)
        self._show_state()

    def _show_state(self) -> None:
        unsaved = self.edit.is_unsaved
        differs = any((each.kind, each.id) == self.key and is_own(each) for each in self.desk.draft.differences)
        state, tone = (
            ("Unsaved", "warn") if unsaved else ("Saved, not published", "") if differs else ("As published", "good")
        )
        self.title.text = self.edit.data.get("name") or widgets.words(self.key[1])
        self.state.text = state
        self.state.classes(replace=f"badge {tone}")
        self.caveat.visible = unsaved
        if self.desk.may_edit:
            self.save_button.enabled = self.discard_button.enabled = unsaved

    def _changed(self) -> None:
        self.desk.unsaved.keep(self.edit)
        self._show_state()
        self._ask_preview()

    def _adopt(self, edit: Edit) -> None:
        self.edit = edit
        self._draw_form()
        self._ask_preview()

    def _ask_preview(self) -> None:
        async def after_a_pause(asked: int) -> None:
            await asyncio.sleep(_PAUSE_SECONDS)
            async with self._previewing:
                if asked == self._asked and not self.box.is_deleted:
                    await self.show_preview()

        self._asked += 1
        background_tasks.create(after_a_pause(self._asked), context=self.box)

    async def show_preview(self) -> None:
        asked, data = self._asked, deepcopy(self.edit.data)
        try:
            found = await self.desk.api.preview(
                self.key, data if self.edit.is_unsaved else None, **self.preview.sampling
            )
        except RefusedError as error:
            if error.status not in (HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.NOT_FOUND):
                raise
            if asked == self._asked and not self.box.is_deleted:
                self._show_faults(error)
            return
        if asked == self._asked and not self.box.is_deleted:
            self._show_faults(None)
            self.preview.show(data, found)

    def _show_faults(self, error: RefusedError | None) -> None:
        own = self.path
        faults = [(tuple(field.path), field.message) for field in (error.fields if error else ())]
        here = [(path[len(own) :], message) for path, message in faults if path[: len(own)] == own]
        elsewhere = [f"{dotted(path)}: {message}" for path, message in faults if path[: len(own)] != own]
        self.form.show_faults(here)
        lines = [f"Cannot be saved: {counted(len(here), 'fault')}, marked below."] * bool(here)
        self.fault.text = "\n".join([*lines, *elsewhere[:5]] if faults or not error else error.problems)
        self.preview.mark(outdated=error is not None)

    async def _save_if_needed(self) -> bool:
        """Whether the draft now has all that the form holds."""
        edit, sent, api = self.edit, deepcopy(self.edit.data), self.desk.api
        if not edit.is_unsaved:
            return True
        try:
            record = await (
                api.create(self.key, sent) if edit.version is None else api.replace(self.key, edit.version, sent)
            )
        except RefusedError as error:
            if error.status == HTTPStatus.CONFLICT:
                await self._settle_conflict()
            elif error.status == HTTPStatus.UNPROCESSABLE_ENTITY:
                self._show_faults(error)
                ui.notify("Not saved. Your edits are still here.", type="negative")
            else:
                raise
            return False
        # What was typed while the save was under way stays unsaved.
        edit.version, edit.base = record.version, record.data
        if edit.data == sent != record.data:
            self._adopt(_edit_of(record))
        self.desk.unsaved.keep(self.edit)
        await self.desk.look()
        self._show_state()
        return True

    async def _settle_conflict(self) -> None:
        theirs = await saved_record(self.desk, self.key)
        if settled := await dialogs.conflict(self.desk, self.edit, theirs):
            self.desk.unsaved.keep(settled)
            self._adopt(settled)

    async def _follow_draft(self) -> None:
        record = None if self.edit.is_unsaved else await saved_record(self.desk, self.key)
        if record and not self.edit.is_unsaved and record.version > (self.edit.version or 0):
            self._adopt(_edit_of(record))
        self._show_state()
        self._ask_preview()

    async def _discard(self) -> None:
        if await widgets.confirm("Discard your edits?", "The record goes back to how the draft has it.", "Discard"):
            record = await saved_record(self.desk, self.key)
            self.desk.unsaved.drop(self.key)
            if record:
                self._adopt(_edit_of(record))
            else:
                ui.navigate.to(f"/content/{self.key[0]}")

    async def _delete(self) -> None:
        if await widgets.confirm(
            f"Delete {self.title.text}?", "It leaves the draft. Its history can bring it back.", "Delete"
        ):
            if self.edit.version is not None:
                await self.desk.api.delete(self.key, self.edit.version)
            self.desk.unsaved.drop(self.key)
            ui.navigate.to(f"/content/{self.key[0]}")
            await self.desk.look()
