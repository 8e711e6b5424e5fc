"""What each release stored still opens whole. A later release may add fields, and may change the rules."""

import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

import echospire_sim as es
from echospire_sim.admin.unsaved import UnsavedEdits
from echospire_sim.client.storage.saves import SaveFolder
from echospire_sim.service.storage.tables import StoredHero, StoredStep
from echospire_sim.studies.golden.gate import check_golden
from kits.interfaces.service import in_process

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda archive: archive.name)
def archive(request):
    return request.param


def cut_to(old, new):
    """`new`, less the fields that `old` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [*map(cut_to, old, new)]
    return new


def played_on(game):
    while not game.over:
        game.step(game.actions()[-1])
    return game.outcome


def test_the_first_release_has_its_archive():
    assert ARCHIVES[0].name == "0.1.0.tar.xz"


def test_content(stored, expected):
    old = expected["content"] | {"format": None}
    assert cut_to(old, es.load_content(stored / "content").snapshot() | {"format": None}) == old


def test_results(stored, expected):
    results = es.open_results(stored / "results")
    assert (results.digest, results.win_rates()["wins"].to_list()) == (expected["digest"], expected["wins"])
    assert {name: results.table(name).collect().height for name in expected["rows"]} == expected["rows"]
    assert "</html>" in results.write_report().read_text("utf-8")


def test_a_save(stored, expected, no_replay):
    game = es.Game.load((stored / "save.json").read_bytes())
    assert cut_to(expected["hero"], game.view()["hero"]) == expected["hero"]
    assert len(game.transcript().splitlines()) == len(expected["transcript"].splitlines())
    assert played_on(game) == "death"


def test_the_terminal_games_save(stored, no_replay):
    labels, problems = SaveFolder(next(stored.glob("play/**/*.save")).parent).labels()
    ((file, label),) = labels.items()
    assert (problems, label.outcome, played_on(es.Game.load(file.game_text()))) == ({}, None, "death")


def test_baselines(stored):
    assert len(check_golden(stored / "content").runs) == 100


def test_the_database(stored, expected, root):
    for path, answer in expected["answers"].items():
        assert cut_to(answer, root.get(path)) == answer, path
    (run,) = root.get("runs", status="playing")
    assert root.act(run, root.get(f"runs/{run['id']}")["actions"][0])["step"] == run["step"] + 1
    (edit,) = UnsavedEdits(stored / "server" / "unsaved", root.get("auth/me")["id"]).all().values()
    assert edit.data == {"name": "Half Made"}
    with root.client.app.state.service.database.reading() as session:
        assert len(session.query(StoredHero).one().secret) == 64
    draft = root.get("admin/draft")
    assert root.get(f"gamedata/snapshots/{draft['published']}/players") == draft["players"] == {}


def test_stored_steps_are_migrated_to_name_their_statuses(archive, tmp_path):
    with tarfile.open(archive) as files:
        files.extractall(tmp_path, filter="data")
    old = [{"kind": "skipped", "turn": 1, "body": "enemy:0"}, {"kind": "trigger", "when": "vented"}]
    with closing(sqlite3.connect(tmp_path / "server" / "echospire.sqlite")) as database, database:
        database.execute("UPDATE steps SET events = ?", [json.dumps(old)])
    with in_process({"data": tmp_path / "server"}) as api, api.client.app.state.service.database.reading() as session:
        assert session.query(StoredStep).first().events == [
            old[0] | {"status": "stasis"},
            old[1] | {"when": "status_lost"},
        ]
