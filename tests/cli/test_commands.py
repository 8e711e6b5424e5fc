import re
import subprocess
import sys

import pytest
import typer

import echospire_sim as es
from echospire_sim.cli import app
from echospire_sim.formatting import percent
from kits.docs import ROOT
from kits.fights import PACK
from kits.interfaces.cli import AsciiTerminal, echospire

ON_PACK = ("--content", PACK)


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    return echospire(
        "sweep",
        *ON_PACK,
        "--runs",
        25,
        "--policy",
        "heuristic",
        "--no-report",
        "--out",
        tmp_path_factory.mktemp("swept"),
        "--json",
    ).json


def test_help_groups_the_commands_by_job_and_the_manual_has_the_same_groups():
    panels = re.findall(r"╭─ (.*?) ─+╮(.*?)╰", echospire("--help").out, re.DOTALL)
    groups = [(title, set(re.findall(r"^│ ([a-z]\S*)", rows, re.MULTILINE))) for title, rows in panels[1:]]
    assert groups == [
        ("Measure", {"sweep", "report", "query", "compare", "value", "hunt"}),
        ("Explore", {"builds", "synergies", "review", "seeds", "collect"}),
        ("Edit", {"content", "tune", "train", "golden", "examples"}),
        ("Play", {"play", "run", "fight", "replay"}),
        ("Serve", {"serve", "reset-password"}),
        ("Maintainers' tools", {"bench", "prove", "fit"}),
    ]
    sections = [text.split("\n", 1) for text in (ROOT / "docs/commands.md").read_text("utf-8").split("\n## ")]
    headings = [(title, " ".join(re.findall("^### `.*", text, re.MULTILINE))) for title, text in sections]
    assert [(title, set(re.findall("`(.*?)`", names))) for title, names in headings if names] == groups


def test_the_manual_has_every_option_of_every_command():
    def options(command):
        own = {name for option in command.params for name in (*option.opts, *option.secondary_opts) if name[0] == "-"}
        return own.union(*map(options, getattr(command, "commands", {}).values()))

    shared, *sections = re.split("\n(?=### `)", (ROOT / "docs/commands.md").read_text("utf-8"))
    for name, command in typer.main.get_command(app).commands.items():
        (section,) = [text for text in sections if f"`{name}`" in text.partition("\n")[0]]
        assert options(command) - set(re.findall(r"--?[a-z-]+", shared + section)) == set(), name


def test_default_selection_is_every_legal_pair(swept):
    assert swept["runs"] == 23 * 25
    assert {(cell["policy"], cell["difficulty"], cell["runs"]) for cell in swept["cells"]} == {
        ("heuristic", "standard", 25)
    }
    assert len({(cell["class"], cell["faction"]) for cell in swept["cells"]}) == 23


def test_sweep_report_and_python_give_the_same_cells(swept):
    assert echospire("report", swept["out"], "--json").json["cells"] == swept["cells"]
    assert es.open_results(swept["out"]).win_rates().to_dicts() == swept["cells"]


def test_grid_shows_each_rate_with_its_interval_and_verdict(swept):
    lines = echospire("report", swept["out"]).out.splitlines()
    row = next(number for number, line in enumerate(lines) if line.startswith("anchor"))
    cells = [cell for cell in swept["cells"] if cell["class"] == "anchor"]
    assert lines[row].split()[1:] == [percent(cell["win_rate"]) for cell in cells]
    assert lines[row + 1].split() == [f"{percent(cell['low'], '')}-{percent(cell['high'], '')}" for cell in cells]
    assert lines[row + 2].split() == [cell["verdict"] for cell in cells]


def test_query_gives_seeds_as_strings_that_run_replays(swept):
    row = echospire("query", swept["out"], "FROM runs ORDER BY seed DESC LIMIT 1", "--json").json[0]
    assert int(row["seed"]) > 2**53
    pair = ("--class", row["class_id"], "--faction", row["faction_id"])
    replayed = echospire("run", *ON_PACK, *pair, "--seed", row["seed"], "--json").json
    assert (replayed["outcome"], replayed["decisions"]) == (row["outcome"], row["decisions"])
    assert replayed["events"][-1]["kind"] == "run_end"


def test_query_gives_numbers_as_numbers(swept):
    query = "SELECT sum(decisions) total, 1.5 half, 'nan'::DOUBLE missing FROM runs"
    assert echospire("query", swept["out"], query, "--json").json == [
        {"total": swept["decisions"], "half": 1.5, "missing": None}
    ]
    assert str(swept["decisions"]) in echospire("query", swept["out"], query).out


