import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

import echospire_sim as es
from echospire_sim.game.setup import RunSpec
from echospire_sim.service.storage.tables import StoredRun
from echospire_sim.studies.run import play_run
from kits.fights import frozen_pack
from kits.interfaces.cli import echospire
from kits.interfaces.service import PAIR, WALKOVER, named, on_shipped_game

SEED = "SPIRE-4UY689"
EASY = {"difficulty": "easy", "seed": SEED}


@cache
def paying_pack():
    """Its enemies hit hard, so that a careless run is short."""
    rewards = {"xp_per_node": 2, "currency_per_node": 1}
    unlocks = {"tempered_echo": {"name": "Tempered Echo", "type": "upgrade", "price": 10, "max_hp": 3}}
    patch = {"quests": {"rift_run": {"rewards": rewards}}, "unlocks": unlocks}
    return frozen_pack().changed([patch], {"difficulties.standard.damage_percent": 200})


@pytest.fixture
def pack():
    return paying_pack()


def offline(steps=10_000, **options):
    game = es.Game.new("anchor", "valerii", **{"seed": SEED, "content": paying_pack()} | options)
    while not game.over and len(game.codes) < steps:
        game.step(game.actions()[0])
    return {"save": json.loads(game.save())}


def given(offer):
    return offer and {name: value for name, value in offer.items() if value is not None}


@on_shipped_game
def test_a_whole_run_has_the_transcript_of_the_command_line(api):
    player, game = api.sign_up(), es.Game.new("anchor", "valerii", SEED)
    run = player.post("runs", PAIR | {"seed": SEED})
    for code in play_run(game.content, RunSpec("anchor", "valerii"), seed=SEED).codes:
        assert run["actions"] == [*map(named, game.actions())]
        served, local = ({**view, "offer": given(view["offer"])} for view in (run["view"], game.view()))
        assert served == local
        action = next(action for action in game.actions() if action.code == code)
        game.step(action)
        run = player.act(run, named(action))
        assert run["events"] == game.last_events
    words = ("run", "--class", "anchor", "--faction", "valerii", "--seed", SEED)
    transcript = player.get(f"runs/{run['id']}/transcript")
    assert transcript["events"] == echospire(*words, "--json").json["events"]
    assert echospire(*words).out.startswith(transcript["text"])
    assert (run["status"], run["summary"]["seed_code"], run["step"] > 100) == (game.outcome, SEED, True)


def test_the_seed_is_hidden_until_the_run_ends(api):
    player = api.sign_up()
    run = player.finish(player.post("runs", PAIR), until=lambda run: run["step"] == 5)
    shown = json.dumps(
        [run, player.get("runs"), player.get(f"runs/{run['id']}/transcript"), player.get("meta/leaderboard")]
    )
    summary = player.post(f"runs/{run['id']}/abandon")["summary"]
    assert not any(secret in shown for secret in (summary["seed"], summary["seed_code"], '"seed"'))
    player.act(run, run["actions"][0], expect=409)


def test_a_repeated_or_concurrent_request_acts_once_and_pays_once(api):
    player = api.sign_up()
    with ThreadPoolExecutor(4) as pool:
        run, *twins = pool.map(lambda _: player.post("runs", PAIR | {"seed": SEED, "key": "once"}), range(4))
        assert twins == [run] * 3
        while run["actions"]:
            before = run
            if before["step"] < 5 or before["view"]["hero"]["hp"] < 12:
                run, *twins = pool.map(player.act, [before] * 4, [before["actions"][0]] * 4)
                assert twins == [run] * 3
            else:
                run = player.act(before, before["actions"][0])
            assert run["step"] == before["step"] + 1
    player.act(before, {"kind": "travel"}, expect=409)
    assert player.post(f"runs/{run['id']}/abandon").items() <= run.items()
    assert player.post("runs/offline", offline()) == run
    player.post("runs", PAIR | {"key": "once"}, expect=409)
    assert player.get("meta")["xp"] == run["summary"]["xp"] > 0
    assert [line["id"] for line in player.get("runs")] == [run["id"]]


def test_an_illegal_or_unclear_action_changes_nothing(api):
    player = api.sign_up()
    run = player.finish(player.post("runs", PAIR | {"seed": SEED}), until=lambda run: run["view"]["decision"] == "play")
    assert "end_turn" in player.act(run, {"kind": "travel"}, expect=422)["detail"]
    assert "could be any of" in player.act(run, {"kind": "play"}, expect=422)["detail"]
    player.act(run, {"kind": "end_turn", "trget": 1}, expect=422)
    player.act(run | {"step": 99}, {"kind": "end_turn"}, expect=409)
    assert player.get(f"runs/{run['id']}") == run


