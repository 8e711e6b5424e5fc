"""The second game's fights come out as they do in the engine that they are modelled on."""

import math
import os
import threading
from pathlib import Path

import pytest
import yaml

import echospire_sim as es
from echospire_policies.registry import find_policy
from echospire_sim.game.scenarios.loading import load_scenario
from echospire_sim.ruleset.schema.modifiers import QUANTITIES
from echospire_sim.ruleset.schema.triggers import TRIGGERS
from echospire_sim.runner.plan import seed_key
from echospire_sim.runner.player import Player
from echospire_sim.studies.golden.prober import Prober
from echospire_sim.studies.golden.probes import play_probe, probe_names

HERE = Path(__file__).parent
FIGHTS, PEER_NAMES = (yaml.safe_load((HERE / f"peer_{name}.yaml").read_text()) for name in ("fights", "names"))
PEER_FIGHTS, OUR_FIGHTS = 200_000, int(os.environ.get("TEST_PEER_FIGHTS", "3000"))
MOST_ERRORS = 4
FIGHT_TRIGGERS = {trigger.word for trigger, spec in TRIGGERS.items() if spec.in_fight}
FIGHT_QUANTITIES = {quantity.word for quantity, spec in QUANTITIES.items() if spec.in_fight}


@pytest.fixture(scope="module")
def content():
    return es.load_content(HERE / "peer")


def errors_apart(totals, figures):
    """If the two engines agree they have one spread, but for a result that the peer never saw."""
    return {
        name: abs(totals[name] / OUR_FIGHTS - mean)
        / (max(spread, PEER_FIGHTS**-0.5) * math.sqrt(1 / OUR_FIGHTS + 1 / PEER_FIGHTS))
        for name, (mean, spread) in figures.items()
    }


@pytest.mark.parametrize("fight", FIGHTS.values(), ids=FIGHTS)
def test_a_fight_agrees_with_the_peer(content, fight):
    player = Player.ready(content, load_scenario(fight["scenario"], content).setup, find_policy("random"))
    totals = player.totals(seed_key(1, "", ""), range(OUR_FIGHTS), threading.Event())
    assert totals["wins"] + totals["deaths"] == OUR_FIGHTS
    apart = errors_apart(totals, fight.get("corrected", fight["peer"]))
    assert max(apart.values()) < MOST_ERRORS, apart
    if "corrected" in fight:
        assert max(errors_apart(totals, fight["peer"]).values()) > MOST_ERRORS


def test_the_fights_hold_every_card_enemy_consumable_and_fight_relic(content):
    pack, scenarios = content.pack, [fight["scenario"] for fight in FIGHTS.values()]
    held = {
        kind: {key for scenario in scenarios for key in scenario["hero"].get(kind, ())}
        for kind in ("deck", "relics", "consumables")
    }
    cards = {key for key, card in pack.cards.items() if card.type != "junk"}
    assert (len(cards), len(pack.enemies), len(pack.relics), len(pack.consumables)) == (75, 25, 44, 14)
    assert held["deck"] == cards | {f"{key}+" for key in cards}
    assert {key for scenario in scenarios for key in scenario["enemies"]} == {*pack.enemies} == {*PEER_NAMES["enemies"]}
    assert held["consumables"] == {*pack.consumables} == {*PEER_NAMES["consumables"]}
    assert held["relics"] == {*PEER_NAMES["relics"]}
    # The other relics act only between fights.
    for key in pack.relics.keys() - held["relics"]:
        relic = content.snapshot()["relics"][key]
        assert not {rule["when"] for rule in relic.get("triggers", ())} & FIGHT_TRIGGERS, key
        assert not {rule["of"] for rule in relic.get("modifiers", ())} & FIGHT_QUANTITIES, key


def test_the_pack_has_no_warning(content):
    assert not content.warnings


def test_a_whole_act_can_be_won(content, tmp_path):
    results = es.sweep(
        content=content, runs=200, policies="heuristic", out=tmp_path, workers=1, report=False, progress=False
    )
    assert {*results.table("runs").collect()["outcome"]} == {"win", "death"}


def test_the_golden_gate_can_probe_each_kind_of_entry(content):
    prober = Prober(content)
    one_of_each = {name.partition(".")[0]: name for name in probe_names(prober)}
    for name in [*one_of_each.values(), "rules.limits", "statuses.honed"]:
        assert play_probe(prober, name), name
