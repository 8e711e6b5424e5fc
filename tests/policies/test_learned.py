"""The learned players, with the shipped weights."""

import math
import threading
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import echospire_policies.learned
import echospire_sim as es
from echospire_policies.learned.fight_results import fight_result
from echospire_policies.learned.loading import measured_pack
from echospire_policies.learned.net import logistic, noisy_choice
from echospire_policies.learned.records import Learned, Measure
from echospire_policies.registry import find_policy
from echospire_sim.core.rng import seed_stream
from echospire_sim.core.runtime.records import allocate
from echospire_sim.core.state import Stream
from echospire_sim.game.setup import RunSpec, run_setup
from echospire_sim.runner.player import Player
from kits.fights import attack, card, do, frozen_pack, given, hitter, on
from kits.policies import pick_rates, turn
from kits.servers.processes import only_in_ci

STRIKES, GUARDS = ["rift_strike"] * 3, ["hazard_guard"] * 2
DRIFTER = {"classes": "drifter", "factions": "syntacta", "report": False, "adapt": False}


@cache
def win_rates(policy, runs, difficulty="standard"):
    """By class, and under None over all pairs."""
    content, wins, played = es.load_content(), Counter(), Counter()
    for key, (hero, faction) in enumerate(content.pairs()):
        player = Player.ready(content, run_setup(content, RunSpec(hero, faction, difficulty)), find_policy(policy))
        wins.update(dict.fromkeys((hero, None), player.totals(key, range(runs), threading.Event())["wins"]))
        played.update(dict.fromkeys((hero, None), runs))
    return {hero: wins[hero] / played[hero] for hero in played}


def test_the_levels_are_in_order():
    novice, regular, expert = (win_rates(policy, 4)[None] for policy in ("novice", "regular", "expert:1"))
    assert novice + 0.15 < regular < expert - 0.15


@only_in_ci
def test_each_level_wins_as_often_as_it_should():
    assert 0.10 <= win_rates("novice", 150)[None] <= 0.25
    assert 0.45 <= win_rates("regular", 150)[None] <= 0.60
    assert win_rates("expert", 150)[None] >= 0.96
    assert min(win_rates("expert", 150).values()) >= 0.92
    assert 0.40 <= win_rates("expert", 50, "hard")[None] <= 0.60


@only_in_ci
def test_search_wins_more_and_its_budget_changes_its_play():
    none, some, more = (win_rates(policy, 50, "hard") for policy in ("expert:1", "expert", "expert:600"))
    assert none[None] + 0.04 < min(some[None], more[None])
    assert some != more


def test_expert_takes_lethal():
    fight = given(GUARDS + STRIKES, [hitter(30, hp=18)], hp=10)
    assert turn(fight, "expert") == STRIKES
    assert fight.game.outcome == "win"


def test_expert_blocks_to_live_with_a_card_that_it_has_never_met():
    cards = {"new_wall": card(do("block", 14), cost=3)}
    assert turn(given(STRIKES, [hitter(12, hp=60)], cards=cards, hp=4), "expert") == ["new_wall"]


def test_a_fight_that_loses_the_vip_and_the_run_is_worth_less_than_a_win():
    lost = given(
        encounter=next(key for key, met in frozen_pack().pack.encounters.items() if met.vip), enemies=(), hp=999
    )
    while not lost.game.over:
        lost.end_turn()
    won = given(STRIKES, [hitter(1, hp=1)], hp=999).play("rift_strike")
    assert (lost.game.outcome, won.game.outcome) == ("vip_lost", "win")
    worse, better = (fight_result(fight.game.record, None, None, 0, 0.0) for fight in (lost, won))
    assert worse < better - 3


def test_no_source_names_an_entry():
    pack = es.load_content().pack
    ids = {*pack.cards, *pack.statuses, *pack.classes, *pack.enemies, *pack.relics}
    sources = [file.read_text("utf-8").lower() for file in Path(echospire_policies.learned.__path__[0]).rglob("*.py")]
    assert len(sources) > 10
    assert {key for key in ids for source in sources if key in source} == set()


