"""Values that one designer saved and another replaced before they were published."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from echospire_sim.api.models.draft import Overwrite
from echospire_sim.authoring.merging import MergeConflict, RecordMerge
from echospire_sim.service.storage.tables import Publication, User, Version

_MOST_VERSIONS = 100


def overwrites(session: Session, user_id: UUID, after: int) -> list[Overwrite]:
    """Newest first, among the revisions after that one."""
    own = aliased(Version)
    published_since = select(Publication).where(Publication.created_at.between(own.created_at, Version.created_at))
    saved_before = select(own).where(
        (own.kind == Version.kind) & (own.record == Version.record) & (own.version < Version.version),
        own.user_id == user_id,
        ~published_since.correlate(own, Version).exists(),
    )
    query = select(Version, User.name).join(User).where(Version.revision > after, Version.user_id != user_id)
    query = query.where(saved_before.exists()).order_by(Version.revision.desc()).limit(_MOST_VERSIONS)
    return [
        Overwrite(
            kind=later.kind,
            id=later.record,
            name=name,
            revision=later.revision,
            user_name=author,
            path=overlap.path,
            yours=overlap.base,
            now=overlap.mine,
            is_order=overlap.is_order,
        )
        for later, author in session.execute(query).all()
        for name, overlap in _replaced(_unpublished(session, later), user_id)
    ]


def _unpublished(session: Session, last: Version) -> Sequence[Version | None]:
    """The record as the publication before `last` found it, and then each version up to `last`."""
    earlier = select(Publication.created_at).where(Publication.created_at <= last.created_at)
    since: datetime = session.scalars(earlier.order_by(Publication.number.desc()).limit(1)).first() or last.created_at
    query = select(Version).filter_by(kind=last.kind, record=last.record).where(Version.version <= last.version)
    versions = session.scalars(query.order_by(Version.version.desc()).limit(_MOST_VERSIONS)).all()[::-1]
    start = sum(version.created_at <= since for version in versions)
    return [None, *versions][start:]


def _replaced(versions: Sequence[Version | None], user_id: UUID) -> Iterator[tuple[str, MergeConflict]]:
    """A later version has replaced a change if it touches something that undoing the change would."""
    states = [version.data if version else None for version in versions]
    if len(states) < 2 or (before := states[-2]) is None:
        return
    name = before.get("name", "Rules")
    if states[-1] is None:
        yield name, MergeConflict((), None, None, None)
        return
    for (old, new), version in zip(pairwise(states[:-1]), versions[1:], strict=False):
        if new and version and version.user_id == user_id:
            gone_already = [_what(overlap) for overlap in RecordMerge(new, before, old or {}).overlaps]
            overlaps = RecordMerge(new, states[-1], old or {}).overlaps
            yield from ((name, overlap) for overlap in overlaps if _what(overlap) not in gone_already)


def _what(overlap: MergeConflict) -> tuple[list[str], Any]:
    """Without its places in lists, which other edits shift."""
    return [key for key in overlap.path if isinstance(key, str)], overlap.base
