"""The first line at which a run or a probe leaves its baseline."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

CONTEXT_LINES = 3


class TranscriptPlace(NamedTuple):
    name: str
    turn: int | None = None
    # The number of the line that holds the last choice.
    choice: int | None = None
    # Lines before this one are no context for it.
    first_line: int = 0


@dataclass
class BaselineDifference:
    # The name of a run or of a probe. Only a run has a seed.
    run: str
    seed: str
    place: str
    turn: int | None
    context: list[str]
    before: str
    after: str
    is_probe: bool = False
    quest: str | None = None
    difficulty: str | None = None
    tier: int | None = None


def first_difference(
    name: str, before: list[str], after: list[str], place_of: Callable[[int], TranscriptPlace]
) -> BaselineDifference | None:
    """`place_of` is given the number of a line of `after`, up to which both have the same history."""
    for number, (old, new) in enumerate(zip_longest(before, after, fillvalue="(the end)")):
        if old != new:
            place = place_of(number)
            return BaselineDifference(
                name, "", place.name, place.turn, _context(after, number, place), old.strip(), new.strip()
            )
    return None


def _context(lines: list[str], number: int, place: TranscriptPlace) -> list[str]:
    """The last few lines that both have, and the choice that led to them, however long ago."""
    start = max(number - CONTEXT_LINES, place.first_line)
    recent = [line.strip() for line in lines[start:number]]
    if place.choice is None or place.choice >= start:
        return recent
    return [lines[place.choice].strip(), *["..."] * (place.choice < start - 1), *recent]
