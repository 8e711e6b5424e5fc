"""`content init`, `schema`, `diff` and `apply`."""

import json
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from echospire_sim import load_content
from echospire_sim.files.yaml_documents import read_yaml
from echospire_sim.ruleset.loading.sources import content_files
from kits.fights import PACK, card, do, enemy, frozen_pack
from kits.interfaces.cli import AsciiTerminal, echospire


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(PACK, tmp_path / "pack")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def write(file, data):
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(data))
    return file


def test_init_copies_yaml_and_golden_with_schema_lines_that_resolve(folder, tmp_path):
    write(folder / "cards" / "more.yaml", {"jab": card()})
    for name in ("golden/runs.json", "golden/make.py", "__init__.py"):
        write(folder / name, 1)
    first, second = tmp_path / "first", tmp_path / "a" / "second"
    files = echospire("content", "init", first, "--content", folder, "--json").json["files"]
    assert "golden/runs.json" in files and not list(first.rglob("*.py"))
    assert echospire("content", "init", second, "--content", first).code == 0
    assert load_content(second).hash == load_content(folder).hash
    for file in content_files(second):
        line, rest = file.read_text().split("\n", 1)
        schema = json.loads((file.parent / line.removeprefix("# yaml-language-server: $schema=")).read_text())
        assert Draft202012Validator(schema).is_valid(read_yaml(file).data)
        assert rest == (folder / file.relative_to(second)).read_text()


def test_init_turns_a_snapshot_into_a_folder(tmp_path):
    snapshot = write(tmp_path / "content.json", frozen_pack().snapshot())
    assert echospire("content", "init", tmp_path / "new", "--content", snapshot).code == 0
    assert load_content(tmp_path / "new").hash == frozen_pack().hash


@pytest.mark.parametrize(("name", "message"), [(".", "not an empty"), ("cards.yaml", "not an empty"), ("a", "inside")])
def test_init_leaves_what_is_there_alone(folder, name, message):
    before = contents(folder)
    ran = echospire("content", "init", folder / name, "--content", folder)
    assert (ran.code, message in ran.err, contents(folder)) == (2, True, before)


def test_schema_is_a_patchs_unless_a_kind_is_named():
    assert echospire("content", "schema").json["title"] == "EchoSpire patch"
    assert echospire("content", "schema", "Enemy", "--json").json["title"] == "EchoSpire enemies"
    assert "Did you mean 'scenario'" in echospire("content", "schema", "senario").err


def test_diff_speaks_in_game_terms():
    changes = ["cards.searing_transaction.cost=2", "cards.searing_transaction.values.damage=12"]
    ran = echospire("content", "diff", "--content", PACK, *(f"--set={change}" for change in changes))
    assert ran.code == 1
    assert ran.out.splitlines() == [
        "card searing_transaction (Searing Transaction) changed",
        "  cost 1 -> 2",
        "  values.damage 15 -> 12",
        "  - Lose 3 HP. Deal 15 damage.",
        "  + Lose 3 HP. Deal 12 damage.",
    ]


def test_diff_lists_additions_removals_rules_and_an_inserted_effect(tmp_path):
    effects = [do("draw"), do("block", "block"), do("heal", "heal")]
    cards = {"jab": card(do("block", 2)), "lockdown": None, "dividend": {"effects": effects}}
    patch = write(tmp_path / "patch.yaml", {"cards": cards, "rules": {"breach_percent": 77}})
    ran = echospire("content", "diff", PACK, PACK, "--patch", patch, "--json")
    found = {difference["id"]: difference for difference in json.loads(ran.out)["differences"]}
    changes = {"rules": "changed", "breach": "changed", "dividend": "changed", "jab": "added", "lockdown": "removed"}
    assert (ran.code, {key: difference["change"] for key, difference in found.items()}) == (1, changes)
    assert found["dividend"]["fields"] == [{"path": "effects[0]", "before": None, "after": {"do": "draw"}}]
    assert (found["jab"]["text_before"], found["jab"]["text_after"]) == ("", "Gain 2 Block.")


def test_a_name_that_the_terminal_cannot_encode_is_escaped():
    change = 'cards.iron_will.name="Caf\\xe9"'
    ran = echospire("content", "diff", "--content", PACK, "--set", change, terminal=AsciiTerminal)
    assert ran.out.startswith("card iron_will (Caf\\xe9) changed")


def test_diff_of_one_folder_is_against_the_shipped_game(tmp_path):
    echospire("content", "init", tmp_path)
    assert echospire("content", "diff", tmp_path) == (0, "No differences.\n", "")
    write(tmp_path / "cards" / "more.yaml", {"brand_new": card()})
    assert echospire("content", "diff", tmp_path)[:2] == (1, "card brand_new (Test) added\n")
    assert echospire("content", "diff").code == 2


def test_apply_gives_what_the_patch_gave_and_keeps_comments(folder, tmp_path):
    changes = {"siege_echo": {"hp": 300, "locked": None}, "mite": enemy(do("damage", "min(turn, 3)"))}
    data = {"enemies": changes, "cards": {"Iron-Will": {"cost": 0}, "lockdown": None}, "rules": {"breach_percent": 9}}
    patch = write(tmp_path / "patch.yaml", data)
    outcome = echospire("content", "apply", patch, "--content", folder, "--json").json
    assert outcome["files"] == ["cards.yaml", "enemies.yaml", "rules.yaml"]
    assert load_content(folder).hash == load_content(PACK, patch).hash
    for name in outcome["files"]:
        assert (folder / name).read_text().count("#") == (PACK / name).read_text().count("#")


def test_a_new_entry_joins_the_file_most_like_it(folder, tmp_path):
    for name in ("anchor", "drifter"):
        write(folder / "cards" / f"{name}.yaml", {f"{name}_only": card(**{"class": name})})
    patch = write(tmp_path / "patch.yaml", {"cards": {"jab": card(**{"class": "drifter"})}})
    assert echospire("content", "apply", patch, "--content", folder, "--json").json["files"] == ["cards/drifter.yaml"]


@pytest.mark.parametrize(("last", "code"), [("--set=cards.iron_will.cost=-1", 2), ("--dry-run", 0)])
def test_a_faulty_or_dry_apply_changes_no_file(folder, last, code):
    before = contents(folder)
    assert echospire("content", "apply", "--content", folder, "--set=enemies.siege_echo.hp=9", last).code == code
    assert contents(folder) == before


def test_a_file_that_cannot_be_replaced_undoes_the_others(folder, monkeypatch):
    before, replace = contents(folder), Path.replace

    def locked(draft, file):
        if file.name == "rules.yaml":
            raise PermissionError(13, "in use")
        return replace(draft, file)

    monkeypatch.setattr(Path, "replace", locked)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    changes = ["--set=cards.iron_will.cost=0", "--set=rules.breach_percent=1"]
    assert "rules.yaml: cannot be written: in use" in echospire("content", "apply", "--content", folder, *changes).err
    assert contents(folder) == before


def test_an_entry_that_format_1_is_given_can_be_edited_but_not_removed(folder):
    assert "is always given this" in echospire("content", "apply", "--content", folder, "--set=rules.fog=null").err
    changes = ["statuses.breach.max=3", "rules.fog=false"]
    assert echospire("content", "apply", "--content", folder, *(f"--set={change}" for change in changes)).code == 0
    assert load_content(folder).hash == load_content(PACK, changes=changes).hash
