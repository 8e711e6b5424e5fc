"""A process holds the games that it last played. What is stored must still decide every answer."""

import pytest
from sqlalchemy import event

from kits.interfaces.service import PAIR, PASSWORD, Api, in_process


@pytest.fixture
def player(api):
    return api.sign_up("ada")


@pytest.fixture
def run(player):
    return player.finish(player.post("runs", PAIR | {"seed": 7}), until=lambda run: run["step"] == 2)


@pytest.fixture
def elsewhere(settings, player):
    """The same player, on a second server."""
    with in_process(settings) as api:
        yield Api(api.client, player.tokens)


def test_an_action_that_follows_another_only_writes(api, player, run):
    service, statements = api.client.app.state.service, []
    service.runner.stop()
    event.listen(service.database.engine, "before_cursor_execute", lambda *sent: statements.append(sent[2].split()[0]))
    after = player.act(run, run["actions"][0])
    assert statements == (["BEGIN", "UPDATE", "INSERT"] if service.database.is_sqlite else ["WITH"])
    assert player.get(f"runs/{run['id']}") == after


@pytest.mark.parametrize("legal", [True, False])
def test_an_ended_login_cannot_act_or_learn_what_is_legal(api, player, run, elsewhere, legal):
    again = Api(api.client, api.post("auth/login", {"name": "ada", "password": PASSWORD}))
    elsewhere.post("auth/logout")
    player.act(run, run["actions"][0] if legal else {"kind": "tap"}, expect=401)
    assert again.get(f"runs/{run['id']}") == run


def test_another_player_cannot_act_in_a_held_game(api, player, run):
    api.sign_up().act(run, run["actions"][0], expect=404)
    assert player.get(f"runs/{run['id']}") == run


def test_an_action_on_another_server_stands(player, run, elsewhere):
    after = elsewhere.act(run, run["actions"][-1])
    player.act(run, run["actions"][0], expect=409)
    assert player.get(f"runs/{run['id']}") == after


def test_a_hint_and_an_abandonment_on_another_server_hold_at_once(player, run, elsewhere):
    elsewhere.post(f"runs/{run['id']}/hint")
    run = player.act(run, run["actions"][0])
    assert not run["verified"]
    elsewhere.post(f"runs/{run['id']}/abandon")
    player.act(run, run["actions"][0], expect=409)
