"""A Python policy that loads weights: the files that it brings, and sweeps resumed after it is retrained."""

import hashlib
import json
import shutil
import sys
import tarfile
from pathlib import Path
from uuid import uuid4

import pytest

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_policies.user import files as brought_files
from echospire_sim.runner.storing import sweep_folder
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire
from kits.policies import CHOOSE, MODULAR, NETWORK
from kits.servers.storage import BUCKET

BESIDE = 'from pathlib import Path\nPLACE = int((Path(__file__).parent / "weights.txt").read_text())\n'
BESIDE += CHOOSE.format("PLACE")
KERNEL = """\
import os
import numpy as np
from echospire_sim.core.jit import kernel
from echospire_sim.core.legal import list_actions
PLACES = np.array([int(open(os.environ["WEIGHTS"]).read())])

@kernel
def choose(game, rules, mind):
    return game.scratch.actions[PLACES[0] % list_actions(game, rules)]
"""
# Each loads the file at a path of its own, which no hash covers.
UNDECLARED = {
    "on_import": "PLACE = int(open({!r}).read())\n" + CHOOSE.format("PLACE"),
    "on_first_use": "import functools\nplace = functools.cache(lambda: int(open({!r}).read()))\n"
    + CHOOSE.format("place()"),
    "compiled": KERNEL,
}


def write(folder, **files):
    for name, text in files.items():
        file = folder / name.replace("__", "/").replace("_", ".")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return folder / "mine.py"


def sweep(out, policy, runs=3, **chosen):
    pair = {"classes": "drifter", "factions": "aethari", "content": frozen_pack()}
    return es.sweep(policies=policy, runs=runs, out=out, report=False, **pair | chosen)


def stored(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and file.name != ".lock"}


def decisions(results):
    return results.sql("SELECT sum(decisions) FROM runs").item()


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """The decisions of the policies that take the first action, and the last."""
    folders = {place: tmp_path_factory.mktemp("plain") for place in (0, -1)}
    found = {at: decisions(sweep(to / "out", write(to, mine_py=CHOOSE.format(at)))) for at, to in folders.items()}
    assert found[0] != found[-1]
    return found


@pytest.mark.parametrize("how", UNDECLARED)
def test_a_retrained_policy_is_neither_given_the_old_results_nor_blended_with_them(tmp_path, monkeypatch, how):
    # With no temporary path in its text, the kernel is compiled once for each set of weights and not at every run.
    monkeypatch.setenv("WEIGHTS", str(tmp_path / "weights.txt"))
    policy = write(tmp_path, mine_py=UNDECLARED[how].format(str(tmp_path / "weights.txt")), weights_txt="0")
    first = sweep(tmp_path / "out", policy)
    assert sweep(tmp_path / "out", policy).digest == first.digest
    before = stored(tmp_path / "out")
    write(tmp_path, weights_txt="-1")
    # As it was finished, and extended.
    for runs in (3, 5):
        with pytest.raises(es.InputError, match=r"(?s)Choose a new folder for --out.*mine\.py"):
            sweep(tmp_path / "out", policy, runs)
        assert stored(tmp_path / "out") == before
    assert sweep(tmp_path / "new", policy).digest != first.digest


def test_every_cell_is_checked_at_both_ends(tmp_path, monkeypatch):
    """The policy changes for one class only, and the folder is already a blend whose early runs are as now."""
    text = "PLACE = int(open({!r}).read())\n" + CHOOSE.format("PLACE * (view['hero']['max_hp'] == 80)")
    policy = write(tmp_path, mine_py=text.format(str(tmp_path / "weights.txt")), weights_txt="-1")
    chosen = {"classes": ["anchor", "conduit"], "factions": "aethari"}
    sweep(tmp_path / "out", policy, 2, **chosen)
    write(tmp_path, weights_txt="0")
    with monkeypatch.context() as unchecked:
        unchecked.setattr(sweep_folder, "check_stored_runs", lambda *_: None)
        sweep(tmp_path / "out", policy, 4, **chosen)
    write(tmp_path, weights_txt="-1")
    with pytest.raises(es.InputError, match=r"run \d+ of anchor/aethari/mine.py/.* was \w+ and is now"):
        sweep(tmp_path / "out", policy, 4, **chosen)


def test_a_file_beside_it_is_hashed_stored_and_replayed(tmp_path, plain):
    policy = write(tmp_path / "work", mine_py=BESIDE, weights_txt="0", notes_txt="private")
    results = sweep(tmp_path / "out", policy)
    assert decisions(results) == plain[0]
    assert results.manifest.policy_files == {"mine.py": {"weights.txt": hashlib.sha256(b"0").hexdigest()}}
    assert {file.name for file in (tmp_path / "out/policies/mine").iterdir()} == {"mine.py", "weights.txt"}
    write(tmp_path / "work", weights_txt="-1")
    with pytest.raises(es.InputError, match=r"file weights\.txt of mine\.py: "):
        sweep(tmp_path / "out", policy)
    assert decisions(sweep(tmp_path / "new", policy)) == plain[-1]
    run_id = results.sql("SELECT max(run_id) FROM runs").item()
    assert "The policy changed" in echospire("replay", tmp_path / "out", run_id, "--policy", policy).err
    shutil.rmtree(tmp_path / "work")
    assert echospire("replay", tmp_path / "out", run_id).code == 0


