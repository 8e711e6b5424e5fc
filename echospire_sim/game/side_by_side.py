"""Two runs' transcripts, from where they first differ."""

from difflib import SequenceMatcher
from itertools import zip_longest

from echospire_sim.game.events import TranscriptLine

CONTEXT_LINES = 6


def first_difference(left: list[TranscriptLine], right: list[TranscriptLine]) -> int | None:
    return next((number for number, (one, other) in enumerate(zip_longest(left, right)) if one != other), None)


def aligned(one: list[TranscriptLine], other: list[TranscriptLine]) -> list[tuple[str, str]]:
    """Rows of two lines, starting a little before the first difference. Empty if there is none."""
    if (first := first_difference(one, other)) is None:
        return []
    start = max(0, first - CONTEXT_LINES)
    headings = [line for line in one[:start] if line.kind == "node"][-1:]
    left, right = ([line.text for line in headings + lines[start:]] for lines in (one, other))
    return [
        row
        for _, left_from, left_to, right_from, right_to in SequenceMatcher(None, left, right).get_opcodes()
        for row in zip_longest(left[left_from:left_to], right[right_from:right_to], fillvalue="")
    ]
