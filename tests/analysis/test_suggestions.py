import pytest

from echospire_sim import load_content
from echospire_sim.authoring import suggestions
from kits import planted
from kits.fights import card, do, frozen_pack, relic

DRAW = 'effects=[{"do": "block", "amount": 8}, {"do": "draw", "amount": 1}]'


def suggested(edits):
    return planted.suggested(suggestions.as_options(edits))


@pytest.mark.parametrize(
    ("entry", "stronger", "weaker"),
    [
        (card(do("lose_hp", 4), do("damage", 12)), "effects.1.amount=15", "effects.1.amount=9"),
        (card(do("damage", 4, to="self"), do("draw")), "effects.0.amount=3", "effects.0.amount=5"),
        (card(do("status", 2, status="breach", to="self")), "effects.0.amount=1", "effects.0.amount=3"),
        (card(do("block", "20 - (turn + tax)"), values={"tax": 4}), "values.tax=3", "values.tax=5"),
        (card(do("block", "20 // tax"), values={"tax": 4}), "values.tax=3", "values.tax=5"),
        (card(do("block", 8), cost=1, locked=["effects.0.amount"]), "cost=0", "cost=2"),
        (card(do("block", 8), locked=["effects.0.amount", "cost"]), DRAW, "effects.0.amount=6"),
    ],
)
def test_a_cards_suggestion_knows_costs_from_benefits_and_spares_locked_numbers(entry, stronger, weaker):
    content = frozen_pack().changed([{"cards": {"x": entry}}])
    found = [suggested(suggestions.for_item(content, "cards", "x", way)) for way in (True, False)]
    assert found == [[f"cards.x.{stronger}"], [f"cards.x.{weaker}"]]


def test_an_upgrade_keeps_its_lead():
    found = suggested(suggestions.for_item(frozen_pack(), "cards", "rift_strike", stronger=True))
    assert found == ["cards.rift_strike.values.damage=8", "cards.rift_strike.upgrade.damage=11"]


def test_less_damage_taken_is_stronger():
    content = frozen_pack().changed([{"relics": {"x": relic(damage_taken_percent=-20)}}])
    assert suggestions.for_item(content, "relics", "x", True) == {"relics.x.modifiers.damage_taken_percent": -25}


def test_a_small_excess_of_wins_takes_hp_away():
    assert suggestions.for_class(frozen_pack(), "anchor", -0.001) == {"classes.anchor.hp": 79}


def test_an_enemy_whose_hp_is_locked_hits_less_hard():
    content = frozen_pack().changed(changes={"enemies.siege_echo.locked": ["hp"]})
    assert suggestions.for_encounter(content, "siege_echo") == {"enemies.siege_echo.values.damage": 3}


@pytest.mark.parametrize("stronger", [True, False])
def test_every_shipped_entry_has_a_suggestion_that_loads(stronger):
    content = load_content()
    pack = content.pack
    found = [
        suggestions.for_item(content, kind, key, stronger)
        for kind in ("cards", "relics")
        for key in getattr(pack, kind)
    ]
    found += [
        (suggestions.for_encounter if stronger else suggestions.for_stall)(content, key) for key in pack.encounters
    ]
    found += [suggestions.for_minigame(content, key) for key, game in pack.minigames.items() if not game.can_be_lost]
    for key in pack.classes:
        found.append(suggestions.for_class(content, key, 0.2 if stronger else -0.2))
        found.append(suggestions.for_ability(content, key, "innate" if stronger else "ultimate"))
    changed = content.changed(changes=[change for suggestion in found for change in suggested(suggestion)]).pack
    unchanged = [card for key, card in pack.cards.items() if card.rarity != "special" and changed.cards[key] == card]
    assert all(any(effect.construct_id for effect in card.effects) for card in unchanged)
    assert all(changed.cards[key].rarity == card.rarity for key, card in pack.cards.items() if stronger)
    assert all(game.can_be_lost for game in changed.minigames.values())
