"""Publishing, and taking a publication back. The list of publications only grows."""

from functools import lru_cache
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.api.errors import ConflictError, existing
from echospire_sim.api.models.common import Page
from echospire_sim.api.models.versions import DraftState, Publish, Published, Rollback, RollbackPlan, RolledBack
from echospire_sim.authoring.differences import differences
from echospire_sim.ruleset.content import load_content
from echospire_sim.service.content.history import THE_DRAFT, locked_draft, write_draft
from echospire_sim.service.content.rollback import draft_after_rollback
from echospire_sim.service.content.snapshots import Snapshots, latest_publication, store_snapshot
from echospire_sim.service.jobs.proposals import Proposals
from echospire_sim.service.providers.bus import Bus, Notification
from echospire_sim.service.storage.database import Database, paged
from echospire_sim.service.storage.tables import AuditRow, Draft, Publication, User


def publish_shipped_game(session: Session, snapshots: Snapshots) -> None:
    """Does nothing once there is a draft."""
    if session.get(Draft, THE_DRAFT) is None:
        content, draft = snapshots.remember(load_content()), Draft(id=THE_DRAFT, revision=0)
        write_draft(session, draft, {}, content, "create", None)
        session.add(draft)
        _add_publication(session, None, store_snapshot(session, content), "The shipped game", None)


class Publishing:
    def __init__(self, database: Database, snapshots: Snapshots, bus: Bus, proposals: Proposals) -> None:
        self._database, self._snapshots, self._bus, self._proposals = database, snapshots, bus, proposals
        # Each open admin page asks every few seconds.
        self._differences = lru_cache(maxsize=1)(differences)

    def state(self) -> DraftState:
        with self._database.reading() as session:
            (revision, draft), (hash, live) = self._snapshots.draft(session), self._snapshots.published(session)
        found = self._differences(live, draft)
        return DraftState(revision=revision, hash=draft.hash, published=hash, differences=found)

    def publications(self, page: Page) -> list[Published]:
        query = select(Publication, User.name).outerjoin(User).order_by(Publication.number.desc())
        with self._database.reading() as session:
            rows = session.execute(paged(query, page))
            return [Published(**vars(row), user_name=name) for row, name in rows]

    def publish(self, by: UUID, asked: Publish) -> Published:
        """Publishing what is live already changes nothing, so a repeated request is safe."""
        with self._database.writing() as session:
            if (revision := locked_draft(session).revision) != asked.revision:
                raise ConflictError(f"The draft is at revision {revision}, not {asked.revision}. Review it again.")
            live = last = latest_publication(session)
            hash = store_snapshot(session, self._snapshots.draft(session)[1])
            if hash != last.hash:
                live = _add_publication(session, last, hash, asked.note, by)
                self._proposals.queue_verification(session, by, last.hash, hash)
        return self._announce(live)

    def plan_rollback(self, number: int) -> RollbackPlan:
        with self._database.reading() as session:
            hash = existing(session.get(Publication, number), "publication").hash
        draft, live, earlier = map(self._snapshots.get, ("draft", "published", hash))
        return RollbackPlan(differences=differences(live, earlier), kept=draft_after_rollback(draft, live, earlier)[1])

    def roll_back(self, by: UUID, number: int, asked: Rollback) -> RolledBack:
        """The draft follows, so that the next publish does not bring back what this takes away."""
        while True:
            with self._database.reading() as session:
                hash = existing(session.get(Publication, number), "publication").hash
                (revision, draft), (seen, live) = self._snapshots.draft(session), self._snapshots.published(session)
                followed, kept = draft_after_rollback(draft, live, self._snapshots.stored(session, hash))
            with self._database.writing() as session:
                row, last = locked_draft(session), latest_publication(session)
                if last.number != asked.current:
                    raise ConflictError(f"Publication {last.number} is live, not {asked.current}. Look again.")
                if (row.revision, last.hash) != (revision, seen):
                    continue
                write_draft(session, row, draft.snapshot(), self._snapshots.remember(followed), "rollback", by)
                added = _add_publication(session, last, hash, asked.note, by, number)
                self._proposals.reopen_undone(session, hash)
            return RolledBack(**dict(self._announce(added)), kept=kept)

    def _announce(self, publication: Publication) -> Published:
        self._bus.notify(Notification.PUBLISHED)
        self._bus.notify(Notification.JOBS_CHANGED)
        with self._database.reading() as session:
            name = session.scalar(select(User.name).filter_by(id=publication.user_id))
        return Published(**vars(publication), user_name=name)


def _add_publication(
    session: Session, last: Publication | None, hash: str, note: str, by: UUID | None, restores: int | None = None
) -> Publication:
    added = Publication(number=last.number + 1 if last else 1, hash=hash, note=note, user_id=by, restores=restores)
    action = "rollback" if restores else "publish"
    where = {"kind": "publications", "record": str(added.number), "field": "hash"}
    session.add_all([added, AuditRow(action=action, **where, old=last and last.hash, new=hash, user_id=by)])
    session.flush()
    return added
