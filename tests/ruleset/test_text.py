import pytest

from echospire_sim import load_content
from kits.fights import card, do, frozen_pack, on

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
    "statuses drained": "-1 Energy each turn for each stack. Ends with the round.",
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


def power(*triggers, **modifiers):
    return card(type="power", triggers=list(triggers), modifiers=modifiers)


CORROSION = "(Corrosion: At the end of each turn: lose HP equal to its stacks. Loses a stack each round.)"
WRITTEN = {
    "Lose all Energy.": card(do("energy", "-hero.energy")),
    "Lose Energy equal to your Overload.": card(do("energy", "-hero.overload")),
    "Gain Block equal to 5 + your Density.": card(do("block", "5 + 1 * hero.density")),
    "Gain Block equal to 2 × (1 + your Density).": card(do("block", "2 * (1 * (1 + hero.density))")),
    "If the target intends to attack, deal 4 damage.": card(do("damage", 4, if_="target.attacking")),
    "If the target does not intend to attack, deal 4 damage.": card(do("damage", 4, if_="not target.attacking")),
    "Add 4 copies of Spare Part to your hand.": card(do("create", 4, card="spare_part")),
    "Add 2 random rare cards to your hand.": card(do("create", 2, rarity="rare")),
    "If the number of cards in your hand is below 3, draw 1 card.": card(do("draw", if_="hero.hand < 3")),
    "Discard 1 card from your hand where the card lacks Exhaust.": card(do("discard", only="not card.exhaust")),
    "Discard 1 card from your hand where the card is an Attack.": card(do("discard", only="card.type == attack")),
    "Mutate 1 card from your hand into a Legendary Anomaly.": card(do("mutate", legendary=True)),
    "+1 card drawn each turn. +2 Construct slots.": power(draw=1, construct_slots=2),
    "When a hit breaks your Block: draw 1 card.": power(on("block_broken", do("draw"))),
    "When attacked: deal 4 damage to the attacker.": power(on("attacked", do("damage", 4, to="target"))),
    f"Apply 2 Corrosion 2 times. Apply 1 Corrosion. {CORROSION} Exhaust.": card(
        do("status", 2, status="corrosion", times=2), do("status", status="corrosion"), keywords=["exhaust"]
    ),
    f"When attacked: apply 1 Corrosion to the attacker. {CORROSION}": power(
        on("attacked", do("status", status="corrosion", to="target"))
    ),
}


@pytest.mark.parametrize("text", WRITTEN)
def test_a_new_card_reads_as_a_person_would_write_it(text):
    assert load_content(frozen_pack(), {"cards": {"new": WRITTEN[text]}}).texts["cards", "new"] == text


def test_an_enemys_trait_speaks_of_its_own_block():
    patch = {"enemies": {"new": {"name": "New", "hp": 5, "triggers": [on("block_broken", do("block", 2))]}}}
    assert load_content(frozen_pack(), patch).texts["enemies", "new"] == "When a hit breaks its Block: gain 2 Block."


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


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"modifiers": [{"of": "healing", "times": 2}]}, "Doubles healing."),
        ({"modifiers": [{"of": "block", "add": "hero.energy"}]}, "Adds your Energy to Block gained."),
        (
            {"modifiers": [{"of": "play", "cancel": True, "if": "card.type == attack"}]},
            "If the card is an Attack: it cannot be played.",
        ),
        ({"effects": [do("status", -3, status="strength")]}, "Take 3 Strength from the target."),
        ({"effects": [do("draw", if_="fight.tier == elite")]}, "If the fight's tier is elite, draw 1 card."),
        ({"effects": [do("draw", if_="hero.gold % 5 == 0")]}, "If your gold is a multiple of 5, draw 1 card."),
    ],
)
def test_a_modifier_or_a_condition_reads_like_a_card(fields, text):
    content = frozen_pack().changed([{"cards": {"new": card(type="power") | fields}}])
    assert content.texts["cards", "new"] == text


def test_a_value_may_have_any_name_that_format_1_allowed():
    new = card(do("block", "repeats"), values={"repeats": 2}, upgrade={"repeats": 3})
    assert frozen_pack().changed([{"cards": {"new": new}}]).texts["cards", "new", "upgrade"] == "Gain 3 Block."
