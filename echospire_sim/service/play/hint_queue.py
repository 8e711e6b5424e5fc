"""A hint may play hundreds of whole runs, so hints take turns on threads of their own, and never hold up a move."""

import os
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from uuid import UUID

from echospire_sim.api.errors import RateLimitError
from echospire_sim.api.models.runs import Hint

# For one account, so that nobody can fill the queue. A client that waits for each answer never meets it.
MOST_UNANSWERED = 3


class HintQueue:
    def __init__(self, hint: Callable[[UUID, UUID], Hint]) -> None:
        self._hint, self._unanswered, self._lock = hint, Counter[UUID](), threading.Lock()
        self._threads = ThreadPoolExecutor(max(1, (os.cpu_count() or 1) // 2), "hints")

    def ask(self, user_id: UUID, run_id: UUID) -> Future[Hint]:
        with self._lock:
            if self._unanswered[user_id] >= MOST_UNANSWERED:
                raise RateLimitError(f"You are waiting for {MOST_UNANSWERED} hints already. Try again in a moment.", 1)
            self._unanswered[user_id] += 1
        answer = self._threads.submit(self._hint, user_id, run_id)
        answer.add_done_callback(lambda _: self._answered(user_id))
        return answer

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _answered(self, user_id: UUID) -> None:
        with self._lock:
            self._unanswered -= Counter([user_id])
