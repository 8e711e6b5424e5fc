"""The things that `value` is asked to price, checked against the content and the selection."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from echospire_sim.core.limits import MAX_NUMBER
from echospire_sim.core.vocabulary import NodeKind, Splice
from echospire_sim.errors import InputError, checked_count, typed_id, unknown
from echospire_sim.ruleset.compile.runs import starter_deck
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.schema.effects import DRAFTED
from echospire_sim.runner.forks.records import Priced
from echospire_sim.telemetry.manifest import Cell


class PricedItem(NamedTuple):
    kind: Priced
    # For gold and HP, the amount.
    id: str

    def number(self, content: Content) -> int:
        """What the forks' rows call it."""
        if self.kind in AMOUNTS:
            return 0
        if self.kind == Priced.NODE:
            return int(NodeKind[self.id.upper()])
        return content.writer.index.symbols[f"splice.{self.id}" if self.kind == Priced.SPLICE else self.id]


AMOUNTS = (Priced.GOLD, Priced.HP)
_WARES = ("cards", "relics", "consumables")
# The kinds of entry whose ids each takes.
_ENTRIES = {Priced.CARD: _WARES[:1], Priced.RELIC: _WARES[1:2], Priced.CONSUMABLE: _WARES[2:], Priced.PURCHASE: _WARES}
_ENTRIES |= dict.fromkeys([Priced.UPGRADE, Priced.REMOVE, Priced.SALE], ("cards",)) | {Priced.SERVICE: ("services",)}
# Whatever a deck holds can be upgraded, removed or sold, however it came there.
_OF_THE_DECK = (Priced.UPGRADE, Priced.REMOVE, Priced.SALE)


def usual_amounts(content: Content) -> list[PricedItem]:
    """The price of a common card, and a fifth of the frailest class's HP."""
    hp = min(hero.hp for hero in content.pack.classes.values()) // 5
    amounts = max(1, content.rules.card_prices[0]), max(1, hp)
    return [PricedItem(kind, str(amount)) for kind, amount in zip(AMOUNTS, amounts, strict=True)]


def event_options(content: Content) -> list[str]:
    symbols = (content.symbols[content.rules.options[row].symbol] for row in range(content.writer.used["options"]))
    return sorted(key for key in symbols if "." in key and key.partition(".")[0] in content.pack.events)


def _known(content: Content, kind: Priced) -> list[str]:
    others: dict[Priced, Callable[[], list[str]]] = {
        Priced.SPLICE: Splice.words,
        Priced.NODE: NodeKind.words,
        Priced.OPTION: lambda: event_options(content),
    }
    if kind in AMOUNTS:
        return [item.id for item in usual_amounts(content) if item.kind == kind]
    return others[kind]() if kind in others else [key for of in _ENTRIES[kind] for key in getattr(content.pack, of)]


def _named(content: Content, kind: Priced, written: object) -> list[str]:
    place = f"--{kind.word}"
    if kind in AMOUNTS:
        return [str(checked_count(written, place, MAX_NUMBER))]
    key, known = typed_id(str(written)), _known(content, kind)
    key = key.removeprefix("splice.") if kind == Priced.SPLICE else key
    # An event stands for all of its options.
    if found := [one for one in known if key in (one, one.partition(".")[0])]:
        return found
    noun = "card" if kind in _OF_THE_DECK else "ware" if kind == Priced.PURCHASE else kind.word
    raise InputError(f"{place}: {unknown(noun, written, known)}")


def _is_usual(content: Content, cell: Cell, item: PricedItem) -> bool:
    """Whether the pair is dealt it, or starts with it."""
    pair = cell.class_id, cell.faction_id
    entries = [entry for of in _ENTRIES.get(item.kind, ()) if (entry := getattr(content.pack, of).get(item.id))]
    if item.kind == Priced.SERVICE:
        return entries[0].faction in (None, cell.faction_id)
    if item.kind in _OF_THE_DECK and item.id in starter_deck(content.pack, *pair):
        return True
    return not entries or any(entry.rarity in DRAFTED and entry.is_in_pool(*pair) for entry in entries)


def items_by_cell(
    content: Content, cells: list[Cell], named: Mapping[Priced, Iterable[object]], every: Iterable[Priced]
) -> dict[Cell, tuple[PricedItem, ...]]:
    asked = {PricedItem(kind, key) for kind in named for one in named[kind] for key in _named(content, kind, one)}
    # One amount of each is forked.
    rest = [kind for kind in every if kind not in AMOUNTS or all(item.kind != kind for item in asked)]
    wanted = sorted(asked | {PricedItem(kind, key) for kind in rest for key in _known(content, kind)})
    # A card may reach a deck from an event, and a shop's stock may be written out.
    anywhere = {item for item in asked if item.kind in (*_OF_THE_DECK, Priced.PURCHASE)}
    found = {cell: tuple(one for one in wanted if _is_usual(content, cell, one)) for cell in cells}
    absent = sorted(asked - {item for items in found.values() for item in items})
    if refused := [item for item in absent if item not in anywhere]:
        never = "is never offered to the selected pairs, so it has no fork."
        raise InputError(*(f"--{item.kind.word}: {item.id} {never}" for item in refused))
    return {cell: (*items, *absent) for cell, items in found.items()}
