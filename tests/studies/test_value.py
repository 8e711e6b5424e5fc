from collections import defaultdict

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import echospire_sim as es
from echospire_sim.analysis.statistics import paired_difference
from echospire_sim.report.json_results import json_rows
from echospire_sim.studies.value import forking
from kits.fights import PACK, attack, card, do, frozen_pack, relic
from kits.interfaces.cli import echospire
from kits.planted import PAIR, even_pack, short_pack, small_sweep

COMMON = {"rarity": "common"}
ITEMS = {
    "cards": {"nuke": attack(70, cost=1, rarity="uncommon"), "brick": card(do("draw"), cost=9, **COMMON)},
    # It would steal the nuke and play it.
    "encounters": {"temporal_parasite": {"weight": 0}},
    "relics": {"plate": relic(damage_taken_percent=-80) | COMMON, "pebble": relic() | COMMON},
}


@pytest.fixture(scope="module")
def content():
    return short_pack().changed([ITEMS])


def by_id(items):
    return {row["id"]: row for row in items.to_dicts()}


def test_forks_price_cards_and_relics_at_the_offers_of_the_real_runs(content, tmp_path):
    items = by_id(es.value(["nuke", "brick"], ["plate", "pebble"], content=content, runs=1200, **PAIR))
    assert items["nuke"]["low"] > 0 and items["plate"]["low"] > 0
    assert items["brick"]["effect"] < 0
    assert abs(items["pebble"]["effect"]) < items["plate"]["effect"] / 2
    offers = small_sweep(tmp_path, content=content, runs=1200).sql("""
        SELECT item_id AS id, count(*) AS n, avg((outcome = 'win')::INTEGER) AS won
        FROM offers JOIN runs USING (run_id) WHERE source IN ('reward', 'drop') GROUP BY ALL""")
    real = by_id(offers)
    assert {key: item["forks"] for key, item in items.items()} == {key: real[key]["n"] for key in items}
    assert items["plate"]["with_item"] == pytest.approx(real["plate"]["won"])


def test_the_forks_of_one_run_are_one_cluster(monkeypatch):
    content = even_pack().changed([ITEMS])
    play_task, runs = forking._play_task, defaultdict(list)

    def recorded(*arguments):
        task, forks = play_task(*arguments)
        for fork in forks.to_dicts():
            runs[task.cell, fork["run"]].append((fork["with_item"], fork["without"]))
        return task, forks

    monkeypatch.setattr(forking, "_play_task", recorded)
    found = es.value(
        "brick", content=content, runs=40, policies="heuristic", classes="anchor", factions=["valerii", "aethari"]
    )
    gains = np.array([sum(won - skipped for won, skipped in forks) for forks in runs.values()])
    sizes = np.array([len(forks) for forks in runs.values()])
    assert np.abs(gains).max() > 1
    sums = gains.sum(), sizes.sum(), gains @ gains, gains @ sizes, sizes @ sizes
    effect, low, high = paired_difference(*(pl.lit(float(total)) for total in sums))
    assert found.select("effect", "low", "high").row(0) == pytest.approx(pl.select(a=effect, b=low, c=high).row(0))
    assert found.select("with_item", "without").row(0) == pytest.approx(np.concatenate([*runs.values()]).mean(axis=0))


def test_swaps_agree_with_the_report(content, tmp_path):
    forked = by_id(es.value(["nuke", "brick"], against="swap", content=content, runs=400, **PAIR))
    reported = by_id(small_sweep(tmp_path, content=content, runs=1200, seed=2).cards())
    assert forked["nuke"]["low"] > 0
    for key, item in forked.items():
        assert item["low"] < reported[key]["high"] and reported[key]["low"] < item["high"]


def test_any_number_of_workers_and_a_repeated_card_give_the_same_figures(content):
    chosen = {"content": content, "runs": 260, "classes": "anchor", "factions": ["valerii", "aethari"]}
    assert_frame_equal(
        es.value("nuke", "plate", workers=1, **chosen),
        es.value(["nuke", "NUKE"], "plate", workers=5, **chosen),
        check_exact=True,
    )


def test_the_command_values_everything_that_the_pair_can_be_offered():
    words = (
        "value",
        "--content",
        PACK,
        "--class",
        "anchor",
        "--faction",
        "valerii",
        "--policy",
        "heuristic",
        "--runs",
        1,
    )
    items = es.value(content=frozen_pack(), runs=1, **PAIR)
    assert echospire(*words, "--json").json["items"] == json_rows(items)
    assert "ferrum_shard" in echospire(*words).out
    assert "searing_transaction" not in items["id"]


def test_a_card_that_no_run_reached_has_no_price():
    items = es.value("iron_will", content=frozen_pack(), changes={"cards.iron_will.from_realm": 9}, runs=2, **PAIR)
    assert items.select("forks", "effect", "low", "high").rows() == [(0, None, -1, 1)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--card", "rift_strik"], "Did you mean 'rift_strike'"),
        (["--card", "rift_strike"], "never offered"),
        (["--option", "luxs_wager.red_vail"], "Did you mean 'luxs_wager.red_vial'"),
        (["--node", "elit"], "Did you mean 'elite'"),
        (["--every", "servce"], "Did you mean 'service'"),
        (["--service", "fortify", "--faction", "aethari"], "never offered"),
        (["--gold", "0"], "--gold: 0 is out of range"),
        (["--against", "swop"], "Did you mean 'swap'"),
        (["--relic", "ferrum_shard", "--against", "swap"], "only cards"),
    ],
)
def test_bad_input_is_named(words, message):
    ran = echospire("value", "--content", PACK, *words)
    assert (ran.code, message in ran.err) == (2, True)
