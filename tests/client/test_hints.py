"""The hint behind `h`, and its reason in win chance."""

import threading
from unittest.mock import patch

import pytest
from textual import events

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_sim.api.models.runs import Hint, NamedAction, RivalAction
from echospire_sim.client.lookup import lookup_for
from echospire_sim.client.scene import Choice
from echospire_sim.client.scenes.hints import hint_text
from echospire_sim.client.storage.local_run import LocalRun
from echospire_sim.client.storage.run import RunPlan
from echospire_sim.client.storage.saves import SaveFolder
from echospire_sim.client.text import BLANK
from echospire_sim.game.game import Game
from echospire_sim.runner.forks import hints
from echospire_sim.runner.stepwise import hint_for
from kits.brief_adapting import USUAL_PLAYS
from kits.fights import frozen_pack
from kits.interfaces.client import in_event_loop, local, one_node, start
from kits.interfaces.service import PAIR, in_process
from kits.small_game import small_game, with_event
from kits.weights import pack_with

# All but one of the knight's HP.
DEADLY = {"do": "lose_hp", "amount": 59}


def test_at_every_kind_of_decision_it_is_experts_reads_nothing_hidden_and_leaves_the_game_alone():
    game, expert, asked = Game.new("machinist", "syntacta", 3), find_policy("expert"), {}
    while not game.over and len(asked) < 8:
        decision = game.view()["decision"]
        if len(game.actions()) > 1 and decision not in asked:
            before, advice = bytes(game.state_bytes()), hints.advise(game)
            assert advice == hints.advise(game.redealt(1000)) and bytes(game.state_bytes()) == before
            assert (advice.policy, advice.action) == ("expert", hint_for(game, expert))
            rivals = {rival.action for rival in advice.reason.rivals}
            assert rivals and rivals <= set(game.actions()) - {advice.action}
            asked[decision] = advice.reason
        game.step(hint_for(game, expert))
    assert {*asked} == {"play", "pick_card", "pick_option", "route", "reward", "shop", "sanctuary", "minigame"}
    assert all(reason.is_trained and 0 < reason.win_chance < 1 for reason in asked.values())


def test_ending_a_turn_unplayed_is_shown_to_cost(monkeypatch):
    monkeypatch.setattr(hints, "PLAYS", USUAL_PLAYS)
    game, expert = Game.new("anchor", "valerii", 1, difficulty="hard"), find_policy("expert")
    while not (game.view()["depth"] >= 8 and game.view()["decision"] == "play"):
        game.step(hint_for(game, expert))
    reason = hints.advise(game).reason
    idle = reason.rivals[-1]
    assert (idle.action.kind, idle.is_close) == ("end_turn", False) and idle.win_chance < reason.win_chance
    assert reason.win_chance == pytest.approx(game.win_chance(), abs=0.1)


def test_in_a_game_that_the_weights_never_met_heuristic_advises_and_the_chances_are_played_out(monkeypatch):
    monkeypatch.setattr(hints, "PLAYS", 20)
    content = with_event(("jump", DEADLY), ("pray", {"do": "heal", "amount": 1}))
    game = Game.new("knight", seed=1, content=content)
    game.step(game.actions()[0])
    policy, action, (chance, (rival,), is_trained) = hints.advise(game)
    assert (policy, action.subject, is_trained) == ("heuristic", "shrine.pray", False)
    assert chance == 1 and rival.win_chance < 0.5 and not rival.is_close


def test_a_policy_that_was_asked_for_gives_the_hint_and_only_a_level_gives_a_reason():
    game = Game.new("knight", seed=1, content=small_game())
    novice, greedy = (hints.advise(game, find_policy(name)) for name in ("novice", "greedy_damage"))
    assert (novice.policy, novice.reason.is_trained) == ("novice", False)
    assert (greedy.policy, greedy.reason) == ("greedy_damage", None)


@in_event_loop
async def test_a_save_whose_weights_are_not_at_hand_gets_a_hint_from_the_shipped_ones(tmp_path):
    content, file = es.load_content(pack_with(tmp_path / "pack")), SaveFolder(tmp_path).new_file()
    plan = RunPlan(quest="rift_run", class_id="anchor", faction="valerii", difficulty="standard", tier=1, seed="1")
    with file.held():
        own = await LocalRun.begin(file, content, plan, ()).hint()
        assert await LocalRun.resume(file, content).hint() == own
        without = await LocalRun.resume(file, es.load_content()).hint()
    assert without == Hint.of(0, hints.advise(Game.new("anchor", "valerii", 1, content=frozen_pack())))


def test_a_server_hints_with_its_own_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(hints, "PLAYS", 5)
    pack = pack_with(tmp_path / "pack")
    with in_process({"data": tmp_path / "data", "content": str(pack), "plays_jobs": False}) as api:
        player = api.sign_up()
        run = player.post("runs", PAIR | {"seed": 1})
        sent = Hint.model_validate(player.post(f"runs/{run['id']}/hint"))
    own, shipped = (hints.advise(Game.new("anchor", "valerii", 1, content=one)) for one in (pack, frozen_pack()))
    assert sent == Hint.of(0, own) != Hint.of(0, shipped)


def test_its_words():
    left, right = (NamedAction(kind="travel", subject="shop", index=lane) for lane in range(2))
    hint = Hint(step=0, policy="expert", action=left, win_chance=0.545, is_trained=True)

    def reason(chance, is_close, action=right, **changes):
        rivals = [RivalAction(action=action, win_chance=chance, is_close=is_close)]
        changed = hint.model_copy(update={"rivals": rivals} | changes)
        advice, why = hint_text(changed, lookup_for(frozen_pack()), [Choice(BLANK, left, "1")]).splitlines()
        assert advice == "Hint from expert: go to the shop node. Press 1."
        return why

    assert reason(0.001, False, NamedAction(kind="done")) == "Win chance: 55%. If you take no more: nearly 0%."
    assert reason(0.6, False) == "Win chance: 55%. If you choose the other: 60%, which may be better."
    assert reason(0.9, True, win_chance=1, is_trained=False) == (
        "Win chance: nearly 100%. If you choose the other: too close to call. Expert has not trained on this content."
    )


@in_event_loop
async def test_a_player_can_stop_waiting_for_a_hint_and_play_on(tmp_path):
    released = threading.Event()
    async with local(tmp_path, patch=one_node({"nodes": {"skirmish": 1}})) as person:
        await start(person)
        with patch.object(hints, "load_hints", lambda adviser: released.wait(60)):
            person.app.post_message(events.Key("h", "h"))
            await person.sees("Esc stops waiting.")
            await person.press("escape", "e")
            released.set()
        assert "Hint from" not in (screen := await person.screen()) and "Turn 2" in screen
        await person.press("h")
        assert "Win chance: " in await person.screen()
