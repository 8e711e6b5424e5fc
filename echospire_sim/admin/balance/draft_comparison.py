"""The paired comparison of the draft with what is published, which stands beside each editor and the publish page."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.jobs import JobList
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.jobs import JobState, JobStatus
from echospire_sim.api.models.versions import DraftState
from echospire_sim.formatting import counted

_RUNS = {runs: f"{runs:,}" for runs in (200, 500, 2000, 10_000)}
_MOST_SHOWN = 3


def comparison_panel(page: PageContext, save: Callable[[], Awaitable[bool]] | None = None) -> ui.element:
    """`save` puts an editor's edits in the draft first. The result is a note to show while it has any."""

    async def compare() -> None:
        if save and not await save():
            return
        await page.refresh()
        if page.draft.hash == page.draft.published:
            ui.notify("The draft is as published. Change something first.")
            return
        await page.api.queue(kind="compare", runs=chosen["runs"], classes=chosen["classes"] or None)
        await jobs.refresh()

    def describe() -> None:
        changes = len(page.draft.differences)
        scope = f" It differs in {counted(changes, 'record')}." if changes else " They are the same now."
        about.text = f"Plays the whole draft and the live game on the same seeds.{scope}"

    chosen = page.choices.setdefault("comparison", {"runs": 2000, "classes": []})
    chosen["classes"] = [hero for hero in chosen["classes"] if hero in page.names["classes"]]
    with widgets.panel("What does this change do?"):
        about = widgets.note("")
        if page.may_edit:
            with widgets.row().classes("controls"):
                widgets.select(
                    "Runs a pair", _RUNS, chosen["runs"], on_change=lambda event: chosen.update(runs=event.value)
                )
                classes = widgets.select("Only classes", page.names["classes"], chosen["classes"], multiple=True)
                classes.on_value_change(lambda event: chosen.update(classes=event.value))
                widgets.button("Compare", compare, main=True)
        unsaved_banner = widgets.text(
            "No result here includes your unsaved edits. Comparing saves them first.", "banner"
        )
        empty = "No draft has been compared with the live game yet."
        jobs = JobList(page, lambda: _comparisons(page), empty, for_draft=True)
    unsaved_banner.visible = False
    page.watch(about, describe)
    describe()
    return unsaved_banner


async def is_compared_with_live(page: PageContext, draft: DraftState) -> bool:
    jobs = await page.api.jobs(kind="compare", content=draft.hash, status=JobStatus.DONE)
    for job in jobs:
        if job.against == draft.published and (await page.api.results(job.id))["verdict"] != "untested":
            return True
    return False


async def _comparisons(page: PageContext) -> list[JobState]:
    """Those of this very draft come first, however old they are."""
    own = await page.api.jobs(kind="compare", content=page.draft.hash, limit=_MOST_SHOWN)
    jobs = {job.id: job for job in [*own, *await page.api.jobs(kind="compare", limit=_MOST_SHOWN)]}
    return [*jobs.values()][:_MOST_SHOWN]
