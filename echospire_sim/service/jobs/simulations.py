"""Queues simulations, after checking all that can be checked without playing, and reads what they found."""

from collections.abc import Callable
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
    HistoryFilter,
    JobFilter,
    JobState,
    JobStatus,
    Measurement,
    NewJob,
    TuneJob,
)
from echospire_sim.api.models.runs import EndedRun, EndedRunFilter
from echospire_sim.api.models.versions import changed_classes
from echospire_sim.errors import InputError
from echospire_sim.ruleset.content import Content
from echospire_sim.service.content.history import locked_draft
from echospire_sim.service.content.snapshots import Snapshots, store_snapshot
from echospire_sim.service.jobs.ended_runs import page_of_runs
from echospire_sim.service.jobs.job_files import JobFiles
from echospire_sim.service.jobs.proposals import add_job, job_players
from echospire_sim.service.jobs.requests import run_request
from echospire_sim.service.jobs.standard_sweep import DONE_SWEEPS, is_standard, standard_sweep
from echospire_sim.service.providers.bus import Bus, Notification
from echospire_sim.service.storage.database import Database, paged, row_count
from echospire_sim.service.storage.tables import StoredJob
from echospire_sim.studies.tune.request import tune_request

MAX_WAITING = 100
# A confirmation plays both sides, and then about as much again to measure each edit.
_CONFIRMING_PASSES = 3
_DONE_SWEEPS = DONE_SWEEPS.order_by(StoredJob.created_at.desc())


class Simulations:
    def __init__(self, database: Database, snapshots: Snapshots, files: JobFiles, bus: Bus, max_runs: int) -> None:
        self._database, self._snapshots = database, snapshots
        self._files, self._bus, self._max_runs = files, bus, max_runs

    def queue(self, by: UUID, asked: NewJob) -> JobState:
        sides = [self._snapshots.get(asked.content)]
        sides += [self._snapshots.get(asked.against)] if isinstance(asked, CompareJob) else []
        if not isinstance(asked, CollectJob):
            if asked.patch or asked.changes:
                sides[0] = self._snapshots.remember(sides[0].changed([asked.patch], asked.changes))
            self._check_size(asked, sides)
        request = asked.model_dump(mode="json", exclude_none=True)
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

    def cancel(self, by: UUID, job_id: UUID) -> JobState:
        with self._database.writing() as session:
            job = existing(session.get(StoredJob, job_id, with_for_update=True), "job")
            if job.status in UNFINISHED:
                job.status, job.cancelled_by = JobStatus.CANCELLED, by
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
        return self._reported(job_id, self._files.telemetry.report)

    def charts(self, job_id: UUID) -> bytes:
        """A list of `SettingCharts`, as JSON."""
        return self._reported(job_id, self._files.telemetry.charts)

    def _reported(self, job_id: UUID, read: Callable[[UUID], bytes | None]) -> bytes:
        if (job := self.one(job_id)).status != JobStatus.DONE:
            raise _missing("report", job.status)
        if job.kind != "tune" and (found := read(job_id)):
            return found
        why = "Sweeps and comparisons have one" if job.kind == "tune" else "Its files are no longer on the server"
        raise NotFoundError(f"There is no such report. {why}.")

    def history(self, asked: HistoryFilter) -> list[Measurement]:
        query = _DONE_SWEEPS.with_only_columns(StoredJob.id, StoredJob.request)
        with self._database.reading() as session:
            sweeps = [row.id for row in session.execute(query) if not asked.standard or is_standard(row.request)]
            return _measurements(session, sweeps[asked.offset :][: asked.limit])

    def ended_runs(self, asked: EndedRunFilter) -> list[EndedRun]:
        with self._database.reading() as session:
            return page_of_runs(session, asked)

    def standard(self) -> Measurement | None:
        with self._database.reading() as session:
            job_id = standard_sweep(session)
            return next(iter(_measurements(session, [job_id] if job_id else [])), None)

    def _check_size(self, asked: BotJob, sides: list[Content]) -> None:
        requests = [run_request(asked, content=side) for side in sides]
        weights = [each.policies[cell.policy_id].cost for each in requests for cell in each.cells]
        size = asked.runs * sum(weights)
        if isinstance(asked, TuneJob):
            job = tune_request(requests[0], **asked.options())
            confirming = sum(band.runs * weight for band, weight in zip(job.goal, weights, strict=True))
            size = _CONFIRMING_PASSES * confirming + job.budget * max(weights)
        if size > self._max_runs:
            raise InputError(
                f"runs: this job counts as {size:,} runs, and the limit is {self._max_runs:,}. "
                f"A run by search counts once for each step of its budget, "
                f"and one by expert for each {EXPERT_STEPS_A_RUN}."
            )


def _measurements(session: Session, job_ids: list[UUID]) -> list[Measurement]:
    figures = (StoredJob.result[name].label(name) for name in ("overall", "cells"))
    about = StoredJob.id.label("job_id"), StoredJob.user_name, StoredJob.request, StoredJob.content
    query = _DONE_SWEEPS.with_only_columns(*about, StoredJob.created_at, *figures).where(StoredJob.id.in_(job_ids))
    return [*map(Measurement.model_validate, session.execute(query))]


def _missing(what: str, status: str) -> Exception:
    return (NotFoundError if status == JobStatus.DELETED else ConflictError)(f"The job is {status}, and has no {what}.")
