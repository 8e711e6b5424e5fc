"""The tunables that the search may change: how far, why, and which cells can feel each. It also reads `--vary`."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from echospire_sim.authoring.tunables import Tunable, item_tunables, offer_tunables
from echospire_sim.errors import InputError, quoted
from echospire_sim.game.setup import RunSpec
from echospire_sim.ruleset.compile.runs import starter_deck
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.loading.changes import number_at
from echospire_sim.runner.request import RunRequest, listed
from echospire_sim.runner.selection import cell_spec

Varied = Mapping[str, tuple[int, int] | None] | Iterable[str] | str

MOST_VARIED = 40
# With no range given, a number may grow or shrink by this factor, and a cost or a zero by this share of it.
_WIDEST = 10
_STEP_SHARE = 0.3
_RANGE = re.compile(r"\s*(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})\s*")


@dataclass(frozen=True, kw_only=True)
class RangedTunable(Tunable):
    least: int
    most: int
    # The numbers of the cells whose runs it can change.
    reach: frozenset[int]
    reason: str
    # The values to try first.
    probes: tuple[int, ...] = ()
    # Set if the evidence blames its entry: the change in win rate that would more than make it like its peers.
    largest_effect: float | None = None
    # How many cells it can change besides those chosen.
    unplayed: int = 0
    # Set if it has been moved to clear a flag, so that moving it further is no new edit.
    is_edited: bool = False

    def distance(self, value: int) -> float:
        """From its present value: by ratio for large numbers, and by difference for those near zero."""
        return math.asinh(value) - math.asinh(self.value)

    def at(self, distance: float) -> int:
        """The value in range nearest to that distance, and at least one step away if the range allows."""
        value = round(math.sinh(math.asinh(self.value) + distance))
        value += (value == self.value) * (1 if distance > 0 else -1)
        return max(self.least, min(value, self.most))

    def beyond(self, value: int) -> "RangedTunable":
        """The same number once it has been moved to that value, and free to go only further."""
        least, most = (value, self.most) if value > self.value else (self.least, value)
        upgrade = self.upgrade and (self.upgrade[0], self.changes(value).get(*self.upgrade))
        return replace(self, value=value, least=least, most=most, upgrade=upgrade, is_edited=True)


# The new value of each tunable that is changed.
TrialPatch = Mapping[RangedTunable, int]


def changes_of(patch: TrialPatch) -> dict[str, int]:
    return {path: number for tunable, value in patch.items() for path, number in tunable.changes(value).items()}


def patched(content: Content, patch: TrialPatch) -> Content:
    return _changed(content, tuple(changes_of(patch).items())) if patch else content


@lru_cache(maxsize=2)
def _changed(content: Content, changes: tuple[tuple[str, int], ...]) -> Content:
    return content.changed(changes=dict(changes))


def with_range(request: RunRequest, tunable: Tunable, reason: str, factor: float = _WIDEST) -> RangedTunable:
    size = abs(tunable.value)
    ends = (max(1, math.ceil(size / factor)), math.floor(size * factor))
    if size == 0 or tunable.path.endswith(".cost"):
        step = math.ceil(factor * _STEP_SHARE)
        ends = (max(0, size - step), size + step)
    least, most = ends if tunable.value >= 0 else (-ends[1], -ends[0])
    content, specs = request.content, list(map(cell_spec, request.cells))
    reach = frozenset(number for number, spec in enumerate(specs) if _can_reach(content, tunable.path, spec))
    unplayed = sum(_can_reach(content, tunable.path, spec) for spec in _unplayed(content, specs))
    return RangedTunable(**vars(tunable), least=least, most=most, reach=reach, reason=reason, unplayed=unplayed)


def _unplayed(content: Content, specs: list[RunSpec]) -> set[RunSpec]:
    """The other pairs, on the chosen difficulties and quests and on the pack's defaults."""
    rules, chosen = content.pack.rules, {RunSpec(*spec[:4]) for spec in specs}
    settings = {(rules.default_difficulty, rules.default_quest), *((one.difficulty, one.quest_id) for one in specs)}
    return {RunSpec(*pair, level, quest) for level, quest in settings for pair in content.pairs(quest)} - chosen


