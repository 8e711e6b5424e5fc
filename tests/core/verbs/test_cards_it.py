"""`cards: it` finds its card, wherever that is."""

import pytest

from kits.fights import after, card, do, given, on, relic
from kits.runs import at

STRIKE = "rift_strike"


def reacting(when, *effects, deck=(STRIKE,), **setting):
    return given(list(deck), relics=[relic(on(when, *effects, limit=1, per="combat"))], **setting)


def places(fight):
    return {pile: cards for pile, cards in vars(fight.piles).items() if cards and pile != "hand"} | (
        {"hand": fight.hero.hand} if fight.hero.hand else {}
    )


@pytest.mark.parametrize(
    ("effect", "found"),
    [
        (do("copy", cards="it"), {"hand": [STRIKE], "discard": [STRIKE]}),
        (do("exhaust", cards="it"), {"exhaust": [STRIKE]}),
        (do("recall", cards="it"), {"hand": [STRIKE]}),
        (do("move", cards="it", from_="discard", into="draw_top"), {"draw": [STRIKE], "draw_top": [STRIKE]}),
        (do("modify", cards="it", grant=["exhaust"]), {"exhaust": [STRIKE]}),
    ],
)
def test_a_trigger_acts_on_the_card_that_was_played(effect, found):
    assert places(reacting("card_played", effect).play(STRIKE)) == found


def test_a_played_card_keeps_what_it_is_granted_on_its_way_back():
    fight = reacting("card_played", do("recall", cards="it", grant=["free"])).play(STRIKE)
    assert (fight.play(STRIKE).hero.energy, fight.piles.discard) == (2, [STRIKE])


def test_a_card_can_name_itself():
    assert after(do("copy", cards="it", into="discard")).piles.discard == ["test", "test"]


@pytest.mark.parametrize(
    ("when", "effect", "found"),
    [
        ("card_discarded", do("exhaust", cards="it"), {"exhaust": ["test"]}),
        ("card_discarded", do("exhaust", cards="it", from_="hand"), {"discard": ["test"]}),
        ("card_exhausted", do("recall", cards="it"), {"hand": ["test"]}),
    ],
)
def test_it_is_looked_for_in_every_pile_unless_one_is_named(when, effect, found):
    test = card(keywords=["exhaust"] * (when == "card_exhausted"))
    assert places(reacting(when, effect, deck=[], cards={"test": test}).play("test")) == found


def test_it_is_not_moved_into_the_pile_that_holds_it():
    fight = given([STRIKE], relics=[relic(on("card_discarded", do("discard", cards="it")))]).play(STRIKE)
    assert (fight.game.outcome, places(fight)) == (None, {"discard": [STRIKE]})


def test_a_construct_whose_card_has_been_taken_leaves_it_where_it_is():
    cards = {"build": card(do("deploy", construct="sentry_turret")), "raze": card(do("destroy", to="constructs"))}
    fight = reacting("card_played", do("exhaust", cards="it"), deck=[], cards=cards).play("build", "raze")
    assert places(fight) == {"discard": ["raze"], "exhaust": ["build"]}


def test_it_still_means_the_card_after_an_effect_that_passed_it_over():
    passed_over = do("exhaust", cards="it", only="card.type == skill")
    assert reacting("card_played", passed_over, do("copy", cards="it")).play(STRIKE).hero.hand == [STRIKE]


def test_it_is_the_card_that_has_just_joined_the_deck():
    run = at("anomaly", "anchor", event=[do("create", card=STRIKE), do("upgrade", cards="it")])
    assert [held["upgraded"] for held in run.view["deck"]] == [False] * 10 + [True]
