import json
import re
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from cli_kit import echospire
from echospire_sim.studies import golden
from kit import PACK, frozen_pack

STRONGER = ("--set", "cards.rift_strike.values.damage=7")


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = shutil.copytree(PACK, tmp_path_factory.mktemp("golden") / "pack")
    assert len(update(folder)) == 100
    return folder


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """With one run for each of the Drifter's pairs, so that a check is quick."""
    folder = shutil.copytree(PACK, tmp_path_factory.mktemp("golden") / "pack")
    factions = folder / "factions.yaml"
    text = re.sub(r"  bans: .*\n", "", factions.read_text())
    factions.write_text(re.sub(r"(?m)^(\w+:\n)", r"\1  bans: [anchor, catalyst, conduit, machinist]\n", text))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(golden, "RUNS", 6)
        update(folder)
    return folder


@pytest.fixture
def pack(small, tmp_path, monkeypatch):
    monkeypatch.setattr(golden, "RUNS", 6)
    return shutil.copytree(small, tmp_path / "pack")


def update(folder):
    return echospire("golden", "update", "--content", folder, "--json").json["changed"]


def check(folder, *words):
    return echospire("golden", "check", "--content", folder, *words)


def baselines(folder):
    return sorted((folder / "golden").glob("*.txt"))


def contents(folder):
    return {file.name: file.read_bytes() for file in (folder / "golden").iterdir()}


def test_a_hundred_runs_cover_every_pair_and_pass(whole):
    assert {tuple(file.name.split("-")[:2]) for file in baselines(whole)} == set(frozen_pack().pairs())
    verdict = check(whole, "--json").json
    assert (verdict["passed"], verdict["runs"], verdict["differences"], verdict["changed"]) == (True, 100, [], [])


def test_a_point_on_a_starter_card_fails_with_the_seed_the_turn_and_the_card(pack):
    ran = check(pack, *STRONGER)
    assert ran.code == 1
    assert re.match(r"drifter-\w+-(SPIRE-\w+) \(seed \1\) first differs at node 1, turn \d:", ran.out)
    assert re.search(r"before: rift_strike hits .*\n  after:  rift_strike hits ", ran.out)
    assert "Changed since the baselines: content (cards.rift_strike)." in ran.out
    assert ran.out.endswith(f"`content apply`, then run: echospire golden update --content {pack}\n")


def test_the_card_is_shown_however_many_lines_come_before_the_difference(pack):
    def with_block(amount):
        effects = [{"do": "gold", "amount": 1}] * 5 + [{"do": "block", "amount": amount}]
        text = (PACK / "cards.yaml").read_text()
        guard = {"name": "Guard", "type": "skill", "rarity": "starter", "cost": 1, "effects": effects}
        (pack / "cards.yaml").write_text(
            re.sub(r"(?m)^hazard_guard:\n(  .*\n)+", f"hazard_guard: {json.dumps(guard)}\n", text)
        )

    with_block(5)
    update(pack)
    with_block(6)
    difference = json.loads(check(pack, "--json").out)["differences"][0]
    assert difference["context"][:2] == ["> play hazard_guard for 1", "..."]


def test_new_names_and_flavour_text_pass(pack):
    for file in pack.glob("*.yaml"):
        file.write_text(re.sub(r"\b(name|flavor|story): (\w)", r"\1: New \2", file.read_text()))
    verdict = check(pack, "--set", "cards.rift_strike.flavor=Sharp.", "--json").json
    assert (verdict["passed"], verdict["changed"]) == (True, [])


def test_a_changed_policy_is_named(pack, monkeypatch):
    policy = golden.find_policy("scripted")
    edited = replace(policy, text=policy.text.replace("hero.deck < 22", "hero.deck < 2"))
    monkeypatch.setattr(golden, "find_policy", lambda name: edited)
    ran = check(pack)
    assert ran.code == 1
    assert "after:  > done with the reward" in ran.out
    assert "Changed since the baselines: policy." in ran.out


def test_a_changed_engine_is_named_and_fails_only_if_play_differs(pack, monkeypatch):
    monkeypatch.setattr(golden, "engine_version", lambda: "newer")
    assert check(pack, "--json").json["changed"] == ["engine"]
    assert "content (cards.rift_strike); engine." in check(pack, *STRONGER).out


def test_a_pair_that_comes_or_goes_fails(pack):
    ran = check(pack, "--set", "factions.valerii.bans=[drifter, catalyst, conduit, machinist]", "--json")
    found = {row["run"].partition("-SPIRE")[0]: row["after"] for row in json.loads(ran.out)["differences"]}
    assert (ran.code, found) == (1, {"drifter-valerii": "(no longer a legal pair)", "anchor-valerii": "(a legal pair)"})


@pytest.mark.parametrize(("words", "failures"), [((), 0), (STRONGER, 6)])
def test_junit_has_a_case_for_each_run(pack, tmp_path, words, failures):
    assert check(pack, *words, "--junit", tmp_path / "new" / "junit.xml").code == bool(failures)
    suite = ElementTree.parse(tmp_path / "new" / "junit.xml").getroot()
    assert (suite.get("tests"), suite.get("failures")) == ("6", str(failures))
    assert [case.get("name") for case in suite] == [file.stem for file in baselines(pack)]
    assert ["rift_strike" in failure.text for failure in suite.iter("failure")] == [True] * failures


def test_update_again_changes_nothing(pack):
    before = contents(pack)
    assert update(pack) == []
    assert contents(pack) == before


def test_update_accepts_a_change_and_drops_only_stale_baselines(pack):
    rules = pack / "classes.yaml"
    rules.write_text(rules.read_text().replace("hp: 60", "hp: 61"))
    for name in ("gone-valerii-SPIRE-1.txt", "notes.txt"):
        (pack / "golden" / name).write_text("")
    assert (check(pack).code, len(update(pack)), check(pack).code) == (1, 6, 0)
    assert [name for name in contents(pack) if not name.startswith(("drifter", "baselines"))] == ["notes.txt"]


def test_baselines_checked_out_on_windows_pass(pack):
    for file in (pack / "golden").iterdir():
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert (check(pack).code, update(pack)) == (0, [])


@pytest.mark.parametrize("kept", [b"", b"\x00\xff\x1b[2J", b"Realm 1\n"])
def test_a_damaged_baseline_fails_and_update_mends_it(pack, tmp_path, kept):
    baselines(pack)[0].write_bytes(kept)
    ran = check(pack, "--junit", tmp_path / "junit.xml")
    assert (ran.code, ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures")) == (1, "1")
    assert "a baseline was edited" in ran.out
    assert update(pack) == [baselines(pack)[0].stem]


def edit_index(pattern, replacement):
    def edit(pack):
        index = pack / "golden" / golden.INDEX
        index.write_text(re.sub(pattern, replacement, index.read_text(), count=1))

    return edit


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda pack: shutil.rmtree(pack / "golden"), "holds no baselines"),
        (lambda pack: baselines(pack)[0].unlink(), ".txt: cannot be read"),
        (edit_index(r"(?s).*", ""), "baselines.yaml"),
        (edit_index("runs:", "<<<<<<< HEAD\nruns:"), "baselines.yaml:"),
        (edit_index(r"runs:\n(  - .*\n)+", "runs: []\n"), "lists no runs"),
        (edit_index(r"SPIRE-\w+", "../other"), "baselines.yaml:6: runs[0].seed"),
    ],
)
def test_missing_baselines_or_a_damaged_index_never_pass(pack, damage, message):
    damage(pack)
    ran = check(pack)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
    assert f"golden update --content {pack}" in ran.err