def test_a_run_keeps_its_content_through_a_publish(admin):
    old = admin.post("runs", PAIR | {"seed": SEED})
    admin.publish({"classes.anchor.hp": 5, "difficulties.standard.hp_percent": 900})
    new, reached = admin.post("runs", PAIR | {"seed": SEED}), offline(20)["save"]["reached"]
    assert admin.finish(old, until=lambda run: run["step"] == 20)["view"]["hero"]["hp"] == reached["hp"] > 5
    assert (new["view"]["hero"]["hp"], new["content"] == old["content"]) == (5, False)


def test_an_offline_run_is_played_again_pays_once_and_stays_off_the_leaderboard(api):
    player = api.sign_up()
    begun = player.post("runs/offline", offline(20))
    assert (begun["verified"], begun["status"], begun["step"]) == (False, "playing", 20)
    whole = offline()
    whole["save"]["state"]["ledger.run.nodes_cleared"] = 99
    run = player.post("runs/offline", whole)
    assert run == player.post("runs/offline", whole) == player.post("runs/offline", offline(20))
    assert (run["id"], run["status"]) == (begun["id"], "death")
    assert player.get(f"runs/{run['id']}/transcript")["events"] == whole["save"]["events"]
    assert 0 < player.get("meta")["xp"] == run["summary"]["xp"] < 99
    assert player.get("meta/leaderboard", seed=SEED) == []
    whole["save"]["reached"]["outcome"] = "win"
    player.post("runs/offline", whole, expect=422)
    player.post("runs/offline", offline(5, unlocks="tempered_echo"), expect=403)
    edited = paying_pack().changed(changes=WALKOVER)
    refusal = player.post("runs/offline", offline(5, content=edited), expect=404)
    assert f"The content {edited.hash} was never published on this server." in refusal["detail"]


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_an_upload_cannot_carry_on_a_verified_run_and_a_hint_unverifies_it(api):
    player = api.sign_up()
    online = player.post("runs", PAIR | {"seed": SEED})
    uploaded = player.post("runs/offline", offline())
    assert (uploaded["status"], uploaded["verified"]) == ("death", False)
    assert player.get(f"runs/{online['id']}") == online
    assert player.get("meta/leaderboard", seed=SEED) == []
    player.post(f"runs/{online['id']}/hint")
    assert not player.get(f"runs/{online['id']}")["verified"]


def test_an_offline_run_on_a_snapshot_that_was_rolled_back_is_kept_and_pays_nothing(admin):
    generous = {"quests.rift_run.rewards.currency_per_node": 1000}
    admin.publish(generous)
    content, begun = paying_pack().changed(changes=generous), admin.sign_up()
    begun.post("runs/offline", offline(0, content=content))
    admin.post("admin/publications/1/rollback", {"current": 2})
    for player in (admin, begun):
        run = player.post("runs/offline", offline(content=content))
        assert (run["status"], run["summary"]["currency"], player.get("meta")["currency"]) == ("death", 0, 0)
    assert len(begun.get("runs")) == 1
    admin.publish({"classes.drifter.hp": 5})
    assert admin.post("runs/offline", offline())["summary"]["xp"] == admin.get("meta")["xp"] > 0


def test_a_run_that_no_longer_loads_can_be_abandoned(api):
    player = api.sign_up()
    route = f"runs/{player.post('runs', PAIR)['id']}"
    with api.client.app.state.service.database.writing() as session:
        stored = session.query(StoredRun).one()
        stored.save = stored.save | {"numbering": "", "reached": {}}
    assert "other rules" in player.get(route, expect=422)["detail"]
    assert player.post(f"{route}/abandon")["status"] == "abandoned"


def test_the_leaderboard_has_each_players_best_and_keeps_chosen_seeds_apart(api, admin):
    # One short realm.
    admin.publish(WALKOVER | {"quests.rift_run.realms": [{"map": "rift"}]})
    ada, bob = api.sign_up("ada"), api.sign_up("bob")
    turns = [ada.finish(ada.post("runs", PAIR | {"difficulty": "easy"}))["summary"]["total_turns"] for _ in range(2)]
    bob.finish(bob.post("runs", PAIR | EASY))
    bob.post(f"runs/{bob.post('runs', PAIR | {'difficulty': 'easy'})['id']}/abandon")
    (best,) = bob.get("meta/leaderboard", difficulty="easy")
    assert (best["rank"], best["player"], best["status"], best["total_turns"]) == (1, "ada", "win", min(turns))
    assert [row["player"] for row in bob.get("meta/leaderboard", **EASY)] == ["bob"]


