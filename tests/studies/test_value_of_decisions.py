"""`value` of all but cards and relics, and the forks that a report rests on."""

import json
from unittest import mock

import pytest

import echospire_sim as es
from echospire_sim.studies.value import for_reports
from kits.brief_adapting import USUAL_FORKS
from kits.interfaces.cli import echospire
from kits.reports import Report
from kits.small_game import FIXED, FOR_HEURISTIC, free_card, small_game, with_event

GAIN, LOSS, COIN = {"do": "max_hp", "amount": 30}, {"do": "lose_hp", "amount": 25}, {"do": "gold", "amount": 1}
SHOP = [{"nodes": {"shop": 1}}, {"nodes": {"skirmish": 1}}, {"nodes": {"elite": 1}}, {"nodes": {"boss": 1}}]


@pytest.fixture(scope="module", autouse=True)
def usual_forks():
    with mock.patch.multiple(for_reports, **USUAL_FORKS):
        yield


def priced(content, runs=400, **named):
    return {(row["kind"], row["id"]): row for row in es.value(content=content, runs=runs, **FIXED | named).to_dicts()}


def test_an_option_is_set_against_its_rivals():
    items = priced(with_event(("gift", GAIN), ("trap", LOSS), ("coin", COIN)), event_options="shrine")
    gift, trap, coin = (items["option", f"shrine.{key}"] for key in ("gift", "trap", "coin"))
    assert gift["low"] > 0 > trap["high"]
    assert [item["forks"] for item in items.values()] == [400] * 3
    assert coin["without"] == pytest.approx((gift["with_item"] + trap["with_item"]) / 2)


def test_a_service_is_set_against_leaving_and_nothing_more_is_taken():
    services = {"nothing": {"name": "Nothing", "points": 1, "effects": [COIN]}}
    items = priced(small_game().changed([{"services": services}]), every="service", **FOR_HEURISTIC)
    assert items["service", "rest"]["low"] > 0
    # Gold is of no use before the last fight, and the points that are left must not buy a rest.
    assert items["service", "nothing"]["effect"] == 0
    assert len({(item["forks"], round(item["without"], 9)) for item in items.values()}) == 1


def test_upgrades_and_removals_are_set_against_picking_no_card():
    cards = {
        "seed": free_card({"do": "damage", "amount": "hit"}, rarity="starter", values={"hit": 0}, upgrade={"hit": 60})
    }
    cards["idle"] = free_card(rarity="starter", values={"unused": 1}, upgrade={"unused": 2})
    cards["curse"] = free_card(triggers=[{"when": "turn_end", "in": "hand", "effects": [LOSS | {"amount": 7}]}], cost=9)
    patch = {"cards": cards, "classes": {"knight": {"deck": dict.fromkeys(cards, 1)}}}
    items = priced(with_event(("only", {"do": "upgrade"})).changed([patch]), 1600, upgrades=["seed", "idle"])
    items |= priced(with_event(("only", {"do": "remove"})).changed([patch]), removals="curse")
    assert items["upgrade", "seed"]["low"] > 0.05 and items["remove", "curse"]["low"] > 0.05
    assert items["upgrade", "idle"]["low"] < 0 < items["upgrade", "idle"]["high"]


def test_wares_and_splices_are_priced_with_their_gold():
    nuke = free_card({"do": "damage", "amount": 50}, rarity="common")
    rules = {
        "starting_gold": 500,
        "splice_damage": 40,
        "splice_prices": dict.fromkeys(["damage", "retain", "exhaust"], 50),
    }
    content = small_game().changed([{"cards": {"nuke": nuke}, "rules": rules, "maps": {"hill": {"layers": SHOP}}}])
    items = priced(content, purchases="nuke", splices=["damage", "retain"], sales="strike", **FOR_HEURISTIC)
    assert items["purchase", "nuke"]["low"] > 0.1
    assert items["splice", "damage"]["low"] > items["splice", "retain"]["high"]
    assert items["sale", "strike"]["forks"] == 400
    assert (
        priced(content.changed(changes={"rules.starting_gold": 0}), purchases="nuke")["purchase", "nuke"]["forks"] == 0
    )


