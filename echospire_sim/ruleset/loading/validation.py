"""Checks a pack's entries one by one, so that a fault in one hides no fault in another."""

import marshal
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from echospire_sim.errors import MOST_FOUND, MOST_SHOWN, InputProblem, KeyPath, quoted, suggest, walk
from echospire_sim.files.yaml_documents import read_yaml
from echospire_sim.ruleset.loading.sources import Source, shipped_folder
from echospire_sim.ruleset.plans.scope import PackIndex
from echospire_sim.ruleset.schema.common import Entry
from echospire_sim.ruleset.schema.entries import KINDS, STAND_INS, Pack
from echospire_sim.ruleset.schema.fields import ID_PATTERN, validate
from echospire_sim.ruleset.schema.rules import GameRules

# An entry that lacks this many needed fields was probably meant as a change to another.
_MOSTLY_MISSING = 2


def validate_pack(source: Source) -> tuple[Pack, dict[str, list[str]], list[InputProblem]]:
    """The entries that fit their schema, the ids of all entries, and the problems."""
    problems: list[InputProblem] = []
    if not source.data["rules"]:
        raise source.error([_no_rules(source)])
    rules = _validate_rules(source.data["rules"], problems)
    # With faulty rules nothing is played, but the shipped ones let the rest be checked.
    pack = Pack(rules or GameRules.model_validate(read_yaml(shipped_folder() / "rules.yaml").data))
    ids = {kind: sorted(source.data[kind]) for kind in KINDS}
    incomplete: list[InputProblem] = []
    for kind, spec in KINDS.items():
        if len(ids[kind]) > spec.most:
            raise source.error([InputProblem((kind,), f"has {len(ids[kind]):,} {kind}; the limit is {spec.most:,}.")])
        sound, entries = getattr(source.sound, kind, {}), getattr(pack, kind)
        for key in ids[kind]:
            if key in sound and source.data[kind][key] is sound[key].json_data:
                entries[key] = sound[key]
            elif entry := _validate_entry(source, kind, key, problems, incomplete):
                entries[key] = entry
            if len(problems) >= MOST_FOUND:
                raise source.error(problems + _with_likely_ids(source, incomplete))
    for kind, (key, stand_in) in STAND_INS.items():
        if not ids[kind]:
            ids[kind], getattr(pack, kind)[key] = [key], stand_in
            pack.left_out += (kind,)
    return pack, ids, problems + _with_likely_ids(source, incomplete)


def _validate_rules(written: dict[str, Any], problems: list[InputProblem]) -> GameRules | None:
    with suppress(ValueError):
        return cast(GameRules, _sound_entry(GameRules, as_bytes(written)))
    if rules := validate(GameRules, written, ("rules",), problems):
        _check_locked(rules, ("rules",), problems)
    return rules


def _no_rules(source: Source) -> InputProblem:
    if ("rules",) not in source.places:
        return InputProblem((), "has no rules. A content folder needs a rules.yaml.")
    return InputProblem(("rules",), "is empty. Put back what was in it, or give at least the 'default_quest'.")


def _with_likely_ids(source: Source, incomplete: list[InputProblem]) -> list[InputProblem]:
    """Say which whole entry each may have meant. Matching is slow, so only for as many as can be shown."""
    paths = {problem.path for problem in incomplete}
    whole = {kind: [key for key in source.data[kind] if (kind, key) not in paths] for kind in KINDS}
    ordered = sorted(incomplete, key=lambda problem: source.place(problem.path))
    return [
        InputProblem(
            path, f"{message} {suggest(path[1], whole[str(path[0])] if number < MOST_SHOWN else (), 'Add them.')}"
        )
        for number, (path, message) in enumerate(ordered)
    ]


def _validate_entry(
    source: Source, kind: str, key: str, problems: list[InputProblem], incomplete: list[InputProblem]
) -> Entry | None:
    path, written = (kind, key), source.data[kind][key]
    if not ID_PATTERN.fullmatch(key):
        problems.append(
            InputProblem(path, "is not an id. Write up to 64 letters, digits and '_', starting with a letter.")
        )
    with suppress(ValueError):
        return cast(Entry, _sound_entry(KINDS[kind].model, as_bytes(written)))
    found: list[InputProblem] = []
    entry = validate(KINDS[kind].model, written, path, found)
    # A fault in a field that was not written can only be that it is needed.
    missing = [problem for problem in found if len(problem.path) == 3 and problem.path[2] not in written]
    if len(missing) >= _MOSTLY_MISSING and any(problem.path[-1] == "name" for problem in missing):
        needs = ", ".join(str(problem.path[-1]) for problem in missing)
        found = [problem for problem in found if problem not in missing]
        incomplete.append(InputProblem(path, f"is a new {KINDS[kind].singular}, so it needs {needs}."))
    problems += found
    if entry:
        _check_locked(entry, path, problems)
    return entry


def as_bytes(data: Any) -> bytes:
    """A key for a cache, which tells `true` from 1. A `ValueError` refuses anything but plain data."""
    # Later versions also record which objects are shared, and so may differ for equal data.
    return marshal.dumps(data, 2)


@lru_cache(maxsize=4096)
def _sound_entry(model: type[Entry | GameRules], data: bytes) -> Entry | GameRules:
    """Raises `ValueError` for any fault. Most packs are an edit of one just loaded, so few entries are new."""
    entry = model.model_validate(marshal.loads(data))
    problems: list[InputProblem] = []
    _check_locked(entry, (), problems)
    if problems:
        raise ValueError(problems)
    return entry


def _check_locked(entry: Entry | GameRules, path: KeyPath, problems: list[InputProblem]) -> None:
    parts = walk(entry.model_dump()) if entry.locked else ()
    numbers = [".".join(map(str, inner)) for inner, value in parts if type(value) is int]
    for position, locked in enumerate(entry.locked):
        if len(problems) < MOST_FOUND and locked not in numbers:
            message = f"{quoted(locked)} is not the path of a number here. {suggest(locked, numbers)}"
            problems.append(InputProblem((*path, "locked", position), message))


def check_added_values(source: Source, index: PackIndex) -> None:
    for path in source.added_values:
        if len(index.problems) >= MOST_FOUND:
            return
        if index.entry(str(path[0]), str(path[1])) and path not in index.used_values:
            used = [str(other[-1]) for other in index.used_values if other[:-1] == path[:-1]]
            index.report(path, f"no effect uses this value. {suggest(path[-1], used)}")
