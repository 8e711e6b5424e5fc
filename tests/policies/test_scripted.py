import re
from pathlib import Path

import pytest

from echospire_policies import registry
from echospire_policies.scripted.compiler import CONSTANTS, NAMES
from echospire_policies.scripted.schema import SECTIONS
from echospire_sim import Game, InputError
from kits.fights import PACK, attack, card, do, dummy, frozen_pack, given, hitter
from kits.interfaces.cli import echospire
from kits.policies import choice, choices, script, turn
from kits.runs import Run, at, course

HAND = ["hazard_guard", "rift_strike", "hull_breaker"]
PASS = "otherwise: pass\n"


def test_the_first_rule_that_an_action_meets_wins_wherever_the_card_is():
    rules = script(PASS + "fight: [{ids: [live_wire]}, {if: action.breach > 0}, {if: action.block > 0}]")
    assert turn(given(HAND), rules) == ["hull_breaker", "hazard_guard"]


def test_ids_are_in_order_of_preference_and_typed_freely():
    rules = script(PASS + "fight: [{ids: [Rift-Strike, hazard_guard]}]")
    assert turn(given(HAND), rules) == ["rift_strike", "hazard_guard"]


@pytest.mark.parametrize(
    ("best", "chosen"),
    [("action.damage", "hull_breaker"), ("action.block", "hazard_guard"), ("action.damage - 9 * action.cost", "rift")],
)
def test_best_picks_the_highest_score_even_below_zero(best, chosen):
    assert chosen in choice(given(HAND), script(f"fight: [{{best: {best}}}]"))


@pytest.mark.parametrize(("best", "target"), [("target.hp", 2), ("-target.hp", 1)])
def test_best_picks_the_target(best, target):
    fight = given(["rift_strike"], [dummy(20), dummy(10), dummy(30)])
    assert choice(fight, script(f"fight: [{{best: {best}}}]")) == f"play rift_strike -> {target}"


@pytest.mark.parametrize(("hp", "played"), [(9, ["spore_burst"]), (10, [])])
def test_a_card_with_no_target_is_judged_against_the_weakest_enemy(hp, played):
    fight = given(["spore_burst"], [dummy(30), dummy(hp)])
    assert turn(fight, script(PASS + "fight: [{if: action.damage >= target.hp}]")) == played


TREE = """
    otherwise: pass
    fight:
      - if: incoming > 0
        then:
          - if: incoming >= hero.hp
            then: [{do: use, ids: [fire_flask]}]
            else: [{ids: [hazard_guard]}]
        else: [{ids: [hull_breaker]}]
      - ids: [rift_strike]
"""


@pytest.mark.parametrize(
    ("intent", "flasks", "chosen"),
    [(0, 1, "hull_breaker"), (49, 1, "hazard_guard"), (50, 1, "fire_flask"), (50, 0, "rift_strike")],
)
def test_a_tree_takes_one_branch_and_falls_through_if_that_has_no_action(intent, flasks, chosen):
    assert chosen in choice(given(HAND, [hitter(intent)], consumables=["fire_flask"] * flasks), script(TREE))


def test_a_deep_tree_keeps_every_condition():
    def tree(least):
        rule = "{ids: [rift_strike]}"
        for hp in [*range(5), least, *range(5)]:
            rule = f"{{if: hero.hp > {hp} and turn == 1, then: [{rule}]}}"
        return script(f"{PASS}fight: [{rule}]")

    assert (turn(given(HAND), tree(49)), turn(given(HAND), tree(50))) == (["rift_strike"], [])


@pytest.mark.parametrize(("fallback", "played"), [("", 1), ("otherwise: heuristic", 1), ("otherwise: pass", 0)])
def test_otherwise_decides_when_no_rule_applies(fallback, played):
    assert len(turn(given(["rift_strike"]), script(f"{fallback}\nfight: [{{if: turn > 1}}]"))) == played


def test_a_script_with_no_rules_is_heuristic():
    def played(policy):
        return list(choices(Game.new("conduit", "annalis", seed=3, content=frozen_pack()), policy))

    assert played(script("otherwise: heuristic")) == played("heuristic")


def test_a_rule_can_name_an_ability_or_end_the_turn():
    rules = script("fight: [{do: ultimate}, {do: innate}, {do: end_turn}]")
    assert turn(given(HAND, class_id="drifter"), rules) == ["drifter.innate"]


def test_route_goes_by_kind_of_node():
    run = Run(course({"width": 4, "nodes": {"shop": 1, "sanctuary": 1}}, "boss"), seed=2)
    for kinds in (["shop", "sanctuary"], ["sanctuary", "shop"]):
        assert choice(run, script(f"route: [{{ids: {kinds}}}]")) == f"travel {kinds[0]}"


@pytest.mark.parametrize("option", ["luxs_wager.red_vial", "luxs_wager.gold_vial"])
def test_option_goes_by_id(option):
    assert choice(at("anomaly", event="luxs_wager"), script(f"option: [{{ids: [{option}]}}]")) == f"pick {option}"


