"""Matches the members of two lists, so that an insertion does not look like a change to all that follows."""

import json
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

_ENCODER = json.JSONEncoder(sort_keys=True)


def fingerprint(value: Any) -> str:
    """Equal for equal data, whatever the order of keys. Unlike `==`, it tells `true` from 1."""
    return _ENCODER.encode(value)


def aligned(old: list[Any], new: list[Any]) -> list[tuple[int | None, int | None]]:
    """Pairs of positions, in order. None stands opposite a member that was added or removed."""
    matcher = SequenceMatcher(None, [*map(fingerprint, old)], [*map(fingerprint, new)], autojunk=False)
    return [
        pair
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        for pair in zip_longest(range(old_start, old_end), range(new_start, new_end))
    ]
