"""The warnings, held against what the engine really does. `python -m walk` plays every case and not a sample."""

import random
from collections import Counter

import pytest

from echospire_sim.core.effects.formulas import operate
from echospire_sim.ruleset.plans.formulas import Operation, _primitive
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES
from echospire_sim.ruleset.schema.verbs import VERBS
from echospire_sim.ruleset.warnings.intervals import can_hold
from kits.examples import examples
from kits.fights import do, given
from walk.cases import EFFECTS, HOLDERS, LISTS, MODIFIERS, WHENS, Place
from walk.verdicts import judge


def assert_all_are_right(cases):
    verdicts = [verdict for place, effects in cases for verdict in judge(place, effects)]
    assert not [str(verdict) for verdict in verdicts if verdict.word in ("silent", "falsely warned")]
    words = Counter(verdict.word for verdict in verdicts)
    assert words["works"] and words["warned"]


def test_the_walk_has_every_verb():
    assert {effect["do"] for effect in EFFECTS} == set(VERBS)


def test_an_effect_under_any_trigger_works_or_is_refused_or_is_rightly_warned_of():
    dice = random.Random(1)
    assert_all_are_right(
        (Place(dice.choice(HOLDERS), when), dice.sample(EFFECTS, 20)[: examples(20)]) for when in WHENS
    )


def test_an_effect_in_any_other_list_works_or_is_refused_or_is_rightly_warned_of():
    dice = random.Random(1)
    assert_all_are_right((Place(holder), dice.sample(EFFECTS, 12)[: examples(12)]) for holder in LISTS)


def test_a_modifier_on_any_holder_works_or_is_rightly_warned_of():
    assert_all_are_right((Place(holder, "modifiers"), MODIFIERS) for holder in HOLDERS)


def random_moves(dice):
    conditions = [None, 0, "turn == 1", "turn > 1", "turn % 2", "turn % 3 == 0", "turn < 4", "turn >= 3", "turn > 12"]
    for number in range(dice.randint(2, 5)):
        steps = [{"name": f"m{number}_{step}", "effects": [do("gold", 1)]} for step in range(dice.randint(2, 4))]
        body = dice.choice([steps[0], steps[0] | {"weight": 1}, {"cycle": steps}])
        yield body | {"if": dice.choice(conditions)}


@pytest.mark.parametrize("seed", range(3))
def test_a_move_is_warned_of_exactly_if_the_enemy_never_makes_it(seed):
    dice = random.Random(seed)
    enemies = [{"name": "Test", "hp": 9, "moves": [*random_moves(dice)]} for _ in range(8)]
    fight = given(enemies=enemies, content={"rules": {"turns_per_fight": 12, "max_enemies": 8}})
    made = {event["move"] for luck in range(25) for event in fight.reseeded(luck).end_turn(12).events("move")}
    warned = [warning.path for warning in fight.game.content.warnings]
    unmade = 0
    for key, enemy in ((f"enemy_{number}", enemy) for number, enemy in enumerate(enemies)):
        for number, move in enumerate(enemy["moves"]):
            path = ("enemies", key, "moves", number)
            for position, step in enumerate(move.get("cycle", [move])):
                is_warned = path in warned or (*path, "cycle", position) in warned
                assert is_warned == (f"{key}.{step['name']}" not in made), enemy["moves"]
                unmade += is_warned
    assert unmade and made


def test_a_formula_is_said_never_to_hold_exactly_if_no_numbers_make_it():
    dice, names = random.Random(1), [GAME_NAMES["turn"], GAME_NAMES["hero.gold"]]
    symbols = ["+", "-", "*", "/", "%", "min", "max", "and", "or", "==", "!=", "<", "<=", ">", ">="]

    def formula(depth):
        if depth == 0:
            return dice.choice([*names, dice.randint(1, 5), -dice.randint(1, 5)])
        return Operation(dice.choice(symbols), formula(depth - 1), formula(dice.randrange(depth)))

    def value(part, numbers):
        if not isinstance(part, Operation):
            return numbers.get(part, part)
        operator, right = _primitive(part.symbol, value(part.right, numbers))
        return operate(operator, value(part.left, numbers), right)

    every = [dict(zip(names, (turn, gold), strict=True)) for turn in range(-2, 5) for gold in range(-2, 5)]
    found = Counter()
    for tried in (formula(3) for _ in range(300)):
        holds = any(value(tried, numbers) for numbers in every)
        assert can_hold(tried, lambda _: (-2, 4)) == holds, tried
        found[holds] += 1
    assert found[False] > 20
