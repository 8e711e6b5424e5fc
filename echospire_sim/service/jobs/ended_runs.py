"""People's runs as an analyst may have them: what was played, and never by whom."""

import hashlib
from uuid import UUID

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, defer

from echospire_sim.api.errors import existing
from echospire_sim.api.models.runs import ABANDONED, PLAYING, EndedRun, EndedRunFilter, LatestRunFilter, RunDigest
from echospire_sim.game.saves.format import Playthrough
from echospire_sim.game.seeds import parse_seed, seed_code
from echospire_sim.service.storage.database import paged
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


def ended_run(session: Session, run_id: UUID) -> EndedRun:
    return existing(next(iter(_anonymous(session, _ENDED.where(StoredRun.id == run_id))), None), "ended run")


def run_digests(session: Session, asked: LatestRunFilter) -> list[RunDigest]:
    """The last to begin comes first."""
    filters = asked.filters() | ({} if asked.seed is None else {"seed": str(parse_seed(asked.seed))})
    query = _ENDED.with_only_columns(StoredRun).options(defer(StoredRun.save)).filter_by(**filters)
    return [
        RunDigest(**vars(run), player=_pseudonym(run.user_id), code=seed_code(int(run.seed)))
        for run in session.scalars(paged(query.order_by(StoredRun.created_at.desc()), asked))
    ]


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
