"""The editor of one record: its form, its preview, and the comparison of the draft."""

import asyncio
from contextlib import suppress
from copy import deepcopy
from functools import partial

from nicegui import background_tasks, ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.draft_comparison import comparison_panel
from echospire_sim.admin.editing import dialogs
from echospire_sim.admin.editing.deleting import delete_record
from echospire_sim.admin.editing.tab_sync import TabSync
from echospire_sim.admin.editing.undo import Removal, UndoStack
from echospire_sim.admin.editing.uses import UsesPanel
from echospire_sim.admin.editing.validation import ValidationMessages
from echospire_sim.admin.forms.blocks import Fields
from echospire_sim.admin.forms.choices import Choices
from echospire_sim.admin.forms.form import Listeners, RecordForm
from echospire_sim.admin.forms.schema import FieldSchema
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.previews import PREVIEWS
from echospire_sim.admin.previews.text import TextPreview
from echospire_sim.admin.unsaved import UnsavedEdit
from echospire_sim.api.errors import ConflictError, InvalidError, NotFoundError, RefusedError
from echospire_sim.api.models.draft import Record
from echospire_sim.api.models.records import RULES, RecordKey
from echospire_sim.errors import dotted, typed_id
from echospire_sim.formatting import humanize

# Changes that come together share a preview. So do all that come while one is being made.
_PAUSE_SECONDS = 0.05
_TAB_SECONDS = 1


async def draw(page: PageContext, key: RecordKey) -> None:
    key = key[0], typed_id(key[1])
    if (edit := await _current_edit(page, key)) is None:
        widgets.note(f"The draft has no {dotted(key)}.")
        if key[0] in page.names:
            widgets.button("History", lambda: dialogs.history(page, key))
            page.watch(ui.element(), lambda: ui.navigate.reload() if key[1] in page.names[key[0]] else None)
        return
    editor = Editor(page, FieldSchema.of_record(await page.schema(key[0])), edit, await page.api.fitting())
    await editor.show_preview()
    await editor.uses.load()
    if edit.is_unsaved:
        await editor.follow_draft()


async def saved_record(page: PageContext, key: RecordKey) -> Record | None:
    with suppress(NotFoundError, InvalidError):
        return await page.api.record(key)
    return None


async def _current_edit(page: PageContext, key: RecordKey) -> UnsavedEdit | None:
    if page.may_edit and (edit := page.unsaved.all().get(key)):
        return edit
    return _edit_of(record) if (record := await saved_record(page, key)) else None


def _edit_of(record: Record) -> UnsavedEdit:
    return UnsavedEdit(
        kind=record.kind, id=record.id, version=record.version, base=record.data, data=deepcopy(record.data)
    )


