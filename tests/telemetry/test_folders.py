import json
import re

import pytest

import echospire_sim as es
from echospire_sim.files.locks import sole_writer
from echospire_sim.runner.storing import sweep_folder
from kits import reports
from kits.interfaces.cli import echospire
from kits.sweeps import AWKWARD_NAMES, DAMAGE, sweep


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and file.name != ".lock"}


def test_each_sweep_with_no_out_gets_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = sweep(None), sweep(None)
    assert first.folder != second.folder
    assert first.folder.parent.name == "results"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 5}, "seed"),
        ({"classes": "anchor"}, "class_id"),
        ({"runs": 10}, "runs"),
        ({"changes": {"rules.breach_percent": 30}}, "content"),
    ],
)
def test_another_sweep_is_refused_and_changes_nothing(tmp_path, change, named):
    sweep(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(es.InputError, match=f"  {named}: "):
        sweep(tmp_path, **change)
    assert contents(tmp_path) == before


def test_other_content_is_refused_with_the_edit(tmp_path):
    sweep(tmp_path, changes={"rules.breach_percent": 30})
    with pytest.raises(es.InputError, match="breach_percent 30 -> 35"):
        sweep(tmp_path, changes={"rules.breach_percent": 35})


def test_another_engine_is_refused(tmp_path, monkeypatch):
    engine = sweep(tmp_path).manifest.engine
    monkeypatch.setattr(sweep_folder, "engine_version", lambda: "newer")
    with pytest.raises(es.InputError, match=f"engine: {engine} there, newer now"):
        sweep(tmp_path)


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(es.InputError, match=r"notes\.txt"):
        sweep(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def test_two_sweeps_cannot_write_one_folder(tmp_path):
    with sole_writer(tmp_path), pytest.raises(es.InputError, match="another sweep is"):
        sweep(tmp_path)


def test_more_runs_extend_a_sweep(tmp_path):
    sweep(tmp_path / "grown")
    assert sweep(tmp_path / "grown", runs=90).digest == sweep(tmp_path / "whole", runs=90).digest


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_shard_is_named_on_reading_and_played_again(tmp_path, damage):
    digest = sweep(tmp_path).digest
    file = sorted((tmp_path / "offers").iterdir())[1]
    whole = file.read_bytes()
    file.write_bytes(damage(whole)) if damage else file.unlink()
    with pytest.raises(es.InputError, match=file.name):
        es.open_results(tmp_path)
    assert sweep(tmp_path).digest == digest
    assert file.read_bytes() == whole


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_folder_names_read_their_own_rows(tmp_path, name):
    sweep(tmp_path / "r1", runs=7)
    sweep(tmp_path / name)
    results = es.open_results(tmp_path / name)
    assert results.sql("SELECT count(*) FROM runs").item() == results.runs.collect().height == 120
    assert results.sql("SELECT min(depth) FROM combats").item() == results.combats.collect()["depth"].min() == 1


def test_a_manifest_from_before_tags_opens_and_extends(tmp_path):
    digest, file = sweep(tmp_path).digest, tmp_path / "manifest.json"
    manifest = json.loads(file.read_text())
    for shard in manifest["shards"]:
        del shard["tag"]
    file.write_text(json.dumps(manifest))
    assert es.open_results(tmp_path).digest == digest
    assert sweep(tmp_path, runs=41).manifest.runs == 123


def test_an_extension_is_unfinished_from_its_start(tmp_path, monkeypatch):
    sweep(tmp_path)
    seen = []
    monkeypatch.setattr(sweep_folder, "_play_missing", lambda *_: seen.append(es.open_results(tmp_path).finished))
    sweep(tmp_path, runs=50)
    assert seen == [False]


def test_an_unfinished_sweep_says_so_beside_every_figure(tmp_path, caplog):
    results = reports.unfinished_sweep(tmp_path)
    said = "Unfinished: 30 of 120 runs."
    assert said in caplog.text
    lines = echospire("report", results.folder).out.splitlines()
    headings = [number for number, line in enumerate(lines) if re.search(r"runs a pair$|findings?|decisions in", line)]
    assert [lines[number + 1] for number in headings] == [said] * 4
    assert echospire("query", results.folder, "SELECT count(*) FROM runs").out.splitlines()[-1] == said
    shown = echospire("report", results.folder, "--json").json
    rows = [row for frame in shown.values() if isinstance(frame, list) for row in frame]
    assert (shown["finished"], {row["unfinished"] for row in rows}) == (False, {True})
    assert reports.Report(results).part("html", "headline", policy="random").count(">unfinished<") == 3
    assert "unfinished" in repr(results.compare("base"))


def test_a_finished_sweep_has_no_such_mark(tmp_path, caplog):
    sweep(tmp_path)
    shown = echospire("report", tmp_path).out + echospire("report", tmp_path, "--json").out
    assert "nfinished" not in (shown + caplog.text).replace(str(tmp_path), "")
