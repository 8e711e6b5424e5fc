"""Users' text, made safe for a terminal. The other commands use this too, so it needs no extra."""

import re

# Control characters other than a line's end, and those that reorder what follows them.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    return _CONTROLS.sub(" ", str(text))
