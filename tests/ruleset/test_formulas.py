import random

import pytest

from echospire_sim import InputError, load_content
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.limits import MAX_FORMULA_DEPTH
from echospire_sim.core.vocabulary import Operator
from echospire_sim.ruleset.plans.formulas import FormulaError, parse, terms
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES
from kits.fights import card, frozen_pack, given
from kits.formulas import evaluated, random_formulas


@pytest.mark.parametrize("build", [compiled, lambda kernel: kernel], ids=["compiled", "plain"])
def test_compiled_formulas_agree_with_naive_arithmetic(build):
    formulas = random_formulas(random.Random(1), 900, depth=4)
    assert dict(zip(formulas, evaluated(formulas, build), strict=True)) == formulas


def test_precedence_chains_and_limits():
    expected = {
        "2 + turn * 4": 14,
        "hero.gold - turn - 1": 13,
        "stacks / turn": -2,
        "TURN // 2": 1,
        "1 < turn < 3": 0,
        "1 < turn <= 3": 1,
        "max(1, turn, 2)": 3,
        "rules.hand_limit": 10,
        "turn * 1000000 * 1000000 / 1000000 / 1000": 3000,
        "turn * 1000000 * 1000000 > 1000000 * 1000000": 1,
        "turn * 1000000 * 1000000 > 1000000 * 1000": 1,
        "(turn > 2) == 0": 0,
    }
    assert dict(zip(expected, evaluated(expected), strict=True)) == expected


def test_a_roll_includes_both_ends():
    fight = given(["test"], content={"cards": {"test": card({"do": "block", "amount": "roll(2, 4)", "times": 60})}})
    assert {event["amount"] for event in fight.play("test").events("block")} == {2, 3, 4}


@pytest.mark.parametrize(
    "formula",
    [
        "print('x')",
        "turn.__class__.__name__",
        "(lambda: 1)()",
        "[turn for turn in (1, 2)]",
        "9 ** 9 ** 9",
        "1 << 99999999",
        "'a' * 99",
        "f'{turn}'",
        "1.5 * turn",
        "1e3",
        "(turn := 1)",
        "1 if turn else 2",
        "min(*turn)",
        "min(1)",
        "roll(1, 2, 3)",
        "turn / (2 - 2)",
        "9" * 300,
        "1000 * 1001",
        "(" * 199 + "1" + ")" * 198,
        "~" * 399 + "1",
        "-" * 390 + "turn",
        "turn<turn<(" * 30 + "1" + ")" * 30,
        "1<(" * 12 + "turn" + ")<2" * 12,
        "1 < roll(1, 6) < 6",
        "turn\0",
        "min(turn, 1,000)",
        "",
    ],
    ids=lambda formula: ascii(formula[:20]),
)
def test_a_formula_is_only_small_integer_arithmetic(formula):
    with pytest.raises(InputError, match=r"^patch: cards.test.effects\[0\].amount: "):
        load_content(frozen_pack(), {"cards": {"test": card({"do": "energy", "amount": formula})}})


@pytest.mark.parametrize("opening", ["turn-(", "turn<turn<(", "turn<=(", "min(turn,"])
def test_the_deepest_formula_that_is_accepted_leaves_room_on_the_stack(opening):
    deepest = 0
    with pytest.raises(FormulaError, match="nests more than"):
        for levels in range(1, 40):
            held = 0
            for term in terms(parse(opening * levels + "turn" + ")" * levels, GAME_NAMES.get)):
                held += (term.operator == Operator.PUSH) - (term.reading.read.word == "popped")
                deepest = max(deepest, held)
    assert 10 < deepest <= MAX_FORMULA_DEPTH - 6
