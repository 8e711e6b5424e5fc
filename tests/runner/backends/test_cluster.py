"""Sweeps on a head and two worker nodes, which must give what threads give whatever happens to them."""

import itertools
import os
import re
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import pytest

import echospire_sim as es
from echospire_sim.game.seeds import seed_code
from kits.docs import ROOT, blocks, commands_of, lines
from kits.fights import PACK
from kits.interfaces.cli import command
from kits.interfaces.service import as_fork, in_background
from kits.policies import MODULAR, NETWORK
from kits.servers.cluster import Cluster
from kits.servers.processes import Background, only_in_ci, until
from kits.servers.storage import BUCKET, SECRET
from kits.sweeps import GatedSweep, sweep, sweep_command

NAMES = (f"node{number}" for number in itertools.count())
FAULTY = "def choose(view, actions):\n    if view['turn'] == 1:\n        view['nothing']\n    return actions[0]\n"
DEMAND = """
import sys, time
from ray.autoscaler.v2.sdk import get_cluster_status

while not (demand := get_cluster_status(sys.argv[1]).resource_demands.ray_task_actor_demand):
    time.sleep(0.2)
print(demand[0].bundles_by_count[0].bundle)
"""
MANY_MAPS = """
import json, os, signal, sys
from echospire_policies.registry import find_policy
from echospire_sim import InputError, load_content
from echospire_sim.runner.backends.placement import Placement
from echospire_sim.runner.player import WorkerInputs

def square(inputs, number, stop):
    if number < 0:
        raise InputError("negative")
    return number * number

seen = {}
inputs = WorkerInputs.single(load_content(sys.argv[2]), find_policy("random"))
with Placement.checked(None, int(sys.argv[3]), sys.argv[1]).open(inputs) as on:
    seen["nothing"] = list(on.map(square, []))
    seen["nested"] = sorted(sum(on.map(square, range(outer))) for outer in on.map(square, range(4)))
    seen["abandoned"] = next(on.map(square, iter(lambda: 7, None)))
    try:
        list(on.map(square, [-1, *range(9)]))
    except InputError as error:
        seen["raised"] = str(error)
    pids = set()
    while len(pids) < int(sys.argv[3]):
        pids |= set(on.map(lambda *_: os.getpid(), range(4)))
    for pid in pids:
        os.kill(pid, signal.SIGKILL)
    seen["after_idle_deaths"] = list(on.map(square, [5]))
print(json.dumps(seen))
"""
COUNTS_ITS_COMPILES = """
import os, numba.extending
from echospire_sim.core.legal import list_actions

def first():
    return 0

@numba.extending.overload(first)
def compile_first():
    with open({log!r}, "a") as log:
        print(os.environ.get("NODE", "driver"), os.getpid(), file=log)
    return lambda: 0

def choose(game, rules, mind):
    list_actions(game, rules)
    return game.scratch.actions[first()]
"""


@pytest.fixture(scope="module")
def head(storage):
    with tempfile.TemporaryDirectory() as folder, (cluster := Cluster(folder)).host:
        cluster.start_head()
        yield cluster


def with_nodes(cluster, count):
    """Whatever the last test left, the cluster has the head and this many usual nodes."""
    usual = [name for name in cluster.nodes if name.startswith("node")]
    for name in cluster.nodes.keys() - {"head", *usual[:count]}:
        cluster.kill_node(name)
    for _ in range(count - len(usual)):
        cluster.add_node(next(NAMES))
    return cluster


@pytest.fixture
def cluster(head):
    return with_nodes(head, 2)


@pytest.fixture
def gated(tmp_path):
    return GatedSweep(tmp_path)


@pytest.fixture(scope="module")
def digest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("threads")
    return GatedSweep(folder).on_threads(folder / "out").digest


def start(gated, cluster, *words, **options):
    return gated.start(cluster.environment, "--address", cluster.address, *words, program=as_fork, **options)


def run(cluster, words):
    with Background(words, cluster.environment) as driver:
        return driver.finish()


def held_on(nodes, gated, driver):
    return driver.running_until(lambda: len(gated.held()) == nodes and gated.held())


