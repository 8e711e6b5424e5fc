import pytest

from kits.fights import do, enemy, given, hitter, on, relic

PRIZE = relic(on("combat_won", do("gold", 1)))


def defending(foe, deck=(), encounter="refugee_shield", copies=1, **hero):
    content = {"enemies": {"raider": foe}, "encounters": {encounter: {"enemies": ["raider"] * copies}}}
    return given(deck, content=content, encounter=encounter, **hero)


def result(fight):
    return [end["outcome"] for end in fight.events("fight_end")]


@pytest.mark.parametrize(
    ("encounter", "turns", "damage", "scar"),
    [
        ("refugee_shield", 6, 15, "failed_watch"),
        ("data_core_defence", 5, 12, "data_corruption"),
        ("distillation_vat", 4, 10, "bad_investment"),
        ("archive_vigil", 5, 12, "false_memory"),
        ("gravity_problem", 4, 10, "structural_guilt"),
    ],
)
class TestEachRift:
    def test_is_won_after_the_enemies_act_in_its_last_round(self, encounter, turns, damage, scar):
        fight = defending(hitter(1, targeting="vip"), encounter=encounter, relics=[PRIZE])
        assert not fight.end_turn(turns - 1).game.over
        assert result(fight.end_turn()) == ["win"]
        assert (fight.vip.max_hp - fight.vip.hp, fight.hero.gold, fight.view["deck"]) == (turns, 100, [])

    def test_costs_hp_past_block_and_a_scar_if_the_vip_falls(self, encounter, turns, damage, scar):
        fight = defending(hitter(99, targeting="vip"), encounter=encounter, block=99, relics=[PRIZE]).end_turn()
        assert (result(fight), fight.hero.hp, fight.hero.gold) == (["vip_lost"], 50 - damage, 99)
        assert [held["id"] for held in fight.view["deck"]] == [scar]


def test_killing_every_enemy_wins_early():
    assert result(defending(enemy(hp=6), ["rift_strike"]).play("rift_strike")) == ["win"]


def test_the_vip_can_fall_in_the_last_round():
    assert result(defending(hitter(5, targeting="vip")).end_turn(6)) == ["vip_lost"]


def test_no_other_enemy_acts_once_the_vip_has_fallen():
    assert len(defending(hitter(30, targeting="vip"), copies=2).end_turn().events("hit")) == 1


def test_the_penalty_can_kill():
    assert defending(hitter(30, targeting="vip"), hp=15).end_turn().game.outcome == "death"


def test_the_heros_block_does_not_cover_the_vip():
    assert defending(hitter(7, targeting="vip"), block=20).end_turn().vip.hp == 23


def test_intercept_draws_every_single_attack_for_one_round():
    fight = defending(hitter(6, targeting="vip"), ["step_between"], copies=2)
    assert [fight.enemy.intent["target"], fight.play("step_between").enemy.intent["target"]] == ["vip", "hero"]
    assert (fight.end_turn().hero.hp, fight.vip.hp) == (47, 30)
    assert (fight.end_turn().hero.hp, fight.vip.hp) == (47, 18)


def test_a_guard_covers_the_vip_round_after_round():
    fight = defending(hitter(5, targeting="vip"), ["blast_wall"]).play("blast_wall").end_turn(2)
    assert (fight.vip.hp, fight.constructs[0].hp) == (30, 4)


def test_an_area_attack_hits_the_hero_the_constructs_and_the_vip_despite_intercept():
    fight = defending(enemy(do("damage", 4, to="all_enemies")), ["sentry_turret"], statuses={"intercept": 1})
    fight.play("sentry_turret").end_turn()
    assert (fight.hero.hp, fight.constructs[0].hp, fight.vip.hp) == (46, 4, 26)
