"""`cluster.yaml`, as far as it can be checked without a cloud."""

import re
import shlex
import subprocess
import sys
import tomllib
from itertools import takewhile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from kits.servers.processes import Background, only_in_ci

ROOT = Path(__file__).parents[3]
# In a process of its own, since Ray keeps the settings under which it was first imported.
VALIDATE = """
import json, yaml
from ray.autoscaler._private.util import prepare_config, validate_config

config = prepare_config(yaml.safe_load(open("cluster.yaml")))
validate_config(config)
print(json.dumps(config))
"""


@pytest.fixture(scope="module")
def config():
    """With Ray's defaults filled in."""
    offline = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    with Background([sys.executable, "-c", VALIDATE], offline, ROOT) as validator:
        return validator.finish().json


def test_it_scales_spot_workers_from_none_under_a_head_that_stays(config):
    kinds = dict(config["available_node_types"])
    assert "InstanceMarketOptions" not in kinds.pop(config["head_node_type"])["node_config"]
    (workers,) = kinds.values()
    assert workers["min_workers"] == 0 < workers["max_workers"]
    assert workers["node_config"]["InstanceMarketOptions"] == {"MarketType": "spot"}
    assert "IamInstanceProfile" in workers["node_config"]


@pytest.mark.parametrize("node", ["head", "worker"])
def test_every_node_installs_this_project_and_a_release_of_ray_that_it_allows(config, node):
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    (install,) = [command for command in config[f"{node}_setup_commands"] if "pip install" in command]
    (allowed,) = [need.specifier for need in needs if need.name == "ray"]
    assert re.search(r"ray\[default\]==([\d.]+)", install)[1] in allowed
    assert config["file_mounts"][install.split()[-1]] == "."


@only_in_ci
def test_a_second_launch_leaves_no_node_a_file_that_was_deleted(config, tmp_path):
    """Ray copies with `rsync -a`, from the checkout to the head and from there to each worker, and then sets up."""
    checkout, head, worker = (tmp_path / name / "echospire" for name in ("laptop", "head", "worker"))

    def launch():
        for source, folder, node in ((checkout, head, "head"), (head, worker, "worker")):
            folder.mkdir(parents=True, exist_ok=True)
            subprocess.run(["rsync", "-a", "--exclude", "results", f"{source}/", f"{folder}/"], check=True)
            before_install = takewhile(lambda line: "pip install" not in line, config[f"{node}_setup_commands"])
            for line in (line for line in before_install if "~/echospire" in line):
                subprocess.run(line.replace("~/echospire", shlex.quote(str(folder))), shell=True, check=True)
        return [sorted(file.name for file in folder.rglob("*.*")) for folder in (head, worker)]

    for file in (checkout / "cards" / "kept.yaml", checkout / "cards" / "gone.yaml", head / "results" / "own.json"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("{}")
    assert launch() == [["gone.yaml", "kept.yaml", "own.json"], ["gone.yaml", "kept.yaml"]]
    (checkout / "cards" / "gone.yaml").rename(checkout / "cards" / "new.yaml")
    assert launch() == launch() == [["kept.yaml", "new.yaml", "own.json"], ["kept.yaml", "new.yaml"]]


def test_the_manual_names_the_role_that_spot_machines_need():
    assert "create-service-linked-role --aws-service-name spot.amazonaws.com" in (ROOT / "docs/cluster.md").read_text()


def test_no_port_is_open_to_the_world(config):
    assert "0.0.0.0" not in str(config)
    # Ray makes a group that opens SSH to everyone for any node that names none.
    assert all(kind["node_config"].get("SecurityGroupIds") for kind in config["available_node_types"].values())
    assert config["auth_mode"] == "token"
