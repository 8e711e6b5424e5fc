"""What weights were trained on, and which of a pack's entries have changed since."""

import hashlib
import json
from functools import lru_cache
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from echospire_sim.authoring.changed_fields import PackPart, is_text, leaves, why_unread
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.entries import KINDS

# By entry: whether its design is new, and not only its numbers.
EditedEntries = dict[PackPart, bool]

_HALF = 6


class TrainingRecord(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    runs: Annotated[int, Field(ge=0)]
    content: str
    # By kind and then id: a hash of the entry's design, followed by one of its numbers.
    entries: dict[str, dict[str, str]]

    @classmethod
    def of(cls, content: Content, runs: int) -> "TrainingRecord":
        return cls(runs=runs, content=content.hash, entries=_entries(content))

    def edits(self, content: Content) -> EditedEntries:
        """The entries that are new, changed or gone. Text does not count, nor anything else that no run reads."""
        if content.hash == self.content:
            return {}
        found = {}
        for kind, entries in _entries(content).items():
            before = self.entries.get(kind, {})
            for key in sorted(entries.keys() | before.keys()):
                if (was := before.get(key, "")) != (now := entries.get(key, "")):
                    found[PackPart(kind, key)] = bool(now) and was[:_HALF] != now[:_HALF]
        return found


@lru_cache(maxsize=16)
def _entries(content: Content) -> dict[str, dict[str, str]]:
    texts = {kind: {key: entry.json_text for key, entry in getattr(content.pack, kind).items()} for kind in KINDS}
    texts["rules"] = {key: json.dumps(value) for key, value in content.snapshot()["rules"].items()}
    return {
        kind: {key: found for key, text in written.items() if (found := _hashes(PackPart(kind, key), text))}
        for kind, written in texts.items()
    }


@lru_cache(maxsize=8192)
def _hashes(entry: PackPart, text: str) -> str:
    """Empty if no run reads any of it."""
    written = leaves(entry, json.loads(text))
    read = sorted((str(part), value) for part, value in written if not (is_text(part) or why_unread(part)))
    design = [(path, value) for path, value in read if type(value) is not int]
    return "".join(hashlib.sha256(json.dumps(part).encode()).hexdigest()[:_HALF] for part in (design, read) if read)
