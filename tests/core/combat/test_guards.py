"""Loops and stalls, and what stops each."""

import pytest

from kits.fights import after, card, do, given, hitter, on, relic

STRIKE, NOTE = "rift_strike", "marginal_note"


def caps(fight):
    return [(cap["cap"], cap["cause"]) for cap in fight.events("cap")]


def test_a_card_cannot_draw_itself():
    fight = given(["optimised_draw"]).play("optimised_draw")
    assert (fight.hero.hand, fight.piles.draw, fight.piles.discard) == ([], [], ["optimised_draw"])


def test_a_unique_card_is_neither_copied_nor_gained_twice():
    effects = do("copy"), do("create", card="optimised_draw", into="deck")
    fight = after(*effects, deck=["optimised_draw"])
    assert (fight.hero.hand, len(fight.view["deck"])) == (["optimised_draw"], 2)


def test_at_the_cap_on_plays_the_turn_can_only_end():
    cycle = {"cycle": card(do("draw"))}
    fight = given(["cycle"] * 2, cards=cycle, class_id="drifter", faction="annalis", consumables=["fire_flask"])
    assert caps(fight.play(*["cycle"] * 49)) == []
    assert caps(fight.play("cycle")) == [("plays", "cycle")]
    assert [action.kind for action in fight.game.actions()] == ["end_turn"]
    assert fight.end_turn().can("play", "cycle")


def test_an_exhaust_card_that_remakes_itself_meets_the_cap_on_plays():
    phoenix = card(do("create", card="phoenix"), cost=1, keywords=["exhaust"])
    fight = given(cards={"phoenix": phoenix}, faction="salvari").play(*["phoenix"] * 50)
    assert (fight.hero.energy, fight.can("play", "phoenix")) == (3, False)
    row = fight.game.record.ledger.combat
    assert (row.cap > 0, fight.game.content.symbols[row.cap_cause]) == (True, "phoenix")


def test_recursive_loop_stops_at_a_full_hand():
    fight = given(["recursive_loop"] + [NOTE] * 14).play("recursive_loop").end_turn()
    assert (len(fight.hero.hand), fight.piles.discard, caps(fight)) == (10, [NOTE] * 4, [])


def test_two_echo_recalls_cannot_fetch_each_other():
    fight = given(["echo_recall"] * 2).play("echo_recall", "echo_recall")
    assert (fight.hero.hand, fight.piles.exhaust) == ([], ["echo_recall"] * 2)


def test_reality_bleed_covers_one_play_of_each_card():
    fight = given([STRIKE], class_id="catalyst", charge=10, relics=[relic(on("card_discarded", do("draw")))])
    (bled,) = fight.act("ultimate").hero.hand
    assert (fight.play(bled).hero.energy, fight.hero.hand) == (3, [bled])
    assert (fight.play(bled).hero.energy, fight.piles.exhaust) == (1, [bled])


def test_overload_is_not_unlimited_credit():
    fight = given(["live_wire"] * 7, ["siege_echo"], class_id="conduit", relics=[relic(draw=2)])
    fight.play(*["live_wire"] * 6)
    assert (fight.hero.statuses, fight.can("play", "live_wire")) == ({"overload": 9}, False)


def test_recalling_stasis_does_not_freeze_an_enemy_for_good():
    fight = given(cards={"freeze": card(do("status", status="stasis"))}, enemies=[hitter(1)], faction="annalis")
    for _ in range(6):
        fight.play("freeze").act("passive").play("freeze").end_turn()
    assert fight.hero.hp == 47


def test_a_fight_stalls_after_fifty_turns():
    fight = given(encounter="void_distillers", hp=9999).end_turn(49)
    assert not fight.game.over
    assert (fight.end_turn().game.outcome, caps(fight)) == ("stall", [("turns", "void_distillers")])


def test_a_trigger_that_feeds_itself_is_a_loop():
    fight = after(do("block", 1), relics=[relic(on("block_gained", do("lose_block"), do("block", 1)))])
    assert (fight.game.outcome, caps(fight)) == ("loop", [("effects", "relic_0")])


def test_triggers_that_multiply_are_a_loop():
    echo = relic(*[on("block_gained", do("lose_block"), do("block", 1))] * 4)
    assert after(do("block", 1), relics=[echo, echo]).game.outcome == "loop"


@pytest.mark.parametrize(("times", "outcome"), [(1000, None), (1001, "loop")])
def test_one_action_resolves_a_thousand_effects(times, outcome):
    fight = after(do("gold", 1, times=times))
    assert (fight.game.outcome, fight.hero.gold) == (outcome, 1099)


def test_each_action_has_its_own_thousand_effects():
    fight = given(["mint"] * 2, cards={"mint": card(do("gold", 1, times=900))}).play("mint", "mint")
    assert (fight.game.outcome, fight.hero.gold) == (None, 1899)


def test_a_loop_with_a_choice_in_it_still_ends():
    again = do("choose", options=[{"id": "again", "name": "Again", "effects": [do("block", 1)]}])
    content = {"rules": {"effects_per_action": 20}}
    fight = after(do("block", 1), content=content, relics=[relic(on("block_gained", again))])
    assert fight.pick(*["again"] * 10).game.outcome == "loop"


def test_a_construct_that_activates_itself_is_a_loop():
    content = {"constructs": {"mirror": {"name": "Mirror", "hp": 1, "effects": [do("activate", to="self")]}}}
    assert after(do("deploy", construct="mirror"), content=content).end_turn().game.outcome == "loop"


def test_more_cards_than_a_fight_can_hold_is_an_overflow():
    fight = after(do("create", 300, card=STRIKE))
    assert (fight.game.outcome, caps(fight)) == ("overflow", [("capacity", "test")])
