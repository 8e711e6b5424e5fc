"""`serve`."""

import gc
import logging
import os
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from echospire_sim.errors import InputError
from echospire_sim.service.context import ServerContext
from echospire_sim.service.settings import PREFIX, Settings
from echospire_sim.service.web.app import create_app

_GRACE_SECONDS = 10


def app_from_environment() -> FastAPI:
    """Each server process calls it."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("echospire").setLevel(logging.INFO)
    app = create_app(ServerContext(Settings.checked()))
    # Each full collection would otherwise walk all that has been loaded, while requests wait.
    gc.freeze()
    # Checking an edit makes many objects and few cycles, and the default spends much of that time collecting.
    gc.set_threshold(20_000)
    return app


def serve(
    factory: Callable[[], FastAPI], host: str, port: int, data: Path | None, processes: int, content: str | None
) -> None:
    """Each process imports `factory` by its name."""
    if data:
        os.environ[f"{PREFIX}DATA"] = str(data.absolute())
    if content:
        os.environ[f"{PREFIX}CONTENT"] = content
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        raise InputError(f"--host, --port: cannot listen on {host}:{port}: {error}.") from None
    if processes > 1:
        # Bad settings are reported once, and not by each process in turn for ever.
        ServerContext(Settings.checked()).close()
    uvicorn.run(
        f"{factory.__module__}:{factory.__name__}",
        factory=True,
        host=host,
        port=port,
        workers=processes,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
