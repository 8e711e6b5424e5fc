"""Formulas worked out by the core, and random ones with what naive arithmetic makes of them."""

import operator

from echospire_sim import load_content
from echospire_sim.core import state
from echospire_sim.core.compiler.cache import compiled
from echospire_sim.core.effects.formulas import evaluate
from echospire_sim.core.limits import MAX_NUMBER, MAX_RUNNING
from kits.fights import frozen_pack

READS = {"turn": 3, "hero.gold": 17, "hero.energy": 0, "stacks": -4, "event.amount": MAX_NUMBER}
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


def random_formula(dice, depth, largest=9):
    """Its text, and its value. No step of it is so large that the core would end the run."""
    if depth == 0 or dice.random() < 0.15:
        number = dice.choice([dice.randint(-9, 9)] * 3 + [dice.randint(-largest, largest), largest, -largest])
        return dice.choice([*READS.items(), *[(str(number), number)] * 4])
    (left, a), (right, b) = (random_formula(dice, depth - 1, largest) for _ in range(2))
    symbol = dice.choice([*NAIVE, *"+-*" * 3, "not", "minus"])
    if symbol in ("not", "minus"):
        return (f"(not {left})", int(not a)) if symbol == "not" else (f"(-{left})", -a)
    if symbol in "/%" and b == 0:
        # Dividing by a constant zero is refused.
        right = "hero.energy"
    text = f"{symbol}({left}, {right})" if symbol in ("min", "max") else f"({left} {symbol} {right})"
    value = int(NAIVE[symbol](a, b))
    return (text, value) if abs(value) < MAX_RUNNING else (left, a)


def random_formulas(dice, count, depth, largest=9):
    """The result of each, by its text."""
    made = (random_formula(dice, depth, largest) for _ in range(count))
    # Adding a zero that is read from the game lets a constant be negative or large.
    return {f"{text} + hero.energy": value for text, value in made}


def with_formulas(formulas):
    statuses = {
        f"s{number}": {"name": "S", "triggers": [{"when": "died", "effects": [{"do": "set_hp", "amount": text}]}]}
        for number, text in enumerate(formulas)
    }
    return load_content(frozen_pack(), {"statuses": statuses})


def evaluated(formulas, build=compiled):
    content = with_formulas(formulas)
    rules, game = content.rules, state.Game()
    frame = state.Frame(stacks=READS["stacks"], event_amount=READS["event.amount"])
    game.fight.board.turn, game.run.progress.gold = READS["turn"], READS["hero.gold"]
    auras = [rules.auras[content.rows["statuses"][f"s{number}"]] for number in range(len(formulas))]
    amounts = [rules.effects[rules.triggers[aura.triggers.first].effects.first].amount for aura in auras]
    return [build(evaluate)(game, rules, frame, it.formula) if it.formula else it.constant for it in amounts]
