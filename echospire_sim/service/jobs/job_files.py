"""The files of jobs that have ended: their size, and their deletion.

A deleted job keeps its row, without its result, since proposals name it and are verified from its request.
"""

import logging
import time
from uuid import UUID

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from echospire_sim.api.errors import ConflictError, UnavailableError, existing
from echospire_sim.api.models.jobs import UNFINISHED, JobStatus, Storage
from echospire_sim.service.providers.telemetry import Telemetry
from echospire_sim.service.storage.database import Database, row_count
from echospire_sim.service.storage.tables import AuditRow, StoredJob, now

_POLL_SECONDS = 0.05
_HAS_ENDED = StoredJob.status.not_in(UNFINISHED)
log = logging.getLogger("echospire.service")


def change_status(session: Session, job: StoredJob, status: JobStatus, action: str, by: UUID) -> None:
    """For a change that a person asked for, which goes in the audit log."""
    where = {"kind": "jobs", "record": str(job.id), "field": "status"}
    session.add(AuditRow(action=action, **where, old=job.status, new=status, user_id=by))
    job.status = status


class JobFiles:
    def __init__(self, database: Database, telemetry: Telemetry) -> None:
        self._database, self.telemetry = database, telemetry

    def storage(self) -> Storage:
        self.measure()
        with self._database.reading() as session:
            totals = select(func.count(), func.sum(StoredJob.size)).where(_HAS_ENDED, StoredJob.size > 0)
            jobs, size = session.execute(totals).one()
        return Storage(jobs=jobs, size=size or 0)

    def measure(self, *which: ColumnElement[bool]) -> None:
        """Those that have no size yet. While their files cannot be read, they stay so."""
        with self._database.reading() as session:
            unmeasured = session.scalars(select(StoredJob.id).where(_HAS_ENDED, StoredJob.size.is_(None), *which)).all()
        try:
            for job_id in unmeasured:
                # Its runner may meanwhile have measured what was last written.
                self._store_size(job_id, self.telemetry.size(job_id), StoredJob.size.is_(None))
        except OSError as error:
            log.warning("The results of jobs cannot be measured: %s", error)

    def settle(self, job_id: UUID) -> None:
        """For a runner, once the job's process has ended. One that stalled may have written to a deleted folder."""
        with self._database.reading() as session:
            status = session.get_one(StoredJob, job_id).status
        if status == JobStatus.DELETED:
            self._remove(job_id)
        elif status not in UNFINISHED:
            self._store_size(job_id, self.telemetry.size(job_id), StoredJob.status == status)

    def delete(self, by: UUID, job_id: UUID) -> None:
        """Asking again is safe, and removes any files that were left."""
        with self._database.writing() as session:
            job = existing(session.get(StoredJob, job_id, with_for_update=True), "job")
            if job.status in UNFINISHED:
                raise ConflictError(f"The job is {job.status}. Cancel it first.")
            if job.status != JobStatus.DELETED:
                change_status(session, job, JobStatus.DELETED, "delete", by)
                job.result, job.error = None, None
        # The process of a job that has just been cancelled may still be writing.
        while self._is_leased(job_id):
            time.sleep(_POLL_SECONDS)
        try:
            self._remove(job_id)
        except OSError as error:
            log.warning("The results of job %s cannot be removed: %s", job_id, error)
            raise UnavailableError(
                "The job is deleted, but its files could not be removed. The log has the cause. Delete it again."
            ) from None

    def _is_leased(self, job_id: UUID) -> bool:
        with self._database.reading() as session:
            return row_count(session, StoredJob.id == job_id, StoredJob.leased_until > now()) > 0

    def _remove(self, job_id: UUID) -> None:
        try:
            self.telemetry.delete(job_id)
        except OSError:
            self._store_size(job_id, None)
            raise
        self._store_size(job_id, 0)

    def _store_size(self, job_id: UUID, size: int | None, *only_if: ColumnElement[bool]) -> None:
        with self._database.writing() as session:
            job = update(StoredJob).where(StoredJob.id == job_id, *only_if)
            session.execute(job.values(size=size, updated_at=StoredJob.updated_at))
