"""Whether a status or a modifier means anything to the body that has it, for as long as it has it."""

from echospire_sim.core.effects.statuses import ENDING_WITH_ROUND, TICKING
from echospire_sim.core.vocabulary import Modifier, Read, Status, Trigger, Verb
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.warnings.contexts import (
    ENDING_PHASES,
    AuraHolder,
    Bodies,
    EffectContext,
    Phase,
    in_words,
    names_actor,
)
from echospire_sim.ruleset.warnings.effect_lists import EffectList, EntryParts
from echospire_sim.ruleset.warnings.facts import PackFacts

_STATUS_USES = {
    Status.STRENGTH: "changes only attacks",
    Status.DRAG: "changes only attacks",
    Status.INTERCEPT: "draws only enemies' attacks",
    Status.ECHO_LOCK: "is cashed in only on enemies",
    Status.OVERLOAD: "is owed only by the hero",
    Status.NO_CARD_BLOCK: "stops only Block from cards",
}


def _last_attack(facts: PackFacts, attacker: Bodies, victim: Bodies) -> Phase | None:
    phases = (phase for by, phase, on in facts.attacks if by in attacker and on in victim)
    return max(phases, key=lambda phase: phase.time, default=None)


def _last_status_use(facts: PackFacts, status: Status, body: Bodies) -> Phase | None:
    """The last phase of a round in which the status matters to this body, or None if it never does."""
    if status in (Status.STRENGTH, Status.DRAG):
        return _last_attack(facts, body, Bodies.ANY)
    if status in (Status.BREACH, Status.DRAG_FIELD, Status.EVASION):
        return _last_attack(facts, Bodies.ANY, body)
    bodies, phase = {
        Status.INTERCEPT: (Bodies.FRIENDS, _last_attack(facts, Bodies.ENEMY, Bodies.FRIENDS)),
        Status.ECHO_LOCK: (Bodies.ENEMY, Phase.ACTION),
        Status.OVERLOAD: (Bodies.HERO, Phase.ACTION),
        Status.NO_CARD_BLOCK: (facts.blocked_by_cards, Phase.ACTION),
    }.get(status, (Bodies.ANY, Phase.ENEMIES))
    return phase if body in bodies else None


def _last_modifier_use(facts: PackFacts, modifier: Modifier, body: Bodies) -> Phase | None:
    """The last phase of a round in which a body can gain the modifier and still be served by it."""
    bodies, phase = {
        Modifier.ENERGY: (Bodies.HERO, Phase.COMBAT_START),
        Modifier.DRAW: (Bodies.HERO, Phase.ALLIES_ACT),
        Modifier.BLOCK_BONUS: (facts.blocked_by_cards, Phase.ACTION),
        Modifier.CONSTRUCT_SLOTS: (Bodies.HERO, Phase.ROUND_END),
        Modifier.DAMAGE_PERCENT: (Bodies.HERO | Bodies.ENEMY, Phase.ROUND_END),
        Modifier.ATTACK_PERCENT: (Bodies.HERO | Bodies.ENEMY, _last_attack(facts, body, Bodies.ANY)),
        Modifier.DAMAGE_TAKEN_PERCENT: (Bodies.ANY, _last_attack(facts, Bodies.ANY, body)),
    }.get(modifier, (Bodies.ANY, Phase.ROUND_END))
    return phase if body in bodies else None


def useless_modifier(facts: PackFacts, modifier: Modifier, holder: AuraHolder) -> str | None:
    """Why a modifier does nothing for a holder, if it does nothing."""
    last = _last_modifier_use(facts, modifier, holder.body)
    if last is None:
        scales = modifier in (Modifier.DAMAGE_PERCENT, Modifier.ATTACK_PERCENT)
        advice = "The hero's damage_percent covers the whole side." if scales else "Give the hero a status that has it."
        return f"means nothing for {in_words(holder.body)}. {advice}"
    if holder.since.is_after(last):
        return "comes too late to count before the status ends with the round. Set 'lasts' to turns and give 2 stacks."
    return None