def test_ids_are_typed_in_any_case_and_with_hyphens(tmp_path):
    words = (
        "--class",
        "ANCHOR",
        "--faction",
        "Valerii",
        "--policy",
        "Greedy-Damage",
        "--runs",
        1,
        "--out",
        tmp_path,
        "--json",
    )
    assert (
        echospire("sweep", *ON_PACK, "--no-report", "--no-adapt", *words).json["cells"][0]["policy"] == "greedy_damage"
    )


def test_scripted_fight_gives_the_state_after_its_last_action(tmp_path):
    file = tmp_path / "fight.yaml"
    file.write_text(
        "hero: {class: anchor, deck: [iron_discipline, borrowed_knowledge, rift_strike], shuffle: false,\n"
        "  relics: [ferrum_shard]}\n"
        "enemies: [{id: siege_echo, hp: 40, block: 5}]\n"
        "actions: [{play: borrowed_knowledge, target: 0}, {play: iron_discipline}]\n"
    )
    state = echospire("fight", file, *ON_PACK, "--set", "cards.borrowed_knowledge.values.damage=13", "--json").json
    assert (state["turn"], state["enemies"][0]["hp"], state["enemies"][0]["block"]) == (1, 32, 0)
    assert (state["hero"]["block"], state["hero"]["energy"], state["hero"]["hand"]) == (9, 2, ["rift_strike"])
    assert "siege_echo: 33/40 HP" in echospire("fight", file, *ON_PACK).out


def test_content_show_has_changes_and_generated_text():
    shown = echospire("content", "show", *ON_PACK, "--set", "cards.searing_transaction.values.damage=12", "--json").json
    assert shown["cards"]["searing_transaction"]["text"] == "Lose 3 HP. Deal 12 damage."
    assert "Deal 15 damage" in echospire("content", "show", "searing-transaction", *ON_PACK).out


def test_a_name_cannot_drive_the_terminal():
    shown = echospire("content", "show", "rift_strike", *ON_PACK, "--set", 'cards.rift_strike.name="[red]\\e[2Jx"').out
    assert "[red] [2Jx" in shown


def test_shipped_content_passes_its_check():
    assert echospire("content", "check", "--json").json["pairs"] == 23


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["sweep", "--class", "ancor"], ["--class", "Did you mean 'anchor'"]),
        (["sweep", "--policy", "smart"], ["--policy", "heuristic"]),
        (["sweep", "--class", "drifter", "--faction", "valerii"], ["--faction", "bans", "syntacta"]),
        (["run", "--class", "drifter", "--faction", "valerii"], ["--faction", "bans", "syntacta"]),
        (["sweep", "--runs", "0"], ["--runs", "from 1"]),
        (["sweep", "--workers", "0"], ["--workers", "from 1"]),
        (["sweep", "--seed", "-4"], ["--seed", "SPIRE-"]),
        (["sweep", "--backend", "rey"], ["--backend", "'ray'"]),
        (["sweep", "--set", "cards.iron_wil.cost=2"], ["--set cards.iron_wil.cost", "'iron_will'"]),
        (["sweep", "--set", "cards.iron_will.cost=two"], ["--set cards.iron_will.cost", "whole number"]),
        (["sweep", "--set", "cards.rift_strike.effects.0.amount=damge+1"], ["--set cards.rift_strike", "'damage'"]),
        (["content", "check", "--patch", "absent.yaml"], ["absent.yaml"]),
        (["report", "absent"], ["absent", "no results"]),
    ],
)
def test_bad_input_exits_2_with_its_place_and_a_way_out(words, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = echospire(*words, *ON_PACK * (words[0] != "report"))
    assert (ran.code, ran.out) == (2, "")
    assert all(part in ran.err for part in said), ran.err
    assert not list(tmp_path.iterdir())


def test_bad_sql_exits_2(swept):
    ran = echospire("query", swept["out"], "SELECT outcom FROM runs")
    assert ran.code == 2
    assert "outcome" in ran.err


def test_imports_stay_light():
    """The lightest comes first, so that one process serves for all."""
    absent = {
        "cli": {"numba", "polars", "pydantic", "ray"},
        "report.results": {"numba", "ray"},
        "studies.sweep": {"ray"},
    }
    script = "".join(f"import sys, echospire_sim.{module}; print(*sys.modules)\n" for module in absent)
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    for module, line in zip(absent, loaded, strict=True):
        assert not absent[module] & set(line.split()), module


def test_a_transcript_prints_on_a_terminal_that_has_only_ascii():
    ran = echospire("run", *ON_PACK, "--class", "anchor", "--faction", "aethari", terminal=AsciiTerminal)
    assert (ran.code, "\\xd71.2" in ran.out) == (0, True)
