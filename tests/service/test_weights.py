"""A server keeps its pack's weights, and gives them only to those who need them."""

import io
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx2
import pytest

import echospire_sim as es
from echospire_sim.api.client.connection import Connection
from echospire_sim.api.client.designer import DesignerApi
from echospire_sim.api.client.player import PlayerApi
from echospire_sim.api.models.accounts import Tokens
from echospire_sim.ruleset.loading.players import SHIPPED_PLAYERS, PlayerFile
from echospire_sim.service.context import ServerContext
from echospire_sim.service.settings import Settings
from kits.fights import PACK
from kits.interfaces.client import Wire, in_event_loop
from kits.interfaces.service import in_process
from kits.weights import FEW, other_weights, pack_with, played, runs_of

JOBS = "simulation/jobs"


@pytest.fixture
def folder(tmp_path):
    return pack_with(tmp_path / "pack")


@pytest.fixture
def api(settings, folder):
    """Of a server that was started on the pack, and that plays no job until a test starts its runner."""
    with in_process(settings | {"content": str(folder), "plays_jobs": False}) as api:
        yield api


def anchor(version):
    return {"anchor": PlayerFile(other_weights(version), "").hash}


def upload(admin, data, hero="anchor", revision=None):
    return admin.raw("PUT", f"admin/players/{hero}", content=data, params={"revision": revision or admin.revision})


def exported(admin, snapshot, **query):
    archive = zipfile.ZipFile(io.BytesIO(admin.raw("GET", f"admin/export/{snapshot}", params=query).content))
    return archive.read("players/anchor.json")


@contextmanager
def listening(api, hidden=None):
    """The server at a URL, and the paths that it is asked for. Those with `hidden` in them get 404."""
    asked = []

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            reply = api.client.get("/nowhere" if hidden and hidden in self.path else self.path)
            self.send_response_only(reply.status_code)
            self.end_headers()
            self.wfile.write(reply.content)

    with HTTPServer(("127.0.0.1", 0), Relay) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


def test_they_last_through_edits_publications_and_rollbacks(admin):
    second = admin.publish({"classes.anchor.hp": 77})
    assert (second["players"], admin.get("admin/draft")["retrained"]) == (anchor(0), [])
    assert upload(admin, other_weights(1)).json()["retrained"] == ["anchor"]
    assert admin.get(f"gamedata/snapshots/{second['hash']}/players") == anchor(0)
    third = admin.publish()
    assert (third["number"], third["hash"], third["players"]) == (3, second["hash"], anchor(1))
    assert admin.get(f"gamedata/snapshots/{second['hash']}/players") == anchor(1)
    assert exported(admin, second["hash"], publication=2) == other_weights()
    assert admin.get("admin/publications/1/rollback")["retrained"] == ["anchor"]
    back = admin.post("admin/publications/1/rollback", {"current": 3})
    assert (back["players"], back["kept"], admin.get("admin/draft")["players"]) == (anchor(0), [], anchor(0))
    rows = admin.get("admin/audit", kind="players")
    assert [(row["action"], {"anchor": row["new"]}) for row in rows] == [("rollback", anchor(0)), ("edit", anchor(1))]


def test_a_rollback_leaves_the_drafts_unpublished_weights(admin):
    upload(admin, other_weights(1))
    admin.publish()
    newest = upload(admin, SHIPPED_PLAYERS.files["anchor"].data).json()["players"]
    planned = admin.get("admin/publications/1/rollback")["kept"]
    assert admin.post("admin/publications/1/rollback", {"current": 2})["kept"] == planned
    assert [(kept["kind"], kept["id"]) for kept in planned] == [("players", "anchor")]
    assert admin.get("admin/draft")["players"] == newest


def test_an_upload_can_be_taken_back(admin):
    for hero in ("anchor", "drifter"):
        upload(admin, other_weights(1), hero)
    assert admin("DELETE", "admin/players/drifter", revision=admin.revision)["players"] == anchor(1)
    assert admin("DELETE", "admin/players/anchor", revision=admin.revision)["players"] == anchor(0)
    assert admin.get("admin/draft")["retrained"] == []


