"""Every route, against every role and against another player's ids."""

import json
import re
import uuid

import pytest

import echospire_sim as es
from kits.interfaces.service import PAIR, on_shipped_game

ROLES = [None, "Player", "Analyst", "Designer", "SuperAdmin"]
OPEN = "/(health|gamedata/.*|auth/(signup|login|refresh|setup))"


def least_role(method, path):
    if re.fullmatch(OPEN, path):
        return None
    if path.startswith("/admin/users"):
        return "SuperAdmin"
    if path.startswith(("/admin/", "/simulation/")):
        return "Analyst" if method == "GET" else "Designer"
    return "Player"


def routes(api):
    paths = api.client.get("/openapi.json").json()["paths"]
    return [(method.upper(), path.removeprefix("/api/v1")) for path in paths for method in paths[path]]


def test_each_route_lets_in_its_role_and_those_above_it(api, admin):
    callers = [api, api.sign_up(), admin.appoint("Analyst"), admin.appoint("Designer"), admin]
    ids = {"kind": "difficulties", "id": "nothing", "number": 9, "hash": "0" * 16, "snapshot": "0" * 16}
    # Logging out comes last.
    walked = sorted(routes(api), key=lambda route: route[1] == "/auth/logout")
    assert len(walked) > 55
    for method, path in walked:
        filled = re.sub(r"{(\w+)}", lambda found: str(ids.get(found[1], uuid.uuid4())), path)
        for role, caller in zip(ROLES, callers, strict=True):
            status = caller.raw(method, filled[1:]).status_code
            if ROLES.index(role) < ROLES.index(least_role(method, path)):
                assert status == (403 if role else 401), (method, path, role)
            else:
                assert status < 500 and status not in (401, 403), (method, path, role)


@on_shipped_game
@pytest.mark.parametrize("role", ["Player", "SuperAdmin"])
def test_another_players_heroes_and_runs_are_not_there(api, admin, role):
    owner, stranger = api.sign_up(), admin.appoint(role)
    hero = owner.post("heroes", {"name": "Ada", **PAIR})
    run = owner.post("runs", {"hero_id": hero["id"], "quest": "iron_oath"})
    bodies = {
        "actions": {"step": 0, "action": run["actions"][0]},
        "action": {"step": 0, "slot": "pylon_a"},
        "{hero_id}": {"name": "Mine"},
    }
    owned = [(method, path) for method, path in routes(api) if re.search("{(run|hero)_id}", path)]
    assert len(owned) == 14
    for method, path in owned:
        body = bodies.get(path.rpartition("/")[2])
        stranger(method, path[1:].format(run_id=run["id"], hero_id=hero["id"]), body, expect=404)
    stranger.post("runs", {"hero_id": hero["id"], "quest": "iron_oath"}, expect=404)
    save = json.loads(es.Game.new("anchor", "valerii", quest="iron_oath").save())
    stranger.post("runs/offline", {"hero_id": hero["id"], "save": save}, expect=404)
    assert stranger.get("runs") == stranger.get("runs", hero_id=hero["id"]) == stranger.get("heroes") == []
    assert (owner.get(f"runs/{run['id']}"), owner.get("heroes")) == (run, [hero])


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_the_same_key_or_the_same_upload_from_another_player_makes_a_run_of_their_own(api, pack):
    owner, stranger, game = api.sign_up(), api.sign_up(), es.Game.new("anchor", "valerii", seed=7, content=pack)
    theirs = [
        owner.post("runs", PAIR | {"key": "first"}),
        owner.post("runs/offline", {"save": json.loads(game.save())}),
    ]
    game.step(game.actions()[0])
    own = [
        stranger.post("runs", PAIR | {"key": "first"}),
        stranger.post("runs/offline", {"save": json.loads(game.save())}),
    ]
    assert len({run["id"] for run in theirs + own}) == 4
    assert {run["id"] for run in stranger.get("runs")} == {run["id"] for run in own}
    assert [owner.get(f"runs/{run['id']}") for run in theirs] == theirs
