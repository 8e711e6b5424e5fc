import signal
import subprocess
import time

import pytest

import echospire_sim as es
from cli_kit import command
from echospire_sim.telemetry.locks import sole_writer
from kit import PACK, frozen_pack


def sweep(folder, **options):
    return es.sweep(out=folder, report=False, **{"classes": "catalyst", "runs": 40, "content": frozen_pack()} | options)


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


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: b"", lambda data: data[:50] + bytes([data[50] ^ 1]) + data[51:], None],
    ids=["truncated", "empty", "flipped_bit", "deleted"],
)
def test_a_damaged_shard_is_named_on_reading_and_played_again(tmp_path, damage):
    digest = sweep(tmp_path).digest
    file = sorted((tmp_path / "offers").iterdir())[1]
    whole = file.read_bytes()
    file.write_bytes(damage(whole)) if damage else file.unlink()
    with pytest.raises(es.InputError, match=file.name):
        es.open_results(tmp_path)
    assert sweep(tmp_path).digest == digest
    assert file.read_bytes() == whole


@pytest.mark.parametrize("name", ["with space", "r[1]", "depth=7", "équipe's *"])
def test_awkward_folder_names_read_their_own_rows(tmp_path, name):
    sweep(tmp_path / "r1", runs=7)
    sweep(tmp_path / name)
    results = es.open_results(tmp_path / name)
    assert results.sql("SELECT count(*) FROM runs").item() == results.runs.collect().height == 120
    assert results.sql("SELECT min(depth) FROM combats").item() == results.combats.collect()["depth"].min() == 1


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_sweep_resumes_with_no_row_missing_or_doubled(tmp_path, how):
    folder = tmp_path / "stopped"
    selection = ("--content", PACK, "--class", "catalyst", "--policy", "random", "--runs", 12_000)
    words = command("sweep", *selection, "--workers", 1, "--out", folder, "--no-report")
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and len(list(folder.glob("offers/*.parquet"))) < 2:
            time.sleep(0.01)
        process.send_signal(how)
        errors = process.communicate()[1]
    assert process.returncode != 0
    assert how == signal.SIGKILL or f"--out {folder}" in errors
    resumed = sweep(folder, policies="random", runs=12_000)
    assert resumed.digest == sweep(tmp_path / "whole", policies="random", runs=12_000).digest
    everything = f"SELECT count(*), count(DISTINCT run_id) FROM '{folder}/runs/*.parquet'"
    assert resumed.sql(everything).row(0) == (36_000, 36_000)
