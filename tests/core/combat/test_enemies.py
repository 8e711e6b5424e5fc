from collections import Counter

import pytest

from kits.fights import after, card, do, enemy, given, hitter, on, relic

TURRET = "sentry_turret"


def mover(*moves):
    return enemy() | {"moves": list(moves)}


def hit(amount, **fields):
    return {"effects": [do("damage", amount)]} | {name.rstrip("_"): value for name, value in fields.items()}


def taken(fight):
    return [event["damage"] for event in fight.events("hit") if event["body"] == "hero"]


def victims(fight):
    return [event["body"] for event in fight.events("hit") if event["cause"].startswith("enemy")]


def test_the_first_move_whose_condition_holds_is_taken():
    foe = mover(hit(3, if_="turn % 3 == 0"), hit(2, if_="turn % 2 == 0"), hit(1))
    assert taken(given([], [foe]).end_turn(6)) == [1, 2, 3, 2, 1, 3]


def test_a_cycle_follows_the_turn_number():
    foe = mover(hit(9, if_="turn == 2"), {"cycle": [hit(1), hit(2), hit(3)]})
    assert taken(given([], [foe]).end_turn(5)) == [1, 9, 3, 1, 2]


def test_an_enemy_with_no_open_move_does_nothing():
    fight = given([], [mover(hit(4, if_="turn == 2"))])
    assert (fight.enemy.intent, taken(fight.end_turn(3))) == (None, [4])


def test_weighted_moves_share_the_turns_by_weight_among_those_open():
    foe = mover(hit(1, weight=3), hit(5, weight=9, if_="turn > 99"), hit(2, weight=1))
    seen = Counter(taken(given([], [foe] * 5, hp=999).end_turn(40)))
    assert seen.keys() == {1, 2}
    assert 130 < seen[1] < 170


def test_a_move_is_fixed_before_the_hero_acts():
    foe = mover(hit(9, if_="self.hp < 100"), hit(1))
    assert taken(after(do("damage", 1), enemies=[foe]).end_turn(2)) == [1, 9]


def test_an_intent_shows_what_a_rolled_move_will_do():
    fight = given([], [enemy(do("damage", "roll(1, 9)", times=2), do("block", "roll(3, 20)"))], hp=999)
    shown = set()
    for _ in range(8):
        intent, hp = fight.enemy.intent, fight.hero.hp
        fight.end_turn()
        assert (intent["damage"], intent["hits"], intent["block"]) == (hp - fight.hero.hp, 2, fight.enemy.block)
        shown.add(intent["damage"])
    assert len(shown) > 1


def test_an_intent_follows_drag_as_it_is_applied():
    fight = given(["tangle_line"], [hitter(6, times=2)])
    assert [fight.enemy.intent["damage"], fight.play("tangle_line").enemy.intent["damage"]] == [12, 8]


def test_intents_do_not_depend_on_the_deck_or_on_the_heros_rolls():
    foe = mover(hit("roll(1, 4)", weight=1), hit(7, weight=1))
    noise = relic(on("turn_start", do("block", "roll(1, 5)"), do("discard", cards="random", from_="draw")))
    quiet = given([], [foe, foe], hp=999)
    busy = given(["rift_strike"] * 13, [foe, foe], hp=999, shuffle=True, relics=[noise])
    assert taken(quiet.end_turn(10)) == taken(busy.end_turn(10))
    assert taken(quiet)[::2] != taken(quiet)[1::2]


@pytest.mark.parametrize(
    ("targeting", "expected"),
    [
        ("hero", {"hero"}),
        ("vip", {"hero"}),
        ("construct", {"construct:0", "construct:1"}),
        ("weakest", {"construct:1"}),
        ("random", {"hero", "construct:0", "construct:1"}),
    ],
)
def test_an_enemy_picks_its_victim_by_its_targeting(targeting, expected):
    setup = relic(on("combat_start", do("deploy", construct="shield_generator"), do("deploy", construct=TURRET)))
    fight = given([], [hitter(0, targeting=targeting, hp=999)], relics=[setup])
    assert set(victims(fight.end_turn(20))) == expected


def test_a_construct_deployed_after_the_intent_is_not_its_target():
    fight = given([TURRET], [hitter(3, targeting="construct")]).play(TURRET).end_turn(2)
    assert victims(fight) == ["hero", "construct:0"]


