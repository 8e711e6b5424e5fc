"""The workflows for GitHub Actions."""

import io
import re
import runpy
import shlex

import yaml

from echospire_sim.authoring.new_pack import BLANK_PACK
from kits.docs import ROOT
from kits.interfaces.cli import echospire

# The first release of each whose action.yml asks for Node 24. Earlier ones ask for Node 20, which GitHub retires.
FIRST_ON_NODE_24 = {"actions/checkout": 5, "actions/setup-python": 6, "actions/upload-artifact": 6}


def test_every_action_runs_on_node_24():
    workflows = "".join(file.read_text() for file in (ROOT / ".github" / "workflows").iterdir())
    used = re.findall(r"uses: (\S+)@v(\d+)", workflows)
    assert len(used) == workflows.count("uses:") > 0
    assert [action for action, release in used if int(release) < FIRST_ON_NODE_24[action]] == []


def nightly_words(command):
    steps = yaml.safe_load((ROOT / ".github/workflows/nightly.yml").read_text())["jobs"]["balance"]["steps"]
    (line,) = re.findall(rf"^echospire ({command} [^|\n]*)", "\n".join(step.get("run", "") for step in steps), re.M)
    return shlex.split(line)


def test_the_nightly_summary_shows_each_level_and_keeps_names_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    changes = "--set", "rules.target_policy=regular", "--set", "classes.knight.name=<b>K|night"
    # Untrained, every level nearly always loses this game.
    swept = echospire(*nightly_words("sweep"), "--content", BLANK_PACK, *changes, "--runs", 30, "--no-adapt")
    assert (swept.code, "outside the alarm band" in swept.err) == (1, True)
    report = echospire(*nightly_words("report")).json
    page = runpy.run_path(ROOT / ".github/summary.py")["summary"](report)
    rows = re.findall(r"^\| (\w+) on \w+ \| 30 \| ([\d.]+%) .*? \| (.*?) \| (.*) \|$", page, re.M)
    rates = {row["policy"]: f"{row['win_rate']:.1%}" for row in report["overall"]}
    assert rows == [
        ("novice", rates["novice"], "none", ""),
        ("regular", rates["regular"], "45% to 55%", "1 of 1"),
        ("expert", rates["expert"], "none", ""),
    ]
    assert r"| \<b\>K\|night wins too seldom" in page and page.count(", outside |") == 1


def test_the_nightly_summary_is_one_line_when_the_sweep_stored_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO(echospire(*nightly_words("report")).out))
    runpy.run_path(ROOT / ".github/summary.py", run_name="__main__")
    assert capsys.readouterr().out == "The sweep left no results to show. The log says why.\n"
