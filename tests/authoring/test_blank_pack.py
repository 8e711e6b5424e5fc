import pytest

import echospire_sim as es
from echospire_sim.authoring.new_pack import BLANK_PACK
from kits.fights import frozen_pack, relic
from kits.interfaces.cli import echospire


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blank") / "pack"
    assert echospire("content", "init", folder, "--blank").code == 0
    return folder


def test_it_is_short_and_has_nothing_to_warn_of(blank):
    assert sum(len(file.read_text().splitlines()) for file in blank.glob("*.yaml")) < 150
    assert es.load_content(blank).warnings == []


def test_it_sweeps_to_a_report_with_wins_and_deaths(blank, tmp_path):
    judge = {"rules.target_policy": "heuristic"}
    results = es.sweep(content=blank, changes=judge, out=tmp_path / "out", runs=100, policies="heuristic")
    assert set(results.sql("select distinct outcome from runs")["outcome"]) == {"win", "death"}
    assert "Knight wins too often" in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_it_cannot_also_be_a_copy(blank, tmp_path):
    ran = echospire("content", "init", tmp_path / "pack", "--blank", "--content", blank)
    assert "cannot go with --content" in ran.err
    assert not (tmp_path / "pack").exists()


def test_the_stand_in_for_a_faction_gives_way_to_a_real_one():
    content = es.load_content(BLANK_PACK)
    assert (content.pairs(), content.snapshot()["factions"]) == ([("knight", "none")], {})
    assert content.changed([{"factions": {"guild": {"name": "Guild"}}}]).pairs() == [("knight", "guild")]


def test_one_number_of_a_default_table_can_be_set():
    rules = es.load_content(BLANK_PACK, changes={"rules.loot.boss.odds.rare": 50}).pack.rules
    assert (rules.loot.boss.odds.rare, rules.loot.boss.odds.common, rules.loot.elite.relics) == (50, 60, 1)


def test_there_is_fog_only_where_a_pack_asks_for_it_as_all_of_format_1_did():
    def is_revealed(**changes):
        game = es.Game.new("knight", "none", seed=1, content=es.load_content(BLANK_PACK, changes=changes))
        return game.view()["map"]["revealed"]

    assert (is_revealed(), is_revealed(**{"rules.fog": True})) == (True, False)
    assert frozen_pack().pack.rules.fog


def test_its_report_leaves_out_what_it_does_not_use(blank, tmp_path):
    def report(content, name):
        es.sweep(content=content, out=tmp_path / name, runs=2, policies="heuristic", workers=1, progress=False)
        return (tmp_path / name / "report.html").read_text("utf-8")

    parts = ['id="minigames"', 'href="#minigames"', '"key":"faction"', '"key":"ultimate_uses"']
    bare, full = report(blank, "bare"), report(frozen_pack(), "full")
    assert [(part in bare, part in full) for part in parts] == [(False, True)] * len(parts)


def test_a_run_needs_a_faction_only_where_there_are_some(blank):
    assert echospire("run", "--class", "knight", "--content", blank).code == 0
    assert "faction: is needed. Choose one of: aethari" in echospire("run", "--class", "anchor").err


def test_a_class_starts_with_its_relics():
    content = es.load_content(
        BLANK_PACK, [{"relics": {"cell": relic(energy=2)}, "classes": {"knight": {"relics": ["cell"]}}}]
    )
    assert es.Game.new("knight", seed=1, content=content).view()["hero"]["relics"] == ["cell"]
