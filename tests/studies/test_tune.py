import json
import shlex
import sys
from dataclasses import replace
from functools import cache
from unittest.mock import Mock, patch

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

import echospire_sim as es
from echospire_policies.learned.weights import read_weights, weights_file
from echospire_sim.authoring.tunables import Tunable
from echospire_sim.ruleset.loading.players import PlayerFile
from echospire_sim.runner.request import parse_options
from echospire_sim.studies.tune import command, confirmation
from echospire_sim.studies.tune.band_search import BandSearch
from echospire_sim.studies.tune.flag_search import FlagsToClear, flag_states
from echospire_sim.studies.tune.ranges import RangedTunable, varied_tunables, with_range
from echospire_sim.studies.tune.request import tune_options
from echospire_sim.studies.tune.response_model import ResponseModel
from echospire_sim.studies.tune.result import TunedEdit, Tuning
from echospire_sim.studies.tune.smallest_patch import smallest_patch
from echospire_sim.studies.tune.target_band import CellTargets
from kits.fights import PACK, frozen_pack
from kits.interfaces.cli import echospire
from kits.planted import PAIR, SHORTER, even_pack, short_pack, small_sweep
from kits.servers.processes import Background, only_in_ci
from kits.small_game import small_game

SMALL = {"runs": 500, "budget": 7000, "progress": False, **PAIR}
COUNTING_STARTS = """
import json, sys
from unittest.mock import patch
import echospire_sim as es
from echospire_sim.runner.backends import placement

with patch.object(placement, "ray_workers", wraps=placement.ray_workers) as start:
    found = es.tune(backend="ray", workers=1, **json.loads(sys.argv[1]))
print(json.dumps([start.call_count, found.document()]))
"""


def band_of(content, folder):
    """Around what the pair wins with no fault."""
    rate = round(100 * small_sweep(folder, content=content, runs=2000).win_rates()["win_rate"][0])
    return rate - 9, rate + 9


@pytest.fixture(scope="module")
def band(tmp_path_factory):
    return band_of(short_pack(), tmp_path_factory.mktemp("sound"))


@pytest.fixture(scope="module")
def long_band(tmp_path_factory):
    """A fault is found among three realms' worth of other numbers."""
    return band_of(even_pack(), tmp_path_factory.mktemp("sound"))


def faulty(sound=even_pack, **changes):
    return sound().changed(changes={path.replace("__", "."): value for path, value in changes.items()})


def test_a_weak_class_is_restored_and_the_patch_reproduces_the_figures(long_band, tmp_path):
    content = faulty(classes__anchor__hp=30)
    found = es.tune(tmp_path / "fix.yaml", content=content, band=long_band, **SMALL)
    assert found.reached
    assert (found.before["verdict"][0], found.after["verdict"][0]) == ("outside", "inside")
    (edit,) = found.edits
    assert edit.low > 0
    assert edit.low < found.after["win_rate"][0] - found.before["win_rate"][0] < edit.high
    assert found.search_runs <= found.budget == 7000
    again = small_sweep(tmp_path / "again", content=content, patch=tmp_path / "fix.yaml", runs=500, seed=found.seed)
    assert again.win_rates()["wins"][0] == found.after["wins"][0]
    text = " ".join((tmp_path / "fix.yaml").read_text().replace("#", "").split())
    assert edit.reason in text and edit.measured in text


@only_in_ci
def test_ray_starts_once_and_finds_what_threads_find():
    asked = {"changes": {"classes.anchor.hp": 30}, "band": "40-60", "vary": ["classes.anchor.hp=20..99"], **SMALL}
    with Background([sys.executable, "-c", COUNTING_STARTS, json.dumps(asked)]) as tuner:
        starts, found = tuner.finish().json
    assert found["edits"]
    assert (starts, found) == (1, es.tune(**asked).document())


def test_a_deadly_boss_is_blamed_and_its_locked_number_left_alone(long_band):
    content = faulty(enemies__siege_echo__values__damage=14, enemies__siege_echo__locked=["hp"])
    found = es.tune(content=content, band=(long_band[0] + 3, long_band[1] - 3), **SMALL | {"runs": 900, "budget": 9800})
    assert [edit.path.rsplit(".", 1)[0] for edit in found.edits] == ["enemies.siege_echo.values"]
    assert "Siege Echo" in found.edits[0].reason