def is_counted(facts: PackFacts, status: str, body: Bodies) -> bool:
    return bool(body & facts.counted[Read.AURA, facts.index.rows["statuses"][status]])


def _is_useful(facts: PackFacts, status: EntryParts, holder: AuraHolder) -> bool:
    modifiers = [Modifier[word.upper()] for word in status.written.modifiers]
    return (
        is_counted(facts, status.id, holder.body)
        or any(not useless_modifier(facts, modifier, holder) for modifier in modifiers)
        or any(not facts.why_never_fires(status, holder, when) for when in status.triggers)
    )


def useless_status(
    facts: PackFacts, effects: EffectList, row: EffectPlan, context: EffectContext, body: Bodies
) -> str | None:
    """Why giving or taking a status does nothing for one kind of body, if it does nothing."""
    if row.verb in (Verb.AURA, Verb.REMOVE_AURA):
        return _useless_defined_status(facts, row, context, body)
    status = Status(row.subject)
    if _frees_itself(effects, row, context, body):
        return "whoever is in Stasis loses the action that would remove it. Use a trigger, or give stasis_immunity."
    last = _last_status_use(facts, status, body)
    if last is None:
        if body & facts.counted[Read.STATUS, status]:
            return None
        return f"{status.word} {_STATUS_USES[status]}, so it means nothing for {in_words(body)}. Change 'to'."
    if not context.phase.is_after(last) or effects.reads_after(row, Read.STATUS, status):
        return None
    if ENDING_WITH_ROUND >> status & 1:
        return f"{status.word} ends with the round, before it can matter to {in_words(body)}. Use turn_start."
    # What an enemy applies skips its first tick.
    is_spared = context.actor == Bodies.ENEMY and status != Status.STASIS_IMMUNITY
    if row.verb == Verb.STATUS and TICKING >> status & 1 and effects.gives_one_stack(row) and not is_spared:
        return f"one stack of {status.word} ends with the round, before it can matter. Give 2, or use turn_start."
    return None


def _frees_itself(effects: EffectList, row: EffectPlan, context: EffectContext, body: Bodies) -> bool:
    """Whether a body would take Stasis from itself with an action, which Stasis stops."""
    if (row.verb, row.subject, effects.when, body) != (Verb.REMOVE_STATUS, Status.STASIS, None, context.actor):
        return False
    is_given = any(other.verb == Verb.STATUS and other.subject == row.subject for other in effects.all_rows)
    return not is_given and (body == Bodies.HERO or names_actor(row.to, body))


def _useless_defined_status(facts: PackFacts, row: EffectPlan, context: EffectContext, body: Bodies) -> str | None:
    status, name = facts.entries["statuses", row.subject_id], row.subject_name
    if row.verb == Verb.REMOVE_AURA:
        if not any(holder.body == body for holder in facts.holders(status)):
            return f"nothing gives {name} to {in_words(body)}, so there is none to remove. Change 'to'."
        if context.phase in ENDING_PHASES and status.written.lasts not in ("realm", "run"):
            return f"{name} ends with the fight in any case. Remove this effect."
        return None
    holder = facts.holder_given(status.id, body, context.phase)
    if holder is None:
        return f"the fight is about to end, and {name} with it. Give it in the encounter's 'penalty'."
    # A status that is of use to nobody is warned of where it is defined.
    has_any_use = any(_is_useful(facts, status, other) for other in facts.holders(status))
    if _is_useful(facts, status, holder) or not has_any_use:
        return None
    if not _is_useful(facts, status, AuraHolder(body, Phase.OUTSIDE)):
        return f"the triggers and modifiers of {name} mean nothing for {in_words(body)}. Change 'to'."
    waits = Trigger.COMBAT_START in status.triggers
    advice = "Give it between fights or under combat_won" if waits else "Give it earlier, or give one that lasts longer"
    return f"{name} is given too late here for its triggers and modifiers to act before it ends. {advice}."
