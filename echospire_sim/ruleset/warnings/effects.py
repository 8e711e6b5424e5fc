"""Whether one effect can change anything, in one context."""

from echospire_sim.core.groups import BODY_VERBS, CARD_VERBS
from echospire_sim.core.vocabulary import Quantity, Read, Trigger, Verb, Who, Zone
from echospire_sim.ruleset.plans.effects import EffectPlan
from echospire_sim.ruleset.warnings.card_effects import CurrentCard, card_after, changes_no_card, finds_no_card
from echospire_sim.ruleset.warnings.contexts import (
    ENDING_PHASES,
    ENERGY_PHASES,
    Bodies,
    EffectContext,
    Phase,
    in_words,
    names_actor,
    reach,
)
from echospire_sim.ruleset.warnings.effect_lists import EffectList, EntryParts
from echospire_sim.ruleset.warnings.facts import PackFacts
from echospire_sim.ruleset.warnings.statuses import useless_status

_ON_STATUSES = (Verb.STATUS, Verb.REMOVE_STATUS)
_OUTLAST_ON_HERO = (
    *(Verb.DAMAGE, Verb.LOSE_HP, Verb.HEAL, Verb.SET_HP, Verb.MAX_HP, Verb.DESTROY),
    *_ON_STATUSES,
)
_POOLS = {Verb.CREATE: "cards", Verb.RELIC: "relics", Verb.CONSUMABLE: "consumables"}
_FIGHT_IS_OVER = (
    "the fight is over by then, and this does not outlast it. Give the hero a status that does it in the next."
)

_LASTING_VERBS = (Verb.GOLD, Verb.LOSE_GOLD, Verb.RELIC, Verb.CONSUMABLE, Verb.REVEAL_MAP, Verb.FIGHT, Verb.CHOOSE)


def useless_effect(
    facts: PackFacts, effects: EffectList, row: EffectPlan, context: EffectContext, card: CurrentCard, is_read: bool
) -> str | None:
    """Why an effect does nothing, if it does nothing. `is_read` says that a later one uses its result or its card."""
    is_dead = effects.when == Trigger.DIED and not _revives(effects.entry, context.actor)
    if is_dead and context.actor == Bodies.HERO:
        return "the hero's death ends the run. To go on, revive the hero first, with heal or set_hp."
    if is_dead and context.actor == Bodies.VIP:
        context = context._replace(phase=Phase.VIP_DEAD)
    if row.verb in BODY_VERBS:
        return _useless_on_bodies(facts, effects, row, context, is_dead, is_read)
    reason = (
        finds_no_card(facts, effects, row, context, card) if row.verb in CARD_VERBS else _fails(facts, effects, row)
    )
    if reason or is_read:
        return reason
    if context.phase in ENDING_PHASES and not _outlasts_fight(row):
        return _FIGHT_IS_OVER
    if row.verb == Verb.ENERGY:
        return _unused_energy(effects, row, context)
    return changes_no_card(effects, row, context, card) if row.verb in CARD_VERBS else None


def _revives(entry: EntryParts, actor: Bodies) -> bool:
    """The engine waits for a hero's `died` triggers whatever they do, and for another's only if they say `self`."""
    own = (Who.SELF, Who.HERO, Who.TARGET) if actor == Bodies.HERO else (Who.SELF,)
    heals = (row for row in entry.rows if row.on_death and row.verb in (Verb.HEAL, Verb.SET_HP, Verb.MAX_HP))
    return any(row.to in own and not (isinstance(row.amount, int) and row.amount < 0) for row in heals)


def _outlasts_fight(row: EffectPlan) -> bool:
    if row.verb in (Verb.COPY, Verb.CREATE):
        return row.into == Zone.DECK
    if row.verb == Verb.CARD_STATUS:
        return True
    # A stolen card may still hurt the hero.
    return row.verb in _LASTING_VERBS or row.verb == Verb.REPLAY or (row.verb in CARD_VERBS and row.zone == Zone.DECK)


def _fails(facts: PackFacts, effects: EffectList, row: EffectPlan) -> str | None:
    pack, entry = facts.pack, effects.entry
    if row.verb == Verb.DEPLOY and pack.constructs[row.subject_id].slots > facts.most_slots:
        return f"{row.subject_name} needs more slots than a hero can have. Lower its 'slots'."
    if row.verb == Verb.CONSUMABLE and not pack.rules.consumable_slots:
        return "a hero has no room for a consumable. Raise the rules' consumable slots."
    if row.verb == Verb.RELIC and (entry.kind, entry.id) == ("relics", row.subject_id):
        return "the hero has this relic already, and none is held twice. Name another."
    if row.verb == Verb.REVEAL_MAP and entry.kind in ("minigames", "quests"):
        cause = "a mini-game reveals the map in any case" if entry.kind == "minigames" else "no way is left to choose"
        return f"{cause}. Remove this effect."
    kind = _POOLS.get(row.verb)
    if kind and not row.subject_id and kind not in facts.drafted:
        return f"the pack has no common, uncommon or rare {kind} to draw from. Add one, or name the one to give."
    return None


