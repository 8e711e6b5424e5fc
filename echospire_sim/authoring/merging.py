"""Joins two edits of one record. A list's items are followed through moves, so an edit stays with its item."""

from itertools import product
from typing import Any, NamedTuple

from echospire_sim.authoring.alignment import aligned
from echospire_sim.errors import KeyPath

# An item that keeps one of these is the same item, however much else has changed.
_IDENTITY = ("id", "name", "do", "when")

# An item's place in the base, or else the side that added it and its place there.
_Tag = int | tuple[str, int]


class MergeConflict(NamedTuple):
    """Something that both sides changed. None is an absent field or item."""

    path: KeyPath
    base: Any
    mine: Any
    theirs: Any
    # The values are then lists of the same items.
    is_order: bool = False


class RecordMerge:
    """`data` has both sides' changes since `base`. Where both changed one thing, mine stands."""

    def __init__(self, base: Any, mine: Any, theirs: Any) -> None:
        self.overlaps: list[MergeConflict] = []
        self.data = self._value((), base, mine, theirs)

    @property
    def lost(self) -> list[MergeConflict]:
        return [overlap for overlap in self.overlaps if overlap.mine != overlap.theirs]

    def _value(self, path: KeyPath, base: Any, mine: Any, theirs: Any) -> Any:
        if base in (mine, theirs):
            return theirs if mine == base else mine
        # One verb's fields mean nothing to another.
        if isinstance(mine, dict) and isinstance(theirs, dict) and mine.get("do") == theirs.get("do"):
            old = base or {}
            fields = {
                key: self._value((*path, key), old.get(key), mine.get(key), theirs.get(key))
                for key in old | theirs | mine
            }
            return {key: value for key, value in fields.items() if value is not None}
        if all(isinstance(side, list) for side in (base, mine, theirs)):
            return self._list(path, base, mine, theirs)
        self.overlaps.append(MergeConflict(path, base, mine, theirs))
        return mine

    def _list(self, path: KeyPath, base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
        my_items, their_items = _tagged(base, mine, "mine"), _tagged(base, theirs, "theirs")
        their_items = _with_shared_additions(my_items, their_items)
        kept = [tag for tag in range(len(base)) if tag in my_items and tag in their_items]
        my_order, their_order = ([tag for tag in items if tag in kept] for items in (my_items, their_items))
        if kept not in (my_order, their_order):
            mine_first, theirs_first = ([my_items[tag] for tag in order] for order in (my_order, their_order))
            self.overlaps.append(MergeConflict(path, base, mine_first, theirs_first, is_order=True))
        leading, following = (their_items, my_items) if my_order == kept else (my_items, their_items)
        old: dict[_Tag, Any] = dict(enumerate(base))
        order, items = _interleaved([*leading], [*following]), list[Any]()
        for tag in [*order, *(tag for tag in old if tag not in order)]:
            item = self._value((*path, len(items)), old.get(tag), my_items.get(tag), their_items.get(tag))
            items += [] if item is None else [item]
        return items


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    return RecordMerge(base, mine, theirs).data


def _tagged(base: list[Any], side: list[Any], name: str) -> dict[_Tag, Any]:
    origins = _origins(base, side)
    return {origins.get(place, (name, place)): item for place, item in enumerate(side)}


def _origins(base: list[Any], side: list[Any]) -> dict[int, int]:
    """For each place in `side` whose item came from `base`, its place there."""
    if len(base) == len(side) and any(isinstance(item, int) for item in base):
        # Numbers, such as the two ends of a range, mean what their places say.
        return {place: place for place in range(len(base))}
    pairs = [(old, new) for old, new in aligned(base, side) if old is not None and new is not None]
    likeness = {(old, new): _likeness(base[old], side[new]) for old, new in product(range(len(base)), range(len(side)))}
    alike = sorted((pair for pair in likeness if likeness[pair]), key=lambda pair: (-likeness[pair], pair not in pairs))
    # What is left in another's place was edited past recognition. A word is only ever added or removed.
    rewritten = [(old, new) for old, new in pairs if not isinstance(side[new], str)]
    origins: dict[int, int] = {}
    for old, new in alike + rewritten:
        if new not in origins and old not in origins.values():
            origins[new] = old
    return origins


def _likeness(old: Any, new: Any) -> float:
    if old == new:
        return float("inf")
    if not (isinstance(old, dict) and isinstance(new, dict)) or old.get("do") != new.get("do"):
        return 0
    same = [key for key in old if old[key] == new.get(key)]
    return sum(key in _IDENTITY for key in same) + len(same) / len(old | new)


def _with_shared_additions(mine: dict[_Tag, Any], theirs: dict[_Tag, Any]) -> dict[_Tag, Any]:
    """What both sides added is one item."""
    spare, items = [tag for tag in mine if isinstance(tag, tuple)], dict[_Tag, Any]()
    for tag, item in theirs.items():
        twins = (own for own in spare if isinstance(tag, tuple) and own not in items and mine[own] == item)
        items[next(twins, tag)] = item
    return items


def _interleaved(leading: list[_Tag], following: list[_Tag]) -> list[_Tag]:
    """The first order, with each item that only the second has after the one that it follows there, or last."""
    order, shared = [*leading], [place for place, tag in enumerate(following) if tag in leading]
    for place, tag in enumerate(following):
        if tag not in order and place > max(shared, default=-1):
            order.append(tag)
        elif tag not in order:
            order.insert(order.index(following[place - 1]) + 1 if place else 0, tag)
    return order
