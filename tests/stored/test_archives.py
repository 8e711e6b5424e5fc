"""What each release stored still opens whole. A later release may add fields, and may change the rules."""

import json
import shutil
import sqlite3
import tarfile
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

import echospire_sim as es
from echospire_policies.learned.weights import read_weights
from echospire_sim.admin.unsaved import UnsavedEdits
from echospire_sim.client.storage.local_run import LocalRun
from echospire_sim.client.storage.saves import SaveFolder
from echospire_sim.report.json_results import json_rows
from echospire_sim.service.storage.tables import StoredHero, StoredStep
from echospire_sim.studies.golden.gate import check_golden
from kits.docs import ROOT
from kits.interfaces.client import in_event_loop
from kits.interfaces.service import in_process
from kits.servers.storage import BUCKET
from kits.stored import TRAINING, caching_in, import_renamed

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))
since_learned_players = pytest.mark.parametrize("archive", ARCHIVES[1:], ids=lambda file: file.name, indirect=True)


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda archive: archive.name)
def archive(request):
    return request.param


@pytest.fixture(scope="module")
def stored(stored, archive):
    for supplement in archive.parent.glob(f"supplements/{archive.name}"):
        with tarfile.open(supplement) as files:
            files.extractall(stored, filter="data")
    return stored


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


def test_the_first_release_and_this_one_have_their_archives():
    release = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert {"0.1.0.tar.xz", f"{release}.tar.xz"} <= {archive.name for archive in ARCHIVES}


def test_content(stored, expected):
    packs = {f"packs/{name}": snapshot for name, snapshot in expected.get("packs", {}).items()}
    for name, snapshot in (packs | {"content": expected["content"]}).items():
        old = snapshot | {"format": None}
        assert cut_to(old, es.load_content(stored / name).snapshot() | {"format": None}) == old


