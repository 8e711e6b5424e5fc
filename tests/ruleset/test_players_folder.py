"""A pack's `players/`, as people save, copy and damage it."""

import json
import pickle
from pathlib import Path

import pytest

import echospire_sim as es
from echospire_policies.learned.weights import read_players
from echospire_sim.ruleset.loading.players import MAX_PLAYER_BYTES, SHIPPED_PLAYERS, PlayerFile
from kits.fights import frozen_pack
from kits.interfaces.cli import echospire
from kits.weights import other_weights, pack_with

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"4d" * 32 + b"\nsize 608792\n"
HARMLESS = {
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "indented": lambda data: json.dumps(json.loads(data), indent=4).encode(),
}
DAMAGE = {
    "cut_short": (lambda data: data[: len(data) // 2], "is damaged or cut short"),
    "empty": (lambda data: b"", "is empty"),
    "lfs": (lambda data: POINTER, "git lfs pull"),
    "conflict": (lambda data: b"<<<<<<< HEAD\n%b=======\n%b>>>>>>> theirs\n" % (data, data), "merge conflict"),
    "edited": (lambda data: data.replace(b'"rows":"', b'"rows":"AAAA', 1), "is damaged, or has been edited"),
    "no_checksum": (lambda data: data.replace(b'"checksum"', b'"check"'), "is damaged, or has been edited"),
    "later": (lambda data: b'{"format": 99}', "has weights format 99"),
    "other_json": (lambda data: b'["notes"]', "is not a player's weights"),
    "pickle": (lambda data: pickle.dumps({"format": 1}), "is not whole JSON"),
    "nested": (lambda data: b"[" * 100_000, "is not whole JSON"),
}


@pytest.fixture
def pack(tmp_path):
    return pack_with(tmp_path / "pack")


def own(content):
    return {hero: file.data for hero, file in es.load_content(content).own_players.items()}


def test_a_class_has_its_packs_weights_or_else_the_shipped_ones(pack):
    content = es.load_content(pack, changes={"classes.anchor.hp": 50}).changed([{"classes": {"anchor": {"hp": 51}}}])
    assert content.players["anchor"].data == other_weights()
    assert content.players["drifter"] == SHIPPED_PLAYERS.files["drifter"]
    assert pickle.loads(pickle.dumps(content)).players == content.players
    assert (frozen_pack().own_players, es.load_content(pack).hash) == ({}, frozen_pack().hash)


@pytest.mark.parametrize("change", HARMLESS.values(), ids=HARMLESS)
def test_layout_changes_neither_the_weights_nor_their_hash(change):
    clean, changed = PlayerFile(other_weights(), "a"), PlayerFile(change(other_weights()), "b")
    assert clean.data != changed.data and clean.hash == changed.hash
    one, two = (weights.nets["run"] for weights in read_players({"a": clean, "b": changed}).values())
    assert one[0] == two[0] and (one[1] == two[1]).all()


def test_check_names_every_damaged_file_and_its_cause(tmp_path):
    pack = pack_with(tmp_path / "pack", **{name: damage(other_weights()) for name, (damage, _) in DAMAGE.items()})
    ran = echospire("content", "check", "--content", pack)
    assert ran.code == 2
    for name, (_, message) in DAMAGE.items():
        assert any(f"{name}.json: " in line and message in line for line in ran.err.splitlines()), name


def test_check_says_what_weights_were_trained_on_and_warns_of_a_misspelt_class(pack):
    (pack / "players/drifer.json").write_bytes(other_weights())
    found = echospire("content", "check", "--content", pack, "--set", "classes.anchor.hp=33", "--json").json
    record = read_players(SHIPPED_PLAYERS.files)["anchor"].trained_on
    assert found["players"]["anchor"] | {"edited": None} == {
        "runs": record.runs,
        "content": record.content,
        "edited": None,
    }
    assert "anchor" in found["players"]["anchor"]["edited"]
    assert found["warnings"][-1]["text"].endswith(
        "drifer.json: is named for no class of this pack. Did you mean 'drifter'?"
    )


def test_names_may_be_in_any_case_and_other_files_are_left_alone(pack):
    folder = (pack / "players").rename(pack / "Players")
    (folder / "anchor.json").rename(folder / "Anchor.JSON")
    for name in ("README.md", "script.yaml", ".lock", "._anchor.json", "anchor.json.bak"):
        (folder / name).write_text("a: b")
    assert own(pack) == {"anchor": other_weights()}


def test_files_that_cannot_be_weights_are_named_unread_and_only_when_weights_are_needed(pack):
    (pack / "players/anchor (1).json").touch()
    (pack / "players/folder.json").mkdir()
    for name in ("my-hero", "my_hero"):
        (pack / f"players/{name}.json").touch()
    with (pack / "players/huge.json").open("wb") as file:
        file.truncate(MAX_PLAYER_BYTES + 1)
    content = es.load_content(pack)
    with pytest.raises(es.InputError) as refusal:
        _ = content.players
    causes = ["is not named for a class", "cannot be read", "is over the limit of 64 MB", "is for the same class"]
    for problem, cause in zip(refusal.value.problems, causes, strict=True):
        assert cause in problem


def test_content_keeps_the_weights_that_it_has_read_and_refuses_later_ones(pack, monkeypatch):
    monkeypatch.chdir(pack.parent)
    used, unused = es.load_content("pack"), es.load_content("pack")
    monkeypatch.chdir(pack)
    assert used.players["anchor"] == (other_weights(), str(Path("pack/players/anchor.json")))
    (pack / "players/anchor.json").write_bytes(other_weights(1) + b"\n")
    assert used.changed(changes={"classes.anchor.hp": 50}).players["anchor"].data == other_weights()
    with pytest.raises(es.InputError, match="has changed or gone since this pack was loaded"):
        _ = unused.players


def test_init_copies_them_and_edits_in_place_leave_them(pack, tmp_path):
    copy, sheet = tmp_path / "copy", tmp_path / "cards.csv"
    assert "players/anchor.json" in echospire("content", "init", copy, "--content", pack, "--json").json["files"]
    assert echospire("content", "export", sheet, "--content", copy, "--set", "cards.rift_strike.cost=2").code == 0
    assert echospire("content", "import", sheet, "--content", copy, "--json").json["written"]
    assert own(copy) == {"anchor": other_weights()}


def test_a_copy_of_the_shipped_game_has_weights_for_every_class(tmp_path):
    assert echospire("content", "init", tmp_path / "copy").code == 0
    assert {file.stem for file in (tmp_path / "copy/players").iterdir()} == set(es.load_content().pack.classes)
    assert sum(len(file.data) for file in SHIPPED_PLAYERS.files.values()) < 10_000_000