def test_stored_files_that_are_new_to_this_machine_are_loaded_only_when_asked_for(tmp_path):
    results = sweep(tmp_path / "out", write(tmp_path, mine_py=BESIDE + f"# {uuid4()}", weights_txt="0"), 1)
    (tmp_path / "out/policies/mine/weights.txt").write_text(f"0{' ' * 7}")
    words = "replay", tmp_path / "out", results.sql("SELECT run_id FROM runs").item()
    refused = echospire(*words)
    assert (refused.code, "new to this machine" in refused.err) == (2, True)
    assert echospire(*words, "--policy", refused.err.split()[-1]).code == 0


def test_two_policies_keep_their_own_modules_and_files_of_the_same_names(tmp_path, plain):
    first = write(tmp_path / "a", mine_py=MODULAR, network_py=NETWORK, models__a_txt="0")
    last = write(tmp_path / "b", mine_py=MODULAR, network_py=NETWORK, models__a_txt="-1")
    with pytest.raises(es.InputError, match=r"two different files are named mine\.py"):
        sweep(tmp_path / "out", [first, last])
    results = sweep(tmp_path / "out", [first, last.rename(last.with_name("other.py"))])
    totals = results.sql("SELECT sum(decisions) FROM runs GROUP BY policy_id ORDER BY policy_id").to_series()
    assert (totals.to_list(), "network" in sys.modules) == ([plain[0], plain[-1]], False)


def test_a_kernel_can_call_the_kernels_of_a_module_that_it_brings(tmp_path, plain):
    helper = "from echospire_sim.core.jit import kernel\n@kernel\ndef place(count: int) -> int:\n    return count - 1\n"
    text = (
        "POLICY_FILES = ['network.py']\nfrom network import place\nfrom echospire_sim.core.legal import list_actions\n"
    )
    text += "def choose(game, rules, mind):\n    return game.scratch.actions[place(list_actions(game, rules))]\n"
    policy = write(tmp_path, mine_py=text, network_py=helper)
    assert [decisions(sweep(tmp_path / "out", policy)) for _ in range(2)] == [plain[-1]] * 2


@pytest.mark.usefixtures("storage")
def test_object_storage_keeps_the_files(tmp_path):
    policy, url = write(tmp_path / "work", mine_py=MODULAR, network_py=NETWORK, models__a_txt="0"), f"s3://{BUCKET}/own"
    results = sweep(url, policy)
    shutil.rmtree(tmp_path / "work")
    assert results.manifest.format == 3
    assert echospire("replay", url, results.sql("SELECT max(run_id) FROM runs").item()).code == 0
    assert sweep(url, f"{url}/policies/mine/mine.py", 4).manifest.runs == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("POLICY_FILES = ['wieghts.txt']", "mine.py:1: POLICY_FILES: 'wieghts.txt' matches no file"),
        ("POLICY_FILES = ['../secret.txt']", "is not inside the policy's folder"),
        ("POLICY_FILES = ['/etc/hostname']", "is not inside the policy's folder"),
        ("POLICY_FILES = ['models']", "is a folder. Write 'models/*'"),
        ("POLICY_FILES = [f'{n}.txt' for n in 'ab']", "Write the names out"),
        ("POLICY_FILES = ['*.txt', 'models/*']", "in 2 files, and the limits are"),
        ("import network", "No module named 'network'. A policy runs from a copy. To bring a file"),
        ("import pathlib\nopen(pathlib.Path(__file__).parent / 'models' / 'a.txt')", "list it in POLICY_FILES"),
    ],
)
def test_a_file_that_cannot_be_brought_is_refused_with_what_to_write(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(brought_files, "MAX_FILES", 1)
    policy = write(tmp_path, mine_py=f"{text}\n{CHOOSE.format(0)}", network_py="", weights_txt="0", models__a_txt="0")
    ran = echospire("sweep", "--content", PACK, "--policy", policy, "--out", tmp_path / "out")
    assert (ran.code, message in ran.err, (tmp_path / "out").exists()) == (2, True, False), ran.err


def test_nothing_is_brought_unasked(tmp_path):
    write(tmp_path, log_txt="", _env="KEY=1", models__a_txt="0", models___hidden="")
    for text, brought in [
        ("open('log.txt', 'a')", []),
        ("__file__, '.env', 'models'", []),
        ("POLICY_FILES = 'models\\\\*'", ["models/a.txt"]),
    ]:
        assert [name for name, _ in find_policy(write(tmp_path, mine_py=text)).files] == brought


def test_a_folder_of_the_first_release_resumes_under_its_own_engine(tmp_path):
    """Its runs are played afresh, since the rules may change. Its manifest keeps that release's fields alone."""
    with tarfile.open(Path(__file__).parents[1] / "stored" / "0.1.0.tar.xz") as archive:
        fields = json.load(archive.extractfile("./results/manifest.json"))
    policy, file = write(tmp_path, mine_py=CHOOSE.format(0)), tmp_path / "out" / "manifest.json"
    sweep(tmp_path / "out", policy)
    file.write_text(json.dumps({name: json.loads(file.read_text())[name] for name in fields}))
    assert (tmp_path / "out/policies/mine.py").exists()
    resumed = sweep(tmp_path / "out", policy, 5)
    assert (resumed.manifest.format, resumed.digest) == (1, sweep(tmp_path / "whole", policy, 5).digest)
