"""One form for every error: RFC 9457's, with each fault of the input on a line of its own."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy import exc
from starlette.exceptions import HTTPException

from echospire_sim.errors import MOST_SHOWN, InputError, dotted
from echospire_sim.service.refusals import RefusalError, TooManyError

MEDIA_TYPE = "application/problem+json"
log = logging.getLogger("echospire.service")


def problem(
    status: int, detail: str, error: InputError | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    problems, fields = (error.problems[:MOST_SHOWN], error.fields[:MOST_SHOWN]) if error else ((), ())
    body = {"title": HTTPStatus(status).phrase, "status": status, "detail": detail, "problems": problems}
    return Response(json.dumps(body | {"fields": [field._asdict() for field in fields]}), status, headers, MEDIA_TYPE)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": HTTPStatus(status).phrase, "content": content} for status in statuses}


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(RefusalError)
    async def refused(_: Request, error: RefusalError) -> Response:
        headers = {"WWW-Authenticate": "Bearer"} if error.status == HTTPStatus.UNAUTHORIZED else {}
        headers |= {"Retry-After": str(error.seconds)} if isinstance(error, TooManyError) else {}
        return problem(error.status, str(error), headers=headers)

    @app.exception_handler(InputError)
    async def bad_input(_: Request, error: InputError) -> Response:
        return problem(HTTPStatus.UNPROCESSABLE_ENTITY, str(error), error)

    @app.exception_handler(RequestValidationError)
    async def bad_shape(request: Request, error: RequestValidationError) -> Response:
        # What was sent is not repeated, since it may be a password.
        faults = (f"{dotted(fault['loc'])[:200]}: {fault['msg'][:300]}." for fault in error.errors())
        is_raw = isinstance(error.body, bytes)
        return await bad_input(
            request, InputError(*["Send JSON, as Content-Type: application/json."] * is_raw, *faults)
        )

    @app.exception_handler(HTTPException)
    async def not_served(_: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, headers=error.headers)

    @app.exception_handler(exc.OperationalError)
    @app.exception_handler(exc.TimeoutError)
    async def database_down(_: Request, error: Exception) -> Response:
        log.error("The database does not answer: %s", getattr(error, "orig", error))
        return problem(HTTPStatus.SERVICE_UNAVAILABLE, "The database does not answer. Try again.")

    @app.exception_handler(Exception)
    async def our_fault(_: Request, error: Exception) -> Response:
        return problem(HTTPStatus.INTERNAL_SERVER_ERROR, "The server met an error. Its log has the cause.")
