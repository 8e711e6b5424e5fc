"""Turns what a finished job suggests into proposals."""

import json
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.api.models.proposals import ProposalStatus
from echospire_sim.api.models.records import Data
from echospire_sim.service.jobs.standard_sweep import is_standard
from echospire_sim.service.storage.tables import Proposal, StoredJob, now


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
        yield {
            "kind": job.kind,
            "subject": ", ".join(edit["path"] for edit in edits),
            "summary": result["verdict"],
            "evidence": "\n".join(f"{edit['path']}: {edit['reason']} {edit['measured']}" for edit in edits),
            "changes": {path: value for edit in edits for path, value in edit["changes"].items()},
        }
