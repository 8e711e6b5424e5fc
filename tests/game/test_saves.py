import json
import pickle
import random
import subprocess
import sys

import pytest

import echospire_sim as es
from echospire_sim.game import game as game_module
from echospire_sim.game.saves import format as saves
from echospire_sim.game.saves.named_state import record_from
from echospire_sim.studies.run import play_run
from kits.fights import frozen_pack, given, hitter
from kits.saves import decisions, signed


def resumed(content, save):
    return es.Game.resumed(saves.open_checkpoint(content, save))


def played(steps=60):
    game, dice = es.Game.new("machinist", "salvari", 5, content=frozen_pack()), random.Random(1)
    for _ in range(steps):
        game.step(dice.choice(game.actions()[:-1] or game.actions()))
    return game


@pytest.mark.parametrize("hero", sorted(es.load_content().pack.classes))
def test_saving_and_loading_at_every_decision_changes_nothing(hero):
    straight = es.Game.new(hero, "unaligned", 2**64 - 1)
    content = straight.content
    game = straight.copy()
    for code in play_run(content, straight.spec, seed=straight.seed).codes:
        game = resumed(content, json.loads(json.dumps(saves.checkpoint(game))))
        assert game.state_bytes() == straight.state_bytes()
        for side in (game, straight):
            side.step(code)
        assert game.last_events == straight.last_events
    assert game.over and game.view()["depth"] >= 8


def test_a_save_holds_its_content_and_its_transcript():
    game = played()
    loaded = es.Game.load(game.save())
    for side in (game, loaded):
        side.step(side.actions()[0])
    assert (loaded.transcript(), loaded.view(), loaded.save()) == (game.transcript(), game.view(), game.save())


def test_fields_are_found_by_name_whatever_their_order_and_length():
    record = record_from({"run.progress.gold": 7, "fight.bodies.stacks": [[1], [2]], "fight.bodies.hp": [0, 0, 9]})
    assert (record.run.progress.gold, record.fight.bodies[2].hp, record.fight.bodies[1].stacks[:2]) == (7, 9, [2, 0])


@pytest.mark.parametrize("change", [{"numbering": "other"}, {"state": {"fight.renamed": 1}}])
def test_a_save_whose_fields_no_longer_fit_is_played_again(change):
    game = played()
    save = saves.checkpoint(game) | {"state": {}} | change
    assert resumed(game.content, save).state_bytes() == game.state_bytes()
    with pytest.raises(es.InputError, match="other rules"):
        resumed(game.content.changed(changes={"rules.starting_gold": 1}), save)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-9], "is not JSON"),
        (lambda text: "[]", "is not the text of"),
        (lambda text: text.replace('"run.progress.gold":', '"run.progress.gold":1'), "damaged"),
        (lambda text: text.replace('"format":2', '"format":3', 1), "has format 3"),
        (lambda text: None, "None is not text"),
        (lambda text: b"\xff" + text.encode(), "is not JSON"),
        (lambda text: "[" * 100_000, "nested too deeply"),
    ],
)
def test_a_spoilt_save_is_refused(spoil, message):
    with pytest.raises(es.InputError, match=message):
        es.Game.load(spoil(played().save()))


def test_a_save_past_the_limit_is_neither_written_nor_read(monkeypatch):
    game = played(1)
    text = game.save()
    monkeypatch.setattr(saves, "MAX_SAVE_BYTES", len(text))
    assert es.Game.load(text).save() == text
    with pytest.raises(es.InputError, match=r"is over .* the limit"):
        es.Game.load(text + " ")
    game.step(game.actions()[-1])
    with pytest.raises(es.InputError, match=r"would be over .* the limit"):
        game.save()


def test_a_run_too_long_to_play_again_still_loads_from_its_state():
    game = played(1)
    game.codes += [game.actions()[-1].code] * saves.MAX_ACTIONS
    assert es.Game.load(game.save()).codes == game.codes
    with pytest.raises(es.InputError, match="actions: has more than the 20,000"):
        es.Game.load(signed(json.loads(game.save()) | {"numbering": "other"}))


def scenario_fight():
    return given(["rift_strike"] * 12, [hitter("roll(1, 6)")], shuffle=True).play("rift_strike").end_turn().game


def future(game):
    *_, game = decisions(game, 1, 40)
    return game.view(), game.events_by_step(), game.transcript(), game.codes, game.spec


@pytest.mark.parametrize("make", [played, scenario_fight, lambda: es.Game.load(played().save())])
def test_a_pickled_game_has_the_same_past_and_future(make):
    game = make()
    twin = pickle.loads(pickle.dumps(game))
    assert twin.summary() == game.summary() | {"seconds": pytest.approx(game.summary()["seconds"], abs=1e-6)}
    assert (twin.state_bytes(), twin.last_events) == (game.state_bytes(), game.last_events)
    assert future(twin) == future(game)


def test_a_pickled_game_plays_on_in_another_process():
    games = [played(), scenario_fight()]
    program = """
import pickle, sys
games = pickle.load(sys.stdin.buffer)
for game in games:
    while not game.over:
        game.step(game.actions()[-1])
pickle.dump(games, sys.stdout.buffer)
"""
    answer = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(games), capture_output=True, check=True)
    for game, returned in zip(games, pickle.loads(answer.stdout), strict=True):
        while not game.over:
            game.step(game.actions()[-1])
        assert (returned.state_bytes(), returned.transcript()) == (game.state_bytes(), game.transcript())


def test_a_pickle_of_another_engine_is_refused(monkeypatch):
    pickled = pickle.dumps(played(1))
    monkeypatch.setattr(game_module, "engine_hash", lambda: "another")
    with pytest.raises(es.InputError, match="another release"):
        pickle.loads(pickled)


def test_a_replay_stops_before_its_events_fill_the_memory(monkeypatch):
    monkeypatch.setattr(saves, "MAX_REPLAYED_EVENTS", 100)
    with pytest.raises(es.InputError, match="actions: cause over 100 events"):
        es.Game.load(signed(json.loads(played().save()) | {"numbering": "other"}))
