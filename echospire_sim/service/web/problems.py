"""One form for every error: RFC 9457's, with each fault of the input on a line of its own."""

import json
import logging
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy import exc
from starlette.exceptions import HTTPException

from echospire_sim.api.errors import RateLimitError, RefusedError
from echospire_sim.errors import MOST_SHOWN, InputError, dotted

MEDIA_TYPE = "application/problem+json"
log = logging.getLogger("echospire.service")


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None, **faults: Sequence[object]) -> Response:
    body = {"title": HTTPStatus(status).phrase, "status": status, "detail": detail}
    body |= {name: faults.get(name, ())[:MOST_SHOWN] for name in ("problems", "fields", "inputs")}
    return Response(json.dumps(body), status, headers, MEDIA_TYPE)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": HTTPStatus(status).phrase, "content": content} for status in statuses}


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(RefusedError)
    async def refused(_: Request, error: RefusedError) -> Response:
        headers = {"WWW-Authenticate": "Bearer"} if error.status == HTTPStatus.UNAUTHORIZED else {}
        headers |= {"Retry-After": str(error.seconds)} if isinstance(error, RateLimitError) else {}
        return problem(error.status, str(error), headers=headers)

    @app.exception_handler(InputError)
    async def bad_input(_: Request, error: InputError) -> Response:
        fields = [field._asdict() for field in error.fields]
        return problem(HTTPStatus.UNPROCESSABLE_ENTITY, str(error), problems=error.problems, fields=fields)

    @app.exception_handler(RequestValidationError)
    async def bad_shape(_: Request, error: RequestValidationError) -> Response:
        # What was sent is not repeated, since it may be a password.
        inputs = [{"path": fault["loc"], "message": fault["msg"][:300]} for fault in error.errors()]
        lines = ["Send JSON, as Content-Type: application/json."] * isinstance(error.body, bytes)
        lines += [f"{dotted(fault['path'])[:200]}: {fault['message']}." for fault in inputs]
        return problem(HTTPStatus.UNPROCESSABLE_ENTITY, str(InputError(*lines)), problems=lines, inputs=inputs)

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