def test_consumables_nodes_gold_and_hp():
    bomb = {"name": "Bomb", "rarity": "common", "effects": [{"do": "damage", "amount": 90}]}
    patch = {"consumables": {"bomb": bomb}, "rules": {"loot": {"skirmish": {"consumable_percent": 20}}}}
    content = small_game().changed(
        [patch], {"encounters.wolf_pack.enemies": ["wolf"] * 3, "rules.loot.elite.relics": 0}
    )
    items = priced(content, 600, consumables="bomb", nodes="elite", **FOR_HEURISTIC)
    assert items["consumable", "bomb"]["low"] > 0 > items["node", "elite"]["high"]
    # With less HP, `heuristic` would keep away from that elite, and gain by it.
    items = priced(small_game(), gold=1, hp=25, **FOR_HEURISTIC)
    assert items["hp", "25"]["low"] > 0.05 > abs(items["gold", "1"]["effect"])


def test_two_amounts_are_refused():
    with pytest.raises(es.InputError, match="--gold: takes one amount"):
        priced(small_game(), gold=[10, 50])


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    content = with_event(("gift", GAIN, COIN), ("coin", COIN))
    return es.sweep(out=tmp_path_factory.mktemp("forks") / "out", content=content, runs=600, **FIXED)


def test_a_dominated_option_is_a_false_choice(swept):
    (flag,) = swept.flags().filter(kind="false_choice").to_dicts()
    assert (flag["id"], flag["summary"]) == ("shrine.coin", "“The Shrine: Coin” is a false choice, beside “Gift”.")
    assert flag["high"] < 0 and "Coin" in es.replay(swept, flag["run_id"]).transcript().title()
    (row,) = Report(swept).table("false_choices")
    assert (row["rival"], row["forks"], row["rival_rate"]) == ("Gift", 600, 1)


def test_an_option_that_is_refused_for_nothing_is_no_false_choice(tmp_path):
    results = es.sweep(out=tmp_path, content=with_event(("one", COIN), ("two", COIN)), runs=600, **FIXED)
    (forked,) = json.loads((tmp_path / "forks.json").read_text())["options"]
    assert (forked["take_rate"], forked["forks"], results.false_choices().height) == (0, 600, 0)


def test_an_option_is_not_forked_in_runs_that_were_chosen_for_another(tmp_path, monkeypatch):
    """Those that reach the well have survived the elite, which says how the shrine's forks would end."""
    content = with_event(("gift", GAIN, COIN), ("coin", COIN), ("trap", LOSS))
    game = content.snapshot()
    *before, boss = game["maps"]["hill"]["layers"]
    well = game["events"]["shrine"] | {"name": "The Well", "weight": 1}
    patch = {"events": {"well": well}, "maps": {"hill": {"layers": [*before, before[0], boss]}}}
    monkeypatch.setattr(for_reports, "_FORKS_OF_AN_OPTION", 50)
    es.sweep(out=tmp_path, content=content.changed([patch]), runs=600, policies="expert", **FIXED)
    forked = json.loads((tmp_path / "forks.json").read_text())["options"]
    assert {(one["id"], one["forks"]) for one in forked} == {
        (f"{event}.{option}", 50) for event in ("shrine", "well") for option in ("coin", "trap")
    }


def test_the_report_has_what_gold_and_hp_are_worth_until_the_sweep_grows(swept):
    worth = {row["kind"]: row for row in echospire("report", swept.folder, "--json").json["worth"]}
    assert (worth["hp"]["amount"], worth["hp"]["effect"] > 0) == (12, True)
    for (kind, _), asked in priced(swept.content, 150, every=["gold", "hp"], policies=worth["hp"]["policy"]).items():
        assert (worth[kind]["forks"], worth[kind]["effect"]) == (asked["forks"], pytest.approx(asked["effect"]))
    grown = es.sweep(out=swept.folder, content=swept.content, runs=601, report=False, **FIXED)
    assert grown.worth().is_empty()
