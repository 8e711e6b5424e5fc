import pytest

from echospire_sim import load_content
from kit import frozen_pack

TEXTS = {
    "cards searing_transaction": "Lose 3 HP. Deal 15 damage.",
    "cards searing_transaction upgrade": "Lose 3 HP. Deal 20 damage.",
    "cards jury_rigged_coupler": "Gain 2 Energy. Gain 5 Block. Exhaust.",
    "cards double_tap": "Deal 4 damage 2 times. Apply 1 Echo-Lock.",
    "cards centurions_resolve": "Gain 8 Block.",
    "cards centurions_resolve upgrade": "Gain 8 Block. Gain 1 Energy.",
    "cards pressure_release": "Vent all Density. Deal damage equal to 5 + 2 × the Density vented.",
    "cards iron_will": "At the end of each turn, if your Block is above 0: gain 1 Strength.",
    "cards glass_carapace": "Gain 14 Block. Exhaust.",
    "cards failed_watch": "Unplayable.",
    "relics ferrum_shard": "On gaining Block (once a turn): gain 3 Block.",
    "statuses drained": "(-its stacks) Energy each turn. Ends with the round.",
    "encounters refugee_shield": "If the VIP is lost: Lose 15 HP. Add 1 Failed Watch to your deck.",
    "factions aethari passive": "+20% to all damage dealt. "
    "At the start of each turn: lose HP equal to the lower of 2 and (your HP - 1).",
}


@pytest.mark.parametrize("path", TEXTS)
def test_text_says_what_the_effects_do(path):
    found = frozen_pack().described()
    for key in path.split():
        found = found[key]
    assert found["text"] == TEXTS[path]


def test_text_follows_a_change():
    changes = ["cards.dividend.values.heal=2", "cards.dividend.keywords=[retain]"]
    cards = load_content(frozen_pack(), changes=changes).described()["cards"]
    assert cards["dividend"]["text"] == "Gain 6 Block. Heal 2 HP. Retain."


def test_an_amount_that_is_all_of_something_is_said_so_only_where_it_is():
    cards = load_content(frozen_pack(), changes=["cards.rift_strike.values.damage=9999"]).described()["cards"]
    assert cards["rift_strike"]["text"] == "Deal 9999 damage."


def test_everything_that_acts_has_text():
    data = frozen_pack().described()
    kinds = ("cards", "relics", "consumables", "statuses", "constructs", "events", "services")
    assert [key for kind in kinds for key, entry in data[kind].items() if "text" not in entry] == []
