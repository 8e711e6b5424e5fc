import pytest

from kits.fights import after, card, do, given

STRIKE, GUARD, KIT, HULL = "rift_strike", "hazard_guard", "field_kit", "hull_breaker"
# With the card under test, these fill the first hand.
FILLER = ["spare_part"] * 4


def costs(fight):
    return [held["cost"] for held in fight.piles.hand]


def deck_ids(fight):
    return [held["id"] + "+" * held["upgraded"] for held in fight.view["deck"]]


@pytest.mark.parametrize("verb", ["discard", "exhaust"])
def test_a_chosen_card_is_asked_for_and_the_rest_of_the_card_waits(verb):
    fight = after(do(verb, 2), do("block", 5), deck=[STRIKE, GUARD, KIT])
    assert (fight.offered, fight.hero.block, fight.can("done")) == ([STRIKE, GUARD, KIT], 0, False)
    fight.pick(KIT, STRIKE)
    assert (fight.hero.hand, getattr(fight.piles, verb)[:2], fight.hero.block) == ([GUARD], [KIT, STRIKE], 5)


@pytest.mark.parametrize(("deck", "gone"), [([], 0), ([STRIKE], 1)])
def test_nothing_is_asked_when_there_is_no_choice(deck, gone):
    fight = after(do("exhaust", 2, save="gone"), do("block", "1 + gone"), deck=deck)
    assert (fight.view["decision"], fight.hero.block) == ("play", 1 + gone)


def test_an_optional_pick_can_stop_early():
    fight = after(do("exhaust", 3, optional=True), deck=[STRIKE, GUARD]).pick(GUARD).act("done")
    assert (fight.hero.hand, fight.piles.exhaust) == ([STRIKE], [GUARD])


def test_a_random_pick_can_be_any_card():
    fight = given([STRIKE, GUARD, KIT], cards={"burn": card(do("exhaust", cards="random"))})
    burnt = {tuple(fight.reseeded(seed).play("burn").piles.exhaust) for seed in range(30)}
    assert burnt == {(STRIKE,), (GUARD,), (KIT,)}


def test_only_narrows_the_cards():
    fight = after(do("discard", cards="all", only="card.type == attack"), deck=[STRIKE, GUARD, HULL])
    assert fight.hero.hand == [GUARD]


def test_it_is_the_card_that_the_last_effect_dealt_with():
    fight = after(do("create", card=STRIKE), do("modify", cards="it", cost=2), deck=[STRIKE])
    assert costs(fight) == [1, 3]


def test_a_card_can_be_moved_between_any_piles():
    dig = card(do("move", from_="exhaust", into="draw_top"))
    fight = given(["pipe_wrench"], cards={"dig": dig}).play("pipe_wrench", "dig")
    assert (fight.piles.exhaust, fight.piles.draw_top) == ([], ["pipe_wrench"])


def test_look_offers_only_the_top_of_the_draw_pile():
    fight = after(do("move", from_="draw", into="hand", look=2), deck=[*FILLER, STRIKE, GUARD, KIT])
    assert fight.offered == [STRIKE, GUARD]
    assert fight.pick(GUARD).piles.draw_top == [STRIKE, KIT]


def test_a_recall_can_change_the_cost_for_the_turn():
    fight = given([HULL, "cite_precedent"]).play(HULL, "cite_precedent")
    assert (fight.hero.hand, costs(fight)) == ([HULL], [1])
    assert costs(fight.end_turn()) == [2]


def test_a_scan_discards_any_and_orders_the_rest():
    fight = after(do("scan", 3), deck=[*FILLER, STRIKE, GUARD, KIT, HULL]).pick(GUARD).act("done")
    assert fight.offered == [STRIKE, KIT]
    assert (fight.pick(KIT).piles.draw_top, fight.piles.discard) == ([KIT, STRIKE, HULL], [GUARD, "test"])


def test_a_scan_that_discards_everything_shows_no_more():
    fight = after(do("scan", 2), deck=[*FILLER, STRIKE, GUARD, KIT, HULL]).pick(GUARD, STRIKE)
    assert (fight.view["decision"], fight.piles.draw_top) == ("play", [KIT, HULL])


@pytest.mark.parametrize("order", [(KIT, STRIKE, GUARD), (GUARD, KIT, STRIKE), (STRIKE, KIT, GUARD)])
def test_a_reorder_draws_cards_in_the_order_picked(order):
    fight = after(do("reorder", 3), deck=[*FILLER, STRIKE, GUARD, KIT, HULL]).pick(*order[:2])
    assert fight.end_turn().hero.hand[:4] == [*order, HULL]


def test_a_cost_cannot_fall_below_zero():
    assert costs(after(do("modify", cards="all", cost=-2), deck=[STRIKE, HULL])) == [0, 0]


def test_a_granted_keyword_lasts_the_fight():
    fight = after(do("modify", grant=["exhaust"]), deck=[STRIKE]).end_turn(2).play(STRIKE)
    assert fight.piles.exhaust == [STRIKE]
    assert fight.view["deck"][1]["keywords"] == []


def test_a_copy_keeps_its_upgrade_and_stays_out_of_the_deck():
    fight = after(do("copy"), deck=[f"{STRIKE}+"]).play(STRIKE, STRIKE)
    assert (fight.enemy.hp, deck_ids(fight)) == (82, ["test", f"{STRIKE}+"])


def test_a_card_upgrades_once_and_in_a_fight_only_for_that_fight():
    fight = after(do("upgrade", cards="all", save="done"), do("block", "done"), deck=["lockdown", f"{STRIKE}+"])
    assert (costs(fight), fight.hero.block) == ([1, 1], 1)
    assert deck_ids(fight) == ["test", "lockdown", f"{STRIKE}+"]


def test_remove_thins_the_deck_down_to_its_minimum():
    fight = after(do("remove", 3), deck=[*FILLER, STRIKE]).pick(STRIKE)
    assert (fight.view["decision"], deck_ids(fight)) == ("play", ["test", *FILLER])


@pytest.mark.parametrize("pile", ["draw", "discard", "exhaust"])
def test_a_card_is_created_where_the_effect_says(pile):
    fight = after(do("create", 2, card=STRIKE, into=pile))
    assert (getattr(fight.piles, pile).count(STRIKE), deck_ids(fight)) == (2, ["test"])


def test_a_card_created_in_the_deck_is_not_in_this_fight():
    fight = after(do("create", card=STRIKE, into="deck")).end_turn()
    assert (fight.hero.hand, deck_ids(fight)) == (["test"], ["test", STRIKE])


def test_a_random_card_comes_from_the_heros_pool_of_that_rarity():
    fight = after(do("create", 10, rarity="rare"), class_id="anchor")
    assert set(fight.hero.hand) == {"core_collapse", "steady_nerve"}


def test_a_won_fight_asks_for_no_more_cards():
    assert after(do("damage", 100), do("discard"), deck=[STRIKE, GUARD]).game.outcome == "win"
