"""Where Ray is installed, and how a private one starts. The guards are tested on a stand-in, so none starts without."""

import ntpath
import os
import site
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement

from echospire_sim import InputError
from echospire_sim.core.compiler.cache import cache_folder
from echospire_sim.devtools.bench import workloads
from echospire_sim.runner.backends import ray_start
from kits.docs import ROOT
from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.servers.processes import Background, only_in_ci
from kits.sweeps import sweep_command

WITHOUT_RAY = """
import importlib, pkgutil, sys
sys.modules["ray"] = None
import echospire_sim as es

for module in pkgutil.walk_packages(es.__path__, "echospire_sim."):
    if not module.name.endswith(("__main__", "migrations.env")):
        importlib.import_module(module.name)
print(es.sweep(content=sys.argv[1], classes="catalyst", runs=2, out=sys.argv[2], report=False).finished)
"""


def ray_requirement():
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    return next(need for need in needs if need.name == "ray")


@pytest.mark.parametrize(
    ("system", "with_wheels", "without"),
    [
        ("linux", ["x86_64", "aarch64"], ["ppc64le", "armv7l"]),
        ("darwin", ["arm64"], ["x86_64"]),
        ("win32", ["AMD64"], ["ARM64"]),
    ],
)
def test_ray_is_required_only_where_it_has_wheels(system, with_wheels, without):
    marker = ray_requirement().marker
    for machine in [*with_wheels, *without]:
        assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) == (machine in with_wheels)


def test_the_release_that_may_start_is_the_one_required():
    assert f"{ray_start.RAY_RELEASE}.0" in ray_requirement().specifier


@pytest.mark.parametrize("option", ["--backend ray", "--address auto"])
def test_without_ray_its_options_say_what_they_need_and_write_nothing(monkeypatch, tmp_path, option):
    monkeypatch.setitem(sys.modules, "ray", None)
    ran = echospire(
        "sweep", "--content", PACK, "--runs", 1, "--policy", "heuristic", "--out", tmp_path / "out", *option.split()
    )
    assert (ran.code, [*tmp_path.iterdir()]) == (2, [])
    assert "needs Ray 2.61, which is not installed" in ran.err and "pip install 'ray==2.61.*'" in ran.err


def test_without_ray_the_benchmark_leaves_it_out(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "ray", None)
    workloads.ray(None)
    assert "Ray is not installed, so it is not timed" in caplog.text


@only_in_ci
def test_without_ray_every_module_loads_and_threads_play(tmp_path):
    assert subprocess.check_output([sys.executable, "-c", WITHOUT_RAY, PACK, tmp_path], text=True) == "True\n"


@pytest.fixture
def ray(monkeypatch):
    """A stand-in that notes what the processes of a real one would find."""

    def init(**options):
        guard = Path(os.path.expanduser("~/ray_bootstrap_config.yaml"))  # noqa: PTH111
        user_base = subprocess.check_output([sys.executable, "-c", "import site; print(site.getuserbase())"], text=True)
        ray.started = SimpleNamespace(is_guarded=guard.is_file(), user_base=user_base.strip(), **options)

    ray = SimpleNamespace(__version__="2.61.0", __path__=["nowhere"], init=init, shutdown=lambda: None, started=None)
    ray._private = Mock()
    monkeypatch.setitem(sys.modules, "ray", ray)
    return ray


def start():
    before = dict(os.environ)
    with ExitStack() as stack:
        ray_start._start_local(stack, 1)
    assert os.environ == before


@pytest.mark.parametrize("expanduser", [os.path.expanduser, ntpath.expanduser], ids=["posix", "windows"])
def test_ray_finds_the_file_that_stops_its_metadata_query(ray, monkeypatch, tmp_path, expanduser):
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setattr(os.path, "expanduser", expanduser)
    start()
    assert (ray.started.is_guarded, [*tmp_path.iterdir()]) == (True, [])


def test_ray_does_not_look_for_a_tpu_to_ask_about(ray):
    start()
    assert ray.started.resources == {"TPU": 0}


def test_a_ray_that_would_not_find_the_file_is_not_started(ray, monkeypatch, tmp_path):
    monkeypatch.setattr(os.path, "expanduser", lambda path: path.replace("~", str(tmp_path)))
    with pytest.raises(InputError, match="cannot be kept from querying cloud metadata"):
        start()
    assert (ray.started, [*tmp_path.iterdir()]) == (None, [])


def test_a_release_whose_start_up_is_unknown_is_not_started(ray):
    ray.__version__ = "2.610.0"
    with pytest.raises(InputError, match=r"only Ray 2\.61 is known .* and 2\.610\.0 is installed"):
        start()
    assert ray.started is None


def test_rays_processes_find_packages_installed_for_the_user(ray):
    start()
    assert ray.started.user_base == site.getuserbase()


@only_in_ci
def test_a_policy_on_a_private_ray_reads_the_users_own_home(tmp_path):
    (tmp_path / "choice").write_text("0")
    (policy := tmp_path / "homely.py").write_text(
        "from pathlib import Path\nchoose = lambda view, actions: actions[int((Path.home() / 'choice').read_text())]\n"
    )
    words = sweep_command(tmp_path / "out", "--policy", policy, "--runs", 1, "--backend", "ray", "--workers", 1)
    with Background(words, {"HOME": str(tmp_path), "ECHOSPIRE_CACHE": str(cache_folder())}) as driver:
        assert driver.finish().json["runs"] > 0
