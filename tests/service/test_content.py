import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest
from sqlalchemy import text
from sqlalchemy.exc import DatabaseError

import echospire_sim as es
from echospire_sim.ruleset.loading.sources import SECTIONS
from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.interfaces.service import on_shipped_game

CARD = "admin/draft/cards/rift_strike"
NEW_CARD = {
    "name": "<b>Ü</b>",
    "type": "skill",
    "rarity": "common",
    "cost": 1,
    "effects": [{"do": "block", "amount": 4}],
}


def with_cost(record, cost):
    return {"version": record["version"], "data": record["data"] | {"cost": cost}}


@on_shipped_game
def test_the_shipped_game_is_the_first_snapshot(api):
    shipped, response = es.load_content(), api.raw("GET", "gamedata/snapshot")
    assert (response.json()["hash"], response.json()["content"]) == (shipped.hash, shipped.snapshot())
    assert api.raw("GET", "gamedata/snapshot", {"If-None-Match": response.headers["ETag"]}).status_code == 304
    assert [kind for kind in SECTIONS if not api.get(f"gamedata/{kind}")["records"]] == ["run_rules"]
    schemas = {effect["id"]: effect["parameters"] for effect in api.get("gamedata/effects")}
    jsonschema.validate({"do": "block", "amount": 4}, schemas["block"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"do": "block", "amount": 4, "card": "x"}, schemas["block"])


def test_an_edit_is_audited_by_field_and_is_live_only_once_published(api, admin):
    first, card = api.get("gamedata/snapshot"), admin.get(CARD)
    edited = admin.put(CARD, with_cost(card, 2))
    assert (edited["version"], edited["uuid"], edited["created_at"]) == (2, card["uuid"], card["created_at"])
    assert edited["updated_at"] > card["updated_at"]
    (row,) = admin.get("admin/audit", kind="cards")
    assert [row[name] for name in ("record", "field", "old", "new", "user_name")] == [
        "rift_strike",
        "cost",
        1,
        2,
        "root",
    ]
    assert [found["id"] for found in admin.get("admin/draft")["differences"]] == ["rift_strike"]
    assert api.get("gamedata/snapshot") == first
    admin.post("admin/publications", {"revision": 1}, expect=409)
    published = admin.post("admin/publications", {"revision": 2})
    assert published["hash"] == es.load_content(PACK, changes="cards.rift_strike.cost=2").hash
    assert admin.post("admin/publications", {"revision": 2}) == published
    assert api.get("gamedata/changes", since=first["hash"])["changed"] == {"cards": {"rift_strike": edited["data"]}}
    assert api.get(f"gamedata/snapshots/{first['hash']}") == first


def test_a_record_is_made_deleted_and_brought_back(api, admin):
    made = admin.post("admin/draft/cards", {"id": "New-Wall", "data": NEW_CARD})
    assert (made["id"], made["version"], made["text"]) == ("new_wall", 1, ["Gain 4 Block."])
    admin.post("admin/draft/cards", {"id": "new_wall", "data": NEW_CARD}, expect=409)
    with_it = admin.publish()["hash"]
    admin("DELETE", "admin/draft/cards/new_wall", version=1)
    admin.get("admin/draft/cards/new_wall", expect=404)
    admin.publish()
    assert api.get("gamedata/changes", since=with_it)["removed"] == {"cards": ["new_wall"]}
    admin.post("admin/draft/cards/new_wall/rollback", {"version": 2, "to_version": 1})
    assert [row["data"] for row in admin.get("admin/draft/cards/new_wall/versions")] == [
        made["data"],
        None,
        made["data"],
    ]


def test_bad_content_gets_the_command_lines_message_and_changes_nothing(admin):
    card = admin.get(CARD)
    data = card["data"] | {"effects": [{"do": "status", "status": "echolock", "amount": 1}]}
    (problem,) = admin.put(CARD, {"version": 1, "data": data}, expect=422)["problems"]
    change = "cards.rift_strike.effects=[{do: status, status: echolock, amount: 1}]"
    ran = echospire("content", "check", "--content", PACK, "--set", change)
    assert problem.rpartition(": ")[2] == ran.err.strip().rpartition(": ")[2] != ""
    assert "rift_strike" in admin("DELETE", CARD, version=1, expect=422)["detail"]
    admin("DELETE", "admin/draft/rules/rules", version=1, expect=422)
    assert (admin.get(CARD), admin.revision) == (card, 1)


