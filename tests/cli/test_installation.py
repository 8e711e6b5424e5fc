"""What someone with only the wheel gets."""

import importlib.metadata
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

import echospire_sim as es
from kits.interfaces.cli import echospire

ROOT = Path(__file__).parents[2]
EXAMPLES = ("examples", "experiments", "notebooks")


def tracked(*folders):
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    names = subprocess.check_output(["git", "ls-files", "-z", *folders], cwd=ROOT, text=True).split("\0")
    return sorted(name for name in names if (ROOT / name).is_file())


def built(builder, root, out):
    (file,) = builder(str(root)).build(directory=str(out), versions=["standard"])
    return file


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    with zipfile.ZipFile(built(WheelBuilder, ROOT, tmp_path_factory.mktemp("wheel"))) as archive:
        yield archive


def test_the_wheel_holds_every_tracked_file(wheel):
    wanted = {re.sub("^(policies|content)/", "", name) for name in tracked("echospire_sim", "policies", "content")}
    wanted |= {f"echospire_sim/bundled/{name}" for name in tracked(*EXAMPLES)}
    assert wanted - set(wheel.namelist()) == set()


def test_the_sdist_builds_the_same_wheel(wheel, tmp_path):
    with tarfile.open(built(SdistBuilder, ROOT, tmp_path)) as sdist:
        sdist.extractall(tmp_path / "source", filter="data")
    (source,) = (tmp_path / "source").iterdir()
    with zipfile.ZipFile(built(WheelBuilder, source, tmp_path)) as rebuilt:
        assert rebuilt.namelist() == wheel.namelist()


def test_the_wheel_gives_out_every_example(wheel, tmp_path):
    wheel.extractall(tmp_path)
    # `-m` puts the working folder ahead of the installed package.
    subprocess.run([sys.executable, "-m", "echospire_sim", "examples", "mine"], cwd=tmp_path, check=True)
    assert [name for name in tracked(*EXAMPLES) if not (tmp_path / "mine" / name).is_file()] == []


def test_examples_keeps_a_file_that_was_edited(tmp_path):
    edited, gone, *others = echospire("examples", tmp_path, "--json").json["files"]
    (tmp_path / edited).write_text("mine")
    (tmp_path / gone).unlink()
    again = echospire("examples", tmp_path, "--json").json
    assert (again["files"], again["kept"], (tmp_path / edited).read_text()) == ([gone], [edited, *others], "mine")
    ran = echospire("examples", tmp_path / edited)
    assert (ran.code, "cannot be written" in ran.err) == (2, True)


@pytest.mark.parametrize(("command", "extra", "package"), [("serve", "server", "psycopg"), ("play", "play", "textual")])
def test_a_command_whose_extra_is_missing_says_what_to_install(wheel, monkeypatch, command, extra, package):
    # An editable install keeps the requirements of the day that it was made.
    (metadata,) = (path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    monkeypatch.setattr(importlib.metadata, "distribution", lambda name: importlib.metadata.PathDistribution(metadata))
    # A command that got past the check would otherwise never end.
    for module in ("echospire_sim.admin.site", "echospire_sim.client"):
        monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(importlib.metadata, "distributions", lambda name: [name] * (name != package))
    ran = echospire(command)
    assert (ran.code, f"pip install '.[{extra}]'" in ran.err) == (2, True)
    assert re.search(rf"From anywhere: pip install '{package}\S+'\n", ran.err)


def test_the_version_is_the_installed_one():
    assert echospire("--version").out == f"echospire {es.__version__}\n"
    assert es.__version__ == importlib.metadata.version("echospire-sim")
