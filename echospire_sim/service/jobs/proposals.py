"""Proposals: from a job's result, through open to accepted or dismissed, and from published to verified."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_policies.registry import find_policy
from echospire_sim.api.errors import ConflictError, existing
from echospire_sim.api.models.jobs import JobSelection
from echospire_sim.api.models.proposals import Acceptance, ProposalFilter, ProposalState, ProposalStatus
from echospire_sim.api.models.records import Data, RecordKey, changed_records, record_in, record_of_path
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content, apply_edits
from echospire_sim.ruleset.loading.changes import path_words, value_at
from echospire_sim.runner.request import RunOptions, every_level, parse_options
from echospire_sim.service.content.draft import Drafts, unchanged_since
from echospire_sim.service.content.players import Hashes, players_of
from echospire_sim.service.content.snapshots import Snapshots
from echospire_sim.service.jobs.proposal_order import ProposalRanking
from echospire_sim.service.jobs.standard_sweep import is_standard
from echospire_sim.service.storage.database import Database, paged
from echospire_sim.service.storage.tables import AuditRow, Proposal, StoredJob, StoredSnapshot, now


class Proposals:
    def __init__(self, database: Database, snapshots: Snapshots, drafts: Drafts) -> None:
        self._database, self._snapshots, self._drafts = database, snapshots, drafts

    def queue_verification(self, session: Session, by: UUID, before: str, after: str) -> None:
        """Compares the new publication with the last, on the cells and the runs of each job that led to it."""
        self.reopen_undone(session, after)
        old, new = (self._snapshots.stored(session, hash) for hash in (before, after))
        live = new.snapshot()
        changed = {key for key, _, _ in changed_records(old.snapshot(), live)}
        jobs: dict[str, StoredJob] = {}
        for proposal in session.scalars(select(Proposal).filter_by(status=ProposalStatus.ACCEPTED)).all():
            paths = proposal.accepted_changes or {}
            if changed.isdisjoint(map(record_of_path, paths)) or _is_undone(session, proposal, live):
                _reopen(proposal)
                continue
            # A number may have been edited again since, and what is verified is what went live.
            proposal.accepted_changes = _values(live, paths)
            # The seeds that raised a flag lean toward it.
            selection = JobSelection.model_validate(proposal.job.request, extra="ignore").selection()
            selection["seed"] = str(int(after, 16))
            if not selection.get("policies") and proposal.job.kind != "compare":
                # A comparison's own default would miss what only another level found.
                played = every_level(new) if proposal.job.kind == "sweep" else [new.pack.rules.target_policy]
                selection["policies"] = [*dict.fromkeys(played)]
            sides = {"kind": "compare", "against": before} if _can_play(old, selection) else {"kind": "sweep"}
            request = {**selection, **sides, "content": after}
            if (job := jobs.get(repr(request))) is None:
                job = jobs[repr(request)] = add_job(session, by, request, after, sides.get("against"))
            proposal.status, proposal.verifying_job_id = ProposalStatus.PUBLISHED, job.id

    def reopen_undone(self, session: Session, hash: str) -> None:
        """Those that were published, and whose numbers this snapshot puts back."""
        live = self._snapshots.stored(session, hash).snapshot()
        for proposal in session.scalars(select(Proposal).filter_by(status=ProposalStatus.PUBLISHED)).all():
            if _is_undone(session, proposal, live):
                _reopen(proposal)

    def all(self, asked: ProposalFilter) -> list[ProposalState]:
        with self._database.reading() as session:
            ranking = ProposalRanking(session)
            if asked.filters() == {"status": ProposalStatus.OPEN}:
                return self._states(ranking, ranking.waiting()[asked.offset :][: asked.limit])
            newest = Proposal.created_at if asked.status in (None, ProposalStatus.OPEN) else Proposal.updated_at
            query = select(Proposal).filter_by(**asked.filters()).order_by(newest.desc())
            return self._states(ranking, session.scalars(paged(query, asked)).all())

    def one(self, proposal_id: UUID) -> ProposalState:
        with self._database.reading() as session:
            return self._states(ProposalRanking(session), [existing(session.get(Proposal, proposal_id), "proposal")])[0]

    def _states(self, ranking: ProposalRanking, proposals: Sequence[Proposal]) -> list[ProposalState]:
        draft = self._snapshots.draft(ranking.session)[1].shared_snapshot() if proposals else {}
        return [
            ProposalState(
                **vars(each),
                request=each.job.request,
                user_name=each.job.user_name,
                standard=ranking.is_standard(each),
                stale=ranking.is_stale(each),
                in_draft=_values(draft, each.accepted_changes or each.changes),
                undone=each.status == ProposalStatus.ACCEPTED and _is_undone(ranking.session, each, draft),
            )
            for each in proposals
        ]

    def dismiss(self, by: UUID, proposal_id: UUID) -> ProposalState:
        with self._database.writing() as session:
            proposal = _locked(session, proposal_id, ProposalStatus.OPEN)
            proposal.status, proposal.decided_by = ProposalStatus.DISMISSED, by
        return self.one(proposal_id)

    def reopen(self, proposal_id: UUID) -> ProposalState:
        with self._database.writing() as session:
            _reopen(_locked(session, proposal_id, ProposalStatus.DISMISSED, ProposalStatus.OPEN))
        return self.one(proposal_id)

    def accept(self, by: UUID, proposal_id: UUID, asked: Acceptance) -> ProposalState:
        proposal = self.one(proposal_id)
        changes = asked.changes or proposal.changes
        measured = self._snapshots.get(proposal.content).snapshot()

        def check(session: Session, touched: set[RecordKey]) -> None:
            row = _locked(session, proposal_id, ProposalStatus.OPEN)
            draft = self._snapshots.draft(session)[1].snapshot()
            if asked.revision is not None:
                unchanged_since(asked.revision)(session, touched)
            elif moved := sorted(key for key in touched if record_in(draft, key) != record_in(measured, key)):
                names = ", ".join(map(".".join, moved))
                raise ConflictError(f"The draft's {names} is not as it was measured. To go on, give its revision.")
            row.status, row.decided_by, row.accepted_changes = ProposalStatus.ACCEPTED, by, changes
            row.replaced = _values(draft, changes)

        self._drafts.edit(by, "proposal", lambda source: apply_edits(source, (), changes), check)
        return self.one(proposal_id)


def job_players(session: Session, request: Data) -> list[Hashes]:
    """The weights that each of its sides would play with, if it were queued now."""
    is_learned = not request.get("policies") or any(find_policy(name).is_learned for name in request["policies"])
    sides = request["content"], request.get("against")
    return [players_of(session, side) if side and is_learned else {} for side in sides]


def add_job(session: Session, by: UUID, request: Data, content: str, against: str | None) -> StoredJob:
    job = StoredJob(user_id=by, kind=request["kind"], request=request, content=content, against=against)
    # A review names no content, and has that of its run.
    job.players, job.against_players = job_players(session, {"content": content} | request)
    session.add(job)
    session.flush()
    session.add(AuditRow(action="queue", kind="jobs", record=str(job.id), field="kind", new=job.kind, user_id=by))
    return job


def _can_play(content: Content, selection: RunOptions) -> bool:
    try:
        return bool(parse_options(selection | {"content": content}).cells)
    except InputError:
        return False


def _locked(session: Session, proposal_id: UUID, *allowed: ProposalStatus) -> Proposal:
    proposal = existing(session.get(Proposal, proposal_id, with_for_update=True), "proposal")
    if proposal.status not in allowed:
        raise ConflictError(f"The proposal is {proposal.status} already.")
    return proposal


def _reopen(proposal: Proposal) -> None:
    proposal.status = ProposalStatus.OPEN
    proposal.decided_by = proposal.accepted_changes = proposal.replaced = proposal.verifying_job_id = None


def _values(snapshot: Data, paths: Iterable[str]) -> Data:
    """None where there is no such field."""
    values = dict.fromkeys(paths)
    for path in values:
        with suppress(InputError):
            values[path] = value_at(snapshot, path, "proposal")[1]
    return values


def _is_undone(session: Session, proposal: Proposal, snapshot: Data) -> bool:
    """Whether a number is as it was before. An upgrade's only follows its card's, so it counts only by itself."""
    made = proposal.accepted_changes or {}
    # An earlier release did not keep what was replaced.
    was = proposal.replaced or _values(json.loads(session.get_one(StoredSnapshot, proposal.content).text), made)
    moved = [path for path in made if made[path] != was[path]]
    leading = [path for path in moved if "upgrade" not in path_words(path)[2:]] or moved
    return any(value == was[path] for path, value in _values(snapshot, leading).items())


def propose(session: Session, job: StoredJob, result: dict[str, Any]) -> None:
    """What has been proposed for this content once, and perhaps dismissed, is not proposed again."""
    known, began = session.scalars(select(Proposal).filter_by(content=job.content)).all(), now()
    for rank, fields in enumerate(_of_sweep(result) if job.kind == "sweep" else _of_tune(job, result)):
        # Lists put the newest first, and the largest finding should lead.
        fields |= {"job_id": job.id, "created_at": began - timedelta(microseconds=rank)}
        same = next((proposal for proposal in known if proposal.changes == fields["changes"]), None)
        if same is None:
            session.add(Proposal(content=job.content, status=ProposalStatus.OPEN, **fields))
        elif same.status == ProposalStatus.OPEN and is_standard(job.request) and not is_standard(same.job.request):
            # An experiment that came first must not keep it out of the standard sweep's list.
            for name, value in fields.items():
                setattr(same, name, value)


def _of_sweep(result: dict[str, Any]) -> list[Data]:
    """Findings that would change the same numbers, as those of one class's pairs do, share the largest's proposal."""
    found: dict[frozenset[str], Data] = {}
    for flag in result["flags"]:
        changes = json.loads(flag["changes"])
        if first := found.get(frozenset(changes)):
            first["evidence"] += f"\nAlso: {flag['summary']} {flag['evidence']}"
        elif changes:
            about = {name: flag[name] for name in ("kind", "summary", "evidence")}
            found[frozenset(changes)] = about | {"subject": flag["id"], "changes": changes}
    return [*found.values()]


def _of_tune(job: StoredJob, result: dict[str, Any]) -> Iterator[Data]:
    if job.kind == "tune" and (edits := result["edits"]):
        titles = result["titles"]
        yield {
            "kind": job.kind,
            "subject": ", ".join(edit["path"] for edit in edits),
            "summary": result["verdict"],
            "evidence": "\n".join(f"{titles[edit['path']]}: {edit['reason']} {edit['measured']}" for edit in edits),
            "changes": {path: value for edit in edits for path, value in edit["changes"].items()},
        }
