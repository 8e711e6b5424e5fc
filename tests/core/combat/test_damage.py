import pytest

from kits.fights import after, attack, card, do, dummy, enemy, given, hitter, on, relic


def spliced(fight):
    """Give the deck's first card what a damage splice would."""
    fight.game.record.fight.cards[0].extra_damage = 3
    return fight


@pytest.mark.parametrize(("damage", "block_left", "hp"), [(4, 3, 100), (7, 0, 100), (12, 0, 95)])
def test_block_is_spent_before_hp(damage, block_left, hp):
    fight = after(do("damage", damage), enemies=[dummy(block=7)])
    assert (fight.enemy.block, fight.enemy.hp) == (block_left, hp)


def test_breach_rounds_down_on_each_hit():
    fight = given(cards={"twin_jab": attack(6, times=2)}, enemies=[dummy(hp=30, breach=1)]).play("twin_jab")
    assert fight.enemy.hp == 16  # 7 + 7; rounding once would leave 15


def test_strength_adds_to_each_hit_before_percentages():
    fight = given(cards={"jab": attack(5, times=2)}, enemies=[dummy(breach=1)], statuses={"strength": 3})
    assert fight.play("jab").enemy.hp == 80


def test_percentages_are_multiplied_and_rounded_once():
    fight = given(cards={"jab": attack(7)}, enemies=[dummy(breach=1)], faction="aethari", statuses={"drag": 1})
    assert fight.play("jab").enemy.hp == 93  # 7.875; rounding at each step would deal 6


def test_bonuses_from_different_sources_multiply_exactly():
    fight = after(do("damage", 50), faction="aethari", relics=[relic(damage_percent=15)])
    assert fight.enemy.hp == 31  # 69; adding would deal 67, and floats 68


def test_damage_is_never_negative():
    fight = given(["rift_strike"], [dummy(hp=20, block=2)], statuses={"strength": -9}).play("rift_strike")
    assert (fight.enemy.hp, fight.enemy.block) == (20, 2)


def test_echo_lock_triples_the_upgrade_and_the_splice_but_not_strength():
    fight = given(["rift_strike+"], [dummy(echo_lock=5, breach=1)], statuses={"strength": 2})
    assert spliced(fight).play("rift_strike").enemy.hp == 100 - 47  # ((9 + 3) * 3 + 2) * 1.25


def test_a_damage_splice_adds_to_each_hit_on_an_enemy_only():
    fight = given(cards={"jab": card(do("damage", 4, times=2), do("damage", 1, to="self"), type="attack")})
    spliced(fight).play("jab")
    assert (fight.enemy.hp, fight.hero.hp) == (86, 49)


@pytest.mark.parametrize(
    ("card_type", "attack_field", "dealt"),
    [("attack", None, 15), ("attack", False, 8), ("skill", None, 8), ("skill", True, 15)],
)
def test_strength_and_breach_cover_attacks_only(card_type, attack_field, dealt):
    hit = do("damage", 8, attack=attack_field)
    fight = after(hit, type=card_type, enemies=[dummy(breach=1)], statuses={"strength": 4})
    assert fight.enemy.hp == 100 - dealt


@pytest.mark.parametrize(("card_type", "dealt"), [("attack", 6), ("skill", 9)])
def test_drag_covers_attacks_only(card_type, dealt):
    assert after(do("damage", 9), type=card_type, statuses={"drag": 1}).enemy.hp == 100 - dealt


@pytest.mark.parametrize(
    ("own", "heros", "dealt"),
    [({"drag": 1}, {}, 7), ({}, {"breach": 1}, 12), ({"strength": 2}, {"breach": 1}, 15)],
)
def test_enemy_attacks_follow_the_same_arithmetic(own, heros, dealt):
    content = {"enemies": {"brute": hitter(10)}}
    fight = given([], [{"id": "brute", "statuses": own}], content, statuses=heros).end_turn()
    assert fight.hero.hp == 50 - dealt


def test_a_bonus_to_all_damage_covers_constructs_consumables_and_triggers():
    bolt = relic(on("turn_end", do("damage", 10)))
    fight = given(["sentry_turret"], relics=[relic(damage_percent=20), bolt], consumables=["fire_flask"])
    fight.play("sentry_turret").act("use", "fire_flask").end_turn()
    assert [hit["damage"] for hit in fight.events("hit")] == [14, 12, 6]


def test_no_bonus_applies_to_self_damage():
    effects = do("damage", 10, to="self"), do("lose_hp", 10)
    fight = after(*effects, type="attack", relics=[relic(damage_percent=50)], statuses={"strength": 3})
    assert fight.hero.hp == 30


def test_hp_loss_skips_block_modifiers_and_evasion():
    foe = enemy(do("lose_hp", 8, to="hero"))
    armour = relic(damage_taken_percent=-50, block_kept=99)
    fight = given([], [foe], block=20, relics=[armour], statuses={"breach": 1, "evasion": 1}).end_turn()
    assert (fight.hero.hp, fight.hero.block) == (42, 20)


def test_a_card_can_kill_its_player_before_its_next_effect():
    fight = given(["searing_transaction"], [dummy(hp=5)], hp=3).play("searing_transaction")
    assert (fight.game.outcome, fight.hero.hp, fight.enemy.hp) == ("death", 0, 5)


def test_a_tie_is_a_loss():
    fight = after(do("damage", 100), do("lose_hp", 50))
    assert (fight.game.outcome, fight.enemy.hp) == ("death", 0)


def test_the_last_kill_wins_once_the_card_has_finished():
    fight = after(do("damage", 100), do("heal", 4), hp=10, max_hp=50)
    assert (fight.game.outcome, fight.hero.hp) == ("win", 14)


def test_hits_on_a_dead_target_fizzle():
    fight = after(do("damage", 6, times=3), enemies=[dummy(hp=5), dummy()], target=0)
    assert len(fight.events("hit")) == 1
    assert fight.enemies[1].hp == 100


def test_a_random_target_is_rolled_for_each_hit():
    fight = after(do("damage", 1, to="random_enemy", times=30), enemies=[dummy(), dummy()])
    left, right = (foe.hp for foe in fight.enemies)
    assert left + right == 170
    assert max(left, right) < 100


def test_random_hits_pass_over_the_dead():
    fight = after(do("damage", 1, to="random_enemy", times=30), enemies=[dummy(hp=1), dummy()])
    assert [foe.hp for foe in fight.enemies] == [0, 71]


def test_an_area_attack_is_worked_out_for_each_enemy():
    foes = [dummy(breach=1), dummy(block=5), dummy()]
    fight = after(do("damage", 8, to="all_enemies"), type="attack", enemies=foes)
    assert [foe.hp for foe in fight.enemies] == [90, 97, 92]


def test_an_enemy_that_dies_in_its_move_does_not_finish_it():
    fight = given(["recoil_plating"], [hitter(3, times=5, hp=8), "dummy"]).play("recoil_plating").end_turn()
    assert (fight.enemy.hp, fight.hero.hp) == (0, 44)


def test_hp_lost_to_a_status_is_credited_to_the_card_that_gave_it():
    ledger = given(["caustic_jab"]).play("caustic_jab").end_turn().game.record.ledger
    assert ledger.combat.damage_dealt == ledger.cards[1].damage == 5 + 3


def test_an_enemy_hurting_itself_is_not_damage_dealt():
    fight = given([], ["shard_addict"]).end_turn()
    assert (fight.enemy.hp, fight.game.record.ledger.combat.damage_dealt) == (18, 0)
