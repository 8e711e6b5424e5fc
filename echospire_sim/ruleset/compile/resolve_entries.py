"""Turns the active and the lasting parts of an entry into plans."""

from echospire_sim.core.vocabulary import Aim, CardPlace, Lifetime, Period, Trigger, Verb
from echospire_sim.errors import KeyPath
from echospire_sim.ruleset.compile.resolve_effects import resolve_effects
from echospire_sim.ruleset.compile.resolve_modifiers import resolve_modifiers
from echospire_sim.ruleset.plans.effects import AuraPlan, EffectPlan, PlayPlan, TriggerPlan
from echospire_sim.ruleset.plans.formulas import combine
from echospire_sim.ruleset.plans.requirements import all_of, price_of, requirement
from echospire_sim.ruleset.plans.scope import Scope
from echospire_sim.ruleset.schema.common import Active, WithTriggers
from echospire_sim.ruleset.schema.effects import TriggerRule
from echospire_sim.ruleset.schema.formula_names import GAME_NAMES
from echospire_sim.ruleset.schema.triggers import PRESETS, TRIGGERS
from echospire_sim.ruleset.schema.verbs import EVERYTHING

_ALSO_IN_FIGHTS = (Trigger.GOLD_GAINED, Trigger.GOLD_SPENT, Trigger.CARD_ADDED)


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
    scope = scope.copy(on_card=False, has_x=False)
    triggers = resolve_triggers(scope, lasting.triggers, (*scope.owner, "triggers"), in_piles=False)
    return AuraPlan(scope.prefix, name, triggers, resolve_modifiers(scope, lasting.modifiers), lifetime)


def resolve_triggers(scope: Scope, rules: list[TriggerRule], path: KeyPath, in_piles: bool) -> list[TriggerPlan]:
    """Those that work from a pile, or else the rest. Only a card and a keyword have the first kind."""
    scope, plans = scope.copy(has_x=False), []
    for number, rule in enumerate(rules):
        if rule.place and scope.owner[0] not in ("cards", "keywords"):
            scope.report((*path, number, "in"), "only a card's trigger, or a keyword's, works from a pile.")
        elif rule.place and (rule.limit or rule.per):
            scope.report((*path, number), "a trigger in a pile has no limit. Count with a status on this_card.")
        elif bool(rule.place) == in_piles:
            plans.append(resolve_trigger(scope, rule, (*path, number)))
    return plans


def resolve_trigger(outer: Scope, rule: TriggerRule, path: KeyPath) -> TriggerPlan:
    if rule.when in PRESETS:
        when, status_id, spec = PRESETS[rule.when]
    else:
        when, status_id, spec = Trigger[rule.when.upper()], rule.status or "", TRIGGERS[Trigger[rule.when.upper()]]
    if rule.status and spec.subject != "status":
        outer.report((*path, "status"), f"'{rule.when}' is about no status. Remove this.")
    if rule.place == "itself" and not spec.card:
        outer.report((*path, "in"), f"'{rule.when}' is about no card. Name a pile, or anywhere.")
    elif rule.place not in (None, "itself", "anywhere") and not spec.in_fight and when not in _ALSO_IN_FIGHTS:
        outer.report((*path, "in"), f"'{rule.when}' comes between fights, when there are no piles. Write anywhere.")
    scope = outer.fresh(trigger=spec, in_fight=spec.in_fight, has_target=bool(spec.target), attacks=False)
    condition = scope.formula(rule.condition, (*path, "if"))
    rows = resolve_effects(scope, rule.effects, (*path, "effects"))
    if rule.spends and not scope.has_stacks:
        scope.report((*path, "spends"), "only a status has stacks to spend. Use 'limit' and 'per'.")
    elif rule.spends:
        own = scope.index.rows["statuses"][scope.prefix]
        spent = 1 if rule.spends == "one" else EVERYTHING
        rows.append(
            EffectPlan("remove_status", Verb.REMOVE_STATUS, spent, subject=own, implied=True, on_death=scope.on_death)
        )
    limit = rule.limit or int(rule.per is not None)
    plan = TriggerPlan(when, condition, limit, Period[(rule.per or "turn").upper()], rows, rule.spends, spec)
    plan.place = CardPlace[rule.place.upper()] if rule.place else None
    if status_id:
        plan.status = scope.index.row("statuses", status_id, (*path, "status" if rule.status else "when"))
        plan.status_id, plan.status_name = status_id, scope.index.name("statuses", status_id)
    scope.index.resolved.triggers[path] = plan
    return plan
