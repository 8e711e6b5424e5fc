"""What an editor asks in a box: a new record's id, how to settle a conflict, and which version to go back to."""

from copy import deepcopy
from functools import partial

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.desk import Desk
from echospire_sim.admin.editing.unsaved import Edit, merged
from echospire_sim.admin.versions.changes import field_table
from echospire_sim.ruleset.fields import checked_id
from echospire_sim.ruleset.tools.differences import field_changes
from echospire_sim.service.content.draft import Record
from echospire_sim.service.content.records import Data, RecordKey


async def begin_record(desk: Desk, kind: str, data: Data) -> None:
    """Opens an editor on a copy of `data`, which is not in the draft until it is saved."""

    def submit() -> None:
        try:
            member = checked_id("_".join(written.value.split()))
        except ValueError as error:
            fault.text = str(error).capitalize()
            return
        if member in desk.names[kind] or (kind, member) in desk.unsaved.all():
            fault.text = f"{member} is there already."
        else:
            box.submit(member)

    with widgets.dialog(f"Add to {kind}") as box:
        widgets.note("Other records and saved games will know it by its id, which cannot be changed.")
        written, fault = widgets.text_input("Id").props("autofocus").on("keydown.enter", submit), widgets.fault()
        with widgets.line().classes("end"):
            widgets.button("Cancel", box.close)
            widgets.button("Start editing", submit, main=True)
    if member := await box:
        desk.unsaved.keep(Edit(kind=kind, id=member, data=deepcopy(data) | {"name": member.replace("_", " ").title()}))
        ui.navigate.to(widgets.record_path((kind, member)))


async def conflict(desk: Desk, mine: Edit, theirs: Record | None) -> Edit | None:
    """The edit to go on with, now on top of their version; or None to leave all as it is."""
    author = (await desk.api.versions(mine.key))[0].user_name or "Someone"
    if theirs is None:
        message = "Your edits are still here. Keep them as a new record, and save again?"
        keeps = await widgets.confirm(f"{author} has deleted this record", message, "Keep mine")
        return mine.model_copy(update={"version": None, "base": None}) if keeps else None
    both = merged(mine.base, mine.data, theirs.data)
    with widgets.dialog(f"{author} has changed this record") as box:
        widgets.note("Nothing has been saved, and your edits are still here.")
        widgets.heading("What they changed", 3)
        field_table(field_changes(mine.base or {}, theirs.data, ()))
        widgets.heading("What keeping both would change in theirs", 3)
        field_table(field_changes(theirs.data, both, ()))
        widgets.answers(box, "Keep both", "Drop mine")
    if not (answer := await box):
        return None
    data = deepcopy(both if answer == "Keep both" else theirs.data)
    return mine.model_copy(update={"version": theirs.version, "base": theirs.data, "data": data})


async def history(desk: Desk, key: RecordKey) -> None:
    versions = await desk.api.versions(key)
    with widgets.dialog(f"History of {desk.name(*key)}") as box:
        with widgets.stack().classes("scrolling"):
            for version, earlier in zip(versions, [*versions[1:], None], strict=False):
                with widgets.line():
                    widgets.heading(f"Version {version.version}", 3)
                    widgets.note(f"{version.user_name or 'The shipped game'}, {widgets.moment(version.created_at)}")
                    if desk.may_edit and version.data and version is not versions[0]:
                        widgets.button(f"Restore version {version.version}", partial(box.submit, version.version))
                if version.data and earlier and earlier.data:
                    field_table(field_changes(earlier.data, version.data, ()))
                elif earlier or version.version == 1:
                    widgets.note("Made." if version.data else "Deleted.")
        widgets.button("Close", box.close)
    if chosen := await box:
        await desk.api.roll_back_record(key, versions[0].version, chosen)
        await desk.look()
        ui.notify(f"Version {chosen} is in the draft.")
