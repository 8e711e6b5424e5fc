"""People's runs as an analyst may have them: what was played, and never by whom."""

import hashlib

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from echospire_sim.api.models.runs import ABANDONED, PLAYING, EndedRun, EndedRunFilter
from echospire_sim.game.saves.format import Playthrough
from echospire_sim.service.storage.tables import StoredRun

_ENDED = select(StoredRun).where(StoredRun.status != PLAYING)


def page_of_runs(session: Session, asked: EndedRunFilter) -> list[EndedRun]:
    later = _ENDED.where(StoredRun.id > asked.after) if asked.after else _ENDED
    return _anonymous(session, later.order_by(StoredRun.id).limit(asked.limit))


def latest_runs(session: Session, content: str, most: int) -> list[EndedRun]:
    """Of one snapshot, and played to their end."""
    finished = _ENDED.where(StoredRun.content == content, StoredRun.status != ABANDONED)
    return _anonymous(session, finished.order_by(StoredRun.updated_at.desc()).limit(most))


def _anonymous(session: Session, query: Select[StoredRun]) -> list[EndedRun]:
    return [
        EndedRun(id=run.id, player=_pseudonym(run), content=run.content, save=Playthrough.model_validate(run.save))
        for run in session.scalars(query.execution_options(yield_per=100))
    ]


def _pseudonym(run: StoredRun) -> str:
    return hashlib.sha256(run.user_id.bytes).hexdigest()[:16]
