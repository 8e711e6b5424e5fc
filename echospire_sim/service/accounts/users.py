"""Accounts: their names, passwords and roles."""

import hmac
import secrets
import threading
import unicodedata
from functools import cache
from pathlib import Path
from uuid import UUID

from pwdlib import PasswordHash
from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from echospire_sim.api.errors import ConflictError, ForbiddenError, UnauthorizedError, existing
from echospire_sim.api.models import accounts as models
from echospire_sim.api.models.common import Page
from echospire_sim.service.accounts.keys import SETUP_TOKEN, setup_token, write_private
from echospire_sim.service.accounts.logins import Caller, Logins
from echospire_sim.service.content.history import locked_draft
from echospire_sim.service.storage.database import Database, paged, row_count
from echospire_sim.service.storage.tables import AuditRow, Login, User

_HASHER = PasswordHash.recommended()
# Each hash takes 64 MB.
_HASHING = threading.Semaphore(2)


class Users:
    def __init__(self, database: Database, logins: Logins, key: bytes, data: Path) -> None:
        self._database, self._logins = database, logins
        self._setup_token, self._setup_file = setup_token(key), data / SETUP_TOKEN

    def offer_setup(self) -> Path | None:
        """Writes the token, if there is no SuperAdmin yet."""
        with self._database.reading() as session:
            if _super_admins(session):
                return None
        write_private(self._setup_file, self._setup_token)
        return self._setup_file

    def set_up(self, asked: models.FirstAdmin) -> models.Tokens:
        if not hmac.compare_digest(asked.token.strip().encode(), self._setup_token.encode()):
            raise ForbiddenError("That is not this server's setup token.")
        password_hash = _hashed(asked.password)
        with self._database.writing() as session:
            locked_draft(session)
            if _super_admins(session):
                raise ForbiddenError("The setup token has been used. A SuperAdmin gives out roles.")
            user = _add(session, asked.name, password_hash)
            _give_role(session, user, models.Role.SUPER_ADMIN, user.id)
            tokens = self._logins.begin(session, user)
        self._setup_file.unlink(missing_ok=True)
        return tokens

    def sign_up(self, asked: models.SignUp) -> models.Tokens:
        password_hash = _hashed(asked.password)
        with self._database.writing() as session:
            return self._logins.begin(session, _add(session, asked.name, password_hash))

    def log_in(self, asked: models.Credentials) -> models.Tokens:
        with self._database.reading() as session:
            user = session.scalar(select(User).filter_by(folded_name=models.folded(asked.name)))
        # An unknown name takes as long to refuse as a wrong password.
        if _matches(asked.password, user.password_hash if user else _dummy_hash()) and user:
            with self._database.writing() as session:
                if session.get_one(User, user.id, with_for_update=True).password_hash == user.password_hash:
                    return self._logins.begin(session, user)
        raise UnauthorizedError("The name or the password is wrong.")

    def change_password(self, caller: Caller, asked: models.PasswordChange) -> None:
        """Ends the account's other logins."""
        with self._database.reading() as session:
            old_hash = session.get_one(User, caller.user_id).password_hash
        if not _matches(asked.password, old_hash):
            raise ForbiddenError("The password is wrong.")
        new_hash = _hashed(asked.new_password)
        with self._database.writing() as session:
            user = session.get_one(User, caller.user_id, with_for_update=True)
            # A reset that came meanwhile must not be undone by whoever it was meant to shut out.
            if user.password_hash != old_hash:
                raise ForbiddenError("The password is wrong.")
            user.password_hash = new_hash
            session.execute(delete(Login).where(Login.user_id == caller.user_id, Login.id != caller.login_id))

    def account(self, user_id: UUID) -> models.Account:
        with self._database.reading() as session:
            return models.Account.model_validate(session.get_one(User, user_id))

    def accounts(self, page: Page, name: str | None) -> list[models.Account]:
        query = paged(select(User).order_by(User.folded_name), page)
        with self._database.reading() as session:
            found = session.scalars(query.where(User.folded_name.contains(models.folded(name or ""), autoescape=True)))
            return [*map(models.Account.model_validate, found)]

    def set_role(self, caller: Caller, user_id: UUID, role: models.Role) -> models.Account:
        with self._database.writing() as session:
            locked_draft(session)
            user = existing(session.get(User, user_id), "user")
            _give_role(session, user, role, caller.user_id)
            if not _super_admins(session):
                raise ConflictError("This is the last SuperAdmin. Give the role to another account first.")
            return models.Account.model_validate(user)


def reset_password(database: Database, user_id: UUID, asked: models.PasswordReset, by: UUID | None) -> None:
    """Ends all of the account's logins. With no `by`, it is the server's operator who does it."""
    password_hash = _hashed(asked.new_password)
    with database.writing() as session:
        # This lock lets other rows refer to the account, so two SuperAdmins can reset each other at once.
        user = existing(session.get(User, user_id, with_for_update={"key_share": True}), "user")
        user.password_hash = password_hash
        session.execute(delete(Login).where(Login.user_id == user_id))
        session.add(AuditRow(action="reset", kind="users", record=str(user_id), field="password", user_id=by))


def _add(session: Session, name: str, password_hash: str) -> User:
    user = User(name=name, folded_name=models.folded(name), password_hash=password_hash, role=models.Role.PLAYER)
    session.add(user)
    try:
        session.flush()
    except IntegrityError:
        raise ConflictError("That name is taken.") from None
    return user


def _give_role(session: Session, user: User, role: models.Role, by: UUID) -> None:
    if user.role != role:
        where = {"kind": "users", "record": str(user.id), "field": "role"}
        session.add(AuditRow(action="role", **where, old=user.role, new=role, user_id=by))
        user.role = role


def _super_admins(session: Session) -> int:
    return row_count(session, User.role == models.Role.SUPER_ADMIN)


def _hashed(password: str) -> str:
    # Keyboards differ in how they spell an accent.
    with _HASHING:
        return _HASHER.hash(unicodedata.normalize("NFKC", password))


def _matches(password: str, password_hash: str) -> bool:
    with _HASHING:
        return _HASHER.verify(unicodedata.normalize("NFKC", password), password_hash)


@cache
def _dummy_hash() -> str:
    return _hashed(secrets.token_hex())
