"""Jobs as they run and end. Each says which snapshot it measured, and whether that still matters."""

import time
from collections.abc import Awaitable, Callable
from uuid import UUID

from nicegui import ui
from rich.filesize import decimal

from echospire_sim.admin import widgets
from echospire_sim.admin.balance import labels
from echospire_sim.admin.balance.job_results import outcome
from echospire_sim.admin.page import POLL_SECONDS, PageContext, draft_name
from echospire_sim.api.errors import NotFoundError
from echospire_sim.api.models.jobs import UNFINISHED, JobState, JobStatus
from echospire_sim.api.models.versions import DraftState
from echospire_sim.formatting import counted

_PROGRESS_SECONDS = 0.7
_MOST_WATCHED = 20
_PAGE = 8
_TITLES = {"collect": "People's runs of", "seeds": "Daily seeds for", "train": "Training on", "review": "A run of"}
# Their stages count other things than runs.
_IN_STEPS = ("seeds", "review")
FetchJobs = Callable[[], Awaitable[list[JobState]]]


def is_between_versions(job: JobState) -> bool:
    """Whether it names a publication by its number, and so is about that one whatever is live."""
    return any(isinstance(job.request.get(side), int) for side in ("content", "against"))


def freshness(job: JobState, draft: DraftState, for_draft: bool) -> tuple[str, str]:
    """A badge's words and tone. What is live is no evidence for a draft that has moved on from it."""
    if job.kind in ("train", "review") or (is_between_versions(job) and job.request["content"] != "draft"):
        return "", ""
    if job.content == draft.published and (job.content == draft.hash or not for_draft):
        return "Live", "good"
    if job.content == draft.hash and (job.against in (None, draft.published) or is_between_versions(job)):
        return "Current draft", "good"
    return "Stale", "warn"


def measured(page: PageContext, job: JobState) -> str:
    asked = job.request.get("content")
    was_draft = asked == "draft" and (job.against is not None or job.kind == "train")
    name = draft_name(job.content) if was_draft else page.version_name(asked, job.content)
    if job.against:
        return f"{name.capitalize()} against {page.version_name(job.request['against'], job.against)}"
    return f"{_TITLES.get(job.kind, f'{job.kind.capitalize()} of')} {name}"


def job_panel(page: PageContext, title: str, kind: str | None = None) -> "JobList":
    """The latest jobs of one kind or of all, with a way to earlier ones."""
    shown = _PAGE

    async def newest() -> list[JobState]:
        found = await page.api.jobs(kind=kind, limit=shown + 1)
        if kind is None:
            storage = await page.api.storage()
            room.text = f"Results take {decimal(storage.size)}, in {counted(storage.jobs, 'job')}." * (storage.jobs > 0)
        more.visible = len(found) > shown
        return found[:shown]

    async def show_more() -> None:
        nonlocal shown
        shown += _PAGE
        await jobs.refresh()

    with widgets.panel(title):
        room = widgets.note("")
        jobs = JobList(page, newest, "There are none yet." if kind else "There are no jobs.")
        more = widgets.button("Show earlier ones", show_more)
        more.visible = False
    return jobs


class JobList:
    """Its cards change in place, so that what is open in one stays open."""

    def __init__(self, page: PageContext, fetch: FetchJobs, empty: str = "", for_draft: bool = False) -> None:
        self._page, self._fetch, self._cards = page, fetch, dict[UUID, _JobCard]()
        self._due, self._for_draft = 0.0, for_draft
        with widgets.stack():
            self._empty, self._box = widgets.note(empty), widgets.stack()
            widgets.poll(_PROGRESS_SECONDS, self._tick, immediate=True)
        self._empty.visible = False
        page.watch(self._box, self.refresh)

    async def _tick(self) -> None:
        if time.monotonic() >= self._due:
            await self.refresh()

    async def refresh(self) -> None:
        self._due = time.monotonic() + POLL_SECONDS
        jobs = await self._fetch()
        if self._box.is_deleted:
            return
        if any(job.status in UNFINISHED for job in jobs):
            self._due = 0
        self._empty.visible = not jobs
        for gone in self._cards.keys() - {job.id for job in jobs}:
            self._cards.pop(gone).box.delete()
        for place, job in enumerate(jobs):
            if job.id not in self._cards:
                with self._box:
                    self._cards[job.id] = _JobCard(self._page, job, self.refresh)
                self._cards[job.id].box.move(target_index=place)
        for card, job in [(self._cards[job.id], job) for job in jobs]:
            await card.show(job, *freshness(job, self._page.draft, self._for_draft))


