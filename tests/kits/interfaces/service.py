"""Servers for tests: on SQLite, and on PostgreSQL with Redis where the environment names them."""

import os
import time
import uuid
from contextlib import contextmanager
from unittest.mock import patch

import httpx2
import psycopg
import pytest
import redis
from fastapi.testclient import TestClient
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from echospire_sim.game.actions import Action
from echospire_sim.ruleset.content import load_content
from echospire_sim.service import publishing
from echospire_sim.service.accounts import users
from echospire_sim.service.content.players import hashes_of
from echospire_sim.service.context import ServerContext
from echospire_sim.service.jobs import runner
from echospire_sim.service.settings import Settings
from echospire_sim.service.storage import database
from echospire_sim.service.web.app import create_app
from kits.interfaces.cli import command
from kits.servers import forking
from kits.servers.processes import Background, free_port, until

POSTGRES, REDIS = os.environ.get("TEST_POSTGRES_URL"), os.environ.get("TEST_REDIS_URL")
STORES = [
    "sqlite",
    pytest.param("postgres", marks=pytest.mark.skipif(not (POSTGRES or os.environ.get("CI")), reason="see .ci/run")),
]
PASSWORD = "correct horse"
# A real hash is slow on purpose. Servers that are not forked use it.
QUICK_HASHER = PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)])
# The server closes a connection after five idle seconds, and a request sent just then would be lost.
BRIEF_KEEP_ALIVE = httpx2.Limits(keepalive_expiry=1)
JOB_COMMAND = runner._COMMAND
PAIR = {"class": "anchor", "faction": "valerii"}
ONE_PAIR = {"classes": ["anchor"], "factions": ["valerii"]}
# Any policy wins on Easy with these.
WALKOVER = {"difficulties.easy.hp_percent": 1, "difficulties.easy.damage_percent": 1, "classes.anchor.hp": 999}
# Building the routes is half of a start, and an app holds nothing else but its service.
_IDLE_APPS = []
_FIRST_DATABASES = {}
# No test cuts the power, so in this process a commit need not wait for the disk.
database._PRAGMAS += ("synchronous = OFF",)

on_shipped_game = pytest.mark.parametrize("pack", [None], ids=["shipped"])


@contextmanager
def empty_store(store, folder):
    """The settings of a server with nothing in it."""
    # A job that is waiting to be cancelled would otherwise take every core from the other tests.
    settings = {"data": folder, "job_workers": 1}
    if store == "sqlite":
        yield settings
        return
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as owner, redis.Redis.from_url(REDIS) as cache:
        owner.execute(f"CREATE DATABASE {name}")
        cache.flushdb()
        try:
            yield settings | {"database_url": f"{POSTGRES.rpartition('/')[0]}/{name}", "redis_url": REDIS}
        finally:
            owner.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Api:
    """One caller. A request gives its JSON, and must have the status `expect`, or else succeed."""

    def __init__(self, client, tokens=None):
        self.client, self.tokens = client, tokens

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.tokens['access_token']}"} if self.tokens else {}

    def raw(self, method, path, headers=None, **options):
        return self.client.request(method, f"/api/v1/{path}", headers=self.headers | (headers or {}), **options)

    def __call__(self, method, path, body=None, expect=None, **params):
        response = self.raw(method, path, json=body, params=params or None)
        assert response.status_code == expect if expect else response.is_success, response.text
        if response.is_error:
            assert response.headers["content-type"] == "application/problem+json"
        return response.json() if response.content else None

    def get(self, path, **options):
        return self("GET", path, **options)

    def post(self, path, body=None, **options):
        return self("POST", path, body, **options)

    def put(self, path, body, **options):
        return self("PUT", path, body, **options)

    def sign_up(self, name=None):
        return Api(self.client, self.post("auth/signup", {"name": name or uuid.uuid4().hex, "password": PASSWORD}))

    def first_admin(self, data):
        asked = {"name": "root", "password": PASSWORD, "token": (data / "setup-token").read_text()}
        return Api(self.client, self.post("auth/setup", asked))

    def appoint(self, role):
        user = self.sign_up()
        self.put(f"admin/users/{user.get('auth/me')['id']}/role", {"role": role})
        return user

    @property
    def revision(self):
        return self.get("admin/draft")["revision"]

    def edit(self, changes=(), **more):
        return self("PATCH", "admin/draft", {"revision": self.revision, "changes": dict(changes), **more})

    def publish(self, changes=()):
        return self.post("admin/publications", {"revision": self.edit(changes)["revision"]})

    def act(self, run, action, **options):
        return self.post(f"runs/{run['id']}/actions", {"step": run["step"], "action": action}, **options)

    def finish(self, run, until=lambda run: False):
        while run["actions"] and not until(run):
            run = self.act(run, run["actions"][0])
        return run

    def ended(self, job):
        def has_ended():
            """Asking more often would take the job's CPU."""
            state = self.get(f"simulation/jobs/{job['id']}")
            return state if state["status"] not in ("queued", "running") else time.sleep(0.08)

        return until(has_ended)


