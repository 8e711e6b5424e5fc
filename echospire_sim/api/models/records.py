"""A snapshot as records: one for each entry, and one for the rules."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from echospire_sim.errors import InputError
from echospire_sim.formatting import humanize
from echospire_sim.ruleset.loading.changes import path_words
from echospire_sim.ruleset.loading.sources import SECTIONS

RULES = "rules"

Data = dict[str, Any]
# A kind and an id.
RecordKey = tuple[str, str]

if TYPE_CHECKING:
    Kind = str
else:
    Kind = StrEnum("Kind", SECTIONS)


def records_of(snapshot: Data, kind: str) -> dict[str, Data]:
    return {RULES: snapshot[RULES]} if kind == RULES and snapshot else snapshot.get(kind, {})


def record_in(snapshot: Data, key: RecordKey) -> Data | None:
    return records_of(snapshot, key[0]).get(key[1])


def record_of_path(path: str) -> RecordKey:
    kind, key, *_ = path_words(path)
    return kind, RULES if kind == RULES else key


def put_record(snapshot: Data, key: RecordKey, data: Data | None) -> None:
    if key[0] == RULES and (key[1] != RULES or data is None):
        raise InputError(f"{RULES}: there is always one record, with the id '{RULES}'.")
    holder = snapshot if key[0] == RULES else snapshot[key[0]]
    if data is None:
        holder.pop(key[1], None)
    else:
        holder[key[1]] = data


def changed_records(before: Data, after: Data) -> Iterator[tuple[RecordKey, Data | None, Data | None]]:
    for kind in SECTIONS:
        old, new = records_of(before, kind), records_of(after, kind)
        for key in sorted(old.keys() | new.keys()):
            if old.get(key) != new.get(key):
                yield (kind, key), old.get(key), new.get(key)


def field_title(path: str) -> str:
    """Within its entry. Places in a list count from 1."""
    kind, *words = path_words(path)
    inner = [str(int(word) + 1) if word.isdecimal() else word for word in words[kind != RULES :]]
    # An entry's values are known by their own names.
    return humanize("_".join([word for word in inner[:-1] if word != "values"] + inner[-1:]))


def path_title(path: str, name_of: Callable[[str, str], str]) -> str:
    """With its entry's name, which `name_of` gives for a kind and an id."""
    kind, member = record_of_path(path)
    return ": ".join(filter(None, ["Rules" if kind == RULES else name_of(kind, member), field_title(path)]))
