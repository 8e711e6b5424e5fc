"""Queues simulations, after checking all that can be checked without playing, and reads what they found."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from echospire_policies.registry import EXPERT_STEPS_A_RUN
from echospire_sim.api.errors import ConflictError, NotFoundError, existing
from echospire_sim.api.models.jobs import (
    UNFINISHED,
    BotJob,
    CollectJob,
    CompareJob,
    EditableJob,
    HistoryFilter,
    JobFilter,
    JobState,
    JobStatus,
    Measurement,
    NewJob,
    ReviewJob,
)
from echospire_sim.api.models.runs import EndedRun, EndedRunFilter, LatestRunFilter, RunDigest
from echospire_sim.api.models.versions import changed_classes
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content
from echospire_sim.service.content.history import locked_draft
from echospire_sim.service.content.snapshots import Snapshots, store_snapshot
from echospire_sim.service.jobs.ended_runs import ended_run, page_of_runs, run_digests
from echospire_sim.service.jobs.job_files import JobFiles, change_status
from echospire_sim.service.jobs.proposals import add_job, job_players
from echospire_sim.service.jobs.requests import checked_size, run_request
from echospire_sim.service.jobs.standard_sweep import DONE_SWEEPS, is_standard, standard_sweep
from echospire_sim.service.providers.bus import Bus, Notification
from echospire_sim.service.storage.database import Database, paged, row_count
from echospire_sim.service.storage.tables import StoredJob

MAX_WAITING = 100
_WITH_CHARTS = ("sweep", "compare", "collect")
_WITH_REPORTS = (*_WITH_CHARTS, "review")
_DONE_SWEEPS = DONE_SWEEPS.order_by(StoredJob.created_at.desc())


class Simulations:
    def __init__(self, database: Database, snapshots: Snapshots, files: JobFiles, bus: Bus, max_runs: int) -> None:
        self._database, self._snapshots = database, snapshots
        self._files, self._bus, self._max_runs = files, bus, max_runs

    def queue(self, by: UUID, asked: NewJob) -> JobState:
        sides = self._sides(asked)
        request = asked.model_dump(mode="json", exclude_none=True)
        if not isinstance(asked, CollectJob):
            # A later release may have another default.
            request["runs"] = self._checked_runs(asked, sides)
        with self._database.writing() as session:
            locked_draft(session)
            if len(sides) > len({side.hash for side in sides}) and not changed_classes(*job_players(session, request)):
                raise InputError("There is nothing to compare: both sides are the same content.")
            if row_count(session, StoredJob.status.in_(UNFINISHED)) >= MAX_WAITING:
                raise ConflictError(f"{MAX_WAITING} jobs are waiting already. Cancel some, or try later.")
            content, against, *_ = [*(store_snapshot(session, side) for side in sides), None]
            queued = JobState.model_validate(add_job(session, by, request, content, against))
        self._bus.notify(Notification.JOBS_CHANGED)
        return queued

    def _sides(self, asked: NewJob) -> list[Content]:
        if isinstance(asked, ReviewJob):
            with self._database.reading() as session:
                return [self._snapshots.stored(session, ended_run(session, asked.run_id).content)]
        content = self._snapshots.get(asked.content)
        if isinstance(asked, EditableJob) and (asked.patch or asked.changes):
            content = self._snapshots.remember(content.changed([asked.patch], asked.changes))
        return [content, self._snapshots.get(asked.against)] if isinstance(asked, CompareJob) else [content]

    def cancel(self, by: UUID, job_id: UUID) -> JobState:
        with self._database.writing() as session:
            job = existing(session.get(StoredJob, job_id, with_for_update=True), "job")
            if job.status in UNFINISHED:
                change_status(session, job, JobStatus.CANCELLED, "cancel", by)
                job.cancelled_by = by
        self._bus.notify(Notification.JOBS_CHANGED)
        # Not measured, since its process may still be writing.
        return self._state(job_id)

    def all(self, asked: JobFilter) -> list[JobState]:
        self._files.measure()
        query = select(StoredJob).filter_by(**asked.filters())
        if asked.status is None:
            # A deleted job stays in sight for as long as any of its files may be left.
            query = query.where(or_(StoredJob.status != JobStatus.DELETED, StoredJob.size.is_distinct_from(0)))
        with self._database.reading() as session:
            jobs = session.scalars(paged(query.order_by(StoredJob.created_at.desc()), asked))
            return [*map(JobState.model_validate, jobs)]

    def one(self, job_id: UUID) -> JobState:
        # Read first, or a job that ended just after the measuring would be given with no size.
        if (state := self._state(job_id)).status in UNFINISHED:
            return state
        self._files.measure(StoredJob.id == job_id)
        return self._state(job_id)

    def _state(self, job_id: UUID) -> JobState:
        with self._database.reading() as session:
            return JobState.model_validate(existing(session.get(StoredJob, job_id), "job"))

    def result(self, job_id: UUID) -> dict[str, Any]:
        with self._database.reading() as session:
            job = existing(session.get(StoredJob, job_id), "job")
            if job.result is None:
                raise _missing("result", job.status)
            return job.result

    def report(self, job_id: UUID) -> bytes:
        return self._file(job_id, "report", lambda job: job.kind in _WITH_REPORTS, self._files.telemetry.report)

    def charts(self, job_id: UUID) -> bytes:
        """A list of `SettingCharts`, as JSON."""
        return self._file(job_id, "charts", lambda job: job.kind in _WITH_CHARTS, self._files.telemetry.charts)

    def patch_notes(self, job_id: UUID) -> bytes:
        read = self._files.telemetry.patch_notes
        return self._file(job_id, "patch notes", lambda job: job.request.get("notes"), read)

    def weights(self, job_id: UUID, class_id: str) -> bytes:
        def has_them(job: JobState) -> bool:
            return job.kind == "train" and class_id in self.result(job_id)["players"]

        read = partial(self._files.telemetry.weights, class_id=class_id)
        return self._file(job_id, f"weights for {class_id}", has_them, read)

    def _file(
        self, job_id: UUID, what: str, has_it: Callable[[JobState], object], read: Callable[[UUID], bytes | None]
    ) -> bytes:
        if (job := self.one(job_id)).status != JobStatus.DONE:
            raise _missing(what, job.status)
        if not has_it(job):
            raise NotFoundError(f"This {job.kind} job wrote no {what}.")
        if found := read(job_id):
            return found
        raise NotFoundError(f"The job has no {what}. Its files are no longer on the server.")

    def history(self, asked: HistoryFilter) -> list[Measurement]:
        query = _DONE_SWEEPS.with_only_columns(StoredJob.id, StoredJob.request)
        with self._database.reading() as session:
            sweeps = [row.id for row in session.execute(query) if not asked.standard or is_standard(row.request)]
            return _measurements(session, sweeps[asked.offset :][: asked.limit])

    def ended_runs(self, asked: EndedRunFilter) -> list[EndedRun]:
        with self._database.reading() as session:
            return page_of_runs(session, asked)

    def latest_runs(self, asked: LatestRunFilter) -> list[RunDigest]:
        with self._database.reading() as session:
            return run_digests(session, asked)

    def standard(self) -> Measurement | None:
        with self._database.reading() as session:
            job_id = standard_sweep(session)
            return next(iter(_measurements(session, [job_id] if job_id else [])), None)

    def _checked_runs(self, asked: BotJob, sides: list[Content]) -> int:
        requests = [run_request(asked, content=side) for side in sides]
        size = sum(checked_size(asked, request) for request in requests)
        if size > self._max_runs:
            raise InputError(
                f"runs: this job counts as {size:,} runs, and the limit is {self._max_runs:,}. "
                f"A run by search counts once for each step of its budget, "
                f"and one by expert for each {EXPERT_STEPS_A_RUN}."
            )
        return requests[0].runs


def _measurements(session: Session, job_ids: list[UUID]) -> list[Measurement]:
    figures = (StoredJob.result[name].label(name) for name in ("overall", "cells"))
    about = StoredJob.id.label("job_id"), StoredJob.user_name, StoredJob.request, StoredJob.content
    query = _DONE_SWEEPS.with_only_columns(*about, StoredJob.created_at, *figures).where(StoredJob.id.in_(job_ids))
    return [*map(Measurement.model_validate, session.execute(query))]


def _missing(what: str, status: str) -> Exception:
    return (NotFoundError if status == JobStatus.DELETED else ConflictError)(f"The job is {status}, and has no {what}.")
