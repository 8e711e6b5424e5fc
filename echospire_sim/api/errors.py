"""How a request fails. The server raises the refusals, and the typed client raises them again from its reply."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import TypeVar

from echospire_sim.api.models.common import FieldFault

Found = TypeVar("Found")
Faults = Sequence[FieldFault]


class RefusedError(Exception):
    """The server answered, and did nothing. It has the parts of a `Problem`."""

    status: int

    def __init__(self, detail: str, problems: Sequence[str] = (), fields: Faults = (), inputs: Faults = ()) -> None:
        super().__init__(detail)
        self.problems, self.fields, self.inputs = problems or [detail], fields, inputs


class UnauthorizedError(RefusedError):
    status = HTTPStatus.UNAUTHORIZED


class ForbiddenError(RefusedError):
    status = HTTPStatus.FORBIDDEN


class NotFoundError(RefusedError):
    status = HTTPStatus.NOT_FOUND


class ConflictError(RefusedError):
    status = HTTPStatus.CONFLICT


class InvalidError(RefusedError):
    """What the typed client makes of the server's `InputError`."""

    status = HTTPStatus.UNPROCESSABLE_ENTITY


class UnavailableError(RefusedError):
    status = HTTPStatus.SERVICE_UNAVAILABLE


class RateLimitError(RefusedError):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class LoggedOutError(Exception):
    """Only logging in again will help, so no form shows it as a fault of what was typed."""


class UnreachableError(Exception):
    """No answer came, so what was asked may or may not have been done."""


def existing(found: Found | None, what: str) -> Found:
    if found is None:
        raise NotFoundError(f"There is no such {what}.")
    return found
