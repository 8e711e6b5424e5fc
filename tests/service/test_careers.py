"""What a hero's level gives and opens, and the orders that follow a campaign."""

import json

import pytest

import echospire_sim as es
from echospire_sim.service.play.orders import close_orders, current_orders
from echospire_sim.service.storage.tables import StoredHero
from kits.careers import TEMPLATES, Recruit, career, publish_career
from kits.fights import frozen_pack
from kits.interfaces.service import PAIR, empty_store, in_process


@pytest.fixture(scope="module")
def server(store, tmp_path_factory):
    with empty_store(store, tmp_path_factory.mktemp("data")) as settings, in_process(settings, frozen_pack()) as api:
        publish_career(api.first_admin(settings["data"]))
        yield api


@pytest.fixture(scope="module")
def content():
    return frozen_pack().changed([career()])


@pytest.fixture
def hero(server):
    return Recruit(server.sign_up())


def upload(hero, content, expect=None, **options):
    save = json.loads(es.Game.new(*PAIR.values(), seed=1, content=content, **options).save())
    return hero.player.post("runs/offline", {"save": save, "hero_id": hero.id}, expect=expect)


def test_a_level_begins_at_its_total_and_its_upgrade_is_that_heros_alone(hero):
    first = hero.play("drill")
    assert (first["summary"]["level_before"], first["summary"]["level"]) == (1, 2)
    assert [hero.sheet[name] for name in ("xp", "level", "next_level_xp", "level_unlocks")] == [100, 2, 200, ["grit"]]
    runs = hero.start("drill"), Recruit(hero.player).start("drill"), hero.player.post("runs", PAIR)
    assert [run["view"]["hero"]["max_hp"] - first["view"]["hero"]["max_hp"] for run in runs] == [7, 0, 0]


def test_a_quest_and_a_deck_wait_for_their_level(hero, content):
    hero.play("drill")
    assert [hero.board["veterans_only"][name] for name in ("status", "highest_tier")] == ["locked", 0]
    assert "opens at level 3" in hero.start("veterans_only", expect=403)["detail"]
    upload(hero, content, quest="veterans_only", expect=403)
    upload(hero, content, quest="drill", unlocks="drill_kit", expect=403)
    hero.start("drill", deck="drill_kit", expect=403)
    hero.play("drill")
    assert hero.board["veterans_only"]["status"] == "open"
    assert [card["id"] for card in hero.play("veterans_only", deck="drill_kit")["view"]["deck"]].count("iron_will") == 2
    upload(hero, content, quest="drill", unlocks=["grit", "drill_kit"])


def test_a_purchase_waits_for_the_level_that_all_of_the_accounts_heroes_make(hero):
    hero.play("drill")
    assert "sold from level 3" in hero.player.post("meta/unlocks/medal", expect=409)["detail"]
    assert "given it at level 2" in hero.player.post("meta/unlocks/grit", expect=403)["detail"]
    Recruit(hero.player).play("drill")
    purse = hero.player.post("meta/unlocks/medal")
    assert (purse["level"], purse["currency"], hero.sheet["level"]) == (3, 90, 2)


def test_orders_climb_with_a_win_fall_with_a_loss_and_never_come_twice_running(hero):
    assert hero.sheet["orders"] is None
    hero.start("patrol", expect=403)
    hero.play("drill")
    issued, seeds = [], set()
    for difficulty, status in [("hard", "death"), ("easy", "win"), ("easy", "win"), ("hard", "death"), ("easy", "win")]:
        issued.append(orders := hero.sheet["orders"])
        assert hero.board.keys() & TEMPLATES == {orders["quest"]}
        run = hero.play(orders["quest"], difficulty=difficulty)
        assert (run["status"], run["summary"]["tier"]) == (status, orders["tier"])
        seeds.add(run["summary"]["seed"])
    assert [(orders["number"], orders["tier"]) for orders in issued] == [(1, 1), (2, 1), (3, 3), (4, 5), (5, 4)]
    assert [orders["quest"] for orders in issued[:4]] in ([*TEMPLATES] * 2, [*reversed(TEMPLATES)] * 2)
    assert len(seeds) == 5


def test_orders_cannot_be_chosen(hero, content):
    hero.play("drill")
    orders = hero.sheet["orders"]
    (other,) = {*TEMPLATES} - {orders["quest"]}
    assert f"orders are {orders['quest']} at tier 1" in hero.start(other, expect=403)["detail"]
    hero.start(orders["quest"], tier=2, expect=403)
    hero.start(orders["quest"], seed=1, expect=422)
    assert "taken online" in upload(hero, content, quest=orders["quest"], expect=403)["detail"]
    assert hero.sheet["orders"] == orders


def test_abandoned_orders_stand_with_their_seed_and_leave_the_open_leaderboard(hero):
    hero.play("drill")
    orders = hero.sheet["orders"]
    given_up = hero.player.post(f"runs/{hero.start(orders['quest'])['id']}/abandon")
    assert hero.sheet["orders"] == orders | {"attempts": 1}
    seed = hero.play(orders["quest"])["summary"]["seed"]
    assert seed == given_up["summary"]["seed"]
    name = hero.player.get("auth/me")["name"]
    boards = [hero.player.get("meta/leaderboard", quest=orders["quest"], **chosen) for chosen in ({}, {"seed": seed})]
    assert [name in [row["player"] for row in board] for board in boards] == [False, True]


def drawn(content, secret, xp):
    hero = StoredHero(class_id="anchor", faction_id="valerii", xp=xp, won={"drill": 1}, secret=secret)
    for _ in range(30):
        hero.orders = current_orders(content, hero)._asdict()
        yield hero.orders["quest"]
        close_orders(content, hero, True)


def test_the_draw_follows_the_heros_secret_and_the_templates_open_to_them(content):
    ada, again, bob = ([*drawn(content, secret, 900)] for secret in ("ada", "ada", "bob"))
    assert ada == again != bob
    assert (ada.count("crusade"), {*ada}) == (15, {"crusade", *TEMPLATES})
    assert {*drawn(content, "ada", 899)} == {*TEMPLATES}
