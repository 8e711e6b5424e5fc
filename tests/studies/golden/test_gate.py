import json
import re
import shutil
import tarfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from echospire_sim.studies.golden import gate
from echospire_sim.studies.golden.baselines import INDEX
from kits.fights import PACK, attack, frozen_pack, hitter
from kits.golden import FEW_PROBES, play_less
from kits.interfaces.cli import echospire

STRONGER = ("--set", "cards.rift_strike.values.damage=7")


def with_baselines(folder, probes=None):
    """With one run for each of the Drifter's pairs, so that a check is quick."""
    shutil.copytree(PACK, folder)
    factions = folder / "factions.yaml"
    text = re.sub(r"  bans: .*\n", "", factions.read_text())
    factions.write_text(re.sub(r"(?m)^(\w+:\n)", r"\1  bans: [anchor, catalyst, conduit, machinist]\n", text))
    with pytest.MonkeyPatch.context() as patch:
        play_less(patch, probes)
        update(folder)
    return folder


@pytest.fixture(scope="module")
def probed_whole(tmp_path_factory):
    return with_baselines(tmp_path_factory.mktemp("golden") / "pack")


@pytest.fixture(scope="module")
def probed_in_part(tmp_path_factory):
    return with_baselines(tmp_path_factory.mktemp("golden") / "pack", FEW_PROBES)


@pytest.fixture
def whole(probed_whole, tmp_path, monkeypatch):
    """For a test of which probes move."""
    play_less(monkeypatch)
    return shutil.copytree(probed_whole, tmp_path / "pack")


@pytest.fixture
def pack(probed_in_part, tmp_path, monkeypatch):
    play_less(monkeypatch, FEW_PROBES)
    return shutil.copytree(probed_in_part, tmp_path / "pack")


def update(folder):
    return echospire("golden", "update", "--content", folder, "--json").json["changed"]


def check(folder, *words):
    return echospire("golden", "check", "--content", folder, *words)


def baselines(folder):
    return sorted((folder / "golden").glob("*.txt"))


def contents(folder):
    return {file.name: file.read_bytes() for file in files(folder)}


def files(folder):
    return [file for file in (folder / "golden").rglob("*") if file.is_file()]


def differences(ran):
    return {row["run"]: row for row in json.loads(ran.out)["differences"]}


def test_the_shipped_game_fails_on_edits_that_whole_runs_missed(monkeypatch):
    monkeypatch.setattr(gate, "run_difference", lambda *_: None)
    edits = {
        "enemies.prime_deviation.values.damage=99": "enemies.prime_deviation",
        "cards.reactor_chapel.values.energy=9": "cards.reactor_chapel",
        "quests.first_anchor.realms.0.hp_percent=1000": "quests.first_anchor",
        "rules.sale_prices.rare=6000": "rules.shop",
        "difficulties.hard.hp_percent=1000": "difficulties.hard",
    }
    ran = echospire("golden", "check", "--json", *(f"--set={edit}" for edit in edits))
    moved = {name for name, row in differences(ran).items() if row["is_probe"]}
    assert ran.code == 1
    assert set(edits.values()) <= moved
    assert len(moved) < 10


def test_an_unchanged_pack_passes(whole):
    verdict = check(whole, "--json").json
    assert (verdict["passed"], verdict["runs"], verdict["differences"], verdict["changed"]) == (True, 6, [], [])
    assert check(whole).out == f"All 6 golden runs and {verdict['probes']} probes match their baselines.\n"


def test_a_point_on_a_starter_card_fails_with_the_seed_the_turn_and_the_card(pack):
    ran = check(pack, *STRONGER)
    assert ran.code == 1
    assert re.match(r"drifter-\w+-(SPIRE-\w+) \(seed \1, rift_run, \w+\) first differs at node 1, turn \d:", ran.out)
    assert re.search(r"before: rift_strike hits .*\n  after:  rift_strike hits ", ran.out)
    assert re.search(
        r"The probe cards.rift_strike first differs in '24 fights':\n(.*\n)*? +> play rift_strike", ran.out
    )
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


def test_new_names_and_flavour_text_pass(whole):
    for file in whole.glob("*.yaml"):
        file.write_text(re.sub(r"\b(name|flavor|story): (\w)", r"\1: New \2", file.read_text()))
    verdict = check(whole, "--set", "cards.rift_strike.flavor=Sharp.", "--json").json
    assert (verdict["passed"], verdict["changed"]) == (True, [])


