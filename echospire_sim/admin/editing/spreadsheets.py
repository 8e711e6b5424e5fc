"""The export of a kind to CSV, and its import."""

import re

from nicegui import ui
from nicegui.events import UploadEventArguments

from echospire_sim.admin import widgets
from echospire_sim.admin.differences import difference_list
from echospire_sim.admin.editing import dialogs
from echospire_sim.admin.page import PageContext
from echospire_sim.api.errors import ConflictError, RefusedError
from echospire_sim.api.models.common import MAX_BODY_BYTES
from echospire_sim.api.models.draft import Edited
from echospire_sim.formatting import counted

# A sheet's name says which draft it came from, so that it cannot undo later edits unnoticed.
_REVISION = re.compile(r"revision-([0-9]{1,9})\b")
_CHOOSER = """<button type="button" autofocus @click="props.pickFiles">Choose a CSV file, or drop one here</button>
<q-uploader-add-trigger />"""


async def export_csv(page: PageContext, kind: str) -> None:
    revision, sheet = await page.api.export_sheet(kind)
    ui.download.content(sheet, f"{kind}-revision-{revision}.csv", "text/csv")


async def import_csv(page: PageContext, kind: str) -> None:
    async def review(event: UploadEventArguments) -> None:
        sheet = await event.file.read()
        upload.reset()
        await page.refresh()
        revision, accept.visible = page.draft.revision, False
        try:
            found = await page.api.import_sheet(kind, sheet, revision, dry_run=True)
        except RefusedError as error:
            with outcome.clear():
                widgets.heading(f"{event.file.name} cannot be imported", 3)
                widgets.fault(str(error)).classes("scrolling")
            return
        exported = _REVISION.search(event.file.name)
        warning = await _clash(page, kind, sheet, int(exported[1]), found) if exported else ""
        with outcome.clear():
            widgets.heading(f"What {event.file.name} changes", 3)
            widgets.fault(warning)
            with widgets.stack().classes("scrolling"):
                for line in found.notes:
                    widgets.note(line)
                difference_list(found.differences, linked=False)
        reviewed[:] = [(sheet, revision)]
        accept.text, accept.visible = "Import anyway" if warning else "Import", bool(found.differences)

    reviewed: list[tuple[bytes, int]] = []
    with widgets.dialog(f"Import {kind}") as box:
        widgets.note("You will see what the sheet changes before it goes into the draft.")
        upload = ui.upload(auto_upload=True, on_upload=review, max_file_size=MAX_BODY_BYTES - 1000).classes("chooser")
        upload.add_slot("header", _CHOOSER)
        upload.on_rejected(lambda: ui.notify(f"A sheet may have {MAX_BODY_BYTES // 10**6} MB.", type="negative"))
        outcome = widgets.stack()
        accept = widgets.submit_row(box, "Import", lambda: box.submit(reviewed[0]))
        accept.visible = False
    if accepted := await box:
        await _take(page, kind, *accepted)


async def _take(page: PageContext, kind: str, sheet: bytes, revision: int) -> None:
    try:
        done = await page.api.import_sheet(kind, sheet, revision)
    except RefusedError as error:
        await dialogs.explain_refusal(page, "The sheet was not imported", error)
        return
    ui.notify(f"The sheet is in the draft, which it changed in {counted(len(done.differences), 'record')}.")
    await page.refresh()


async def _clash(page: PageContext, kind: str, sheet: bytes, revision: int, found: Edited) -> str:
    try:
        await page.api.import_sheet(kind, sheet, revision, dry_run=True)
    except ConflictError:
        if revision > page.draft.revision:
            return "This sheet's name gives a revision that the draft has not had. Is it from another server?"
        later = {record.id for record in await page.api.records(kind) if record.revision > revision}
        names = ", ".join(each.name for each in found.differences if each.kind == kind and each.id in later)
        return f"This sheet is older than the draft, and would undo edits made since{f' to {names}' * bool(names)}."
    return ""
