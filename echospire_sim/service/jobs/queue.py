"""Jobs are rows. A runner leases one and keeps renewing the lease, so a job outlives any process."""

from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from echospire_sim.api.models.jobs import JobStatus
from echospire_sim.ruleset.loading.players import Players
from echospire_sim.service.content.history import locked_draft
from echospire_sim.service.content.players import hashes_of, player_files, store_players, write_players
from echospire_sim.service.jobs.ended_runs import ended_run, latest_runs
from echospire_sim.service.jobs.proposals import propose
from echospire_sim.service.storage.database import Database
from echospire_sim.service.storage.tables import Draft, StoredJob, StoredSnapshot, now

MOST_LAPSES = 5


class Lease(NamedTuple):
    job_id: UUID
    attempt: int
    request: dict[str, Any]
    # The text of each snapshot.
    content: str
    against: str | None
    players: Players
    against_players: Players

    @property
    def kind(self) -> str:
        return str(self.request["kind"])


class JobQueue:
    def __init__(self, database: Database, lease_seconds: float) -> None:
        self._database, self._life = database, timedelta(seconds=lease_seconds)

    def take(self) -> Lease | None:
        """The oldest job that nobody is playing."""
        lapsed = (StoredJob.status == JobStatus.RUNNING) & (StoredJob.leased_until < now())
        is_free = (StoredJob.status == JobStatus.QUEUED) | lapsed
        waiting = select(StoredJob).where(is_free).order_by(StoredJob.created_at).limit(1)
        with self._database.reading() as session:
            if session.scalar(waiting) is None:
                return None
        with self._database.writing() as session:
            while job := session.scalar(waiting.with_for_update(skip_locked=True)):
                job.lapses += job.status == JobStatus.RUNNING
                if job.lapses < MOST_LAPSES:
                    job.status, job.attempt, job.leased_until = JobStatus.RUNNING, job.attempt + 1, now() + self._life
                    content = session.get_one(StoredSnapshot, job.content).text
                    against = job.against and session.get_one(StoredSnapshot, job.against).text
                    weights = (player_files(session, side) for side in (job.players, job.against_players))
                    return Lease(job.id, job.attempt, job.request, content, against, *weights)
                job.status, job.error = JobStatus.FAILED, f"Its process died {MOST_LAPSES} times."
        return None

    def runs_for(self, lease: Lease) -> list[dict[str, Any]]:
        """Those that a collection or a review is of, since its process never opens the database."""
        runs = []
        with self._database.reading() as session:
            if lease.kind == "collect":
                runs = latest_runs(session, session.get_one(StoredJob, lease.job_id).content, lease.request["runs"])
            elif lease.kind == "review":
                runs = [ended_run(session, UUID(lease.request["run_id"]))]
        return [run.model_dump(mode="json") for run in runs]

    def renew(self, lease: Lease, progress: dict[str, Any]) -> bool:
        """False if it has been cancelled, or has passed to another runner."""
        return self._update(lease, leased_until=now() + self._life, **progress)

    def give_back(self, lease: Lease) -> None:
        self._update(lease, status=JobStatus.QUEUED)

    def fail(self, lease: Lease, error: str) -> None:
        self._update(lease, status=JobStatus.FAILED, error=error)

    def finish(self, lease: Lease, result: dict[str, Any], trained: Players) -> None:
        with self._database.writing() as session:
            draft = locked_draft(session)
            if job := _held(session, lease):
                if job.kind == "train":
                    result = result | _give_to_draft(session, draft, job, trained)
                job.status, job.result, job.stage, job.done = JobStatus.DONE, result, "", job.total
                propose(session, job, result)

    def release(self, lease: Lease) -> None:
        """Nothing of this lease touches the job's files again. If it is still running, any runner may take it."""
        own = update(StoredJob).filter_by(id=lease.job_id, attempt=lease.attempt)
        with self._database.writing() as session:
            session.execute(own.values(leased_until=now(), updated_at=StoredJob.updated_at))

    def _update(self, lease: Lease, **values: Any) -> bool:
        with self._database.writing() as session:
            job = _held(session, lease)
            for name, value in values.items() if job else ():
                setattr(job, name, value)
        return job is not None


def _give_to_draft(session: Session, draft: Draft, job: StoredJob, trained: Players) -> dict[str, Any]:
    """Never over weights that they were not tested against. Those that stay out are still in the job's folder."""
    tested = {hero: file for hero, file in trained.items() if draft.players.get(hero) == job.players.get(hero)}
    write_players(session, draft, draft.players | store_players(session, tested), "train", job.user_id)
    return {"players": hashes_of(trained), "put_in_draft": sorted(tested)}


def _held(session: Session, lease: Lease) -> StoredJob | None:
    query = select(StoredJob).filter_by(id=lease.job_id, attempt=lease.attempt, status=JobStatus.RUNNING)
    return session.scalar(query.with_for_update())
