"""A job's suggestions, from open to accepted or dismissed, and from published to verified."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.ruleset.content import Content, amend
from echospire_sim.ruleset.errors import InputError
from echospire_sim.runner.selection import DEFAULT_POLICY, Selection, select_cells
from echospire_sim.service.content.draft import Changes, Drafts, unseen
from echospire_sim.service.content.records import Data, RecordKey, changed_records, record_in, record_of_path
from echospire_sim.service.content.snapshots import Snapshots
from echospire_sim.service.jobs.job_shapes import Status, read_request
from echospire_sim.service.refusals import ConflictError, existing
from echospire_sim.service.shapes import Answer, Hash, Number, Page, Request
from echospire_sim.service.storage.database import Database
from echospire_sim.service.storage.tables import Job, Proposal, now


class Verdict(StrEnum):
    OPEN = "open"
    DISMISSED = "dismissed"
    ACCEPTED = "accepted"
    PUBLISHED = "published"


class ProposalFilter(Page):
    status: Verdict | None = None
    content: Hash | None = None
    job_id: UUID | None = None


class Acceptance(Request):
    changes: Annotated[Changes | None, Field(description="To make in place of those proposed.", min_length=1)] = None
    revision: Annotated[
        Number | None, Field(description="Of the draft. Needed if what it changes is no longer as it was measured.")
    ] = None


class ProposalState(Answer):
    id: UUID
    job_id: UUID
    content: Annotated[str, Field(description="The hash of the snapshot that was measured.")]
    kind: str
    subject: str
    summary: str
    evidence: str
    changes: Data
    accepted_changes: Data | None
    status: Verdict
    decided_by: UUID | None
    verifying_job_id: UUID | None
    created_at: datetime
    updated_at: datetime


def propose(session: Session, job: Job, result: dict[str, Any]) -> None:
    """What has been proposed for this content once, and perhaps dismissed, is not proposed again."""
    known = list(session.scalars(select(Proposal.changes).filter_by(content=job.content)))
    began = now()
    for rank, fields in enumerate(_suggestions(job.kind, result)):
        if fields["changes"] and fields["changes"] not in known:
            known.append(fields["changes"])
            # Lists put the newest first, and the largest finding should lead.
            fields["created_at"] = began - timedelta(microseconds=rank)
            session.add(Proposal(job_id=job.id, content=job.content, status=Verdict.OPEN, **fields))


def _suggestions(kind: str, result: dict[str, Any]) -> Iterator[Data]:
    if kind == "sweep":
        for flag in result["flags"]:
            about = {name: flag[name] for name in ("kind", "summary", "evidence")}
            yield about | {"subject": flag["id"], "changes": json.loads(flag["changes"])}
    elif kind == "tune":
        edits = result["edits"]
        yield {
            "kind": kind,
            "subject": ", ".join(edit["path"] for edit in edits),
            "summary": result["verdict"],
            "evidence": "\n".join(f"{edit['path']}: {edit['reason']} {edit['measured']}" for edit in edits),
            "changes": {path: value for edit in edits for path, value in edit["changes"].items()},
        }


class Proposals:
    def __init__(self, database: Database, snapshots: Snapshots, drafts: Drafts) -> None:
        self._database, self._snapshots, self._drafts = database, snapshots, drafts

    def queue_verification(self, session: Session, by: UUID, before: str, after: str) -> None:
        """Compares the new publication with the last, on the cells and the runs of each job that led to it."""
        old, new = (self._snapshots.stored(session, hash) for hash in (before, after))
        changed = {key for key, _, _ in changed_records(old.snapshot(), new.snapshot())}
        jobs: dict[str, Job] = {}
        for proposal in session.scalars(select(Proposal).filter_by(status=Verdict.ACCEPTED)).all():
            if changed.isdisjoint(map(record_of_path, proposal.accepted_changes or ())):
                proposal.status, proposal.decided_by, proposal.accepted_changes = Verdict.OPEN, None, None
                continue
            # The seeds that raised a flag lean toward it.
            selection = read_request(session.get_one(Job, proposal.job_id).request).selection()
            selection["seed"] = str(int(after, 16))
            sides = {"kind": "compare", "against": before} if _can_play(old, selection) else {"kind": "sweep"}
            request = {**selection, **sides, "content": after}
            if (job := jobs.get(repr(request))) is None:
                job = Job(user_id=by, request=request, content=after, status=Status.QUEUED, **sides)
                session.add(jobs.setdefault(repr(request), job))
                session.flush()
            proposal.status, proposal.verifying_job_id = Verdict.PUBLISHED, job.id

    def all(self, asked: ProposalFilter) -> list[ProposalState]:
        query = select(Proposal).filter_by(**asked.filters())
        with self._database.reading() as session:
            found = session.scalars(asked.of(query.order_by(Proposal.created_at.desc())))
            return [*map(ProposalState.model_validate, found)]

    def one(self, proposal_id: UUID) -> ProposalState:
        with self._database.reading() as session:
            return ProposalState.model_validate(existing(session.get(Proposal, proposal_id), "proposal"))

    def dismiss(self, by: UUID, proposal_id: UUID) -> ProposalState:
        with self._database.writing() as session:
            proposal = _open(session, proposal_id)
            proposal.status, proposal.decided_by = Verdict.DISMISSED, by
        return ProposalState.model_validate(proposal)

    def accept(self, by: UUID, proposal_id: UUID, asked: Acceptance) -> ProposalState:
        proposal = self.one(proposal_id)
        changes = asked.changes or proposal.changes
        with self._database.reading() as session:
            measured = self._snapshots.stored(session, proposal.content).snapshot()

        def check(session: Session, touched: set[RecordKey]) -> None:
            row = _open(session, proposal_id)
            draft = self._snapshots.draft(session)[1].snapshot()
            if asked.revision is not None:
                unseen(asked.revision)(session, touched)
            elif moved := sorted(key for key in touched if record_in(draft, key) != record_in(measured, key)):
                names = ", ".join(map(".".join, moved))
                raise ConflictError(f"The draft's {names} is not as it was measured. To go on, give its revision.")
            row.status, row.decided_by, row.accepted_changes = Verdict.ACCEPTED, by, changes

        self._drafts.edit(by, "proposal", lambda source: amend(source, (), changes), check)
        return self.one(proposal_id)


def _can_play(content: Content, selection: Selection) -> bool:
    try:
        return bool(select_cells(content, selection, [DEFAULT_POLICY]))
    except InputError:
        return False


def _open(session: Session, proposal_id: UUID) -> Proposal:
    proposal = existing(session.get(Proposal, proposal_id, with_for_update=True), "proposal")
    if proposal.status != Verdict.OPEN:
        raise ConflictError(f"The proposal is {proposal.status} already.")
    return proposal