def _can_reach(content: Content, path: str, cell: RunSpec) -> bool:
    """A card that only an event or an enemy gives may reach any cell, as may all that is not a hero's."""
    kind, key, *_ = path.split(".")
    own = {"classes": cell.class_id, "factions": cell.faction_id, "quests": cell.quest_id}
    own["difficulties"] = cell.difficulty
    if kind in own:
        return key == own[kind]
    if kind not in ("cards", "relics", "consumables"):
        return True
    entry = getattr(content.pack, kind)[key]
    is_held = kind == "cards" and key in starter_deck(content.pack, cell.class_id, cell.faction_id)
    return entry.is_in_pool(cell.class_id, cell.faction_id) or is_held or entry.rarity == "special"


def varied_tunables(request: RunRequest, varied: Varied) -> list[RangedTunable]:
    """From `PATH` or `PATH=LOW..HIGH`, or a mapping of paths to ranges."""
    place = request.option("vary")
    if not isinstance(varied, Mapping):
        varied = dict(_parse_range(text, place) for text in listed(varied))
    if len(varied) > MOST_VARIED:
        raise InputError(f"{place}: names {len(varied)} numbers, and the limit is {MOST_VARIED}.")
    named = {written: _named_tunable(request.content, written, place) for written in varied}
    tunables, explicit = {}, set()
    for written, ends in varied.items():
        tunable = with_range(request, named[written], f"It was named with {place}.")
        if tunable.upgrade and any(other.path == tunable.upgrade[0] for other in named.values()):
            tunable = replace(tunable, upgrade=None)
        if not tunable.reach:
            raise InputError(f"{place} {written}: no selected cell can feel it. Select other pairs, or another number.")
        if ends is not None:
            if not isinstance(ends, tuple | list) or [*map(type, ends)] != [int, int]:
                raise InputError(f"{place} {written}: {quoted(ends)} is not a range. Write (LOW, HIGH).")
            if ends[0] > ends[1]:
                raise InputError(f"{place} {written}: {ends[0]} is above {ends[1]}. Write LOW..HIGH.")
            tunable = replace(tunable, least=ends[0], most=ends[1])
            explicit.add(tunable.path)
        tunables[tunable.path] = tunable
    for end in ("least", "most"):
        for tunable, value, error in _refused(request.content, {one: getattr(one, end) for one in tunables.values()}):
            if tunable.path in explicit:
                raise error
            allowed: dict[str, Any] = {end: _farthest_allowed(request.content, tunable, value)}
            tunables[tunable.path] = replace(tunable, **allowed)
    return list(tunables.values())


def _refused(content: Content, patch: TrialPatch) -> Iterator[tuple[RangedTunable, int, InputError]]:
    """Content is slow to check, so values are tried together, and split only if that fails."""
    try:
        patched(content, patch)
    except InputError as error:
        items = [*patch.items()]
        if len(items) == 1:
            yield *items[0], error
        else:
            for half in (items[: len(items) // 2], items[len(items) // 2 :]):
                yield from _refused(content, dict(half))


def _farthest_allowed(content: Content, tunable: RangedTunable, end: int) -> int:
    """Toward an `end` that is refused."""
    values = range(tunable.value, end, 1 if end > tunable.value else -1)
    refused = bisect_left(values, True, lo=1, key=lambda value: any(_refused(content, {tunable: value})))
    return values[refused - 1] if values else end


def _parse_range(text: str, place: str) -> tuple[str, tuple[int, int] | None]:
    path, equals, written = text.partition("=")
    if not equals:
        return path, None
    if not (ends := _RANGE.fullmatch(written)):
        raise InputError(f"{place} {quoted(text)}: write PATH or PATH=LOW..HIGH, as in classes.CLASS.hp=60..90.")
    return path, (int(ends[1]), int(ends[2]))


def _named_tunable(content: Content, written: str, place: str) -> Tunable:
    snapshot = content.snapshot()
    keys, value = number_at(snapshot, written, place)
    path, (kind, key) = ".".join(map(str, keys)), map(str, keys[:2])
    entry, inner = (snapshot[kind], keys[1:]) if kind == "rules" else (snapshot[kind][key], keys[2:])
    if ".".join(map(str, inner)) in entry["locked"]:
        raise InputError(f"{place} {written}: is locked. To tune it, take it out of its entry's `locked`.")
    known: list[Tunable] = []
    if kind in ("cards", "relics", "constructs"):
        known = (item_tunables if kind == "constructs" else offer_tunables)(content, kind, key)
    return next((tunable for tunable in known if tunable.path == path), Tunable(path, value, 1, False))
