"""Which number of an entry to change, and to what: the `--set` that goes with a finding."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple

from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.effect_schema import Effect

# What a card pays, so that more of it is weaker.
_COSTS = ("lose_hp", "lose_gold", "discard", "lose_block", "destroy")
# A first guess at the HP that moves a pair's win rate by one whole, as a share of its class's.
_HP_PER_WIN_RATE = 1.2
_ITEM_STEP = 0.25
_ENEMY_STEP = 0.15


class Lever(NamedTuple):
    """A number that makes its entry stronger as it grows."""

    path: str
    value: int
    locked: bool
    # The same number in the upgrade, which should keep its lead.
    upgrade: tuple[str, int] | None = None


def setting(path: str, value: Any) -> str:
    return f"--set {shlex.quote(f'{path}={json.dumps(value)}')}"


def _amounts(entry: Any) -> Iterator[tuple[str, int | str, Effect | None]]:
    lists = {"effects": getattr(entry, "effects", [])}
    lists |= {f"triggers.{number}.effects": rule.effects for number, rule in enumerate(getattr(entry, "triggers", []))}
    for prefix, effects in lists.items():
        for number, effect in enumerate(effects):
            is_cost = effect.do in _COSTS and effect.to in (None, "self", "hero")
            if not is_cost and effect.do != "vent":
                yield f"{prefix}.{number}.amount", effect.amount if effect.amount is not None else "", effect
    for word, amount in getattr(entry, "modifiers", {}).items():
        yield f"modifiers.{word}", amount, None


def item_levers(content: Content, kind: str, key: str) -> list[Lever]:
    """The numbers behind a card's or a relic's benefits, those that tuning may change first."""
    entry = getattr(content.pack, kind)[key]
    upgraded = getattr(getattr(entry, "upgrade", None), "model_extra", None) or {}
    levers = []
    for path, amount, effect in _amounts(entry):
        if effect and effect.construct_id:
            levers += item_levers(content, "constructs", effect.construct_id)
        if isinstance(amount, int):
            levers.append(Lever(f"{kind}.{key}.{path}", amount, path in entry.locked))
            continue
        # A value after a minus or a division works the other way.
        for name in re.findall(r"(?:^|[+*(,])\s*([a-z_][a-z0-9_]*)\b(?!\.)", amount.lower()):
            if name in entry.values:
                upgrade = (f"{kind}.{key}.upgrade.{name}", upgraded[name]) if name in upgraded else None
                levers.append(
                    Lever(f"{kind}.{key}.values.{name}", entry.values[name], f"values.{name}" in entry.locked, upgrade)
                )
    return sorted(
        (lever for lever in dict.fromkeys(levers) if lever.value > 0), key=lambda lever: (lever.locked, lever.value < 2)
    )


def for_item(content: Content, kind: str, key: str, stronger: bool) -> str:
    entry = getattr(content.pack, kind)[key]
    levers = [lever for lever in item_levers(content, kind, key) if stronger or lever.value > 1]
    can_reprice = kind == "cards" and "cost" not in entry.locked and (entry.cost > 0 or not stronger)
    if levers and not (levers[0].locked and can_reprice):
        lever = levers[0]
        step = max(1, round(lever.value * _ITEM_STEP)) * (1 if stronger else -1)
        edits = [(lever.path, lever.value), *filter(None, [lever.upgrade])]
        return " ".join(setting(path, value + step) for path, value in edits)
    if can_reprice:
        return setting(f"cards.{key}.cost", entry.cost + (-1 if stronger else 1))
    rarities = ["common", "uncommon", "rare", "special"]
    place = rarities.index(entry.rarity) if entry.rarity in rarities else len(rarities) - 1
    return setting(f"{kind}.{key}.rarity", "special" if stronger else rarities[min(place + 1, len(rarities) - 1)])


def for_class(content: Content, class_id: str, wanted_change: float) -> str:
    hp = content.pack.classes[class_id].hp
    return setting(f"classes.{class_id}.hp", max(1, hp + (round(hp * _HP_PER_WIN_RATE * wanted_change / 2) or 1)))


def for_ability(content: Content, class_id: str, slot: str) -> str:
    hero = content.pack.classes[class_id]
    if slot == "ultimate" and hero.ultimate:
        return setting(f"classes.{class_id}.ultimate.charge.needed", hero.ultimate.charge.needed * 2 // 3)
    return setting(f"classes.{class_id}.innate.cooldown", max(1, hero.innate.cooldown - 1 if hero.innate else 1))


def for_encounter(content: Content, key: str) -> str:
    enemies = content.pack.enemies
    toughest = max(content.pack.encounters[key].enemies, key=lambda enemy: enemies[enemy].hp)
    return setting(f"enemies.{toughest}.hp", max(1, round(enemies[toughest].hp * (1 - _ENEMY_STEP))))


def for_loop(content: Content, cause: str, cap: str) -> str:
    """Limit the trigger that feeds itself, or make the card leave play."""
    pack = content.pack
    for kind in ("cards", "relics", "statuses", "constructs", "enemies", "environments") if cap != "plays" else ():
        triggers = getattr(getattr(pack, kind).get(cause), "triggers", [])
        if unlimited := [number for number, rule in enumerate(triggers) if not rule.limit and not rule.per]:
            return " ".join(setting(f"{kind}.{cause}.triggers.{number}.limit", 3) for number in unlimited)
    if cause in pack.cards:
        return setting(f"cards.{cause}.keywords", sorted({*pack.cards[cause].keywords, "exhaust"}))
    return setting("rules.plays_per_turn", max(1, pack.rules.plays_per_turn // 2))


def for_minigame(content: Content, key: str) -> str:
    return setting(f"minigames.{key}.mistakes", max(1, content.pack.minigames[key].wrong_slots))
