from collections import Counter

import pytest

from kits.fights import after, attack, card, do, dummy, enemy, given, hitter, on, relic

STRIKE, TURRET = "rift_strike", "sentry_turret"
ANOMALIES = {"hungry_light": 1, "bone_lance": 3, "glass_carapace": 3, "spore_burst": 2, "extra_heart": 2}


def surge(cost):
    return {"surge": card(cost=cost, keywords=["overload"])}


@pytest.mark.parametrize(
    ("foe", "block", "density"),
    [
        (hitter(4, times=3), 12, 3),
        (hitter(4, times=3), 11, 2),
        (hitter(0), 5, 0),
        (hitter(1, times=12), 20, 10),
        (enemy(do("lose_hp", 2, to="hero")), 5, 0),
    ],
)
def test_density_comes_from_each_enemy_hit_that_block_absorbs(foe, block, density):
    fight = given([], [foe], class_id="anchor", block=block).end_turn()
    assert fight.hero.statuses.get("density", 0) == density


def test_density_comes_neither_to_other_classes_nor_from_self_damage():
    assert given([], [hitter(4)], class_id="drifter", block=9).end_turn().hero.statuses == {}
    assert after(do("damage", 4, to="self"), class_id="anchor", block=9).hero.statuses == {}


@pytest.mark.parametrize(("block", "kept"), [(9, 4), (2, 2), (0, 0)])
def test_density_keeps_block_without_making_any_and_does_not_decay(block, kept):
    hero = given(class_id="anchor", block=block, statuses={"density": 4}, relics=["ferrum_shard"]).end_turn(2).hero
    assert (hero.block, hero.statuses) == (kept, {"density": 4})


@pytest.mark.parametrize(("density", "drawn"), [(9, 5), (10, 4)])
def test_full_density_draws_one_card_fewer(density, drawn):
    assert len(given([STRIKE] * 9, class_id="anchor", statuses={"density": density}).hero.hand) == drawn


def test_the_draw_penalty_is_checked_at_the_draw():
    valve = relic(on("turn_start", do("vent", 1)))
    fight = given([STRIKE] * 9, class_id="anchor", statuses={"density": 10}, relics=[valve])
    assert (len(fight.hero.hand), fight.hero.statuses) == (5, {"density": 9})


def test_a_vent_spends_every_stack():
    fight = given(["pressure_release"], class_id="anchor", statuses={"density": 7}).play("pressure_release")
    assert (fight.enemy.hp, fight.hero.statuses) == (81, {})


def test_echo_lock_stops_at_five_and_does_not_decay():
    assert after(do("status", 8, status="echo_lock")).end_turn(2).enemy.statuses == {"echo_lock": 5}


def test_full_echo_lock_triples_every_hit_passes_block_and_clears():
    fight = given([STRIKE], [dummy(block=20, echo_lock=5)], cards={"jab": attack(4, times=2)}).play("jab")
    assert (fight.enemy.hp, fight.enemy.block, fight.enemy.statuses) == (76, 20, {})
    assert (fight.play(STRIKE).enemy.hp, fight.enemy.block) == (76, 14)


def test_an_attack_cannot_cash_its_own_fifth_stack():
    fight = after(do("status", status="echo_lock"), do("damage", 4), type="attack", enemies=[dummy(echo_lock=4)])
    assert (fight.enemy.hp, fight.enemy.statuses) == (96, {"echo_lock": 5})


def test_stacks_added_by_the_attack_that_cashes_echo_lock_are_lost():
    enemy_after = given(["ranging_shot"], [dummy(echo_lock=5)]).play("ranging_shot").enemy
    assert (enemy_after.hp, enemy_after.statuses) == (79, {})


def test_an_area_attack_checks_each_enemy_for_echo_lock():
    fight = given(["arc_flash"], [dummy(echo_lock=4), dummy(echo_lock=5)]).play("arc_flash")
    assert [(foe.hp, foe.statuses) for foe in fight.enemies] == [(88, {"echo_lock": 4}), (64, {})]


def test_echo_lock_waits_for_an_attack_on_its_holder():
    foes = [dummy(echo_lock=5), dummy()]
    fight = after(do("damage", 4), deck=[STRIKE], enemies=foes, target=0).play(STRIKE, target=1)
    assert (fight.enemy.hp, fight.enemy.statuses) == (96, {"echo_lock": 5})


def test_only_overload_cards_overdraw_and_the_deficit_is_owed_at_once():
    fight = given(["live_wire", "live_wire", "hull_breaker"], class_id="conduit").play("live_wire")
    assert (fight.hero.statuses, fight.can("play", "hull_breaker")) == ({}, False)
    assert (fight.play("live_wire").hero.energy, fight.hero.statuses) == (0, {"overload": 1})


def test_later_energy_does_not_repay_overload():
    hero = given(cards=surge(5), consumables=["spare_cell"]).play("surge").act("use", "spare_cell").hero
    assert (hero.energy, hero.statuses) == (2, {"overload": 2})