def test_sound_content_gets_an_empty_patch(band, tmp_path):
    found = es.tune(tmp_path / "none.yaml", content=short_pack(), band=band, **SMALL)
    assert (found.reached, found.edits) == (True, [])
    assert short_pack().changed([tmp_path / "none.yaml"]).hash == short_pack().hash


def test_varied_numbers_stay_in_range_on_any_number_of_workers(band):
    options = SMALL | {"content": faulty(short_pack, classes__anchor__hp=30), "band": band, "budget": 4200}
    one, three = (es.tune(vary="Classes.Anchor.HP=20..45", workers=workers, **options) for workers in (1, 3))
    assert one.patch_text() == three.patch_text()
    assert one.changes == {"classes.anchor.hp": 45}


def test_a_named_faction_may_ban_the_one_class_that_the_patch_reaches():
    chosen = {"classes": ["anchor", "catalyst"], "factions": ["aethari", "syntacta"], "runs": 200, "budget": 6000}
    content = faulty(short_pack, classes__catalyst__hp=40)
    found = es.tune(content=content, band="8-99", vary="classes.catalyst.hp=40..150", **SMALL | chosen)
    assert [*found.changes] == ["classes.catalyst.hp"]
    assert found.before.filter(pl.col("class") == "anchor").equals(found.after.filter(pl.col("class") == "anchor"))


def test_a_stall_is_followed_in_a_fight_that_has_no_peers(tmp_path):
    content = small_game().changed(changes={"rules.turns_per_fight": 5, "enemies.ogre.hp": 900})
    states = flag_states(es.sweep(out=tmp_path, content=content, runs=100, policies="heuristic", report=False))
    assert states["stall", "ogres_den"].excess > 1 and ("overtuned", "ogres_den") not in states


def test_an_impossible_target_is_said_to_be(tmp_path):
    selection = ("--content", PACK, "--class", "anchor", "--faction", "valerii", "--runs", 200, "--budget", 2800)
    target = ("--band", "5-15", "--vary", "rules.starting_gold=90..110")
    ran = echospire("tune", *selection, *target, "--out", tmp_path / "no.yaml", "--json")
    found = json.loads(ran.out)
    assert (ran.code, found["reached"], found["edits"]) == (1, False, [])
    assert found["before"][0]["verdict"] == found["after"][0]["verdict"] == "outside"
    assert "No numbers in the ranges of --vary reach it" in found["verdict"]
    assert (tmp_path / "no.yaml").read_text().startswith("# The target is not reached.")


def test_a_flag_that_is_asked_for_is_cleared_and_no_other():
    content = faulty(enemies__siege_echo__hp=400, enemies__null_arbiter__hp=500)
    found = es.tune(content=content, clear="overtuned:siege_echo", band="0-100", **SMALL)
    assert found.reached
    assert {edit.path.split(".")[1] for edit in found.edits} == {"siege_echo"}
    assert "Flags to clear: 0, from 1." in found.verdict


def test_a_number_that_clears_a_flag_goes_further_if_the_band_needs_it():
    path, content = "enemies.siege_echo.hp", faulty(enemies__siege_echo__hp=180)
    asked = {"clear": "overtuned:siege_echo", "vary": path, **SMALL}
    (least,) = es.tune(content=content, band="0-100", **asked).edits
    found = es.tune(content=content, band="22-60", **asked)
    (edit,) = found.edits
    assert found.reached and (edit.path, edit.before) == (path, 180) and edit.after < least.after


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--vary", "classes.anchor.hpp"), "Did you mean 'hp'?"),
        (("--vary", "classes.anchor.name"), "is not a whole number"),
        (("--vary", "rules.breach_percent"), "is locked"),
        (("--vary", "classes.anchor.hp=60-90"), "write PATH or PATH=LOW..HIGH"),
        (("--vary", "classes.anchor.hp=90..60"), "90 is above 60"),
        (("--vary", "classes.anchor.hp=0..60"), "classes.anchor.hp"),
        (("--vary", "classes.drifter.hp", "--class", "anchor"), "no selected cell can feel it"),
        (("--clear", "overtunned"), "Did you mean 'overtuned'?"),
        (("--clear", "overtuned:seige_echo"), "Did you mean 'siege_echo'?"),
        (("--band", "0.45-0.55"), "whole percent"),
        (("--band", "55-45"), "is not a band"),
        (("--budget", 10), "too few"),
        (("--max-edits", 0), "out of range"),
        (("--out", PACK / "fix.yaml"), "part of the content"),
    ],
)
def test_bad_input_is_refused_before_any_run(tmp_path, words, message):
    ran = echospire("tune", "--content", PACK, "--out", tmp_path / "fix.yaml", *words)
    assert (ran.code, message in ran.err) == (2, True), ran.err
    assert not (tmp_path / "fix.yaml").exists()


