"""A Ray cluster on loopback, whose nodes share no folder of content, policies or compiled kernels with the driver.

Run as a script, this file hosts the nodes. The tests' own process never imports Ray, which keeps its first settings.
"""

import json
import os
import secrets
import shutil
import sys
from contextlib import chdir, suppress
from pathlib import Path
from unittest.mock import patch

import psutil

from kits.servers.processes import Background, free_port


class Cluster:
    """The head has no CPU. `folder` must be short, since it holds sockets."""

    def __init__(self, folder):
        from echospire_sim.core.compiler.cache import cache_folder
        from echospire_sim.devtools.bench.compiling import compile_everything

        compile_everything()
        self.folder, self.port, self.nodes = Path(folder), free_port(), {}
        self.address = f"127.0.0.1:{self.port}"
        # The presence of this file is what stops Ray from asking cloud metadata addresses where it runs.
        (self.folder / "ray_bootstrap_config.yaml").write_text("{}")
        self.environment = {
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": f"http://127.0.0.1:{free_port()}",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            "RAY_TMPDIR": str(self.folder),
            "RAY_ADDRESS": "",
            "HOME": str(self.folder),
            "ECHOSPIRE_CACHE": str(cache_folder()),
        }
        tests = str(Path(__file__).parents[2])
        host = f"import runpy, sys; sys.path.append({tests!r}); runpy.run_module({__name__!r}, run_name='__main__')"
        self.host = Background([sys.executable, "-c", host], self.environment)

    def start_head(self):
        self._start("head", {}, num_cpus=0, gcs_server_port=self.port, include_dashboard=False, no_monitor=True)

    def add_node(self, name, cpus=1, **environment):
        """A node starts with the engine compiled, which would take each a minute, but with no user's policy."""
        from echospire_sim.core.compiler.cache import cache_folder, engine_hash

        cache = self.folder / name / "cache"
        # By links, since it may hold hundreds of megabytes.
        ignored = shutil.ignore_patterns("policy_*", "*.lock")
        shutil.copytree(cache_folder() / engine_hash(), cache / engine_hash(), ignore=ignored, copy_function=os.symlink)
        own = {"ECHOSPIRE_CACHE": str(cache), "NODE": name, "AWS_ACCESS_KEY_ID": name}
        self._start(name, own | environment, num_cpus=cpus)

    def _start(self, name, environment, **options):
        folder = self.folder / name
        folder.mkdir(exist_ok=True)
        options |= {"node_name": name, "include_log_monitor": False}
        self.host.tell(json.dumps([str(folder), environment, options]))
        self.host.running_until((folder / "started").exists)
        self.nodes[name] = psutil.Process(int((folder / "raylet").read_text()))

    def kill_node(self, name):
        raylet = self.nodes.pop(name)
        for process in [raylet, *raylet.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _host_nodes():
    from ray._private.node import Node
    from ray.cluster_utils import Cluster

    # With no dashboard, all that this process does is to report usage.
    Node.start_api_server = lambda *_, **__: None
    cluster = Cluster()
    for line in sys.stdin:
        folder, environment, options = json.loads(line)
        with patch.dict(os.environ, environment), chdir(folder):
            node = cluster.add_node(**options)
            Path("raylet").write_text(str(node.all_processes["raylet"][0].process.pid))
            Path("started").touch()


if __name__ == "__main__":
    _host_nodes()
