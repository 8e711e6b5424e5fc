"""The named relics, and the bonuses that a hero carries into a fight."""

import pytest

from kits.fights import after, attack, card, do, enemy, given, hitter, on, relic

STRIKE, GUARD, NOTE = "rift_strike", "hazard_guard", "marginal_note"


def test_ferrum_shard_adds_to_each_turns_first_block_and_not_to_its_own():
    fight = given([GUARD, GUARD], relics=["ferrum_shard"])
    assert [fight.play(GUARD).hero.block, fight.play(GUARD).hero.block] == [8, 13]
    assert fight.end_turn().play(GUARD).hero.block == 8


def test_stasis_lock_is_the_first_block_for_ferrum_shard():
    fight = given([GUARD], faction="valerii", relics=["ferrum_shard"]).end_turn()
    assert [fight.hero.block, fight.play(GUARD).hero.block] == [6, 11]


def test_the_opening_is_part_of_the_first_turn_for_ferrum_shard():
    fight = given([GUARD], relics=["ferrum_shard"], statuses={"fortified": 10})
    assert [fight.hero.block, fight.play(GUARD).hero.block] == [13, 18]


def test_logic_shard_draws_after_a_turns_third_card_once_a_fight():
    fight = given([NOTE] * 25, relics=["logic_shard"]).play(NOTE, NOTE).end_turn()
    assert [len(fight.play(NOTE).hero.hand) for _ in range(4)] == [4, 3, 3, 2]
    assert len(fight.end_turn().play(NOTE, NOTE, NOTE).hero.hand) == 2


def test_gilded_catalyst_gives_one_strength_for_each_loss_in_time_for_the_hit():
    fight = given(["searing_transaction"], relics=["gilded_catalyst"]).play("searing_transaction")
    assert (fight.hero.statuses, fight.enemy.hp) == ({"strength": 1}, 84)


def test_gilded_catalyst_ignores_echo_burn_burnout_and_enemies():
    foe = enemy(do("damage", 1), do("lose_hp", 1, to="hero"))
    setting = {"enemies": [foe], "faction": "aethari", "relics": ["gilded_catalyst"]}
    hero = after(do("status", 4, status="overload"), **setting).end_turn().hero
    assert (hero.hp, hero.statuses) == (50 - 2 - 2 - 5 - 2, {})


def test_scribes_echo_draws_at_five_discards_once_a_fight():
    fight = given([NOTE] * 12, relics=["scribes_echo"])
    assert [len(fight.play(NOTE).hero.hand) for _ in range(6)] == [4, 3, 2, 1, 1, 0]


def test_scribes_echo_fires_when_the_pile_jumps_past_five():
    mill = do("discard", cards="all", from_="draw", look=7)
    assert len(after(mill, deck=[NOTE] * 14, relics=["scribes_echo"]).hero.hand) == 5


def test_scribes_echo_from_the_end_of_turn_discard_adds_to_the_next_hand():
    fight = given([NOTE] * 20, [hitter("hero.hand")], relics=["scribes_echo"]).end_turn()
    assert (fight.hero.hp, len(fight.hero.hand), len(fight.end_turn().hero.hand)) == (50, 6, 5)


def test_salvaged_regulator_blocks_for_each_card_exhausted():
    fight = after(do("exhaust", cards="all"), deck=[STRIKE] * 3, relics=["salvaged_regulator"])
    assert fight.hero.block == 6


@pytest.mark.parametrize(
    ("statuses", "energy", "block"),
    [({"primed": 2}, 5, 0), ({"drained": 1}, 2, 0), ({"primed": 1, "drained": 1, "fortified": 18}, 3, 18)],
)
def test_bonuses_for_the_next_fight_add_up_and_apply_on_its_first_turn_only(statuses, energy, block):
    fight = given(statuses=statuses)
    assert (fight.hero.energy, fight.hero.block) == (energy, block)
    assert (fight.end_turn().hero.energy, fight.hero.block, fight.hero.statuses) == (3, 0, {})


def test_a_recorded_card_starts_in_the_discard_pile_for_that_fight():
    fight = given([STRIKE] * 6, statuses={"recorded": 1})
    assert (fight.piles.draw, fight.piles.discard, len(fight.view["deck"])) == ([STRIKE], [STRIKE], 6)


def test_an_opening_discard_follows_the_resized_draw():
    jitters = relic(on("hand_drawn", do("discard", 2, cards="random"), per="combat"), draw=2)
    fight = given([STRIKE] * 20, relics=[jitters])
    assert (len(fight.hero.hand), len(fight.piles.discard), len(fight.end_turn().hero.hand)) == (5, 2, 7)


def test_unit_447_fires_each_turn_takes_no_slot_and_cannot_be_hit():
    fight = given([], [enemy(do("damage", 9, to="all_enemies"))], statuses={"unit_447": 1, "strength": 5})
    assert (fight.end_turn(2).enemy.hp, fight.constructs) == (91, [])


def test_the_red_vial_spends_one_charge_on_each_attack_card():
    cards = {"jab": attack(4, times=2), "bolt": card(do("damage", 4))}
    fight = given(["jab", "jab"], cards=cards, statuses={"red_vial": 2})
    fight.play("bolt", "jab").end_turn().play("jab", "jab")
    assert [hit["damage"] for hit in fight.events("hit")] == [4, 6, 6, 6, 6, 4, 4]
