"""Writes an action that ends nothing, with no lock, and keeps its game at hand for the next one."""

import threading
from typing import NamedTuple
from uuid import UUID

from cachetools import TTLCache
from sqlalchemy import bindparam, exists, insert, select, update

from echospire_sim.api.models.runs import PLAYING, RunLine
from echospire_sim.game.game import Game
from echospire_sim.game.saves.format import checkpoint
from echospire_sim.service.accounts.logins import Claim
from echospire_sim.service.storage.database import Database
from echospire_sim.service.storage.tables import Login, StoredRun, StoredStep, now

_MOST_HELD, _HELD_SECONDS = 256, 600

_ADVANCE = (
    update(StoredRun)
    .where(StoredRun.id == bindparam("run"), StoredRun.status == PLAYING)
    .where(StoredRun.step == bindparam("seen_step"), StoredRun.updated_at == bindparam("seen_at"))
    .where(exists().where(Login.id == bindparam("login"), Login.user_id == StoredRun.user_id))
    .values(save=bindparam("saved"), step=bindparam("reached"), updated_at=bindparam("at"))
)
_WHAT_IT_DID = (bindparam("taken", type_=StoredStep.action.type), bindparam("caused", type_=StoredStep.events.type))
_ADD_STEP = insert(StoredStep).values((bindparam("run"), bindparam("reached"), *_WHAT_IT_DID))
_BOTH = (
    insert(StoredStep)
    .from_select(
        StoredStep.__table__.columns.keys(),
        select(_ADVANCE.returning(StoredRun.id, StoredRun.step).cte(), *_WHAT_IT_DID),
    )
    .returning(StoredStep.number)
)


class ActiveGame(NamedTuple):
    run: RunLine
    game: Game


class ActiveGames:
    """What is held may be out of date, and its player logged out. It is only a guess that `advance` checks."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._held: TTLCache[tuple[UUID, UUID], ActiveGame] = TTLCache(_MOST_HELD, _HELD_SECONDS)

    def take(self, user_id: UUID, run_id: UUID) -> ActiveGame | None:
        """No other request gets it, so its game may be played on."""
        with self._lock:
            return self._held.pop((user_id, run_id), None)

    def hold(self, user_id: UUID, active: ActiveGame) -> None:
        with self._lock:
            self._held[user_id, active.run.id] = active

    def advance(self, claim: Claim, run: RunLine, game: Game, step: StoredStep) -> RunLine | None:
        """None, with nothing written, if the run has changed since it was read or the login has ended."""
        after = run.model_copy(update={"step": step.number, "updated_at": now()})
        values = {"run": run.id, "login": claim.login_id, "seen_step": run.step, "seen_at": run.updated_at}
        values |= {"saved": checkpoint(game), "reached": after.step, "at": after.updated_at}
        values |= {"taken": step.action, "caused": step.events}
        if self._database.is_sqlite:
            with self._database.transaction() as connection:
                written = all(connection.execute(each, values).rowcount for each in (_ADVANCE, _ADD_STEP))
        else:
            # One statement is a transaction of its own, and takes one round trip in place of four.
            with self._database.autocommitting.connect() as connection:
                written = bool(connection.execute(_BOTH, values).all())
        return after if written else None
