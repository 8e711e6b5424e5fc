import logging
import os
import pty
import select
import subprocess
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO, TextIOWrapper

import pytest

from echospire_sim.service.accounts import users
from kits.interfaces.cli import command, echospire
from kits.interfaces.service import PAIR, PASSWORD, Api
from kits.servers.processes import PATIENCE

NEW = " bättery staple "


def logged_in(api, name, password, expect=None):
    return Api(api.client, api.post("auth/login", {"name": name, "password": password}, expect=expect))


def reset(admin, user_id, password=NEW, expect=204):
    return admin.put(f"admin/users/{user_id}/password", {"new_password": password}, expect=expect)


def resets(admin):
    rows = admin.get("admin/audit", kind="users")
    return [
        (row["account_name"], row["old"], row["new"], row["user_name"]) for row in rows if row["field"] == "password"
    ]


@pytest.fixture
def as_operator(settings, monkeypatch):
    def run(typed, *words):
        monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(typed)))
        return echospire("reset-password", *words)

    for name, value in settings.items():
        monkeypatch.setenv(f"ECHOSPIRE_{name.upper()}", str(value))
    return run


def test_a_super_admins_reset_ends_that_accounts_logins_and_is_audited(api, admin, caplog):
    ada, bystander = api.sign_up("ada"), api.sign_up()
    ada_id, elsewhere, run = ada.get("auth/me")["id"], logged_in(api, "ada", PASSWORD), ada.post("runs", PAIR)
    run = ada.act(run, run["actions"][0])
    with caplog.at_level(logging.DEBUG, "echospire"):
        refusal = reset(admin, ada_id, "hunter2", expect=422)
        assert ada.get("auth/me") and resets(admin) == []
        reset(admin, ada_id)
    for login in (ada, elsewhere):
        login.act(run, run["actions"][0], expect=401)
        api.post("auth/refresh", {"refresh_token": login.tokens["refresh_token"]}, expect=401)
    logged_in(api, "ada", PASSWORD, expect=401)
    assert logged_in(api, "ada", NEW).get(f"runs/{run['id']}") == run
    assert bystander.get("auth/me") and resets(admin) == [("ada", None, None, "root")]
    assert f"{ada_id}/password" in caplog.text
    assert not any(secret in f"{refusal} {caplog.text} {admin.get('admin/audit')}" for secret in ("hunter2", "staple"))


def test_two_super_admins_may_reset_each_other_at_once(api, admin):
    other = admin.appoint("SuperAdmin")
    accounts = [caller.get("auth/me") for caller in (other, admin)]

    def attempt(caller, account):
        return caller.raw("PUT", f"admin/users/{account['id']}/password", json={"new_password": NEW}).status_code

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(attempt, (admin, other), accounts)) in ([204, 204], [204, 401])


def test_a_change_that_began_before_a_reset_does_not_undo_it(api, admin, monkeypatch):
    thief, matches = api.sign_up("ada"), users._matches
    ada_id = thief.get("auth/me")["id"]
    with monkeypatch.context() as slowly:
        slowly.setattr(users, "_matches", lambda *given: reset(admin, ada_id) or matches(*given))
        thief.post("auth/password", {"password": PASSWORD, "new_password": "still mine"}, expect=403)
    assert logged_in(api, "ada", NEW).get("auth/me")["id"] == ada_id


@pytest.mark.parametrize(("before", "after"), [("", ""), ("\ufeff", "\r\n")])
def test_the_operator_resets_the_only_super_admin_of_a_running_server(api, admin, as_operator, before, after):
    ran = as_operator(f"{before}{NEW}{after}".encode(), "ROOT")
    assert ran == (0, "root has a new password, and is logged out everywhere.\n", "")
    admin.get("auth/me", expect=401)
    assert resets(logged_in(api, "root", NEW)) == [("root", None, None, None)]


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_the_operators_mistakes_are_named_and_change_nothing(admin, as_operator, tmp_path):
    mistakes = [
        (b"hunter2\n", ["root"], "at least 8 characters"),
        (b"", ["root"], "at least 8 characters"),
        ("hunter2 hunter2".encode("utf-16"), ["root"], "not UTF-8"),
        (b"hunter2 hunter2\n", ["rot"], "no account called 'rot'"),
        (b"", ["root", "hunter2hunter2"], "takes one name"),
        (b"hunter2 hunter2\n", ["root", "--data", tmp_path], "Give the --data"),
    ]
    for typed, words, message in mistakes:
        ran = as_operator(typed, *words)
        assert (ran.code, message in ran.err, "hunter2" in ran.out + ran.err) == (2, True, False), ran
    assert (resets(admin), [path.name for path in tmp_path.iterdir()]) == ([], ["data"])


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_at_a_terminal_the_password_is_asked_for_twice_and_not_shown(api, admin, settings):
    ours, terminal = pty.openpty()
    streams, shown = dict.fromkeys(["stdin", "stdout", "stderr"], terminal), b""
    words = command("reset-password", "root", "--data", settings["data"])
    with subprocess.Popen(words, start_new_session=True, **streams), os.fdopen(ours, "r+b", 0) as screen:
        os.close(terminal)
        for awaited in (b"New password: ", b"confirmation: ", b"logged out"):
            while awaited not in shown:
                assert select.select([screen], [], [], PATIENCE)[0], shown
                shown += screen.read(1 << 16)
            screen.write(b"battery staple\n" * awaited.endswith(b": "))
    assert b"staple" not in shown and logged_in(api, "root", "battery staple").get("auth/me")
