"""Notifications between servers. They only save time, since each server also polls the database."""

import logging
import threading
from collections.abc import Callable
from enum import StrEnum

import redis

from echospire_sim.service.providers.redis_link import RETRY_SECONDS, RedisLink

_CHANNEL = "echospire:news"


class Notification(StrEnum):
    PUBLISHED = "published"
    JOBS_CHANGED = "jobs_changed"
    # A role has changed, or a login has ended.
    ACCESS_CHANGED = "access_changed"


class Bus:
    """With no Redis, or while it is down, a notification reaches only this process."""

    def __init__(self, link: RedisLink | None, listener: Callable[[Notification], None]) -> None:
        self._link, self._listener, self._closed = link, listener, threading.Event()
        self._thread = threading.Thread(target=self._listen, args=[link], name="bus", daemon=True)
        if link:
            self._thread.start()

    def notify(self, kind: Notification) -> None:
        if link := self._link:
            link.attempt(lambda: link.client.publish(_CHANNEL, kind), lambda: self._listener(kind))
        else:
            self._listener(kind)

    def close(self) -> None:
        self._closed.set()
        if self._link:
            self._thread.join()

    def _listen(self, link: RedisLink) -> None:
        while not self._closed.is_set():
            try:
                with link.client.pubsub(ignore_subscribe_messages=True) as channel:
                    channel.subscribe(_CHANNEL)
                    while not self._closed.is_set():
                        if message := channel.get_message(timeout=0.2):
                            self._receive(message["data"])
            except redis.RedisError:
                self._closed.wait(RETRY_SECONDS)

    def _receive(self, message: bytes) -> None:
        try:
            self._listener(Notification(message.decode()))
        except Exception:
            logging.getLogger("echospire.service").exception("A notification could not be acted on.")
