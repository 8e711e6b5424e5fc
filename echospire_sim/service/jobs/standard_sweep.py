"""The standard sweep: every pair, at every level, on the default difficulty and quest. Any other is an experiment."""

from typing import Any
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.api.models.jobs import JobSelection, JobStatus
from echospire_sim.ruleset.schema.rules import LEVELS
from echospire_sim.runner.plan import DEFAULT_RUNS
from echospire_sim.service.storage.tables import Publication, StoredJob

DONE_SWEEPS = select(StoredJob).filter_by(kind="sweep", status=JobStatus.DONE)
_NARROWING = [*(name for name in JobSelection.model_fields if name not in ("runs", "seed")), "patch", "changes"]
_DEFAULTS: dict[str, object] = {"policies": [*LEVELS], "tiers": [1], "adapt": True}


def non_standard_options(request: dict[str, Any]) -> dict[str, Any]:
    """What a job asks for that the standard sweep does not, apart from its runs and its seed."""
    given = {name: request[name] for name in _NARROWING if request.get(name) or request.get(name) is False}
    return {name: value for name, value in given.items() if value != _DEFAULTS.get(name)}


def is_standard(request: dict[str, Any]) -> bool:
    return request["kind"] == "sweep" and not non_standard_options(request)


def standard_sweep(session: Session) -> UUID | None:
    """The live game's, or else that of the nearest publication before it that no rollback has withdrawn.

    Of several it is the newest, except that one with fewer runs than the default never replaces a larger.
    """
    query = DONE_SWEEPS.with_only_columns(StoredJob.id, StoredJob.content, StoredJob.request)
    query = query.where(StoredJob.content.in_(select(Publication.hash))).order_by(StoredJob.created_at)
    by_size = sorted(session.execute(query), key=lambda sweep: min(sweep.request["runs"], DEFAULT_RUNS))
    best: dict[str, UUID] = {sweep.content: sweep.id for sweep in by_size if is_standard(sweep.request)}
    publications = {row.number: row for row in session.scalars(select(Publication))}
    number = max(publications)
    while publication := publications.get(number):
        if publication.hash in best:
            return best[publication.hash]
        number = publication.restores or number - 1
    return None
