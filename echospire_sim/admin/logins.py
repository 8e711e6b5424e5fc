"""Which browser is logged in as whom, whether that still holds, and the pages for one that is not."""

from collections.abc import Callable

import httpx2
from cachetools import LRUCache
from fastapi import FastAPI, Request
from nicegui import Event, ui

from echospire_sim.admin import widgets
from echospire_sim.admin.page import POLL_SECONDS
from echospire_sim.api.client.connection import Connection
from echospire_sim.api.errors import LoggedOutError, RefusedError
from echospire_sim.api.models.accounts import Account

_MOST_BROWSERS = 10_000
_WAYS = {
    "Log in": "Any edits that you left unsaved will be waiting.",
    "New account": "A SuperAdmin then makes you a Designer or an Analyst.",
    "First start": "Makes the first SuperAdmin. The token is in the file setup-token, in the server's data folder.",
}


class BrowserLogins:
    """Tokens stay in this process's memory. A browser holds only a signed cookie."""

    def __init__(self, api: FastAPI) -> None:
        self._api = api
        self._connections: LRUCache[str, Connection] = LRUCache(_MOST_BROWSERS)

    def connection(self, request: Request) -> Connection:
        if known := self._connections.get(request.session["id"]):
            return known
        # Rate limits then go by the browser's address.
        transport = httpx2.ASGITransport(self._api, raise_app_exceptions=False, client=request.client or ("", 0))
        return Connection(httpx2.AsyncClient(transport=transport, base_url="http://api", trust_env=False))

    def keep(self, request: Request, connection: Connection) -> None:
        self._connections[request.session["id"]] = connection


def login_page(connection: Connection, on_login: Callable[[], None]) -> None:
    async def submit() -> None:
        try:
            if way.value == "First start":
                await connection.set_up(name.value, password.value, token.value.strip())
            else:
                await (connection.log_in if way.value == "Log in" else connection.sign_up)(name.value, password.value)
        except RefusedError as error:
            fault.text = str(error)
            return
        on_login()
        ui.navigate.reload()

    def choose() -> None:
        about.text, token.visible, fault.text = _WAYS[way.value], way.value == "First start", ""
        button.text = "Log in" if way.value == "Log in" else "Make the account"

    with ui.element("main").classes("panel login"), ui.element("form").classes("stack").on("submit.prevent", submit):
        widgets.heading("EchoSpire admin", 1)
        way = widgets.toggle(list(_WAYS), "Log in", choose, "spread")
        about = widgets.note("")
        name = widgets.text_input("Name").props("autofocus autocomplete=username")
        password = widgets.text_input("Password").props("type=password autocomplete=current-password")
        token = widgets.text_input("Set-up token")
        fault = widgets.fault()
        button = ui.button().props("type=submit no-caps unelevated")
    choose()


def no_role_page(connection: Connection, account: Account) -> None:
    with ui.element("main").classes("panel login"):
        widgets.heading("EchoSpire admin", 1)
        ui.label(f"{account.name} is a {account.role}. Ask a SuperAdmin to make you a Designer or an Analyst.")
        widgets.note("This page opens the admin as soon as that is done.")
        widgets.button("Log out", lambda: log_out(connection))


async def log_out(connection: Connection) -> None:
    await connection.log_out()
    ui.navigate.reload()


class Access:
    """Keeps an open page to the role and the login that it was drawn for."""

    def __init__(self, connection: Connection, account: Account, changes: Event[[]]) -> None:
        self._connection, self._account, self._page = connection, account, ui.context.client.content
        self._has_ended = False
        changes.subscribe(self.holds)
        # No news comes from the command line, nor from another server without Redis.
        widgets.poll(POLL_SECONDS, self.holds)

    async def holds(self) -> bool:
        """If it does not, the page is loaded again, as whatever the user may now see. Unsaved edits are on disk."""
        try:
            is_same = await self._connection.me() == self._account
        except LoggedOutError:
            is_same = False
        if not (is_same or self._has_ended or self._page.is_deleted):
            self._has_ended = True
            with self._page:
                self._page.visible = False
                ui.navigate.reload()
        return not self._has_ended