def finish_whole(gated, driver, digest):
    gated.open()
    ran = driver.finish()
    assert ran.json["digest"] == digest
    everything = f"SELECT count(*), count(DISTINCT run_id) FROM '{gated.folder}/out/runs/*.parquet'"
    assert es.open_results(gated.folder / "out").sql(everything).row(0) == (ran.json["runs"],) * 2
    return ran


def test_a_killed_workers_shard_is_played_again_and_no_worker_stays(cluster, gated, digest):
    with start(gated, cluster) as driver:
        workers = held_on(2, gated, driver)
        os.kill(workers[node := max(workers)], signal.SIGKILL)
        assert re.findall(r"A worker on (\w+) .* was lost", finish_whole(gated, driver, digest).err) == [node]
    until(lambda: set(workers.values()).isdisjoint(process.pid for process in cluster.host.processes()))


def test_a_fault_of_a_policy_is_reported_as_it_is_on_threads(cluster, tmp_path):
    (policy := tmp_path / "mine.py").write_text(FAULTY)
    words = ("--faction", "salvari", "--policy", "heuristic", "--policy", policy, "--runs", 3, "--workers", 1)
    ran = run(cluster, as_fork(sweep_command(tmp_path / "out", *words, "--address", cluster.address)))
    assert ran.code == 1
    assert re.search(r"mine.py failed at decision 2 of the run with seed SPIRE-\w+: .*mine.py:3: KeyError", ran.err)
    assert "Traceback" not in ran.err
    assert es.open_results(tmp_path / "out").manifest.runs == 3


def test_workers_are_sent_the_files_that_a_policy_brings_and_check_the_stored_runs(cluster, tmp_path):
    """The policy deletes its own folder as it is first imported, so no worker can have read the files from there."""

    def policy():
        (work := tmp_path / "work").joinpath("models").mkdir(parents=True, exist_ok=True)
        (work / "models/a.txt").write_text("-1")
        (work / "network.py").write_text(NETWORK)
        (work / "mine.py").write_text(f"{MODULAR}import shutil\nshutil.rmtree({str(work)!r}, ignore_errors=True)\n")
        return work / "mine.py"

    whole = sweep(tmp_path / "whole", factions="salvari", policies=policy(), runs=4)
    sweep(tmp_path / "out", factions="salvari", policies=policy(), runs=2)
    words = ("--faction", "salvari", "--policy", policy(), "--runs", 4, "--workers", 1, "--address", "auto")
    ran = run(cluster, as_fork(sweep_command(tmp_path / "out", *words)))
    assert (ran.json["digest"], "lost" in ran.err) == (whole.digest, False)


@only_in_ci
def test_workers_write_to_object_storage_themselves(cluster, gated, digest, storage):
    out = f"s3://{BUCKET}/from the cluster"
    with start(gated, cluster, out=out) as driver:
        nodes = held_on(2, gated, driver)
        gated.open()
        ran = driver.finish()
    shards = [(who, method, path) for who, method, path in storage.requests if path.endswith(".parquet")]
    assert {who for who, method, _ in shards if method == "PUT"} == set(nodes)
    # The grid needs the smallest table, and the driver touches no other.
    assert all("/runs/" in path for who, _, path in shards if who == "driver")
    assert ran.json["digest"] == es.open_results(out).digest == digest
    assert SECRET not in ran.out + ran.err + storage.read(f"{out}/manifest.json").decode()


@only_in_ci
@pytest.mark.parametrize("launched", [False, True])
def test_the_sweeps_on_the_cluster_page_work_as_written(cluster, launched):
    (_, text), *_ = blocks("docs/cluster.md", "sh")
    if launched:
        (text,) = [words[-1] for words in commands_of("ray") if words[0] == "exec"]
    ((_, *words),) = lines(text.replace("my-bucket", f"{BUCKET}/{launched}"))
    ran = run(cluster, command(*words, "--runs", 2, "--class", "anchor", "--no-report", "--json"))
    assert es.open_results(ran.json["out"]).runs.collect().height == ran.json["runs"] == 36


