"""Copies of answers that never change, and the counters behind rate limits."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from cachetools import LRUCache
from limits import RateLimitItem
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from echospire_sim.service.providers.redis_link import RedisLink

_MOST_BYTES = 64_000_000
_KEPT_SECONDS = 3600


class Cache:
    def __init__(self) -> None:
        self._copies: LRUCache[str, bytes] = LRUCache(_MOST_BYTES, len)
        self._lock = threading.Lock()
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def get_or_make(self, key: str, make: Callable[[], bytes]) -> bytes:
        """What `make` gave for this key, now or earlier."""
        with self._lock:
            copy = self._copies.get(key)
        if copy is None:
            copy = make()
            with self._lock, suppress(ValueError):
                self._copies[key] = copy
        return copy

    def retry_after(self, limit: RateLimitItem, key: str) -> float:
        """Counts one use. If that is too many, gives the seconds until another is allowed, and otherwise 0."""
        return _retry_after(self._limiter, limit, key)


class RedisCache(Cache):
    """While Redis is down, each process remembers and counts for itself."""

    def __init__(self, link: RedisLink) -> None:
        super().__init__()
        self._link = link
        self._shared = FixedWindowRateLimiter(RedisStorage(link.url, link.client.connection_pool))

    def get_or_make(self, key: str, make: Callable[[], bytes]) -> bytes:
        def shared() -> bytes:
            copy: Any = self._link.client.get(f"echospire:{key}")
            if copy is None:
                self._link.client.set(f"echospire:{key}", copy := make(), ex=_KEPT_SECONDS)
            return bytes(copy)

        return self._link.attempt(shared, partial(super().get_or_make, key, make))

    def retry_after(self, limit: RateLimitItem, key: str) -> float:
        shared, own = (partial(_retry_after, limiter, limit, key) for limiter in (self._shared, self._limiter))
        return self._link.attempt(shared, own)


def _retry_after(limiter: FixedWindowRateLimiter, limit: RateLimitItem, key: str) -> float:
    return 0 if limiter.hit(limit, key) else max(1, limiter.get_window_stats(limit, key).reset_time - time.time())
