"""The edits that go with a finding. A locked number is changed only when nothing else would do."""

import json
import math
import sys
from collections.abc import Iterable
from typing import Any

import yaml

from echospire_sim.authoring.tunables import (
    Tunable,
    encounter_tunables,
    hp_tunable,
    item_tunables,
    offer_tunables,
    toughest_first,
)
from echospire_sim.ruleset.content import Content
from echospire_sim.ruleset.warnings.effect_lists import is_playable
from echospire_sim.shell_commands import command_line

# Values by path. Empty if there is nothing to suggest.
Edits = dict[str, Any]

# A first guess at the HP that moves a pair's win rate by one whole, as a share of its class's. Other pairs share
# the class, so this aims at half of the gap.
_HP_PER_WIN_RATE = 0.6
_ITEM_STEP = 0.25
_ENEMY_STEP = 0.15
_STALL_STEP = 0.3
_CHARGE_STEP = 1 / 3
_TRIGGER_LIMIT = 3
_RARER = {"common": "uncommon", "uncommon": "rare", "rare": "special"}


def set_option(path: str, value: Any) -> str:
    if sys.platform != "win32":
        return command_line("--set", f"{path}={json.dumps(value)}")
    # Windows' shells disagree over double quotes, which YAML can do without. In a list, even a word takes one line.
    written = yaml.safe_dump([value], default_flow_style=True, width=math.inf, allow_unicode=True, sort_keys=False)
    return command_line("--set", f"{path}={written.strip()[1:-1]}")


def as_options(edits: Edits) -> str:
    return " ".join(set_option(*edit) for edit in edits.items())


def _first_step(tunables: Iterable[Tunable], stronger: bool, share: float = _ITEM_STEP, locked: bool = False) -> Edits:
    """A step of the first tunable that can move that way, or nothing."""
    for tunable in tunables:
        if tunable.locked == locked and (moved := tunable.stepped(stronger, share)) is not None:
            return tunable.changes(moved)
    return {}


def for_item(content: Content, kind: str, key: str, stronger: bool) -> Edits:
    """For one of `cards` or `relics`."""
    entry, tunables = getattr(content.pack, kind)[key], offer_tunables(content, kind, key)
    if edit := _first_step(tunables, stronger):
        return edit
    if not stronger:
        rarer = {f"{kind}.{key}.rarity": _RARER.get(entry.rarity, "special")}
        # Rarer is still offered. Not being offered at all is a larger change than a locked number.
        return rarer if entry.rarity in ("common", "uncommon") else _first_step(tunables, False, locked=True) or rarer
    if kind == "cards" and is_playable(entry, version=0):
        return _with_a_draw(f"cards.{key}", entry)
    if kind == "relics" and isinstance(entry.modifiers, dict) and "block_bonus" not in entry.modifiers:
        return {f"relics.{key}.modifiers.block_bonus": 1}
    return _first_step(tunables, True, locked=True) or {f"{kind}.{key}.rarity": "special"}


def _with_a_draw(path: str, holder: Any) -> Edits:
    effects = [effect.model_dump(mode="json", exclude_none=True) for effect in holder.effects]
    return {f"{path}.effects": [*effects, {"do": "draw", "amount": 1}]}


def for_class(content: Content, class_id: str, wanted_change: float) -> Edits:
    hero = content.pack.classes[class_id]
    hp = [hp_tunable(content, "classes", class_id)]
    starters = [
        tunable for card in hero.deck if card in content.pack.cards for tunable in item_tunables(content, "cards", card)
    ]
    stronger, share = wanted_change > 0, abs(wanted_change) * _HP_PER_WIN_RATE
    return (
        _first_step(hp, stronger, share)
        or _first_step(starters, stronger)
        or _first_step(hp, stronger, share, locked=True)
    )


def for_ability(content: Content, class_id: str, slot: str) -> Edits:
    """A shorter cooldown would not help an ability that is ready and still never used."""
    hero, path = content.pack.classes[class_id], f"classes.{class_id}.{slot}"
    ability, charge = getattr(hero, slot), []
    if slot == "ultimate":
        charge = [Tunable(f"{path}.charge.needed", ability.charge.needed, -1, "ultimate.charge.needed" in hero.locked)]
    return (
        _first_step(charge, True, _CHARGE_STEP)
        or _first_step(item_tunables(content, "classes", class_id, slot), True)
        or _first_step(charge, True, _CHARGE_STEP, locked=True)
        or _with_a_draw(path, ability)
    )


def for_encounter(content: Content, key: str) -> Edits:
    tunables = encounter_tunables(content, key)
    return _first_step(tunables, False, _ENEMY_STEP) or _first_step(tunables, False, _ENEMY_STEP, locked=True)


def for_stall(content: Content, key: str) -> Edits:
    """Weaker attacks would only make the fight longer."""
    hp = [hp_tunable(content, "enemies", enemy) for enemy in toughest_first(content, key)]
    return (
        _first_step(hp, False, _STALL_STEP)
        or _first_step(hp, False, _STALL_STEP, locked=True)
        or for_encounter(content, key)
    )


def for_loop(content: Content, cause: str, cap: str) -> Edits:
    """Limit the trigger that feeds itself, or make the card leave play. Empty if the cause has no such part."""
    pack = content.pack
    if cap == "plays" and (card := pack.cards.get(cause)):
        if "exhaust" in card.keywords or any(effect.do in ("create", "copy") for effect in card.effects):
            return {f"cards.{cause}.cost": card.cost + 1}
        return {f"cards.{cause}.keywords": [*card.keywords, "exhaust"]}
    for kind in ("cards", "relics", "statuses", "constructs", "enemies", "environments"):
        if entry := getattr(pack, kind).get(cause):
            unlimited = [number for number, rule in enumerate(entry.triggers) if not rule.limit and not rule.per]
            limits = {f"{kind}.{cause}.triggers.{number}.limit": _TRIGGER_LIMIT for number in unlimited}
            if edit := limits or _first_step(item_tunables(content, kind, cause), False, 0.5):
                return edit
            if getattr(entry, "effects", None):
                return {f"{kind}.{cause}.effects": []}
    return {}


def for_minigame(content: Content, key: str) -> Edits:
    minigame, path = content.pack.minigames[key], f"minigames.{key}"
    if minigame.riddle != "set":
        return {f"{path}.shown": len(minigame.slots) - 2}
    if minigame.wrong_slots > 0:
        return {f"{path}.mistakes": minigame.wrong_slots}
    return {f"{path}.slots": [*minigame.slots, "decoy"], f"{path}.mistakes": 1}