def test_a_pass_names_what_changed(whole):
    ran = check(whole, "--set", "rules.target_win_rate.low=44")
    assert ran.code == 0
    assert "Changed since the baselines: content (rules.target_win_rate)." in ran.out


def test_new_entries_that_no_run_meets_pass_and_are_named(whole, tmp_path):
    new = {
        "cards": {"a": {"name": "A", "type": "power", "rarity": "special", "cost": 0}},
        "enemies": {"a": {"name": "A", "hp": 1}},
        "statuses": {"a": {"name": "A"}},
        "encounters": {"a": {"name": "A", "tier": "elite", "weight": 0, "enemies": ["a"]}},
        "quests": {"a": {"name": "A", "realms": [{"map": "rift"}] * 4}},
        "difficulties": {"a": {"name": "A"}},
    }
    (tmp_path / "new.json").write_text(json.dumps(new))
    verdict = check(whole, "--patch", tmp_path / "new.json", "--json").json
    assert verdict["unprobed"] == verdict["changed_entries"] == sorted(f"{kind}.a" for kind in new)


def test_a_removed_entry_fails_its_probe_and_its_runs(whole, tmp_path):
    (tmp_path / "gone.yaml").write_text("difficulties: {hard: null}")
    found = differences(check(whole, "--patch", tmp_path / "gone.yaml", "--json"))
    assert found.pop("difficulties.hard")["after"] == "(no longer in the pack)"
    assert [row["after"] for row in found.values()] == ["(the difficulty hard is no longer in the pack)"] * 2


def test_a_pack_left_with_no_pair_fails(pack):
    factions = pack / "factions.yaml"
    factions.write_text(factions.read_text().replace("bans: [", "bans: [drifter, "))
    ran = check(pack)
    assert (ran.code, "(no longer a legal pair)" in ran.out) == (1, True)
    assert "no class and faction" in echospire("golden", "update", "--content", pack).err


def test_a_pack_with_one_of_everything_and_the_tightest_rules_has_baselines(tmp_path):
    limits = {"max_enemies": 1, "construct_slots": 0, "consumable_slots": 0, "hand_limit": 1, "plays_per_turn": 1}
    sections = {
        "rules": frozen_pack().snapshot()["rules"] | limits | {"default_quest": "a", "default_difficulty": "a"},
        "cards": {"a": attack(5)},
        "enemies": {"a": hitter(2, hp=10)},
        "encounters": {"a": {"name": "A", "tier": "boss", "enemies": ["a"]}},
        "classes": {"a": {"name": "A", "hp": 9, "energy": 3, "hand_size": 5, "deck": {"a": 128}}},
        "factions": {"a": {"name": "A"}},
        "maps": {"a": {"name": "A", "layers": [{"nodes": {"boss": 1}}]}},
        "quests": {"a": {"name": "A", "realms": [{"map": "a"}]}},
        "difficulties": {"a": {"name": "A"}},
    }
    for kind, entries in sections.items():
        (tmp_path / f"{kind}.yaml").write_text(json.dumps(entries))
    update(tmp_path)
    assert check(tmp_path).code == 0
    assert "enemies.a" in differences(check(tmp_path, "--set", "enemies.a.hp=11", "--json"))


def test_a_changed_policy_is_named(pack, monkeypatch):
    policy = gate.find_policy("greedy_damage")
    monkeypatch.setattr(gate, "find_policy", lambda name: policy)
    ran = check(pack)
    assert ran.code == 1
    assert re.search(r"6 of 6 golden runs and 0 of \d+ probes differ", ran.out)
    assert "Changed since the baselines: policy." in ran.out


def test_a_changed_engine_is_named_and_fails_only_if_play_differs(pack, monkeypatch):
    monkeypatch.setattr(gate, "engine_version", lambda: "newer")
    assert check(pack, "--json").json["changed"] == ["engine"]
    assert "content (cards.rift_strike); engine.\nThe engine has changed" in check(pack, *STRONGER).out


