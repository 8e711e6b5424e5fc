"""The paired comparison of the draft with what is published, which stands beside each editor and the publish page."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.jobs import JobList
from echospire_sim.admin.desk import Desk
from echospire_sim.api.models.jobs import JobState, JobStatus
from echospire_sim.api.models.versions import DraftState
from echospire_sim.formatting import counted

_RUNS = {runs: f"{runs:,}" for runs in (200, 500, 2000, 10_000)}
_MOST_SHOWN = 3


def evidence_panel(desk: Desk, save: Callable[[], Awaitable[bool]] | None = None) -> ui.element:
    """`save` puts an editor's edits in the draft first. The result is a note to show while it has any."""

    async def compare() -> None:
        if save and not await save():
            return
        await desk.look()
        if desk.draft.hash == desk.draft.published:
            ui.notify("The draft is as published. Change something first.")
            return
        await desk.api.queue(kind="compare", runs=chosen["runs"], classes=chosen["classes"] or None)
        await jobs.refresh()

    def describe() -> None:
        changes = len(desk.draft.differences)
        scope = f" It differs in {counted(changes, 'record')}." if changes else " They are the same now."
        about.text = f"Plays the whole draft and the live game on the same seeds.{scope}"

    chosen = desk.choices.setdefault("evidence", {"runs": 2000, "classes": []})
    chosen["classes"] = [hero for hero in chosen["classes"] if hero in desk.names["classes"]]
    with widgets.panel("What does this change do?"):
        about = widgets.note("")
        if desk.may_edit:
            with widgets.line().classes("knobs"):
                widgets.select(
                    "Runs a pair", _RUNS, chosen["runs"], on_change=lambda event: chosen.update(runs=event.value)
                )
                classes = widgets.select("Only classes", desk.names["classes"], chosen["classes"], multiple=True)
                classes.on_value_change(lambda event: chosen.update(classes=event.value))
                widgets.button("Compare", compare, main=True)
        caveat = widgets.text("No result here includes your unsaved edits. Comparing saves them first.", "banner")
        empty = "No draft has been compared with the live game yet."
        jobs = JobList(desk, lambda: _comparisons(desk), empty, for_draft=True)
    caveat.visible = False
    desk.watch(about, describe)
    describe()
    return caveat


async def has_evidence(desk: Desk, draft: DraftState) -> bool:
    jobs = await desk.api.jobs(kind="compare", content=draft.hash, status=JobStatus.DONE)
    for job in jobs:
        if job.against == draft.published and (await desk.api.results(job.id))["verdict"] != "untested":
            return True
    return False


async def _comparisons(desk: Desk) -> list[JobState]:
    """Those of this very draft come first, however old they are."""
    own = await desk.api.jobs(kind="compare", content=desk.draft.hash, limit=_MOST_SHOWN)
    jobs = {job.id: job for job in [*own, *await desk.api.jobs(kind="compare", limit=_MOST_SHOWN)]}
    return [*jobs.values()][:_MOST_SHOWN]