def test_of_two_edits_to_one_record_one_is_a_conflict_and_other_records_go_through(admin):
    card, other = admin.get(CARD), admin.get("admin/draft/cards/hazard_guard")
    edits = [
        (CARD, with_cost(card, 2)),
        (CARD, with_cost(card, 3)),
        ("admin/draft/cards/hazard_guard", with_cost(other, 3)),
    ]
    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(lambda edit: admin.raw("PUT", edit[0], json=edit[1]).status_code, edits))
    assert statuses in ([200, 409, 200], [409, 200, 200])
    assert admin.get(CARD)["data"]["cost"] == 2 + statuses.index(200)
    admin("PATCH", "admin/draft", {"revision": 1, "changes": {"cards.rift_strike.cost": 0}}, expect=409)
    assert admin("PATCH", "admin/draft", {"revision": 1, "changes": {"classes.anchor.hp": 5}})["revision"] == 4


def test_a_sheet_goes_out_and_back_without_undoing_a_later_edit(admin):
    exported = admin.raw("GET", "admin/csv/cards")
    seen = {"revision": exported.headers["Draft-Revision"]}

    def sent(sheet, **more):
        return admin.raw("POST", "admin/csv/cards", content=sheet, params=seen | more)

    assert sent(exported.content).json()["differences"] == []
    sheet = "\ufeffId;Cost\r\nrift_strike;2\r\n".encode()
    assert len(sent(sheet, dry_run=True).json()["differences"]) == admin.revision == 1
    assert sent(sheet).json()["revision"] == 2
    assert sent(exported.content).status_code == 409
    assert "cards.csv:2" in sent(b"id,cost\nhazard_guard,lots").json()["detail"]
    assert admin.raw("POST", "admin/csv/rules", content=sheet, params=seen).status_code == 422
    assert admin.get(CARD)["data"]["cost"] == 2


def test_a_rollback_publishes_again_and_keeps_history_and_unpublished_work(api, admin):
    first = api.get("gamedata/snapshot")["hash"]
    second = admin.publish({"cards.rift_strike.cost": 2})["hash"]
    admin.edit({"classes.anchor.hp": 5})
    admin.post("admin/publications/1/rollback", {"current": 1}, expect=409)
    admin.post("admin/publications/1/rollback", {"current": 2})
    assert [row["hash"] for row in admin.get("admin/publications")] == [first, second, first]
    assert api.get("gamedata/snapshot")["hash"] == first
    assert [found["id"] for found in admin.get("admin/diff")] == ["anchor"]
    assert [found["id"] for found in admin.get("admin/diff", old=1, new=2)] == ["rift_strike"]
    assert admin.get("admin/diff", old=3, new=first) == []
    for missing, what in ((4, "publication"), ("1" * 16, "snapshot")):
        assert admin.get("admin/diff", old=missing, expect=404)["detail"] == f"There is no such {what}."


@on_shipped_game
def test_an_export_is_a_content_folder_and_a_draft_is_not_public(api, admin, tmp_path):
    hash = admin.edit(patch={"cards": {"new_wall": NEW_CARD}})["hash"]
    zipfile.ZipFile(io.BytesIO(admin.raw("GET", "admin/export/draft").content)).extractall(tmp_path / "pack")
    assert es.load_content(tmp_path / "pack").hash == hash
    admin.post("simulation/jobs", {"kind": "sweep", "content": "draft", "runs": 1, "policies": ["heuristic"]})
    api.get(f"gamedata/snapshots/{hash}", expect=404)
    api.get("gamedata/changes", since=hash, expect=404)


def test_the_database_refuses_to_change_history(api):
    database = api.client.app.state.service.database
    for statement in ("UPDATE audit SET field = ''", "DELETE FROM audit", "DELETE FROM versions"):
        with pytest.raises(DatabaseError, match="history cannot be changed"), database.writing() as session:
            session.execute(text(statement))
