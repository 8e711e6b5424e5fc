"""The ways in which a request is turned down. Bad input is an `InputError`, as everywhere."""

from http import HTTPStatus
from typing import TypeVar

Found = TypeVar("Found")


class RefusalError(Exception):
    status: HTTPStatus


class UnauthorizedError(RefusalError):
    status = HTTPStatus.UNAUTHORIZED


class ForbiddenError(RefusalError):
    status = HTTPStatus.FORBIDDEN


class NotFoundError(RefusalError):
    status = HTTPStatus.NOT_FOUND


class ConflictError(RefusalError):
    status = HTTPStatus.CONFLICT


class UnavailableError(RefusalError):
    status = HTTPStatus.SERVICE_UNAVAILABLE


class TooManyError(RefusalError):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def existing(found: Found | None, what: str) -> Found:
    if found is None:
        raise NotFoundError(f"There is no such {what}.")
    return found
