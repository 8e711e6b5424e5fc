"""`serve` and `reset-password`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from echospire_sim.cli.extras import require_extra
from echospire_sim.cli.output import print_text
from echospire_sim.errors import InputError


def serve(
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535)] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The default lets in only this machine.")] = "127.0.0.1",
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For the database, the key and results.", show_default=False)
    ] = None,
    processes: Annotated[int, typer.Option(metavar="N", min=1, max=256, help="That answer requests.")] = 1,
    content: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="The pack that a new server begins with. The default is the shipped game."),
    ] = None,
) -> None:
    """Serve the admin UI at /admin, and the game API under /api/v1, described by /openapi.json."""
    require_extra("serve", "server")
    from echospire_sim.admin.site import server_with_admin, server_without_admin
    from echospire_sim.service.web.serving import serve

    serve(server_with_admin if processes == 1 else server_without_admin, host, port, data, processes, content)


def reset_password(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="That the account logs in with.")],
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The server's, as given to serve.", show_default=False)
    ] = None,
) -> None:
    """Give an account on your server a new password, and end its logins. It is asked for, or read from a pipe."""
    if context.args:
        raise InputError("reset-password: takes one name, in quotes if it has a space. It then asks for the password.")
    require_extra("reset-password", "server")
    from echospire_sim.service.accounts.recovery import reset_as_operator

    print_text(f"{reset_as_operator(name, data, _new_password)} has a new password, and is logged out everywhere.")


def _new_password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("New password", hide_input=True, confirmation_prompt=True, err=True))
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise InputError("The new password: is not UTF-8. Nothing was changed.") from None
