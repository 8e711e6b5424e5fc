"""Known answers about how a game is played: synergies, builds and false choices."""

from typing import Any

from echospire_sim.devtools.prove.known_answers import Patch

HALVES, LONERS = ("planted_left", "planted_right"), ("planted_shield", "planted_spear")
TRIBES = ("planted_sun_1", "planted_sun_2", "planted_sun_3"), ("planted_moon_1", "planted_moon_2", "planted_moon_3")
EVENT = "planted_event"
POOR_OPTION = f"{EVENT}.poor"


def _free_card(key: str, hero: str, *effects: dict[str, Any]) -> dict[str, Any]:
    """But for its effects, it only replaces itself."""
    about = {"name": key, "type": "skill", "rarity": "uncommon", "class": hero}
    return about | {"cost": 0, "keywords": ["exhaust"], "effects": [*effects, {"do": "draw"}]}


def synergy_cards(hero: str, together: int, block: int, damage: int) -> Patch:
    """Two cards that do nothing until both have been played, and two that have nothing to do with each other."""
    hit, cards = {"do": "damage", "to": "all_enemies"}, {}
    for own, other in (HALVES, HALVES[::-1]):
        payoff = hit | {"amount": together, "if": f"hero.{other}_set > 0"}
        cards[own] = _free_card(own, hero, {"do": "status", "status": f"{own}_set"}, payoff)
    shield, spear = LONERS
    cards[shield] = _free_card(shield, hero, {"do": "block", "amount": block})
    cards[spear] = _free_card(spear, hero, hit | {"amount": damage})
    return {"cards": cards, "statuses": {f"{key}_set": {"name": key} for key in HALVES}}


def tribes(count: int, most_bonus: int) -> Patch:
    """For the blank game, with three realms. A card hits harder as its tribe outnumbers the other in the deck."""
    cards, held = dict[str, Any](), [" + ".join(f"copies.{key}" for key in tribe) for tribe in TRIBES[:count]]
    for number, tribe in enumerate(TRIBES[:count]):
        lead = f"{held[number]} - ({held[1 - number]})" if count > 1 else held[number]
        effects = [{"do": "damage", "amount": f"10 + max(0, min(bonus, {lead}))"}, {"do": "block", "amount": 3}]
        card = {"type": "attack", "rarity": "common", "cost": 1, "values": {"bonus": most_bonus}, "effects": effects}
        cards |= {key: card | {"name": key} for key in tribe}
    scales = 100, 107, 115
    realms = [{"map": "hill", "hp_percent": scale, "damage_percent": (100 + scale) // 2} for scale in scales]
    # With three cards a reward, a player could always have the same tribe, and would never need the other.
    return {"cards": cards, "quests": {"climb": {"realms": realms}}, "rules": {"reward_cards": 2}}


def dominated_option(hp: int) -> Patch:
    """An event whose first option gives all that its second does, and more."""
    poor = [{"do": "gold", "amount": 5}]
    options = [
        {"id": "rich", "name": "Rich", "effects": [*poor, {"do": "max_hp", "amount": hp}]},
        {"id": "poor", "name": "Poor", "effects": poor},
    ]
    return {"events": {EVENT: {"name": EVENT, "options": options}}}
