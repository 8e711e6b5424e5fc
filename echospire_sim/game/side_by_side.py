"""Two runs' transcripts, from where they first differ."""

from difflib import SequenceMatcher
from itertools import zip_longest

CONTEXT_LINES = 6

Row = tuple[str, str]


def first_difference(left: list[str], right: list[str]) -> int | None:
    return next((number for number, (one, other) in enumerate(zip_longest(left, right)) if one != other), None)


def aligned(left: list[str], right: list[str]) -> list[Row]:
    """Rows of two lines, starting a little before the first difference. Empty if there is none."""
    start = first_difference(left, right)
    if start is None:
        return []
    headings = [line for line in left[: max(0, start - CONTEXT_LINES)] if line.startswith("  Node")][-1:]
    left, right = (headings + lines[max(0, start - CONTEXT_LINES) :] for lines in (left, right))
    return [
        row
        for _, left_from, left_to, right_from, right_to in SequenceMatcher(None, left, right).get_opcodes()
        for row in zip_longest(left[left_from:left_to], right[right_from:right_to], fillvalue="")
    ]
