"""Loads the compiled engine away from the screen, since on a first start it has to be compiled."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar, cast

from echospire_sim.core.compiler.cache import compiled
from echospire_sim.game.game import ENTRY_KERNELS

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


def _load_kernels() -> None:
    for kernel in ENTRY_KERNELS:
        compiled(cast(Callable[..., object], kernel))


class Engine:
    def __init__(self) -> None:
        self._loading: asyncio.Task[object] | None = None

    def start_loading(self) -> "asyncio.Task[object]":
        self._loading = self._loading or asyncio.create_task(in_background(_load_kernels))
        return self._loading

    async def ready(self) -> None:
        await self.start_loading()
