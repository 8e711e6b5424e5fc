import pytest

from kits.fights import after, attack, card, do, enemy, given, on, relic

STRIKE, GUARD = "rift_strike", "hazard_guard"
HEART = "corroded_engine_heart"


def threats(fight, turns):
    """The damage that the first enemy deals on each turn."""
    hits = fight.end_turn(turns).events("hit")
    return [sum(hit["damage"] for hit in hits if hit["turn"] == turn + 1) for turn in range(turns)]


def robbed_of(name, **setting):
    """A fight in which an enemy has just taken this card and played it."""
    thief = enemy(do("move", cards="all", from_="discard", into="archive"), do("replay", if_="turn == 1"))
    return given([name], [thief], **setting).end_turn()


def test_the_siege_echo_enrages_once_on_turn_nine():
    assert threats(given(encounter="siege_echo", hp=999), 11) == [12] * 8 + [18] * 3


@pytest.mark.parametrize(("turn", "cap"), [(2, 99), (3, 35), (4, 35), (5, 30), (13, 10), (15, 10)])
def test_structural_fracture_lowers_a_block_cap_every_second_turn_to_a_floor(turn, cap):
    fight = given(cards={"wall": card(do("block", 99))}, encounter="siege_echo", hp=999).end_turn(turn - 1)
    assert fight.play("wall").hero.block == cap


@pytest.mark.parametrize(
    ("played", "damage", "block"),
    [
        ([], 8, 0),
        (["double_tap"], 8, 8),
        (["bulkhead"], 16, 0),
        (["iron_discipline"], 8, 0),
        (["bulkhead", "double_tap"], 8, 8),
        (["double_tap", "bulkhead"], 16, 0),
        (["double_tap", "steady_nerve"], 8, 0),
    ],
)
def test_the_arbiter_mirrors_the_last_card_of_the_previous_turn(played, damage, block):
    fight = given(played, encounter="null_arbiter").play(*played).end_turn()
    assert fight.enemy.block == 0
    assert [hit["damage"] for hit in fight.events("hit") if hit["body"] == "hero"] == [8]
    assert (fight.enemy.intent["damage"], fight.enemy.intent["block"]) == (damage, block)
    assert (fight.end_turn().events("hit")[-1]["damage"], fight.enemy.block) == (damage, block)


def test_the_arbiter_mirrors_damage_after_strength_and_before_block():
    fight = given([STRIKE], [{"id": "null_arbiter", "block": 50}], statuses={"strength": 3})
    assert fight.play(STRIKE).end_turn(2).enemy.block == 9


def test_the_arbiter_mirrors_the_printed_cost():
    fight = after(do("modify", cost=-2), deck=["bulkhead"], encounter="null_arbiter").play("bulkhead")
    assert fight.end_turn().enemy.intent["damage"] == 16


def test_the_arbiter_recalibrates_by_the_seed_on_every_third_turn():
    fight = given([STRIKE], encounter="null_arbiter")
    moves = [fight.reseeded(seed).end_turn().play(STRIKE).end_turn().enemy.intent["move"] for seed in range(12)]
    assert set(moves) == {"null_arbiter.recalibrated_strike", "null_arbiter.recalibrated_guard"}
    assert moves == [fight.reseeded(seed).end_turn(2).enemy.intent["move"] for seed in range(12)]


def test_the_crucible_burns_past_block_and_flares_at_the_start_of_every_third_turn():
    fight = given(encounter="crucible_incarnate", block=99, relics=[relic(block_kept=99)])
    seen = [(fight.hero.hp, fight.enemy.block > 0)]
    seen += [(fight.end_turn().hero.hp, fight.enemy.block > 0) for _ in range(3)]
    assert seen == [(47, False), (44, True), (38, False), (35, True)]


def test_the_crucible_blocks_from_ten_to_fifteen():
    fight = given(encounter="crucible_incarnate", hp=999).end_turn(45)
    assert {gain["amount"] for gain in fight.events("block") if gain["amount"] > 0} == set(range(10, 16))


