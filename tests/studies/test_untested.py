"""Which runs met an edit: `untested`, what it says to select, and the counts beside the other verdicts."""

import json
import random
from functools import cache

import pytest

import echospire_sim as es
from echospire_sim.authoring.changed_fields import PackPart, leaves
from echospire_sim.ruleset.schema.entries import KINDS
from kits.fights import do, enemy, frozen_pack, on
from kits.interfaces.cli import echospire
from kits.planted import PAIR, small_sweep

STRIKE = "cards.rift_strike.values.damage"
WORLD = {
    "statuses": {"marked": {"name": "Marked", "modifiers": {"damage_taken_percent": 10}}},
    "keywords": {"barbed": {"name": "Barbed", "effects": [do("block", 2)]}},
    "run_rules": {"toll": {"name": "Toll", "quests": ["errand"], "triggers": [on("node_entered", do("gold", 2))]}},
    "enemies": {
        "hermit": enemy(do("summon", enemy="imp"), do("status", status="marked", to="hero"), hp=60),
        "imp": enemy(do("damage", 2), hp=5),
        "nobody": enemy(do("damage", 2)),
    },
    "encounters": {"hermit": {"name": "Hermit", "tier": "elite", "weight": 0, "enemies": ["hermit"]}},
    "events": {"windfall": {"name": "Windfall", "weight": 0, "effects": [do("gold", 5)]}},
    "environments": {"hail": {"name": "Hail", "triggers": [on("combat_start", do("block", 7))]}},
    "realms": {"peak": {"name": "Peak", "environments": ["hail"]}},
    "maps": {"path": {"name": "Path", "layers": [{"event": "windfall"}, {"encounter": "hermit"}]}},
    "quests": {
        "errand": {"name": "Errand", "realms": [{"map": "path"}]},
        "oath": {"name": "Oath", "faction": "aethari", "realms": [{"map": "rift"}]},
        "tower": {"name": "Tower", "realms": [{"map": "rift"}], "hp_percent_per_tier": 10},
    },
    "difficulties": {"hard": {"environments": 1}},
    "unlocks": {"vigour": {"name": "Vigour", "type": "upgrade", "max_hp": 6, "price": 5}},
    "relics": {"heirloom": {"name": "Heirloom", "rarity": "common", "class": "conduit", "modifiers": {"draw": 1}}},
}


@cache
def world():
    return frozen_pack().changed([WORLD])


def compared(out, change=(), **chosen):
    return es.compare(change, out=out, **{"content": world(), "runs": 20, "workers": 1, **PAIR} | chosen)


@pytest.mark.parametrize(
    ("change", "select"),
    [
        ("quests.errand.realms.0.hp_percent=300", {"quest": "errand"}),
        ("quests.oath.realms.0.hp_percent=300", {"quest": "oath", "factions": "aethari"}),
        ("quests.tower.hp_percent_per_tier=90", {"quest": "tower", "tiers": 2}),
        ("difficulties.easy.hp_percent=1000", {"difficulties": "easy"}),
        ("classes.conduit.hp=5", {"classes": "conduit"}),
        ("classes.drifter.hp=5", {"classes": "drifter", "factions": "aethari"}),
        ("factions.salvari.deck.rift_strike=5", {"factions": "salvari"}),
        ("unlocks.vigour.max_hp=60", {"unlocks": "vigour"}),
        ("maps.path.layers.1.encounter=siege_echo", {"quest": "errand"}),
        ("encounters.hermit.enemies=[hermit, imp]", {"quest": "errand"}),
        ("enemies.hermit.hp=90", {"quest": "errand"}),
        ("enemies.imp.hp=50", {"quest": "errand"}),
        ("statuses.marked.modifiers.damage_taken_percent=900", {"quest": "errand"}),
        ("run_rules.toll.triggers.0.effects.0.amount=50", {"quest": "errand"}),
        ("events.windfall.effects.0.amount=50", {"quest": "errand"}),
        ("environments.hail.triggers.0.effects.0.amount=1", {"difficulties": "hard"}),
        ("cards.mark_target.cost=3", {"classes": "drifter", "factions": "aethari"}),
        ("relics.heirloom.modifiers.draw=3", {"classes": "conduit"}),
        ("constructs.sentry_turret.values.damage=30", {"classes": "machinist"}),
        ("services.speculate.points=3", {"factions": "aethari"}),
        ("rules.construct_slots=1", {"classes": "machinist"}),
        ("rules.max_overload=1", {"classes": "conduit"}),
    ],
)
def test_an_edit_outside_the_selection_is_untested_and_the_advice_tests_it(tmp_path, change, select):
    missed, select = compared(tmp_path / "missed", change), {keyword: [value] for keyword, value in select.items()}
    assert (missed.verdict, missed.met, set(missed.cells["verdict"])) == ("untested", 0, {"untested"})
    assert [(edit.path, edit.met, edit.select) for edit in missed.edits] == [(change.partition("=")[0], 0, select)]
    advised = compared(tmp_path / "advised", change, **select)
    assert advised.verdict != "untested"
    assert advised.edits[0].met == advised.met >= advised.differed > 0


