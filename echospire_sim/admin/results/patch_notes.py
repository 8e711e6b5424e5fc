"""What each change between two versions did, and the way to the whole page."""

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.records import Data

_MOST_SHOWN = 5


def draw(page: PageContext, job: JobState, results: Data) -> None:
    async def download() -> None:
        sides = (
            page.version_name(job.request["against"], job.against or ""),
            page.version_name(job.request["content"], job.content),
        )
        name = "patch notes {} to {}.html".format(*sides).replace(" ", "-")
        ui.download.content(await page.api.patch_notes(job.id), name)

    changes = results["patch_notes"]["changes"]
    with widgets.stack().classes("patch-notes"):
        for change in changes[:_MOST_SHOWN]:
            with widgets.stack().classes("tight"):
                widgets.text(change["title"], "verdict")
                for line in change["lines"]:
                    widgets.text(line)
                widgets.note(change["summary"])
        if len(changes) > _MOST_SHOWN:
            widgets.note(f"The patch notes have {len(changes) - _MOST_SHOWN:,} more.")
        with widgets.row():
            ui.link("Read the patch notes", f"/notes/{job.id}", new_tab=True)
            widgets.small_button("Download them", download)
