"""Entries that are well-formed YAML but could not work. Each gives one error, which says what to write."""

import re
from pathlib import Path

import pytest

from echospire_sim import InputError, load_content
from echospire_sim.files.yaml_documents import parse_yaml
from echospire_sim.ruleset.schema import entries as schema
from kits.fights import frozen_pack

HEADS = {
    "cards": "type: skill, rarity: common, cost: 1,",
    "relics": "rarity: common,",
    "enemies": "hp: 5,",
    "constructs": "hp: 5,",
    "encounters": "enemies: [siege_echo],",
}
OPTION = "{id: a, name: A}"

MISTAKES = [
    ("cards", "effects: [{do: discard, cards: top, from: hand}]", "Remove 'from' and 'look'"),
    ("cards", "effects: [{do: copy, cards: this, from: deck}]", "not one of the deck"),
    ("cards", "tags: [anomaly]", "is a name in formulas"),
    ("cards", "upgrade_counter: strength", "no 'upgrade' to repeat"),
    ("cards", "triggers: [{when: turn_end, in: itself}]", "is about no card"),
    ("cards", "triggers: [{when: node_entered, in: hand}]", "there are no piles"),
    ("statuses", "decay: {when: turn_end}, spared: never", "only a fixed decay"),
    ("enemies", "moves: [{id: a, if: streak.a < 5}]", "remembers 4 moves"),
    ("enemies", "moves: [{id: a, if: 4 < since.a}]", "remembers 4 moves"),
    ("cards", "effects: [{do: damge, amount: 1}]", "Did you mean 'damage'"),
    ("cards", "effects: [{do: damage}]", "'damage' needs 'amount'"),
    ("cards", "effects: [{do: damage, amount: -1}]", "0 or more"),
    ("cards", "effects: [{do: damage, amount: 1, times: -1}]", "0 or more"),
    ("cards", "effects: [{do: damage, amount: 1.5}]", "whole number or a formula"),
    ("cards", "effects: [{do: damage, amount: min(1, 2)}]", "quote text that holds a comma"),
    ("cards", "effects: [{do: damage, amount: oomph}]", "Add it to 'values'"),
    ("cards", "effects: [{do: draw, to: self, save: n}, {do: block, amount: n}]", "'draw' has no 'to'"),
    ("cards", "effects: {do: draw}", "expected a list"),
    ("cards", "effects: [{do: status, status: breach, amount: -1}]", "Write remove_status"),
    ("cards", "effects: [{do: create}]", "either 'card' or 'rarity'"),
    ("cards", "effects: [{do: deploy, construct: sentry}]", "Did you mean 'sentry_turret'"),
    ("cards", "effects: [{do: damage, amount: 1}, {do: activate}]", "both an enemy and a Construct"),
    ("cards", "effects: [{do: discard, from: deck}]", "acts on the piles of a fight"),
    ("cards", "effects: [{do: discard, look: 2}]", "Set 'from' to draw"),
    ("cards", "effects: [{do: replay}]", "only an enemy"),
    ("cards", "effects: [{do: heal, to: allies, tag: sentri, amount: 1}]", "Did you mean 'sentry'"),
    ("cards", "effects: [{do: draw, save: a}, {do: draw, save: a}]", "already in use"),
    ("cards", "effects: [{do: draw, amount: stacks}]", "belongs to the triggers and modifiers of a status"),
    ("cards", "effects: [{do: choose, options: [{id: a, name: A, efects: []}]}]", "Did you mean 'effects'"),
    ("cards", "values: {yield: 2}, effects: [{do: draw, amount: yield}]", "'yield' is a reserved word"),
    ("cards", "values: {damage: 2}, upgrade: {damag: 3}", "Did you mean 'damage'"),
    ("cards", "values: {cost: 2}", "Rename this value"),
    ("cards", "values: {attack: 9}, effects: [{do: discard, only: card.type == attack}]", "Rename the value"),
    ("cards", "effects: [{do: draw, save: turn}, {do: draw, if: turn > 1}]", "Rename the saved result"),
    ("statuses", "values: {stacks: 2}, modifiers: {draw: stacks}", "Rename the value"),
    ("cards", "requires: 'roll(0, 1)'", "cannot roll"),
    ("cards", "modifiers: {draw: 1}", "only a Power"),
    ("cards", "keywords: [exaust]", "Did you mean 'exhaust'"),
    ("cards", "class: ancor", "Did you mean 'anchor'"),
    ("cards", "locked: [cots]", "Did you mean 'cost'"),
    ("relics", "triggers: [{when: turn_begin}]", "Did you mean 'turn_"),
    ("relics", "triggers: [{when: turn_start, if: turn = 2}]", "Write == to compare"),
    ("relics", "triggers: [{when: turn_start, if: target.hp}]", "there is no target here"),
    ("relics", "triggers: [{when: turn_start, spends: one}]", "Use 'limit' and 'per'"),
    ("relics", "modifiers: {draw: turn}", "reads only values and stacks"),
    ("enemies", "moves: [{weight: 1, cycle: [{name: A}]}]", "cannot have a weight"),
    ("enemies", "moves: [{cycle: []}]", "is empty. Add at least 1"),
    ("constructs", "effects: [{do: damage, to: target, amount: 1}]", "nothing is picked as a target"),
    ("encounters", "tier: protection", "Give it a 'vip'"),
    ("events", "effects: [{do: damage, amount: 1}]", "only in a fight. Write lose_hp"),
    ("events", "effects: [{do: fight, encounter: siege_echo}]", "Turn on its 'transit'"),
    ("events", f"options: [{OPTION}, {OPTION}]", "another option here is also 'a'"),
    ("events", "options: [{id: a, name: A, options: [{id: b, name: B, stroy: C}]}]", "Did you mean 'story'"),
    ("maps", "layers: [{width: [3, 2], nodes: {shop: 1}}]", "smaller width first"),
    ("maps", "layers: [{nodes: {shop: 0}}]", "a weight above 0"),
    ("maps", "layers: [{nodes: {shop: 1}}], anchor_layers: [1, 2]", "up to 1"),
    ("quests", "realms: [{map: rfit}]", "Did you mean 'rift'"),
    ("factions", "bans: [drifer]", "Did you mean 'drifter'"),
    ("factions", "deck: {rift_strike: 125}", "over 128 cards"),
]


