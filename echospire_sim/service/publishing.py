"""Publishing, and taking a publication back. The list of publications only grows."""

import logging
from functools import lru_cache
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_policies.learned.weights import read_players
from echospire_sim.api.errors import ConflictError, existing
from echospire_sim.api.models.common import Page
from echospire_sim.api.models.versions import (
    DraftState,
    Publish,
    Published,
    Rollback,
    RollbackPlan,
    RolledBack,
    changed_classes,
)
from echospire_sim.authoring.differences import differences
from echospire_sim.ruleset.content import Content, load_content
from echospire_sim.service.content.history import THE_DRAFT, locked_draft, write_draft
from echospire_sim.service.content.players import (
    Hashes,
    hashes_of,
    players_of,
    published_players,
    store_players,
    write_players,
)
from echospire_sim.service.content.rollback import draft_after_rollback, players_after_rollback
from echospire_sim.service.content.snapshots import Snapshots, latest_publication, store_snapshot
from echospire_sim.service.jobs.proposals import Proposals
from echospire_sim.service.providers.bus import Bus, Notification
from echospire_sim.service.storage.database import Database, paged
from echospire_sim.service.storage.tables import AuditRow, Draft, Publication, User


def publish_first(session: Session, snapshots: Snapshots, pack: Content | None) -> None:
    """The pack or else the shipped game, with its weights. It changes nothing once there is a draft."""
    if session.get(Draft, THE_DRAFT) is None:
        loaded = pack or load_content()
        if pack:
            read_players(pack.own_players)
        content, players = snapshots.remember(loaded.with_players(None)), store_players(session, loaded.own_players)
        draft = Draft(id=THE_DRAFT, revision=0, players=players)
        write_draft(session, draft, {}, content, "create", None)
        session.add(draft)
        note = "The first pack" if pack else "The shipped game"
        _add_publication(session, None, store_snapshot(session, content), players, note, None)
    elif pack and hashes_of(pack.own_players) not in published_players(session, pack.hash):
        logging.getLogger("echospire.service").warning(
            "--content: is not used, since this server has content of its own already. "
            "Edit its draft, or give --data a new folder."
        )


class Publishing:
    def __init__(self, database: Database, snapshots: Snapshots, bus: Bus, proposals: Proposals) -> None:
        self._database, self._snapshots, self._bus, self._proposals = database, snapshots, bus, proposals
        # Each open admin page asks every few seconds.
        self._differences = lru_cache(maxsize=1)(differences)

    def state(self) -> DraftState:
        with self._database.reading() as session:
            (revision, draft), (hash, live) = self._snapshots.draft(session), self._snapshots.published(session)
            players, live_players = players_of(session, "draft"), players_of(session, "published")
        return DraftState(
            revision=revision,
            hash=draft.hash,
            published=hash,
            differences=self._differences(live, draft),
            players=players,
            retrained=changed_classes(live_players, players),
        )

    def publications(self, page: Page) -> list[Published]:
        query = select(Publication, User.name).outerjoin(User).order_by(Publication.number.desc())
        with self._database.reading() as session:
            rows = session.execute(paged(query, page))
            return [Published(**vars(row), user_name=name) for row, name in rows]

    def publish(self, by: UUID, asked: Publish) -> Published:
        """Publishing what is live already changes nothing, so a repeated request is safe."""
        with self._database.writing() as session:
            if (draft := locked_draft(session)).revision != asked.revision:
                raise ConflictError(
                    f"The draft is at revision {draft.revision}, not {asked.revision}. Review it again."
                )
            live = last = latest_publication(session)
            hash = store_snapshot(session, self._snapshots.draft(session)[1])
            if (hash, draft.players) != (last.hash, last.players):
                live = _add_publication(session, last, hash, draft.players, asked.note, by)
            if hash != last.hash:
                self._proposals.queue_verification(session, by, last.hash, hash)
        return self._announce(live)

    def plan_rollback(self, number: int) -> RollbackPlan:
        with self._database.reading() as session:
            restored = existing(session.get(Publication, number), "publication")
            weights = players_of(session, "draft"), players_of(session, "published"), restored.players
        draft, live, earlier = map(self._snapshots.get, ("draft", "published", restored.hash))
        return RollbackPlan(
            differences=differences(live, earlier),
            retrained=changed_classes(*weights[1:]),
            kept=draft_after_rollback(draft, live, earlier)[1] + players_after_rollback(*weights)[1],
        )

    def roll_back(self, by: UUID, number: int, asked: Rollback) -> RolledBack:
        """The draft follows, so that the next publish does not bring back what this takes away."""
        while True:
            with self._database.reading() as session:
                restored = existing(session.get(Publication, number), "publication")
                hash, players = restored.hash, restored.players
                (revision, draft), (seen, live) = self._snapshots.draft(session), self._snapshots.published(session)
                followed, kept = draft_after_rollback(draft, live, self._snapshots.stored(session, hash))
            with self._database.writing() as session:
                row, last = locked_draft(session), latest_publication(session)
                if last.number != asked.current:
                    raise ConflictError(f"Publication {last.number} is live, not {asked.current}. Look again.")
                if (row.revision, last.hash) != (revision, seen):
                    continue
                write_draft(session, row, draft.snapshot(), self._snapshots.remember(followed), "rollback", by)
                weights, kept_weights = players_after_rollback(row.players, last.players, players)
                write_players(session, row, weights, "rollback", by)
                added = _add_publication(session, last, hash, players, asked.note, by, number)
                self._proposals.reopen_undone(session, hash)
            return RolledBack(**dict(self._announce(added)), kept=kept + kept_weights)

    def _announce(self, publication: Publication) -> Published:
        self._bus.notify(Notification.PUBLISHED)
        self._bus.notify(Notification.JOBS_CHANGED)
        with self._database.reading() as session:
            name = session.scalar(select(User.name).filter_by(id=publication.user_id))
        return Published(**vars(publication), user_name=name)


def _add_publication(
    session: Session,
    last: Publication | None,
    hash: str,
    players: Hashes,
    note: str,
    by: UUID | None,
    restores: int | None = None,
) -> Publication:
    added = Publication(
        number=last.number + 1 if last else 1, hash=hash, players=players, note=note, user_id=by, restores=restores
    )
    action = "rollback" if restores else "publish"
    where = {"kind": "publications", "record": str(added.number), "field": "hash"}
    session.add_all([added, AuditRow(action=action, **where, old=last and last.hash, new=hash, user_id=by)])
    session.flush()
    return added