@only_in_ci
def test_a_shard_that_kills_three_workers_stops_the_sweep_and_names_its_seeds(cluster, tmp_path):
    deaths, policy = tmp_path / "deaths", tmp_path / "deadly.py"
    policy.write_text(
        f"import os\ndef choose(view, actions):\n    print(1, file=open({str(deaths)!r}, 'a'), flush=True)\n"
        "    os.kill(os.getpid(), 9)\n"
    )
    words = ("--faction", "salvari", "--policy", policy, "--runs", 2, "--workers", 1, "--address", cluster.address)
    ran = run(cluster, sweep_command(tmp_path / "out", *words))
    seeds = sweep(tmp_path / "seeds", factions="salvari", runs=2).sql("SELECT seed FROM runs ORDER BY run_id")["seed"]
    assert (ran.code, deaths.read_text().split()) == (1, ["1"] * 3)
    assert "3 workers died playing runs 0 to 1 of catalyst/salvari/deadly.py" in ran.err
    assert ", ".join(map(seed_code, seeds)) in ran.err
    assert "Traceback" not in ran.err


# With four, a task that is blamed for each worker that was already dead would be given up.
@pytest.mark.parametrize("workers", [2, pytest.param(4, marks=only_in_ci)])
def test_one_open_back_end_serves_many_maps(cluster, workers):
    if workers > 2:
        cluster.add_node("extra", cpus=workers - 2)
    assert run(cluster, [sys.executable, "-c", MANY_MAPS, cluster.address, PACK, workers]).json == {
        "nothing": [],
        "nested": [0, 0, 14, 204],
        "abandoned": 49,
        "raised": "negative",
        "after_idle_deaths": [25],
    }


@only_in_ci
@pytest.mark.parametrize("study", [("value",), ("compare", "--set", "rules.breach_percent=90")], ids=lambda w: w[0])
def test_studies_give_the_figures_of_threads(cluster, tmp_path, study):
    words = command(*study, "--content", PACK, "--class", "catalyst", "--policy", "heuristic", "--runs", 30, "--json")
    found = []
    for where in (("--workers", 1), ("--address", cluster.address)):
        with Background([*words, *where], cluster.environment, tmp_path) as driver:
            found.append(driver.finish().json | {"out": None})
    assert found[0] == found[1]


@only_in_ci
def test_the_autoscaler_sees_demand_and_a_node_that_joins_gets_work(cluster, gated, digest):
    with start(gated, cluster) as driver:
        held_on(2, gated, driver)
        assert run(cluster, [sys.executable, "-c", DEMAND, cluster.address]).out.strip() == "{'CPU': 1.0}"
        cluster.add_node(next(NAMES))
        held_on(3, gated, driver)
        finish_whole(gated, driver, digest)


@only_in_ci
def test_a_killed_nodes_shard_is_played_elsewhere(cluster, gated, digest):
    with start(gated, cluster) as driver:
        node = min(held_on(2, gated, driver))
        cluster.kill_node(node)
        assert re.search(rf"A worker on {node} .* was lost", finish_whole(gated, driver, digest).err)


@only_in_ci
def test_a_shard_outlasts_three_nodes_that_are_taken_away_under_it(head, gated, digest):
    with start(gated, with_nodes(head, 1), "--workers", 1) as driver:
        for _ in range(3):
            (node,) = head.nodes.keys() - {"head"}
            driver.running_until(lambda node=node: node in gated.held())
            head.kill_node(node)
            head.add_node(next(NAMES))
        assert finish_whole(gated, driver, digest).err.count("was lost") == 3


def edited_copy(folder, file, addition):
    """An environment in which the installed packages are hidden by a copy with one file changed."""
    for package in ("echospire_sim", "policies/echospire_policies"):
        shutil.copytree(ROOT / package, folder / Path(package).name)
    with (folder / file).open("a") as stream:
        stream.write(addition)
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}


