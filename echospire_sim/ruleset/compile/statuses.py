"""Compiles a status: its range, its decay, its place in a body or on a card, and what its class is given."""

from echospire_sim.core.limits import MAX_AURA_TRIGGERS, MAX_PRIMERS, NONE
from echospire_sim.core.tables import AuraDefinition
from echospire_sim.core.vocabulary import Holder, Lifetime, Spared
from echospire_sim.ruleset.compile import rules_text as text
from echospire_sim.ruleset.compile.resolve_entries import resolve_aura, resolve_trigger, resolve_triggers
from echospire_sim.ruleset.compile.writer import TableWriter
from echospire_sim.ruleset.plans.effects import AuraPlan
from echospire_sim.ruleset.plans.scope import Actor, Scope
from echospire_sim.ruleset.schema.effects import TriggerRule
from echospire_sim.ruleset.schema.entries import Status
from echospire_sim.ruleset.schema.formula_names import BODY_NAMES, GAME_NAMES
from echospire_sim.ruleset.schema.verbs import EVERYTHING

_DECAYS = {Lifetime.ROUND: EVERYTHING, Lifetime.TURNS: 1}


def compile_status(writer: TableWriter, scope: Scope, status: Status, row: int) -> None:
    holder = status.owner if status.owner in ("card", "run") else ""
    if scope.prefix in BODY_NAMES or f"{holder}.{scope.prefix}" in GAME_NAMES:
        scope.report(scope.owner, f"'{scope.prefix}' is a name in formulas. Choose another id.")
    scope = scope.fresh(actor=Actor.HERO if status.owner == "run" else Actor.HOLDER, has_stacks=True)
    plan = resolve_aura(scope, status, status.name, status.lifetime)
    _check(scope, status)
    if status.decay and status.decays_by_trigger and status.owner != "card":
        spend = {"do": "remove_status", "status": scope.prefix, "amount": status.decay.amount}
        rule = TriggerRule.model_validate({"when": status.decay.when, "effects": [spend]})
        plan.triggers.append(resolve_trigger(scope, rule, (*scope.owner, "decay")))
    aura = writer.aura(row, plan)
    aura.slot, aura.holder = scope.index.slots.get(scope.prefix, NONE), Holder[(status.owner or "body").upper()]
    aura.is_debuff, aura.is_hidden, aura.spared = (
        status.debuff,
        bool(status.hidden),
        Spared[(status.spared or "late").upper()],
    )
    aura.least = _constant(scope, status.min, "min", -EVERYTHING, 0, 0)
    aura.most = _constant(scope, status.max, "max", 1, EVERYTHING, aura.most)
    scope.index.resolved.stack_ranges[scope.prefix] = int(aura.least), int(aura.most)
    aura.decay = _DECAYS.get(status.lifetime, 0)
    if status.decay and not status.decays_by_trigger:
        aura.decay = _constant(scope, status.decay.amount, "decay.amount", 1, EVERYTHING, 1)
    needed = _write_primer(writer, scope, status, aura, row)
    class_plan = _write_class_aura(writer, scope, status)
    limits = (aura.most if status.max is not None else 0, 0 if status.decay is None else aura.decay)
    writer.texts[scope.owner] = text.status_text(plan, class_plan, needed, *limits)


def _constant(scope: Scope, formula: int | str | None, field: str, least: int, most: int, default: int) -> int:
    path = (*scope.owner, *field.split("."))
    value = scope.fresh(has_stacks=False).formula(formula, path, default)
    if isinstance(value, int) and least <= value <= most:
        return value
    scope.report(path, f"must be a number from {least:,} to {most:,}, made only of values and rules.")
    return default


def _check(scope: Scope, status: Status) -> None:
    acts = status.triggers or status.modifiers or status.primes or status.class_triggers or status.decays_by_trigger
    if status.owner == "card" and (acts or status.lasts == "realm"):
        scope.report(
            scope.owner, "a card's status is only a count, which may decay with the round. Let formulas read it."
        )
    elif status.decay and status.lifetime in _DECAYS:
        scope.report((*scope.owner, "decay"), f"its 'lasts' is {status.lasts}, which is a decay already. Keep one.")
    elif status.decays_by_trigger and status.spared:
        scope.report((*scope.owner, "spared"), "only a fixed decay at a round's end can be skipped. Remove this.")
    elif status.decays_by_trigger and len(status.triggers) == MAX_AURA_TRIGGERS:
        scope.report((*scope.owner, "decay"), f"this decay is a trigger, and a status has {MAX_AURA_TRIGGERS} at most.")


def _write_primer(writer: TableWriter, scope: Scope, status: Status, aura: AuraDefinition, row: int) -> int:
    """Gives the stacks that it needs, or 0 for a status that is no primer."""
    if not status.primes:
        return 0
    if sum(bool(one.primes) for one in scope.index.pack.statuses.values()) > MAX_PRIMERS:
        scope.report((*scope.owner, "primes"), f"a pack can have {MAX_PRIMERS} statuses that prime.")
        return 0
    aura.primer = writer.reserve("primers", 1)
    primer = writer.rules.primers[aura.primer]
    primer.status, primer.needed = row, _constant(scope, status.primes.at, "primes.at", 1, aura.most, 1)
    primer.spends = 1 if status.primes.spends == "one" else EVERYTHING
    return primer.needed


def _write_class_aura(writer: TableWriter, scope: Scope, status: Status) -> AuraPlan:
    inner = scope.fresh(actor=Actor.HERO, has_stacks=False)
    triggers = resolve_triggers(inner, status.class_triggers or [], (*scope.owner, "class_triggers"), in_piles=False)
    plan = AuraPlan(f"{scope.prefix}.class", status.name, triggers, [], Lifetime.RUN)
    writer.class_auras[scope.prefix] = writer.own_aura(plan)
    return plan
