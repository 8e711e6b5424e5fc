"""Runs slow work, such as compiling the engine, away from the screen."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")


async def in_background(job: Callable[[], Result]) -> Result:
    """On a thread that, unlike asyncio's own, does not keep a player who quits waiting for the compiler."""
    future = Future[Result]()

    def work() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(future)
