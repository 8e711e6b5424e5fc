"""Every list of effects in a pack, with what else its entry holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from echospire_sim.core.vocabulary import Quantity, Read, Trigger, Verb, Who, Zone
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.effects import EffectPlan, ModifierPlan, Resolved, TriggerPlan
from echospire_sim.ruleset.plans.formulas import Expression, readings
from echospire_sim.ruleset.plans.scope import EntryVersion, PackIndex
from echospire_sim.ruleset.schema.entries import Card, Pack
from echospire_sim.ruleset.schema.formula_names import Reading
from echospire_sim.ruleset.warnings.contexts import TRIGGER_PHASES

Item = TypeVar("Item")


def written_at(pack: Pack, path: KeyPath) -> Any:
    """The part of the pack that a key path leads to."""
    found: Any = pack
    for key in path:
        found = found[key] if isinstance(key, int) or isinstance(found, dict) else getattr(found, key)
    return found


def nested(rows: Iterable[EffectPlan]) -> Iterator[EffectPlan]:
    """The rows, and those of their options."""
    for row in rows:
        yield row
        for option in row.options:
            yield from nested(option.rows)


def keywords(card: Card, version: int) -> list[str]:
    changed = card.upgrade.keywords if version and card.upgrade else None
    return card.keywords if changed is None else changed


def is_playable(card: Card, version: int) -> bool:
    return card.type != "scar" and "unplayable" not in keywords(card, version)


@dataclass(eq=False)
class EntryParts:
    """One part of an entry may make use of another, as by reading the Energy that it gives.

    Every pack in which the entry has the same plans shares this, and so all that is cached on it.
    """

    kind: str
    id: str
    written: Any
    lists: "list[EffectList]" = field(default_factory=list)
    rows: list[EffectPlan] = field(default_factory=list)
    switched_off: list[EffectPlan] = field(default_factory=list)
    # Each with a second item for an upgrade.
    formulas: dict[KeyPath, list[Expression]] = field(default_factory=dict)
    modifier_versions: dict[KeyPath, list[ModifierPlan]] = field(default_factory=dict)
    triggers: list[TriggerPlan] = field(default_factory=list)

    @cached_property
    def readings(self) -> list[tuple[KeyPath, Reading]]:
        """What its formulas read, each with the formula's path."""
        return [(path, seen) for path, versions in self.formulas.items() for one in versions for seen in readings(one)]

    @cached_property
    def modifiers(self) -> list[ModifierPlan]:
        return [plan for versions in self.modifier_versions.values() for plan in versions]

    @cached_property
    def verbs(self) -> set[Verb]:
        return {row.verb for row in self.rows}

    @cached_property
    def steals(self) -> bool:
        return any(row.into == Zone.ARCHIVE for row in self.rows)

    @cached_property
    def statuses_asked(self) -> set[tuple[str, Who]]:
        """Those whose stacks it reads, each with whose they are."""
        asked = {(seen.status, seen.who) for _, seen in self.readings if seen.status}
        return asked | {(row.subject_id, row.to) for row in self.rows if row.save and row.verb == Verb.REMOVE_STATUS}

    @cached_property
    def statuses_watched(self) -> set[str]:
        """Those that it may read or hear of on any body."""
        filters = [*(seen.only or 0 for _, seen in self.readings), *(row.only for row in self.rows)]
        watched = {inner.status for only in filters for inner in readings(only)}
        return {*filter(None, watched | {trigger.status_id for trigger in self.triggers})}

    @cached_property
    def statuses_given(self) -> set[tuple[str, KeyPath | None]]:
        """Each with the path of the effect, if that gives one stack a round."""
        rows = ((effects, row) for effects in self.lists for row in effects.all_rows if row.verb == Verb.STATUS)
        return {(row.subject_id, row.path if effects.gives_one_stack(row) else None) for effects, row in rows}

    @cached_property
    def informative(self) -> "dict[object, EffectList]":
        """The lists that add to what is known of the pack. Those with the same key add the same."""
        return {effects.likeness: effects for effects in self.lists if effects.informative_rows}

    def hears(self, when: Trigger) -> bool:
        return any(trigger.when == when for trigger in self.triggers)

    def changes(self, quantity: Quantity) -> bool:
        return any(modifier.quantity == quantity for modifier in self.modifiers)


