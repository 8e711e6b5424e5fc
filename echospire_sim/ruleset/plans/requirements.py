"""What must hold for a play or an option to be offered: what it says, and what its effects cost."""

from echospire_sim.core.vocabulary import Read, Verb, Who, Zone
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.plans.formulas import Expression, combine, has_roll, readings
from echospire_sim.ruleset.plans.scope import Scope
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES, GAME_NAMES, Reading, on_body


def requirement(scope: Scope, formula: int | str | None, path: KeyPath) -> Expression:
    condition = scope.copy(has_target=False).formula(formula, path)
    if has_roll(condition):
        scope.report(path, "a requirement cannot roll: the player must know what is allowed.")
    return condition


def all_of(*conditions: Expression) -> Expression:
    result: Expression = 1
    for condition in conditions:
        if condition != 1:
            result = condition if result == 1 else combine("and", result, condition)
    return result


def price_of(scope: Scope, rows: list[EffectPlan]) -> Expression:
    """An option is closed to a hero who cannot pay for it, or for whom it could do nothing."""
    needs: list[Expression] = []
    gold: Expression = 0
    hp: Expression = 0
    for row in filter(_is_certain, rows):
        total = row.amount if row.times == 1 else combine("*", row.amount, row.times)
        if row.verb == Verb.LOSE_GOLD:
            gold = _sum(gold, total)
        elif row.verb == Verb.LOSE_HP and row.to in (Who.HERO, Who.SELF):
            hp = _sum(hp, total)
        else:
            needs.append(_has_use(scope, row))
    if gold != 0:
        needs.append(combine(">=", GAME_NAMES["hero.gold"], gold))
    if hp != 0:
        needs.append(combine(">", on_body(BODY_NAMES["hp"], Who.HERO), hp))
    return all_of(*needs)


def _sum(so_far: Expression, more: Expression) -> Expression:
    return more if so_far == 0 else combine("+", so_far, more)


def _is_certain(row: EffectPlan) -> bool:
    """Whether a row always happens, by an amount that can be known before the choice."""
    size = combine("*", row.amount, row.times)
    return row.condition == 1 and not has_roll(size) and all(seen.read != Read.SAVED for seen in readings(size))


def _has_use(scope: Scope, row: EffectPlan) -> Expression:
    index = scope.index
    if row.verb == Verb.UPGRADE and row.zone == Zone.DECK:
        return GAME_NAMES["hero.upgradable"]
    if row.verb == Verb.REMOVE:
        return combine(">", GAME_NAMES["hero.deck"], index.rule("min_deck"))
    if row.verb == Verb.CREATE and row.into == Zone.DECK:
        card = index.entry("cards", row.subject_id)
        if card and "unique" in card.keywords:
            return combine("==", Reading(Read.COPIES, "", index.symbol(row.subject_id)), 0)
    return 1