@on_shipped_game
def test_a_hero_goes_from_the_tutorial_to_the_spire_and_what_they_win_takes_effect(admin):
    line = ["iron_oath", "first_anchor", "mutinous_gate", "long_siege", "infinite_spire"]
    duel = {"name": "Duel", "transit": False, "layers": [{"encounter": "siege_echo"}]}
    admin.edit(WALKOVER | {f"quests.{key}.realms": [{"map": "duel"}] for key in line}, patch={"maps": {"duel": duel}})
    admin.publish()
    assert "bans" in admin.post("heroes", PAIR | {"name": "Ada", "class": "drifter"}, expect=422)["detail"]
    admin.post("heroes", PAIR | {"name": "Ada", "faction": "unaligned"}, expect=422)
    hero = admin.post("heroes", PAIR | {"name": "Ada"})
    sheet, going = f"heroes/{hero['id']}", {"hero_id": hero["id"], **EASY}
    admin.post("runs", PAIR | {"quest": "iron_oath"}, expect=403)
    admin.post("runs", going | {"quest": "rift_run"}, expect=403)
    admin.post("runs", going | {"quest": "first_anchor"}, expect=403)
    admin.post("runs", PAIR | {"deck": "valerii_elite_deck"}, expect=403)
    admin.post("meta/unlocks/tempered_echo", expect=409)
    admin.post("meta/unlocks/valerii_elite_deck", expect=403)
    earned = 0
    for quest in line:
        now = admin.get(sheet)
        assert now["legend"] == bool(now["orders"]) == (quest == "infinite_spire")
        ordered = [now["orders"]["quest"]] if now["orders"] else []
        assert [row["id"] for row in admin.get(f"{sheet}/quests") if row["status"] == "open"] == [quest, *ordered]
        run = admin.post("runs", going | {"quest": quest})
        admin.post("runs", going | {"quest": quest}, expect=409)
        earned += admin.finish(run)["summary"]["currency"]
    assert {"valerii_passive", "valerii_border"} <= {*admin.get(sheet)["unlocks"]}
    price = es.load_content().pack.unlocks["tempered_echo"].price
    with ThreadPoolExecutor() as pool:
        assert {purse["currency"] for purse in pool.map(admin.post, ["meta/unlocks/tempered_echo"] * 3)} == {
            earned - price
        }
    admin.post("runs", going | {"quest": "infinite_spire", "tier": 3}, expect=403)
    quest = admin.post("runs", going | {"quest": "infinite_spire", "tier": 2})
    admin("DELETE", sheet, expect=409)
    admin.post(f"runs/{quest['id']}/abandon")
    unlocks = es.load_content().pack.unlocks
    from_levels = sum(unlocks[key].max_hp for key in admin.get(sheet)["level_unlocks"])
    admin("DELETE", sheet)
    rift = admin.post("runs", PAIR | {"deck": "valerii_elite_deck"})
    assert [run["view"]["hero"]["max_hp"] for run in (quest, rift)] == [999 + 3 + from_levels, 999]
    assert "phalanx_thrust" in [card["id"] for card in rift["view"]["deck"]]


def test_a_mini_game_is_played_through_its_own_routes(admin):
    layers = [{"minigame": "stasis_field_calibration"}, {"encounter": "siege_echo"}]
    admin.edit({"quests.rift_run.realms": [{"map": "a"}]}, patch={"maps": {"a": {"name": "A", "layers": layers}}})
    admin.publish()
    run = admin.post("runs", PAIR | {"seed": SEED})
    route = f"runs/{run['id']}/minigame"
    admin.finish(run, until=lambda run: run["view"]["minigame"])
    board = admin.post(f"{route}/start")
    assert (board["type"], board["turns_left"], board["found"]) == ("StasisCalibration", 5, [])
    admin.post(f"{route}/resolve", expect=409)
    while board["status"] == "playing":
        unknown = [slot["id"] for slot in board["slots"] if slot["id"] not in board["found"] + board["ruled_out"]]
        tap = {"step": board["step"], "slot": [*board["found"], *unknown][board["position"]].upper()}
        board = admin.post(f"{route}/action", tap)
        assert admin.post(f"{route}/action", tap) == admin.get(route) == board
    assert admin.post(f"{route}/resolve") == board
    assert (board["status"], board["effects"]) == ("won", ["block_bonus:+10"])
    admin.post(f"{route}/start", expect=409)


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_a_body_with_countless_faults_is_refused_without_naming_them_all(admin):
    junk = [f"field_{number}" for number in range(5000)]
    (problem,) = admin.post("auth/login", dict.fromkeys(junk, 1), expect=422)["problems"]
    assert "it has 5,000 fields, and takes only 2" in problem
    cards = [{"rift_strike": dict.fromkeys(junk, 1)}, {"rift_strike": dict.fromkeys(junk)}, dict.fromkeys(junk, 1)]
    for patch in (dict.fromkeys(junk, 1), *({"cards": faulty} for faulty in cards)):
        refusal = admin("PATCH", "admin/draft", {"revision": 1, "patch": patch}, expect=422)
        assert refusal["detail"].endswith("... and at least 900 more")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(api, chunked):
    body = b" " * 4_000_001
    response = api.raw(
        "POST", "auth/login", {"Content-Type": "application/json"}, content=iter([body]) if chunked else body
    )
    assert (response.status_code, response.json()["detail"]) == (413, "A body may have 4,000,000 bytes.")
