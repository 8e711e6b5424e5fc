"""People's runs as an analyst may have them: what was played, and never by whom."""

import hashlib
from uuid import UUID

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from echospire_sim.api.models.runs import ABANDONED, PLAYING, EndedRun, EndedRunFilter
from echospire_sim.game.saves.format import Playthrough
from echospire_sim.service.storage.tables import StoredRun

_ENDED = select(StoredRun.id).where(StoredRun.status != PLAYING)
_AT_A_TIME = 100


def page_of_runs(session: Session, asked: EndedRunFilter) -> list[EndedRun]:
    later = _ENDED.where(StoredRun.id > asked.after) if asked.after else _ENDED
    return _anonymous(session, later.order_by(StoredRun.id).limit(asked.limit))


def latest_runs(session: Session, content: str, most: int) -> list[EndedRun]:
    """Of one snapshot, and played to their end."""
    finished = _ENDED.where(StoredRun.content == content, StoredRun.status != ABANDONED)
    return _anonymous(session, finished.order_by(StoredRun.updated_at.desc()).limit(most))


def _anonymous(session: Session, query: Select[UUID]) -> list[EndedRun]:
    """A stored save also holds its game, which is large, so only a few are read at a time."""
    ids, found = session.scalars(query).all(), {}
    columns = select(StoredRun.id, StoredRun.user_id, StoredRun.content, StoredRun.save)
    for first in range(0, len(ids), _AT_A_TIME):
        for key, user, content, save in session.execute(
            columns.where(StoredRun.id.in_(ids[first : first + _AT_A_TIME]))
        ):
            found[key] = EndedRun(
                id=key, player=_pseudonym(user), content=content, save=Playthrough.model_validate(save)
            )
    return [found[key] for key in ids if key in found]


def _pseudonym(user_id: UUID) -> str:
    return hashlib.sha256(user_id.bytes).hexdigest()[:16]