class _JobCard:
    def __init__(self, page: PageContext, job: JobState, refresh: Callable[[], Awaitable[None]]) -> None:
        self._page, self._job, self._refresh = page, job, refresh
        # The status whose ending is drawn.
        self._drawn: JobStatus | None = None
        with widgets.stack().classes("tight entry job") as self.box:
            with widgets.row():
                self._title, self._badge = widgets.heading("", 3), widgets.badge("")
                ui.space()
                self._size = widgets.note("")
                self._delete = widgets.small_button("Delete results", self._ask_to_delete)
                self._delete.visible = False
            started = f"Started by {job.user_name}, {widgets.timestamp(job.created_at)}"
            widgets.note(f"{labels.selection_label(page, job.request)}. {started}.")
            with widgets.stack().classes("tight") as self._body:
                self._bar = ui.linear_progress(0, show_value=False, size="8px").props("rounded aria-label=Progress")
                with widgets.row():
                    self._stage = widgets.note("")
                    if page.may_edit:
                        widgets.small_button("Cancel", self._cancel)

    async def show(self, job: JobState, mark: str, tone: str) -> None:
        self._title.text, self._badge.text = measured(self._page, job), mark
        self._badge.classes(replace=f"badge {tone}" if mark else "hidden")
        self._body.classes(**{"add" if tone == "warn" else "remove": "faded"})
        self._job, self._size.text = job, decimal(job.size) if job.size else ""
        is_gone = job.status == JobStatus.DELETED and job.size == 0
        self._delete.visible = self._page.may_edit and job.status not in UNFINISHED and not is_gone
        if self._is_drawn(job):
            return
        if job.status in UNFINISHED:
            self._bar.value = job.done / max(1, job.total)
            waiting = "Waiting its turn" if job.status == JobStatus.QUEUED else job.stage or "Starting"
            unit = "" if job.kind in _IN_STEPS else " runs"
            self._stage.text = waiting + f": {job.done:,} of {job.total:,}{unit}" * (job.total > 0)
            return
        try:
            draw = await outcome(self._page, job) if job.status == JobStatus.DONE else None
        except NotFoundError:
            # It has been deleted since it was listed.
            return
        if self._is_drawn(job):
            return
        self._drawn = job.status
        with self._body.clear():
            if draw:
                draw()
            elif job.error:
                widgets.fault(job.error)
            elif job.status == JobStatus.DELETED:
                widgets.note("Its results have been deleted.")
            else:
                # An earlier release did not keep who.
                widgets.note(f"Cancelled by {job.cancelled_by_name}." if job.cancelled_by_name else "Cancelled.")

    async def _cancel(self) -> None:
        await self._page.api.cancel(self._job.id)
        await self._refresh()

    def _is_drawn(self, job: JobState) -> bool:
        """Only a deletion follows an ending, though an older answer may arrive late."""
        return self.box.is_deleted or (self._drawn is not None and job.status != JobStatus.DELETED)

    async def _ask_to_delete(self) -> None:
        job = self._job
        files = f", and {decimal(job.size)} of files," if job.size else ""
        message = (
            f"{measured(self._page, job)}, {widgets.timestamp(job.created_at)}.\n"
            f"Its figures{files} will be removed for everyone, and cannot be brought back."
        )
        message += " Its proposals stay." * (job.kind in ("sweep", "tune"))
        message += " Weights that are in the draft or published stay." * (job.kind == "train")
        message += " It leaves the dashboard and its history." * (job.kind == "sweep" and job.status == JobStatus.DONE)
        with self.box.client.content:
            if await widgets.confirm("Delete this job's results?", message, "Delete"):
                try:
                    await self._page.api.delete_job(job.id)
                finally:
                    await self._refresh()


class RunningJobs:
    """Lists the jobs of these kinds that are under way, and those that fail while the page is open."""

    def __init__(self, page: PageContext, kinds: tuple[str, ...], on_change: Callable[[], Awaitable[None]]) -> None:
        """`on_change` is called when one is done or deleted, however soon after it was queued."""
        self._page, self._kinds, self._on_change = page, kinds, on_change
        self._done: set[UUID] | None = None
        self.watched: set[UUID] = set()
        self.list = JobList(page, self._fetch)

    async def _fetch(self) -> list[JobState]:
        jobs = [job for kind in self._kinds for job in await self._page.api.jobs(kind=kind, limit=_MOST_WATCHED)]
        self.watched |= {job.id for job in jobs if job.status in UNFINISHED}
        known, self._done = self._done, {job.id for job in jobs if job.status == JobStatus.DONE}
        if known != self._done:
            await self._on_change()
        return [job for job in jobs if job.id in self.watched and job.status in (*UNFINISHED, JobStatus.FAILED)]
