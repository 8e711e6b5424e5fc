"""The admin UI, mounted on the API's own server."""

import hmac
import logging
import os
from collections.abc import Awaitable
from http import HTTPStatus
from pathlib import Path
from uuid import UUID

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, RedirectResponse
from nicegui import Event, core, run, ui
from nicegui import app as pages
from starlette.middleware.base import RequestResponseEndpoint

from echospire_sim.admin import shell
from echospire_sim.admin.logins import Access, BrowserLogins, login_page, no_role_page
from echospire_sim.admin.unsaved import UnsavedEdits
from echospire_sim.admin.widgets import ROOT
from echospire_sim.api.client.designer import DesignerApi
from echospire_sim.api.errors import LoggedOutError, RefusedError, UnreachableError
from echospire_sim.api.models.accounts import Role
from echospire_sim.service.accounts.keys import signing_key
from echospire_sim.service.settings import Settings
from echospire_sim.service.web.routes.simulation import SANDBOX
from echospire_sim.service.web.serving import app_from_environment

# Vue compiles its templates in the page. Nothing may come from, or go to, another host.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
_STYLE, _CLICKS = Path(__file__).with_name("style.css"), Path(__file__).with_name("clicks.js")
# A laptop that sleeps for longer finds its page loaded again, with its edits.
_RECONNECT_SECONDS = 30
_ANSWERS = (LoggedOutError, RefusedError, UnreachableError)


def server_with_admin() -> FastAPI:
    api = app_from_environment()
    mount(api, api.state.service.settings)
    return api


def server_without_admin() -> FastAPI:
    """A page lives in the process that built it, and nothing would send its socket to the same one."""
    api = app_from_environment()

    @api.get(ROOT + "{rest:path}", include_in_schema=False)
    def explain() -> Response:
        advice = "The admin UI needs a server of one process. Start a second one on the same data, with no --processes."
        return PlainTextResponse(advice, HTTPStatus.NOT_FOUND)

    return api


def mount(api: FastAPI, settings: Settings) -> None:
    logins, secret = BrowserLogins(api), hmac.new(signing_key(settings), b"the admin's cookie", "sha256").hexdigest()
    # It fires when anyone's role changes or login ends.
    changes = Event[[]]()
    api.state.service.on_access_change = lambda: core.loop and core.loop.call_soon_threadsafe(changes.emit)

    async def root(request: Request) -> None:
        await _page(request, logins, changes, settings.data / "unsaved")

    @pages.get("/reports/{job_id}")
    async def report(job_id: UUID, request: Request) -> Response:
        return await _job_page(DesignerApi(logins.connection(request)).report(job_id))

    @pages.get("/notes/{job_id}")
    async def patch_notes(job_id: UUID, request: Request) -> Response:
        return await _job_page(DesignerApi(logins.connection(request)).patch_notes(job_id))

    @pages.middleware("http")
    async def confined(request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = await call_next(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    for path in ("/", ROOT):
        api.add_api_route(path, lambda: RedirectResponse(f"{ROOT}/"), include_in_schema=False)
    # The page shows a refusal, which is no fault of the server's.
    logging.getLogger("nicegui").addFilter(lambda line: not isinstance(line.msg, _ANSWERS))
    # A socket's address holds its page's id, which is as good as the login.
    logging.getLogger("uvicorn.error").addFilter(lambda line: "WebSocket %s" not in str(line.msg))
    # NiceGUI's pool of processes is never used, and any other method starts a process to watch over it.
    run.process_pool_start_method = "fork" if hasattr(os, "fork") else "spawn"
    ui.add_css(_STYLE, shared=True)
    ui.add_css(_STYLE.parent / "balance" / "balance.css", shared=True)
    ui.add_css(_STYLE.with_name("editing.css"), shared=True)
    ui.add_head_html(f"<script>{_CLICKS.read_text(encoding='utf-8')}</script>", shared=True)
    ui.run_with(
        api,
        root=root,
        mount_path=ROOT,
        title="EchoSpire admin",
        favicon="🗼",
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=_RECONNECT_SECONDS,
        storage_secret=secret,
        # Browsers share cookies among the ports of one host.
        session_middleware_kwargs={
            "path": ROOT,
            "session_cookie": f"echospire-{hmac.digest(secret.encode(), b'', 'sha256').hex()[:8]}",
        },
    )


async def _job_page(fetched: Awaitable[bytes]) -> Response:
    try:
        return HTMLResponse(await fetched, headers=SANDBOX)
    except LoggedOutError:
        return PlainTextResponse("Log in first.", HTTPStatus.UNAUTHORIZED)
    except RefusedError as error:
        return PlainTextResponse(str(error), error.status)


async def _page(request: Request, logins: BrowserLogins, changes: Event[[]], unsaved: Path) -> None:
    ui.colors(primary="#24558f", negative="#b3261e", positive="#1b6e45")
    ui.on_exception(_show_error)
    connection = logins.connection(request)
    # NiceGUI gives up on a page that takes three seconds, as one may on a busy server, unless this comes first.
    await (client := ui.context.client).connected()
    if client.is_deleted:
        # It was fetched and never shown.
        return None
    try:
        account = await connection.me()
    except LoggedOutError:
        return login_page(connection, lambda: logins.keep(request, connection))
    access = Access(connection, account, changes)
    if not account.role.covers(Role.ANALYST):
        return no_role_page(connection, account)
    return await shell.draw(connection, account, access, UnsavedEdits(unsaved, account.id))


def _show_error(error: Exception) -> None:
    if isinstance(error, LoggedOutError):
        # The login page takes this one's place, and gives it back with its unsaved edits.
        ui.navigate.reload()
        return
    message = str(error) if isinstance(error, _ANSWERS) else "The server met an error. Its log has the cause."
    ui.notify(message, type="negative", multi_line=True, close_button="Close", timeout=12_000, classes="lines")
