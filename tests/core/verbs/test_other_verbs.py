import pytest

from kits.fights import after, card, do, dummy, enemy, given, on, relic


def option(name, *effects, **fields):
    return {"id": name, "name": name, "effects": list(effects), **fields}


@pytest.mark.parametrize(
    ("effect", "hp", "max_hp"),
    [
        (do("lose_hp", 7), 23, 50),
        (do("heal", 7), 37, 50),
        (do("heal", 70), 50, 50),
        (do("set_hp", 12), 12, 50),
        (do("set_hp", 0), 1, 50),
        (do("set_hp", 70), 50, 50),
        (do("max_hp", 4), 34, 54),
        (do("max_hp", -4), 30, 46),
        (do("max_hp", -25), 25, 25),
    ],
)
def test_hp_stays_within_its_bounds(effect, hp, max_hp):
    hero = after(effect, hp=30, max_hp=50).hero
    assert (hero.hp, hero.max_hp) == (hp, max_hp)


@pytest.mark.parametrize(("amount", "left"), [(3, 5), (20, 0), (None, 0)])
def test_lose_block_takes_no_hp_and_breaks_nothing(amount, left):
    hero = after(do("lose_block", amount), block=8, relics=[relic(on("block_broken", do("lose_hp", 1)))]).hero
    assert (hero.block, hero.hp) == (left, 50)


@pytest.mark.parametrize(("amount", "energy"), [(2, 5), (-1, 2), (-9, 0)])
def test_energy_stops_at_zero(amount, energy):
    hero = after(do("energy", amount)).hero
    assert (hero.energy, hero.statuses) == (energy, {})


def test_base_energy_holds_from_the_next_turn_on():
    fight = after(do("base_energy", 5))
    assert [fight.hero.energy, fight.end_turn().hero.energy, fight.end_turn().hero.energy] == [3, 5, 5]


@pytest.mark.parametrize(
    ("effect", "gold"), [(do("gold", 6), 105), (do("lose_gold", 6), 93), (do("lose_gold", 500), 0)]
)
def test_gold_stops_at_zero(effect, gold):
    assert after(effect).hero.gold == gold


def test_destroy_kills_through_block_and_evasion():
    assert after(do("destroy", to="target"), enemies=[dummy(block=50, evasion=1)]).game.outcome == "win"


def test_a_debuff_goes_to_the_target_and_any_other_status_to_the_hero():
    effects = do("status", 2, status="breach"), do("status", 3, status="strength"), do("status", -1, status="strength")
    fight = after(*effects, enemies=["dummy", "dummy"], target=1)
    assert [foe.statuses for foe in fight.enemies] == [{}, {"breach": 2, "strength": -1}]
    assert fight.hero.statuses == {"strength": 3}


def test_a_tag_narrows_a_group():
    fight = after(do("damage", 5, to="all_enemies", tag="sentry"), encounter="dampener_guard")
    assert [foe.max_hp - foe.hp for foe in fight.enemies] == [0, 5, 5]


def test_a_random_ally_is_never_the_one_who_acts():
    fight = given([], [enemy(do("block", 1, to="random_ally", times=30)), "dummy", "dummy"]).end_turn()
    own, left, right = (foe.block for foe in fight.enemies)
    assert (own, left + right) == (0, 30)
    assert min(left, right) > 0


def test_a_relic_gained_in_a_fight_works_at_once_and_is_held_once():
    fight = after(do("relic", relic="ferrum_shard", times=2), do("block", 1))
    assert (fight.hero.relics, fight.hero.block) == (["ferrum_shard"], 4)


def test_consumables_stop_at_their_slots():
    assert after(do("consumable", rarity="common", times=5)).hero.consumables == ["fire_flask"] * 3


def test_revealing_the_map_does_nothing_in_a_lone_fight():
    fight = after(do("reveal_map"), do("block", 2))
    assert (fight.events("map_revealed"), fight.hero.block) == ([], 2)


def test_a_choice_offers_the_open_options_and_then_the_card_goes_on():
    options = [
        option("double", do("block", "gained")),
        option("closed", requires="hero.block > 9"),
        option("pass"),
    ]
    fight = after(do("block", 4, save="gained"), do("choose", options=options), do("damage", "hero.block"))
    assert fight.offered == ["test.double", "test.pass"]
    assert fight.pick("double").enemy.hp == 92


def test_a_condition_and_a_count_are_settled_before_the_first_repeat():
    assert after(do("block", 2, times="3 + hero.block", if_="hero.block == 0")).hero.block == 6


def test_saved_damage_is_the_hp_taken_by_all_hits():
    foes = [dummy(hp=5, block=3), dummy()]
    assert after(do("damage", 6, times=2, save="dealt"), do("block", "dealt"), enemies=foes).hero.block == 5


def test_a_roll_includes_both_ends():
    fight = given(cards={"dice": card(do("block", "roll(2, 4)"))})
    assert {fight.reseeded(seed).play("dice").hero.block for seed in range(30)} == {2, 3, 4}
