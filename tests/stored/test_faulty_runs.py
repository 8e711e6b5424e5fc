"""A run of 0.1.0 opens from its stored state, even if it met a fault, so that its actions now lead elsewhere."""

import json
from pathlib import Path

import pytest

import echospire_sim as es
from echospire_sim.client.storage.local_run import LocalRun
from echospire_sim.client.storage.saves import SaveFile
from echospire_sim.game.saves.format import Playthrough
from kits.fights import Fight
from kits.saves import ask_everything, decisions

RUNS = ("pilgrim", "gold", "last_words")


@pytest.fixture(scope="module")
def archive():
    return Path(__file__).parent / "faults" / "0.1.0.tar.xz"


def text_of(stored, name):
    return SaveFile(stored / f"{name}.save").game_text()


def position(view):
    """What is stored, and not what the rules forecast from it."""
    enemies = [{key: value for key, value in body.items() if key != "intent"} for body in view["enemies"]]
    return enemies, *(view[key] for key in ("decision", "turn", "hero", "constructs", "piles", "deck", "map"))


@pytest.mark.parametrize("name", RUNS)
def test_a_replay_would_go_another_way(stored, name):
    game = es.Game.load(text_of(stored, name))
    again = es.Game.of(game.content, game.spec, game.seed)
    for code in game.codes:
        if not again.over:
            again.step(code)
    # 0.1.0's own state, before a load gives the dead their graves.
    assert json.loads(again.save())["state"] != json.loads(text_of(stored, name))["state"]
    assert name == "last_words" or position(again.view()) != position(game.view())


@pytest.mark.parametrize("name", RUNS)
def test_a_save_opens_as_it_was_and_plays_on(stored, expected, name, no_replay):
    game = es.Game.load(text_of(stored, name))
    assert position(game.view()) == position(expected[name]["view"])
    assert game.transcript() == expected[name]["transcript"]
    for _ in decisions(game, 1, 8):
        ask_everything(game)
        assert es.Game.load(game.save()).state_bytes() == game.state_bytes()


@pytest.mark.parametrize("name", RUNS)
def test_the_terminal_game_resumes_it(stored, expected, name, no_replay):
    run = LocalRun.resume(SaveFile(stored / f"{name}.save"))
    assert [body.hp for body in run.now.view.enemies] == [body["hp"] for body in expected[name]["view"]["enemies"]]


def test_the_server_shows_it_gives_a_hint_and_plays_on(expected, root):
    for name in RUNS:
        path = f"runs/{expected[name]['id']}"
        run = root.get(path)
        assert position(run["view"]) == position(expected[name]["view"])
        assert root.get(f"{path}/transcript")["text"] == expected[name]["transcript"]
        after = root.act(run, root.post(f"{path}/hint")["action"])
        assert after["step"] == root.get(path)["step"] == run["step"] + 1
        if name == "last_words":
            assert after["view"]["hero"]["hp"] == 46


def test_the_hit_that_passed_to_a_pilgrims_half_stays(stored):
    game = es.Game.load(text_of(stored, "pilgrim"))
    assert [event["unit"] for event in game.events if event["kind"] == "hit"] == ["forked_pilgrim", "road_not_taken"]


def test_a_total_that_wrapped_ends_the_run_when_gold_next_changes(stored):
    fight = Fight(es.Game.load(text_of(stored, "gold")))
    assert (fight.game.record.ledger.run.gold_earned < 0, fight.game.outcome) == (True, None)
    assert fight.end_turn().game.outcome == "overflow"


def test_a_waiting_trigger_of_the_dead_reads_them_and_not_whoever_takes_their_slot(stored):
    fight = Fight(es.Game.load(text_of(stored, "last_words")))
    fight.game.step(fight.game.actions()[0])
    # The dead had 4 max HP, and the newcomer has 40.
    assert (fight.enemy.max_hp, fight.hero.hp) == (40, 46)


def test_an_upload_of_format_1_is_still_read(stored):
    assert Playthrough.model_validate_json(text_of(stored, "pilgrim")).format == 1
