"""Finds the moves that an enemy can never make."""

from echospire_sim.core.vocabulary import Verb
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.formulas import Expression, Operation
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES
from echospire_sim.ruleset.warnings.contexts import Bodies, EffectContext, Phase
from echospire_sim.ruleset.warnings.effect_lists import EntryParts
from echospire_sim.ruleset.warnings.facts import PackFacts
from echospire_sim.ruleset.warnings.formulas import FormulaChecker
from echospire_sim.ruleset.warnings.intervals import joined, negated
from echospire_sim.ruleset.warnings.log import WarningLog


def check_moves(facts: PackFacts, enemy: EntryParts, log: WarningLog) -> None:
    # Moves are chosen once the hand is drawn.
    checker = FormulaChecker(facts, EffectContext(Bodies.ENEMY, Phase.HAND_DRAWN))
    intended = {row.subject for row in enemy.rows if row.verb == Verb.INTEND}
    earlier: list[tuple[Expression, bool]] = []
    for number, move in enumerate(enemy.written.moves):
        path: KeyPath = ("enemies", enemy.id, "moves", number)
        condition = enemy.formulas.get((*path, "if"), [1])[0]
        chosen = Operation("and", condition, _is_open(earlier, bool(move.weight)))
        log.add((*path, "if"), blank := checker.always_zero(condition))
        if facts.index.symbols.get(f"{enemy.id}.{move.id}") in intended:
            earlier.append((condition, bool(move.weight)))
            continue
        if not checker.can_hold(chosen):
            log.add(path, f"is never reached: {_why(checker, condition, blank, earlier, bool(move.weight))}")
        for position in range(len(move.cycle or ())):
            step = Operation("%", Operation("-", GAME_NAMES["turn"], 1), len(move.cycle or ()))
            if not checker.can_hold(Operation("and", chosen, Operation("==", step, position))):
                log.add((*path, "cycle", position), _never_its_turn(position, len(move.cycle or ())))
        earlier.append((condition, bool(move.weight)))


def _is_open(earlier: list[tuple[Expression, bool]], is_weighted: bool) -> Expression:
    """What lets a move have its turn. A weighted one is also drawn against an earlier weighted one that holds."""
    needs, drawn = [], list[Expression]()
    for condition, has_weight in earlier:
        if is_weighted and has_weight:
            drawn.append(condition)
        else:
            needs.append(joined("or", [negated(condition), *drawn]))
    return joined("and", needs)


def _why(
    checker: FormulaChecker,
    condition: Expression,
    blank: str | None,
    earlier: list[tuple[Expression, bool]],
    is_weighted: bool,
) -> str:
    if not checker.can_hold(condition):
        return blank or "its 'if' can never hold. Correct it, or remove the move."
    for number, (other, has_weight) in enumerate(earlier):
        if not (is_weighted and has_weight) and not checker.can_hold(Operation("and", condition, negated(other))):
            if has_weight:
                return f"move {number + 1} is drawn only against weighted moves. Give this a weight, or put it first."
            if other == 1:
                return (
                    f"move {number + 1} has no 'if', so it is always taken. Put this above it, or give both a weight."
                )
            return f"move {number + 1} holds whenever this does, and is taken. Put this above it, or change an 'if'."
    return "one of the moves above it always holds first. Put this above them, or change an 'if'."


def _never_its_turn(position: int, length: int) -> str:
    turns = ", ".join(str(position + 1 + length * lap) for lap in range(3))
    return (
        f"is never reached: a cycle goes by the turn's number, so this step belongs to turns {turns} and so on, "
        "and the cycle is taken on none of them. Change an 'if', or the number of steps."
    )
