import json
import re
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import echospire_sim as es
from echospire_policies.user.loading import kept_copy
from echospire_sim.runner import player
from kits.fights import frozen_pack
from kits.interfaces.cli import echospire

POLICIES = ["random", "heuristic", "scripted", "search:40"]


def sweep(folder, policies, runs=3):
    pair = {"classes": "drifter", "factions": "aethari"}
    return es.sweep(content=frozen_pack(), **pair, policies=policies, runs=runs, out=folder, report=False)


def last_row(results, policy):
    return results.sql(f"FROM runs WHERE policy_id = '{policy}' ORDER BY run_id").row(-1, named=True)


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    return sweep(tmp_path_factory.mktemp("swept"), POLICIES)


@pytest.mark.parametrize("policy", POLICIES)
def test_a_replay_is_the_stored_run(swept, policy):
    row = last_row(swept, policy)
    shown = echospire("replay", swept.folder, row["run_id"], "--json").json
    columns = ("outcome", "decisions", "total_turns", "nodes_cleared")
    assert [shown[name] for name in columns] == [row[name] for name in columns]
    fights = swept.sql(f"SELECT encounter_id, hp_end FROM combats WHERE run_id = {row['run_id']}").rows()
    ends = [(event["encounter"], event["hp"]) for event in shown["events"] if event["kind"] == "fight_end"]
    assert sorted(ends) == sorted(fights)


def test_the_transcript_shows_intents_choices_and_arithmetic(swept):
    text = echospire("replay", swept.folder, last_row(swept, "heuristic")["run_id"]).out
    assert re.search(r"intends .*: \d+ damage to the hero", text)
    assert re.search(r"> play Rift Strike for 1 at \w", text)
    assert re.search(r"offered .*\n +> gain ", text)
    assert re.search(r"Rift Strike hits .* for 7 \(base 6, ×1.2 [\w ']+\)", text)


def assert_not_shown(folder, run_id, reason, *words):
    for form in ([], ["--json"]):
        ran = echospire("replay", folder, run_id, *words, *form)
        assert (ran.code, ran.out) == (1, "")
        assert reason in ran.err


def test_edited_content_is_not_passed_off_as_the_run(swept, tmp_path):
    stored = Path(shutil.copytree(swept.folder, tmp_path / "copy"), "content.json")
    content = json.loads(stored.read_text())
    content["cards"]["rift_strike"]["values"]["damage"] += 1
    stored.write_text(json.dumps(content))
    assert_not_shown(stored.parent, last_row(swept, "heuristic")["run_id"], "The stored content changed since")


def test_another_engine_is_refused_only_if_it_plays_otherwise(swept, monkeypatch):
    run_id, true_setup = last_row(swept, "heuristic")["run_id"], player.run_setup
    monkeypatch.setattr(import_module("echospire_sim.studies.replay"), "engine_version", lambda: "newer")
    assert echospire("replay", swept.folder, run_id).code == 0

    def with_less_hp(*arguments):
        setup = true_setup(*arguments)
        setup.hp -= 1
        return setup

    monkeypatch.setattr(player, "run_setup", with_less_hp)
    assert_not_shown(swept.folder, run_id, "The engine changed since")


def test_the_stored_script_is_used_and_another_is_refused(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("fight: [{best: action.damage}]")
    run_id = last_row(sweep(tmp_path / "out", file), "mine.yaml")["run_id"]
    file.write_text("fight: [{do: end_turn}]")
    assert echospire("replay", tmp_path / "out", run_id).code == 0
    assert_not_shown(tmp_path / "out", run_id, "The policy changed since", "--policy", file)


def test_python_that_is_new_to_this_machine_runs_only_when_asked_for(tmp_path):
    file, text = tmp_path / "mine.py", f"# {tmp_path}\ndef choose(view, actions):\n    return actions[-1]\n"
    file.write_text(text)
    run_id = last_row(sweep(tmp_path / "out", file, runs=1), "mine.py")["run_id"]
    kept_copy(text).unlink()
    ran = echospire("replay", tmp_path / "out", run_id)
    assert (ran.code, ran.out) == (2, "")
    assert echospire("replay", tmp_path / "out", run_id, "--policy", ran.err.split()[-1]).code == 0


def test_a_policy_that_plays_otherwise_for_the_transcript_is_refused(tmp_path):
    # Each command imports it afresh. The check is its first run, and the transcript its second.
    (tmp_path / "mine.py").write_text(
        "runs = []\n"
        "def choose(view, actions):\n"
        "    runs.extend([view] * (view['depth'] == 0))\n"
        "    return actions[-1 if len(runs) < 2 else 0]\n"
    )
    run_id = last_row(sweep(tmp_path / "out", tmp_path / "mine.py", runs=1), "mine.py")["run_id"]
    ran = echospire("replay", tmp_path / "out", run_id, "--policy", tmp_path / "mine.py")
    assert (ran.code, ran.out) == (1, "")
    assert "does not play the same way twice" in ran.err


@pytest.mark.parametrize("run_id", ["0", "first", "1.5", "", "²", "9" * 20, "9" * 5000, "{next}"], ids=lambda s: s[:22])
def test_a_bad_id_says_how_to_find_a_good_one(swept, run_id):
    ran = echospire("replay", swept.folder, run_id.format(next=last_row(swept, "random")["run_id"] + 1))
    assert (ran.code, ran.out) == (2, "")
    assert "has no run" in ran.err
    assert "echospire query" in ran.err
