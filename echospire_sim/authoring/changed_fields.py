"""The edits between two packs, field by field, and what sort of thing each can change."""

import hashlib
import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from echospire_sim.authoring.differences import changed_values
from echospire_sim.errors import walk
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.entries import KINDS

_TEXT = {"name", "flavor", "story", "ending", "lesson", "hint", "leader", "campaign"}
# Under these, the designer chooses the keys.
_FREE_KEYS = {"values", "upgrade", "deck", "signatures", "patterns"}
# Whether an entry is dealt, and how often. Such an edit also moves the runs that are dealt something else.
_DEALING = {"rarity", "class", "faction", "from_realm", "anomaly", "weight", "levels", "tier", "transit"}
_DRAWN = ("encounters", "events", "minigames")

_CAREER = "It belongs to a hero's career, which no simulated run has."
_PAIRS = "It changes who may play, and not how a run goes."
_UNREAD = {
    ("quests", "rewards after xp_level orders_weight reward_percent_per_tier"): _CAREER,
    ("unlocks", "price xp_level type"): _CAREER,
    ("rules", "xp_levels orders"): _CAREER,
    ("quests", "mode faction"): _PAIRS,
    ("factions", "bans modes"): _PAIRS,
    ("rules", "default_quest default_difficulty"): "It changes only what is selected by default.",
    ("rules", "default_energy default_hand_size"): "It is for a scenario's hero, who has no class.",
    ("rules", "target_policy targets target_win_rate alarm_win_rate"): "It judges runs, and does not change them.",
}


class PackPart(NamedTuple):
    """An entry, or with a `path` something inside it. A key of `rules` counts as an entry."""

    kind: str
    id: str
    path: tuple[str, ...] = ()

    def __str__(self) -> str:
        """As `--set` spells it."""
        return ".".join([self.kind, self.id, *self.path])

    @property
    def entry(self) -> "PackPart":
        return PackPart(self.kind, self.id)

    @property
    def field(self) -> str:
        return self.path[0] if self.path else ""

    def position(self, field: str) -> int | None:
        """Which item of this list it lies in."""
        return int(self.path[1]) if self.field == field and len(self.path) > 1 else None


def edits_between(old: Content, new: Content) -> list[PackPart]:
    """An entry that was added or removed is one edit."""
    before, after = old.shared_snapshot(), new.shared_snapshot()
    paths = (path for kind in ["rules", *KINDS] for path, *_ in changed_values(before[kind], after[kind], (kind,)))
    return [PackPart(str(kind), str(key), tuple(map(str, path))) for kind, key, *path in dict.fromkeys(paths)]


def is_text(edit: PackPart) -> bool:
    """Words for people, and `locked`, which only `tune` reads."""
    *parents, last = edit.id, *edit.path
    if edit.kind == "rules":
        return edit.id == "locked"
    if edit.field == "locked" or (edit.kind, edit.field) == ("minigames", "type"):
        return True
    is_prompt = edit.kind == "maps" and edit.path[2:3] == ("prompts",)
    return is_prompt or (bool(edit.path) and last in _TEXT and _FREE_KEYS.isdisjoint(parents[1:][-1:]))


@lru_cache(maxsize=16)
def hash_without_text(content: Content) -> str:
    """The same for two packs that differ only in their words for people."""
    texts = {PackPart("rules", key): json.dumps(value) for key, value in content.shared_snapshot()["rules"].items()}
    texts |= {PackPart(kind, key): one.json_text for kind in KINDS for key, one in getattr(content.pack, kind).items()}
    return hashlib.sha256(b"".join(_without_text(*entry) for entry in texts.items())).hexdigest()[:16]


@lru_cache(maxsize=8192)
def _without_text(entry: PackPart, written: str) -> bytes:
    """An empty list or mapping counts, since it need not play as one that is left out does."""
    found = ((entry._replace(path=(*map(str, path),)), value) for path, value in walk(json.loads(written)))
    kept = [(part, None if isinstance(value, dict | list) else value) for part, value in found if not is_text(part)]
    return json.dumps(kept).encode() if kept else b""


def changes_the_deal(edit: PackPart) -> bool:
    return edit.kind != "rules" and (edit.field in ("", *_DEALING) or (edit.kind in _DRAWN and edit.field == "realms"))


def why_unread(edit: PackPart) -> str | None:
    """Why no selection can test an edit, if none can."""
    if edit.kind == "quests" and edit.field == "objectives" and edit.path[2:] in (("xp",), ("currency",)):
        return _CAREER
    field = edit.id if edit.kind == "rules" else edit.field
    return next((why for (kind, fields), why in _UNREAD.items() if kind == edit.kind and field in fields.split()), None)


def leaves(part: PackPart, value: Any) -> Iterator[tuple[PackPart, Any]]:
    """Every number and word in some of a pack's data, with its place."""
    found = ((path, leaf) for path, leaf in walk(value) if not isinstance(leaf, dict | list))
    return ((part._replace(path=(*part.path, *map(str, path))), leaf) for path, leaf in found)
