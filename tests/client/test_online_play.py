"""With a server: logging in, playing, losing it, and syncing what was played without it."""

import stat
from contextlib import contextmanager
from unittest.mock import Mock

import pytest
from textual.worker import WorkerFailed

from kits.fights import frozen_pack
from kits.interfaces.client import PASSWORD, WALKOVER, Wire, in_event_loop, one_node, online, start
from kits.interfaces.service import Api, in_process

EASY = dict(change.split("=") for change in WALKOVER)


@contextmanager
def serving(data, pack=None):
    with in_process({"data": data}, pack) as api:
        api.admin = api.first_admin(data)
        short = one_node({"nodes": {"skirmish": 1}})
        short["quests"]["trial"]["rewards"] = {"xp": 40, "currency": 100}
        edited = api.admin.edit({path: int(value) for path, value in EASY.items()}, patch=short)
        api.admin.post("admin/publications", {"revision": edited["revision"]})
        yield api


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), frozen_pack()) as api:
        yield api


@pytest.fixture
def shipped(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("shipped")) as api:
        yield api


@pytest.fixture
def wire(api):
    return Wire(api)


def account(api, name):
    return Api(api.client, api.post("auth/login", {"name": name, "password": PASSWORD}))


@in_event_loop
async def test_an_offline_run_is_synced_exactly_once_though_answers_are_lost(api, wire, tmp_path):
    async with online(tmp_path, wire) as person:
        await person.sign_up("ada")
    wire.is_cut, ada = True, account(api, "ada")
    async with online(tmp_path, wire, seed="7") as person:
        assert "offline, as ada" in await person.screen()
        await start(person)
        await person.play_until()
        assert "is synced once" in await person.screen() and ada.get("runs") == []
        wire.is_cut, wire.loses = False, "runs/offline"
        await person.press("enter", "t")
        assert "offline" in await person.screen() and len(ada.get("runs")) == 1
    wire.loses = None
    for news in (True, False):
        async with online(tmp_path, wire) as person:
            screen = await person.screen()
            assert ("Synced 1 offline run" in screen) == news and "Your runs (1)" in screen and "40 XP" in screen
    (run,) = ada.get("runs")
    assert (run["status"], run["verified"], ada.get("meta")["currency"]) == ("win", False, 100)
    assert wire.paths.count("runs/offline") == 3
    assert wire.paths.count("gamedata/snapshot") == 1
    assert "ada" not in [row["player"] for row in ada.get("meta/leaderboard", seed="7")]


@in_event_loop
async def test_an_offline_run_waits_for_its_own_account(api, wire, tmp_path):
    async with online(tmp_path, wire, seed="7") as person:
        await person.sign_up("bea")
        wire.is_cut = True
        await person.press("n", "enter")
        await person.choose("Start another run, offline")
        await person.press("enter")
        await person.play_until()
        login = person.app.lobby.link.folder / "login.json"
        assert stat.S_IMODE(login.stat().st_mode) == 0o600
        login.unlink()
        wire.is_cut = False
        await person.press("enter")
        await person.sign_up("cy")
        assert account(api, "cy").get("runs") == [] and not person.offers("Your runs")
        await person.press("o", "l")
        await person.fill("BEA", "not the password")
        assert "Log in" in await person.screen() and not login.exists()
        await person.fill(PASSWORD)
        assert "Synced 1 offline run" in await person.screen()
    assert len(account(api, "bea").get("runs")) == 1


@in_event_loop
async def test_a_lost_answer_in_mid_fight_takes_its_action_once_and_the_run_resumes(api, wire, tmp_path):
    async with online(tmp_path, wire, seed="7") as person:
        await person.sign_up("di")
        await start(person)
        wire.loses = "actions"
        await person.press("e")
        assert "cannot go on offline" in await person.screen()
        wire.loses = None
        await person.choose("Try again")
        before = await person.screen()
    di = account(api, "di")
    (run,) = di.get("runs")
    assert "Turn 2" in before and run["step"] == 2
    async with online(tmp_path, wire) as person:
        await person.press("c")
        assert await person.screen() == before
        di.act(run, di.get(f"runs/{run['id']}")["actions"][0])
        await person.press("e")
        assert "changed from elsewhere" in await person.screen()
    assert di.get("runs")[0]["step"] == 3


@in_event_loop
async def test_a_hint_costs_the_ranking_only_once_it_is_agreed(api, wire, tmp_path):
    async with online(tmp_path, wire, seed="7") as person:
        await person.sign_up("eve")
        eve = account(api, "eve")
        await start(person)
        await person.press("h", "n")
        assert eve.get("runs")[0]["verified"]
        await person.play_until()
        assert "not ranked" in await person.screen()
        assert [(run["status"], run["verified"]) for run in eve.get("runs")] == [("win", False)]
        rival = api.sign_up("[b]rival")
        rival.finish(rival.post("runs", {"class": "anchor", "faction": "valerii", "seed": 7}))
        await person.press("enter", "b", "s")
        await person.fill("7")
        table = person.scene_screen.scene.picture.plain
    assert "[b]rival" in table and "eve" not in table


