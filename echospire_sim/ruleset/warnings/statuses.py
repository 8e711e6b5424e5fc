"""Whether a status or a modifier means anything to the body that has it, for as long as it has it."""

from echospire_sim.core.vocabulary import Change, Quantity, Trigger, Verb
from echospire_sim.ruleset.plans.effects import EffectPlan, ModifierPlan
from echospire_sim.ruleset.schema.modifiers import QUANTITIES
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
from echospire_sim.ruleset.warnings.facts import OUTLASTING, PackFacts

_OF_ATTACKER = (Quantity.ATTACK_DAMAGE, Quantity.BASE_DAMAGE, Quantity.UNBLOCKED_DAMAGE)
_OF_VICTIM = (Quantity.ATTACK_DAMAGE_TAKEN, Quantity.DAMAGE_TAKEN, Quantity.BASE_DAMAGE_TAKEN)
# What only the hero has, with the last phase of a round in which a change to it counts.
_OF_HERO = {
    Quantity.ENERGY: Phase.COMBAT_START,
    Quantity.DRAW: Phase.ALLIES_ACT,
    Quantity.COST: Phase.ACTION,
    Quantity.PLAY: Phase.ACTION,
    **dict.fromkeys((Quantity.CONSTRUCT_SLOTS, Quantity.CARDS_DRAWN, Quantity.ENERGY_GAINED), Phase.ROUND_END),
    **{quantity: Phase.ROUND_END for quantity, spec in QUANTITIES.items() if not spec.in_fight},
}


def _last_attack(facts: PackFacts, attacker: Bodies, victim: Bodies) -> Phase | None:
    phases = (phase for by, phase, on in facts.attacks if by in attacker and on in victim)
    return max(phases, key=lambda phase: phase.time, default=None)


def _last_use(facts: PackFacts, modifier: ModifierPlan, body: Bodies) -> Phase | None:
    """The last phase of a round in which a body can gain the modifier and still be served by it."""
    quantity = modifier.quantity
    if quantity in _OF_HERO:
        return _OF_HERO[quantity] if body == Bodies.HERO else None
    if modifier.short_form in ("damage_percent", "attack_percent") and body not in Bodies.HERO | Bodies.ENEMY:
        return None
    if quantity in _OF_ATTACKER:
        return _last_attack(facts, body, Bodies.ANY)
    if quantity in _OF_VICTIM:
        return _last_attack(facts, Bodies.ANY, body)
    bodies, phase = {
        Quantity.CARD_BLOCK: (facts.blocked_by_cards, Phase.ACTION),
        Quantity.TAUNT: (Bodies.FRIENDS, _last_attack(facts, Bodies.ENEMY, Bodies.FRIENDS)),
        Quantity.ACTION: (Bodies.ANY, Phase.ENEMIES),
    }.get(quantity, (Bodies.ANY, Phase.ROUND_END))
    return phase if body in bodies else None


def useless_modifier(facts: PackFacts, modifier: ModifierPlan, holder: AuraHolder) -> str | None:
    """Why a modifier does nothing for a holder, if it does nothing."""
    last = _last_use(facts, modifier, holder.body)
    if last is None:
        scales = modifier.short_form in ("damage_percent", "attack_percent")
        advice = "The hero's damage_percent covers the whole side." if scales else "Give the hero a status that has it."
        return f"means nothing for {in_words(holder.body)}. {advice}"
    if holder.since.is_after(last):
        return "comes too late to count before the status ends with the round. Set 'lasts' to turns and give 2 stacks."
    return None


def _is_useful(facts: PackFacts, status: EntryParts, holder: AuraHolder) -> bool:
    can_act = not status.written.primes or holder.body == Bodies.ENEMY
    return (
        holder.body in facts.status(status.id).counted
        or (can_act and any(not useless_modifier(facts, modifier, holder) for modifier in status.modifiers))
        or any(not facts.why_never_fires(status, holder, trigger) for trigger in status.triggers)
    )


def useless_status(
    facts: PackFacts, effects: EffectList, row: EffectPlan, context: EffectContext, body: Bodies
) -> str | None:
    """Why giving or taking a status does nothing for one kind of body, if it does nothing."""
    status, name = facts.status(row.subject_id).entry, row.subject_name
    holder = facts.holder_given(status.id, body, context)
    if row.verb == Verb.REMOVE_STATUS:
        if _frees_itself(status, effects, row, context, body):
            return f"whoever has {name} loses the action that would remove it. Use a trigger."
        if not any(other.body == body for other in facts.holders(status)):
            return f"nothing gives {name} to {in_words(body)}, so there is none to remove. Change 'to'."
        if context.phase in ENDING_PHASES and status.written.lifetime not in OUTLASTING:
            return f"{name} ends with the fight in any case. Remove this effect."
        if holder is None or status.triggers:
            return None
    elif holder is None:
        return f"the fight is about to end, and {name} with it. Give it in the encounter's 'penalty'."
    # A status that is of use to nobody is warned of where it is defined.
    others = facts.holders(status) if status.triggers else [AuraHolder(other, Phase.OUTSIDE) for other in Bodies.ANY]
    if _is_useful(facts, status, holder) or not any(_is_useful(facts, status, other) for other in others):
        return None
    if not _is_useful(facts, status, AuraHolder(body, Phase.OUTSIDE)):
        return f"the triggers and modifiers of {name} mean nothing for {in_words(body)}. Change 'to'."
    if row.verb == Verb.REMOVE_STATUS:
        return f"{name} ends with the round, and has done all that it will. Remove it earlier."
    waits = status.hears(Trigger.COMBAT_START)
    advice = "Give it between fights or under combat_won" if waits else "Give it earlier, or give one that lasts longer"
    return f"{name} is given too late here for its triggers and modifiers to act before it ends. {advice}."


def _frees_itself(
    status: EntryParts, effects: EffectList, row: EffectPlan, context: EffectContext, body: Bodies
) -> bool:
    """Whether a body would use an action to remove the status that cancels its action."""
    stops = (Quantity.ACTION, Change.CANCEL, 1)
    if not any((one.quantity, one.change, one.condition) == stops for one in status.modifiers):
        return False
    is_given = any(other.verb == Verb.STATUS and other.subject == row.subject for other in effects.all_rows)
    is_own = body == context.actor and (body == Bodies.HERO or names_actor(row.to, body))
    return effects.is_played and is_own and not is_given
