import pytest

from kits.fights import after, attack, do, given, on, relic


@pytest.mark.parametrize(("block", "stolen", "hp_lost"), [(20, [3, 3], 0), (10, [3, 1], 6), (2, [2, 0], 12)])
def test_each_sentinel_drains_block_before_it_attacks_on_even_turns(block, stolen, hp_lost):
    wall = relic(on("turn_start", do("block", f"12 + {block - 12} * (turn == 2)")))
    fight = given(encounter="warped_sentinels", relics=[wall]).end_turn()
    assert ([foe.block for foe in fight.enemies], fight.hero.hp) == ([0, 0], 50)
    fight.end_turn()
    assert ([foe.block for foe in fight.enemies], fight.hero.hp) == (stolen, 50 - hp_lost)


def test_the_compiler_swaps_offence_and_defence_every_two_turns():
    fight = given(encounter="fractured_compiler", hp=99).end_turn(6)
    assert [hit["turn"] for hit in fight.events("hit")] == [1, 2, 5, 6]
    assert [gain["turn"] for gain in fight.events("block")] == [3, 4]


def test_each_distiller_heals_the_other():
    fight = after(do("damage", 12, to="all_enemies"), encounter="void_distillers").end_turn()
    assert [foe.hp for foe in fight.enemies] == [22, 22]


def test_a_lone_distiller_neither_heals_nor_revives():
    effects = do("damage", 12, to="all_enemies"), do("damage", 99)
    assert [foe.hp for foe in after(*effects, encounter="void_distillers", target=0).end_turn().enemies] == [0, 17]


def test_the_scribe_holds_one_form_a_turn_in_rotation():
    fight = given(cards={"jab": attack(10)}, encounter="temporal_scribe", hp=99)
    forms = []
    for _ in range(4):
        forms.append((*fight.enemy.statuses, fight.enemy.intent["damage"]))
        fight.play("jab").end_turn()
    assert forms == [("past_tense", 4), ("present_tense", 12), ("future_tense", 16), ("past_tense", 4)]
    assert [hit["damage"] for hit in fight.events("hit") if hit["cause"] == "jab"] == [6, 12, 10, 6]


def test_the_drones_block_is_still_on_the_sentries_in_the_heros_turn():
    fight = given(cards={"jab": attack(16)}, encounter="dampener_guard").end_turn(2)
    assert [foe.block for foe in fight.enemies] == [0, 5, 5]
    assert [foe.block for foe in fight.play("jab", target=0).end_turn().enemies] == [0, 0, 0]
