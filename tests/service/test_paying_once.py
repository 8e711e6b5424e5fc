"""One playthrough pays an account once, however it reaches the server."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

import echospire_sim as es
from kits.careers import Recruit, career, quest
from kits.fights import frozen_pack
from kits.interfaces.service import PAIR, empty_store, in_process, named

SEED = 7
REWARDS = {"xp": 100, "currency": 50, "xp_per_node": 10, "currency_per_node": 1}
# Of four nodes and a win.
WHOLE = (140, 54)


def marches():
    """A Rift Run and a quest of two fights, a Sanctuary and a fight. The enemy dies whatever the hero does."""
    patch, fight = career(), {"encounter": "pushover"}
    layers = [fight, fight, {"nodes": {"sanctuary": 1}, "width": [1, 1]}, fight]
    patch["maps"]["march"] = {"name": "March", "transit": False, "layers": layers}
    march = {"realms": [{"map": "march", "realms": []}], "rewards": REWARDS}
    patch["unlocks"]["banner"] = {"name": "Banner", "type": "border"}
    patch["quests"] |= {
        "march": quest("March") | march | {"rewards": REWARDS | {"unlocks": ["banner"]}},
        "quick_march": quest("Quick March", "rift_run") | march,
    }
    for key in ("patrol", "raid"):
        patch["quests"][key] |= march
    return patch


@pytest.fixture(scope="module")
def admin(store, tmp_path_factory):
    with empty_store(store, tmp_path_factory.mktemp("data")) as settings, in_process(settings, frozen_pack()) as api:
        admin = api.first_admin(settings["data"])
        admin.post("admin/publications", {"revision": admin.edit(patch=marches())["revision"]})
        yield admin


@pytest.fixture(scope="module")
def content():
    return frozen_pack().changed([marches()])


@pytest.fixture
def player(admin):
    return admin.sign_up()


def played(content, quest="quick_march", nodes=99, rests=False, seed=SEED, **options):
    """It takes the last action on offer, except that one that `rests` takes a service of the Sanctuary."""
    game = es.Game.new(*PAIR.values(), seed, quest=quest, content=content, **options)
    while not game.over and game.summary()["nodes_cleared"] < nodes:
        game.step(game.actions()[0 if rests and game.view()["decision"] == "sanctuary" else -1])
    return game


def upload(player, game, hero=None, expect=None):
    return player.post("runs/offline", {"save": json.loads(game.save()), "hero_id": hero and hero.id}, expect=expect)


def start(player, **asked):
    return player.post("runs", PAIR | {"quest": "quick_march", "seed": SEED} | asked)


def follow(player, run, game, short_by=0):
    """Takes the game's actions online, for as long as the run takes any."""
    run, again = player.get(f"runs/{run['id']}"), es.Game.of(game.content, game.spec, game.seed)
    for step, code in enumerate(game.codes[: len(game.codes) - short_by]):
        if step == run["step"] and run["actions"]:
            run = player.act(run, named(next(action for action in again.actions() if action.code == code)))
        again.step(code)
    return run


def abandon(player, run):
    return player.post(f"runs/{run['id']}/abandon")


def purse(player):
    """The runs' summaries must add up to it."""
    summaries, held = [run["summary"] for run in player.get("runs") if run["summary"]], player.get("meta")
    assert all(held[name] == sum(summary[name] for summary in summaries) for name in ("xp", "currency"))
    return held["xp"], held["currency"]


def test_a_run_that_was_uploaded_and_then_finished_online_says_which_was_paid(player, content):
    game, online = played(content), start(player)
    uploaded = upload(player, game)
    summary = follow(player, online, game)["summary"]
    assert purse(player) == WHOLE
    assert (summary["outcome"], summary["xp"], summary["currency"]) == ("win", 0, 0)
    assert summary["already_paid"] == {"run_id": uploaded["id"], "xp": 140, "currency": 54}
    assert "already_paid" not in uploaded["summary"]


WAYS = {
    "online": lambda player, whole, part: follow(player, start(player), whole),
    "upload": lambda player, whole, part: upload(player, whole),
    "abandon": lambda player, whole, part: abandon(player, follow(player, start(player), part)),
    "abandon_upload": lambda player, whole, part: abandon(player, upload(player, part)),
}


def test_any_order_of_playing_uploading_and_abandoning_pays_the_whole_once(admin, content):
    whole, part = played(content), played(content, nodes=2)
    for order in permutations(WAYS, 2):
        player = admin.sign_up()
        for way in order * 2:
            WAYS[way](player, whole, part)
        assert purse(player) == (WHOLE if {"online", "upload"} & {*order} else (20, 2)), order
        upload(player, whole)
        assert purse(player) == WHOLE, order


def test_requests_that_race_pay_once(admin, content):
    whole = played(content)
    for _ in range(3):
        player = admin.sign_up()
        runs = [follow(player, start(player), whole, short_by=1) for _ in range(4)]
        player.post(f"runs/{runs[0]['id']}/hint")
        calls = [(upload, whole)] * 2 + [(abandon, runs[1])] + [(finish_at_once, run) for run in runs]
        with ThreadPoolExecutor(len(calls)) as pool:
            [future.result() for future in [pool.submit(call, player, given) for call, given in calls]]
        assert purse(player) == WHOLE


