"""Mistakes in what shapes a run. Each gives one error, at its field, which says what to write."""

import pytest

from echospire_sim import InputError, load_content
from echospire_sim.files.yaml_documents import parse_yaml
from kits.fights import frozen_pack

GAME = "type: T, turns: 3, slots: [a, b, c], riddle:"
LEG = "realms: [{map: rift}],"
GOAL = "id: a, name: A, goal:"
PROMPT = "prompts: [{turn: 7, lesson: Block.}]"

MISTAKES = {
    "minigames": [
        (f"{GAME} sett", "riddle", "Did you mean 'set'"),
        (f"{GAME} set", "needed", "how many of the 3 hidden slots"),
        (f"{GAME} set, needed: 3, given: [a]", "needed", "how many of the 2 hidden slots"),
        (f"{GAME} set, needed: 1, given: [d]", "given", "unknown slot 'd'"),
        (f"{GAME} set, needed: 1, drift_turns: [1]", "drift_turns", "from 2 to 3"),
        (f"{GAME} set, needed: 1, drift_turns: [4]", "drift_turns", "from 2 to 3"),
        (f"{GAME} sequence, needed: 1", "needed", "belongs to a set"),
        (f"{GAME} pattern, shown: 1", "patterns", "the offsets 0 to 2"),
        (f"{GAME} pattern, shown: 1, patterns: {{p: [0, 1, 1]}}", "patterns", "each once"),
        (f"{GAME} pattern, shown: 3, patterns: {{p: [0, 1, 2]}}", "shown", "from 1 to 2"),
        (f"{GAME} sequence, failure: [{{do: damage, amount: 5}}]", "failure[0].do", "Write lose_hp"),
        (f"{GAME} sequence, realms: [moon]", "realms[0]", "unknown realm 'moon'"),
        ("type: T, turns: 3, slots: [a, a], riddle: sequence", "slots", "names a slot twice"),
    ],
    "maps": [
        ("layers: [{}]", "layers[0]", "give 'nodes'"),
        ("layers: [{nodes: {shop: 1}, event: honest_thief}]", "layers[0]", "or else one of"),
        ("layers: [{nodes: {shop: 1}, width: [3, 2]}]", "layers[0].width", "smaller width first"),
        ("layers: [{encounter: siege_eco}]", "layers[0].encounter", "Did you mean 'siege_echo'"),
        ("layers: [{minigame: logic_cascad}]", "layers[0].minigame", "Did you mean 'logic_cascade'"),
        ("layers: [{encounter: siege_echo, relic: ferum_shard}]", "layers[0].relic", "Did you mean 'ferrum_shard'"),
        ("layers: [{event: honest_thief, relic: ferrum_shard}]", "layers[0].relic", "only a fight drops"),
        ("layers: [{nodes: {elite: 1}, stock: [iron_will]}]", "layers[0].stock", "only a shop has stock"),
        ("layers: [{nodes: {shop: 1}, stock: [rift_strike]}]", "layers[0].stock[0]", "has a price"),
        ("layers: [{nodes: {shop: 1}}], anchor_layers: [1, 2]", "anchor_layers", "up to 1"),
        ("layers: [{event: honest_thief}], anchor_layers: 1", "layers[0]", "Move it out of the anchor layers"),
        (f"layers: [{{nodes: {{shop: 1}}, {PROMPT}}}]", "layers[0].prompts", "only a fight has turns"),
        (f"layers: [{{nodes: {{elite: 1}}, {PROMPT}}}], anchor_layers: 1", "layers[0].prompts", "Anchor Rift may"),
        (f"layers: [{{encounter: refugee_shield, {PROMPT}}}]", "layers[0].prompts[0].turn", "from 1 to 6"),
    ],
    "quests": [
        (f"{LEG} mode: campain", "mode", "Did you mean 'campaign'"),
        (f"{LEG} mode: campaign, faction: unaligned", "mode", "Unaligned cannot play it. Write one of: rift_run"),
        (f"{LEG} faction: valeri", "faction", "Did you mean 'valerii'"),
        (f"{LEG} after: [rift_rn]", "after[0]", "Did you mean 'rift_run'"),
        (f"{LEG} after: [new]", "after", "could never open"),
        (f"{LEG} rewards: {{unlocks: [crown]}}", "rewards.unlocks[0]", "unknown unlock 'crown'"),
        (f"{LEG} objectives: [{{{GOAL} run.elite_won}}]", "objectives[0].goal", "Did you mean 'run.elites_won'"),
        (f"{LEG} objectives: [{{{GOAL} 'roll(0, 1)'}}]", "objectives[0].goal", "cannot roll"),
        (f"{LEG} objectives: [{{{GOAL} 1}}, {{{GOAL} 1}}]", "objectives[1].id", "Rename one"),
        (f"{LEG} objectives: [{{{GOAL} 1, missed: [{{do: draw}}]}}]", "objectives[0].missed[0].do", "only in a fight"),
        ("realms: [{map: rif}]", "realms[0].map", "Did you mean 'rift'"),
        ("realms: [{map: rift, realms: [moon]}]", "realms[0].realms[0]", "unknown realm 'moon'"),
        ("realms: [{map: rift, bosses: [siege_eco]}]", "realms[0].bosses[0]", "Did you mean 'siege_echo'"),
        ("realms: [{map: rift, bosses: [echo_wraiths]}]", "realms[0].bosses[0]", "has the tier skirmish"),
        (f"{LEG} mode: campaign, xp_level: 2", "xp_level", "the highest is 1"),
        (f"{LEG} xp_level: 1", "xp_level", "quick play has no hero"),
        (f"{LEG} mode: campaign, orders_weight: 1", "orders_weight", "Set 'mode' to infinite"),
        (f"{LEG} mode: infinite, orders_weight: 1", "orders_weight", "Add 'hp_percent_per_tier'"),
    ],
    "realms": [
        ("faction: valeri", "faction", "Did you mean 'valerii'"),
        ("environments: [fog]", "environments[0]", "unknown environment 'fog'"),
    ],
    "environments": [("modifiers: {energy: turn}", "modifiers.energy", "only values and stacks")],
    "unlocks": [
        ("type: upgrade, xp_level: 2", "xp_level", "add to the rules' XP levels"),
        ("type: startr", "type", "Did you mean 'starter'"),
        ("type: starter, deck: {iron_wil: 1}", "deck.iron_wil", "Did you mean 'iron_will'"),
        ("type: starter, deck: {iron_will: 125}", "deck", "over 128"),
        ("type: upgrade, relic: ferum_shard", "relic", "Did you mean 'ferrum_shard'"),
    ],
    "difficulties": [("environments: 9", "environments", "at most 8")],
}


