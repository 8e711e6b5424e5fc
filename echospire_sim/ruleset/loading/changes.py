"""Single changes to a pack, as `--set PATH=VALUE` writes them."""

import re
from typing import Any

from echospire_sim.errors import InputError, KeyPath, dotted, quoted, typed_id, unknown
from echospire_sim.files.yaml_documents import Document, SourceLine, parse_yaml
from echospire_sim.ruleset.loading.sources import SECTIONS, Source, same_key
from echospire_sim.ruleset.schema.entries import KINDS


def apply_change(source: Source, written: str, value: Any, origin: str = "--set") -> None:
    """Change the one thing that a dotted path names. Messages put `origin` before the path."""
    # The place spells the whole path, so a message need not.
    place = SourceLine(f"{origin} {written}", implied=len(written))
    words = path_words(written)
    holder = source.data
    path: KeyPath = ()
    for word in words[:-1]:
        key = _step(holder, path, word, place)
        path = (*path, key)
        if isinstance(holder, dict) and holder.get(key) is None:
            holder[key] = {}
            source.places[path] = place
        holder = holder[key]
    path = (*path, _step(holder, path, words[-1], place))
    if len(path) < (2 if path[0] == "rules" else 3):
        raise InputError(f"{place}: name one field, as in cards.CARD.cost=2. Use --patch for more.")
    # A null for a field that is not there stays, so that the schema can say if it is misspelt.
    is_removal = value is None and isinstance(holder, dict) and path[-1] in holder
    source.put(holder, path, value, Document(None, {(): place}), ())
    if is_removal:
        del holder[path[-1]]


def value_at(snapshot: dict[str, Any], written: str, option: str) -> tuple[KeyPath, Any]:
    """A dotted path in the pack's own spelling, and what it names."""
    place = SourceLine(f"{option} {written}", implied=len(written))
    holder: Any = {section: snapshot.get(section, {}) for section in SECTIONS}
    path: KeyPath = ()
    for word in path_words(written):
        key = _step(holder, path, word, place)
        if isinstance(holder, dict) and key not in holder:
            raise InputError(f"{place}: {unknown('field', word, holder)}")
        path, holder = (*path, key), holder[key]
    return path, holder


def number_at(snapshot: dict[str, Any], written: str, option: str) -> tuple[KeyPath, int]:
    path, value = value_at(snapshot, written, option)
    if type(value) is not int:
        raise InputError(f"{option} {written}: is not a whole number. Name one, as in classes.CLASS.hp.")
    return path, value


def path_words(written: str) -> list[str]:
    return [typed_id(word) for word in re.split(r"[.\[\]]+", written.strip(" ]"))]


def parse_setting(text: str) -> tuple[str, Any]:
    """The path and the value of `PATH=VALUE`."""
    path, equals, value = text.partition("=")
    usage = f"--set {quoted(text)}: write PATH=VALUE, as in rules.breach_percent=50."
    if not equals:
        raise InputError(usage)
    document = parse_yaml(value, f"--set {path}")
    if () in document.empty:
        comment = " Quote text that starts with '#'." * ("#" in value)
        raise InputError(f"{usage} The value is empty, and only a written null removes a field.{comment}")
    document.refuse_empty()
    return path.strip(), document.data


def _step(holder: Any, path: KeyPath, word: str, place: SourceLine) -> str | int:
    """The key of `holder` that one word of a path names. The schema judges a field not yet written."""
    if isinstance(holder, list):
        if word.isdecimal() and int(word) < len(holder):
            return int(word)
        raise InputError(f"{place}: {dotted(path)} is a list of {len(holder)}. Write a position, counted from 0.")
    if not isinstance(holder, dict):
        raise InputError(f"{place}: {dotted(path)} has no parts. End the path there.")
    if key := same_key(holder, word):
        return key
    if not path:
        raise InputError(f"{place}: {unknown('kind', word, SECTIONS)}")
    if len(path) == 1 and path[0] != "rules":
        raise InputError(f"{place}: {unknown(KINDS[str(path[0])].singular, word, holder)}")
    if path[-1] == "values":
        raise InputError(f"{place}: {unknown('value', word, holder)}")
    if isinstance(holder.get("values"), dict) and word in holder["values"]:
        raise InputError(f"{place}: '{word}' is one of its values. Write {dotted((*path, 'values', word))}.")
    return word
