"""Checks a save's events, which its transcript is written from."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from echospire_sim.core.limits import MAX_OFFER_ROWS
from echospire_sim.core.vocabulary import EventKind
from echospire_sim.errors import quoted
from echospire_sim.game.events import EVENT_BYTES, Event, body_label, decode
from echospire_sim.game.saves.checks.errors import damaged
from echospire_sim.game.saves.named_state import VOCABULARY
from echospire_sim.ruleset.content import Content

_FACTOR = {"factor": "", "top": 0, "bottom": 0}
_NUMBERS = range(-(2**31), 2**31)


def check_events(events: list[Any], content: Content) -> None:
    """Each must have the fields and the types that an event of its kind is given when it is decoded."""
    blanks = decode(b"".join(bytes([kind]).ljust(EVENT_BYTES, b"\0") for kind in EventKind), content)
    blank_of = {blank["kind"]: blank for blank in blanks}
    words = {*content.symbols, *map(body_label, range(256)), *(word for code in VOCABULARY for word in code.words())}
    # A step of a hit's arithmetic in saves of format 1.
    words.add("defences")
    for number, event in enumerate(events):
        kind = event.get("kind") if isinstance(event, dict) else None
        if not isinstance(kind, str) or kind not in blank_of:
            raise damaged(f"events[{number}]", "is of no known kind")
        blank = blank_of[kind] | {"unit": ""} if "unit" in event else blank_of[kind]
        _check_fields(event, blank, words, f"events[{number}]")
        if event.get("upgraded") and event["card"] is None:
            raise damaged(f"events[{number}].card", "is missing")
    _check_lines(events)


def _check_fields(written: Any, blank: Mapping[str, Any], words: set[str], place: str) -> None:
    if not isinstance(written, dict) or written.keys() != blank.keys():
        raise damaged(place, f"must have the fields {', '.join(blank)}")
    for name, value in written.items():
        kind, wanted = type(value), type(blank[name])
        if kind is str:
            # An id may be None, and is in a blank event.
            fits = value in words and (wanted is str or blank[name] is None)
        else:
            fits = kind is wanted and (kind is not int or value in _NUMBERS)
        if not fits:
            raise damaged(f"{place}.{name}", f"cannot be {quoted(value)}")
        if kind is list:
            for number, factor in enumerate(value):
                _check_fields(factor, _FACTOR, words, f"{place}.{name}[{number}]")


def _check_lines(events: list[Event]) -> None:
    """Draws or offers in a row share a line of the transcript, which takes ever longer to add to."""
    listed = (event for event in events if event.get("source") != "minigame")
    for kind, stretch in groupby(listed, lambda event: event["kind"]):
        if kind in ("draw", "offer") and sum(1 for _ in stretch) > MAX_OFFER_ROWS:
            raise damaged("events", f"has more than {MAX_OFFER_ROWS:,} {kind}s in a row")
