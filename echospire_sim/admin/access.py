"""Keeps each open page to the role and the login that it was drawn for."""

from nicegui import Event, ui

from echospire_sim.admin import widgets
from echospire_sim.admin.page import POLL_SECONDS
from echospire_sim.api.client.connection import Connection
from echospire_sim.api.errors import LoggedOutError
from echospire_sim.api.models.accounts import Account


class Access:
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