def test_the_parasite_steals_a_discard_each_round_and_leaves_five_cards():
    fight = given([GUARD] * 7, encounter="temporal_parasite", hp=999, relics=["salvaged_regulator"])
    assert [len(fight.end_turn().piles.archive) for _ in range(4)] == [1, 2, 2, 2]
    assert (fight.piles.exhaust, len(fight.view["deck"])) == ([], 7)
    assert "salvaged_regulator" not in {trigger["cause"] for trigger in fight.events("trigger")}


def test_the_parasite_replays_a_card_on_every_third_turn_and_keeps_it():
    fight = given(["borrowed_knowledge"] * 6, encounter="temporal_parasite", hp=999)
    assert threats(fight, 6) == [11, 11, 6 + 12] * 2
    assert fight.piles.archive == ["borrowed_knowledge"]


def test_a_stolen_card_turns_damage_and_debuffs_on_the_hero_and_gives_the_rest_to_the_thief():
    effects = do("damage", 7), do("status", 2, status="drag"), do("block", 4), do("status", status="strength")
    fight = robbed_of("mixed", cards={"mixed": card(*effects, type="attack")})
    assert (fight.hero.hp, fight.hero.statuses) == (43, {"drag": 2})
    assert (fight.enemy.block, fight.enemy.statuses) == (4, {"strength": 1})


def test_a_stolen_cards_other_effects_are_ignored():
    effects = do("lose_hp", 3), do("gold", 5), do("create", card=STRIKE), do("deploy", construct="blast_wall")
    fight = robbed_of("odd", cards={"odd": card(*effects)})
    assert len(fight.events("replay")) == 1
    assert (fight.hero.hp, fight.enemy.hp, fight.hero.gold) == (50, 100, 99)
    assert (fight.hero.hand, fight.constructs) == ([], [])


def test_a_debuff_from_a_stolen_card_works_and_is_not_the_heros_own_card():
    hero = robbed_of("caustic_jab", relics=["gilded_catalyst"]).end_turn().hero
    assert (hero.hp, hero.statuses) == (50 - 5 - 3, {"corrosion": 2})


def test_a_buff_from_a_stolen_card_is_spent_as_usual():
    thief = robbed_of("stasis_barrier").enemy
    assert (thief.block, thief.statuses) == (12 + 4, {})


def test_a_stolen_power_draws_nothing_for_the_hero():
    thief = enemy(do("replay", from_="discard", only="card.type == power"))
    fight = given(["recursive_loop"] + ["marginal_note"] * 12, [thief]).end_turn()
    assert (fight.enemy.statuses, len(fight.hero.hand)) == ({"recursive_loop": 1}, 5)


def test_a_stolen_card_keeps_its_damage_splice():
    thief = enemy(do("replay", from_="discard"))
    fight = given([STRIKE], [thief])
    fight.game.record.fight.cards[0].extra_damage = 3
    assert fight.end_turn().hero.hp == 41


def test_the_engine_heart_adds_a_drone_each_round_up_to_five_enemies():
    fight = given(encounter=HEART, hp=999)
    assert [len(fight.end_turn().enemies) for _ in range(6)] == [2, 3, 4, 5, 5, 5]


def test_a_drone_waits_a_turn_and_the_heart_overdrives_on_every_fourth():
    assert threats(given(encounter=HEART, hp=999), 5) == [6, 6, 6 + 2, 18 + 4, 6 + 6]


def test_a_drone_drops_a_loose_part_for_this_fight_only():
    fight = given([STRIKE], encounter=HEART).end_turn().play(STRIKE, target=1)
    assert (fight.hero.hand, len(fight.view["deck"]), fight.hero.gold) == (["loose_part"], 1, 99)


def test_drones_leave_with_the_heart_and_drop_nothing():
    fight = given(cards={"doom": attack(999)}, encounter=HEART).end_turn(2).play("doom", target=0)
    assert (fight.game.outcome, fight.hero.hand) == ("win", [])


def test_a_heart_that_dies_at_the_end_of_a_round_adds_no_drone():
    fight = given(encounter=HEART, relics=[relic(on("round_end", do("damage", 999)))])
    assert fight.end_turn().game.outcome == "win"
