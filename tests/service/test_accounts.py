import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import jwt
import pytest

from echospire_sim.service.accounts import logins
from kits.fights import PACK
from kits.interfaces.service import PASSWORD, Api, in_process
from kits.servers.processes import until


def test_the_first_super_admin_is_made_once_with_a_private_token(settings):
    # With content of its own, the server makes its folder and database itself, and is not given a copy.
    with in_process(settings | {"content": str(PACK)}) as api:
        files = [file for file in settings["data"].iterdir() if not file.name.startswith(".")]
        assert {"setup-token", "signing-key"} <= {file.name for file in files}
        assert all(file.stat().st_mode & 0o077 == 0 for file in [settings["data"], *files])
        asked = {"name": "ada", "password": PASSWORD, "token": (settings["data"] / "setup-token").read_text()}
        api.post("auth/setup", asked | {"token": "é" * 64}, expect=403)
        with ThreadPoolExecutor() as pool:
            raced = pool.map(lambda name: api.raw("POST", "auth/setup", json=asked | {"name": name}), "abc")
            assert sorted(response.status_code for response in raced) == [201, 403, 403]
        assert not (settings["data"] / "setup-token").exists()


def test_sign_up_gives_a_player_and_a_name_is_taken_in_any_spelling(api):
    assert api.sign_up("Zoë Ray").get("auth/me")["role"] == "Player"
    api.post("auth/signup", {"name": "eve", "password": PASSWORD, "role": "SuperAdmin"}, expect=422)
    api.post("auth/signup", {"name": " ZOE\u0308  ray", "password": PASSWORD}, expect=409)
    assert Api(api.client, api.post("auth/login", {"name": "zoë ray", "password": PASSWORD})).get("auth/me")
    wrong, unknown = (api.post("auth/login", {"name": name, "password": "x"}, expect=401) for name in ("zoë ray", "no"))
    assert wrong == unknown


def test_no_secret_reaches_an_error_or_the_log(api, caplog):
    with caplog.at_level(logging.INFO, "echospire"):
        refusal = api.post("auth/signup", {"name": "ada", "password": "hunter2"}, expect=422)
        ada = api.sign_up()
        ada.get("auth/me")
        ada.get("no%0Awhere", expect=404)
    assert refusal["problems"] == ["body.password: String should have at least 8 characters."]
    assert "GET '/api/v1/auth/me' 200" in caplog.text and "no\\nwhere" in caplog.text
    assert not any(secret in f"{refusal} {caplog.text}" for secret in ("hunter2", PASSWORD, ada.tokens["access_token"]))


def test_a_refresh_token_works_once_and_its_reuse_ends_the_login(api):
    first = api.sign_up().tokens
    second = Api(api.client, api.post("auth/refresh", {"refresh_token": first["refresh_token"]}))
    assert second.get("auth/me")
    api.post("auth/refresh", {"refresh_token": first["refresh_token"]}, expect=401)
    second.get("auth/me", expect=401)
    api.post("auth/refresh", {"refresh_token": second.tokens["refresh_token"]}, expect=401)


def test_logout_and_a_new_password_end_logins_at_once(api):
    here = api.sign_up("ada")
    there = Api(api.client, api.post("auth/login", {"name": "ada", "password": PASSWORD}))
    here.post("auth/password", {"password": "wrong", "new_password": "battery staple"}, expect=403)
    here.post("auth/password", {"password": PASSWORD, "new_password": "battery staple"})
    there.get("auth/me", expect=401)
    api.post("auth/login", {"name": "ada", "password": PASSWORD}, expect=401)
    here.post("auth/logout")
    here.get("auth/me", expect=401)
    api.post("auth/refresh", {"refresh_token": here.tokens["refresh_token"]}, expect=401)


@pytest.mark.parametrize("store", ["sqlite"], indirect=True)
def test_ending_a_login_spares_the_others_and_a_new_password_spares_other_accounts(api):
    bystander, here = api.sign_up(), api.sign_up("ada")
    left, copied = (Api(api.client, api.post("auth/login", {"name": "ada", "password": PASSWORD})) for _ in range(2))
    left.post("auth/logout")
    for status in (200, 401):
        api.post("auth/refresh", {"refresh_token": copied.tokens["refresh_token"]}, expect=status)
    here.post("auth/password", {"password": PASSWORD, "new_password": "battery staple"})
    assert here.get("auth/me")["name"] == "ada" != bystander.get("auth/me")["name"]


def test_only_this_servers_fresh_access_tokens_are_taken(api, monkeypatch):
    tokens = api.sign_up().tokens
    claims = jwt.decode(tokens["access_token"], options={"verify_signature": False})
    forged = jwt.encode(claims, jwt.Key.from_secret("k" * 64))
    for token in (tokens["refresh_token"], forged, jwt.encode(claims, None, "none")):
        Api(api.client, {"access_token": token}).get("auth/me", expect=401)
    monkeypatch.setattr(logins, "ACCESS_LIFE", timedelta(seconds=-1))
    assert "expired" in api.sign_up().get("auth/me", expect=401)["detail"]


def test_a_role_that_is_taken_away_stops_working_at_once_and_the_last_super_admin_stays(admin):
    designer = admin.appoint("Designer")
    assert designer.get("admin/draft")
    admin.put(f"admin/users/{designer.get('auth/me')['id']}/role", {"role": "Player"})
    designer.get("admin/draft", expect=403)
    admin.put(f"admin/users/{admin.get('auth/me')['id']}/role", {"role": "Designer"}, expect=409)
    roles = [(row["old"], row["new"], row["user_name"]) for row in admin.get("admin/audit", kind="users")]
    assert roles[:2] == [("Designer", "Player", "root"), ("Player", "Designer", "root")]
    assert [[user["name"] for user in admin.get("admin/users", name=name)] for name in ("OO", "%")] == [["root"], []]


@pytest.mark.parametrize("redis_is_down", [False, True])
def test_guessing_a_password_is_limited(settings, pack, redis_is_down):
    with in_process(settings | {"redis_url": "redis://127.0.0.1:1"} if redis_is_down else settings, pack) as api:
        guesses = [api.raw("POST", "auth/login", json={"name": "Ada", "password": "x"}) for _ in range(11)]
        assert [guess.status_code for guess in guesses] == [401] * 10 + [429]
        assert 0 < int(guesses[-1].headers["Retry-After"]) <= 60
        api.post("auth/login", {"name": "bob", "password": "x"}, expect=401)


def test_the_server_hears_of_each_change_of_role_and_each_ended_login(api, admin):
    """That is what makes the admin's open pages check at once."""
    heard, user = [], api.sign_up()
    route = f"admin/users/{user.get('auth/me')['id']}"
    api.client.app.state.service.on_access_change = lambda: heard.append(True)
    changes = [
        lambda: admin.put(f"{route}/role", {"role": "Analyst"}),
        lambda: user.post("auth/password", {"password": PASSWORD, "new_password": PASSWORD}),
        lambda: admin.put(f"{route}/password", {"new_password": PASSWORD}),
        lambda: admin.post("auth/logout"),
    ]
    for change in changes:
        change()
        until(lambda: heard)
        heard.clear()