def test_format_1_is_checked_under_scripted_and_update_upgrades_it(tmp_path, monkeypatch):
    with tarfile.open(PACK.parent / "stored" / "0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path, [one for one in archive if "content" in Path(one.name).parts[:1]], filter="data")
    pack = tmp_path / "content"
    old = baselines(pack)
    policies, run_difference = [], gate.run_difference

    def of_the_first_few(prober, policy, *rest):
        """test_archives.py plays them all."""
        policies.append(policy.id)
        return run_difference(prober, policy, *rest) if len(policies) <= 5 else None

    monkeypatch.setattr(gate, "run_difference", of_the_first_few)
    monkeypatch.setattr(gate, "engine_version", lambda: "newer")
    ran = check(pack, *STRONGER)
    assert (ran.code, policies) == (1, ["scripted"] * 100)
    assert "content (cards.rift_strike)" in ran.out
    assert "The engine has changed" in ran.out and "in format 1" in ran.out
    play_less(monkeypatch, FEW_PROBES)
    update(pack)
    assert "\nformat: 2\n" in (pack / "golden" / INDEX).read_text()
    assert not any(file.exists() for file in old)


def test_a_pair_that_comes_or_goes_fails(pack):
    ran = check(pack, "--set", "factions.valerii.bans=[drifter, catalyst, conduit, machinist]", "--json")
    found = {
        row["run"].partition("-SPIRE")[0]: row["after"] for row in differences(ran).values() if not row["is_probe"]
    }
    assert (ran.code, found) == (1, {"drifter-valerii": "(no longer a legal pair)", "anchor-valerii": "(a legal pair)"})


def test_junit_has_a_case_for_each_run_and_probe(pack, tmp_path):
    ran = check(pack, *STRONGER, "--json", "--junit", tmp_path / "new" / "junit.xml")
    suite = ElementTree.parse(tmp_path / "new" / "junit.xml").getroot()
    assert int(suite.get("tests")) == len(suite) == 6 + json.loads(ran.out)["probes"]
    assert [case.get("name") for case in suite[:6]] == [file.stem for file in baselines(pack)]
    failed = {case.get("name"): case[0].text for case in suite if len(case)}
    assert (int(suite.get("failures")), failed.keys()) == (len(failed), differences(ran).keys())
    assert "before: rift_strike hits" in failed["cards.rift_strike"]


def test_update_again_changes_nothing(pack):
    before = contents(pack)
    assert update(pack) == []
    assert contents(pack) == before


def test_update_accepts_a_change_on_the_same_seeds_and_drops_only_stale_baselines(whole):
    before, classes = contents(whole), whole / "classes.yaml"
    classes.write_text(classes.read_text().replace("hp: 60", "hp: 61"))
    for name in ("gone-valerii-SPIRE-1.txt", "notes.txt", "probes/maps.txt.bak", "probes/unlocks.txt"):
        (whole / "golden" / name).write_text("")
    assert check(whole).code == 1
    assert update(whole) == [*(file.stem for file in baselines(whole) if file.name != "notes.txt"), "classes.drifter"]
    assert check(whole).code == 0
    assert contents(whole).keys() - before.keys() == {"notes.txt", "maps.txt.bak"}


def test_baselines_checked_out_on_windows_pass(pack):
    for file in files(pack):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert (check(pack).code, update(pack)) == (0, [])


@pytest.mark.parametrize("kept", [b"", b"\x00\xff\x1b[2J", b"Realm 1\n"])
def test_a_damaged_baseline_fails_and_update_mends_it(pack, tmp_path, kept):
    baselines(pack)[0].write_bytes(kept)
    ran = check(pack, "--junit", tmp_path / "junit.xml")
    assert (ran.code, ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures")) == (1, "1")
    assert "a baseline was edited" in ran.out
    assert update(pack) == [baselines(pack)[0].stem]


def edit_index(pattern, replacement, name=INDEX):
    def edit(pack):
        index = pack / "golden" / name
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
        (edit_index(r"SPIRE-\w+", "../other"), "baselines.yaml:7: runs[0].seed"),
        (edit_index(r"probes:\n(  - .*\n)+", ""), "lists no probes"),
        (edit_index("- rules.career", "- ../other.shop"), "is not a probe's name"),
        (edit_index("rules.career\n", "", "probes/rules.txt"), "has lost the probe rules.career"),
        (lambda pack: shutil.rmtree(pack / "golden" / "probes"), ".txt: cannot be read"),
    ],
)
def test_missing_baselines_or_a_damaged_index_never_pass(pack, damage, message):
    damage(pack)
    ran = check(pack)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
    assert f"golden update --content {pack}" in ran.err
