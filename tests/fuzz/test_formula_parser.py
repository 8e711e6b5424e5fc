"""Any text is either refused with its place, or is a formula that the core works out as naive arithmetic would."""

import random
import string

import pytest

from echospire_sim import InputError
from echospire_sim.core.limits import MAX_NUMBER, MAX_RUNNING
from echospire_sim.ruleset.schema.fields import MAX_FORMULA_LENGTH
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES
from kits.formulas import NAIVE, evaluated, random_formula, random_formulas, with_formulas

PIECES = [*string.printable, *"\0\xa0\u200b\xd7\u2212\u2264\u0663\uff54\xb2\ud800", *NAIVE, *GAME_NAMES]
PIECES += ["**", "//", "<<", ":=", "...", "'''", "f'{", "0x", "0b1", "1e9", "1j", "1_0", "007", "9" * 30, "\\\n"]
PIECES += [
    " if ",
    " else ",
    " in ",
    " is ",
    " for ",
    "lambda:",
    "await ",
    "yield",
    "not ",
    "roll(",
    "copies.",
    "rules.",
]
OPENINGS = ["(", "-", "not ", "-(", "turn-(", "turn<=(", "turn<turn<(", "min(turn,", "roll(1,", "turn*turn+(", "[", "+"]


def spoilt(dice):
    text = random_formula(dice, dice.randint(0, 3), MAX_NUMBER)[0]
    if dice.random() < 0.2:
        opening = "".join(dice.choices(dice.sample(OPENINGS, 2), k=dice.choice([5, 12, 24, 25, 26, 90, 199])))
        return opening + text + ")" * opening.count("(")
    for _ in range(dice.randint(1, 3)):
        at = dice.randint(0, len(text))
        piece = dice.choice(PIECES) * dice.choice([0, 1, 1, 1, 1, 1, 2, 60])
        text = text[:at] + piece + text[at + dice.randint(0, 2) :]
    return text


def refused(formulas):
    """The positions of those that are."""
    with pytest.raises(InputError) as raised:
        with_formulas([*formulas, "1 +"])
    assert all(path[-1] == "amount" and len(message.encode()) < 500 for path, message in raised.value.fields)
    return {int(path[1][1:]) for path, _ in raised.value.fields}


def four_hundred_formulas(seed):
    dice = random.Random(seed)
    sound = random_formulas(dice, 200, dice.randint(2, 5), dice.choice([9, 1000, MAX_NUMBER]))
    sound = {text: value for text, value in sound.items() if len(text) <= MAX_FORMULA_LENGTH}
    junk = [spoilt(dice) for _ in range(200)]
    dropped = refused(junk)
    formulas = [*sound, *(text for number, text in enumerate(junk) if number not in dropped)]
    values = dict(zip(formulas, evaluated(formulas), strict=True))
    assert {text: (values[text], value) for text, value in sound.items() if values[text] != value} == {}
    assert all(abs(value) <= MAX_RUNNING for value in values.values())


def test_a_formula_is_worked_out_or_refused(fuzz):
    fuzz(four_hundred_formulas, quick=1)
