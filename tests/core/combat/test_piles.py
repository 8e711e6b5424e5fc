from collections import Counter

import pytest

from kits.fights import after, card, do, given, on, relic

STRIKE, GUARD = "rift_strike", "hazard_guard"
SURE_WORTH = {"keepsake": card(keywords=["retain"])}


def test_a_turn_draws_five_and_discards_what_is_left():
    fight = given([STRIKE] * 5 + [GUARD] * 6).end_turn()
    assert (fight.hero.hand, fight.piles.discard, fight.piles.draw) == ([GUARD] * 5, [STRIKE] * 5, [GUARD])


def test_retained_cards_do_not_reduce_the_draw():
    fight = given(["keepsake"] * 2 + [STRIKE] * 10, cards=SURE_WORTH).end_turn()
    assert fight.hero.hand == ["keepsake"] * 2 + [STRIKE] * 5


def test_retained_cards_count_toward_the_hand_limit():
    fight = given(["keepsake"] * 7 + [STRIKE] * 10, cards=SURE_WORTH).end_turn(2)
    assert fight.hero.hand == ["keepsake"] * 7 + [STRIKE] * 3
    assert (len(fight.piles.draw), len(fight.piles.discard)) == (4, 3)


def test_drawing_stops_at_a_full_hand_and_leaves_the_rest_on_the_pile():
    fight = after(do("draw", 9, save="drawn"), do("block", "drawn"), deck=[STRIKE] * 14)
    assert (len(fight.hero.hand), len(fight.piles.draw), fight.piles.discard) == (10, 4, ["test"])
    assert fight.hero.block == 6


def test_created_cards_overflow_to_the_discard_pile():
    fight = after(do("create", 12, card="spare_part"))
    assert (len(fight.hero.hand), fight.piles.discard) == (10, ["spare_part", "spare_part", "test"])


def test_the_discard_pile_is_reshuffled_only_when_a_draw_needs_it():
    fight = given([STRIKE] * 5 + [GUARD] * 5).end_turn()
    assert (fight.piles.draw, fight.events("shuffle")) == ([], [])
    assert [shuffle["cards"] for shuffle in fight.end_turn().events("shuffle")] == [10]


def test_a_draw_empties_the_pile_before_it_reshuffles():
    assert given([STRIKE] * 5 + [GUARD] * 2).end_turn().hero.hand == [GUARD] * 2 + [STRIKE] * 3


def test_drawing_stops_when_both_piles_are_empty():
    fight = given([GUARD, "second_wind", STRIKE]).play(GUARD, "second_wind")
    assert fight.hero.hand == [STRIKE, GUARD]


@pytest.mark.parametrize("verb", ["scan", "reorder"])
def test_looking_never_reshuffles(verb):
    fight = given([GUARD, STRIKE], cards={"peek": card(do(verb, 3))}).play(GUARD, STRIKE, "peek")
    assert (fight.view["decision"], fight.piles.draw, len(fight.piles.discard)) == ("play", [], 3)


def test_every_order_of_a_shuffle_is_as_likely():
    fight = given([STRIKE, GUARD, "field_kit"], shuffle=True)
    hands = Counter(tuple(fight.reseeded(seed).hero.hand) for seed in range(600))
    assert len(hands) == 6
    assert all(70 < count < 130 for count in hands.values())


def test_a_reshuffle_changes_the_order():
    fight = given([STRIKE, GUARD, "field_kit"])
    assert len({tuple(fight.reseeded(seed).end_turn().hero.hand) for seed in range(60)}) == 6


def test_cards_put_on_the_top_and_the_bottom_of_a_shuffled_pile_stay_there():
    stack = do("create", card=GUARD, into="draw_bottom"), do("create", card="field_kit", into="draw_top")
    fight = given([STRIKE] * 8, shuffle=True, relics=[relic(on("turn_end", *stack))])
    hands = {tuple(fight.reseeded(seed).end_turn().hero.hand) for seed in range(10)}
    assert hands == {("field_kit", STRIKE, STRIKE, STRIKE, GUARD)}


def test_an_exhausted_card_does_not_come_back():
    fight = given(["pipe_wrench", STRIKE]).play("pipe_wrench").end_turn(2)
    assert (fight.hero.hand, fight.piles.exhaust) == ([STRIKE], ["pipe_wrench"])


def test_an_exhaust_card_that_is_not_played_is_discarded():
    assert given(["pipe_wrench"]).end_turn().hero.hand == ["pipe_wrench"]


def test_a_fleeting_card_exhausts_only_if_left_in_the_hand():
    fight = given(["wisp", "wisp"], cards={"wisp": card(keywords=["fleeting"])}).play("wisp").end_turn()
    assert (fight.hero.hand, fight.piles.exhaust) == (["wisp"], ["wisp"])


def test_a_power_leaves_play_without_exhausting():
    fight = given(["steady_nerve"], faction="salvari").play("steady_nerve")
    assert (fight.hero.energy, fight.piles.exhaust, fight.piles.discard) == (2, [], [])
    assert fight.end_turn().hero.hand == []


@pytest.mark.parametrize(
    "scar", ["failed_watch", "data_corruption", "false_memory", "bad_investment", "structural_guilt"]
)
def test_a_scar_cannot_be_played_and_keeps_coming_back(scar):
    fight = given([scar])
    assert not fight.can("play", scar)
    assert fight.end_turn().hero.hand == [scar]


def test_a_card_that_is_both_retained_and_fleeting_is_retained():
    fight = given(cards={"test": card(keywords=["fleeting", "retain"])}).end_turn()
    assert (fight.hero.hand, fight.piles.exhaust) == (["test"], [])