def finish_at_once(player, run):
    move = {"step": run["step"], "action": run["actions"][-1]}
    assert player.raw("POST", f"runs/{run['id']}/actions", json=move).status_code in (200, 409)


def test_another_hero_gets_no_xp_unlock_or_quest_from_the_same_playthrough(player, content):
    game, (first, online, offline) = played(content, "march"), (Recruit(player) for _ in range(3))
    begun = online.start("march", seed=SEED)
    upload(player, game, first)
    summary = follow(player, begun, game)["summary"]
    upload(player, game, offline)
    kept = [[hero.sheet[name] for name in ("xp", "won", "unlocks")] for hero in (first, online, offline)]
    assert kept == [[140, {"march": 1}, ["banner"]], [0, {}, []], [0, {}, []]]
    assert (purse(player), summary["unlocked"], summary["level"]) == (WHOLE, [], 1)


def test_an_upload_does_not_finish_another_heros_run(player, content):
    waiting, offline = Recruit(player), Recruit(player)
    begun = upload(player, played(content, "march", nodes=1), waiting)
    assert upload(player, played(content, "march"), offline)["hero_id"] == offline.id
    assert (player.get(f"runs/{begun['id']}"), waiting.sheet["xp"], offline.sheet["xp"]) == (begun, 0, 140)


def test_an_upgrade_that_the_first_payment_gave_does_not_make_it_another_playthrough(player, content):
    hero = Recruit(player)
    upload(player, played(content, "march"), hero)
    stronger = played(content, "march", unlocks="grit")
    upload(player, stronger, hero)
    assert follow(player, hero.start("march", seed=SEED), stronger)["status"] == "win"
    assert (purse(player), hero.sheet["xp"]) == (WHOLE, 140)


def test_nor_does_another_snapshot_unless_it_ends_otherwise(api, settings):
    admin, patch = api.first_admin(settings["data"]), marches()
    admin.edit(patch=patch)
    deadly = {"difficulties.standard.hp_percent": 10_000}
    games = []
    for changes in (deadly, {"difficulties.standard.hp_percent": 100}, {"classes.drifter.hp": 77}):
        admin.publish(changes)
        games.append(played(frozen_pack().changed([patch], changes), "drill"))
    hero = Recruit(admin)
    ended = [upload(admin, game, hero) for game in games]
    assert games[0].codes == games[1].codes == games[2].codes
    assert [(run["status"], run["summary"]["xp"]) for run in ended] == [("death", 0), ("win", 100), ("win", 0)]


def test_runs_that_part_ways_are_each_paid_from_there(player, content):
    upload(player, played(content))
    summary = upload(player, played(content, rests=True))["summary"]
    assert (summary["xp"], summary["already_paid"]["xp"], purse(player)) == (120, 20, (260, 106))


def test_another_seed_difficulty_deck_or_account_is_paid_in_full(admin, player, content):
    hero = Recruit(player)
    others = [{}, {"seed": SEED + 1}, {"difficulty": "easy"}, {"unlocks": "drill_kit"}]
    games = [played(content, "march", **other) for other in others]
    assert [upload(player, game, hero)["summary"]["xp"] for game in games] == [140] * 4
    stranger = admin.sign_up()
    assert upload(stranger, games[0], Recruit(stranger))["summary"]["xp"] == 140


@pytest.fixture
def legend(player, content):
    """With orders that were begun and given up, and the whole game that their seed makes."""
    hero = Recruit(player)
    hero.play("drill")
    ordered = hero.sheet["orders"]["quest"]
    seed = abandon(player, hero.start(ordered))["summary"]["seed"]
    return hero, ordered, lambda **options: played(content, ordered, seed=seed, unlocks="grit", **options)


def test_orders_that_are_given_up_again_and_again_pay_each_node_once(player, legend):
    hero, ordered, game = legend
    earned = [abandon(player, follow(player, hero.start(ordered), game(nodes=nodes))) for nodes in (2, 2, 1, 3)]
    earned.append(follow(player, hero.start(ordered), game()))
    assert [run["summary"]["xp"] for run in earned] == [20, 0, 0, 10, 110]
    assert (hero.sheet["orders"]["number"], hero.sheet["xp"]) == (2, 100 + 140)


@pytest.mark.parametrize("is_ranked", [True, False])
def test_orders_cannot_be_carried_on_or_finished_by_an_upload(player, legend, is_ranked):
    hero, ordered, game = legend
    route = f"runs/{hero.start(ordered)['id']}"
    if not is_ranked:
        player.post(f"{route}/hint")
    before = player.get(route), hero.sheet, purse(player)
    for save in (game(), game(nodes=1)):
        for whose in (hero, None, Recruit(player)):
            assert "only as orders" in upload(player, save, whose, expect=403)["detail"]
    assert (player.get(route), hero.sheet, purse(player)) == before
    assert follow(player, before[0], game())["verified"] == is_ranked
    name, seed = player.get("auth/me")["name"], str(game().seed)
    boards = [player.get("meta/leaderboard", quest=ordered, **chosen) for chosen in ({}, {"seed": seed})]
    assert [name in [row["player"] for row in board] for board in boards] == [False, is_ranked]
