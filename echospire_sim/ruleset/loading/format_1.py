"""Content of format 1, whose engine had twelve statuses, a keyword and fog built in."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from echospire_sim.files.yaml_documents import read_yaml
from echospire_sim.ruleset.schema.entries import KINDS

_NEW_KINDS = ("keywords", "run_rules")


@cache
def built_in() -> dict[str, dict[str, Any]]:
    """By kind and id, the entries that stand for those."""
    entries: dict[str, dict[str, Any]] = read_yaml(Path(__file__).with_name("format_1.yaml")).data
    return entries


@cache
def _as_in_a_snapshot() -> dict[tuple[str, str], Any]:
    return {
        (kind, key): json.loads(KINDS[kind].model.model_validate(entry).json_text) if kind in KINDS else entry
        for kind, entries in built_in().items()
        for key, entry in entries.items()
    }


def is_migrated(snapshot: Any) -> bool:
    """Whether it has all of those entries, unchanged."""
    has_kinds = isinstance(snapshot, dict) and all(isinstance(snapshot.get(kind), dict) for kind in built_in())
    return has_kinds and all(snapshot[kind].get(key) == entry for (kind, key), entry in _as_in_a_snapshot().items())


def joined_json(sections: dict[str, str]) -> str:
    """What `json.dumps` would give with sorted keys, from the JSON of each value."""
    return "{" + ", ".join(f'"{key}": {sections[key]}' for key in sorted(sections)) + "}"


def _as_first_hashed(snapshot: Any) -> Any:
    """Migrating a pack leaves its hash alone, since results, saves and databases know it by that."""
    if not is_migrated(snapshot):
        return snapshot
    given = _as_in_a_snapshot()
    own = {kind: {key: it for key, it in snapshot[kind].items() if (kind, key) not in given} for kind in built_in()}
    older = snapshot | own | {"format": 1}
    return {kind: entries for kind, entries in older.items() if entries or kind not in _NEW_KINDS}


def snapshot_hash(snapshot: Any) -> str:
    return _text_hash(json.dumps(_as_first_hashed(snapshot), sort_keys=True))


def sections_hash(sections: dict[str, str]) -> str:
    """The same from the JSON of each section, of which only those that migrating touches need be read."""
    touched = {key: json.loads(sections[key]) for key in ("format", *_NEW_KINDS, *built_in())}
    dumped = {key: json.dumps(part, sort_keys=True) for key, part in _as_first_hashed(touched).items()}
    return _text_hash(joined_json({key: text for key, text in sections.items() if key not in touched} | dumped))


def _text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
