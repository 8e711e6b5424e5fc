"""`reset-password`: for whoever has the server's database, and so needs no login."""

from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy import select

from echospire_sim.api.models.accounts import PasswordReset, folded
from echospire_sim.errors import InputError, quoted
from echospire_sim.service.accounts.users import reset_password
from echospire_sim.service.settings import PREFIX, Settings
from echospire_sim.service.storage.database import SQLITE_FILE, Database
from echospire_sim.service.storage.tables import User


def reset_as_operator(name: str, data: Path | None, ask_password: Callable[[], str]) -> str:
    """Gives the account's name as it is stored. The password is asked for once the account has been found."""
    database = _existing_database(Settings.checked(**{"data": data} if data else {}))
    try:
        with database.migrating() as session:
            user = session.scalar(select(User).filter_by(folded_name=folded(name)))
        if user is None:
            raise InputError(f"NAME: there is no account called {quoted(name)}. Give the name that it logs in with.")
        reset_password(database, user.id, _checked(ask_password()), None)
        return user.name
    finally:
        database.engine.dispose()


def _existing_database(settings: Settings) -> Database:
    try:
        if settings.database_url is None:
            # A mistyped folder must not be given a new database.
            (settings.data / SQLITE_FILE).stat()
        return Database(settings)
    except OSError as error:
        raise InputError(
            f"{settings.data / SQLITE_FILE}: cannot be opened: {error.strerror}. "
            f"Give the --data or the {PREFIX}DATABASE_URL that the server has."
        ) from None


def _checked(password: str) -> PasswordReset:
    try:
        return PasswordReset(new_password=password)
    except ValidationError as error:
        raise InputError(f"The new password: {error.errors()[0]['msg']}. Nothing was changed.") from None
