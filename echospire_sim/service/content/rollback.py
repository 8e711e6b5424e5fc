"""How the draft follows a rollback: field by field, around its own unpublished edits."""

from collections import deque
from collections.abc import Callable
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.errors import InputError, KeyPath, dotted
from echospire_sim.ruleset.sources import Source
from echospire_sim.service.content.records import Data, RecordKey, changed_records, put_record, record_in
from echospire_sim.service.shapes import Answer

# Each try checks the whole draft.
_MOST_TRIES = 40


class KeptField(Answer):
    """Something that the rollback changes in the live game, and not in the draft. Null is an absent field or record."""

    kind: str
    id: str
    name: str
    path: Annotated[str, Field(description="Within the record. It is empty for the record as a whole.")]
    draft: Any
    restored: Any
    reason: Annotated[
        Literal["edited", "needed"],
        Field(description="The draft has its own edit there, or would not load if this followed."),
    ]


class _Step(NamedTuple):
    """One change that the rollback makes."""

    key: RecordKey
    path: KeyPath
    draft: Any
    restored: Any
    is_edited: bool


def following(draft: Content, live: Content, earlier: Content) -> tuple[Content, list[KeptField]]:
    """The draft after a rollback from `live` to `earlier`, and what in it has not followed."""
    changes, before = list(changed_records(live.snapshot(), earlier.snapshot())), draft.snapshot()

    def merged(takes: Callable[[_Step], bool]) -> Data:
        snapshot = draft.snapshot()
        for key, was, restored in changes:
            put_record(snapshot, key, _Merge(key, takes).value(was, record_in(before, key), restored, ()))
        return snapshot

    def listed(step: _Step) -> bool:
        steps.append(step)
        return False

    steps: list[_Step] = []
    merged(listed)
    followed, taken = _most_that_load(
        draft,
        [step for step in steps if not step.is_edited],
        lambda some: Content(Source.of(merged(some.__contains__), "draft")),
    )
    names = {key: (record_in(before, key) or restored or was or {}).get("name") for key, was, restored in changes}
    return followed, [_kept(step, names[step.key] or step.key[1].capitalize()) for step in steps if step not in taken]


def _kept(step: _Step, name: str) -> KeptField:
    return KeptField(
        kind=step.key[0],
        id=step.key[1],
        name=name,
        path=dotted(step.path),
        draft=step.draft,
        restored=step.restored,
        reason="edited" if step.is_edited else "needed",
    )


def _most_that_load(
    draft: Content, steps: list[_Step], load: Callable[[list[_Step]], Content]
) -> tuple[Content, list[_Step]]:
    """A group that does not load is split. A step that fails alone is tried again after others, which it may need."""
    groups, taken, failed = deque([steps] if steps else []), list[_Step](), list[list[_Step]]()
    for _ in range(_MOST_TRIES):
        if not groups:
            break
        group = groups.popleft()
        try:
            draft = load(taken + group)
        except InputError:
            if len(group) > 1:
                groups += _halves(group)
            else:
                failed.append(group)
        else:
            taken, failed, groups = taken + group, [], groups + deque(failed)
    return draft, taken


def _halves(steps: list[_Step]) -> list[list[_Step]]:
    """A record's fields stay together for as long as they can."""
    keys = list(dict.fromkeys(step.key for step in steps))
    cut = [step.key for step in steps].index(keys[len(keys) // 2]) or len(steps) // 2
    return [steps[:cut], steps[cut:]]


class _Merge(NamedTuple):
    """Of one record. `takes` says whether a step is made."""

    key: RecordKey
    takes: Callable[[_Step], bool]

    def value(self, live: Any, draft: Any, earlier: Any, path: KeyPath) -> Any:
        sides = live, draft, earlier
        if earlier in (live, draft):
            return draft
        if all(isinstance(side, dict) for side in sides):
            fields = {
                name: self.value(live.get(name), draft.get(name), earlier.get(name), (*path, name))
                for name in earlier | draft | live
            }
            return {name: value for name, value in fields.items() if value is not None}
        if draft != live and all(_holds_items(side) for side in sides):
            return self._items(live, draft, earlier, path)
        return earlier if self.takes(_Step(self.key, path, draft, earlier, draft != live)) else draft

    def _items(self, live: list[Data], draft: list[Data], earlier: list[Data], path: KeyPath) -> list[Data]:
        in_draft, in_earlier = _places(live, draft), _places(live, earlier)
        # By their places in the draft, with None for one that goes.
        items: list[Data | None] = [*draft]
        for place, item in enumerate(live):
            restored = earlier[in_earlier[place]] if place in in_earlier else None
            if place in in_draft:
                items[in_draft[place]] = self.value(item, draft[in_draft[place]], restored, (*path, in_draft[place]))
            elif restored not in (None, item):
                self.takes(_Step(self.key, (*path, place), None, restored, is_edited=True))

        shared = sorted(in_draft.keys() & in_earlier.keys())
        as_live = [in_draft[place] for place in shared]
        as_earlier = [in_draft[place] for place in sorted(shared, key=in_earlier.__getitem__)]
        slots, moves = sorted(as_live), {}
        if as_earlier not in (as_live, slots) and self.takes(_Step(self.key, path, draft, earlier, as_live != slots)):
            moves = dict(zip(as_earlier, slots, strict=True))
        placed = [(moves.get(slot, slot), item) for slot, item in enumerate(items) if item is not None]

        # An item that comes back goes after the one that it followed.
        anchors, after = {in_earlier[place]: in_draft[place] for place in shared}, -1
        added = [item for slot, item in enumerate(draft) if slot not in in_draft.values()]
        for place, item in enumerate(earlier):
            after = anchors.get(place, after)
            is_missing = place not in in_earlier.values() and item not in added
            if is_missing and self.takes(_Step(self.key, (*path, place), None, item, is_edited=False)):
                placed.append((moves.get(after, after), item))
        return [item for _, item in sorted(placed, key=lambda pair: pair[0])]


def _holds_items(value: Any) -> bool:
    """A list of words or numbers is one field."""
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _places(old: list[Data], new: list[Data]) -> dict[int, int]:
    """Where each item went. Items have no ids, so the most alike are paired first, and then the nearest."""

    def unlikeness(pair: tuple[int, int]) -> tuple[float, int]:
        was, now = old[pair[0]], new[pair[1]]
        names = was.keys() | now.keys()
        return sum(was.get(name) != now.get(name) for name in names) / max(1, len(names)), abs(pair[0] - pair[1])

    places: dict[int, int] = {}
    for was, now in sorted(product(range(len(old)), range(len(new))), key=unlikeness):
        is_related = was == now or unlikeness((was, now))[0] < 1
        if is_related and was not in places and now not in places.values():
            places[was] = now
    return places