@pytest.mark.parametrize(("verb", "chosen"), [("recall", "hull_breaker"), ("discard", "hazard_guard")])
def test_pick_knows_whether_the_card_is_kept(verb, chosen):
    effects = [do("discard", cards="all")] * (verb == "recall") + [do(verb)]
    fight = given(HAND, cards={"test": card(*effects)}).play("test")
    rules = script("pick: [{if: action.keeps, best: action.damage}, {best: -action.damage}]")
    assert choice(fight, rules) == f"pick {chosen}"


def test_reward_takes_or_skips():
    run = at("skirmish").win()
    last = run.offered[-1]
    assert choice(run, script(f"reward: [{{ids: [{last}]}}]")) == f"take {last}"
    assert choice(run, script("reward: [{do: done}]")) == "done"


@pytest.mark.parametrize(
    ("rule", "chosen"),
    [
        ("{do: sell, ids: [second_wind]}", "sell second_wind"),
        ("{do: splice, ids: [big], if: action.splice == damage}", "splice big -> damage"),
        ("{do: splice, ids: [big], if: action.splice == retain}", "splice big -> retain"),
    ],
)
def test_shop_sells_and_splices(rule, chosen):
    content = {"cards": {"big": attack(9)}, "rules": {"starting_gold": 500}}
    run = at("shop", deck={"rift_strike": 10, "second_wind": 1, "big": 1}, content=content)
    assert choice(run, script(f"shop: [{rule}]")) == chosen


def test_sanctuary_goes_by_effect():
    assert choice(at("sanctuary"), script("sanctuary: [{if: action.upgrade > 0}]")) == "take recalibrate"


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        ("# Mine\nfihgt: []", "2: fihgt", "Did you mean 'fight'?"),
        ("otherwise: heurstic", "1: otherwise", "Did you mean 'heuristic'?"),
        ("fight:\n- do: plya", "2: fight[0].do", "Did you mean 'play'?"),
        ("fight:\n- do: sell", "2: fight[0].do", "Write one of: play, innate"),
        ("fight:\n- ids:\n  - rift_strike\n  - rift_strik", "4: fight[0].ids[1]", "Did you mean 'rift_strike'?"),
        ("fight:\n- ids: [fire_flask]", "2: fight[0].ids[0]", "unknown id 'fire_flask'"),
        ("fight:\n- {do: innate, ids: [rift_strike]}", "2: fight[0].ids", "takes no ids"),
        ("fight:\n- if: action.damge > 1", "2: fight[0].if", "Did you mean 'action.damage'?"),
        ("fight:\n- if: turn\n  then:\n  - best: 1 +", "4: fight[0].then[0].best", "Use whole numbers"),
        ("fight:\n- if: turn\n  then:\n  - bset: 1", "4: fight[0].then[0].bset", "Did you mean 'best'?"),
        ("fight:\n- if: roll(1, 2)", "2: fight[0].if", "cannot roll"),
        ("fight:\n- {do: play, then: [{do: play}]}", "2: fight[0]", "Move the rest under 'then'"),
        ("route:\n- ids: [shopp]", "2: route[0].ids[0]", "Did you mean 'shop'?"),
        ("reward:\n- best: target.hp", "2: reward[0].best", "no target here"),
    ],
)
def test_a_mistake_is_placed_with_what_to_write(text, place, advice):
    with pytest.raises(InputError) as refusal:
        script(text).check(frozen_pack())
    (problem,) = refusal.value.problems
    assert problem.startswith(f"test.yaml:{place}: ")
    assert advice in problem


def test_too_many_rules_are_refused_once():
    with pytest.raises(InputError, match="at most 512 rules") as refusal:
        script("fight:\n" + "- do: play\n" * 600).check(frozen_pack())
    assert len(refusal.value.problems) == 1


def test_a_sweep_gives_every_mistake_and_makes_no_folder(tmp_path):
    (tmp_path / "mine.yaml").write_text("fight:\n- ids: [nothing]\n- if: nonsense\n")
    ran = echospire("sweep", "--content", PACK, "--policy", tmp_path / "mine.yaml", "--out", tmp_path / "out")
    assert (ran.code, re.findall(r"mine.yaml:(\d)", ran.err)) == (2, ["2", "3"])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("text", "follows"), [("otherwise: 'pass'  # no help", False), ("{otherwise: pass}", False), ("fight: []", True)]
)
def test_the_version_follows_the_weights_only_if_the_script_defers(monkeypatch, text, follows):
    before = script(text).version
    monkeypatch.setattr(registry, "weights_text", lambda name: "refitted")
    assert (script(text).version != before) == follows


def test_the_page_has_every_word_of_the_language():
    page = (Path(__file__).parents[2] / "docs" / "policies.md").read_text("utf-8")
    words = {*SECTIONS, *NAMES, *CONSTANTS, *(word for _, words in SECTIONS.values() for word in words)}
    assert words - set(re.findall(r"`([\w.]+)`", page)) == set()
