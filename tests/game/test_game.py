import copy
import json

import numpy as np
import pytest

import echospire_sim as es
from echospire_sim.game.game import IllegalActionError
from kits.fights import frozen_pack, given
from kits.runs import at, random_play

DECK = ["rift_strike", "hazard_guard", "bulkhead", "dividend", "field_kit", "plant_feet", "live_wire", "lockdown"]


def new(seed=1, hero="anchor", faction="valerii", **options):
    return es.Game.new(hero, faction, seed, content=frozen_pack(), **options)


def test_the_shipped_game_starts_from_a_seed_code():
    game = es.Game.new("Anchor", "VALERII", seed="SPIRE-4UY689")
    game.step(game.actions()[0])
    assert (game.seed, game.over, game.outcome, game.view()["depth"]) == (293847561, False, None, 1)


def test_with_no_seed_each_game_has_its_own():
    assert new(None).seed != new(None).seed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hero": "ancor"}, "class: unknown class 'ancor'. Did you mean 'anchor'"),
        ({"hero": "drifter"}, "valerii bans the class drifter. Pair drifter with one of: aethari"),
        ({"difficulty": "herd"}, "Did you mean 'hard'"),
        ({"quest": "rift"}, "Did you mean 'rift_run'"),
        ({"seed": -1}, "is not a seed"),
    ],
)
def test_a_run_that_cannot_be_is_refused(options, message):
    with pytest.raises(es.InputError, match=message):
        new(**options)


@pytest.mark.parametrize(
    "form", [lambda action: action, lambda action: action.code, lambda action: np.int64(action.code)]
)
def test_step_takes_an_action_or_its_code(form):
    game = new()
    game.step(form(game.actions()[1]))
    assert game.view()["map"]["lane"] == 1


@pytest.mark.parametrize("junk", ["travel", None, -1, 2**70, 5.0])
def test_an_illegal_action_lists_the_legal_ones_and_changes_nothing(junk):
    game = new()
    before = game.view(), game.events
    with pytest.raises(IllegalActionError, match="The legal actions are: travel skirmish"):
        game.step(junk)
    assert (game.view(), game.events) == before


def test_a_stale_action_does_not_play_the_card_that_took_its_place():
    game = given(["hazard_guard", "plant_feet"]).game
    first = game.actions()[0]
    game.step(first)
    with pytest.raises(IllegalActionError):
        game.step(first)


@pytest.mark.parametrize("duplicate", [es.Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent(duplicate):
    game = new()
    twin = duplicate(game)
    twin.step(twin.actions()[0])
    assert (game.view(), game.events) == (new().view(), new().events)
    assert twin.events == game.events + twin.last_events


def test_views_and_events_are_plain_data():
    game = new(hero="machinist")
    views = [game.view() for _ in random_play(game, 1)]
    assert json.loads(json.dumps([views, game.events])) == [views, game.events]


def test_the_view_holds_no_seed_and_no_draw_order():
    game = given(DECK, shuffle=True, seed=987654321).game
    piles = game.view()["piles"]
    assert (piles["draw"], piles["draw_top"]) == (sorted(set(DECK) - set(game.view()["hero"]["hand"])), [])
    assert "987654321" not in json.dumps([game.view(), game.events])


def test_what_the_player_has_seen_of_the_draw_pile_is_shown_and_survives_a_redeal():
    fight = given(DECK, shuffle=True, faction="syntacta").act("passive")
    kept, sunk = (card["id"] for card in fight.view["offer"]["items"])
    fight.act("pick", sunk)
    assert (fight.piles.draw_top, fight.piles.draw_bottom) == ([kept], [sunk])
    for seed in range(5):
        twin = fight.game.redealt(seed)
        twin.step(twin.actions()[-1])
        assert twin.view()["hero"]["hand"][0:3:2] == [kept, sunk]


def test_the_map_does_not_say_which_event_an_anomaly_holds():
    assert "luxs_wager" not in json.dumps(at("anchor", "anomaly", event="luxs_wager").view)


def test_a_transcript_tells_the_fight():
    fight = given(["rift_strike+", "hazard_guard"], [{"id": "dampener_sentry", "hp": 12}], statuses={"strength": 1})
    fight.play("rift_strike+", "hazard_guard").end_turn().play("rift_strike+")
    lines = [line.strip() for line in fight.game.transcript().splitlines()]
    assert lines[:12] == [
        "Dampener Sentry [0] joins with 12 HP",
        "the hero: +1 Strength, now 1",
        "Turn 1: 50 HP, 0 Block, 3 Energy",
        "draw Rift Strike+, Hazard Guard",
        "Dampener Sentry [0] intends Volley: 6 damage to the hero",
        "> play Rift Strike+ for 1 at Dampener Sentry [0]",
        "Rift Strike hits Dampener Sentry [0] for 10 (base 9, +1 Strength)",
        "> play Hazard Guard for 1",
        "the hero: +5 Block, now 5",
        "> end the turn",
        "Dampener Sentry [0] uses Volley",
        "Dampener Sentry hits the hero for 6 (5 blocked)",
    ]
    assert lines[-2:] == ["The fight ends in win, at 49 HP", "The run ends in win"]


@pytest.mark.parametrize("pair", frozen_pack().pairs()[::3], ids="-".join)
def test_a_run_transcript_names_everything(pair):
    game = new(2, *pair, difficulty="easy")
    list(random_play(game, 2))
    text = game.transcript()
    assert text.endswith(f"The run ends in {game.outcome}")
    assert [line for line in text.splitlines() if "None" in line] == []
