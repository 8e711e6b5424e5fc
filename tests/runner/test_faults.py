"""A sweep that is killed, interrupted or out of disk leaves a folder that resumes, and no process."""

import errno
import os
import random
import shlex
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import echospire_sim as es
from echospire_sim.telemetry.tables import TABLES
from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.servers.processes import Background, free_port, only_in_ci, until
from kits.sweeps import GatedSweep, sweep, sweep_command

KILLS = int(os.environ.get("ECHOSPIRE_KILLS", "3" if os.environ.get("CI") else "1"))
# Long enough to be stopped part of the way through.
RUNS = 800


def every_row(results):
    """As any other tool would read the tables: by a glob, and not by the manifest."""
    counts = "SELECT count(*), count(DISTINCT t), sum(hash(t)) FROM '{}/{}/*.parquet' t"
    return [results.sql(counts.format(results.folder, table)).row(0) for table in TABLES]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return sweep(tmp_path_factory.mktemp("undisturbed"), runs=RUNS, workers=1)


@pytest.mark.parametrize("trial", range(KILLS))
def test_a_driver_killed_at_any_moment_resumes_with_no_row_missing_or_doubled(undisturbed, tmp_path, trial):
    dice, folder = random.Random(trial), tmp_path / "out"
    # Timed by the files written, so that the kill lands inside the sweep on a machine of any speed.
    files = dice.randrange(40)
    with Background(sweep_command(folder, "--runs", RUNS, "--workers", 5)) as driver:
        driver.running_until(lambda: folder.exists() and len(list(folder.rglob("*"))) >= files)
        time.sleep(dice.random() / 100)
        driver.process.kill()
        assert driver.finish().code == -signal.SIGKILL
    # Another number of workers cuts other shards.
    resumed = sweep(folder, runs=RUNS, workers=dice.randint(1, 4))
    assert resumed.digest == es.open_results(folder).digest == undisturbed.digest
    assert every_row(resumed) == every_row(undisturbed)
    assert not list(folder.rglob("*.partial"))


def test_ctrl_c_on_threads_says_how_to_resume(undisturbed, tmp_path):
    folder = tmp_path / "my sweep"
    with Background(sweep_command(folder, "--runs", RUNS, "--workers", 1)) as driver:
        driver.running_until(lambda: list(folder.glob("offers/*.parquet")))
        driver.process.send_signal(signal.SIGINT)
        ran = driver.finish()
    assert ran.code == 130
    assert f"--out {shlex.quote(str(folder))} " in ran.err
    assert sweep(folder, runs=RUNS).digest == undisturbed.digest


@only_in_ci
def test_a_killed_sweep_on_a_private_ray_leaves_no_process_and_resumes(tmp_path):
    """test_own.py stops one with Ctrl-C."""
    gated = GatedSweep(tmp_path)
    with gated.start({"NODE": "here"}, "--backend", "ray", "--workers", 1) as driver:
        # This worker never ends its shard, so it has to be killed.
        driver.running_until(gated.held)
        driver.process.kill()
        driver.finish()
        until(lambda: not driver.processes())
    assert gated.on_threads(tmp_path / "out").digest == gated.on_threads(tmp_path / "whole").digest


@only_in_ci
def test_ctrl_c_while_ray_starts_leaves_no_process(tmp_path):
    with Background(sweep_command(tmp_path, "--backend", "ray", "--workers", 1)) as driver:
        driver.running_until(lambda: any("Agent" in process.name() for process in driver.processes()))
        driver.process.send_signal(signal.SIGINT)
        assert driver.finish().code == 130
        until(lambda: not driver.processes())


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return sweep(tmp_path_factory.mktemp("whole"), runs=120, workers=1)


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.99])
def test_a_full_disk_is_named_and_the_folder_resumes(whole, tmp_path, monkeypatch, share):
    def size_of(folder):
        return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())

    folder, replace = tmp_path / "out", Path.replace

    def replace_if_it_fitted(written, target):
        if size_of(folder) > share * size_of(whole.folder):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(written))
        return replace(written, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_if_it_fitted)
        ran = echospire(
            "sweep", "--content", PACK, "--class", "catalyst", "--runs", 120, "--policy", "heuristic", "--out", folder
        )
    assert ran.code == 1
    assert ran.err.startswith(f"{folder}: {os.strerror(errno.ENOSPC)}. Finished shards are kept")
    if share >= 0.5:
        assert 0 < es.open_results(folder).manifest.runs < whole.manifest.runs
    assert every_row(sweep(folder, runs=120)) == every_row(whole)


@pytest.mark.parametrize("address", ["local", "head", "ray://127.0.0.1:10001"])
def test_an_address_that_names_no_cluster_is_refused_before_any_work(tmp_path, address):
    ran = echospire(
        "sweep", "--content", PACK, "--policy", "heuristic", "--address", address, "--out", tmp_path / "out"
    )
    assert (ran.code, "HOST:PORT" in ran.err, (tmp_path / "out").exists()) == (2, True, False)


def test_an_address_where_nothing_answers_is_bad_input(tmp_path, monkeypatch):
    address = f"127.0.0.1:{free_port()}"
    # So that a regression cannot start Ray in this process.
    monkeypatch.setitem(sys.modules, "ray", SimpleNamespace(is_initialized=lambda: False))
    ran = echospire("sweep", "--content", PACK, "--policy", "heuristic", "--address", address, "--out", tmp_path)
    assert (ran.code, ran.err.startswith(f"--address: cannot join a Ray cluster at {address}")) == (2, True)
