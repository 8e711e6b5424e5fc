"""The paired comparison of the draft with what is published, which stands beside each editor and the publish page."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.jobs import JobList, is_between_versions
from echospire_sim.admin.page import PageContext
from echospire_sim.api.models.jobs import JobState, JobStatus
from echospire_sim.api.models.records import Data
from echospire_sim.api.models.versions import DraftState
from echospire_sim.formatting import counted

_RUNS = {0: "Until clear"} | {runs: f"{runs:,}" for runs in (200, 500, 2000, 10_000)}
_MOST_SHOWN = 3


def comparison_panel(page: PageContext, save: Callable[[], Awaitable[bool]] | None = None) -> ui.element:
    """`save` puts an editor's edits in the draft first. The result is a note to show while it has any."""

    async def compare(selection: Data) -> None:
        if save and not await save():
            return
        await page.refresh()
        if page.draft.hash == page.draft.published and not page.draft.retrained:
            ui.notify("The draft is as published. Change something first.")
            return
        await page.api.queue(kind="compare", **selection)
        await jobs.refresh()

    def describe() -> None:
        changes = len(page.draft.differences)
        parts = [counted(changes, "record")] * bool(changes) + ["its weights"] * bool(page.draft.retrained)
        scope = f" It differs in {' and '.join(parts)}." if parts else " They are the same now."
        about.text = f"Plays the whole draft and the live game on the same seeds.{scope}"

    with widgets.panel("What does this change do?"):
        about = widgets.note("")
        comparison_controls(page, "Compare", compare)
        unsaved_banner = widgets.text(
            "No result here includes your unsaved edits. Comparing saves them first.", "banner"
        )
        empty = "No draft has been compared with the live game yet."
        jobs = JobList(page, lambda: _comparisons(page), empty, for_draft=True)
    unsaved_banner.visible = False
    page.watch(about, describe)
    describe()
    return unsaved_banner


def comparison_controls(page: PageContext, label: str, start: Callable[[Data], Awaitable[None]]) -> None:
    """`start` is given the job's runs and classes."""
    if not page.may_edit:
        return
    chosen = page.choices.setdefault("comparison", {"runs": 0, "classes": []})
    chosen["classes"] = [hero for hero in chosen["classes"] if hero in page.names["classes"]]
    with widgets.row().classes("controls"):
        widgets.select("Runs a pair", _RUNS, chosen["runs"], on_change=lambda event: chosen.update(runs=event.value))
        classes = widgets.select("Only classes", page.names["classes"], chosen["classes"], multiple=True)
        classes.on_value_change(lambda event: chosen.update(classes=event.value))
        widgets.button(label, lambda: start({name: value for name, value in chosen.items() if value}), main=True)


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
    return [job for job in jobs.values() if not is_between_versions(job)][:_MOST_SHOWN]
