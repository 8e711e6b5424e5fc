"""What formulas and results come to in a typical fight. Summaries are built on these guesses; no rule is."""

import operator
from collections.abc import Callable

from echospire_sim.core.groups import CARD_VERBS
from echospire_sim.core.vocabulary import Read, Selection, Verb, Who
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.plans.formulas import Expression, Operation
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES, GAME_NAMES, Reading

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left / right if right else 0,
    "%": lambda left, right: min(left, (right - 1) / 2),
    "min": min,
    "max": max,
    "roll": lambda left, right: (left + right) / 2,
    "and": lambda left, right: min(left, 1) * min(right, 1),
    "or": lambda left, right: min(left + right, 1),
}
_CHANCE_OF_TEST = {"==": 0.35, "!=": 0.65}


def typical(expression: Expression, stacks: float = 1) -> float:
    """For a test, the chance that it holds."""
    if isinstance(expression, Reading):
        return stacks if expression.read == Read.STACKS else expression.typical
    if not isinstance(expression, Operation):
        return expression
    if expression.symbol not in _ARITHMETIC:
        return _CHANCE_OF_TEST.get(expression.symbol, 0.5)
    value = _ARITHMETIC[expression.symbol](typical(expression.left, stacks), typical(expression.right, stacks))
    return max(-1e6, min(value, 1e6))


def typical_result(row: EffectPlan, stacks: float = 1) -> float:
    """What one repeat of a row achieves, given that it cannot take more than is there."""
    amount = typical(row.amount, stacks)
    if row.verb == Verb.REMOVE_STATUS:
        return min(amount, row.typical_stacks)
    if row.verb == Verb.LOSE_BLOCK:
        return min(amount, BODY_NAMES["block"].typical)
    if row.verb in (Verb.DESTROY, Verb.ACTIVATE):
        return GAME_NAMES["hero.constructs"].typical if row.to == Who.CONSTRUCTS else 1
    if row.verb in CARD_VERBS:
        hand = GAME_NAMES["hero.hand"].typical
        return hand if row.selection == Selection.ALL else min(amount, hand)
    return amount