@pytest.mark.parametrize(
    ("file", "addition", "reason"),
    [
        ("echospire_sim/core/combat/damage.py", "# Newer.\n", r"it has engine \w+, and this machine has \w+"),
        ("echospire_policies/weights/heuristic.yaml", "# Newer.\n", "policy heuristic"),
        ("echospire_sim/runner/forks/offers.py", "# Newer.\n", "it has runner"),
        ("echospire_sim/__init__.py", "raise ImportError('absent')\n", "absent"),
    ],
    ids=["engine", "policy", "runner", "not_installed"],
)
@only_in_ci
def test_a_node_with_other_code_is_refused_by_name(head, gated, digest, tmp_path, file, addition, reason):
    name = f"odd_{Path(file).stem}"
    with_nodes(head, 1).add_node(name, **edited_copy(tmp_path / "other", file, addition))
    with start(gated, head) as driver:
        driver.running_until(lambda: re.search(rf"The node {name} \(.*\) is refused: .*{reason}", driver.err))
        finish_whole(gated, driver, digest)
    assert name not in gated.held()


@only_in_ci
def test_a_cluster_with_only_other_code_stops_the_sweep(head, gated, tmp_path):
    with_nodes(head, 0).add_node(
        "odd", **edited_copy(tmp_path / "other", "echospire_sim/core/combat/damage.py", "# New.\n")
    )
    with start(gated, head) as driver:
        ran = driver.finish()
    assert ran.code == 1
    assert re.search(r"The node odd \(.*\) is refused: it has engine", ran.err)
    assert "No node is left" in ran.err


@only_in_ci
def test_a_node_whose_workers_die_while_starting_is_refused(head, tmp_path):
    policy = tmp_path / "crashes.py"
    policy.write_text(
        "import os\nif 'NODE' in os.environ:\n    os._exit(1)\nchoose = lambda view, actions: actions[0]\n"
    )
    ran = run(with_nodes(head, 1), sweep_command(tmp_path / "out", "--policy", policy, "--address", head.address))
    assert ran.code == 1
    assert "is refused: 3 workers in a row died there while starting" in ran.err


@only_in_ci
def test_the_workers_of_a_node_compile_once_between_them(head, tmp_path):
    log, policy = tmp_path / "compiles", tmp_path / "counted.py"
    policy.write_text(COUNTS_ITS_COMPILES.format(log=str(log)))
    with_nodes(head, 0).add_node("wide", cpus=3)
    gated = GatedSweep(tmp_path)
    with start(gated, head, "--policy", policy) as driver:
        driver.running_until(lambda: len(list(gated.gate.iterdir())) == 3)
        gated.open()
        assert driver.finish().code == 0
    assert sorted(line.split()[0] for line in set(log.read_text().splitlines())) == ["driver", "wide"]


@only_in_ci
def test_a_sweep_with_no_node_says_that_it_waits_and_goes_on_when_one_comes(head, gated, digest):
    with start(gated, with_nodes(head, 0)) as driver:
        driver.running_until(lambda: "Waiting for workers: 0 of 1 are ready" in driver.err)
        head.add_node(next(NAMES))
        finish_whole(gated, driver, digest)


@only_in_ci
def test_a_servers_job_is_played_on_the_cluster_and_kept_in_object_storage(cluster, storage, tmp_path, monkeypatch):
    for name, value in cluster.environment.items():
        monkeypatch.setenv(name, value)
    settings = {"data": tmp_path / "data", "ray_address": cluster.address, "results": f"s3://{BUCKET}/jobs"}
    small = {"classes": ["anchor"], "runs": 50}
    with in_background(settings, "--processes", 2) as (_, api):
        admin = api.first_admin(settings["data"])
        job = admin.ended(admin.post("simulation/jobs", {"kind": "sweep", **small}))
        assert (job["status"], job["error"]) == ("done", None)
        assert "<html" in admin.raw("GET", f"simulation/jobs/{job['id']}/report").text
        digest = admin.get(f"simulation/jobs/{job['id']}/results")["digest"]
    writers = {who for who, method, path in storage.requests if method == "PUT" and f"{job['id']}/runs/0" in path}
    assert writers and writers <= set(cluster.nodes)
    assert digest == es.sweep(out=tmp_path / "threads", report=False, **small).digest
