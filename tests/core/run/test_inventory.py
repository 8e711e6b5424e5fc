"""What passes from one node to the next, and what does not."""

import pytest

from kits.fights import card, enemy
from kits.runs import Run, at, course

FORTIFY = [{"do": "status", "status": "fortified", "amount": 4}, {"do": "status", "status": "primed"}]
PENALTIES = {
    "refugee_shield": (15, "failed_watch"),
    "data_core_defence": (12, "data_corruption"),
    "distillation_vat": (10, "bad_investment"),
    "archive_vigil": (12, "false_memory"),
    "gravity_problem": (10, "structural_guilt"),
}


def test_next_combat_bonuses_add_up_wait_for_a_fight_and_are_spent_on_it():
    run = at("anomaly", "anomaly", "shop", "protection", event=FORTIFY).travel().pass_through().travel()
    assert (run.hero.block, run.hero.energy) == (8, 5)
    run.win().leave().travel()
    assert (run.hero.block, run.hero.energy) == (0, 3)


def test_a_next_combat_bonus_waits_into_the_next_realm():
    run = Run(course("skirmish", "anomaly", event=FORTIFY, realms=2)).pass_through().travel().travel()
    assert (run.view["realm"], run.hero.block, run.hero.energy) == (2, 4, 4)


@pytest.mark.parametrize(("lasts", "draws"), [("combat", [6, 5, 5]), ("realm", [6, 6, 5]), ("run", [6, 6, 6])])
def test_a_status_lasts_as_long_as_it_says(lasts, draws):
    content = {"statuses": {"keen": {"name": "Keen", "lasts": lasts, "modifiers": {"draw": 1}}}}
    event = [{"do": "status", "status": "keen", "if": "realm == 1"}]
    run = Run(course("anomaly", "skirmish", "skirmish", event=event, realms=2, content=content))
    while len(run.events("turn")) < 3:
        run.pass_through()
    opening = "".join(event["kind"][0] for event in run.game.events if event["kind"] in ("fight", "draw"))
    assert [len(hand) for hand in opening.split("f")[1:]] == draws


def test_hp_persists_but_block_statuses_powers_and_mutations_end_with_the_fight():
    statuses = [{"do": "status", "status": status} for status in ("density", "overload", "strength")]
    everything = card({"do": "lose_hp", "amount": 7}, {"do": "block", "amount": 9}, *statuses, {"do": "mutate"})
    deck = ["everything", "profit_margin", "rift_strike"]
    run = at("skirmish", deck=deck, content={"cards": {"everything": everything}})
    run.play("profit_margin", "everything").win().leave().travel()
    assert (run.hero.hp, run.hero.block, run.hero.energy, run.hero.statuses) == (73, 0, 3, {})
    assert sorted(run.hero.hand) == deck


@pytest.mark.parametrize(("per", "carried"), [("run", 2), ("combat", 0), ("turn", 0)])
def test_only_a_run_long_charge_outlasts_a_fight(per, carried):
    ultimate = {"name": "Test", "charge": {"by": "energy_spent", "per": per, "needed": 3}}
    run = at("skirmish", content={"classes": {"tester": {"ultimate": ultimate}}})
    run.play("rift_strike", "rift_strike").win().leave().travel()
    assert run.hero.charge == carried
    assert run.play("rift_strike").can("ultimate") == (per == "run")


@pytest.mark.parametrize(("per", "blocks"), [("run", [5, 0]), ("combat", [5, 5])])
def test_a_limit_counts_over_its_period(per, blocks):
    trigger = {"when": "turn_start", "per": per, "effects": [{"do": "block", "amount": 5}]}
    content = {"relics": {"once": {"name": "Once", "rarity": "special", "triggers": [trigger]}}}
    run = at("anomaly", "skirmish", event=[{"do": "relic", "relic": "once"}], content=content).travel()
    assert [run.hero.block, run.win().leave().travel().hero.block] == blocks


def losing_the_vip(encounter, hp=80):
    assassin = enemy({"do": "destroy", "to": "vip"})
    encounters = {"protection": {"weight": 0}, encounter: {"weight": 1, "enemies": ["assassin"]}}
    content = {"enemies": {"assassin": assassin}, "encounters": encounters, "classes": {"tester": {"hp": hp}}}
    return at("protection", deck={"hazard_guard": 5}, content=content).play("hazard_guard").end_turn()


@pytest.mark.parametrize("encounter", PENALTIES)
def test_losing_the_vip_costs_hp_through_block_and_a_scar_and_gives_no_reward(encounter):
    damage, scar = PENALTIES[encounter]
    run = losing_the_vip(encounter)
    assert (run.hero.hp, run.deck[5:], run.hero.gold, run.decision) == (80 - damage, [scar], 99, "route")


def test_the_penalty_can_kill():
    run = losing_the_vip("refugee_shield", hp=15)
    assert (run.game.outcome, run.events("run_end")[0]["cause"]) == ("death", "refugee_shield")


def test_outlasting_a_protection_rift_is_rewarded():
    run = at("protection").end_turn(2)
    assert run.decision == "play"
    assert run.end_turn().decision == "reward"


def test_a_stalled_fight_ends_the_run():
    run = at("skirmish").end_turn(49)
    assert run.game.outcome is None
    assert run.end_turn().game.outcome == "stall"


def test_hp_lost_between_fights_sets_off_no_trigger():
    miser = {
        "name": "Miser",
        "rarity": "special",
        "triggers": [{"when": "hp_lost", "effects": [{"do": "gold", "amount": 7}]}],
    }
    effects = [{"do": "relic", "relic": "miser"}, {"do": "lose_hp", "amount": 3}]
    run = at("anomaly", event=effects, content={"relics": {"miser": miser}})
    assert (run.hero.hp, run.hero.gold) == (77, 99)


def test_a_status_given_for_winning_waits_for_the_next_fight():
    given_on_win = [{"when": "combat_won", "effects": [{"do": "status", "status": "fortified", "amount": 4}]}]
    trophy = {"name": "Trophy", "rarity": "special", "triggers": given_on_win}
    run = at("anomaly", "skirmish", event=[{"do": "relic", "relic": "trophy"}], content={"relics": {"trophy": trophy}})
    assert run.pass_through().travel().hero.block == 4