def test_weights_follow_ids_and_not_their_order(tmp_path):
    early = {"cards": {"aaa": card()}, "enemies": {"aaa_foe": hitter(1)}, "statuses": {"aaa_mark": {"name": "A"}}}
    chosen = DRIFTER | {"policies": ["regular", "expert"], "runs": 5}
    assert es.sweep(out=tmp_path / "a", patch=early, **chosen).digest == es.sweep(out=tmp_path / "b", **chosen).digest


def test_a_new_card_is_first_judged_by_what_it_does(tmp_path):
    offered = {"rarity": "common", "class": "drifter", "cost": 1}
    cards = {"new_weak": attack(2) | offered, "new_strong": attack(24) | offered}
    drawbacks = do("energy", -2), do("status", 3, status="breach", to="self"), do("lose_hp", 4, to="self")
    cards["new_costly"] = card(do("damage", 24), *drawbacks, type="attack") | offered
    rates = pick_rates(es.sweep(out=tmp_path, patch={"cards": cards}, policies="expert:1", runs=600, **DRIFTER))
    assert rates["new_weak"] < 0.15 and rates["new_strong"] > max(0.6, rates["new_costly"] + 0.1)


@only_in_ci
def test_doubling_damage_or_block_raises_the_pick_rate(tmp_path):
    def rates(hero, name, changes):
        chosen = {"classes": hero, "factions": "unaligned", "policies": "expert:1", "runs": 400, "report": False}
        return pick_rates(es.sweep(out=tmp_path / name, changes=changes, adapt=False, **chosen))

    pack, rose = es.load_content().pack, []
    for hero in pack.classes:
        before = rates(hero, hero, {})
        own = {key: pack.cards[key].values for key in before if pack.cards[key].class_id == hero}
        rose += [
            rates(hero, f"{key}_{name}", {f"cards.{key}.values.{name}": 2 * values[name]})[key] > before[key]
            for key, values in own.items()
            for name in ("damage", "block")
            if name in values and before[key] <= 0.95
        ]
    assert len(rose) >= 60
    assert sum(rose) >= 0.9 * len(rose)


@pytest.mark.parametrize(
    ("entry", "measures"),
    [
        (attack(5, times=3), {"damage": 15, "hits": 12, "attack": 16, "more_damage": 9}),
        (card(do("damage", 4, to="all_enemies")), {"damage": 4, "area_damage": 4, "hits": 4}),
        (card(do("status", 3, status="breach", to="self"), cost=2), {"buffs": -12, "cost": 16}),
        (card(do("status", 2, status="overload")), {"buffs": -8, "later_energy": -16}),
        (card(do("status", 3, status="strength", to="target")), {"debuffs": -12}),
        (card(do("max_hp", -5), do("energy", -2)), {"max_hp": -20, "energy": -16}),
        (card(do("block", 7), do("draw", 1), keywords=["exhaust"]), {"block": 7, "draw": 8, "one_use": 16}),
        (card(do("lose_hp", 3, to="self"), do("energy", 2)), {"hp_cost": 6, "energy": 16}),
        (
            card(type="power", triggers=[on("turn_start", do("block", 4))]),
            {"later_block": 8, "one_use": 16, "buffs": 4},
        ),
    ],
)
def test_a_card_is_measured_by_running_it(entry, measures):
    content = frozen_pack().changed([{"cards": {"new": entry}}])
    measured = measured_pack(content).cards[content.rows["cards"]["new"]].of
    assert {one.word: measured[one] for one in Measure if measured[one]} == measures


def test_each_unit_of_noise_given_up_makes_a_choice_e_times_less_likely():
    learned, stream = allocate(Learned), Stream()
    seed_stream(stream, 1)
    for place, score in enumerate([4.9, 5.0, 4.8, 3.0]):
        learned.choices[place].score = score
    counts = np.bincount([noisy_choice(learned, 0, 4, 0.1, stream) for _ in range(3000)], minlength=4)
    odds = np.exp([-1, 0, -2, -20])
    assert counts / 3000 == pytest.approx(odds / odds.sum(), abs=0.025)
    assert noisy_choice(learned, 0, 4, 0.0, stream) == 1


@pytest.mark.parametrize("log_odds", [-40, -6, -1.5, 0, 0.2, 3, 40])
def test_the_logistic_function_needs_no_library(log_odds):
    assert logistic(log_odds) == pytest.approx(1 / (1 + math.exp(-log_odds)), rel=1e-3, abs=1e-9)
