"""The schemas that editors use agree with the loader."""

import json
from functools import cache
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

from echospire_sim.authoring.new_pack import BLANK_PACK
from echospire_sim.authoring.reference import field_meanings
from echospire_sim.files.yaml_documents import parse_yaml, read_yaml
from echospire_sim.game.scenarios.json_schemas import NAMES, editor_schema
from echospire_sim.ruleset.loading.sources import content_files, section_of, shipped_folder
from kits.fights import PACK, card, do, frozen_pack


@cache
def validator(name):
    return Draft202012Validator(editor_schema(name))


def faults(name, data):
    return [error.message for error in validator(name).iter_errors(data)]


@cache
def faults_as_a_schema(text):
    return list(Draft202012Validator(Draft202012Validator.META_SCHEMA).iter_errors(json.loads(text)))


@pytest.mark.parametrize("name", NAMES)
def test_each_is_a_valid_schema(name):
    """Most definitions are in many schemas, and are checked once."""
    schema = validator(name).schema
    for part in [schema | {"$defs": {}}, *schema["$defs"].values()]:
        assert faults_as_a_schema(json.dumps(part)) == []


def test_each_hint_is_for_a_field_that_exists():
    models = validator("patch").schema["$defs"]
    for model, hints in field_meanings._OF_ONE.items():
        assert hints.keys() <= models[model]["properties"].keys()


@pytest.mark.parametrize(
    "folder",
    [PACK, shipped_folder(), BLANK_PACK, PACK.parent / "packs" / "peer"],
    ids=["frozen", "shipped", "blank", "peer"],
)
def test_every_file_of_a_pack_is_valid_alone_and_as_a_patch(folder):
    for file in content_files(folder):
        section, data = section_of(file.relative_to(folder)), read_yaml(file).data
        assert faults(section, data) == [], file
        assert faults("patch", data if section == "pack" else {section: data}) == [], file


def test_a_snapshot_is_a_valid_patch_and_the_duel_a_valid_scenario():
    assert faults("patch", frozen_pack().snapshot()) == []
    assert faults("scenario", read_yaml(files("echospire_sim.devtools.bench") / "duel.yaml").data) == []


@pytest.mark.parametrize(
    "mistake",
    [
        card(do("damge", 1)),
        card(do("damage")),
        card(do("damage", -1)),
        card(do("damage", 1, status="breach")),
        card(do("damage", 1, to="everyone")),
        card(do("create")),
        card(do("create", card="jab", rarity="rare")),
        card({"amount": 1}),
        card(cost="one"),
        card(cost=-1),
        card(cost=100),
        card(type="spell"),
        card(keyword=["exhaust"]),
        card(keywords="exhaust"),
        card(values={"damage": 1.5}),
        card(values={"big hit": 1}),
        card(upgrade={"damage": "more"}),
        card(modifiers={"energi": 1}),
        card(triggers=[{"effects": []}]),
    ],
)
def test_a_typical_mistake_is_marked_in_a_file_and_in_a_patch(mistake):
    assert faults("cards", {"jab": card(do("damage", 1))}) == []
    assert faults("cards", {"jab": mistake})
    assert faults("patch", {"cards": {"jab": mistake}})


@pytest.mark.parametrize(
    ("name", "text", "valid"),
    [
        ("cards", "jab: {cost: 1}", False),
        ("patch", "cards: {jab: {cost: 1}, old: null, new: {values: {damage: null}, upgrade: null}}", True),
        ("patch", "classes: {anchor: {innate: {cooldown: 2}, deck: [jab, jab]}}", True),
        ("patch", "card: {jab: {cost: 1}}", False),
        ("patch", "rules: {breach: 50}", False),
        ("scenario", "{hero: {deck: [jab+]}, enemies: [a, {id: b}], actions: [innate, {play: jab, target: 0}]}", True),
        ("scenario", "{hero: {deck: {jab: 2}}, encounter: a, actions: [{innate, target: 1}]}", True),
        ("scenario", "{hero: {hp: 5}, enemies: [a], actions: [end]}", False),
        ("scenario", "{hero: {hp: 5}, enemies: [a], actions: [{play: jab, use: vial}]}", False),
        ("scenario", "{hero: {hp: 5}, enemies: [a], content: {cards: {jab: {cots: 1}}}}", False),
        ("scenario", "{hero: {hp: 5}}", False),
    ],
)
def test_patches_may_be_partial_and_scenarios_take_short_forms(name, text, valid):
    assert (faults(name, parse_yaml(text, "f").data) == []) == valid
