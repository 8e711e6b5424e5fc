"""People's runs, from a server. There are no people to test on, so `novice` plays them through the API."""

import json

import pytest
from polars.testing import assert_frame_equal

import echospire_sim as es
from echospire_sim.telemetry.tables import TABLES
from kits.interfaces.admin import served
from kits.interfaces.cli import echospire
from kits.interfaces.service import PASSWORD, STORES, play_through
from kits.small_game import FIXED, small_game

RUNS = 12


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    out = tmp_path_factory.mktemp("swept")
    return es.sweep(out=out, content=small_game(), policies="novice", runs=RUNS, report=False, **FIXED)


@pytest.fixture(scope="module", params=STORES)
def root(request, tmp_path_factory, swept):
    with served(tmp_path_factory.mktemp("server"), request.param, pack=small_game) as (_, root):
        people = [root.sign_up(f"person{number}") for number in range(4)]
        for number, run_id in enumerate(swept.runs.collect()["run_id"]):
            play_through(people[number % 4], es.replay(swept, run_id))
        unfinished, abandoned = (people[0].post("runs", {"class": "knight", "faction": "none"}) for _ in range(2))
        people[0].post(f"runs/{abandoned['id']}/abandon")
        people[0].get(f"runs/{unfinished['id']}/playthrough", expect=409)
        yield root


def rows(results, table):
    ids = "run_id, policy_id" if table == "runs" else "run_id"
    joined = "runs" if table == "runs" else f"{table} JOIN (SELECT run_id, seed FROM runs) USING (run_id)"
    return results.sql(f"SELECT * EXCLUDE ({ids}) FROM {joined} ORDER BY ALL")


def test_novices_runs_have_the_rows_of_a_sweep_and_are_matched_to_novice(root, swept, tmp_path, monkeypatch):
    monkeypatch.setenv("ECHOSPIRE_PASSWORD", PASSWORD)
    words = "collect", root.client.base_url, "--out", tmp_path, "--user", "root", "--no-adapt", "--json"
    found, results = echospire(*words).json, es.open_results(tmp_path)
    assert (found["runs"], found["skipped"], echospire(*words).json["runs"]) == (RUNS, 1, 0)
    for table in TABLES:
        assert_frame_equal(rows(results, table), rows(swept, table))
    assert [(row["who"], row["players"]) for row in found["people"] if row["closest"]] == [("novice", 4)]


def test_the_list_of_runs_names_nobody_and_comes_in_pages(root):
    first, users = root.get("simulation/runs", limit=5), root.get("admin/users")
    runs = first + root.get("simulation/runs", after=first[-1]["id"])
    assert len({run["id"] for run in runs}) == len(runs) == RUNS + 1
    assert not any(user[name] in json.dumps(runs) for user in users for name in ("id", "name"))


def test_a_player_or_a_wrong_password_is_refused(root, tmp_path):
    for user, password in (("person0", PASSWORD), ("root", "wrong password"), ("root", None)):
        with pytest.raises(es.InputError):
            es.collect(str(root.client.base_url), tmp_path / "out", user=user, password=password)
    assert not (tmp_path / "out").exists()
