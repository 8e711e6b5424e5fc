"""What differs on Windows, simulated: files that a reader holds, and the quoting of cmd.exe."""

import os
import re
import shlex
import shutil
import sys
import time
from pathlib import Path

import pytest

from echospire_sim import InputError, load_content
from echospire_sim.authoring.suggestions import set_option
from echospire_sim.files.writing import output_file
from echospire_sim.ruleset.loading.changes import parse_setting
from echospire_sim.shell_commands import command_line
from kits.fights import PACK
from kits.interfaces.cli import echospire
from kits.sweeps import sweep


@pytest.fixture
def held(monkeypatch):
    """How many more times the file of each name refuses to be replaced or deleted."""
    refusals = {}

    def refusing(change):
        def changed(*paths, **options):
            if refusals.get(name := Path(paths[-1]).name):
                refusals[name] -= 1
                raise PermissionError(13, "Access is denied")
            change(*paths, **options)

        return changed

    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    return refusals


def test_a_sweep_outlasts_readers_of_its_files(held, tmp_path):
    sweep(tmp_path, runs=2)
    for stale in ("report.html", "runs/9-9.parquet"):
        (tmp_path / stale).touch()
    held |= dict.fromkeys(["manifest.json", "content.json", "report.html", "9-9.parquet"], 5)
    assert sweep(tmp_path, runs=4).finished
    assert set(held.values()) == {0}


def test_a_pack_is_changed_once_its_reader_lets_go(held, tmp_path):
    pack = shutil.copytree(PACK, tmp_path / "pack")
    held["cards.yaml"] = 5
    assert echospire("content", "apply", "--content", pack, "--set", "cards.iron_will.cost=0").code == 0
    assert load_content(pack).pack.cards["iron_will"].cost == 0


def test_a_file_that_stays_held_is_named_and_kept(held, tmp_path):
    (file := tmp_path / "fix.yaml").write_text("old")
    held["fix.yaml"] = 1000
    with (
        pytest.raises(InputError, match=r"fix\.yaml: .* Close any program"),
        output_file(file) as write,
    ):
        write("new")
    assert ([*tmp_path.iterdir()], file.read_text()) == ([file], "old")


def as_cmd_runs(line):
    """The words that a program gets: cmd.exe's rules, and then those of Microsoft's C runtime."""
    line = re.sub("%PATH%", "expanded", line)
    parts = line.split('"')
    assert not re.search("[&|<>]", "".join(parts[::2]))
    parts[::2] = [re.sub(r"\^(.)", r"\1", part) for part in parts[::2]]
    line, words, is_quoted = '"'.join(parts), [""], False
    while line:
        if found := re.match(r'(\\*)"', line):
            words[-1] += "\\" * (len(found[1]) // 2)
            line = line[found.end() :]
            if len(found[1]) % 2:
                words[-1] += '"'
            elif is_quoted and line.startswith('"'):
                words[-1], line = words[-1] + '"', line[1:]
            else:
                is_quoted = not is_quoted
        elif line[0] == " " and not is_quoted:
            words, line = [*words, ""], line[1:]
        else:
            words[-1], line = words[-1] + line[0], line[1:]
    return words


WORDS = [r"C:\Users\Me\results", "my pack\\", "R&D", "a^b|c", "textual<9,>=8.2", 'say "a > b"', 'a\\"b', "50%", ""]
WORDS += ["%PATH%", 'a %PATH%"\\%', "équipe's", "$HOME `x`"]


@pytest.mark.parametrize(("system", "shell"), [("win32", as_cmd_runs), ("linux", shlex.split)])
def test_every_word_reaches_the_program_as_it_was(monkeypatch, system, shell):
    monkeypatch.setattr(sys, "platform", system)
    assert shell(command_line(*WORDS)) == WORDS


@pytest.mark.parametrize("value", [3, "rare", None, "null", ["retain"], [{"amount": "min(turn, 5)", "if": "a > 1"}]])
def test_a_suggested_change_means_the_same_in_each_shell(monkeypatch, value):
    for system, shell in (("win32", as_cmd_runs), ("win32", shlex.split), ("linux", shlex.split)):
        monkeypatch.setattr(sys, "platform", system)
        option, change = shell(set_option("cards.jab.field", value))
        assert (option, parse_setting(change)) == ("--set", ("cards.jab.field", value))


def test_printed_commands_are_quoted_for_cmd(tmp_path, monkeypatch):
    results = sweep(tmp_path / "R&D results", runs=1)
    # These import what they need while the system is still the real one.
    echospire("content", "init", tmp_path / "first", "--content", PACK)
    echospire("replay", results.folder, 1)
    monkeypatch.setattr(sys, "platform", "win32")
    made = echospire("content", "init", tmp_path / "R&D pack", "--content", PACK).out
    assert as_cmd_runs(made.partition("run: ")[2].strip())[-2:] == ["--content", str(tmp_path / "R&D pack")]
    query = as_cmd_runs(echospire("replay", results.folder, 1).err.partition("with: ")[2].strip())
    assert query[1:] == ["query", str(results.folder), "SELECT run_id, outcome FROM runs LIMIT 5"]


def test_nothing_else_quotes_for_a_shell():
    files = (Path(__file__).parents[2] / "echospire_sim").rglob("*.py")
    quoting = [file.name for file in files if re.search(r"shlex\.(quote|join)", file.read_text("utf-8"))]
    assert quoting == ["shell_commands.py"]
