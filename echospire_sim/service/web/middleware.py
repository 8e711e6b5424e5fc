"""What is done around every request: the limit on its body, the headers of its answer, and its line in the log."""

import logging
import time
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from echospire_sim.api.models.common import MAX_BODY_BYTES

log = logging.getLogger("echospire.requests")


class RequestMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status, received = time.perf_counter(), 500, 0
        declared = int(Headers(scope=scope).get("content-length", 0))

        # Starlette's own limit answers in plain text.
        async def limited() -> Message:
            nonlocal received
            if declared <= MAX_BODY_BYTES:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= MAX_BODY_BYTES:
                    return message
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A body may have {MAX_BODY_BYTES:,} bytes.")

        async def marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", "no-store")
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        try:
            await self._app(scope, limited, marked)
        finally:
            # No header, query or body is logged, and the path is escaped so that it cannot forge a line.
            who, milliseconds = scope.get("state", {}).get("user_id", "-"), 1000 * (time.perf_counter() - began)
            log.info("%s %a %d %.1f ms %s", scope["method"], scope["path"][:200], status, milliseconds, who)
