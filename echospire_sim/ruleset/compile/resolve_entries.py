"""Turns the active and the lasting parts of an entry into plans."""

from echospire_sim.core.vocabulary import Aim, Lifetime, Modifier, Period, Read, Trigger, Verb
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.compile.resolve_effects import resolve_effects
from echospire_sim.ruleset.plans.effects import AuraPlan, EffectPlan, PlayPlan, TriggerPlan
from echospire_sim.ruleset.plans.formulas import combine, has_roll, readings
from echospire_sim.ruleset.plans.requirements import all_of, price_of, requirement
from echospire_sim.ruleset.plans.scope import Scope
from echospire_sim.ruleset.schema.common import Active, WithTriggers
from echospire_sim.ruleset.schema.effects import TriggerRule
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES
from echospire_sim.ruleset.schema.triggers import TRIGGERS
from echospire_sim.ruleset.schema.verbs import EVERYTHING


def resolve_play(scope: Scope, active: Active, name: str) -> PlayPlan:
    """A card's, an ability's, a consumable's or a service's own effects."""
    rows = resolve_effects(scope, active.effects, (*scope.owner, "effects"))
    if len(scope.aims) > 1:
        scope.report((*scope.owner, "effects"), "one play cannot pick both an enemy and a Construct.")
    aim = next(iter(scope.aims), Aim.ENEMY if scope.reads_target else Aim.NOTHING)
    requires = requirement(scope.fresh(), active.requires, (*scope.owner, "requires"))
    deployed = [scope.index.entry("constructs", row.subject_id) for row in rows[:1] if row.verb == Verb.DEPLOY]
    needs = [combine(">=", GAME_NAMES["hero.free_slots"], unit.slots) for unit in deployed if unit]
    price = all_of(*needs) if scope.in_fight else price_of(scope, rows)
    plan = PlayPlan(scope.prefix, name, rows, requires, price, aim, scope.owner)
    scope.index.resolved.plays[scope.owner].append(plan)
    return plan


def resolve_aura(scope: Scope, lasting: WithTriggers, name: str, lifetime: Lifetime) -> AuraPlan:
    triggers = [
        _resolve_trigger(scope, rule, (*scope.owner, "triggers", number))
        for number, rule in enumerate(lasting.triggers)
    ]
    modifiers = {}
    for word, formula in lasting.modifiers.items():
        path = (*scope.owner, "modifiers", word)
        modifiers[Modifier[word.upper()]] = amount = scope.fresh().formula(formula, path)
        if has_roll(amount) or any(reading.read != Read.STACKS for reading in readings(amount)):
            scope.report(
                path,
                "a modifier reads only values and stacks. For one that comes and goes, let a trigger give a status.",
            )
    return AuraPlan(scope.prefix, name, triggers, dict(sorted(modifiers.items())), lifetime)


def _resolve_trigger(outer: Scope, rule: TriggerRule, path: KeyPath) -> TriggerPlan:
    when = Trigger[rule.when.upper()]
    spec = TRIGGERS[when]
    scope = outer.fresh(trigger=spec, in_fight=spec.in_fight, has_target=bool(spec.target), attacks=False)
    condition = scope.formula(rule.condition, (*path, "if"))
    rows = resolve_effects(scope, rule.effects, (*path, "effects"))
    if rule.spends and not scope.has_stacks:
        scope.report((*path, "spends"), "only a status has stacks to spend. Use 'limit' and 'per'.")
    elif rule.spends:
        own = scope.index.rows["statuses"][scope.prefix]
        spent = 1 if rule.spends == "one" else EVERYTHING
        rows.append(
            EffectPlan("remove_status", Verb.REMOVE_AURA, spent, subject=own, implied=True, on_death=scope.on_death)
        )
    limit = rule.limit or int(rule.per is not None)
    return TriggerPlan(when, condition, limit, Period[(rule.per or "turn").upper()], rows, rule.spends)