def test_bad_weights_are_refused_and_change_nothing(admin):
    before = admin.get("admin/draft")
    for reply, status, message in (
        (upload(admin, other_weights(1)[:-99]), 422, "players/anchor.json: is damaged or cut short"),
        (upload(admin, other_weights(1), "ancor"), 422, "Did you mean 'anchor'?"),
        (upload(admin, other_weights(1), revision=9), 409, "The draft is at revision 1, not 9"),
    ):
        assert reply.status_code == status and message in reply.json()["detail"]
    assert admin.get("admin/draft") == before


def test_a_job_plays_with_the_weights_that_it_was_queued_with(admin, folder, settings, tmp_path):
    admin.post(JOBS, {"kind": "compare", **FEW}, expect=422)
    upload(admin, other_weights(1))
    admin.post(JOBS, {"kind": "compare", **FEW, "policies": ["heuristic"]}, expect=422)
    job = admin.post(JOBS, {"kind": "compare", **FEW})
    upload(admin, other_weights())
    admin.client.app.state.service.runner.start()
    assert admin.ended(job)["error"] is None
    results = es.open_results(settings["data"] / "results" / job["id"])
    assert [variant.players for variant in results.manifest.experiment.variants.values()] == [anchor(0), anchor(1)]
    assert runs_of(results, variant="base") == runs_of(played(tmp_path / "out", folder))


def test_jobs_take_every_level_and_only_those_are_given_weights(admin):
    queue = admin.client.app.state.service.runner._queue
    for policies, heroes in ((["novice", "regular", "expert", "expert:50"], ["anchor"]), (["search:9"], [])):
        admin.post(JOBS, {"kind": "sweep", **FEW, "policies": policies})
        assert list(queue.take().players) == heroes
    admin.post(JOBS, {"kind": "sweep", "policies": ["regular:50"]}, expect=422)
    refusal = admin.post(JOBS, {"kind": "sweep", **FEW, "policies": ["expert:1000000"], "runs": 126}, expect=422)
    assert "counts as 5,040,000 runs" in refusal["detail"]


def test_a_servers_url_is_content_whose_weights_are_fetched_only_if_needed(api, admin):
    upload(admin, SHIPPED_PLAYERS.files["drifter"].data, "drifter")
    admin.publish({"classes.anchor.hp": 77})
    with listening(api) as (url, asked):
        content = es.load_content(url, changes={"classes.anchor.hp": 78})
        assert asked == ["/api/v1/gamedata/snapshot"]
        upload(admin, other_weights(1))
        admin.publish({"classes.anchor.hp": 79})
        assert (content.players["anchor"].data, set(content.own_players)) == (other_weights(), {"anchor", "drifter"})
        assert [path.rpartition("/")[2] for path in asked[1:]] == ["players", "anchor"]
    with listening(api, hidden="/players") as (url, _):
        assert es.load_content(url).own_players == {}
    assert set(api.get("gamedata/snapshot")) == {"hash", "content", "text"}


@in_event_loop
async def test_the_typed_client_sends_and_fetches_them(api, admin):
    http = httpx2.AsyncClient(transport=Wire(api), base_url="http://127.0.0.1:8000")
    designer, player = DesignerApi(Connection(http, Tokens(**admin.tokens))), PlayerApi(Connection(http))
    await designer.replace_weights("anchor", other_weights(1), 1)
    assert (await designer.revert_weights("anchor", 2)).retrained == []
    draft = await designer.replace_weights("anchor", other_weights(1), 3)
    assert await player.weights(draft.hash, "anchor") == other_weights()
    await designer.publish(draft.revision, "")
    assert (await player.players(draft.hash), await player.weights(draft.hash, "anchor")) == (
        anchor(1),
        other_weights(1),
    )


def test_only_a_new_server_takes_a_pack_and_only_with_sound_weights(settings, folder, tmp_path, caplog):
    with pytest.raises(es.InputError, match=r"anchor\.json: is empty"):
        ServerContext(Settings(**settings, content=str(pack_with(tmp_path / "damaged", anchor=b""))))
    for pack, is_ignored in ((folder, False), (folder, False), (PACK, True)):
        ServerContext(Settings(**settings, content=str(pack))).close()
        assert ("--content: is not used" in caplog.text) == is_ignored
