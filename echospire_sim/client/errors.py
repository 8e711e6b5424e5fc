"""The errors that are told to the player, after which the game goes on."""

from echospire_sim.api.errors import LoggedOutError, RefusedError, UnreachableError
from echospire_sim.errors import InputError, JobError

SHOWN_ERRORS = (InputError, JobError, LoggedOutError, RefusedError, UnreachableError, OSError)


def error_text(error: Exception) -> str:
    if isinstance(error, LoggedOutError):
        return "Your login has ended. Log in again: your runs are kept."
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'}: {error.strerror}."
    if isinstance(error, RefusedError):
        return "\n".join(error.problems)
    return str(error)
