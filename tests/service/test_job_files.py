"""The size of a job's results, and their deletion."""

import shutil
from uuid import UUID

import pytest

from echospire_sim.service.storage.tables import StoredJob
from kits.interfaces.service import empty_store, in_process
from kits.servers.processes import until
from kits.servers.storage import BUCKET

JOBS = "simulation/jobs"
SWEEP = {"kind": "sweep", "classes": ["anchor"], "factions": ["valerii"], "runs": 400, "policies": ["heuristic"]}


def on_disk(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def cancelled(admin):
    """On a server that plays no jobs."""
    job = admin.post(JOBS, SWEEP)
    admin.post(f"{JOBS}/{job['id']}/cancel")
    return job["id"]


def test_a_deleted_job_frees_its_room_and_its_proposals_go_on_to_be_verified(admin, settings):
    admin.publish({"enemies.siege_echo.hp": 600})
    job = admin.ended(admin.post(JOBS, SWEEP))
    route, folder = f"{JOBS}/{job['id']}", settings["data"] / "results" / job["id"]
    assert admin.get("simulation/storage") == {"jobs": 1, "size": job["size"]} and job["size"] == on_disk(folder) > 0
    proposals, designer = admin.get("simulation/proposals"), admin.appoint("Designer")
    admin.appoint("Analyst")("DELETE", route, expect=403)
    for _ in range(2):
        designer("DELETE", route, expect=204)
    assert not folder.exists() and admin.get("simulation/storage") == {"jobs": 0, "size": 0}
    assert admin.get(JOBS) == admin.get(JOBS, kind="sweep") == admin.get("simulation/history") == []
    (left,) = admin.get(JOBS, status="deleted")
    assert left == admin.get(route) == admin.post(f"{route}/cancel")
    assert (left["size"], left["request"]) == (0, job["request"])
    for part in ("results", "flags", "report", "charts"):
        assert "is deleted" in admin.get(f"{route}/{part}", expect=404)["detail"]
    row, queued = admin.get("admin/audit", kind="jobs")
    assert (row["action"], queued["action"]) == ("delete", "queue")
    assert (row["record"], row["old"], row["user_id"]) == (job["id"], "done", designer.get("auth/me")["id"])

    assert admin.get("simulation/proposals") == proposals
    proposal = f"simulation/proposals/{proposals[0]['id']}"
    admin.post(f"{proposal}/accept", {"changes": {"enemies.siege_echo.hp": 100}})
    admin.publish()
    check = admin.ended({"id": admin.get(proposal)["verifying_job_id"]})
    assert (check["status"], check["request"]["classes"]) == ("done", ["anchor"])
    admin("DELETE", f"{JOBS}/{check['id']}")
    assert admin.get(f"{JOBS}/{admin.get(proposal)['verifying_job_id']}")["status"] == "deleted"


def test_a_job_must_be_cancelled_first_and_its_process_then_leaves_nothing_behind(admin, settings):
    endless = {"kind": "sweep", "policies": ["random"], "runs": 200_000}
    running, queued = (f"{JOBS}/{admin.post(JOBS, endless)['id']}" for _ in range(2))
    results = settings["data"] / "results"
    until(lambda: admin.get(running)["done"])
    for route in (queued, running):
        assert "Cancel it first" in admin("DELETE", route, expect=409)["detail"]
        assert admin.get(route)["size"] is None and [*results.iterdir()]
        admin.post(f"{route}/cancel")
        admin("DELETE", route, expect=204)
    assert [*results.iterdir()] == []
    admin.client.app.state.service.runner.stop()
    assert ([*results.iterdir()], admin.get(JOBS)) == ([], [])


def test_results_that_were_never_measured_were_removed_by_hand_or_were_written_late(settings, pack):
    with in_process(settings | {"plays_jobs": False}, pack) as api:
        admin, service = api.first_admin(settings["data"]), api.client.app.state.service
        kept, removed = cancelled(admin), cancelled(admin)
        with service.database.reading() as session:
            last_changed = session.get_one(StoredJob, UUID(kept)).updated_at
        for job_id in (kept, removed):
            (shards := settings["data"] / "results" / job_id / "runs").mkdir(parents=True)
            (shards / "0.parquet").write_bytes(bytes(1234))
        assert [job["size"] for job in admin.get(JOBS)] == [1234, 1234]
        assert service.simulations.one(UUID(kept)).updated_at == last_changed
        shutil.rmtree(shards.parent)
        admin("DELETE", f"{JOBS}/{removed}", expect=204)
        # As by a server that stalled past its lease.
        shards.mkdir(parents=True)
        service.job_files.settle(UUID(removed))
        assert [folder.name for folder in (settings["data"] / "results").iterdir()] == [kept]
        assert admin.get("simulation/storage") == {"jobs": 1, "size": 1234}


@pytest.fixture
def on_s3(storage, pack, tmp_path):
    root = f"s3://{BUCKET}/{tmp_path.name}"
    with empty_store("sqlite", tmp_path) as settings, in_process(settings | {"results": root}, pack) as api:
        yield api.first_admin(tmp_path), root


def test_in_object_storage_a_deletion_that_fails_stays_in_sight_and_can_be_asked_again(on_s3, storage, monkeypatch):
    admin, root = on_s3
    job = admin.ended(admin.post(JOBS, SWEEP | {"runs": 20}))
    route, folder = f"{JOBS}/{job['id']}", f"{root}/{job['id']}"
    assert job["size"] == sum(len(storage.read(f"{folder}/{name}")) for name in storage.names(folder)) > 0
    storage.write(f"{folder}-copy/notes.txt", b"kept")
    with monkeypatch.context() as read_only:
        read_only.setattr(storage, "fault", lambda method, path: method in ("POST", "DELETE") and (403, "AccessDenied"))
        assert "Delete it again" in admin("DELETE", route, expect=503)["detail"]
        assert [(left["status"], left["size"]) for left in admin.get(JOBS)] == [("deleted", job["size"])]
    for _ in range(2):
        admin("DELETE", route, expect=204)
    assert (storage.names(root), admin.get(JOBS)) == ([f"{job['id']}-copy/notes.txt"], [])
    assert storage.client.list_objects_v2(Bucket=BUCKET, Prefix=f"{folder.split('/', 3)[3]}/")["KeyCount"] == 0


def test_jobs_are_listed_while_their_storage_cannot_be_read(on_s3, storage, monkeypatch):
    admin, _ = on_s3
    admin.client.app.state.service.runner.stop()
    cancelled(admin)
    with monkeypatch.context() as down:
        down.setattr(storage, "fault", lambda method, path: (403, "AccessDenied"))
        assert admin.get(JOBS)[0]["size"] is None
    assert admin.get(JOBS)[0]["size"] == 0