class Editor:
    def __init__(self, page: PageContext, shape: FieldSchema, edit: UnsavedEdit, fitting: dict[str, list[str]]) -> None:
        self.page, self.shape, self.edit, self.key, self._fitting = page, shape, edit, edit.key, fitting
        self._asked, self._previewing = 0, asyncio.Lock()
        self._tabs = TabSync(page.unsaved, edit)
        # In the draft, where None is no record.
        self._latest_version = edit.version
        with ui.element().classes("editor") as self.box:
            with widgets.stack():
                self._draw_bar()
                self.form_box = ui.element().classes("panel form")
            with ui.element("aside").classes("stack"):
                self.preview = PREVIEWS.get(self.key[0], TextPreview)(page, self._ask_preview)
                self.uses = UsesPanel(page, self.key)
                self.unsaved_banner = comparison_panel(page, self._save_if_needed)
            if page.may_edit:
                widgets.poll(_TAB_SECONDS, self._watch_tabs)
        self._draw_form()
        page.watch(self.box, self.follow_draft)

    def _draw_bar(self) -> None:
        with ui.element().classes("bar"):
            with widgets.row():
                self.title, self.state = widgets.heading(""), widgets.badge("")
                ui.space()
                if self.page.may_edit:
                    self.discard_button = widgets.button("Discard", self._discard)
                    self.save_button = widgets.button("Save", self._save_if_needed, main=True)
            with widgets.row():
                widgets.note(RULES if self.key[0] == RULES else dotted(self.key))
                widgets.small_button("History", lambda: dialogs.history(self.page, self.key))
                if self.page.may_edit and self.key[0] != RULES:
                    duplicate = partial(dialogs.begin_record, self.page, self.key[0])
                    widgets.small_button("Duplicate", lambda: duplicate(self.edit.data))
                    widgets.small_button("Delete", self._delete)
                self._undo_stack = UndoStack(self._put_back)
            self._conflict = widgets.text("", "banner")
            self.messages = ValidationMessages(self.page, self.key)

    def _draw_form(self) -> None:
        choices = Choices(self.key, self.edit.data, self.page.names, self._fitting)
        listeners = Listeners(self._changed, lambda paths, before: self._undo_stack.add(paths, before, self.edit.data))
        self.form = RecordForm(choices, listeners if self.page.may_edit else None)
        with self.form_box.clear():
            Fields(self.form, (), self.shape, self.edit.data)
        self._show_state()

    def _show_state(self) -> None:
        unsaved, (state, tone) = self.edit.is_unsaved, self._badge_state()
        what = "deleted from" if self._latest_version is None else "changed in"
        self._conflict.text = f"This record has been {what} the draft since your edits began. Save to settle that."
        self._conflict.visible = unsaved and self._latest_version != self.edit.version
        self.title.text = self.edit.data.get("name") or humanize(self.key[1])
        self.state.text = state
        self.state.classes(replace=f"badge {tone}")
        self.unsaved_banner.visible = unsaved
        if self.page.may_edit:
            self.save_button.enabled = self.discard_button.enabled = unsaved

    def _badge_state(self) -> tuple[str, str]:
        if self.edit.is_unsaved:
            return "Unsaved", "warn"
        if self._latest_version is None:
            return "Deleted", "bad"
        return ("Saved, not published", "") if self.key in self.page.changed else ("As published", "good")

    def _follow_tabs(self) -> None:
        if (both := self._tabs.joined(self.edit)) != self.edit:
            self._latest_version = max(self._latest_version or 0, both.version or 0) or None
            self._adopt(both)

    async def _watch_tabs(self) -> None:
        self._follow_tabs()
        if self._tabs.is_settled_elsewhere(self.edit):
            record = await saved_record(self.page, self.key)
            if self._tabs.is_settled_elsewhere(self.edit) and not self.box.is_deleted:
                self._reopen(record)
                self.page.unsaved.on_change()

    def _reopen(self, record: Record | None) -> None:
        if record:
            self._latest_version = record.version
            self._adopt(_edit_of(record))
            self._tabs.begin(self.edit)
        else:
            ui.navigate.to(f"/content/{self.key[0]}")

    def _keep(self) -> None:
        self._follow_tabs()
        self._tabs.keep(self.edit)

    def _changed(self) -> None:
        self._keep()
        self._show_state()
        self._ask_preview()

    def _adopt(self, edit: UnsavedEdit) -> None:
        self.edit = edit
        self._draw_form()
        self._ask_preview()

    async def _put_back(self, removal: Removal) -> None:
        if not self.box.is_deleted:
            self._adopt(self.edit.model_copy(update={"data": removal.undone(self.edit.data)}))
            self._keep()
            self.form.focus(removal.path)
        elif edit := await _current_edit(self.page, self.key):
            # A toast outlasts its page.
            self.page.unsaved.keep(edit.model_copy(update={"data": removal.undone(edit.data)}))
            ui.navigate.to(widgets.record_path(self.key))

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
        unsaved = data if self.edit.is_unsaved else None
        try:
            found = await self.page.api.preview(self.key, unsaved, **self.preview.sampling)
        except (InvalidError, NotFoundError) as error:
            if asked == self._asked and not self.box.is_deleted:
                self._show_faults(error)
            return
        if asked == self._asked and not self.box.is_deleted:
            self.messages.show_warnings(self.form, found.warnings)
            self.form.show_defaults(found.defaults)
            self.preview.mark(outdated=False)
            self.preview.show(data, found)

    def _show_faults(self, error: RefusedError) -> None:
        self.messages.show_faults(self.form, error)
        self.preview.mark(outdated=True)

    async def _save_if_needed(self) -> bool:
        """Whether the draft now has all that the form holds."""
        self._follow_tabs()
        edit, sent, api = self.edit, deepcopy(self.edit.data), self.page.api
        if not edit.is_unsaved:
            return True
        try:
            record = await (
                api.create(self.key, sent) if edit.version is None else api.replace(self.key, edit.version, sent)
            )
        except ConflictError:
            await self._settle_conflict()
            return False
        except InvalidError as error:
            self._show_faults(error)
            ui.notify("Not saved. Your edits are still here.", type="negative")
            return False
        # What was typed while the save was under way stays unsaved.
        self.edit.version, self.edit.base, self._latest_version = record.version, record.data, record.version
        if self.edit.data == sent != record.data:
            self._adopt(_edit_of(record))
        self._keep()
        await self.page.refresh()
        self._show_state()
        return True

    async def _settle_conflict(self) -> None:
        theirs = await saved_record(self.page, self.key)
        if settled := await dialogs.conflict(self.page, self.edit, theirs):
            self._latest_version = settled.version
            self._adopt(settled)
            self._keep()
            if settled.is_unsaved:
                ui.notify("Not saved yet. Look it over, and save again.")

    async def follow_draft(self) -> None:
        record, self._fitting = await saved_record(self.page, self.key), await self.page.api.fitting()
        self.form.choices.names, self.form.choices.fitting = self.page.names, self._fitting
        if self.box.is_deleted or (record and record.version < (self.edit.version or 0)):
            return
        self._latest_version = record.version if record else None
        if record and record.version != self.edit.version and not self.edit.is_unsaved:
            self._reopen(record)
        self._show_state()
        self._ask_preview()

    async def _discard(self) -> None:
        if await widgets.confirm("Discard your edits?", "The record goes back to how the draft has it.", "Discard"):
            record = await saved_record(self.page, self.key)
            self.page.unsaved.drop(self.key)
            self._undo_stack.forget()
            self._reopen(record)

    async def _delete(self) -> None:
        version = None if self._latest_version is None else self.edit.version
        if await delete_record(self.page, self.key, self.title.text, version):
            self.page.unsaved.drop(self.key)
            ui.navigate.to(f"/content/{self.key[0]}")
            await self.page.refresh()
