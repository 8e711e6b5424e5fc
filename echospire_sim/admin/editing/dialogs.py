"""What an editor asks in a box: a new record's id, how to settle a conflict, and which version to go back to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import deepcopy
from functools import partial

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.editing.record_links import fault_line, record_name
from echospire_sim.admin.forms.labels import path_label, value_label
from echospire_sim.admin.page import PageContext
from echospire_sim.admin.unsaved import UnsavedEdit
from echospire_sim.api.errors import ConflictError, RefusedError
from echospire_sim.api.models.draft import Record
from echospire_sim.api.models.records import Data, RecordKey
from echospire_sim.authoring.differences import field_changes
from echospire_sim.authoring.merging import MergeConflict, RecordMerge
from echospire_sim.ruleset.loading.changes import path_words
from echospire_sim.ruleset.schema.fields import checked_id


async def begin_record(page: PageContext, kind: str, data: Data) -> None:
    """Opens an editor on a copy of `data`, which is not in the draft until it is saved."""

    def submit() -> None:
        try:
            member = checked_id("_".join(written.value.split()))
        except ValueError as error:
            fault.text = f"Id: {error}"
            return
        if member in page.names[kind] or (kind, member) in page.unsaved.all():
            fault.text = f"{page.name(kind, member)} has that id already. Choose another."
        else:
            box.submit(member)

    with widgets.dialog(f"Add to {kind}") as box:
        widgets.note("Other records and saved games will know it by its id, which cannot be changed.")
        written, fault = widgets.text_input("Id").props("autofocus").on("keydown.enter", submit), widgets.fault()
        widgets.submit_row(box, "Start editing", submit)
    if member := await box:
        page.unsaved.keep(
            UnsavedEdit(kind=kind, id=member, data=deepcopy(data) | {"name": member.replace("_", " ").title()})
        )
        ui.navigate.to(widgets.record_path((kind, member)))


async def conflict(page: PageContext, mine: UnsavedEdit, theirs: Record | None) -> UnsavedEdit | None:
    """The edit to go on with, now on top of their version; or None to leave all as it is."""
    author = (await page.api.versions(mine.key))[0].user_name or "Someone"
    if theirs is None:
        message = "Your edits are still here. Keep them as a new record, and save again?"
        keeps = await widgets.confirm(f"{author} has deleted this record", message, "Keep mine")
        return mine.model_copy(update={"version": None, "base": None}) if keeps else None
    both = RecordMerge(mine.base, mine.data, theirs.data)
    with widgets.dialog(f"{author} has changed this record") as box:
        widgets.note("Nothing has been saved, and your edits are still here.")
        if both.lost:
            with ui.element().classes("banner"):
                widgets.heading("What keeping both would lose", 3)
                for overlap in both.lost:
                    widgets.text(_loss(overlap))
        else:
            widgets.text("Your changes and theirs fit together, so keeping both loses nothing.")
        widgets.heading("What they changed", 3)
        _changes(mine.base or {}, theirs.data)
        widgets.heading("What keeping both would change in theirs", 3)
        _changes(theirs.data, both.data)
        widgets.answers(box, "Keep both", "Drop mine")
    if not (answer := await box):
        return None
    data = deepcopy(both.data if answer == "Keep both" else theirs.data)
    return mine.model_copy(update={"version": theirs.version, "base": theirs.data, "data": data})


def _changes(before: Data, after: Data) -> None:
    with widgets.stack().classes("tight"):
        for change in field_changes(before, after, ()):
            path = tuple(int(word) if word.isdecimal() else word for word in path_words(change.path))
            with ui.element():
                widgets.text(f"{path_label(path)}: ", tag="span")
                widgets.text(value_label(change.before), tag="del")
                widgets.text(" → ", tag="span")
                widgets.text(value_label(change.after), tag="ins")
        widgets.note("Nothing." * (before == after))


def _loss(overlap: MergeConflict) -> str:
    what, mine, theirs = path_label(overlap.path), value_label(overlap.mine), value_label(overlap.theirs)
    if overlap.is_order:
        return f"{what}: their order gives way to yours."
    if overlap.mine is None:
        return f"{what}: you removed it, so their change to {theirs} is lost."
    if overlap.theirs is None:
        return f"{what}: they removed it, and it comes back as your {mine}."
    return f"{what}: their {theirs} gives way to your {mine}."


async def history(page: PageContext, key: RecordKey) -> None:
    versions = await page.api.versions(key)
    with widgets.dialog(f"History of {record_name(page, key)}") as box:
        with widgets.stack().classes("scrolling"):
            for version, earlier in zip(versions, [*versions[1:], None], strict=False):
                with widgets.row():
                    widgets.heading(f"Version {version.version}", 3)
                    widgets.note(f"{version.user_name or 'The shipped game'}, {widgets.timestamp(version.created_at)}")
                    if page.may_edit and version.data and version is not versions[0]:
                        widgets.button(f"Restore version {version.version}", partial(box.submit, version.version))
                if version.data and earlier and earlier.data:
                    _changes(earlier.data, version.data)
                elif earlier or version.version == 1:
                    widgets.note("Made." if version.data else "Deleted.")
        widgets.button("Close", box.close)
    if chosen := await box:
        await restore(page, key, versions[0].version, chosen)


async def restore(page: PageContext, key: RecordKey, latest: int, version: int) -> None:
    try:
        await page.api.roll_back_record(key, latest, version)
    except RefusedError as error:
        await explain_refusal(page, f"Version {version} was not restored", error)
        return
    await page.refresh()
    ui.notify(f"Version {version} of {record_name(page, key)} is in the draft.")


@asynccontextmanager
async def explanation(title: str) -> AsyncIterator[None]:
    """A box that says why something was not done, and may link to the records that stand in the way."""
    with widgets.dialog(title) as box:
        with widgets.stack().classes("scrolling"):
            yield
        with widgets.row().classes("end"):
            widgets.button("Close", box.close)
    await box


async def explain_refusal(page: PageContext, title: str, error: RefusedError) -> None:
    """Explains a conflict or the faults of content. Any other error is raised again."""
    if not (isinstance(error, ConflictError) or error.fields):
        raise error
    await page.refresh()
    async with explanation(title):
        changed = "Someone has changed the record meanwhile. Look at their change, and then try again."
        widgets.text("The draft would have had these faults." if error.fields else changed)
        for fault in error.fields:
            fault_line(page, fault)
