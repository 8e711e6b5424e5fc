"""Suggested changes: to accept, modify or dismiss, and then to see verified."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import groupby
from uuid import UUID

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance import labels
from echospire_sim.admin.balance.jobs import JobList, RunningJobs
from echospire_sim.admin.balance.modify_dialog import modify
from echospire_sim.admin.differences import field_table
from echospire_sim.admin.page import POLL_SECONDS, PageContext
from echospire_sim.api.errors import ConflictError
from echospire_sim.api.models.jobs import JobState
from echospire_sim.api.models.proposals import ProposalState, ProposalStatus
from echospire_sim.api.models.records import Data, record_of_path
from echospire_sim.authoring.differences import FieldChange, shown

_MOST = dict.fromkeys(ProposalStatus, 10) | {ProposalStatus.OPEN: 200, ProposalStatus.ACCEPTED: 100}
_CAUSES = ("overpowered", "underpowered", "overtuned")
_MOVED = "What it changes has been edited since it was measured, so its evidence may not hold."


async def draw(page: PageContext) -> None:
    await _Proposals(page).load()


def is_in_draft(page: PageContext, accepted: ProposalState) -> bool:
    return not accepted.undone and any(record_of_path(path) in page.changed for path in accepted.accepted_changes or ())


class _Proposals:
    def __init__(self, page: PageContext) -> None:
        self.page, self._loads = page, 0
        self._drawn: dict[ProposalStatus, object] = {}
        RunningJobs(page, ("sweep", "tune"), self.load)
        with ui.element().classes("halves") as self._box:
            waiting = widgets.stack().props("tabindex=-1").classes("waiting")
            with widgets.stack():
                self._parts: dict[ProposalStatus, tuple[ui.element, Callable[[list[ProposalState]], None]]] = {
                    ProposalStatus.OPEN: (waiting, self._waiting),
                    ProposalStatus.ACCEPTED: (widgets.stack(), self._accepted),
                    ProposalStatus.PUBLISHED: (widgets.stack(), self._published),
                    ProposalStatus.DISMISSED: (widgets.stack(), self._dismissed),
                }
        page.watch(self._box, self.load)
        # Others decide too.
        widgets.poll(POLL_SECONDS, self.load)

    async def load(self) -> None:
        """Only a part that has changed is drawn again, so that the focus stays where it is."""
        self._loads = number = self._loads + 1
        found = {status: await self.page.api.proposals(status=status, limit=most) for status, most in _MOST.items()}
        if number != self._loads or self._box.is_deleted:
            return
        for status, (box, draw_part) in self._parts.items():
            state = found[status], len(self.page.publications), [is_in_draft(self.page, each) for each in found[status]]
            if self._drawn.get(status) != state:
                self._drawn[status] = state
                with box.clear():
                    draw_part(found[status])

    def _waiting(self, proposals: list[ProposalState]) -> None:
        standard = [proposal for proposal in proposals if proposal.standard]
        with widgets.panel("Open"):
            self._list(standard)
            if not standard:
                widgets.note("None is open from the live game's standard sweep. Start one on the dashboard.")
        if others := [proposal for proposal in proposals if not proposal.standard]:
            with widgets.panel("From tunes and other sweeps"):
                for _, of_job in groupby(others, lambda proposal: proposal.job_id):
                    self._list([*of_job])

    def _list(self, proposals: list[ProposalState]) -> None:
        has_causes = any(proposal.kind in _CAUSES for proposal in proposals)
        for proposal in proposals:
            with widgets.stack().classes("tight entry proposal"):
                self._open(proposal, has_causes)

    def _open(self, proposal: ProposalState, has_causes: bool) -> None:
        page = self.page
        widgets.heading(proposal.summary, 3)
        widgets.text(proposal.evidence, "note lines")
        if has_causes and proposal.kind == "win_rate":
            widgets.note("A card, relic or fight above may be the cause. Deal with those first, and sweep again.")
        field_table(
            FieldChange(labels.path_name(page, path), proposal.in_draft[path], value)
            for path, value in proposal.changes.items()
        )
        source = f"Measured on {page.snapshot_name(proposal.content)}"
        if not proposal.standard:
            source += f" by {proposal.user_name}: {labels.selection_label(page, proposal.request)}"
        with widgets.row():
            widgets.note(source)
            if proposal.stale:
                widgets.badge("Stale", "warn")
        if page.may_edit:
            with widgets.row():
                widgets.button("Accept", partial(self._accept, proposal, None), main=True)
                widgets.button("Modify", partial(modify, page, proposal, partial(self._accept, proposal)))
                widgets.button("Dismiss", partial(self._dismiss, proposal))

    def _accepted(self, proposals: list[ProposalState]) -> None:
        if proposals:
            with widgets.panel("Accepted into the draft"):
                for proposal in proposals:
                    if is_in_draft(self.page, proposal):
                        self._decided(proposal, proposal.in_draft)
                    else:
                        self._decided(proposal, proposal.accepted_changes or {})
                        widgets.text("Since undone. The next publication opens it again.", "banner")
                ui.link("Compare and publish the draft", "/publish")

    def _published(self, proposals: list[ProposalState]) -> None:
        async def job(job_id: UUID) -> list[JobState]:
            return [await self.page.api.job(job_id)]

        by_job: dict[UUID, list[ProposalState]] = defaultdict(list)
        for proposal in proposals:
            if proposal.verifying_job_id:
                by_job[proposal.verifying_job_id].append(proposal)
        with widgets.panel("Published, and their verifying runs"):
            for job_id, verified in by_job.items():
                for proposal in verified:
                    self._decided(proposal, proposal.accepted_changes or {})
                JobList(self.page, partial(job, job_id))
            if not by_job:
                widgets.note("Publishing an accepted proposal plays it against the last publication, on fresh seeds.")

    def _dismissed(self, proposals: list[ProposalState]) -> None:
        if proposals:
            with widgets.panel("Dismissed"):
                for proposal in proposals:
                    with widgets.row().classes("dismissed"):
                        widgets.note(proposal.summary)
                        if self.page.may_edit:
                            widgets.small_button("Open again", partial(self._reopen, proposal))

    def _decided(self, proposal: ProposalState, values: Data) -> None:
        with widgets.stack().classes("tight"):
            widgets.heading(proposal.summary, 3)
            for path, value in values.items():
                address = widgets.record_path(record_of_path(path))
                ui.link(f"{labels.path_name(self.page, path)} = {shown(value)}", address)

    async def _accept(self, proposal: ProposalState, changes: Data | None) -> bool:
        await self.page.refresh()
        draft, revision = self.page.draft, None
        if proposal.content not in (draft.hash, draft.published):
            message = (
                f"It was measured on {self.page.snapshot_name(proposal.content)}, which is neither the live game "
                "nor the draft, so its evidence may not hold. A new sweep would tell."
            )
            if not await widgets.confirm("This proposal is stale", message, "Accept anyway"):
                return False
            revision = draft.revision
        try:
            await self.page.api.accept(proposal.id, changes, revision)
        except ConflictError:
            if revision is not None or (await self.page.api.proposal(proposal.id)).status != ProposalStatus.OPEN:
                raise
            if not await widgets.confirm("The draft has moved on", _MOVED, "Accept anyway"):
                return False
            await self.page.api.accept(proposal.id, changes, draft.revision)
        await self.page.refresh()
        await self._after_deciding()
        return True

    async def _dismiss(self, proposal: ProposalState) -> None:
        await self.page.api.dismiss(proposal.id)
        summary = proposal.summary
        widgets.offer_undo(f"Dismissed: {summary}", partial(self._reopen, proposal))
        await self._after_deciding()

    async def _reopen(self, proposal: ProposalState) -> None:
        await self.page.api.reopen(proposal.id)
        await self._after_deciding()

    async def _after_deciding(self) -> None:
        """The button that had the focus is gone, and the keyboard would start again from the top of the page."""
        await self.load()
        if not self._box.is_deleted:
            widgets.focus_in_place(self._parts[ProposalStatus.OPEN][0])
