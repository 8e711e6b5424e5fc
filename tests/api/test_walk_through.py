import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from kits.interfaces.service import forked_command, in_background


@pytest.mark.skipif(not (shutil.which("jq") or os.environ.get("CI")), reason="needs curl and jq")
def test_the_walk_through_in_the_docs_works_as_written(tmp_path):
    _, *blocks = re.findall(r"```sh\n(.*?)```", (Path(__file__).parents[2] / "docs/api.md").read_text(), re.DOTALL)
    with in_background({"data": tmp_path / "data"}, program=forked_command) as (_, api):
        script = "".join(blocks).replace("http://127.0.0.1:8000", str(api.client.base_url))
        environment = os.environ | {"DATA": str(tmp_path / "data"), "no_proxy": "127.0.0.1"}
        shell = ["bash", "-eo", "pipefail", "-c", f'echospire() {{ {shlex.join(forked_command())} "$@"; }}\n{script}']
        ran = subprocess.run(shell, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=240)
        assert (ran.returncode, "The fight ends in" in ran.stdout) == (0, True), ran.stderr
        (stored,) = tmp_path.glob("results/*/manifest.json")
        assert api.get("gamedata/snapshot")["hash"] in stored.read_text()
        assert api.get("gamedata/cards")["records"]["rift_strike"]["values"]["damage"] == 7
