"""Every list of effects in a pack, with what else its entry holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from echospire_sim.core.vocabulary import Quantity, Read, Trigger
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.effects import EffectPlan, ModifierPlan, TriggerPlan
from echospire_sim.ruleset.plans.formulas import readings
from echospire_sim.ruleset.plans.scope import PackIndex
from echospire_sim.ruleset.schema.entries import Card, Pack
from echospire_sim.ruleset.schema.formula_names import Reading
from echospire_sim.ruleset.warnings.contexts import TRIGGER_PHASES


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


@dataclass
class EntryParts:
    """One part of an entry may make use of another, as by reading the Energy that it gives."""

    kind: str
    id: str
    written: Any
    rows: list[EffectPlan] = field(default_factory=list)
    # What its formulas read, each with the formula's path.
    readings: list[tuple[KeyPath, Reading]] = field(default_factory=list)
    triggers: list[TriggerPlan] = field(default_factory=list)
    modifiers: list[ModifierPlan] = field(default_factory=list)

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

    def is_later(self, path: KeyPath, row: EffectPlan) -> bool:
        """Whether a path lies in an effect of this list that comes after `row`."""
        size = len(self.path)
        return path[:size] == self.path and _position(path, size) > _position(row.path, size)

    def reads_after(self, row: EffectPlan, read: Read, subject: int = 0) -> bool:
        """Whether the entry reads something further down this list, or in another."""
        own = self.path if self.is_played else self.path[:-1]
        return any(
            (seen.read, seen.subject) == (read, subject) and (path[: len(own)] != own or self.is_later(path, row))
            for path, seen in self.entry.readings
        )

    def gives_one_stack(self, row: EffectPlan) -> bool:
        """In a round. A trigger that answers to a hit or a card may fire many times."""
        return row.amount == row.times == 1 and (self.is_played or self.when in TRIGGER_PHASES)


def _position(path: KeyPath, start: int) -> list[int]:
    return [key for key in path[start:] if isinstance(key, int)]


def effect_lists(index: PackIndex) -> tuple[list[EffectList], dict[KeyPath, EntryParts]]:
    """The lists, without those of options, which are reached through their rows; and the entries, by path."""
    pack, resolved = index.pack, index.resolved
    entries: dict[KeyPath, EntryParts] = {
        (kind, key): EntryParts(kind, key, entry) for kind in index.rows for key, entry in getattr(pack, kind).items()
    }
    for path, formulas in resolved.formulas.items():
        entries[path[:2]].readings += [(path, reading) for formula in formulas for reading in readings(formula)]
    for path, written_trigger in resolved.triggers.items():
        entries[path[:2]].triggers += [written_trigger] * (path[2] != "decay")
    for path, plans in resolved.modifiers.items():
        entries[path[:2]].modifiers += plans
    lists = []
    for path, versions in resolved.effects.items():
        if "options" in path[2:] or path[2] == "decay":
            continue
        entry, trigger = entries[path[:2]], resolved.triggers.get(path[:-1])
        modifier = next(iter(resolved.modifiers.get(path[:-1], ())), None)
        for version, rows in enumerate(versions):
            lists.append(EffectList(path, version, rows, entry, trigger, modifier))
            entry.rows += lists[-1].all_rows
    return lists, entries
