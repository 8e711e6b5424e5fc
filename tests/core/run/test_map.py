from functools import cache
from itertools import pairwise

import pytest

from kits.runs import Run, at, course, with_tester

FIGHTS = {"skirmish", "protection", "elite", "boss"}


@cache
def calm():
    return with_tester({"rules": {"transit_percent": 0}})


@cache
def maps():
    """The first realm of many seeds, as the Anchor Rift shows it."""
    shown = []
    for seed in range(60):
        run = Run(calm(), seed)
        while not run.view["map"]["revealed"]:
            run.pass_through()
        shown.append(run.view["map"]["layers"])
    return shown


def kinds(layer):
    return [node["kind"] for node in layer]


def test_a_realm_is_eight_layers_deep_and_ends_in_one_boss():
    assert {len(layers) for layers in maps()} == {8}
    assert all(kinds(layers[-1]) == ["boss"] for layers in maps())


def test_other_layers_are_two_or_three_wide():
    layers = [layer for layers in maps() for layer in layers[:-1] if kinds(layer) != ["anchor"]]
    assert {len(layer) for layer in layers} == {2, 3}


def test_every_route_meets_the_one_anchor_rift_by_layer_three():
    places = set()
    for layers in maps():
        (number,) = (number for number, layer in enumerate(layers, 1) if "anchor" in kinds(layer))
        assert len(layers[number - 1]) == 1
        places.add(number)
    assert places == {2, 3}


def test_maps_hold_all_eight_kinds_of_node():
    seen = {kind for layers in maps() for layer in layers for kind in kinds(layer)}
    assert seen == FIGHTS | {"anchor", "anomaly", "sanctuary", "shop"}


def test_every_node_has_a_way_in_and_a_way_on_and_no_paths_cross():
    for layers in maps():
        for layer, following in pairwise(layers):
            assert all(node["links"] for node in layer)
            links = [lane for node in layer for lane in node["links"]]
            assert links == sorted(links)
            assert set(links) == set(range(len(following)))


def test_fog_hides_all_but_the_nodes_in_reach():
    hidden = 0
    for seed in range(20):
        run = Run(calm(), seed)
        (opening,) = run.view["map"]["layers"]
        assert None not in opening
        here, ahead = run.pass_through().view["map"]["layers"]
        assert [lane for lane, node in enumerate(ahead) if node] == here[0]["links"]
        assert [action.index for action in run.game.actions()] == here[0]["links"]
        hidden += ahead.count(None)
    assert hidden > 0


def test_an_anchor_rift_reveals_its_own_realm_and_not_the_next():
    run = at("anchor", "shop", realms=2)
    assert [kinds(layer) for layer in run.view["map"]["layers"]] == [["anchor"], ["shop"], ["boss"]]
    view = run.pass_through().pass_through().view
    assert (view["realm"], view["map"]["revealed"], len(view["map"]["layers"])) == (2, False, 1)


@pytest.mark.parametrize("way", [0, -1])
def test_a_run_is_24_nodes_with_three_different_bosses(way):
    for seed in range(15):
        run = Run(calm(), seed).finish(way)
        bosses = [event["encounter"] for event in run.events("fight") if event["tier"] == "boss"]
        assert (run.game.outcome, len(run.events("node"))) == ("win", 24)
        assert len(set(bosses)) == len(bosses) == 3


def test_a_pack_with_one_boss_repeats_it():
    run = Run(course("boss", realms=3)).finish()
    assert (run.game.outcome, len(run.events("fight"))) == ("win", 3)


def places(run):
    """What each node held, by depth and lane. Relics depend on those already held, so they are left out."""
    held, here = {}, None
    for event in run.game.events:
        if event["kind"] in ("node", "transit"):
            here = held.setdefault((event["depth"], event["lane"]), []) if event["kind"] == "node" else []
        elif event["kind"] in ("fight", "story", "offer") and event.get("item_kind") != "relic":
            here.append(event.get("encounter") or event.get("event") or event["item"])
    return held


def test_what_a_node_holds_does_not_depend_on_the_path_to_it():
    content = with_tester({"classes": {"tester": {"hp": 999}}, "rules": {"starting_gold": 999}})
    for seed in range(10):
        left, right = (places(Run(content, seed).finish(way)) for way in (0, -1))
        shared = left.keys() & right.keys()
        assert 6 <= len(shared) < 24
        assert {place: left[place] for place in shared} == {place: right[place] for place in shared}


def test_encounters_keep_to_their_levels():
    late = {"name": "Late", "tier": "boss", "enemies": ["dummy"], "levels": [2]}
    run = Run(course("boss", realms=3, content={"encounters": {"boss": {"levels": [1, 3]}, "late": late}}))
    assert [event["encounter"] for event in run.finish().events("fight")] == ["boss", "late", "boss"]