def named(action: Action):
    return {name: getattr(action, name) for name in ("kind", "subject", "index", "target")}


def play_through(api, game):
    """Takes a finished game's actions again, on the server."""
    twin = game.of(game.content, game.spec, game.seed)
    run = api.post("runs", {"class": game.spec.class_id, "faction": game.spec.faction_id, "seed": str(game.seed)})
    for code in game.codes:
        run = api.act(run, named(next(action for action in twin.actions() if action.code == code)))
        twin.step(code)
    assert run["status"] == game.outcome


def forked(module, *words):
    return forking.command(os.environ[forking.ADDRESS], module, *words)


def forked_command(*words):
    return forked("echospire_sim.cli", *map(str, words))


def as_fork(words):
    """The same as a `command`, less its second of imports. It has not the fresh process's hash seed or signals."""
    return forked_command(*words[len(command()) :])


def new_service(settings, pack=None):
    """A new SQLite database is a copy of the first that began with this pack, which spares it the migrations."""
    checked, content = Settings(**settings), load_content(pack)
    file, key = checked.data / database.SQLITE_FILE, (content.hash, *hashes_of(content.own_players).items())
    is_new = not (file.exists() or checked.database_url or checked.content)
    if is_new and key in _FIRST_DATABASES:
        checked.data.mkdir(0o700, parents=True, exist_ok=True)
        file.touch(0o600)
        file.write_bytes(_FIRST_DATABASES[key])
    with patch.object(publishing, "load_content", lambda: content):
        service = ServerContext(checked)
    if is_new:
        service.snapshots.remember(content.with_players(None))
        if key not in _FIRST_DATABASES:
            # Closing its connections puts all of it in the one file.
            service.database.engine.dispose()
            _FIRST_DATABASES[key] = file.read_bytes()
    return service


@contextmanager
def in_process(settings, pack=None):
    """A new server begins with `pack`, or else with the shipped game, which takes far longer to check at each edit."""
    service = new_service(settings, pack)
    app = _IDLE_APPS.pop() if _IDLE_APPS else create_app(service)
    app.state.service = service
    with (
        patch.object(users, "_HASHER", QUICK_HASHER),
        patch.object(runner, "_COMMAND", forked(JOB_COMMAND[-1])),
        TestClient(app) as client,
    ):
        yield Api(client)
    _IDLE_APPS.append(app)


@contextmanager
def in_background(settings, *words, program=command):
    """`echospire serve`, and a caller of it."""
    port = free_port()
    environment = {f"ECHOSPIRE_{name.upper()}": str(value) for name, value in settings.items()}
    with (
        Background(program("serve", "--port", port, *words), environment) as server,
        httpx2.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60, limits=BRIEF_KEEP_ALIVE
        ) as client,
    ):

        def answers():
            try:
                return client.get("/api/v1/health").is_success
            except httpx2.TransportError:
                return False

        server.running_until(answers)
        yield server, Api(client)
