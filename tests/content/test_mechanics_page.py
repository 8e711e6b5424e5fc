"""The manual's examples of new mechanics do what it says."""

import yaml

import echospire_sim as es
from echospire_sim.game.scenarios.loading import load_scenario
from kits.docs import blocks
from kits.fights import Fight

PATCHES = {text.split()[1]: yaml.safe_load(text) for _, text in blocks("docs/mechanics.md", "yaml")}
DUMMY = {"enemies": {"post": {"name": "Post", "hp": 200, "moves": [{"effects": []}]}}}


def started(patch, **hero):
    written = {"hero": {"hp": 50, **hero}, "enemies": ["post"]}
    scenario = load_scenario(written, es.load_content(None, [PATCHES[patch], DUMMY]))
    return Fight(es.Game(scenario.content, scenario.setup, 1))


def test_heat_builds_cools_and_is_spent():
    fight = started("stoker.yaml", deck=["stoke", "stoke", "flare"]).play("stoke", "stoke")
    assert fight.hero.statuses == {"heat": 6}
    assert fight.end_turn().hero.statuses == {"heat": 5}
    assert (fight.play("flare").enemy.hp, fight.hero.statuses) == (200 - 5 - 3 * 5, {})


def test_each_ember_grows_while_it_is_held_and_starts_again_once_played():
    fight = started("ember.yaml", deck=["banked_ember"]).end_turn(2).play("banked_ember")
    assert fight.enemy.hp == 200 - 3 - 2 * 6
    assert fight.end_turn().play("banked_ember").enemy.hp == 200 - 15 - 3
