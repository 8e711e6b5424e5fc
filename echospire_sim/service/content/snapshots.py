"""Content by its hash, compiled once in each process."""

import threading
from collections.abc import Callable

from cachetools import LRUCache
from sqlalchemy import select
from sqlalchemy.orm import Session

from echospire_sim.api.errors import NotFoundError, existing
from echospire_sim.ruleset.content import Content, from_snapshot
from echospire_sim.service.content.history import THE_DRAFT
from echospire_sim.service.storage.database import Database
from echospire_sim.service.storage.tables import Draft, Publication, StoredSnapshot

_KEPT, _RECENT = 24, 4


def latest_publication(session: Session) -> Publication:
    return session.scalars(select(Publication).order_by(Publication.number.desc()).limit(1)).one()


def store_snapshot(session: Session, content: Content) -> str:
    """Stores it for good, and gives its hash. The draft's lock must be held."""
    if session.scalar(select(StoredSnapshot.hash).filter_by(hash=content.hash)) is None:
        session.add(StoredSnapshot(hash=content.hash, text=content.snapshot_json))
        session.flush()
    return content.hash


class Snapshots:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._compiled: LRUCache[str, Content] = LRUCache(_KEPT)
        self._recent: LRUCache[str, Content] = LRUCache(_RECENT)
        self._lock, self._compiling = threading.Lock(), threading.Lock()

    def stored(self, session: Session, hash: str) -> Content:
        return self._found(hash, lambda: existing(session.get(StoredSnapshot, hash), "snapshot").text)

    def published(self, session: Session) -> tuple[str, Content]:
        """With the hash that it is stored under, which a later release may not compute again."""
        hash = latest_publication(session).hash
        return hash, self.stored(session, hash)

    def draft(self, session: Session) -> tuple[int, Content]:
        """With its revision."""
        query = select(Draft.revision, Draft.hash).filter_by(id=THE_DRAFT)
        revision, hash = session.execute(query).one()
        if known := self._known(hash):
            return revision, known
        row = session.execute(query.add_columns(Draft.text)).one()
        return row.revision, self._found(row.hash, lambda: row.text)

    def get(self, which: str | int = "published") -> Content:
        """By a publication's number or a `SnapshotRef`, in a transaction of its own."""
        with self._database.reading() as session:
            if isinstance(which, int):
                return self.stored(session, existing(session.get(Publication, which), "publication").hash)
            if which == "draft":
                return self.draft(session)[1]
            return self.published(session)[1] if which == "published" else self.stored(session, which)

    def remember(self, content: Content, hash: str | None = None) -> Content:
        with self._lock:
            return self._compiled.setdefault(hash or content.hash, content)

    def recent(self, content: Content) -> Content:
        """An edit is previewed and then saved, and one copy of it works out its warnings for both."""
        with self._lock:
            return self._recent.setdefault(content.hash, content)

    def _known(self, hash: str) -> Content | None:
        with self._lock:
            return self._compiled.get(hash)

    def _found(self, hash: str, text: Callable[[], str]) -> Content:
        if known := self._known(hash):
            return known
        # Many players meet a new snapshot at once, and one compiles it. Those who wait may hold every connection.
        stored = text()
        with self._compiling:
            return self._known(hash) or self.remember(from_snapshot(stored), hash)


def is_withdrawn(session: Session, hash: str) -> bool:
    """Whether a rollback has passed over it since it was last published."""
    rows = session.execute(select(Publication.hash, Publication.restores).order_by(Publication.number)).all()
    last = max(number for number, row in enumerate(rows, 1) if row.hash == hash)
    return any(row.restores and row.restores < last for row in rows[last:])


def published_hash(session: Session, hash: str) -> str:
    """Drafts that were simulated are stored too, and are not for everyone."""
    if session.scalar(select(Publication.hash).filter_by(hash=hash).limit(1)) is None:
        raise NotFoundError(
            f"The content {hash} was never published on this server. "
            "It may be a draft, an edited pack or another server's."
        )
    return hash
