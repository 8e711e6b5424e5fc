"""A kind's way out to a spreadsheet, and back."""

import re
from http import HTTPStatus

from nicegui import ui
from nicegui.events import UploadEventArguments

from echospire_sim.admin import widgets
from echospire_sim.admin.desk import Desk
from echospire_sim.admin.versions.changes import difference_list
from echospire_sim.analysis.display.wording import counted
from echospire_sim.service.remote.connection import RefusedError
from echospire_sim.service.web.envelope import MAX_BODY_BYTES

# A sheet's name says which draft it came from, so that it cannot undo later edits unnoticed.
_REVISION = re.compile(r"revision-([0-9]{1,9})\b")


async def export(desk: Desk, kind: str) -> None:
    revision, sheet = await desk.api.export_sheet(kind)
    ui.download.content(sheet, f"{kind}-revision-{revision}.csv", "text/csv")


async def bring_in(desk: Desk, kind: str) -> None:
    async def review(event: UploadEventArguments) -> None:
        sheet, warning = await event.file.read(), ""
        upload.reset()
        await desk.look()
        revision = desk.draft.revision
        try:
            if exported := _REVISION.search(event.file.name):
                warning = await _clash(desk, kind, sheet, int(exported[1]))
            found = await desk.api.import_sheet(kind, sheet, revision, dry_run=True)
        except RefusedError as error:
            with outcome.clear():
                widgets.fault(str(error))
            return
        with outcome.clear():
            widgets.fault(warning)
            with widgets.stack().classes("scrolling"):
                for line in found.notes:
                    widgets.note(line)
                difference_list(found.differences, linked=False)
            if found.differences:
                widgets.button(
                    "Import anyway" if warning else "Import", lambda: box.submit((sheet, revision)), main=True
                )

    with widgets.dialog(f"Import {kind}") as box:
        widgets.note("You will see what the sheet changes before it goes into the draft.")
        upload = ui.upload(
            label="Choose a CSV file, or drop one here",
            auto_upload=True,
            on_upload=review,
            max_file_size=MAX_BODY_BYTES - 1000,
        )
        upload.props("flat bordered").on_rejected(
            lambda: ui.notify(f"A sheet may have {MAX_BODY_BYTES // 10**6} MB.", type="negative")
        )
        outcome = widgets.stack()
        widgets.button("Cancel", box.close)
    if accepted := await box:
        done = await desk.api.import_sheet(kind, *accepted)
        ui.notify(f"The sheet is in the draft, which it changed in {counted(len(done.differences), 'record')}.")
        await desk.look()


async def _clash(desk: Desk, kind: str, sheet: bytes, revision: int) -> str:
    try:
        await desk.api.import_sheet(kind, sheet, revision, dry_run=True)
    except RefusedError as error:
        if error.status != HTTPStatus.CONFLICT:
            raise
        return f"This sheet is older than the draft, and would undo edits made since. {error}"
    return ""
