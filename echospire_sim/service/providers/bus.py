"""Notifications between servers. They only save time, since each server also polls the database."""

import logging
import threading
from collections.abc import Callable
from enum import StrEnum
from typing import Protocol

import redis

from echospire_sim.service.providers.redis_link import RETRY_SECONDS, RedisLink

_CHANNEL = "echospire:news"


class Notification(StrEnum):
    PUBLISHED = "published"
    JOBS_CHANGED = "jobs_changed"
    # A role has changed, or a login has ended.
    ACCESS_CHANGED = "access_changed"


Listener = Callable[[Notification], None]


class Bus(Protocol):
    def notify(self, notification: Notification) -> None: ...

    def close(self) -> None: ...


class MemoryBus:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def notify(self, notification: Notification) -> None:
        self._listener(notification)

    def close(self) -> None:
        """It holds nothing."""


class RedisBus:
    def __init__(self, link: RedisLink, listener: Listener) -> None:
        self._link, self._listener = link, listener
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._listen, name="bus", daemon=True)
        self._thread.start()

    def notify(self, notification: Notification) -> None:
        self._link.attempt(
            lambda: self._link.client.publish(_CHANNEL, notification), lambda: self._listener(notification)
        )

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _listen(self) -> None:
        while not self._closed.is_set():
            try:
                with self._link.client.pubsub(ignore_subscribe_messages=True) as channel:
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
