"""A server of a later release sends fields that this one does not know. Ours still refuses them in a request."""

import json

import httpx2
import pytest

import echospire_sim as es
from echospire_sim.api.client.connection import Connection
from echospire_sim.api.client.designer import DesignerApi
from echospire_sim.api.client.player import PlayerApi
from echospire_sim.api.errors import RefusedError
from echospire_sim.api.models.runs import NewRun
from echospire_sim.client.storage.server_content import read_snapshot
from kits.fights import frozen_pack
from kits.interfaces.client import PASSWORD, WALKOVER, Wire, in_event_loop, one_node, online, start
from kits.interfaces.service import PAIR, Api, in_process

NOVEL = {"novel": {"since": [2]}}
# Their keys are ids and not fields.
TABLES = {"statuses", "cooldowns", "abilities", "objectives", "upgraded", "won", "splice_prices", "slots", "players"}


def with_more(data, is_table=False):
    if isinstance(data, list):
        return [*map(with_more, data)]
    if not isinstance(data, dict):
        return data
    return {name: with_more(part, name in TABLES) for name, part in data.items()} | ({} if is_table else NOVEL)


def later_content(snapshot):
    cards = snapshot["cards"]
    with_effects = next(card for card in cards.values() if card.get("effects") and card.get("upgrade"))
    for holder in (snapshot, snapshot["rules"], with_effects, with_effects["effects"][0], with_effects["upgrade"]):
        holder |= NOVEL
    return snapshot


class LaterWire(Wire):
    async def handle_async_request(self, request):
        response = await super().handle_async_request(request)
        if not (sent := await response.aread()):
            return response
        answer = json.loads(sent)
        if "gamedata/snapshot" in request.url.path:
            answer |= {"content": later_content(answer["content"])} | NOVEL
        elif "gamedata/changes" in request.url.path:
            answer["changed"] |= {"novel": {"first": NOVEL}}
        else:
            answer = with_more(answer)
        if "events" in answer:
            answer["events"].append({"kind": "novel", "turn": 1, "body": "hero"})
        headers = {"content-type": response.headers["content-type"]}
        return httpx2.Response(response.status_code, headers=headers, content=json.dumps(answer))


@pytest.fixture(scope="module")
def admin(tmp_path_factory):
    data = tmp_path_factory.mktemp("server")
    with in_process({"data": data, "plays_jobs": False}, frozen_pack()) as api:
        admin, short = api.first_admin(data), one_node({"nodes": {"skirmish": 1}})
        short["quests"]["trial"]["rewards"] = {"xp": 40}
        # A hero needs a campaign.
        short["quests"]["drill"] = short["quests"]["trial"] | {"mode": "campaign"}
        admin.edit({path: int(value) for path, value in (change.split("=") for change in WALKOVER)}, patch=short)
        admin.publish()
        yield admin


async def connected(wire):
    connection = Connection(httpx2.AsyncClient(transport=wire, base_url="http://127.0.0.1:8000"))
    await connection.log_in("root", PASSWORD)
    return connection


@in_event_loop
async def test_the_typed_client_reads_the_same_with_unknown_fields_at_every_depth(admin):
    ours, later = [await connected(wire(admin)) for wire in (Wire, LaterWire)]
    run, decisions = await PlayerApi(later).start(NewRun.model_validate(PAIR | {"quest": "rift_run"})), set()
    while run.actions and not {"play", "reward"} <= decisions:
        plain, hint = await PlayerApi(ours).run(run.id), await PlayerApi(later).hint(run.id)
        assert (run.view, run.actions) == (plain.view, plain.actions)
        decisions.add(run.view.decision)
        run = await PlayerApi(later).act(run.id, run.step, hint.action)
    assert {"play", "reward"} <= decisions
    await PlayerApi(later).create_hero("Ada", *PAIR.values())
    for calls, name in [
        (PlayerApi, "heroes"),
        (PlayerApi, "purse"),
        (DesignerApi, "users"),
        (DesignerApi, "publications"),
    ]:
        assert await getattr(calls(later), name)() == await getattr(calls(ours), name)() != []
    with pytest.raises(RefusedError, match="out of range"):
        await DesignerApi(later).preview(("cards", "new"), {"name": "A", "type": "skill", "rarity": "rare", "cost": -1})


def test_the_server_still_refuses_an_unknown_field_at_any_depth(admin):
    run = admin.post("runs", PAIR)
    admin.post("runs", PAIR | NOVEL, expect=422)
    assert "action.novel" in admin.act(run, run["actions"][0] | NOVEL, expect=422)["detail"]


def test_only_what_is_unknown_is_left_out_of_a_snapshot():
    content = es.load_content()
    read = read_snapshot(json.dumps(later_content(content.snapshot())))
    assert (read.content.hash, read.is_whole) == (content.hash, False)
    assert read_snapshot(content.snapshot_json).is_whole
    with pytest.raises(es.InputError, match="Upgrade"):
        read_snapshot(json.dumps(content.snapshot() | {"format": 99}))


@in_event_loop
async def test_the_terminal_game_plays_online_and_offline_and_keeps_the_snapshot_whole(admin, tmp_path):
    wire = LaterWire(admin)
    async with online(tmp_path, wire, seed="7") as person:
        await person.sign_up("ada")
        await start(person)
        await person.play_until()
        assert "Victory" in await person.screen()
        admin.publish({"classes.drifter.hp": 71})
        await person.press("enter")
        link = person.app.lobby.link
    assert "novel" in json.loads((link.folder / "snapshots" / f"{link.profile.published}.json").read_text())["rules"]
    wire.is_cut = True
    async with online(tmp_path, wire, seed="8") as person:
        assert "upgrade this game" in " ".join((await person.screen()).split())
        await person.press("n", "enter", "1")
        wire.is_cut = False
        await person.play_until()
        assert "Played offline, and synced" in await person.screen()
    ada = Api(admin.client, admin.post("auth/login", {"name": "ada", "password": PASSWORD}))
    assert ada.get("meta")["xp"] == 80