@in_event_loop
async def test_a_hero_takes_a_bought_upgrade_offline_and_opens_the_next_quest(shipped, tmp_path):
    async with online(tmp_path, wire := Wire(shipped), seed="7") as person:
        await person.sign_up("fay")
        fay = account(shipped, "fay")
        fay.finish(fay.post("runs", {"class": "anchor", "faction": "valerii", "seed": 7}))
        await person.press("u")
        await person.choose("Travel Stipend")
        await person.press("y", "escape", "h", "n", "1")
        await person.choose("Valerii")
        await person.fill("Fay [b]")
        wire.is_cut = True
        await person.press("escape", "h")
        await person.choose("Fay [b]")
        await person.choose("The First Anchor")
        assert "Win The Iron Oath first." in await person.screen()
        await person.choose("The Iron Oath")
        await person.press("enter")
        assert "124 gold" in await person.screen()
        wire.is_cut = False
        await person.play_until()
        assert "Played offline, and synced" in await person.screen()
        await person.press("enter", "h", "1")
        await person.choose("The First Anchor")
        await person.press("enter", "q", "r", "1", "2", "y")
    assert [(run["quest"], run["status"]) for run in fay.get("runs")[:2]] == [
        ("first_anchor", "abandoned"),
        ("iron_oath", "win"),
    ]


@in_event_loop
async def test_nothing_cached_is_explained_and_a_publish_is_picked_up(api, wire, tmp_path):
    wire.is_cut = True
    async with online(tmp_path, wire) as person:
        assert "None of its content is cached" in await person.screen() and not person.offers("Quick play")
        wire.is_cut = False
        await person.press("t")
        await person.sign_up("gus")
        api.admin.publish({"classes.anchor.hp": 91})
        await person.press("n", "escape")
    wire.is_cut = True
    async with online(tmp_path, wire) as person:
        await person.press("n", "enter")
        assert "91/91 HP" in await person.screen()


@in_event_loop
async def test_a_crash_prints_no_password(wire, tmp_path, capsys):
    with pytest.raises(WorkerFailed):
        async with online(tmp_path, wire) as person:
            wire.handle_async_request = Mock(side_effect=ZeroDivisionError)
            await person.sign_up("ida")
    printed = capsys.readouterr().err
    assert "ZeroDivisionError" in printed and PASSWORD not in printed


@in_event_loop
async def test_a_window_uses_the_tokens_that_another_has_renewed(api, wire, tmp_path):
    async with online(tmp_path, wire) as person:
        await person.sign_up("hal")
        first = person.app.lobby.link.connection
        second = type(first)(first.http, person.app.lobby.link.folder / "login.json")
        for connection in (second, first):
            # As when its 15 minutes are up.
            kept = connection._read()
            connection._write(kept.model_copy(update={"access_token": "expired"}))
            assert (await connection.me()).name == "hal"
    assert wire.paths.count("auth/refresh") == 2


@in_event_loop
async def test_only_what_has_changed_is_downloaded_after_a_publish(api, wire, tmp_path):
    patches = [
        {"difficulties": {"brief": {"name": "Brief"}}},
        {"difficulties": {"brief": None}, "rules": {"min_deck": 4}},
    ]
    for patch in patches:
        live = api.admin.post("admin/publications", {"revision": api.admin.edit(patch=patch)["revision"]})
        async with online(tmp_path, wire) as person:
            assert (await person.app.lobby.link.cached_content()).hash == live["hash"]
    assert [path for path in wire.paths if path.startswith("gamedata")] == ["gamedata/snapshot", "gamedata/changes"]


@in_event_loop
async def test_the_end_screen_says_when_a_run_had_been_paid_for(api, wire, tmp_path):
    async with online(tmp_path, wire, seed="7") as person:
        await person.sign_up("jo")
        await start(person)
        await person.play_until()
        assert "paid already" not in await person.screen()
        await person.press("enter", "n", "enter", "1")
        await person.play_until()
        screen = " ".join((await person.screen()).split())
    assert "0 XP, 0 currency" in screen and "40 XP and 100 currency had been paid already" in screen


@in_event_loop
async def test_a_player_whose_password_was_reset_logs_in_again_and_changes_it(api, wire, tmp_path):
    async with online(tmp_path, wire) as person:
        await person.sign_up("kit")
        kit = account(api, "kit").get("auth/me")["id"]
        api.admin.put(f"admin/users/{kit}/password", {"new_password": "for the moment"})
        await person.press("u", "escape")
        assert "not logged in" in await person.screen()
        await person.press("l")
        await person.fill("kit", "for the moment")
        await person.press("p")
        await person.fill("for the moment", PASSWORD, "a slip")
        assert "passwords differ" in await person.screen()
        await person.fill(PASSWORD)
        assert "Your password is changed" in await person.screen()
    assert account(api, "kit").get("auth/me")["id"] == kit