@dataclass(eq=False)
class EffectList:
    path: KeyPath
    # 1 for an upgrade.
    version: int
    rows: list[EffectPlan]
    entry: EntryParts
    trigger: TriggerPlan | None
    # Whose effects these are, if they are a modifier's.
    modifier: ModifierPlan | None

    @property
    def when(self) -> Trigger | None:
        return self.trigger.when if self.trigger else None

    @property
    def is_played(self) -> bool:
        """Whether these are the effects of the entry itself, or of one of its moves or abilities."""
        return not self.trigger and not self.modifier

    @cached_property
    def all_rows(self) -> list[EffectPlan]:
        return list(nested(self.rows))

    @cached_property
    def informative_rows(self) -> list[EffectPlan]:
        return [*filter(_adds_a_fact, self.all_rows)]

    @cached_property
    def picks_construct(self) -> bool:
        return any(row.at_construct for row in self.entry.rows if row.path[: len(self.path)] == self.path)

    @property
    def likeness(self) -> object:
        """For a card's list, all that settles when it runs and what is learned from it."""
        if self.entry.kind != "cards":
            return self
        rows = {(row.verb, row.subject_id, row.to, row.at_construct, row.tag) for row in self.informative_rows}
        trigger = self.trigger and (self.trigger.when, self.trigger.status_id, self.trigger.place)
        setting = is_playable(self.entry.written, self.version), self.picks_construct
        return frozenset([*rows, (trigger, self.modifier and self.modifier.quantity, setting)])

    def is_later(self, path: KeyPath, row: EffectPlan) -> bool:
        """Whether a path lies in an effect of this list that comes after `row`."""
        size = len(self.path)
        return path[:size] == self.path and _position(path, size) > _position(row.path, size)

    def reads_after(self, row: EffectPlan, read: Read) -> bool:
        """Whether the entry reads something further down this list, or in another."""
        own = self.path if self.is_played else self.path[:-1]
        return any(
            (seen.read, seen.subject) == (read, 0) and (path[: len(own)] != own or self.is_later(path, row))
            for path, seen in self.entry.readings
        )

    def gives_one_stack(self, row: EffectPlan) -> bool:
        """In a round. A trigger that answers to a hit or a card may fire many times."""
        return row.amount == row.times == 1 and (self.is_played or self.when in TRIGGER_PHASES)


def _position(path: KeyPath, start: int) -> list[int]:
    return [key for key in path[start:] if isinstance(key, int)]


def _adds_a_fact(row: EffectPlan) -> bool:
    if row.verb in (Verb.STATUS, Verb.REMOVE_STATUS, Verb.RELIC):
        return bool(row.subject_id)
    return row.attack or (row.verb == Verb.BLOCK and row.to != Who.SELF)


_known: WeakKeyDictionary[EntryVersion, EntryParts] = WeakKeyDictionary()


def entry_parts(index: PackIndex) -> dict[KeyPath, EntryParts]:
    """By path."""
    entries: dict[KeyPath, EntryParts] = {}
    new: dict[KeyPath, EntryParts] = {}
    for kind in index.rows:
        for key, written in getattr(index.pack, kind).items():
            version = index.versions.get(path := (kind, key))
            entries[path] = (version and _known.get(version)) or new.setdefault(path, EntryParts(kind, key, written))
    _fill(new, index.resolved)
    _known.update({index.versions[path]: entry for path, entry in new.items() if path in index.versions})
    return entries


def _fill(entries: dict[KeyPath, EntryParts], resolved: Resolved) -> None:
    def own(found: dict[KeyPath, Item]) -> list[tuple[EntryParts, KeyPath, Item]]:
        return [(entries[path[:2]], path, found[path]) for path in found if path[:2] in entries]

    for entry, path, formulas in own(resolved.formulas):
        entry.formulas[path] = formulas
    for entry, path, written_trigger in own(resolved.triggers):
        entry.triggers += [written_trigger] * (path[2] != "decay")
    for entry, path, plans in own(resolved.modifiers):
        entry.modifier_versions[path] = plans
    for entry, _, row in own(resolved.switched_off):
        entry.switched_off.append(row)
    for entry, path, versions in own(resolved.effects):
        # The lists of options are reached through their rows.
        if "options" in path[2:] or path[2] == "decay":
            continue
        trigger, modifier = resolved.triggers.get(path[:-1]), next(iter(resolved.modifiers.get(path[:-1], ())), None)
        for version, rows in enumerate(versions):
            entry.lists.append(EffectList(path, version, rows, entry, trigger, modifier))
            entry.rows += entry.lists[-1].all_rows
