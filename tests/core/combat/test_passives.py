import pytest

from kits.fights import after, card, do, given, hitter

STRIKE, GUARD, KIT = "rift_strike", "hazard_guard", "field_kit"
FILLER = ["spare_part"] * 5


def test_stasis_lock_gives_block_from_the_second_turn():
    fight = given(faction="valerii")
    assert [fight.hero.block, fight.end_turn().hero.block, fight.end_turn().hero.block] == [0, 3, 3]


@pytest.mark.parametrize(("block", "gained"), [(5, 3), (4, 0)])
def test_stasis_lock_needs_a_round_without_hp_loss(block, gained):
    assert given([], [hitter(5)], faction="valerii", block=block).end_turn().hero.block == gained


def test_healing_does_not_mend_stasis_lock():
    fight = after(do("lose_hp", 1), do("heal", 5), faction="valerii")
    assert [fight.end_turn().hero.block, fight.end_turn().hero.block] == [0, 3]


def test_logic_stream_sends_one_of_the_top_two_to_the_bottom_once_a_turn():
    fight = given([*FILLER, STRIKE, GUARD, KIT, *FILLER], faction="syntacta").act("passive")
    assert fight.offered == [STRIKE, GUARD]
    assert (fight.pick(STRIKE).piles.draw_bottom, fight.hero.energy) == ([STRIKE], 3)
    assert not fight.can("passive")
    assert (fight.end_turn().hero.hand[:2], fight.can("passive")) == ([GUARD, KIT], True)


@pytest.mark.parametrize(("left", "legal"), [(1, False), (2, True)])
def test_logic_stream_needs_two_cards_in_the_draw_pile(left, legal):
    assert given(FILLER + [STRIKE] * left, faction="syntacta").play("spare_part").can("passive") == legal


def test_echo_burn_passes_block_from_the_first_turn():
    fight = given(faction="aethari", block=9)
    assert (fight.hero.hp, fight.hero.block) == (48, 9)
    assert fight.end_turn().hero.hp == 46


def test_echo_burn_cannot_take_the_last_hp():
    fight = given(faction="aethari", hp=2).end_turn(2)
    assert (fight.hero.hp, fight.game.over) == (1, False)


@pytest.mark.parametrize(("base", "dealt"), [(4, 4), (5, 6), (14, 16)])
def test_echo_burn_adds_a_fifth_rounded_down(base, dealt):
    assert after(do("damage", base), faction="aethari").enemy.hp == 100 - dealt


def test_echo_recall_returns_a_discard_at_one_more_once_a_turn():
    fight = given(["iron_discipline", GUARD], faction="annalis")
    assert not fight.can("passive")
    fight.play("iron_discipline", GUARD).act("passive").pick("iron_discipline")
    assert (fight.play("iron_discipline").hero.energy, fight.can("passive")) == (1, False)
    assert fight.end_turn().play("iron_discipline").hero.energy == 3
    assert fight.can("passive")


def test_a_recalled_free_card_needs_energy():
    fight = after(do("energy", -3), faction="annalis").act("passive")
    assert (fight.hero.hand, fight.can("play", "test")) == (["test"], False)


def test_echo_recall_is_illegal_with_a_full_hand():
    fight = after(do("create", 10, card="spare_part"), faction="annalis")
    assert (fight.can("passive"), fight.play("spare_part").can("passive")) == (False, True)


def test_scrap_protocol_gives_an_energy_for_each_card_exhausted():
    burn = card(do("exhaust", cards="all"), cost=1, keywords=["exhaust"])
    assert given([STRIKE, GUARD], cards={"burn": burn}, faction="salvari").play("burn").hero.energy == 5


def test_the_unaligned_have_no_passive():
    fight = given(["pipe_wrench", GUARD, *FILLER], faction="unaligned").play("pipe_wrench", GUARD)
    assert (fight.can("passive"), fight.end_turn().events("trigger"), fight.enemy.hp) == (False, [], 92)