def test_a_patch_that_is_being_tuned_is_not_overwritten(tmp_path):
    mine = tmp_path / "mine.yaml"
    mine.write_text("rules: {starting_gold: 5}")
    assert echospire("tune", "--patch", mine, "--out", mine).code == 2
    assert mine.read_text() == "rules: {starting_gold: 5}"


def test_only_a_patch_from_tune_is_replaced_and_it_is_kept(band, tmp_path):
    mine, fix = tmp_path / "classes.yaml", tmp_path / "fix.yaml"
    mine.write_text("anchor: {hp: 5}")
    with pytest.raises(es.InputError, match="not a patch that tune wrote"):
        es.tune(mine, content=short_pack(), band=band, **SMALL)
    assert mine.read_text() == "anchor: {hp: 5}"
    fix.write_text(edited := "# The target is reached.\nrules: {starting_gold: 5}")
    es.tune(fix, content=short_pack(), band=band, **SMALL)
    assert (tmp_path / "fix.yaml.bak").read_text() == edited != fix.read_text()


def test_the_printed_commands_give_the_content_that_was_confirmed(band, tmp_path):
    pack, fix = tmp_path / "pack", tmp_path / "fix.yaml"
    echospire("content", "init", pack, "--content", PACK)
    base = SHORTER | {"classes.anchor.hp": 30}
    words = [word for path, value in base.items() for word in ("--set", f"{path}={value}")]
    words += ["--class", "anchor", "--faction", "valerii", "--runs", 500, "--budget", 4200]
    ran = echospire(
        "tune", "--content", pack, *words, "--band", "{}-{}".format(*band), "--vary", "classes.anchor.hp", "--out", fix
    )
    assert "It also changes 5 of the game's cells that were not played" in ran.out
    confirmed = frozen_pack().changed(changes=base).changed([fix])
    for line in ran.out.partition("To keep the patch: ")[2].split(" && "):
        assert echospire(*shlex.split(line)[1:-1], pack).code == 0
    assert es.load_content(pack).hash == confirmed.hash != frozen_pack().changed(changes=base).hash


def test_an_item_of_a_list_that_a_pack_leaves_to_its_default_is_written_with_its_list(tmp_path):
    path, cells = "maps.rift.layers.7.width", pl.DataFrame({"runs": [1]})
    edit = TunedEdit(f"{path}.1", 1, 2, {f"{path}.1": 2}, "", "")
    (tmp_path / "p.yaml").write_text(
        Tuning([edit], cells, cells, cells, True, "", 1, 1, 1, "", {path: [1, 2]}).patch_text()
    )
    assert es.load_content(PACK, tmp_path / "p.yaml").hash == frozen_pack().changed(changes=edit.changes).hash


def test_a_varied_upgrade_does_not_follow_its_card_and_a_default_range_is_one_that_loads():
    vary = ["cards.rift_strike.values.damage", "cards.rift_strike.upgrade.damage=9..10", "rules.loot.boss.heal_percent"]
    card, _, heal = varied_tunables(every_pair(), vary)
    assert (card.changes(12), heal.most) == ({vary[0]: 12}, 100)


def test_many_ranges_are_checked_together_and_a_bad_one_is_still_named():
    content = frozen_pack()
    vary = {f"enemies.{key}.hp": (1, 500) for key, enemy in [*content.pack.enemies.items()][:12] if not enemy.locked}
    with patch.object(content, "changed", wraps=content.changed) as check:
        assert len(varied_tunables(every_pair(), vary)) == len(vary) > check.call_count == 2
    with pytest.raises(es.InputError, match="heal_percent"):
        varied_tunables(every_pair(), vary | {"rules.loot.boss.heal_percent": (0, 101)})


