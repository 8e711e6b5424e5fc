"""A login is a row. Its tokens work for as long as it is there, and carry no role, so a change takes hold at once."""

import hashlib
import hmac
import secrets
import time
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID, uuid4

import jwt
from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session

from echospire_sim.api.errors import UnauthorizedError
from echospire_sim.api.models.accounts import ACCESS_LIFE, Role, Tokens
from echospire_sim.service.storage.database import Database
from echospire_sim.service.storage.tables import Login, User, now

REFRESH_LIFE = timedelta(days=30)
_ALGORITHM = "HS256"
_ENDED = "This login has ended. Log in again."
_ROLE_OF_LOGIN = select(User.id, User.role).join(Login).where(Login.id == bindparam("login"))


class Claim(NamedTuple):
    """Whose login a genuine token is of. Only the database knows whether that login has ended."""

    user_id: UUID
    login_id: UUID


class Caller(NamedTuple):
    user_id: UUID
    login_id: UUID
    role: Role


class Logins:
    def __init__(self, database: Database, key: bytes) -> None:
        self._database, self._key = database, jwt.Key.from_secret(key, _ALGORITHM)

    def begin(self, session: Session, user: User) -> Tokens:
        session.execute(delete(Login).where(Login.user_id == user.id, Login.expires_at < now()))
        login = Login(id=uuid4(), user_id=user.id)
        tokens = self._renewed(login)
        session.add(login)
        return tokens

    def refresh(self, token: str) -> Tokens:
        """A refresh token works once. A second use means that it was copied, and ends the login for both holders."""
        login_id = self.claim(token, "refresh").login_id
        with self._database.writing() as session:
            login = session.get(Login, login_id, with_for_update=True)
            if login and hmac.compare_digest(login.refresh_hash, _digest(token)):
                return self._renewed(login)
            session.execute(delete(Login).where(Login.id == login_id))
        raise UnauthorizedError(_ENDED)

    def end(self, caller: Caller) -> None:
        with self._database.writing() as session:
            session.execute(delete(Login).where(Login.id == caller.login_id))

    def claim(self, token: str, use: str = "access") -> Claim:
        claim, expiry = _verified(token, self._key, use)
        if expiry <= time.time():
            raise UnauthorizedError(f"The {use} token has expired.")
        return claim

    def caller(self, claim: Claim) -> Caller:
        with self._database.autocommitting.connect() as connection:
            found = connection.execute(_ROLE_OF_LOGIN, {"login": claim.login_id}).first()
        if found is None:
            raise UnauthorizedError(_ENDED)
        return Caller(found.id, claim.login_id, Role(found.role))

    def _renewed(self, login: Login) -> Tokens:
        refresh = self._token(login, "refresh", REFRESH_LIFE)
        login.refresh_hash, login.expires_at = _digest(refresh), now() + REFRESH_LIFE
        return Tokens(access_token=self._token(login, "access", ACCESS_LIFE), refresh_token=refresh)

    def _token(self, login: Login, use: str, life: timedelta) -> str:
        claims = {"sub": str(login.user_id), "sid": str(login.id), "aud": use, "exp": now() + life}
        return jwt.encode(claims | {"jti": secrets.token_urlsafe()}, self._key)


@lru_cache(maxsize=4096)
def _verified(token: str, key: jwt.Key, use: str) -> tuple[Claim, float]:
    try:
        claims = jwt.decode(token, key, options={"verify_exp": False}, audience=use)
    except jwt.InvalidTokenError:
        raise UnauthorizedError(f"That is not one of this server's {use} tokens.") from None
    return Claim(UUID(claims["sub"]), UUID(claims["sid"])), claims["exp"]


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
