"""Suggested changes: to accept, modify or dismiss, and then to see verified."""

from collections import defaultdict
from functools import partial
from http import HTTPStatus
from typing import Any
from uuid import UUID

from nicegui import ui

from echospire_sim.admin import widgets
from echospire_sim.admin.balance.jobs import JobList
from echospire_sim.admin.desk import Desk
from echospire_sim.admin.versions.changes import field_table, is_own
from echospire_sim.ruleset.changes import value_at
from echospire_sim.ruleset.errors import InputError
from echospire_sim.ruleset.tools.differences import FieldChange
from echospire_sim.service.content.records import Data, put_record, record_of_path
from echospire_sim.service.jobs.job_shapes import JobState
from echospire_sim.service.jobs.proposals import ProposalState, Verdict
from echospire_sim.service.remote.connection import RefusedError

_MOST_OPEN = 200
_MOST_DECIDED = 10


async def draw(desk: Desk) -> None:
    await _Proposals(desk).load()


def is_in_draft(desk: Desk, accepted: ProposalState) -> bool:
    changed = {(each.kind, each.id) for each in desk.draft.differences if is_own(each)}
    return not changed.isdisjoint(map(record_of_path, accepted.accepted_changes or ()))


class _Proposals:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        # Of the draft, the kinds that open proposals change.
        self._draft: Data = {}
        with ui.element().classes("halves"):
            with widgets.panel("Open"):
                self.open = widgets.stack()
            self.decided = widgets.stack()
        desk.watch(self.open, self.load)

    async def load(self) -> None:
        api = self.desk.api
        waiting = await api.proposals(status=Verdict.OPEN, limit=_MOST_OPEN)
        accepted = await api.proposals(status=Verdict.ACCEPTED)
        published, dismissed = [
            await api.proposals(status=status, limit=_MOST_DECIDED) for status in (Verdict.PUBLISHED, Verdict.DISMISSED)
        ]
        kinds = {record_of_path(path)[0] for proposal in waiting for path in proposal.changes}
        draft: Data = defaultdict(dict)
        for kind in kinds:
            for record in await api.records(kind):
                put_record(draft, (kind, record.id), record.data)
        self._draft = draft
        with self.open.clear():
            for proposal in waiting:
                self._open(proposal)
            if not waiting:
                widgets.note("None is open. A sweep or a tune makes them.")
        with self.decided.clear():
            self._accepted(accepted)
            self._published(published)
            if dismissed:
                with widgets.panel("Dismissed"):
                    for proposal in dismissed:
                        widgets.note(proposal.summary)

    def _open(self, proposal: ProposalState) -> None:
        with widgets.stack().classes("tight entry proposal"):
            widgets.heading(proposal.summary, 3)
            widgets.text(proposal.evidence, "note lines")
            field_table(FieldChange(path, self._in_draft(path), value) for path, value in proposal.changes.items())
            with widgets.line():
                if self.desk.may_edit:
                    widgets.button("Accept", partial(self._accept, proposal, None), main=True)
                    widgets.button("Modify", partial(self._modify, proposal))
                    widgets.button("Dismiss", partial(self._dismiss, proposal))
                widgets.note(f"Measured on {self.desk.snapshot_name(proposal.content)}")
                if proposal.content not in (self.desk.draft.hash, self.desk.draft.published):
                    widgets.badge("Stale", "warn")

    def _accepted(self, proposals: list[ProposalState]) -> None:
        if proposals:
            with widgets.panel("Accepted into the draft"):
                for proposal in proposals:
                    _decided(proposal)
                    if not is_in_draft(self.desk, proposal):
                        widgets.badge("Since undone. The next publication opens it again.", "warn")
                ui.link("Compare and publish the draft", "/publish")

    def _published(self, proposals: list[ProposalState]) -> None:
        async def job(job_id: UUID) -> list[JobState]:
            return [await self.desk.api.job(job_id)]

        by_job: dict[UUID, list[ProposalState]] = defaultdict(list)
        for proposal in proposals:
            if proposal.verifying_job_id:
                by_job[proposal.verifying_job_id].append(proposal)
        with widgets.panel("Published, and their verifying runs"):
            for job_id, verified in by_job.items():
                for proposal in verified:
                    _decided(proposal)
                JobList(self.desk, partial(job, job_id))
            if not by_job:
                widgets.note("Publishing an accepted proposal plays it against the last publication, on fresh seeds.")

    def _in_draft(self, path: str) -> Any:
        try:
            return value_at(self._draft, path, "proposal")[1]
        except InputError:
            return None

    async def _accept(self, proposal: ProposalState, changes: Data | None) -> None:
        revision = self.desk.draft.revision
        try:
            await self.desk.api.accept(proposal.id, changes)
        except RefusedError as error:
            if error.status != HTTPStatus.CONFLICT:
                raise
            still_open = await self.desk.api.proposals(job_id=proposal.job_id, status=Verdict.OPEN, limit=_MOST_OPEN)
            if proposal.id not in {each.id for each in still_open}:
                raise
            message = "What it changes has been edited since it was measured, so its evidence may not hold."
            if not await widgets.confirm("The draft has moved on", message, "Accept anyway"):
                return
            await self.desk.api.accept(proposal.id, changes, revision)
        await self.desk.look()
        if self.desk.draft.revision == revision:
            await self.load()

    async def _modify(self, proposal: ProposalState) -> None:
        async def submit() -> None:
            # The box stays open if the server refuses what was typed.
            await self._accept(proposal, {path: widgets.typed_number(field.value) for path, field in fields.items()})
            box.close()

        with widgets.dialog("Accept it with other numbers") as box:
            widgets.note(proposal.summary)
            fields = {
                path: widgets.text_input(f"{path}, now {self._in_draft(path)}", value)
                for path, value in proposal.changes.items()
            }
            with widgets.line().classes("end"):
                widgets.button("Cancel", box.close)
                widgets.button("Accept", submit, main=True)
        box.open()

    async def _dismiss(self, proposal: ProposalState) -> None:
        await self.desk.api.dismiss(proposal.id)
        await self.load()


def _decided(proposal: ProposalState) -> None:
    with widgets.stack().classes("tight"):
        widgets.heading(proposal.summary, 3)
        for path, value in (proposal.accepted_changes or {}).items():
            ui.link(f"{path} = {value}", widgets.record_path(record_of_path(path))).classes("path")
