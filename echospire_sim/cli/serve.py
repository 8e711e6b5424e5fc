"""`serve`."""

from pathlib import Path
from typing import Annotated

import typer

from echospire_sim.cli.extras import require_extra

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535)] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The default lets in only this machine.")] = "127.0.0.1",
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="For the database, the key and results.", show_default=False)
    ] = None,
    processes: Annotated[int, typer.Option(metavar="N", min=1, max=256, help="That answer requests.")] = 1,
) -> None:
    """Serve the admin UI at /admin, and the game API under /api/v1, described by /openapi.json."""
    require_extra("serve", "server")
    from echospire_sim.admin.site import server_with_admin, server_without_admin
    from echospire_sim.service.web.serving import serve

    serve(server_with_admin if processes == 1 else server_without_admin, host, port, data, processes)
