import json
import shlex
from pathlib import Path

import pytest
import yaml

from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.planted import HARDER

PAIR = ("--content", PACK, "--class", "anchor", "--faction", "valerii", "--runs", 300, "--no-report")
JUDGED = (*PAIR, "--policy", "heuristic")
EVEN = [word for path, value in HARDER.items() for word in ("--set", f"{path}={value}")]
WIDE = ("--set", "rules.alarm_win_rate.low=15", "--set", "rules.alarm_win_rate.high=38")


def nightly_options():
    workflow = yaml.safe_load((Path(__file__).parents[2] / ".github/workflows/nightly.yml").read_text())
    commands = [shlex.split(step.get("run", "")) for step in workflow["jobs"]["balance"]["steps"]]
    return next(words[2:] for words in commands if words[:2] == ["echospire", "sweep"])


@pytest.mark.parametrize(("hp", "enemy_hp", "code"), [(80, 150, 0), (8, 150, 1), (80, 80, 1)])
def test_the_nightly_sweep_fails_when_a_pair_leaves_the_alarm_band(tmp_path, hp, enemy_hp, code):
    changes = "--set", f"classes.anchor.hp={hp}", "--set", f"difficulties.standard.hp_percent={enemy_hp}"
    ran = echospire("sweep", *nightly_options(), *JUDGED, *EVEN, *WIDE, *changes, "--out", tmp_path)
    assert ran.code == code
    assert ("anchor with valerii wins" in ran.err) == bool(code)
    assert echospire("report", tmp_path, "--alarm").code == code
    assert echospire("report", tmp_path).code == 0


def test_an_alarm_with_nothing_to_judge_is_refused(tmp_path):
    ran = echospire("sweep", *PAIR, "--policy", "random", "--alarm", "--out", tmp_path)
    assert (ran.code, "has not played" in ran.err) == (2, True)
    assert not any(tmp_path.iterdir())


def test_an_unfinished_sweep_is_not_judged(tmp_path):
    echospire("sweep", *JUDGED, "--out", tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    manifest["experiment"]["runs"], manifest["targets"] = 10**6, [10**6]
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    ran = echospire("report", tmp_path, "--alarm")
    assert (ran.code, "is unfinished, so some pairs" in ran.err) == (2, True)
    # An extension that was given up can be cut back, and the report of fewer runs then goes.
    assert (tmp_path / "report.html").exists()
    assert echospire("sweep", *JUDGED, "--runs", 400, "--out", tmp_path, "--json").json["finished"]
    assert not (tmp_path / "report.html").exists()
