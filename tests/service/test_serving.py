"""`echospire serve`, in processes of its own."""

import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx2
import pytest
from alembic import command as alembic
from sqlalchemy import text

import echospire_sim as es
from echospire_sim.service.storage.database import alembic_config
from kits.interfaces.cli import echospire
from kits.interfaces.service import PAIR, Api, forked_command, in_background, in_process
from kits.servers.processes import Background, free_port, only_in_ci, until

SWEEP = {"classes": ["anchor"], "runs": 3000, "policies": ["heuristic"]}


@only_in_ci
def test_a_kill_loses_nothing_that_was_acknowledged_and_the_job_finishes(settings, tmp_path):
    settings |= {"job_lease_seconds": 2}
    runs, published = {}, []
    with in_background(settings) as (server, api), ThreadPoolExecutor() as pool:
        admin = api.first_admin(settings["data"])
        job = admin.post("simulation/jobs", {"kind": "sweep", **SWEEP})

        def play():
            with suppress(httpx2.TransportError):
                while run := admin.post("runs", PAIR):
                    while runs.update({run["id"]: run}) or run["actions"]:
                        run = admin.act(run, run["actions"][0])
                        # A job has only the time that players leave.
                        idle.wait(0.02)

        def publish():
            with suppress(httpx2.TransportError):
                published.extend(admin.publish({"classes.drifter.hp": hp}) for hp in count(100))

        idle = threading.Event()
        until(lambda: admin.get(f"simulation/jobs/{job['id']}")["done"])
        busy = [pool.submit(work) for work in (play, publish)]
        until(lambda: (published and runs) or any(work.done() for work in busy))
        assert admin.get(f"simulation/jobs/{job['id']}")["status"] == "running"
        server.process.kill()
        assert [work.result() for work in busy] == [None, None]
        server.process.wait()
        until(lambda: not server.processes())
    with in_background(settings) as (server, api):
        admin = Api(api.client, admin.tokens)
        for run in runs.values():
            now = admin.get(f"runs/{run['id']}")
            assert now == run or now["step"] == run["step"] + 1
        assert admin.get("admin/publications")[::-1][1 : len(published) + 1] == published
        assert admin.ended(job)["status"] == "done"
        digest = admin.get(f"simulation/jobs/{job['id']}/results")["digest"]
        assert digest == es.sweep(out=tmp_path / "r", report=False, **SWEEP).manifest.digest
        server.process.send_signal(signal.SIGINT)
        assert (server.finish().code, server.processes()) == (0, [])


def test_two_servers_work_together_and_the_command_line_simulates_from_one(settings, pack):
    with in_process(settings, pack) as here, in_background(settings, program=forked_command) as (server, there):
        admin = here.first_admin(settings["data"])
        callers = [admin, Api(there.client, admin.tokens)]
        hash = admin.publish({"classes.anchor.hp": 77})["hash"]
        if "redis_url" in settings:
            server.running_until(lambda: f"Snapshot {hash} is live" in server.err)
        assert echospire("content", "check", "--content", there.client.base_url, "--json").json["hash"] == hash
        run = callers[1].post("runs", PAIR)
        with ThreadPoolExecutor() as pool:
            for step in range(1, 11):
                run, twin = pool.map(Api.act, callers, [run] * 2, [run["actions"][0]] * 2)
                assert (run, run["step"], run["content"]) == (twin, step, hash)
            card = admin.get("admin/draft/cards/rift_strike")

            def edit(caller, cost):
                body = {"version": 1, "data": card["data"] | {"cost": cost}}
                return caller.raw("PUT", "admin/draft/cards/rift_strike", json=body).status_code

            assert sorted(pool.map(edit, callers, (2, 3))) == [200, 409]


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
def test_play_goes_on_when_redis_dies(settings, pack, tmp_path):
    port = free_port()
    with (
        Background(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], folder=tmp_path) as cache,
        in_process(settings | {"redis_url": f"redis://127.0.0.1:{port}"}, pack) as api,
    ):
        until(lambda: api.get("health")["redis"] == "up")
        admin = api.first_admin(settings["data"])
        run = admin.post("runs", PAIR)
        cache.kill()
        assert api.get("health") == {"database": "up", "redis": "down"}
        assert admin.act(run, run["actions"][0])["step"] == 1
        hash = admin.publish({"classes.anchor.hp": 77})["hash"]
        assert api.sign_up().post("runs", PAIR)["content"] == api.get("gamedata/snapshot")["hash"] == hash


def test_the_migrations_make_the_tables_and_a_later_releases_are_refused(settings):
    with in_process(settings) as api, api.client.app.state.service.database.writing() as session:
        alembic.check(alembic_config(session.connection()))
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(es.InputError, match="written by a later release"), in_process(settings):
        pass


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("DATABASE_URL", "mysql://a:secret@b/c", "write postgresql://"),
        ("DATABASE_URL", "postgresql://a:secret@127.0.0.1:1/c", "cannot be opened"),
        ("REDIS_URL", "secret", "write redis://"),
        ("SIGNING_KEY", "secret", "at least 32"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(monkeypatch, tmp_path, name, value, message):
    monkeypatch.setenv(f"ECHOSPIRE_{name}", value)
    monkeypatch.setenv("ECHOSPIRE_DATA", str(tmp_path))
    ran = echospire("serve", "--port", free_port(), "--processes", 2)
    assert (ran.code, message in ran.err, "secret" in ran.err) == (2, True, False), ran.err


def test_a_server_that_is_not_there_is_named():
    ran = echospire("content", "check", "--content", url := f"http://127.0.0.1:{free_port()}")
    assert (ran.code, ran.err.startswith(f"{url}/api/v1/gamedata/snapshot: cannot be read")) == (2, True)