@pytest.mark.parametrize(("stacks", "energy", "hp"), [(2, 1, 50), (3, 0, 50), (5, 0, 40)])
def test_overload_is_paid_from_the_next_refill_and_the_rest_burns(stacks, energy, hp):
    fight = given(cards=surge(3 + stacks), block=30, relics=[relic(block_kept=30)]).play("surge")
    assert fight.hero.hp == 50
    assert (fight.end_turn().hero.energy, fight.hero.hp, fight.hero.statuses) == (energy, hp, {})
    assert fight.end_turn().hero.energy == 3


def test_burnout_can_kill():
    assert given(cards=surge(8), hp=10).play("surge").end_turn().game.outcome == "death"


@pytest.mark.parametrize(("cost", "legal"), [(13, True), (14, False)])
def test_a_play_cannot_pass_the_overload_cap(cost, legal):
    assert given(cards=surge(cost)).can("play", "surge") == legal


@pytest.mark.parametrize(("cost", "legal"), [(4, True), (5, False)])
def test_overload_already_owed_counts_against_the_cap(cost, legal):
    fight = given(cards=surge(9) | {"second": surge(cost)["surge"]}).play("surge")
    assert fight.can("play", "second") == legal


def test_a_construct_first_fires_in_its_next_phase():
    fight = given([TURRET, "mortar_nest"]).play(TURRET, "mortar_nest").end_turn(2)
    fired = [(hit["turn"], hit["cause"]) for hit in fight.events("hit")]
    assert fired == [(1, "mortar_nest"), (2, TURRET), (2, "mortar_nest"), (3, TURRET)]


def test_constructs_fire_in_slot_order_without_strength_or_breach():
    fight = given([f"{TURRET}+", TURRET], [dummy(breach=3)], statuses={"strength": 4})
    fight.play(f"{TURRET}+", TURRET).end_turn()
    assert [hit["damage"] for hit in fight.events("hit")] == [7, 5]


def test_constructs_activated_together_fire_in_slot_order():
    fight = given([f"{TURRET}+", TURRET], cards={"volley": card(do("activate", to="constructs"))})
    fight.play(f"{TURRET}+", TURRET, "volley")
    assert [hit["damage"] for hit in fight.events("hit")] == [7, 5]


def test_a_construct_fires_at_random_enemies():
    fight = given([TURRET], ["dummy", "dummy"]).play(TURRET).end_turn(12)
    assert {hit["body"] for hit in fight.events("hit")} == {"enemy:0", "enemy:1"}


def test_a_constructs_block_goes_to_the_hero():
    fight = given(["shield_generator"]).play("shield_generator").end_turn()
    assert (fight.hero.block, fight.constructs[0].block) == (3, 0)


def test_a_construct_card_cannot_be_played_with_the_slots_full():
    fight = given([TURRET] * 4, relics=[relic(energy=1)]).play(TURRET, TURRET, TURRET)
    assert (fight.hero.energy, fight.can("play", TURRET)) == (1, False)


def test_a_large_construct_needs_all_its_slots():
    fight = given([TURRET, "blast_wall", "blast_wall"], content={"constructs": {"blast_wall": {"slots": 2}}})
    fight.play("blast_wall")
    assert (fight.can("play", "blast_wall"), fight.can("play", TURRET)) == (False, True)


def test_a_construct_card_waits_on_the_board_and_is_discarded_when_it_is_destroyed():
    fight = given([TURRET], cards={"scrap": card(do("destroy", to="construct"))}, faction="salvari")
    assert not fight.can("play", "scrap")
    assert (fight.play(TURRET).piles.board, fight.piles.discard) == ([TURRET], [])
    assert (fight.play("scrap").piles.board, fight.piles.discard) == ([], [TURRET, "scrap"])
    assert fight.hero.energy == 2
    assert fight.end_turn().play(TURRET).constructs[0].hp == 8


def test_each_mutation_is_a_fresh_weighted_roll():
    fight = given([STRIKE] * 4, cards={"warp": card(do("mutate", cards="all"))})
    hands = [fight.reseeded(seed).play("warp").hero.hand for seed in range(110)]
    seen = Counter(name for hand in hands for name in hand)
    assert seen.keys() == ANOMALIES.keys()
    assert all(abs(seen[name] - 40 * weight) < 28 for name, weight in ANOMALIES.items())
    assert sum(len(set(hand)) == 1 for hand in hands) < 10


def test_scars_anomalies_and_the_resolving_card_cannot_mutate():
    fight = after(do("mutate"), deck=["failed_watch", "bone_lance", STRIKE, "field_kit"])
    assert fight.offered == [STRIKE, "field_kit"]


def test_a_mutated_card_loses_its_upgrade_and_splice_and_exhausts():
    fight = given([f"{STRIKE}+", "crude_splice"])
    fight.game.record.fight.cards[0].extra_damage = 3
    (anomaly,) = fight.play("crude_splice").piles.hand
    assert (anomaly["upgraded"], anomaly["extra_damage"]) == (False, 0)
    assert fight.play(anomaly["id"]).piles.exhaust == [anomaly["id"]]


def test_a_mutation_lasts_the_fight_and_leaves_the_deck_alone():
    fight = given([STRIKE, "crude_splice"]).play("crude_splice").end_turn()
    assert STRIKE not in fight.hero.hand
    assert fight.view["deck"][0]["id"] == STRIKE
