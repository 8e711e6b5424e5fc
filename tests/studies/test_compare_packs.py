"""`compare OLD NEW`, and a whole pack given as a patch."""

import json
import shutil

import pytest

import echospire_sim as es
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire
from kits.planted import PAIR, even_pack

PICKED = ("--class", "anchor", "--faction", "valerii", "--runs", 300, "--policy", "heuristic")


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    """The new pack only deletes: the old has a relic that wins the run."""
    folder = tmp_path_factory.mktemp("packs")
    crown = {"name": "Crown", "rarity": "common", "modifiers": {"damage_taken_percent": -90}}
    (folder / "old.json").write_text(even_pack().changed([{"relics": {"crown": crown}}]).snapshot_json)
    (folder / "new.json").write_text(even_pack().snapshot_json)
    return folder / "old.json", folder / "new.json"


def test_what_the_new_pack_deleted_counts(packs, tmp_path):
    shown = echospire("compare", *packs, *PICKED, "--out", tmp_path / "cli", "--json").json
    assert (shown["verdict"], [edit["path"] for edit in shown["edits"]]) == ("worse", ["relics.crown"])
    alone = [es.sweep(content=pack, runs=300, out=tmp_path / pack.stem, report=False, **PAIR) for pack in packs]
    assert [shown["before"], shown["after"]] == [results.overall()["win_rate"].item() for results in alone]
    for found in (
        es.compare(*map(str, packs), runs=300, out=tmp_path / "cli", **PAIR),
        es.compare(even_pack(), content=packs[0], runs=300, out=tmp_path / "cli", **PAIR),
    ):
        assert (found.difference, found.met) == (shown["difference"], shown["met"])
    assert (
        echospire("compare", packs[1], "--content", packs[0], *PICKED, "--out", tmp_path / "cli", "--json").json
        == shown
    )


def test_patches_and_changes_go_to_the_new_side(packs, tmp_path):
    found = es.compare(packs[1], packs[1], changes={"classes.anchor.hp": 1}, runs=90, out=tmp_path, **PAIR)
    assert (found.verdict, found.after) == ("worse", 0)


def test_pairs_that_only_one_pack_has_are_named(tmp_path):
    banning = frozen_pack().changed(changes={"factions.aethari.bans": ["anchor"], "classes.anchor.hp": 1})
    found = es.compare(PACK, banning, classes="anchor", policies="heuristic", runs=5, out=tmp_path)
    assert found.unpaired.select("faction", "variant").rows() == [("aethari", "base")]
    assert "only one side can play: anchor with aethari on rift_run." in repr(found)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([PACK, PACK, PACK], "compares two packs"),
        ([PACK, PACK, "--content", PACK], "compares two packs"),
        ([PACK, "nowhere"], "nowhere: is not a content folder"),
        (["--content", PACK, "--set", "rules.default_difficulty=hard"], "no run in common"),
    ],
)
def test_sides_that_cannot_be_compared_are_refused_before_any_run(tmp_path, words, message):
    ran = echospire("compare", *words, "--out", tmp_path / "out")
    assert (ran.code, message in ran.err, (tmp_path / "out").exists()) == (2, True, False)


@pytest.mark.parametrize(
    "words",
    [
        "compare --patch {pack}",
        "compare --patch {folder}",
        "sweep --patch {pack}",
        "sweep {experiment}",
        "value --patch {pack}",
        "tune --patch {pack} --out {folder}/fix.txt",
        "run --class anchor --faction valerii --patch {pack}",
        "content check --patch {pack}",
        "content diff --patch {pack}",
        "content export cards {folder}/cards.csv --patch {pack}",
        "content apply {pack}",
    ],
)
def test_a_whole_pack_is_refused_as_a_patch(packs, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    folder, experiment = shutil.copytree(PACK, tmp_path / "pack"), tmp_path / "experiment.yaml"
    experiment.write_text(json.dumps({"variants": {"base": None, "other": {"patch": str(packs[1])}}}))
    names = {"pack": packs[1], "folder": folder, "experiment": experiment}
    ran = echospire(*(word.format(**names) for word in words.split()), "--content", folder)
    assert (ran.code, "not a patch" in ran.err, "echospire compare OLD NEW" in ran.err) == (2, True, True)


def test_a_pack_is_known_without_its_empty_kinds_and_a_large_patch_is_not_one():
    data = {kind: entries for kind, entries in frozen_pack().snapshot().items() if entries and kind != "format"}
    with pytest.raises(es.InputError, match="is a whole pack"):
        frozen_pack().changed([data])
    for kinds in (["rules"], data.keys() - {"rules"}):
        assert frozen_pack().changed([{kind: data[kind] for kind in kinds}]).hash == frozen_pack().hash
