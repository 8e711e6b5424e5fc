"""Every list of effects in a pack, with what else its entry holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from echospire_sim.core.vocabulary import Read, Trigger
from echospire_sim.ruleset.errors import KeyPath
from echospire_sim.ruleset.expressions import readings
from echospire_sim.ruleset.names import Reading
from echospire_sim.ruleset.plans import Row
from echospire_sim.ruleset.schema import Card, Pack
from echospire_sim.ruleset.scope import Catalogue
from echospire_sim.ruleset.warnings.occasions import TRIGGER_PHASES


def written_at(pack: Pack, path: KeyPath) -> Any:
    """The part of the pack that a key path leads to."""
    found: Any = pack
    for key in path:
        found = found[key] if isinstance(key, int) or isinstance(found, dict) else getattr(found, key)
    return found


def nested(rows: Iterable[Row]) -> Iterator[Row]:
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
    rows: list[Row] = field(default_factory=list)
    readings: set[Reading] = field(default_factory=set)
    triggers: set[Trigger] = field(default_factory=set)

    def reads(self, read: Read, subject: int = 0) -> bool:
        return any(seen.read == read and seen.subject == subject for seen in self.readings)


@dataclass(eq=False)
class EffectList:
    path: KeyPath
    # 1 for an upgrade.
    version: int
    rows: list[Row]
    entry: EntryParts
    when: Trigger | None

    @cached_property
    def all_rows(self) -> list[Row]:
        return list(nested(self.rows))

    def gives_one_stack(self, row: Row) -> bool:
        """In a round. A trigger that answers to a hit or a card may fire many times."""
        return row.amount == row.times == 1 and (self.when is None or self.when in TRIGGER_PHASES)


def effect_lists(catalogue: Catalogue) -> tuple[list[EffectList], dict[KeyPath, EntryParts]]:
    """The lists, without those of options, which are reached through their rows; and the entries, by path."""
    pack, resolved = catalogue.pack, catalogue.resolved
    read: dict[KeyPath, set[Reading]] = defaultdict(set)
    for path, formulas in resolved.formulas.items():
        read[path[:2]].update(reading for formula in formulas for reading in readings(formula))
    entries: dict[KeyPath, EntryParts] = {
        (kind, key): EntryParts(kind, key, entry, readings=read[kind, key])
        for kind in catalogue.rows
        for key, entry in getattr(pack, kind).items()
    }
    lists = []
    for path, versions in resolved.effects.items():
        if "options" in path[2:]:
            continue
        entry = entries[path[:2]]
        when = Trigger[written_at(pack, path[:-1]).when.upper()] if "triggers" in path[2:] else None
        entry.triggers |= {when} if when is not None else set()
        for version, rows in enumerate(versions):
            lists.append(EffectList(path, version, rows, entry, when))
            entry.rows += lists[-1].all_rows
    return lists, entries
