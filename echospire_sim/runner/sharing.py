"""Plays the same runs on several variants of a pack, and what they have in common only once.

The first player leads, in a program that notes which rows of its rules are read, by the engine or the policy.
Until it reads one that differs for a follower, that follower's run would be the same. So the follower plays on from the
last checkpoint before that, which for a run that never reads one is its end.
"""

import ctypes
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import numpy.typing as npt

from echospire_policies.learned.loading import MEASURED
from echospire_policies.registry import PolicySpec
from echospire_sim.core.compiler.cache import compile_missing, jit_is_off
from echospire_sim.core.runtime.records import allocate, raw_bytes
from echospire_sim.core.runtime.watching import allocate_watched
from echospire_sim.core.tables import Rules
from echospire_sim.game.setup import fill
from echospire_sim.runner.checkpoints import MAX_DIFFERENCES, MAX_FOLLOWERS, Checkpoints, DifferingRow
from echospire_sim.runner.player import Player
from echospire_sim.runner.playout import play_batch

# Fewer runs than this are played sooner than a program that watches is loaded.
LEAST_SHARED_RUNS = 2000
_FIELDS: dict[str, Any] = dict(vars(Rules)["_fields_"])
_own = threading.local()

Rows = npt.NDArray[np.uint8]


def can_share(policy: PolicySpec) -> bool:
    """A user's Python may keep anything from one decision to the next."""
    return policy.module != "own" and not jit_is_off()


def compile_for_sharing(policies: Iterable[PolicySpec]) -> None:
    compile_missing([play_batch, *(policy.function for policy in policies)], watching=True)


def in_turn(players: list[Player], runs: range) -> Iterator[Player]:
    """Each must play exactly `runs` before the next is asked for. They have one policy, which `can_share`."""
    leader, *others = players
    differing = [_differing_rows(leader, other) if at < MAX_FOLLOWERS else None for at, other in enumerate(others)]
    if all(rows is None for rows in differing):
        yield from players
        return
    if not hasattr(_own, "checkpoints"):
        _own.checkpoints = allocate(Checkpoints)
    kept, masks = _own.checkpoints, defaultdict[int, int](int)
    kept.first_run, kept.is_resuming, kept.count, kept.followers = runs.start, False, 0, 0
    for follower, rows in enumerate(differing):
        kept.followers |= (rows is not None) << follower
        for offset in rows or ():
            masks[offset] |= 1 << follower
    kept.difference_count = fill(kept.differences, [DifferingRow(offset=at, followers=masks[at]) for at in masks])
    yield replace(leader, checkpoints=kept, watched_rules=_watched_copy(leader), other_minds=[])
    for follower, (other, rows) in enumerate(zip(others, differing, strict=True)):
        kept.is_resuming, kept.follower = True, follower
        yield other if rows is None else replace(other, checkpoints=kept, other_minds=[])


def _differing_rows(leader: Player, other: Player) -> set[int] | None:
    """Their offsets in the rules. None if the two differ in any other way, or in too many."""
    known = leader.policy.knowledge(leader.mind, leader.content)
    for player, minds in (leader, leader.other_minds), (other, [other.mind, *other.other_minds]):
        if not all(_are_same(known, player.policy.knowledge(mind, player.content)) for mind in minds):
            return None
    if raw_bytes(leader.setup) != raw_bytes(other.setup):
        return None
    offsets = set[int]()
    for name in _FIELDS:
        count = max(_rows_in_use(leader, name), _rows_in_use(other, name))
        tables = [[_rows(player.content.rules, name, count) for player in (leader, other)]]
        if not leader.policy.reads_summaries and (summary := getattr(_row_type(_FIELDS[name]), "summary", None)):
            # Another policy may have filled them in, for one side only.
            unread = slice(summary.offset, summary.offset + summary.size)
            tables = [[np.delete(rows, unread, axis=1) for rows in tables[0]]]
        if name in MEASURED and leader.policy.is_learned:
            # A policy reads what an entry was measured to do only once the entry is in its game.
            tables += [[_rows(player.mind.learned.measured, name, count) for player in (leader, other)]]
        for ours, theirs in tables:
            rows = np.flatnonzero((ours != theirs).any(axis=1))
            offsets.update((getattr(Rules, name).offset + rows * _row_size(_FIELDS[name])).tolist())
    return offsets if len(offsets) <= MAX_DIFFERENCES else None


def _are_same(parts: list[memoryview], others: list[memoryview]) -> bool:
    return all(np.array_equal(part, other) for part, other in zip(parts, others, strict=True))


def _row_type(field: Any) -> Any:
    """A field that is not an array is one row."""
    return field._type_ if issubclass(field, ctypes.Array) else field


def _row_size(field: Any) -> int:
    return ctypes.sizeof(_row_type(field))


def _rows_in_use(player: Player, name: str) -> int:
    return player.content.writer.used.get(name, ctypes.sizeof(_FIELDS[name]) // _row_size(_FIELDS[name]))


def _rows(holder: Any, name: str, count: int) -> Rows:
    size = _row_size(dict(holder._fields_)[name])
    return np.frombuffer(holder, np.uint8, count * size, getattr(type(holder), name).offset).reshape(count, size)


def _watched_copy(player: Player) -> Rules:
    rules = allocate_watched(Rules)
    for name in _FIELDS:
        count = _rows_in_use(player, name)
        _rows(rules, name, count)[:] = _rows(player.content.rules, name, count)
    return rules