def problems(patch):
    with pytest.raises(InputError) as raised:
        load_content(frozen_pack(), patch)
    return raised.value.problems


@pytest.mark.parametrize(("kind", "fields", "advice"), MISTAKES, ids=[mistake[1] for mistake in MISTAKES])
def test_a_mistake_is_named_with_its_place_and_advice(kind, fields, advice):
    found = problems(parse_yaml(f"{kind}:\n  new: {{name: New, {HEADS.get(kind, '')} {fields}}}", "p.yaml"))
    assert [problem for problem in found if not problem.startswith(f"p.yaml:2: {kind}.new")] == []
    assert [problem for problem in found if advice not in problem] == []


def test_a_status_cannot_take_a_name_from_formulas():
    (problem,) = problems({"statuses": {"block": {"name": "Block"}}})
    assert "is a name in formulas" in problem


def test_a_map_needs_something_to_put_in_each_of_its_nodes():
    encounters = frozen_pack().pack.encounters
    early = {key: {"levels": [1, 2]} for key in encounters if encounters[key].tier == "boss"}
    (problem,) = problems({"encounters": early})
    assert "no boss encounter has level 3" in problem


def test_a_faulty_entry_is_not_blamed_on_those_that_need_it():
    faulty = {"hp": 0}
    legendaries = {"sun_eater": {"cost": -1}, "unbroken_shell": {"cost": -1}}
    assert len(problems({"enemies": {"dampener_sentry": faulty}, "cards": legendaries})) == 3


def test_no_message_about_an_entry_tells_a_form_to_write_yaml():
    folder = Path(schema.__file__).parents[1]
    patterns = (
        "compile/*.py",
        "schema/[cqr]*.py",
        "schema/effects.py",
        "*/*_checks.py",
        "plans/scope.py",
        "warnings/*.py",
    )
    files = [file for pattern in patterns for file in folder.glob(pattern)]
    texts = [text for file in files for text in re.findall(r'"[^"\n]+"', file.read_text(encoding="utf-8"))]
    assert len(texts) > 100
    assert [text for text in texts if re.search(r"'\w+: |\s--\w", text)] == []
