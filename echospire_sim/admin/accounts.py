"""Roles and new passwords, for a SuperAdmin to give; and anyone's own password."""

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from echospire_sim.admin import widgets
from echospire_sim.admin.page import PageContext
from echospire_sim.api.client.connection import Connection
from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.accounts import Account, Role

_PAGE = 25


async def draw(page: PageContext) -> None:
    async def show() -> None:
        asked = search.value
        accounts = await page.api.users(name=" ".join((asked or "").split()) or None, limit=_PAGE + 1)
        # A slow answer must not replace that of a later search.
        if asked != search.value:
            return
        with body.clear():
            for account in accounts[:_PAGE]:
                with widgets.row().classes("account entry").props("role=group") as row:
                    row.props["aria-label"] = account.name
                    with widgets.stack().classes("tight grow"):
                        widgets.heading(account.name, 3)
                        widgets.note(f"Since {widgets.timestamp(account.created_at)}")
                    role = widgets.select("Role", {role: role for role in Role}, account.role).classes("wide")
                    role.on_value_change(partial(appoint, account))
                    widgets.button("Reset password", partial(_reset_password, page, account))
            if len(accounts) > _PAGE or not accounts:
                widgets.note("There are more. Search for a name." if accounts else "No account has such a name.")

    async def appoint(account: Account, event: ValueChangeEventArguments[Role]) -> None:
        with body:
            try:
                await page.api.set_role(account.id, event.value)
                widgets.offer_undo(
                    f"{account.name} is now: {event.value}.", partial(undo, account, event.previous_value)
                )
            except RefusedError as error:
                await show()
                body.client.handle_exception(error)

    async def undo(account: Account, role: Role) -> None:
        await page.api.set_role(account.id, role)
        await show()

    with widgets.panel("Roles and passwords"):
        widgets.note(
            "People make their own accounts on the login page. Analysts read, and Designers also change things."
        )
        search = widgets.text_input("Search by name").props("clearable debounce=300 maxlength=200").classes("wide")
        search.on_value_change(show)
        body = widgets.stack()
    await show()


async def _reset_password(page: PageContext, account: Account) -> None:
    with widgets.dialog(f"Reset the password of {account.name}") as box:
        if account.id == page.account.id:
            widgets.note("This is your own account. You will be logged out everywhere, here too.")
        else:
            widgets.note("They will be logged out everywhere. Tell them the new password, which they can then change.")
        _new_password_form(box, "Reset it", partial(page.api.reset_password, account.id))
    if await box:
        ui.notify(f"{account.name} has a new password, and is logged out everywhere.", type="positive")
        await page.refresh()


async def change_password(connection: Connection) -> None:
    with widgets.dialog("Change your password") as box:
        old = widgets.text_input("Present password").props("type=password autocomplete=current-password")
        _new_password_form(box, "Change it", lambda new: connection.change_password(old.value, new))
    if await box:
        ui.notify("Your password is changed, and your other logins have ended.", type="positive")


def _new_password_form(box: ui.dialog, answer: str, send: Callable[[str], Awaitable[None]]) -> None:
    async def submit() -> None:
        if new.value != again.value:
            fault.text = "The two new passwords differ."
            return
        try:
            await send(new.value)
        except RefusedError as error:
            fault.text = str(error)
        else:
            box.submit(True)

    new, again = (
        widgets.text_input(label).props("type=password autocomplete=new-password")
        for label in ("New password", "Type it again")
    )
    fault = widgets.fault()
    button = widgets.submit_row(box, answer, submit)
    again.on("keydown.enter.prevent", js_handler=f"() => getHtmlElement({button.id}).click()")
