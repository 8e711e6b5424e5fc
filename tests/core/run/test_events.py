"""The map's events, and what each verb does outside a fight."""

import pytest

from kits.runs import at


def event(name, **settings):
    return at("anomaly", "skirmish", event=name, **settings)


def after(*effects, **settings):
    return at("anomaly", "anchor", event=list(effects), **settings)


def choice(*effects):
    options = [{"id": "costly", "name": "Costly", "effects": list(effects)}, {"id": "leave", "name": "Leave"}]
    return {"do": "choose", "options": options}


@pytest.mark.parametrize(
    ("name", "option", "card"),
    [
        ("weight_of_the_shield", "press_forward", "iron_discipline"),
        ("cost_of_variables", "take_fragment", "optimised_draw"),
        ("archivists_dilemma", "take_core", "borrowed_knowledge"),
        ("honest_thief", "take_coupler", "jury_rigged_coupler"),
    ],
)
def test_an_event_card_joins_the_deck(name, option, card):
    run = event(name).pick(option)
    assert (run.deck[10:], run.decision) == ([card], "route")


def test_the_barrier_costs_15_gold_for_8_block():
    run = event("weight_of_the_shield").pick("reinforce").travel()
    assert (run.hero.gold, run.hero.block) == (84, 8)


def test_the_drone_costs_one_energy_once_and_deals_3_each_turn_of_one_fight():
    run = event("cost_of_variables").pick("repair_drone").travel()
    assert (run.hero.energy, run.enemy.hp, run.view["constructs"]) == (2, 97, [])
    run.end_turn()
    assert (run.hero.energy, run.enemy.hp) == (3, 94)
    assert run.win().leave().travel().enemy.hp == 100


def test_the_red_vial_costs_10_hp_and_its_three_charges_outlast_a_fight():
    run = event("luxs_wager", deck={"double_tap": 4, "hazard_guard": 1}).pick("red_vial").travel()
    run.play("double_tap", "hazard_guard", "double_tap")
    assert (run.hero.hp, run.enemy.hp) == (70, 100 - 4 * 6)
    run.win().leave().travel().play("double_tap", "double_tap")
    assert run.enemy.hp == 100 - 2 * 6 - 2 * 4


def test_the_gold_vial_heals_15():
    run = at("anomaly", "anomaly", "anomaly", event="luxs_wager").pick("red_vial").travel().pick("red_vial")
    assert run.travel().pick("gold_vial").hero.hp == 75


def test_gaining_max_hp_also_heals():
    hero = event("archivists_dilemma").pick("archive_memory").hero
    assert (hero.hp, hero.max_hp) == (83, 83)


def test_leaving_the_coupler_pays_25_gold():
    assert event("honest_thief").pick("leave_it").hero.gold == 124


@pytest.mark.parametrize(
    ("effects", "allowed"),
    [
        ([{"do": "lose_gold", "amount": 99}], True),
        ([{"do": "lose_gold", "amount": 100}], False),
        ([{"do": "lose_gold", "amount": 50}] * 2, False),
        ([{"do": "lose_hp", "amount": 79}], True),
        ([{"do": "lose_hp", "amount": 80}], False),
        ([{"do": "lose_hp", "amount": 40, "times": 2}], False),
        ([{"do": "lose_hp", "amount": "roll(1, 200)"}], True),
    ],
)
def test_an_option_is_closed_to_one_who_cannot_pay_all_of_it(effects, allowed):
    assert after(choice(*effects)).can("pick", "costly") == allowed


def test_a_unique_card_is_not_given_twice():
    run = at("anomaly", "anomaly", event="cost_of_variables").pick("take_fragment").travel()
    assert run.subjects("pick") == ["repair_drone"]


def test_an_option_can_lead_to_more_options():
    run = after(choice({"do": "gold", "amount": 1}, choice({"do": "gold", "amount": 10})))
    assert run.pick("costly").pick("costly").hero.gold == 110


@pytest.mark.parametrize(
    ("effects", "field", "value"),
    [
        ([{"do": "lose_hp", "amount": 9}, {"do": "heal", "amount": 4}], "hp", 75),
        ([{"do": "heal", "amount": 4}], "hp", 80),
        ([{"do": "set_hp", "amount": 0}], "hp", 1),
        ([{"do": "max_hp", "amount": -5}], "hp", 75),
        ([{"do": "lose_gold", "amount": 500}], "gold", 0),
        ([{"do": "lose_hp", "amount": 7, "save": "paid"}, {"do": "gold", "amount": "3 * paid"}], "gold", 120),
        ([{"do": "relic", "relic": "logic_shard", "times": 2}], "relics", ["logic_shard"]),
        ([{"do": "relic", "rarity": "uncommon"}], "relics", ["salvaged_regulator"]),
        ([{"do": "consumable", "consumable": "fire_flask", "times": 4}], "consumables", ["fire_flask"] * 3),
        ([{"do": "consumable", "rarity": "uncommon"}], "consumables", ["spare_cell"]),
        (
            [
                {"do": "status", "status": "primed", "amount": 3},
                {"do": "remove_status", "status": "primed", "amount": 1},
            ],
            "statuses",
            {"primed": 2},
        ),
    ],
)
def test_verbs_change_the_hero_outside_a_fight(effects, field, value):
    assert after(*effects).view["hero"][field] == value


@pytest.mark.parametrize(
    ("effect", "size", "upgraded"),
    [
        ({"do": "create", "card": "failed_watch", "amount": 2}, 12, 0),
        ({"do": "copy", "cards": "random", "amount": 2}, 12, 0),
        ({"do": "remove", "cards": "random", "amount": 3}, 7, 0),
        ({"do": "remove", "cards": "all"}, 5, 0),
        ({"do": "upgrade", "cards": "random", "amount": 3}, 10, 3),
        ({"do": "upgrade", "cards": "all", "only": "card.type == skill"}, 10, 0),
    ],
)
def test_verbs_change_the_deck_outside_a_fight(effect, size, upgraded):
    deck = after(effect).view["deck"]
    assert (len(deck), sum(card["upgraded"] for card in deck)) == (size, upgraded)


def test_removing_two_chosen_cards_removes_those_two():
    run = after({"do": "remove", "amount": 2}, deck={"bulkhead": 1, "dividend": 1, "field_kit": 1, "rift_strike": 5})
    assert run.pick("bulkhead").pick("field_kit").deck == ["dividend", *["rift_strike"] * 5]


def test_an_optional_pick_can_be_declined():
    run = after({"do": "remove", "optional": True}, {"do": "gold", "amount": 1}).leave()
    assert (len(run.deck), run.hero.gold) == (10, 100)


def test_an_event_can_reveal_the_map():
    assert len(after({"do": "reveal_map"}).view["map"]["layers"]) == 3


def test_an_event_can_kill_and_is_named_as_the_cause():
    run = after({"do": "lose_hp", "amount": 80}, {"do": "heal", "amount": 9})
    assert (run.game.outcome, run.hero.hp, run.events("run_end")[0]["cause"]) == ("death", 0, "test")


def test_a_deck_that_outgrows_its_record_ends_the_run_as_an_overflow():
    assert after({"do": "create", "card": "failed_watch", "amount": 500}).game.outcome == "overflow"