def test_a_sheet_imports_its_one_edit(stored, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    pack = shutil.copytree(stored / "content", tmp_path / "pack", ignore=shutil.ignore_patterns("golden"))
    before, sheet = es.load_content(pack), tmp_path / "cards.csv"
    assert import_renamed(stored / "cards.csv", sheet, pack, "Rift Blow").code == 0
    assert es.load_content(pack).hash == before.changed(changes={"cards.rift_strike.name": "Rift Blow"}).hash
    if (record := stored / "last_import.json").exists():
        # Without the record of that import, a second edit of the cell would be a clash.
        shutil.copy(record, *tmp_path.glob("*/sheets/*.json"))
        assert import_renamed(stored / "cards.csv", sheet, pack, "Rift Cut").code == 0


def test_results(stored, expected):
    results = es.open_results(stored / "results")
    assert (results.digest, results.win_rates()["wins"].to_list()) == (expected["digest"], expected["wins"])
    assert {name: results.table(name).collect().height for name in expected["rows"]} == expected["rows"]
    assert "</html>" in results.write_report().read_text("utf-8")


def test_results_in_object_storage(stored, storage, archive):
    url, bucket = f"s3://{BUCKET}/{archive.name}", stored / "bucket"
    for file in filter(Path.is_file, bucket.rglob("*")):
        storage.write(f"{url}/{file.relative_to(bucket).as_posix()}", file.read_bytes())
    results, expected = es.open_results(url), json.loads((stored / "bucket.json").read_text())
    runs = results.sql("SELECT variant, policy_id, outcome, decisions FROM runs ORDER BY ALL").rows()
    assert (results.digest, [*map(list, runs)]) == (expected["digest"], expected["runs"])
    assert results.content_of("frail").pack.classes["anchor"].hp == 9


def test_a_save(stored, expected, no_replay):
    game = es.Game.load((stored / "save.json").read_bytes())
    assert cut_to(expected["hero"], game.view()["hero"]) == expected["hero"]
    assert len(game.transcript().splitlines()) == len(expected["transcript"].splitlines())
    assert played_on(game) == "death"


@in_event_loop
async def test_the_terminal_games_save(stored, no_replay):
    labels, problems = SaveFolder(next(stored.glob("play/**/*.save")).parent).labels()
    ((file, label),) = labels.items()
    assert (problems, label.outcome, played_on(es.Game.load(file.game_text()))) == ({}, None, "death")
    run = LocalRun.resume(file)
    hint = await run.hint()
    assert (hint.policy, hint.is_trained) == ("expert", False) and hint.action in run.now.actions


def test_baselines(stored):
    verdict = check_golden(next(stored.glob("**/golden")).parent)
    assert (len(verdict.runs), bool(verdict.probes), verdict.changed_entries) == (100, verdict.format > 1, [])


def test_the_database(stored, expected, root):
    for path, answer in expected["answers"].items():
        assert cut_to(answer, root.get(path)) == answer, path
    (run,) = root.get("runs", status="playing")
    purse, ended = root.get("meta"), root.finish(root.get(f"runs/{run['id']}"))
    assert ended["status"] in ("win", "death") and root.get("runs", status="playing") == []
    assert root.get("meta")["xp"] == purse["xp"] + ended["summary"]["xp"] > purse["xp"]
    unsaved = UnsavedEdits(stored / "server" / "unsaved", root.get("auth/me")["id"])
    assert [edit.data for edit in unsaved.all().values()] == [{"name": "Half Made"}]
    assert unsaved.dismissed_until == expected.get("dismissed_until", 0)
    with root.client.app.state.service.database.reading() as session:
        assert len(session.query(StoredHero).one().secret) == 64
    draft = root.get("admin/draft")
    path, players = (
        f"gamedata/snapshots/{draft['published']}/players",
        expected["answers"]["admin/draft"].get("players", {}),
    )
    assert root.get(path) == draft["players"] == players
    for hero in players:
        assert read_weights(root.raw("GET", f"{path}/{hero}").content, hero).nets


def test_the_first_releases_steps_are_migrated_to_name_their_statuses(tmp_path):
    with tarfile.open(ARCHIVES[0]) as files:
        files.extractall(tmp_path, filter="data")
    old = [{"kind": "skipped", "turn": 1, "body": "enemy:0"}, {"kind": "trigger", "when": "vented"}]
    with closing(sqlite3.connect(tmp_path / "server" / "echospire.sqlite")) as database, database:
        database.execute("UPDATE steps SET events = ?", [json.dumps(old)])
    with in_process({"data": tmp_path / "server"}) as api, api.client.app.state.service.database.reading() as session:
        assert session.query(StoredStep).first().events == [
            old[0] | {"status": "stasis"},
            old[1] | {"when": "status_lost"},
        ]


@since_learned_players
def test_results_with_adapted_weights_forks_and_a_policys_files(stored, expected):
    results, old = es.open_results(stored / "adapted"), expected["adapted"]
    new = {"digest": results.digest, "worth": json_rows(results.worth()), "adapted": results.adapted}
    assert cut_to(old, new) == old and old["worth"] and old["adapted"]
    assert results.manifest.experiment.variants["weaker"].trainings
    assert [*results.manifest.policy_files["first.py"]] == ["place.txt"]
    for file in [*stored.glob("adapted/players/*"), stored / "packs/blank/players/knight.json"]:
        assert read_weights(file.read_bytes(), file.name).nets
    assert 0 < es.Game.new("knight", seed=1, content=stored / "adapted").win_chance() < 1


@since_learned_players
def test_peoples_runs(stored, expected):
    results, old = es.open_results(stored / "people"), expected["people"]
    assert cut_to(old, {"digest": results.digest, "people": json_rows(results.people())}) == old
    assert old["people"][0]["runs"] == 3


@since_learned_players
def test_a_save_of_a_pack_with_its_own_weights(stored, no_replay):
    text = (stored / "own_players.json").read_text()
    assert es.Game.load(text, players=stored / "packs/blank").win_chance() in (0, 1)
    with pytest.raises(es.InputError, match="weights of its own"):
        es.Game.load(text).win_chance()


@since_learned_players
def test_a_stored_cache_gives_what_an_empty_one_does(stored, tmp_path):
    """Its files are named for the code that wrote them, so a release uses its own and passes over the rest."""
    assert [*stored.glob("cache/adapted/*.json")] and [*stored.glob("cache/training/*.npz")]
    found = []
    for number, cache in enumerate([stored / "cache", tmp_path / "empty"]):
        pack = shutil.copytree(stored / "packs/blank", tmp_path / str(number), ignore=shutil.ignore_patterns("golden"))
        with caching_in(cache):
            swept = es.sweep(content=pack, policies="regular", runs=5, report=False, out=tmp_path / f"out{number}")
            found.append((swept.digest, es.train(content=pack, **TRAINING).classes))
    assert found[0] == found[1]