def test_a_tunable_that_reaches_a_hundred_cells_is_tried_in_a_sample_of_them():
    ((_, _, cells),) = BandSearch(Mock(), CellTargets.of([(40, 60)] * 100, 100), 6, 100)._probes(
        RangedTunable("a", 9, 1, False, least=1, most=99, reach=frozenset(range(100)), reason="", probes=(5,))
    )
    assert len(cells) == 24 and {cell // 25 for cell in cells} == {0, 1, 2, 3}


def test_a_patch_is_never_farther_from_the_band_than_none():
    options = SMALL | {"runs": 300, "budget": 4000, "difficulties": ["easy", "hard"], "max_edits": 2}
    found = es.tune(content=short_pack(), band="40-60", vary=["classes.anchor.hp", "rules.starting_gold"], **options)
    before, after = (
        (side["win_rate"] - side["win_rate"].clip(0.4, 0.6)).abs().sum() for side in (found.before, found.after)
    )
    assert not found.reached and after <= before


def test_a_patch_that_is_thrown_away_is_not_blamed_for_its_size():
    options = SMALL | {"runs": 300, "budget": 3000, "max_edits": 1, "vary": "classes.anchor.hp=80..90"}
    # As if fresh seeds had put the patch farther from the band than none.
    with patch.object(confirmation, "_distance", side_effect=lambda goal, cells: cells["win_rate"].sum()):
        found = es.tune(content=short_pack().changed(changes={"classes.anchor.hp": 80}), band="80-99", **options)
    assert not found.edits and "--max-edits" not in found.verdict


def test_a_name_cannot_break_out_of_a_comment(tmp_path):
    edit = TunedEdit(
        "classes.anchor.hp", 80, 70, {"classes.anchor.hp": 70}, "A\nrules: {starting_gold: 0}\u2028x\x07", ""
    )
    cells = pl.DataFrame({"runs": [1]})
    (tmp_path / "p.yaml").write_text(Tuning([edit], cells, cells, cells, True, "", 1, 1, 1).patch_text())
    assert frozen_pack().changed([tmp_path / "p.yaml"]).hash == frozen_pack().changed(changes=edit.changes).hash


@pytest.mark.parametrize(
    ("tunable", "moved", "upgraded"),
    [(Tunable("v", 8, 1, False, ("u", 11)), 6, 9), (Tunable("v", 30, 1, False, ("u", 11)), 8, None)],
)
def test_an_upgrade_keeps_its_lead_unless_it_had_none(tunable, moved, upgraded):
    assert tunable.changes(moved).get("u") == upgraded


@cache
def every_pair():
    return parse_options({"content": frozen_pack()})


def test_one_tunable_that_explains_a_class_is_preferred_to_one_for_each_pair():
    cells = every_pair().cells
    hp = with_range(every_pair(), Tunable("classes.anchor.hp", 40, 1, False), "")
    own = [
        RangedTunable(f"own.{at}", 6, 1, False, least=1, most=60, reach=frozenset([at]), reason="")
        for at in sorted(hp.reach)
    ]

    def sample(number, patch):
        odds = -0.7 * (number in hp.reach) + sum(tunable.distance(value) for tunable, value in patch.items())
        return (number, frozenset(patch.items())), np.arange(20_000) < 20_000 * expit(odds)

    samples = dict(sample(number, {}) for number in range(len(cells)))
    samples |= dict(sample(number, {tunable: tunable.at(0.5)}) for tunable in (hp, *own) for number in tunable.reach)
    patch = smallest_patch(
        ResponseModel(cells, [*own, hp], samples), CellTargets.of([(45, 55)] * len(cells), 10_000), 10, {}
    )
    assert list(patch) == [hp]
    assert 74 <= patch[hp] <= 88


def test_what_adapting_does_to_one_patch_is_expected_of_the_patches_near_it():
    hp = with_range(every_pair(), Tunable("classes.anchor.hp", 40, 1, False), "")
    cell, hp = every_pair().cells[min(hp.reach)], replace(hp, reach=frozenset([0]))

    def samples(values, gain):
        wins = {value: np.arange(20_000) < 20_000 * expit(hp.distance(value) - 0.7 + gain) for value in values}
        return {(0, frozenset({hp: value}.items() - {(hp, 40)})): won for value, won in wins.items()}

    fixed = samples([40, 60, 80], 0)
    for adapted, rate in (None, 0.467), (samples([80], 0.4), 0.567):
        assert ResponseModel([cell], [hp], fixed, adapted).rates({hp: 70})[0] == pytest.approx(rate, abs=0.01)


def test_a_cell_near_the_edge_of_its_band_is_played_on_unless_the_runs_are_given(monkeypatch, tmp_path):
    rate = round(100 * small_sweep(tmp_path, content=short_pack(), runs=2000).win_rates()["win_rate"][0])
    monkeypatch.setattr("echospire_sim.studies.tune.request.CONFIRMING_RUNS", 200)
    # With this range, nothing can be changed.
    fixed = {"classes.anchor.hp": (short_pack().pack.classes["anchor"].hp,) * 2}
    asked = SMALL | {"content": short_pack(), "band": (rate - 6, rate + 6), "vary": fixed}
    given, free = (es.tune(**asked | {"runs": runs}) for runs in (200, None))
    assert (given.reached, given.after["runs"][0]) == (False, 200)
    assert free.reached and 200 < free.after["runs"][0] <= 800


def test_every_target_is_met_at_once_and_a_wider_band_takes_fewer_runs(band):
    targets = [{"policy": "heuristic", "difficulty": "hard", "band": {"low": 52, "high": 88}}]
    rules = {"rules.target_win_rate": dict(zip(("low", "high"), band, strict=True)), "rules.targets": targets}
    content = short_pack().changed(changes=rules | {"difficulties.hard.damage_percent": 600})
    vary = {"difficulties.hard.damage_percent": (100, 600)}
    found = es.tune(content=content, vary=vary, **SMALL | {"policies": None, "runs": 1200, "budget": 30_000})
    assert found.reached and "2 of 2 cells are inside their bands, from 1" in found.verdict
    assert found.after.select("difficulty", "runs").rows() == [("standard", 1200), ("hard", 300)]


def test_the_shipped_targets_are_the_default_unless_a_setting_or_a_band_is_named():
    def settings(band=None, **options):
        return [
            (cell.policy_id, cell.difficulty) for cell in tune_options(PAIR | {"policies": None} | options, band).cells
        ]

    assert settings() == [("regular", "standard"), ("expert", "hard"), ("novice", "easy")]
    assert settings("40-60") == [("regular", "standard")]
    assert settings(difficulties="hard") == [("regular", "hard")]
    assert settings(content=PACK) == [("heuristic", "standard")]


def test_a_patch_that_fails_once_players_adapt_is_searched_for_again_with_them(monkeypatch):
    """These players stand in for adapted ones: they play well only once the content has been patched."""
    shipped = es.load_content(
        changes={"quests.rift_run.realms": [{"map": "rift", "hp_percent": 170, "damage_percent": 170}]}
    )
    clumsy = read_weights(*shipped.players["anchor"])
    normal = np.random.default_rng(0).normal
    blunter = {
        name: (keys, table * normal(1, 0.5, (len(table), 1)).clip(0)) for name, (keys, table) in clumsy.nets.items()
    }
    content = shipped.with_players({"anchor": PlayerFile(weights_file(replace(clumsy, nets=blunter)), "")})

    def adapted(request):
        players = request.content.with_players(None) if request.content.hash != content.hash else content
        return replace(request, content=players, adapts=False)

    monkeypatch.setattr(command, "adapted", adapted)
    chosen = SMALL | {"policies": "regular", "runs": 1600, "budget": 24_000}
    found = es.tune(content=content, band="44-56", vary={"classes.anchor.hp": (15, 300)}, **chosen)
    assert (found.reached, found.rounds) == (True, 2), found.verdict
    assert found.search_runs <= found.budget
    assert "players adapted to the patch played both with and without it" in found.edits[0].measured
    monkeypatch.setattr(command, "MOST_ROUNDS", 1)
    fooled = es.tune(content=content, band="44-56", vary={"classes.anchor.hp": (15, 300)}, **chosen)
    assert not fooled.reached and "after the players had adapted" in fooled.verdict


def test_a_card_is_weak_only_if_it_is_weak_for_every_target():
    def swept(difficulty, *flags):
        rows = pl.DataFrame([(*flag, difficulty) for flag in flags], ["kind", "id", "difficulty"], orient="row")
        return Mock(flags=lambda: rows, **{"manifest.experiment.cells": [Mock(difficulty=difficulty)]})

    easy = swept("easy", ("unused", "subtle"), ("unused", "useless"), ("overpowered", "blunt"))
    found = FlagsToClear((("unused", None), ("overpowered", None))).among(easy, swept("hard", ("unused", "useless")))
    assert set(found["id"]) == {"useless", "blunt"}
