"""Checks modifiers against their scope, and turns them into plans."""

from echospire_sim.core.groups import DEALT, STANDING, TAKEN
from echospire_sim.core.vocabulary import Change, Quantity, Read
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.compile.resolve_effects import resolve_effects
from echospire_sim.ruleset.plans.effects import ModifierPlan
from echospire_sim.ruleset.plans.formulas import Expression, combine, has_roll, readings
from echospire_sim.ruleset.plans.scope import Scope
from echospire_sim.ruleset.schema.effects import ModifierRule, Modifiers
from echospire_sim.ruleset.schema.modifiers import OF_STACKS, ONLY_READ, QUANTITIES, SHORT_FORMS
from echospire_sim.ruleset.schema.triggers import TriggerSpec

_CHANGES = ("add", "percent", "times", "cap", "set", "cancel")


def reads_only_stacks(expression: Expression) -> bool:
    return all(reading.read == Read.STACKS for reading in readings(expression))


def resolve_modifiers(scope: Scope, modifiers: Modifiers) -> list[ModifierPlan]:
    path = (*scope.owner, "modifiers")
    if isinstance(modifiers, list):
        found = [_resolve_rule(scope, rule, (*path, number)) for number, rule in enumerate(modifiers)]
    else:
        found = [_resolve_short(scope, key, modifiers[key], (*path, key)) for key in SHORT_FORMS if key in modifiers]
    plans = [plan for plan in found if plan]
    for plan in plans:
        scope.index.resolved.modifiers[plan.path].append(plan)
    return plans


def _resolve_short(scope: Scope, word: str, formula: int | str, path: KeyPath) -> ModifierPlan:
    amount = scope.fresh().formula(formula, path)
    if has_roll(amount) or not reads_only_stacks(amount):
        quantity, change = SHORT_FORMS[word]
        in_full = f"[{{of: {quantity.word}, {change.word}: ...}}]"
        scope.report(path, f"a modifier in short reads only values and stacks. To read the game, write {in_full}.")
    return ModifierPlan(*SHORT_FORMS[word], amount, path, short_form=word)


def _resolve_rule(outer: Scope, rule: ModifierRule, path: KeyPath) -> ModifierPlan | None:
    quantity, words = (
        Quantity[rule.of.upper()],
        [word for word in _CHANGES if vars(rule)[word] is not None and vars(rule)[word] is not False],
    )
    if len(words) != 1:
        outer.report(path, f"a modifier needs just one of: {', '.join(_CHANGES)}.")
        return None
    (word,), spec = words, QUANTITIES[quantity]
    subject = (
        "status"
        if quantity in OF_STACKS
        else "attack"
        if quantity in (*DEALT, *TAKEN)
        else "item" * (quantity == Quantity.PRICE)
    )
    event = TriggerSpec("", spec.target, spec.card, spec.in_fight, spec.phrase, subject)
    scope = outer.fresh(
        trigger=event, in_fight=spec.in_fight, has_target=bool(spec.target), attacks=False, in_modifier=True
    )
    amount = 0 if word == "cancel" else scope.formula(getattr(rule, word), (*path, word))
    if word == "times":
        amount = combine("*", combine("-", amount, 1), 100)
    plan = ModifierPlan(
        quantity, Change["PERCENT" if word == "times" else word.upper()], amount, path, spends=rule.spends
    )
    plan.condition = scope.formula(rule.condition, (*path, "if"))
    plan.rows = resolve_effects(scope, rule.effects, (*path, "effects")) if rule.effects else []
    if rule.status:
        plan.status = scope.index.row("statuses", rule.status, (*path, "status"))
        plan.status_name = scope.index.name("statuses", rule.status)
    plan.is_steady = _is_steady(scope, plan)
    _check(scope, rule, plan)
    return plan


def _is_steady(scope: Scope, plan: ModifierPlan) -> bool:
    if plan.spends or plan.rows or plan.change in (Change.SET, Change.CANCEL):
        return False
    for reading in readings(plan.amount) + readings(plan.condition):
        status = scope.index.entry("statuses", reading.status) if reading.status else None
        if reading.read != Read.STACKS and (status is None or status.owner == "card" or status.is_harmless):
            return False
    return True


def _check(scope: Scope, rule: ModifierRule, plan: ModifierPlan) -> None:
    path, acts = plan.path, plan.spends or plan.rows
    is_fixed = reads_only_stacks(plan.amount) and plan.condition == 1 and not acts
    needed = Change.CAP if plan.quantity == Quantity.MAX_BLOCK else Change.ADD
    if has_roll(plan.amount) or has_roll(plan.condition):
        scope.report(path, "a modifier cannot roll: the player must know what a play will do.")
    elif plan.quantity in STANDING and not (is_fixed and plan.change == needed):
        scope.report(path, f"'{rule.of}' takes only '{needed.word}', of values and stacks, with no condition.")
    elif rule.status and plan.quantity not in OF_STACKS:
        scope.report((*path, "status"), f"'{rule.of}' is about no status. Remove this.")
    elif rule.spends and not scope.has_stacks:
        scope.report((*path, "spends"), "only a status has stacks to spend.")
    elif acts and plan.quantity in ONLY_READ:
        scope.report(path, f"'{rule.of}' is read whenever it is shown, so it cannot spend stacks or have effects.")