def test_the_hero_is_hit_when_the_target_is_gone():
    foe = hitter("8 * (turn - 1)", targeting="construct")
    assert given([TURRET], [foe, foe]).play(TURRET).end_turn(2).hero.hp == 42


def test_a_new_construct_does_not_inherit_the_attack_on_the_one_that_it_replaces():
    scrap = {"scrap": card(do("destroy", to="construct"))}
    fight = given([TURRET, TURRET], [hitter(3, targeting="construct")], cards=scrap).play(TURRET).end_turn()
    assert fight.enemy.intent["target"] == "construct:0"
    assert fight.play("scrap", TURRET).enemy.intent["target"] == "hero"
    assert victims(fight.end_turn()) == ["hero", "hero"]


def test_a_guard_takes_single_attacks_until_it_falls():
    fight = given(["blast_wall"], [hitter(9, times=3)]).play("blast_wall")
    assert fight.enemy.intent["target"] == "construct:0"
    assert victims(fight.end_turn()) == ["construct:0", "construct:0", "hero"]


def test_a_guard_takes_neither_area_attacks_nor_hp_loss_nor_debuffs():
    foe = enemy(do("damage", 4, to="all_enemies"), do("lose_hp", 1, to="hero"), do("status", status="drag"))
    fight = given(["blast_wall"], [foe]).play("blast_wall").end_turn()
    assert (fight.hero.hp, fight.hero.statuses, fight.constructs[0].hp) == (45, {"drag": 1}, 10)


def test_a_summoned_enemy_first_acts_on_the_next_turn():
    content = {"enemies": {"whelp": hitter(4)}}
    fight = given([], [enemy(do("summon", enemy="whelp", if_="turn == 1"))], content)
    assert [fight.end_turn().hero.hp, fight.end_turn().hero.hp] == [50, 46]


def test_an_enemy_can_split_as_it_dies():
    blob = enemy(triggers=[on("died", do("summon", enemy="dummy", times=2))])
    fight = after(do("damage", 100), enemies=[blob])
    assert (fight.game.over, [foe.hp for foe in fight.enemies]) == (False, [100, 100])


def test_an_intent_names_the_statuses_that_it_gives():
    move = {"effects": [do("status", status="drag"), do("status", status="strength"), do("status", status="fortified")]}
    intent = given([], [mover(move)]).enemy.intent
    assert (intent["buffs"], intent["debuffs"]) == (["strength", "fortified"], ["drag"])


def test_a_debuff_written_for_the_hero_is_not_shown_as_a_buff():
    intent = given([], [mover({"effects": [do("status", status="breach", to="hero")]})]).enemy.intent
    assert (intent["buffs"], intent["debuffs"]) == ([], ["breach"])


def test_an_area_hit_passes_over_a_minion_that_left_with_its_summoner():
    caller = enemy() | {"hp": 5, "moves": [{"effects": [do("summon", enemy="imp")]}]}
    blast = {"blast": card(do("damage", 5, to="all_enemies"), type="attack")}
    content = {"enemies": {"imp": enemy() | {"minion": True}}}
    fight = given(enemies=[caller, "dummy"], cards=blast, content=content).end_turn()
    assert len(fight.enemies) == 3
    assert (len(fight.play("blast").events("hit")), len(fight.events("death"))) == (2, 2)


def damage_rolled(*effects, **move):
    fight = given([], [mover({"effects": list(effects)} | move)], hp=9999)
    for _ in range(30):
        fight.end_turn()
        while fight.view["decision"] != "play":
            fight.game.step(fight.game.actions()[0])
    return [event["damage"] for event in fight.events("hit")]


def test_each_roll_of_a_move_is_its_own():
    assert len(set(damage_rolled(do("damage", "10 + roll(1, 6) - roll(1, 6)")))) > 4
    for effects in [do("damage", "roll(1, 99)", times=2)], [do("damage", "roll(1, 99)")] * 2:
        rolled = damage_rolled(*effects)
        assert sum(first != second for first, second in zip(rolled[::2], rolled[1::2], strict=True)) > 25


def test_a_moves_condition_and_its_amount_are_two_rolls():
    assert set(damage_rolled(do("damage", "roll(1, 2)"), **{"if": "roll(1, 2) == 1"})) == {1, 2}


def test_a_roll_inside_a_moves_choice_varies():
    option = {"id": "only", "name": "Only", "effects": [do("damage", "roll(1, 99)")]}
    assert len(set(damage_rolled(do("choose", options=[option])))) > 10