@pytest.mark.parametrize(
    ("change", "chosen", "reason"),
    [
        ("enemies.nobody.hp=5", {}, "Nothing in the content leads to it"),
        ("quests.rift_run.rewards.xp=5", {}, "career"),
        ("unlocks.vigour.price=9", {"unlocks": "vigour"}, "career"),
        ("rules.target_win_rate.low=5", {}, "judges runs"),
        ("factions.aethari.bans=[anchor]", {}, "who may play"),
        ("rules.max_block=998", {}, "20 runs came near it, and none played differently"),
        ("quests.rift_run.realms.2.hp_percent=900", {"policies": "random", "difficulties": "hard"}, "No run came to"),
        ("cards.mark_target.name=Tag", {}, "It is text"),
    ],
)
def test_an_edit_that_no_selection_would_help_says_why(tmp_path, change, chosen, reason):
    found = compared(tmp_path, change, **chosen)
    assert (found.verdict, found.edits[0].select) == ("untested", {})
    assert reason in found.edits[0].reason and reason in repr(found)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("cards.hull_breaker.values.damage=1", "never played. Try another policy. Or price it with: echospire value"),
        ("cards.rift_strike.upgrade.damage=99", "none played differently"),
        ("classes.anchor.ultimate.values.hp_left=50", "none played differently"),
        ("services.repair.values.percent=90", "none played differently"),
        ("events.luxs_wager.values.hp=1", "none played differently"),
        ("rules.sale_prices.starter=900", "none played differently"),
    ],
)
def test_what_the_policy_declines_is_untested(tmp_path, change, reason):
    (tmp_path / "plain.yaml").write_text("otherwise: pass\nfight: [{do: play}]")
    found = compared(tmp_path / "out", change, policies=tmp_path / "plain.yaml", difficulties="easy", runs=40)
    assert (found.verdict, found.differed) == ("untested", 0)
    assert reason in found.notes()[0]


def test_a_rule_that_a_formula_reads_is_met_through_that_formula(tmp_path):
    content = world().changed(changes={"events.windfall.effects.0.amount": "rules.default_energy"})
    found = compared(tmp_path, "rules.default_energy=9", content=content)
    assert (found.verdict, found.edits[0].select) == ("untested", {"quest": ["errand"]})


def test_an_equivalent_says_how_many_runs_met_the_edit(tmp_path):
    found = compared(tmp_path, "enemies.siege_echo.hp=111", runs=300, margin=0.05)
    fought = es.open_results(tmp_path).sql(
        "SELECT count(DISTINCT seed) FROM combats JOIN runs USING (run_id) WHERE encounter_id = 'siege_echo'"
    )
    assert (found.verdict, found.met, found.edits[0].met) == ("equivalent", fought.item(), fought.item())
    assert 0 < found.met < found.pairs
    assert all(f"{found.met} runs met the edit" in shown for shown in (repr(found), found._repr_html_()))


def test_a_cell_that_no_run_of_met_the_edit_is_untested(tmp_path):
    found = compared(tmp_path, "classes.conduit.hp=1", classes=["anchor", "conduit"])
    assert found.cells.select("class", "met", "verdict").rows() == [("anchor", 0, "untested"), ("conduit", 20, "worse")]


