"""Whatever plays a pack plays with that pack's weights."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_sim.client.storage.local_run import LocalRun
from echospire_sim.client.storage.run import RunPlan
from echospire_sim.client.storage.saves import SaveFile
from echospire_sim.game.seeds import seed_code
from echospire_sim.ruleset.loading.players import RECEIVED, SHIPPED_PLAYERS, PlayerFile
from echospire_sim.runner.backends.ray_worker import load_inputs, pack_inputs, versions_of
from echospire_sim.runner.player import WorkerInputs
from echospire_sim.runner.request import parse_options
from echospire_sim.studies.tune.ranges import _changed
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire, in_new_process
from kits.servers.processes import only_in_ci
from kits.servers.storage import BUCKET
from kits.weights import FEW, FEW_WORDS, other_weights, pack_with, played, runs_of

RENAMED = {"cards.rift_strike.name": "Other"}


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    """A sweep of a pack that has its own weights. The pack is then deleted."""
    folder = tmp_path_factory.mktemp("weights")
    played(folder / "results", pack_with(folder / "pack"))
    shutil.rmtree(folder / "pack")
    return es.open_results(folder / "results")


@pytest.fixture
def pack(tmp_path):
    return pack_with(tmp_path / "pack")


def first_run(results):
    return results.runs.collect().row(0, named=True)


def test_compare_plays_each_pack_with_its_own_and_says_so(usual, pack, tmp_path):
    found = es.compare(PACK, pack, changes={"cards.mark_target.name": "Other"}, out=tmp_path / "out", **FEW)
    results = es.open_results(found.folder)
    assert runs_of(results, variant="changed") == runs_of(usual) != runs_of(results, variant="base")
    assert (found.retrained, found.verdict != "untested") == (["anchor"], True)
    assert "The sides have different weights for anchor, and the figures include that." in found.notes()
    variant = es.load_content(found.folder / results.manifest.experiment.variants["changed"].file)
    assert variant.players["anchor"].data == other_weights()
    assert es.load_content(found.folder).players["anchor"].data == SHIPPED_PLAYERS.files["anchor"].data


def test_patches_and_grids_keep_them_and_the_results_hold_one_copy(usual, pack, tmp_path):
    (tmp_path / "grid.yaml").write_text("set: {cards.mark_target.name: A}\ngrid: {cards.rift_strike.name: [B, C]}")
    results = played(tmp_path / "out", pack, tmp_path / "grid.yaml", patch={"classes": {"anchor": {"name": "D"}}})
    variants = results.manifest.experiment.variants
    assert [runs_of(results, variant=name) for name in variants] == [runs_of(usual)] * 2
    assert [file.read_bytes() for file in (results.folder / "players").iterdir()] == [other_weights()]
    assert es.load_content(results.folder).players["anchor"].data == other_weights()


def test_run_plays_the_run_that_the_sweep_did(usual, pack):
    run = first_run(usual)
    shown = echospire("run", "--content", pack, *FEW_WORDS, "--seed", seed_code(run["seed"]), "--json").json
    assert shown["events"] == json.loads(json.dumps(es.replay(usual, run["run_id"]).events))


def test_the_other_commands_read_the_packs_weights_and_refuse_damaged_ones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pack_with(tmp_path / "pack", anchor=other_weights()[:-99])
    Path("fight.yaml").write_text("hero: {class: anchor}\nenemies: [siege_echo]")
    edited = ("--content", "pack", *FEW_WORDS, "--set", "classes.anchor.hp=50")
    for words in (
        ("sweep", *edited),
        ("value", "--card", "bulkhead", *edited),
        ("tune", "--vary", "classes.anchor.hp", "--out", "patch.yaml", *edited),
        ("hunt", "--budget", 1, *edited),
        ("fight", "fight.yaml", "--content", "pack", "--policy", "novice"),
    ):
        ran = echospire(*words)
        assert ran.code == 2 and "anchor.json: is damaged or cut short" in ran.err, (words, ran.err)
    assert not Path("results").exists()


def test_the_other_policies_neither_read_nor_store_them(pack, tmp_path):
    (pack / "players/not a class.json").touch()
    results = played(tmp_path / "out", pack, policies=["heuristic", "scripted"])
    assert (results.manifest.format, (results.folder / "players").exists()) == (1, False)
    inputs = parse_options({"content": pack}).inputs
    assert len(pack_inputs(inputs)) < len(inputs.contents["base"].snapshot_json) + 5000


def test_a_results_folder_is_content_with_the_weights_that_it_played(usual, tmp_path, caplog):
    assert (usual.manifest.format, played(tmp_path / "out", usual.folder).digest) == (3, usual.digest)
    assert "the shipped ones stand in for catalyst, conduit, drifter, machinist." in caplog.text
    for content in (usual.folder / "content.json", usual.content):
        assert es.load_content(content, changes=RENAMED).players["anchor"].data == other_weights()
    assert echospire("content", "init", tmp_path / "copy", "--content", usual.folder).code == 0
    assert (tmp_path / "copy/players/anchor.json").read_bytes() == other_weights()


def test_a_sweep_goes_on_only_with_the_weights_that_it_began_with(usual, pack, tmp_path):
    out, file = shutil.copytree(usual.folder, tmp_path / "out"), pack / "players/anchor.json"
    file.write_bytes(other_weights(1))
    hashes = [PlayerFile(other_weights(version), "").hash for version in (0, 1)]
    with pytest.raises(es.InputError, match="weights of anchor: {} there, {} now".format(*hashes)):
        played(out, pack, runs=4)
    file.write_bytes(other_weights().replace(b"\n", b"\r\n"))
    assert set(runs_of(played(out, pack, runs=4))) > set(runs_of(usual))


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_bytes(other_weights(1))])
def test_replay_refuses_a_folder_that_has_lost_its_weights(usual, tmp_path, damage):
    out = shutil.copytree(usual.folder, tmp_path / "out")
    damage(*(out / "players").iterdir())
    with pytest.raises(es.InputError, match=r"players.*Run the same sweep on this folder to restore it"):
        es.replay(es.open_results(out), first_run(usual)["run_id"])


def test_object_storage_keeps_them(storage, usual, pack):
    url = f"s3://{BUCKET}/weights"
    results, run = played(url, pack), first_run(usual)
    shutil.rmtree(pack)
    assert es.replay(es.open_results(url), run["run_id"]).summary()["decisions"] == run["decisions"]
    for content in (url, f"{url}/content.json", results.content):
        assert es.load_content(content).players["anchor"].data == other_weights()


def test_a_worker_is_sent_them_once_and_needs_no_file(pack):
    content = es.load_content(pack)
    inputs = WorkerInputs.single(content, find_policy("novice"))
    packed, task = pack_inputs(inputs), pickle.dumps(_changed(content, (("classes.anchor.hp", 50),)))
    shutil.rmtree(pack)
    try:
        load_inputs(packed, versions_of(inputs))
        assert pickle.loads(task).players["anchor"].data == other_weights()
        assert RECEIVED[SHIPPED_PLAYERS] == SHIPPED_PLAYERS.files
    finally:
        RECEIVED.clear()
    assert len(task) < len(content.snapshot_json) + 5000


@only_in_ci
def test_ray_plays_with_them(usual, pack, tmp_path):
    words = ("--content", pack, *FEW_WORDS, "--runs", FEW["runs"], "--no-report", "--out", tmp_path / "out", "--json")
    assert in_new_process("sweep", *words, "--backend", "ray", "--workers", 1).json["digest"] == usual.digest


def test_win_chance_uses_them_and_a_save_asks_for_its_pack(pack):
    game, plain = (es.Game.new("anchor", "valerii", 1, content=content) for content in (pack, frozen_pack()))
    chance, save = game.win_chance(), game.save()
    assert chance != plain.win_chance() == es.Game.load(plain.save()).win_chance()
    assert pickle.loads(pickle.dumps(game)).win_chance() == es.Game.load(save, players=pack).win_chance() == chance
    assert len(save) < len(plain.save()) + 100
    with pytest.raises(es.InputError, match=r"Game.load\(save, players=DIR\)"):
        es.Game.load(es.Game.load(save).save()).win_chance()


def test_the_terminal_game_resumes_with_its_packs_weights(pack, tmp_path):
    content, file = es.load_content(pack), SaveFile(tmp_path / "run.save")
    rules = content.pack.rules
    plan = RunPlan(quest=rules.default_quest, class_id="anchor", faction="valerii", difficulty=rules.default_difficulty)
    LocalRun.begin(file, content, plan, ())
    assert LocalRun.resume(file, content)._game.content.players["anchor"].data == other_weights()