def problems(*patches):
    with pytest.raises(InputError) as raised:
        load_content(frozen_pack(), patches)
    return raised.value.problems


@pytest.mark.parametrize(
    ("kind", "fields", "place", "advice"), [(kind, *mistake) for kind in MISTAKES for mistake in MISTAKES[kind]]
)
def test_a_mistake_is_named_with_its_field_and_advice(kind, fields, place, advice):
    patch = parse_yaml(f"{kind}:\n  new: {{name: New, {fields}}}", "p.yaml")
    (problem,) = problems({"factions": {"unaligned": {"modes": ["rift_run"]}}}, patch)
    assert problem.startswith(f"p.yaml:2: {kind}.new.{place}: ")
    assert advice in problem


@pytest.mark.parametrize(
    ("name", "written", "meant"), [("default_quest", "rift_rn", "rift_run"), ("default_difficulty", "hrd", "hard")]
)
def test_a_default_must_exist(name, written, meant):
    (problem,) = problems({"rules": {name: written}})
    assert f"rules.{name}: " in problem
    assert f"Did you mean '{meant}'" in problem


@pytest.mark.parametrize(("levels", "advice"), [([5, 9], "Start the list with 0"), ([0, 9, 9], "level 3 needs 9 XP")])
def test_levels_rise_from_zero(levels, advice):
    (problem,) = problems({"rules": {"xp_levels": levels}})
    assert "rules.xp_levels: " in problem
    assert advice in problem


def test_what_comes_with_a_level_is_no_quests_reward():
    gift = {"name": "Gift", "type": "upgrade", "xp_level": 1}
    (problem,) = problems({"unlocks": {"gift": gift}, "quests": {"rift_run": {"rewards": {"unlocks": ["gift"]}}}})
    assert "rewards.unlocks[0]: Gift comes with level 1" in problem


def test_a_realm_needs_something_for_each_node_of_its_map():
    encounters = frozen_pack().pack.encounters
    homebound = {key: {"realms": ["peak"]} for key in encounters if encounters[key].tier == "elite"}
    realms = {"peak": {"name": "Peak"}, "pit": {"name": "Pit"}}
    found = problems({"realms": realms, "encounters": homebound})
    assert [f"no elite encounter has level {n} in Pit" in problem for n, problem in enumerate(found, 1)] == [True] * 3
