"""A connection to Redis that may be down at any time. Nothing that is kept there is needed for a right answer."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from echospire_sim.errors import InputError
from echospire_sim.service.settings import PREFIX

Result = TypeVar("Result")

RETRY_SECONDS = 2.0
_TIMEOUT_SECONDS = 0.25
log = logging.getLogger("echospire.service")


class RedisLink:
    def __init__(self, url: str) -> None:
        try:
            self.client = redis.Redis.from_url(
                url,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                retry=Retry(NoBackoff(), 1),
            )
        except ValueError:
            raise InputError(f"{PREFIX}REDIS_URL: write redis://HOST:PORT/NUMBER.") from None
        self.url = url
        self._retry_at: float | None = None

    def attempt(self, work: Callable[[], Result], otherwise: Callable[[], Result]) -> Result:
        """After a failure Redis is left alone for a while, so that requests do not each wait for it."""
        if time.monotonic() < (self._retry_at or 0):
            return otherwise()
        try:
            result = work()
        except redis.RedisError as error:
            if self._retry_at is None:
                log.warning("Redis does not answer (%s). Going on without it.", type(error).__name__)
            self._retry_at = time.monotonic() + RETRY_SECONDS
            return otherwise()
        self._retry_at = None
        return result

    def is_up(self) -> bool:
        return self.attempt(lambda: bool(self.client.ping()), lambda: False)
