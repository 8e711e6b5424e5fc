import pytest

from echospire_sim.game.previews import previews
from kits.fights import attack, card, do, dummy, enemy, given, hitter, on, relic


def shown(fight):
    return [row["damage"] for row in previews(fight.game.record, fight.game.content.rules)["hand"][0]]


@pytest.mark.parametrize(("cost", "damage"), [(1, 20), (3, 0), (5, 2)])
def test_a_preview_reads_energy_and_overload_as_they_stand_after_paying(cost, damage):
    hit = do("damage", "hero.energy * 10 + hero.overload")
    fight = given(cards={"test": card(hit, type="attack", cost=cost, keywords=["overload"])})
    assert shown(fight) == shown(fight) == [damage]
    assert fight.play("test", target=0).enemies[0].hp == 100 - damage


def test_a_hit_on_tagged_enemies_shows_on_those_alone():
    hit = do("damage", 5, to="all_enemies", tag="sentry")
    fight = given(cards={"test": card(hit, type="attack")}, encounter="dampener_guard")
    before, expected = [enemy.hp for enemy in fight.enemies], shown(fight)
    assert [hp - enemy.hp for hp, enemy in zip(before, fight.play("test").enemies, strict=True)] == expected
    assert set(expected) == {0, 5}


def row(fight):
    (only,) = fight.view["previews"]["hand"][0]
    return only["damage"], only["hits"], only["block"]


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([do("status", status="breach"), do("damage", 8)], (10, 1, 0)),
        ([do("block", 9), do("block", "hero.block")], (0, 0, 18)),
        ([do("damage", "hero.hand")], (2, 1, 0)),
        ([do("damage", 60, times=3)], (120, 2, 0)),
        ([do("damage", 5), do("lose_hp", 4, to="target")], (9, 2, 0)),
        ([do("discard", 2, save="gone"), do("damage", "gone * 3")], (6, 1, 0)),
        ([do("damage", "roll(1, 9)", to="random_enemy")], (5, 1, 0)),
    ],
)
def test_a_preview_counts_what_the_card_does_first(effects, expected):
    assert row(given(["rift_strike"] * 2, cards={"test": card(*effects, type="attack")})) == expected


def test_a_preview_counts_triggers_and_evasion():
    echo = relic(on("card_played", do("damage", 2, to="target"), do("block", 3)))
    assert row(given(cards={"test": attack(5, times=2)}, enemies=[dummy(evasion=1)], relics=[echo])) == (7, 2, 3)


def intended(fight):
    return [(foe.intent["damage"], foe.intent["block"]) for foe in fight.enemies]


def test_an_intent_counts_all_that_happens_before_it():
    rallies = enemy(do("status", 3, status="strength", to="allies"), do("status", status="breach"))
    rams = enemy(do("damage", "5 + self.block"), do("block", 4))
    fight = given([], [rallies, {"id": "ram", "block": 10}], content={"enemies": {"ram": rams}})
    assert (intended(fight), fight.events("intent")[1]["damage"]) == ([(0, 0), (10, 4)], 10)


def test_intents_show_all_that_would_follow_the_heros_death():
    assert intended(given([], [hitter(40, times=3), hitter(7)])) == [(120, 0), (7, 0)]


@pytest.mark.parametrize(("to", "damage"), [("all_enemies", [0, 0]), ("random_enemy", [5, 6])])
def test_only_an_enemy_that_is_sure_to_die_first_shows_no_threat(to, damage):
    fight = given([], [hitter(5, hp=1), hitter(6, hp=1)], relics=[relic(on("turn_end", do("damage", 1, to=to)))])
    assert [shown for shown, _ in intended(fight)] == damage


def test_a_roll_that_has_no_part_in_a_death_leaves_it_sure():
    ends = relic(on("turn_end", do("gold", "roll(1, 3)"), do("damage", "roll(1, 3)", to="all_enemies")))
    fight = given([], [hitter(5, hp=1), hitter(6, hp=2), hitter(7, hp=9)], relics=[ends])
    assert [shown for shown, _ in intended(fight)] == [0, 6, 7]


@pytest.mark.parametrize("to", ["all_enemies", "random_enemy"])
def test_a_preview_leaves_out_hits_on_whoever_takes_the_slot(to):
    splits = enemy(hp=2, triggers=[on("died", do("summon", enemy="dummy"))])
    assert row(given(cards={"test": card(do("damage", 4, to=to, times=3))}, enemies=[splits])) == (4, 1, 0)
