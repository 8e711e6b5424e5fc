"""Bad input: what is wrong, at which path in the data, and what to write instead."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, NamedTuple

KeyPath = tuple[str | int, ...]

MOST_LISTED = 40
MOST_SHOWN = 100
# A check may stop after this many problems, since each is slow to explain.
MOST_FOUND = 1000


class InputError(ValueError):
    """Something that the user gave cannot be used. Holds every problem found, one to a line."""

    def __init__(self, *problems: str, fields: Sequence["InputProblem"] = ()) -> None:
        super().__init__(*problems)
        # `fields` holds again those that are at a place in some data, for a form to show there.
        self.problems, self.fields = problems, fields

    def __str__(self) -> str:
        hidden = len(self.problems) - MOST_SHOWN
        more = f"... and {'at least ' * (len(self.problems) >= MOST_FOUND)}{hidden} more"
        return "\n".join([*self.problems[:MOST_SHOWN], *([more] * (hidden > 0))])


class JobError(RuntimeError):
    """A job that was set up rightly could not finish."""


class InputProblem(NamedTuple):
    path: KeyPath
    message: str


def typed_id(text: str) -> str:
    """An id as people type it: in any case, and with `-` for `_`."""
    return text.strip().lower().replace("-", "_")


@contextmanager
def os_errors_as(complaint: str, advice: str = "") -> Iterator[None]:
    """Makes an `InputError` of an `OSError`, with the system's reason between the two."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{complaint}: {error.strerror}. {advice}".rstrip()) from None


def quoted(value: object) -> str:
    # Python refuses to write out a number of thousands of digits.
    text = "(a huge number)" if isinstance(value, int) and abs(value) > 10**1000 else repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def nearest(word: object, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(typed_id(str(word)[:200]), sorted(map(str, known)), n=1)), None)


def suggest(word: object, known: Iterable[str], otherwise: str = "") -> str:
    """The nearest of the known words or, with none near, `otherwise` or a list of them."""
    options = sorted(map(str, known))
    if (close := nearest(word, options)) is not None:
        return f"Did you mean '{close}'?"
    if otherwise or not options:
        return otherwise or "None is defined."
    more = ", ..." if len(options) > MOST_LISTED else "."
    return f"Write one of: {', '.join(options[:MOST_LISTED])}{more}"


def unknown(what: str, word: object, known: Iterable[str], otherwise: str = "") -> str:
    return f"unknown {what} {quoted(word)}. {suggest(word, known, otherwise)}"


def checked_count(value: object, place: str, most: int) -> int:
    if not hasattr(value, "__index__") or not 1 <= value.__index__() <= most:
        raise InputError(f"{place}: {quoted(value)} is out of range. Write a whole number from 1 to {most:,}.")
    return int(value.__index__())


def walk(data: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Some plain data and all that it holds, at any depth, each with its path."""
    yield path, data
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from walk(item, (*path, key))


def dotted(path: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")
