"""The workflows for GitHub Actions."""

import re

from kits.docs import ROOT

# The first release of each whose action.yml asks for Node 24. Earlier ones ask for Node 20, which GitHub retires.
FIRST_ON_NODE_24 = {"actions/checkout": 5, "actions/setup-python": 6, "actions/upload-artifact": 6}


def test_every_action_runs_on_node_24():
    workflows = "".join(file.read_text() for file in (ROOT / ".github" / "workflows").iterdir())
    used = re.findall(r"uses: (\S+)@v(\d+)", workflows)
    assert len(used) == workflows.count("uses:") > 0
    assert [action for action, release in used if int(release) < FIRST_ON_NODE_24[action]] == []