def test_of_several_edits_those_that_no_run_met_are_named(tmp_path):
    unmet = {"enemies.imp.hp": 50, "difficulties.easy.hp_percent": 900}
    found = compared(tmp_path, {STRIKE: 7, "rules.max_block": 998, **unmet})
    assert {edit.path: edit.met for edit in found.edits} == {STRIKE: 20, "rules.max_block": None} | dict.fromkeys(
        unmet, 0
    )
    for shown in (repr(found), found._repr_html_()):
        assert "No run met enemies.imp.hp. This selection cannot reach it. Select --quest errand" in shown
        assert "Select --difficulty easy" in shown
        assert "not known whether any run met rules.max_block" in shown


def test_a_new_name_does_not_pass_for_a_test_of_the_edit_beside_it(tmp_path):
    found = compared(tmp_path, {"cards.rift_strike.name": "Poke", "enemies.imp.hp": 50}, runs=300)
    assert (found.verdict, [edit.path for edit in found.edits]) == ("untested", ["enemies.imp.hp"])


def test_a_quest_that_only_one_side_has_cannot_be_paired(tmp_path):
    found = compared(tmp_path, patch={"quests": {"later": WORLD["quests"]["errand"]}})
    assert (found.verdict, found.edits[0].path) == ("untested", "quests.later")
    assert "Only one side can play it" in found.edits[0].reason


def test_the_command_says_what_to_select_and_gives_no_figure(tmp_path):
    (tmp_path / "world.json").write_text(world().snapshot_json)
    words = [
        "compare",
        "--content",
        tmp_path / "world.json",
        "--set",
        "quests.tower.hp_percent_per_tier=90",
        "--policy",
        "heuristic",
    ]
    words += ["--class", "anchor", "--faction", "valerii", "--runs", 300, "--out", tmp_path / "out"]
    shown, text = echospire(*words, "--json").json, echospire(*words).out
    assert (shown["verdict"], shown["met"], shown["cells"][0]["verdict"]) == ("untested", 0, "untested")
    assert shown["edits"][0]["select"] == {"quest": ["tower"], "tiers": [2]}
    assert "Overall, untested: No run of 300 met the edit." in text
    assert "Select --quest tower --tier 2" in text and "points" not in text


def test_the_variants_of_an_experiment_are_judged_alike(tmp_path):
    variants = {"base": None, "far": {"set": {"enemies.imp.hp": 50}}, "near": {"set": {STRIKE: 7}}}
    (tmp_path / "experiment.yaml").write_text(json.dumps({"variants": variants}))
    small_sweep(tmp_path / "out", tmp_path / "experiment.yaml", content=world(), runs=20)
    results = es.open_results(tmp_path / "out")
    assert (results.compare("far").verdict, results.compare("near").met) == ("untested", 20)


def test_runs_differ_exactly_when_their_rows_do_and_an_untested_edit_changes_none(tmp_path):
    dice, data, variants = random.Random(8), world().snapshot(), {"base": None}
    for kind in ["rules", *KINDS]:
        found = [leaf for key, entry in data[kind].items() for leaf in leaves(PackPart(kind, key), entry)]
        part, value = dice.choice([(part, value) for part, value in found if type(value) is int and value])
        variants[kind] = {"set": {str(part): value + 1}}
    (tmp_path / "experiment.yaml").write_text(json.dumps({"variants": variants}))
    results = small_sweep(tmp_path / "out", tmp_path / "experiment.yaml", content=world(), runs=12)
    rows = {}
    for table in ("runs", "combats", "cards", "offers"):
        own = "run_id, variant, content_version" if table == "runs" else "run_id"
        listed = f"SELECT r.variant, r.seed, t.* EXCLUDE ({own}) FROM {table} t JOIN runs r USING (run_id)"
        for variant, seed, *row in results.sql(listed).iter_rows():
            rows.setdefault(variant, {}).setdefault(seed, set()).add(tuple(row))
    verdicts = set()
    for name in variants.keys() - {"base"}:
        found = results.compare(name)
        assert found.differed == sum(rows[name][seed] != rows["base"][seed] for seed in rows["base"]), name
        assert found.edits[0].met == found.met >= found.differed, name
        verdicts.add(found.verdict == "untested")
    assert verdicts == {True, False}
