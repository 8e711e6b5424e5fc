import operator
import random

import pytest

from echospire_sim import InputError, load_content
from echospire_sim.core import state
from echospire_sim.core.formulas import value_of
from echospire_sim.core.limits import MAX_FORMULA_DEPTH
from echospire_sim.core.native.cache import compiled
from echospire_sim.core.vocabulary import Operator
from echospire_sim.ruleset.expressions import FormulaError, parse, terms
from echospire_sim.ruleset.names import GAME_NAMES
from kit import card, frozen_pack, given

READS = {"turn": 3, "hero.gold": 17, "hero.energy": 0, "stacks": -4}
NAIVE = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else 0,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "min": min,
    "max": max,
}


def random_formula(dice, depth):
    """Its text, and its value worked out naively."""
    if depth == 0 or dice.random() < 0.15:
        number = dice.randint(-9, 9)
        return dice.choice([*READS.items(), *[(str(number), number)] * 3])
    (left, a), (right, b) = random_formula(dice, depth - 1), random_formula(dice, depth - 1)
    symbol = dice.choice([*NAIVE, *"+-*" * 3, "not", "minus"])
    if symbol in ("not", "minus"):
        return (f"(not {left})", int(not a)) if symbol == "not" else (f"(-{left})", -a)
    if symbol in "/%" and b == 0:
        # Dividing by a constant zero is refused.
        right = "hero.energy"
    text = f"{symbol}({left}, {right})" if symbol in ("min", "max") else f"({left} {symbol} {right})"
    return text, int(NAIVE[symbol](a, b))


def evaluated(formulas, build=compiled):
    statuses = {
        f"s{number}": {"name": "S", "triggers": [{"when": "died", "effects": [{"do": "set_hp", "amount": text}]}]}
        for number, text in enumerate(formulas)
    }
    content = load_content(frozen_pack(), {"statuses": statuses})
    rules, game, frame = content.rules, state.Game(), state.Frame(stacks=READS["stacks"])
    game.fight.board.turn, game.run.progress.gold = READS["turn"], READS["hero.gold"]
    triggers = [rules.triggers[rules.auras[content.rows["statuses"][key]].triggers.first] for key in statuses]
    return [build(value_of)(game, rules, frame, rules.effects[row.effects.first].amount) for row in triggers]


@pytest.mark.parametrize("build", [compiled, lambda kernel: kernel], ids=["compiled", "plain"])
def test_compiled_formulas_agree_with_naive_arithmetic(build):
    dice = random.Random(1)
    # Adding a zero that is read from the game lets a constant be negative.
    formulas = {f"{text} + hero.energy": value for text, value in (random_formula(dice, 4) for _ in range(900))}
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
        "turn * 1000000 * 1000000 * 1000000 * 1000000": 1_000_000,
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