def _unused_energy(effects: EffectList, row: EffectPlan, context: EffectContext) -> str | None:
    if context.phase in ENERGY_PHASES or effects.reads_after(row, Read.ENERGY):
        return None
    if context.phase == Phase.COMBAT_START:
        return "the first turn sets Energy afresh. Use turn_start, with an 'if' of turn == 1."
    return "the next turn sets Energy afresh before any is spent. Give the hero a status that does it at turn_start."


def _useless_on_bodies(
    facts: PackFacts, effects: EffectList, row: EffectPlan, context: EffectContext, is_dead: bool, is_read: bool
) -> str | None:
    bodies = facts.reached(row, context)
    if not bodies:
        return _why_nobody(facts, row, context)
    if is_dead and names_actor(row.to, context.actor):
        return "its holder is dead by then. Change 'to', or revive it first with heal or set_hp aimed at self."
    if context.phase == Phase.COMBAT_START and not any(other.verb == Verb.DEPLOY for other in effects.entry.rows):
        bodies &= ~Bodies.CONSTRUCT
        if not bodies:
            return "no Construct has been deployed when a fight starts. Use construct_deployed, aimed at target."
    if row.verb == Verb.ACTIVATE:
        return _useless_activation(facts, row, context, bodies)
    if row.verb == Verb.FLEE and Bodies.ENEMY not in bodies:
        return f"only an enemy can flee, and this reaches {in_words(bodies)}. Change 'to'."
    if is_read:
        return None
    if context.phase in ENDING_PHASES:
        if row.verb not in _OUTLAST_ON_HERO or Bodies.HERO not in bodies:
            return _FIGHT_IS_OVER
        bodies = Bodies.HERO
    if row.verb in _ON_STATUSES:
        reasons = [useless_status(facts, effects, row, context, body) for body in bodies]
        return reasons[0] if all(reasons) else None
    if row.verb == Verb.BLOCK and not effects.reads_after(row, Read.BLOCK):
        return _unused_block(facts, effects.entry, context, bodies)
    return _nothing_to_undo(effects, row, context)


def _nothing_to_undo(effects: EffectList, row: EffectPlan, context: EffectContext) -> str | None:
    if row is not effects.rows[0]:
        return None
    if (effects.when, row.verb, row.to) == (Trigger.CONSTRUCT_DEPLOYED, Verb.HEAL, Who.TARGET):
        return "a Construct is deployed with all its HP. To give it more, write max_hp."
    if (effects.when, row.verb) == (Trigger.BLOCK_BROKEN, Verb.LOSE_BLOCK) and names_actor(row.to, context.actor):
        return "the holder has no Block left by then. For the attacker's, aim it at target."
    return None


def _why_nobody(facts: PackFacts, row: EffectPlan, context: EffectContext) -> str:
    meant = Bodies.CONSTRUCT if row.at_construct else reach(row.to, context)
    if context.phase == Phase.OUTSIDE:
        return f"outside a fight there is only the hero, so '{row.to.word}' reaches nobody. Aim it at hero."
    if meant & facts.present:
        has_it = in_words(facts.tagged[row.tag])
        return f"only {has_it} has the tag '{row.tag}', and '{row.to.word}' reaches none here. Change one of them."
    return f"no fight in the pack has {in_words(meant)}, so this reaches nobody. Change 'to'."


def _useless_activation(facts: PackFacts, row: EffectPlan, context: EffectContext, bodies: Bodies) -> str | None:
    if Bodies.CONSTRUCT not in bodies:
        return f"only a Construct can be activated, and this reaches {in_words(bodies)}. Aim it at constructs."
    if context.phase not in ENDING_PHASES:
        return None
    firing = context._replace(actor=Bodies.CONSTRUCT)
    for effects in (effects for entry in facts.of_kind("constructs") for effects in entry.lists):
        entry, card = effects.entry, CurrentCard()
        if effects.when is None and row.tag in ("", *entry.written.tags):
            for fired in effects.rows:
                if fired.verb != Verb.ACTIVATE and not useless_effect(facts, effects, fired, firing, card, False):
                    return None
                card = card_after(card, fired)
    return _FIGHT_IS_OVER


def _unused_block(facts: PackFacts, entry: EntryParts, context: EffectContext, bodies: Bodies) -> str | None:
    # Enemies lose their Block as the hero's turn ends, and the hero's side as the round does.
    shed = {Phase.TURN_END: Bodies.ENEMY, Phase.ROUND_END: Bodies.FRIENDS}.get(context.phase, Bodies.NOBODY)
    if bodies not in shed or _has_use_for_block(facts, entry):
        return None
    advice = "round_end" if shed == Bodies.ENEMY else "turn_end or turn_start"
    return f"{in_words(bodies)} loses its Block straight after this, unless a modifier keeps it. Use {advice}."


def _has_use_for_block(facts: PackFacts, entry: EntryParts) -> bool:
    hero_class = facts.pack.classes.get(getattr(entry.written, "class_id", ""))
    statuses = [row.subject_id for row in entry.rows if row.verb == Verb.STATUS and row.subject_id]
    statuses += [hero_class.mechanic] if hero_class and hero_class.mechanic in facts.pack.statuses else []
    keepers = [entry, *(facts.status(status).entry for status in statuses)]
    return entry.hears(Trigger.BLOCK_GAINED) or any(keeper.changes(Quantity.BLOCK_KEPT) for keeper in keepers)
